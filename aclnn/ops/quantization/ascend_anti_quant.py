"""aclnnAscendAntiQuant."""

from typing import Annotated, Any

import l0op
from aclnn.api.apply import call_with_output
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.habits import as_factors
from aclnn.api.outputs import carried_as, dtype_of
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from aclnn.ops.quantization.packing import (
    QUANTIZED,
    require_room_for,
    unpacked_dtype,
    unpacked_shape,
)
from aclnn.ops.refusals import MAX_RANK
from executor import (
    FLOAT8S,
    Bool,
    Chip,
    DataType,
    DType,
    OpExecutor,
    Output,
    Spec,
    Tensor,
    attribute,
    by_chip,
    checks,
    invalid,
    reads,
    writes,
)
from executor.dtypes import HALVES

__all__ = ["ascend_anti_quant"]

_FACTORS = (DType.FLOAT, DType.BF16)
SCALES = by_chip(a950=_FACTORS, a2=_FACTORS, a310p=(DType.FLOAT,))
RESULTS = by_chip(a950=HALVES, a2=HALVES, a310p=(DType.FLOAT16,))


class AscendAntiQuant(Spec):
    """y = (x + offset) * scale, as float16 or bfloat16."""

    api = "aclnnAscendAntiQuant"
    header = "aclnn_ascend_anti_quant.h"

    x: Annotated[Tensor, reads(QUANTIZED)]
    scale: Annotated[Tensor, reads(SCALES)]
    offset: Annotated[Tensor | None, reads(SCALES)]
    dst_type: Annotated[DataType, attribute("int64_t")]
    sqrt_mode: Bool
    y: Annotated[Tensor, writes(RESULTS, c_type="const aclTensor*")]

    def check(self, chip: Chip) -> None:
        x, scale, y = self.x, self.scale, self.y
        checks.require_dtype(x, QUANTIZED[chip])
        checks.require_dtype(y, RESULTS[chip])
        checks.require_dtype(scale, [DType.FLOAT] if x.dtype in FLOAT8S else SCALES[chip])
        checks.require_same_dtype(self.offset, scale)
        if self.dst_type != y.dtype:
            raise invalid(f"dstType is {self.dst_type}; expected {y.dtype}, as y")
        if x.dtype in FLOAT8S and self.sqrt_mode:
            raise invalid(f"sqrtMode is true; expected false, since x is {x.dtype}")
        if x.dtype is DType.INT32:
            reason = f"since each INT32 of x {list(x.shape)} holds eight int4"
            checks.require_shape(y, unpacked_shape(x.shape), reason)
        else:
            checks.require_same_shape(y, x)
            require_room_for(x, y)
        checks.require_rank(x, 0, MAX_RANK)
        checks.require_same_shape(self.offset, scale)
        self._check_scale_shape(chip)
        if x.dtype is DType.INT4 and not x.is_contiguous:
            raise invalid(f"{x} is not contiguous, which INT4 must be; copy it")

    def _check_scale_shape(self, chip: Chip) -> None:
        x, scale = self.x, self.scale
        lengths = [1, *self.y.shape[-1:]]
        if chip is not Chip.A950:
            checks.require_rank(scale, 1, 1)
        else:
            checks.require_rank(x, 0 if x.dtype is DType.INT32 else 1, MAX_RANK)
            if scale.is_empty:
                raise invalid(f"scale has shape {list(scale.shape)}; expected at least one value")
            # Any other misfit is a late failure.
            if x.dtype is not DType.INT32 or not x.shape or not scale.shape:
                return
            if scale.rank == 1:
                lengths += x.shape[-2:-1]
        if scale.shape[-1] not in lengths:
            raise invalid(
                f"scale has shape {list(scale.shape)}; expected a last dimension of "
                f"{checks.one_of(dict.fromkeys(lengths))} to match y {list(self.y.shape)}"
            )

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        x = self.x
        return [
            Output(self.dst_type, unpacked_shape(x.shape) if x.dtype is DType.INT32 else x.shape)
        ]

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        x = l0op.contiguous(self.x, executor)
        scale = l0op.contiguous(self.scale, executor)
        if x.dtype is DType.INT32:
            x = executor.create_view(x, self.y.shape, dtype=DType.INT4)
        offset = l0op.contiguous(self.offset, executor)
        y = l0op.ascend_anti_quant_v2(x, scale, offset, self.y.dtype, self.sqrt_mode, executor)
        l0op.view_copy(y, self.y, executor)


def ascend_anti_quant(
    x: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None = None,
    dtype: DTypeLike = "float16",
    *,
    src_dtype: DTypeLike = None,
    sqrt_mode: bool = False,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """aclnnAscendAntiQuant in one call: (x + offset) * scale, as float16 or bfloat16.

    An int32 x holds packed int4. For hifloat8 that is carried in uint8, say `src_dtype="hifloat8"`.
    """
    api = "aclnnAscendAntiQuant"
    dtype, codes = as_dtype(dtype, api), x
    if src_dtype is not None:
        source = unpacked_dtype(as_dtype(src_dtype, api))
        # The API unpacks an INT32 x by itself.
        if not (source is DType.INT4 and dtype_of(x) is DType.INT32):
            codes = carried_as(api, "x", x, source)
    scale, offset = (
        as_factors(api, "scale", scale, stream),
        as_factors(api, "offset", offset, stream),
    )
    return call_with_output(api, (codes, scale, offset, dtype, sqrt_mode), out, stream, like=x)
