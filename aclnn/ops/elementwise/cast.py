"""aclnnCast."""

from typing import Annotated, Any

import l0op
from aclnn.api.calls import call
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.outputs import prepare_output
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from executor import (
    FLOAT4S,
    FLOAT8S,
    FLOATS,
    Chip,
    DataType,
    DType,
    OpExecutor,
    Spec,
    Tensor,
    by_chip,
    checks,
    invalid,
    reads,
    writes,
)

_INTEGERS = (DType.INT8, DType.UINT8, DType.INT32)
SOURCES = by_chip(
    a950=FLOATS + _INTEGERS + FLOAT8S + FLOAT4S,
    a2=FLOATS + _INTEGERS,
    a310p=(DType.FLOAT, DType.FLOAT16, *_INTEGERS),
)
TARGETS = {**SOURCES, Chip.A950: (*SOURCES[Chip.A950], DType.INT4)}
_ONLY_ON_THE_CHIP = (
    DType.BOOL,
    DType.DOUBLE,
    DType.INT16,
    DType.UINT16,
    DType.UINT32,
    DType.INT64,
    DType.UINT64,
    DType.COMPLEX32,
    DType.COMPLEX64,
    DType.COMPLEX128,
)


class Cast(Spec):
    """out = self as `dtype`. Floats overflow to Inf or NaN; integers truncate, then wrap."""

    api = "aclnnCast"
    header = "aclnn_cast.h"
    takes_blocked_formats = True

    x: Annotated[Tensor, reads(SOURCES, "self")]
    dtype: DataType
    out: Annotated[Tensor, writes(TARGETS)]

    def check(self, chip: Chip) -> None:
        if self.x.dtype not in _ONLY_ON_THE_CHIP:
            checks.require_dtype(self.x, SOURCES[chip])
        if self.dtype not in _ONLY_ON_THE_CHIP:
            checks.require_listed("dtype", self.dtype, TARGETS[chip])
        checks.require_rank(self.x, 0, 8)
        checks.require_same_shape(self.out, self.x)
        if self.out.dtype is DType.INT4 and not self.x.is_contiguous:
            raise invalid(f"{self.x} is not contiguous, which it must be for an INT4 out; copy it")

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        y = l0op.cast(l0op.contiguous(self.x, executor), self.dtype, executor)
        l0op.view_copy(y, self.out, executor)


def cast(
    x: TensorLike, dtype: DTypeLike, *, out: TensorLike | None = None, stream: Stream | None = None
) -> Any:
    """aclnnCast in one call. hifloat8 and packed fp4 come back as uint8, packed int4 as int32."""
    dtype = as_dtype(dtype, "aclnnCast")
    out, target = prepare_output("aclnnCast", out, x, dtype)
    call("aclnnCast", (x, dtype, target), stream)
    return out
