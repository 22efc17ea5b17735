"""AscendQuantV2 and AscendAntiQuantV2."""

from collections.abc import Sequence

from executor import (
    FLOAT8S,
    FLOATS,
    Chip,
    DType,
    OpExecutor,
    Tensor,
    builtin_kernel,
    kernel_params,
    l0_op,
    late_failure,
)
from executor.checks import one_of
from executor.dtypes import HALVES
from kernels_c import lib
from l0op.quantization.channelwise import channelwise_fields, lies_along
from l0op.quantization.operands import require_operand, require_whole_bytes

_CODES = (DType.INT8, DType.INT4, *FLOAT8S)
_ROUNDINGS = {
    "round": lib.ROUND_NEAREST,
    "floor": lib.ROUND_FLOOR,
    "ceil": lib.ROUND_CEIL,
    "trunc": lib.ROUND_TRUNC,
    "hybrid": lib.ROUND_HYBRID,
}


def round_modes(dtype: DType) -> Sequence[str]:
    if dtype is DType.HIFLOAT8:
        return "round", "hybrid"
    return ("round",) if dtype in FLOAT8S else ("round", "floor", "ceil", "trunc")


@l0_op("AscendQuantV2")
def ascend_quant_v2(
    x: Tensor,
    scale: Tensor,
    offset: Tensor | None,
    sqrt_mode: bool,
    round_mode: str,
    dst_type: DType,
    axis: int,
    executor: OpExecutor,
) -> Tensor:
    """x * scale + offset along `axis`, rounded and saturated. All are contiguous, of one dtype."""
    op_type = "AscendQuantV2"
    require_operand(op_type, x, FLOATS)
    require_operand(op_type, scale, [x.dtype])
    _check_result(op_type, dst_type, _CODES)
    require_whole_bytes(op_type, x, dst_type)
    if round_mode not in round_modes(dst_type):
        expected = one_of(round_modes(dst_type))
        raise late_failure(f"{op_type} got round mode {round_mode}; expected {expected}")
    _check_offset(op_type, scale, offset)
    if not lies_along(scale, x, axis):
        raise late_failure(
            f"{op_type} got {scale}; expected rank 1 or that of {x}, lying along axis {axis}"
        )
    y = executor.alloc_tensor(x.shape, dst_type)
    attributes = {"sqrt_mode": sqrt_mode, "round_mode": round_mode, "dst_type": dst_type}
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("ascend_quant"),
        [x, scale, offset],
        [y],
        attributes={**attributes, "axis": axis},
        params=kernel_params(
            "scaling_params",
            channels=channelwise_fields(x, scale, offset, axis, dst_type),
            scale_order=_scale_order(sqrt_mode, executor.chip),
            rounding=_ROUNDINGS[round_mode],
        ),
    )
    return y


@l0_op("AscendAntiQuantV2")
def ascend_anti_quant_v2(
    x: Tensor,
    scale: Tensor,
    offset: Tensor | None,
    dst_type: DType,
    sqrt_mode: bool,
    executor: OpExecutor,
) -> Tensor:
    """(x + offset) * scale along the axis that scale's shape fits. All must be contiguous."""
    op_type = "AscendAntiQuantV2"
    require_operand(op_type, x, _CODES)
    require_operand(op_type, scale, [DType.FLOAT, DType.BF16])
    _check_result(op_type, dst_type, HALVES)
    require_whole_bytes(op_type, x, x.dtype)
    _check_offset(op_type, scale, offset)
    axes = (-1, -2) if executor.chip is Chip.A950 else (-1,)
    fitting = [axis for axis in axes if scale.count == 1 or lies_along(scale, x, axis)]
    if not fitting:
        expected = one_of(axes)
        raise late_failure(
            f"{op_type} got {scale}, which does not lie along axis {expected} of {x}"
        )
    y = executor.alloc_tensor(x.shape, dst_type)
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("ascend_anti_quant"),
        [x, scale, offset],
        [y],
        attributes={"dst_type": dst_type, "sqrt_mode": sqrt_mode},
        params=kernel_params(
            "scaling_params",
            channels=channelwise_fields(x, scale, offset, fitting[0], dst_type),
            scale_order=_scale_order(sqrt_mode, executor.chip),
        ),
    )
    return y


def _check_result(op_type: str, dst_type: DType, allowed: Sequence[DType]) -> None:
    if dst_type not in allowed:
        raise late_failure(f"{op_type} cannot make {dst_type}; expected {one_of(allowed)}")


def _check_offset(op_type: str, scale: Tensor, offset: Tensor | None) -> None:
    require_operand(op_type, offset, [scale.dtype])
    if offset and offset.shape != scale.shape:
        raise late_failure(f"{op_type} got {offset}; expected the shape of {scale}")


def _scale_order(sqrt_mode: bool, chip: Chip) -> int:
    if not sqrt_mode:
        return int(lib.SCALE_ONCE)
    return int(lib.SCALE_BY_SQUARE if chip is Chip.A950 else lib.SCALE_TWICE)
