"""aclnnIm2col and aclnnUpsampleNearest2d."""

from math import prod
from typing import Annotated

from aclnn.ops.convolution.geometry import entries, require_planes, require_tag, slide
from aclnn.ops.family import Family, listed
from aclnn.ops.refusals import require_same_format
from aclnn.ops.steps import deliver
from executor import (
    FLOATS,
    Chip,
    DType,
    Float,
    Format,
    IntArray,
    OpExecutor,
    Output,
    Tensor,
    checks,
    reads,
    writes,
)
from l0op import contiguous, view_copy
from l0op.convolution.pixels import im2col, resize_nearest
from l0op.convolution.windows import Windows
from l0op.elementwise.cast import USUAL

_ALSO_UNFOLDED = [each for each in USUAL if each not in (*FLOATS, DType.COMPLEX128)]
_UNFOLDED = listed(*FLOATS, a950=[*_ALSO_UNFOLDED, DType.COMPLEX32])
_RESIZED = listed(*FLOATS, DType.DOUBLE, DType.UINT8)


class Im2col(Family):
    """out = torch.nn.functional.unfold(self, kernelSize, dilation, padding, stride)."""

    api = "aclnnIm2col"

    x: Annotated[Tensor, reads(_UNFOLDED, "self")]
    kernel_size: IntArray
    dilation: IntArray
    padding: IntArray
    stride: IntArray
    out: Annotated[Tensor, writes(c_type="const aclTensor*")]

    def _axes(self) -> list[Windows]:
        require_planes(self.x)
        kernel, stride = (
            entries("kernelSize", self.kernel_size, [2]),
            entries("stride", self.stride, [2]),
        )
        dilation = entries("dilation", self.dilation, [2])
        padding = entries("padding", self.padding, [2], lowest=0)
        return slide(self.x, kernel, stride, dilation, padding, padding)

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, _UNFOLDED[chip])
        checks.require_shape(
            self.out, self.infer_outputs(chip)[0].shape, "a column for each window"
        )

    def infer_outputs(self, chip: Chip) -> list[Output]:
        axes = self._axes()
        *batch, channels, _, _ = self.x.shape
        taps, windows = prod(axis.kernel for axis in axes), prod(axis.results for axis in axes)
        return [Output(self.x.dtype, (*batch, channels * taps, windows))]

    def plan(self, executor: OpExecutor) -> None:
        if not self.out.is_empty:
            columns = im2col(self.x, self._axes(), executor)
            deliver(columns, self.out, executor)


class UpsampleNearest2d(Family):
    """out = torch.nn.functional.interpolate(self, outputSize), in NCHW or NHWC."""

    api = "aclnnUpsampleNearest2d"
    header = "aclnn_upsample_nearest_2d.h"
    accepts = _RESIZED
    needs_format_tags = True

    x: Annotated[Tensor, reads(name="self")]
    output_size: IntArray
    out: Annotated[Tensor, writes()]

    @property
    def _height_axis(self) -> int:
        return 1 if self.x.storage_format is Format.NHWC else 2

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, _RESIZED[chip])
        checks.require_same_dtype(self.out, self.x)
        [expected] = self.infer_outputs(chip)
        require_tag(self.x, [Format.NCHW, Format.NHWC])
        require_same_format(self.out, self.x)
        checks.require_shape(self.out, expected.shape, "by outputSize")

    def infer_outputs(self, chip: Chip) -> list[Output]:
        require_planes(self.x, lowest_rank=4)
        shape, axis = list(self.x.shape), self._height_axis
        shape[axis : axis + 2] = entries("outputSize", self.output_size, [2])
        return [Output(self.x.dtype, tuple(shape), self.x.format)]

    def ratio(self, axis: int, size: int) -> float:
        return size / self.output_size[axis]

    def plan(self, executor: OpExecutor) -> None:
        if not self.out.is_empty:
            x, first = contiguous(self.x, executor), self._height_axis
            ratios = [self.ratio(axis, x.shape[first + axis]) for axis in range(2)]
            y = resize_nearest(x, first, self.output_size, ratios, executor)
            view_copy(y, self.out, executor)


class UpsampleNearest2dV2(UpsampleNearest2d):
    """aclnnUpsampleNearest2d, with the scale factors that gave outputSize, or zeros."""

    api = "aclnnUpsampleNearest2dV2"
    header = "aclnn_upsample_nearest_2d_v2.h"

    scales_h: Float
    scales_w: Float

    def ratio(self, axis: int, size: int) -> float:
        scales, result = (self.scales_h, self.scales_w), self.output_size[axis]
        is_plain = result == size or (result == 2 * size and sum(self.output_size) <= 128)
        if is_plain or self.x.dtype not in FLOATS or not all(each > 0 for each in scales):
            return super().ratio(axis, size)
        # Six decimals give back the double that PyTorch had, before it became a float.
        return 1 / (round(scales[axis], 6) or scales[axis])
