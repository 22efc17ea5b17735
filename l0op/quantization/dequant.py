"""DequantBias and DequantSwigluQuant, which start from the int32 sums of a matmul."""

from math import prod
from typing import NamedTuple

from executor import DType, OpExecutor, Tensor, l0_op
from kernels_c import lib
from l0op.quantization.stages import (
    Launch,
    Stage,
    by_columns,
    finding_scales,
    given_scales,
    to_floats,
)

_GATES = lib.GATE_PLAIN, lib.GATE_CLAMPED_INPUT, lib.GATE_CLAMPED_INPUT, lib.GATE_CLAMPED_OUTPUT


class Dequant(NamedTuple):
    """All are absent for an x of floats."""

    weight_scale: Tensor | None
    activation_scale: Tensor | None
    bias: Tensor | None

    def stage(self, groups: Tensor | None = None) -> Stage:
        return {
            "column_scale": by_columns(self.weight_scale, groups),
            "row_scale": self.activation_scale,
            "bias": by_columns(self.bias, groups),
        }


class Swiglu(NamedTuple):
    """The attributes of DequantSwigluQuant, as they take effect."""

    activate_left: bool
    quant_mode: str
    round_mode: str
    #: Not negative.
    activate_dim: int
    swiglu_mode: int
    clamp_limit: float
    glu_alpha: float
    glu_bias: float

    def stage(self, x: Tensor) -> Stage:
        is_last = self.activate_dim == x.rank - 1
        return {
            "kind": _GATES[self.swiglu_mode],
            "activates_left": self.activate_left,
            "is_interleaved": self.swiglu_mode == 1,
            "half_rows": 0 if is_last else prod(x.shape[self.activate_dim : -1]) // 2,
            "limit": self.clamp_limit,
            "alpha": self.glu_alpha,
            "bias": self.glu_bias,
        }


@l0_op("DequantBias")
def dequant_bias(x: Tensor, dequant: Dequant, dtype: DType, executor: OpExecutor) -> Tensor:
    y = executor.alloc_tensor(x.shape, dtype)
    Launch("DequantBias", [x, *dequant], [y], {"output_dtype": dtype}).over_rows(
        x, x.shape[-1], [to_floats(y)], executor, source=lib.FROM_DEQUANT, dequant=dequant.stage()
    )
    return y


@l0_op("DequantSwigluQuant")
def dequant_swiglu_quant(
    x: Tensor,
    dequant: Dequant,
    quant_scale: Tensor | None,
    quant_offset: Tensor | None,
    group_index: Tensor | None,
    swiglu: Swiglu,
    y: Tensor,
    scale: Tensor | None,
    executor: OpExecutor,
) -> None:
    """It is given its outputs, since rows that are in no group keep what they hold.

    There is no `scale` in the static mode.
    """
    factors, offsets = (by_columns(each, group_index) for each in (quant_scale, quant_offset))
    if scale:
        quantizer = finding_scales(
            lib.ARITHMETIC_QUOTIENT, y, scale, smooth=factors, round_mode=swiglu.round_mode
        )
    else:
        quantizer = given_scales(y, factors, offsets, divides=True, round_mode=swiglu.round_mode)
    inputs = [x, *dequant, quant_scale, quant_offset, group_index]
    attributes = {"dst_type": y.dtype, **swiglu._asdict()}
    Launch("DequantSwigluQuant", inputs, [y, scale], attributes).over_rows(
        x,
        x.shape[-1] // (2 if swiglu.activate_dim == x.rank - 1 else 1),
        [quantizer],
        executor,
        source=lib.FROM_SWIGLU,
        groups=(lib.GROUP_COUNTS, group_index),
        dequant=dequant.stage(group_index),
        gate=swiglu.stage(x),
    )
