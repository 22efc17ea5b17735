"""aclnnQuantize."""

from typing import Annotated, Any

import numpy as np

import l0op
from aclnn.api.calls import call
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.habits import as_factors, as_offsets, as_vector, axis_along
from aclnn.api.outputs import prepare_output, shape_of
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from aclnn.ops.axes import axis_of
from aclnn.ops.dtypes import ANY_FLOAT
from aclnn.ops.refusals import MAX_RANK
from executor import (
    FLOAT8S,
    Chip,
    DataType,
    DType,
    Int32,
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
from l0op.quantization.quantize import breaks_bfloat16_rule

__all__ = ["quantize"]

_ARRAY, _FLOAT32 = np.ndarray, np.dtype(np.float32)
_INTEGERS = (DType.INT8, DType.UINT8, DType.INT32)
ZERO_POINT = by_chip(
    a950=(*_INTEGERS, DType.BF16, DType.FLOAT), a2=(*_INTEGERS, DType.BF16), a310p=_INTEGERS
)
QUANTIZED = by_chip(a950=_INTEGERS + FLOAT8S, a2=_INTEGERS, a310p=_INTEGERS)


class Quantize(Spec):
    """out = x / scales + zeroPoints along `axis`, rounded to `dtype` and saturated."""

    api = "aclnnQuantize"
    header = "aclnn_quantize.h"

    x: Annotated[Tensor, reads(ANY_FLOAT)]
    scales: Annotated[Tensor, reads(ANY_FLOAT)]
    zero_points: Annotated[Tensor | None, reads(ZERO_POINT)]
    dtype: DataType
    axis: Int32
    out: Annotated[Tensor, writes(QUANTIZED)]

    def check(self, chip: Chip) -> None:
        x, scales, zero_points, out = self.x, self.scales, self.zero_points, self.out
        checks.require_rank(x, 0, MAX_RANK)
        checks.require_same_shape(out, x)
        checks.require_rank(scales, 1, 1)
        checks.require_same_shape(zero_points, scales)
        if scales.count != 1:
            self._check_axis()
        checks.require_dtype(x, ANY_FLOAT[chip])
        checks.require_dtype(scales, ANY_FLOAT[chip])
        checks.require_dtype(zero_points, ZERO_POINT[chip])
        checks.require_listed("dtype", self.dtype, QUANTIZED[chip])
        checks.require_dtype(out, QUANTIZED[chip])
        if out.dtype != self.dtype:
            raise invalid(f"out is {out.dtype}; expected {self.dtype}, as the argument dtype says")
        if breaks_bfloat16_rule(x, scales, zero_points):
            found = ", ".join(f"{t.name} is {t.dtype}" for t in (x, scales, zero_points) if t)
            raise invalid(f"{found}; with BF16 scales or zeroPoints, all of them must be BF16")
        for tensor in x, scales, out, zero_points:
            checks.require_plain_format(tensor)

    def _check_axis(self) -> None:
        shape, axis, count = list(self.x.shape), self.axis, self.scales.count
        if not shape:
            raise invalid(f"scales has {count} elements; expected 1, since x has no axes")
        if count != shape[axis_of(axis, self.x, "axis")]:
            raise invalid(
                f"scales has {count} elements; expected 1, or {shape[axis]} to match axis {axis} "
                f"of x {shape}"
            )

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        return [Output(self.dtype, self.x.shape)]

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        rank = max(self.x.rank, 1)
        axis = self.axis + rank if self.axis < 0 else self.axis
        if not -rank <= axis < rank:
            axis = rank - 1
        along_axis = [1] * rank
        along_axis[axis] = self.scales.count

        x = l0op.contiguous(self.x, executor)
        scales = l0op.contiguous(self.scales, executor)
        zero_points = l0op.contiguous(self.zero_points, executor)
        if scales.dtype is DType.FLOAT16:
            scales = l0op.cast(scales, DType.FLOAT, executor)
        scales = l0op.reshape(scales, along_axis, executor)
        if zero_points:
            zero_points = l0op.reshape(zero_points, along_axis, executor)
        y = l0op.quantize(x, scales, zero_points, self.dtype, axis, executor)
        l0op.view_copy(y, self.out, executor)


def quantize(
    x: TensorLike,
    scales: TensorLike,
    zero_points: TensorLike | None = None,
    dtype: DTypeLike = "int8",
    axis: int = 1,
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> Any:
    """aclnnQuantize in one call: x / scales + zero_points, rounded to `dtype` and saturated.

    `scales` has one element, or one for each index of `axis`; if it keeps x's other axes with size
    1, it gives the axis itself. hifloat8 comes back as uint8.
    """
    api = "aclnnQuantize"
    dtype = as_dtype(dtype, api)
    # This call is raced against torch on eight elements, so the usual arguments take short cuts.
    if type(scales) is not _ARRAY or scales.dtype is not _FLOAT32 or scales.ndim != 1:
        scales = as_factors(api, "scales", scales, stream)
        axis = axis_along(api, "scales", scales, axis, 1, len(shape_of(x)))
        scales = as_vector(api, "scales", scales)
    if zero_points is not None and (
        type(zero_points) is not _ARRAY or zero_points.itemsize > 4 or zero_points.ndim != 1
    ):
        zero_points = as_offsets(api, "zeroPoints", zero_points, scales, stream, None)
        zero_points = as_vector(api, "zeroPoints", zero_points)
    out, target = prepare_output(api, out, x, dtype)
    call(api, (x, scales, zero_points, dtype, axis, target), stream)
    return out
