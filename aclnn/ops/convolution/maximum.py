"""aclnnMaxPool, aclnnMaxPool2dWithIndices and aclnnMaxPool2dWithMask."""

from collections.abc import Collection, Sequence
from math import prod
from typing import Annotated, ClassVar

from aclnn.ops.convolution.base import Pool, require_half_padding
from aclnn.ops.convolution.geometry import entries, pair, slide
from aclnn.ops.dtypes import INDICES
from aclnn.ops.family import listed
from executor import (
    FLOATS,
    Bool,
    Chip,
    DType,
    Format,
    Int64,
    IntArray,
    OpExecutor,
    Output,
    Tensor,
    attribute,
    by_chip,
    checks,
    invalid,
    not_implemented,
    on_every_chip,
    writes,
)
from l0op import contiguous, view_copy
from l0op.convolution.pools import maximum_pool
from l0op.convolution.windows import Windows
from l0op.elementwise.engine import copy_into

_INTEGERS = DType.INT8, DType.UINT8, DType.INT16, DType.UINT16, DType.INT32, DType.INT64


class MaxPool(Pool):
    """out = the maximum of each window. Four pads are (top, left, bottom, right), as in ONNX."""

    api = "aclnnMaxPool"
    accepts = listed(DType.FLOAT16, a2=[DType.FLOAT], a950=[DType.FLOAT, DType.BF16, *_INTEGERS])

    kernel_shape: IntArray
    strides: IntArray
    auto_pad: Annotated[Int64, attribute("const int64_t")]
    pads: IntArray
    dilations: IntArray
    ceil_mode: Annotated[Int64, attribute("const int64_t")]

    def axes(self, chip: Chip) -> Sequence[Windows]:
        kernel = pair("kernelShape", self.kernel_shape)
        stride = pair("strides", self.strides, default=(1, 1))
        checks.require_listed("autoPad", self.auto_pad, [0])
        if set(entries("dilations", self.dilations, (0, 1, 2, 4))) - {1}:
            raise invalid(f"dilations is {list(self.dilations)}; expected only ones")
        pads = (entries("pads", self.pads, (0, 1, 2, 4), lowest=0) or (0,)) * 4
        if pads[0] + pads[2] > kernel[0] or pads[1] + pads[3] > kernel[1]:
            raise invalid(
                f"pads is {list(self.pads)}; an axis's two may add up to at most its kernel, "
                f"{list(kernel)}"
            )
        return slide(self.x, kernel, stride, (1, 1), pads[:2], pads[2:4], bool(self.ceil_mode))

    def pool(self, axes: Sequence[Windows], executor: OpExecutor) -> Tensor:
        return maximum_pool("MaxPoolV3", self.x, axes, None, executor)[0]


class _WithPositions(Pool):
    header = "aclnn_max_pool2d_with_indices.h"

    kernel_size: IntArray
    stride: IntArray
    padding: IntArray
    dilation: IntArray
    ceil_mode: Bool

    def axes(self, chip: Chip) -> Sequence[Windows]:
        kernel, padding = pair("kernelSize", self.kernel_size), pair("padding", self.padding, 0)
        require_half_padding("padding", padding, kernel)
        stride, dilation = (
            pair("stride", self.stride, default=kernel),
            pair("dilation", self.dilation),
        )
        if chip is not Chip.A950 and dilation != (1, 1):
            raise invalid(f"dilation is {list(self.dilation)}; the {chip} takes only ones")
        return slide(self.x, kernel, stride, dilation, padding, padding, self.ceil_mode)


class MaxPool2dWithIndices(_WithPositions):
    """out = the maximum of each window, and indices = its row * width + column."""

    api = "aclnnMaxPool2dWithIndices"
    chips: ClassVar[Collection[Chip]] = Chip.A950, Chip.A2

    indices: Annotated[Tensor, writes(on_every_chip(*INDICES))]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.indices, INDICES)
        if self.x.storage_format is Format.NHWC:
            raise not_implemented("a MaxPool2dWithIndices of NHWC")
        super().check(chip)
        checks.require_same_shape(self.indices, self.out)

    def infer_outputs(self, chip: Chip) -> list[Output]:
        [out] = super().infer_outputs(chip)
        return [out, out._replace(dtype=DType.INT32)]

    def plan(self, executor: OpExecutor) -> None:
        if self.out.is_empty:
            return
        chip = executor.chip
        op_type = "MaxPoolWithArgmaxV3" if chip is Chip.A950 else "MaxPool3DWithArgmaxV2"
        results = maximum_pool(op_type, self.x, self.axes(chip), self.indices.dtype, executor)
        for result, out in zip(results, (self.out, self.indices), strict=True):
            view_copy(result, out, executor)


class MaxPool2dWithMask(_WithPositions):
    """out = the maximum of each window. indices is opaque, for the backward operator."""

    api = "aclnnMaxPool2dWithMask"
    chips: ClassVar[Collection[Chip]] = Chip.A2, Chip.A310P
    accepts = by_chip(a2=FLOATS, a310p=[DType.FLOAT])

    indices: Annotated[Tensor, writes(on_every_chip(DType.INT8))]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.indices, [DType.INT8])
        super().check(chip)
        checks.require_shape(self.indices, self.infer_outputs(chip)[1].shape, "the mask's")

    def infer_outputs(self, chip: Chip) -> list[Output]:
        [out] = super().infer_outputs(chip)
        taps = prod(axis.kernel for axis in self.axes(chip))
        row_bytes = 32 * (-(-prod(out.shape[-2:]) // 16) + 1)
        return [out, Output(DType.INT8, (*out.shape[:-2], taps, row_bytes), out.format)]

    def plan(self, executor: OpExecutor) -> None:
        if self.out.is_empty:
            return
        axes = self.axes(executor.chip)
        if executor.chip is not Chip.A2 or self.indices.shape[-2] == 1:
            [y] = maximum_pool("MaxPoolWithArgmaxV1", self.x, axes, None, executor)
            view_copy(y, self.out, executor)
            return
        y, positions = maximum_pool("MaxPool3DWithArgmaxV2", self.x, axes, DType.INT32, executor)
        view_copy(y, self.out, executor)
        # The mask starts with the positions' bytes, and the rest of it stays as it is.
        as_bytes = executor.create_view(positions, [4 * positions.count], dtype=DType.INT8)
        mask = contiguous(self.indices, executor)
        start = executor.create_view(mask, as_bytes.shape)
        if mask is self.indices:
            view_copy(as_bytes, start, executor)
        else:
            copy_into("ViewCopy", as_bytes, start, executor)
            view_copy(mask, self.indices, executor)
