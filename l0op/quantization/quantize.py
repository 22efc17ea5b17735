"""Quantize."""

from executor import (
    FLOATS,
    DType,
    OpExecutor,
    Tensor,
    builtin_kernel,
    kernel_params,
    l0_op,
    late_failure,
)
from executor.checks import one_of
from l0op.quantization.channelwise import channelwise_fields, lies_along
from l0op.quantization.operands import require_operand

DTYPE_ATTRIBUTES = {
    DType.INT8: "torch.qint8",
    DType.UINT8: "torch.quint8",
    DType.INT32: "torch.qint32",
    DType.HIFLOAT8: "torch.hifloat8",
    DType.FLOAT8_E4M3FN: "torch.float8_e4m3fn",
    DType.FLOAT8_E5M2: "torch.float8_e5m2",
}

_KERNELS = {
    "torch.qint8": "quantize_int8",
    "torch.quint8": "quantize_uint8",
    "torch.qint32": "quantize_int32",
    "torch.hifloat8": "quantize_hifloat8",
    "torch.float8_e4m3fn": "quantize_e4m3",
    "torch.float8_e5m2": "quantize_e5m2",
}

_SCALE_DTYPES = (DType.FLOAT, DType.BF16)
_ZERO_POINT_DTYPES = (DType.INT8, DType.UINT8, DType.INT32, DType.FLOAT, DType.BF16)


@l0_op("Quantize")
def quantize(
    x: Tensor,
    scales: Tensor,
    zero_points: Tensor | None,
    dtype: DType,
    axis: int,
    executor: OpExecutor,
) -> Tensor:
    """x / scales + zero_points along `axis`, rounded and saturated. All must be contiguous."""
    attribute = DTYPE_ATTRIBUTES.get(dtype, "")
    if attribute not in _KERNELS:
        raise late_failure(f"Quantize cannot make {dtype}; expected {one_of(DTYPE_ATTRIBUTES)}")
    _check_dtypes(x, scales, zero_points)
    _check_shapes(x, scales, zero_points, axis)
    y = executor.alloc_tensor(x.shape, dtype)
    fields = channelwise_fields(x, scales, zero_points, axis, dtype)
    executor.add_to_launcher_list(
        "Quantize",
        builtin_kernel(_KERNELS[attribute]),
        [x, scales, zero_points],
        [y],
        attributes={"dtype": attribute, "axis": axis},
        params=kernel_params("channelwise_params", **fields),
    )
    return y


def breaks_bfloat16_rule(x: Tensor, scales: Tensor, zero_points: Tensor | None) -> bool:
    """BF16 scales or zero points need all three to be BF16."""
    dtypes = [tensor.dtype for tensor in (x, scales, zero_points) if tensor]
    return DType.BF16 in dtypes[1:] and set(dtypes) != {DType.BF16}


def _check_dtypes(x: Tensor, scales: Tensor, zero_points: Tensor | None) -> None:
    for tensor, allowed in (x, FLOATS), (scales, _SCALE_DTYPES), (zero_points, _ZERO_POINT_DTYPES):
        require_operand("Quantize", tensor, allowed)
    if breaks_bfloat16_rule(x, scales, zero_points):
        raise late_failure("Quantize takes BF16 scales or zero points only if all inputs are BF16")


def _check_shapes(x: Tensor, scales: Tensor, zero_points: Tensor | None, axis: int) -> None:
    shape, given = x.shape or (1,), scales.shape or (1,)
    if zero_points and (zero_points.shape or (1,)) != given:
        raise late_failure(f"Quantize got {zero_points}; expected the shape of {scales}")
    if given == (1,):
        return
    if not -len(shape) <= axis < len(shape):
        raise late_failure(f"Quantize got axis {axis}, which {x} does not have")
    if not lies_along(scales, x, axis):
        raise late_failure(f"Quantize got {scales}, which does not lie along axis {axis} of {x}")
