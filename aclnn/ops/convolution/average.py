"""aclnnAvgPool2d and aclnnAdaptiveAvgPool2d."""

from collections.abc import Sequence
from typing import Annotated

from aclnn.ops.convolution.base import Pool, require_half_padding
from aclnn.ops.convolution.geometry import entries, pair, require_positions_fit, slide
from aclnn.ops.cube_math import ALLOW_FP32_DOWN_PRECISION, KEEP_DTYPE, USE_FP16
from executor import Bool, Chip, DType, Int8, Int64, IntArray, OpExecutor, Tensor, attribute, checks
from l0op import cast
from l0op.convolution.pools import average_pool
from l0op.convolution.windows import Windows

_CUBE_MODES = {Chip.A2: (KEEP_DTYPE, USE_FP16), Chip.A310P: (ALLOW_FP32_DOWN_PRECISION, USE_FP16)}


class AvgPool2d(Pool):
    """out = torch.nn.functional.avg_pool2d(self, ...). A divisorOverride of 0 means none."""

    api = "aclnnAvgPool2d"
    header = "aclnn_avgpool2d.h"
    needs_format_tags = True

    kernel_size: IntArray
    strides: IntArray
    paddings: IntArray
    ceil_mode: Annotated[Bool, attribute("const bool")]
    count_include_pad: Annotated[Bool, attribute("const bool")]
    divisor_override: Annotated[Int64, attribute("const int64_t")]
    cube_math_type: Annotated[Int8, attribute("const int8_t")]

    def axes(self, chip: Chip) -> Sequence[Windows]:
        kernel, padding = pair("kernelSize", self.kernel_size), pair("paddings", self.paddings, 0)
        require_half_padding("paddings", padding, kernel)
        stride = pair("strides", self.strides, default=kernel)
        return slide(self.x, kernel, stride, (1, 1), padding, padding, self.ceil_mode)

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_listed("cubeMathType", self.cube_math_type, range(5))
        if self._takes_float_to_cube(chip):
            name = f"cubeMathType, for this pool of FLOAT on the {chip},"
            checks.require_listed(name, self.cube_math_type, _CUBE_MODES[chip])

    def _takes_float_to_cube(self, chip: Chip) -> bool:
        """Whether FLOAT is pooled by the matrix unit, which alone heeds cubeMathType."""
        if self.x.dtype is not DType.FLOAT or chip is Chip.A950:
            return False
        down, across = axes = self.axes(chip)
        is_global = all(axis.kernel == axis.size and not axis.padding for axis in axes)
        is_small = down.kernel * across.kernel <= 255 or max(down.kernel, across.kernel) <= 20
        is_squarish = max(down.size, across.size) < 2 * min(down.size, across.size)
        return chip is Chip.A310P or is_global or (is_small and is_squarish and not self.ceil_mode)

    def pool(self, axes: Sequence[Windows], executor: OpExecutor) -> Tensor:
        narrows = self._takes_float_to_cube(executor.chip) and self.cube_math_type != KEEP_DTYPE
        y = average_pool(
            "AvgPoolV2" if executor.chip is Chip.A950 else "Pooling",
            cast(self.x, DType.FLOAT16, executor) if narrows else self.x,
            axes,
            executor,
            divisor=self.divisor_override,
            counts_padding=self.count_include_pad,
        )
        return cast(y, self.out.dtype, executor)


class AdaptiveAvgPool2d(Pool):
    """out = torch.nn.functional.adaptive_avg_pool2d(self, outputSize)."""

    api = "aclnnAdaptiveAvgPool2d"
    needs_format_tags = True

    output_size: IntArray

    def axes(self, chip: Chip) -> Sequence[Windows]:
        results = entries("outputSize", self.output_size, [2], lowest=int(chip is not Chip.A950))
        require_positions_fit(self.x, max(self.x.shape[-2:]))
        return list(map(Windows, self.x.shape[-2:], results))

    def pool(self, axes: Sequence[Windows], executor: OpExecutor) -> Tensor:
        op_type = "AdaptiveAvgPool2d" if executor.chip is Chip.A950 else "AdaptiveAvgPool3d"
        return average_pool(op_type, self.x, axes, executor, is_adaptive=True)
