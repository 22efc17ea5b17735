"""aclnnAscendQuant and aclnnAscendQuantV3."""

from typing import TYPE_CHECKING, Annotated, Any

import l0op
from aclnn.api.apply import call_with_output
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.habits import as_factors, as_offsets, axis_along
from aclnn.api.outputs import dtype_of, shape_of
from aclnn.api.streams import Stream
from aclnn.api.tensor import Tensor as UserTensor, TensorLike
from aclnn.ops.dtypes import ANY_FLOAT
from aclnn.ops.quantization.packing import (
    QUANTIZED,
    packed_like,
    packed_output,
    require_room_for,
    unpacked_dtype,
)
from aclnn.ops.refusals import MAX_RANK
from executor import (
    Bool,
    Chip,
    DataType,
    DType,
    Int32,
    OpExecutor,
    Output,
    Spec,
    Tensor,
    Text,
    attribute,
    checks,
    invalid,
    not_implemented,
    reads,
    writes,
)
from l0op.quantization.ascend_quant import round_modes
from l0op.quantization.channelwise import lies_along

__all__ = ["ascend_quant"]

_Real = Annotated[Tensor, reads(ANY_FLOAT)]
_Offset = Annotated[Tensor | None, reads(ANY_FLOAT)]
_DstType = Annotated[DataType, attribute("int32_t")]
_Y = Annotated[Tensor, writes(QUANTIZED, c_type="const aclTensor*")]


class _AnyVersion(Spec):
    if TYPE_CHECKING:
        x: Tensor
        scale: Tensor
        offset: Tensor | None
        sqrt_mode: bool
        round_mode: str | None
        dst_type: DType
        y: Tensor

    def _check_dtypes(self, chip: Chip) -> None:
        checks.require_dtype(self.x, ANY_FLOAT[chip])
        checks.require_dtype(self.y, QUANTIZED[chip])
        checks.require_dtype(self.scale, ANY_FLOAT[chip])
        checks.require_same_dtype(self.offset, self.scale)
        if self.x.dtype is not DType.FLOAT:
            checks.require_same_dtype(self.scale, self.x)
        if self.dst_type != self.y.dtype:
            raise invalid(f"dstType is {self.dst_type}; expected {self.y.dtype}, as y")

    def _check_result_shape(self) -> None:
        require_room_for(self.y, self.x)
        checks.require_rank(self.x, 0, MAX_RANK)

    def _check_round_mode(self) -> None:
        allowed = round_modes(self.y.dtype)
        if self.round_mode not in allowed:
            found = "null" if self.round_mode is None else self.round_mode
            raise invalid(
                f"roundMode is {found}; expected {checks.one_of(allowed)} for {self.y.dtype}"
            )

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        return [packed_output(self.dst_type, self.x.shape)]

    def _plan_along(self, axis: int, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        blocked = self.x.storage_format.is_nz or self.y.storage_format.is_nz
        if blocked and executor.chip is Chip.A2 and self.y.dtype is DType.INT32:
            raise not_implemented("quantizing to packed int4 in FRACTAL_NZ")
        x = l0op.contiguous(self.x, executor)
        scale = l0op.cast(l0op.contiguous(self.scale, executor), x.dtype, executor)
        offset = self.offset and l0op.cast(
            l0op.contiguous(self.offset, executor), x.dtype, executor
        )
        settings = self.sqrt_mode, str(self.round_mode), unpacked_dtype(self.y.dtype), axis
        y = l0op.ascend_quant_v2(x, scale, offset, *settings, executor)
        l0op.view_copy(packed_like(y, self.y, executor), self.y, executor)


class AscendQuant(_AnyVersion):
    """y = x * scale + offset along the last axis, rounded by roundMode and saturated."""

    api = "aclnnAscendQuant"
    header = "aclnn_ascend_quant.h"
    chips = (Chip.A2, Chip.A310P)

    x: _Real
    scale: _Real
    offset: _Offset
    sqrt_mode: Bool
    round_mode: Text
    dst_type: _DstType
    y: _Y

    def check(self, chip: Chip) -> None:
        self._check_dtypes(chip)
        self._check_result_shape()
        length = (self.x.shape or (1,))[-1]
        for tensor in filter(None, (self.scale, self.offset)):
            *leading, last = tensor.shape or (1,)
            if last not in (1, length) or set(leading) - {1}:
                raise invalid(
                    f"{tensor.name} has shape {list(tensor.shape)}; expected one value, or a row "
                    f"of {length} to match x {list(self.x.shape)}"
                )
        if self.offset and self.offset.count != self.scale.count:
            checks.require_same_shape(self.offset, self.scale)
        self._check_round_mode()

    def plan(self, executor: OpExecutor) -> None:
        self._plan_along(-1, executor)


class AscendQuantV3(_AnyVersion):
    """y = x * scale + offset along one of the last two axes, rounded by roundMode and saturated."""

    api = "aclnnAscendQuantV3"
    header = "aclnn_ascend_quant_v3.h"

    x: _Real
    scale: _Real
    offset: _Offset
    sqrt_mode: Bool
    round_mode: Text
    dst_type: _DstType
    axis: Int32
    y: _Y

    def check(self, chip: Chip) -> None:
        x, axis = self.x, self.axis
        if not x.shape:
            checks.require_rank(x, 1, MAX_RANK)
        self._check_dtypes(chip)
        from_end = [-1] if chip is Chip.A310P else [-1, -2][: x.rank]
        checks.require_listed("axis", axis, [*from_end, *(x.rank + each for each in from_end)])
        self._check_result_shape()
        checks.require_same_shape(self.offset, self.scale)
        if not lies_along(self.scale, x, axis):
            raise invalid(
                f"scale has shape {list(self.scale.shape)}; expected 1 value, or {x.shape[axis]} "
                f"along axis {axis} of x {list(x.shape)}, in rank 1 or the rank of x"
            )
        self._check_round_mode()

    def plan(self, executor: OpExecutor) -> None:
        self._plan_along(self.axis, executor)


def ascend_quant(
    x: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None = None,
    dtype: DTypeLike = "int8",
    axis: int = -1,
    *,
    sqrt_mode: bool = False,
    round_mode: str = "round",
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """aclnnAscendQuantV3 in one call: x * scale + offset, rounded to `dtype` and saturated.

    The scale multiplies, twice in `sqrt_mode`. hifloat8 comes back as uint8, and int4 packed in
    int32.
    """
    api = "aclnnAscendQuantV3"
    dtype = unpacked_dtype(as_dtype(dtype, api))
    if isinstance(out, UserTensor) and unpacked_dtype(out.dtype) is dtype:
        dtype = out.dtype
    like = dtype_of(x) or DType.FLOAT
    scale = as_factors(api, "scale", scale, stream, like)
    offset = as_offsets(api, "offset", offset, scale, stream, dtype_of(scale) or like)
    axis = axis_along(api, "scale", scale, axis, -1, len(shape_of(x)))
    inputs = x, scale, offset, sqrt_mode, round_mode, dtype, axis
    return call_with_output(api, inputs, out, stream, dtype)
