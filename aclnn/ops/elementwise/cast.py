"""aclnnCast."""

from typing import Annotated, Any

import l0op
from aclnn.api.apply import call_with_output
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.outputs import carried_as
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import dense_as
from executor import (
    FLOAT4S,
    FLOAT8S,
    Chip,
    DataType,
    DType,
    OpExecutor,
    Output,
    Spec,
    Tensor,
    by_chip,
    checks,
    invalid,
    reads,
    writes,
)
from l0op.elementwise.cast import USUAL

__all__ = ["cast"]

SOURCES = by_chip(
    a950=(*USUAL, DType.COMPLEX32, *FLOAT8S, *FLOAT4S),
    a2=USUAL,
    a310p=tuple(dtype for dtype in USUAL if dtype is not DType.BF16),
)
TARGETS = {**SOURCES, Chip.A950: (*SOURCES[Chip.A950], DType.INT4)}


class Cast(Spec):
    """out = self as `dtype`. Floats overflow to Inf or NaN; integers truncate, then wrap."""

    api = "aclnnCast"
    header = "aclnn_cast.h"
    takes_blocked_formats = True

    x: Annotated[Tensor, reads(SOURCES, "self")]
    dtype: DataType
    out: Annotated[Tensor, writes(TARGETS)]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, SOURCES[chip])
        checks.require_listed("dtype", self.dtype, TARGETS[chip])
        checks.require_rank(self.x, 0, MAX_RANK)
        checks.require_same_shape(self.out, self.x)
        if self.out.dtype is DType.INT4 and not self.x.is_contiguous:
            raise invalid(f"{self.x} is not contiguous, which it must be for an INT4 out; copy it")

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        return [Output(self.dtype, self.x.shape)]

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        y = dense_as(self.x, self.dtype, executor)
        l0op.view_copy(y, self.out, executor)


def cast(
    x: TensorLike,
    dtype: DTypeLike,
    *,
    src_dtype: DTypeLike = None,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """aclnnCast in one call. hifloat8 and packed fp4 come back as uint8, packed int4 as int32.

    For an x that carries such codes, `src_dtype` says which.
    """
    api = "aclnnCast"
    dtype = as_dtype(dtype, api)
    codes = x if src_dtype is None else carried_as(api, "self", x, as_dtype(src_dtype, api))
    return call_with_output(api, (codes, dtype), out, stream, dtype, x)
