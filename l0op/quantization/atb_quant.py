"""The quantizing kinds of ATB's Elewise operation. They compute as Atlas A2 does, on every chip."""

from executor import DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op, late_failure
from executor.dtypes import HALVES
from kernels_c import lib
from l0op.quantization.channelwise import channelwise_fields
from l0op.quantization.operands import require_operand
from l0op.quantization.stages import Launch, finding_scales


@l0_op("ElewiseQuant")
def elewise_quant(
    x: Tensor, input_scale: float, input_offset: int, lowest: int, executor: OpExecutor
) -> Tensor:
    """x * input_scale + input_offset in float16, as int8 from `lowest` up."""
    require_operand("ElewiseQuant", x, [DType.FLOAT16])
    y = executor.alloc_tensor(x.shape, DType.INT8)
    fields = {"count": x.count, "channels": 1, "inner": x.count, "x_dtype": x.dtype}
    executor.add_to_launcher_list(
        "ElewiseQuant",
        builtin_kernel("elewise_quant"),
        [x],
        [y],
        attributes={"input_scale": input_scale, "input_offset": input_offset, "lowest": lowest},
        params=kernel_params(
            "elewise_quant_params",
            channelwise={**fields, "offset_dtype": DType.FLOAT, "y_dtype": y.dtype},
            lowest=lowest,
            scale=input_scale,
            offset=input_offset,
        ),
    )
    return y


@l0_op("ElewiseQuantPerChannel")
def elewise_quant_per_channel(
    x: Tensor, scale: Tensor, offset: Tensor | None, lowest: int, executor: OpExecutor
) -> Tensor:
    """x / scale + offset in float16, as int8 from `lowest` up."""
    op_type = "ElewiseQuantPerChannel"
    require_operand(op_type, x, HALVES)
    require_operand(op_type, scale, [x.dtype])
    y = executor.alloc_tensor(x.shape, DType.INT8)
    fields = _trailing_fields(op_type, x, scale, offset, y)
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("elewise_quant_per_channel"),
        [x, scale, offset],
        [y],
        attributes={"lowest": lowest},
        params=kernel_params("elewise_quant_params", channelwise=fields, lowest=lowest),
    )
    return y


@l0_op("ElewiseDequantPerChannel")
def elewise_dequant_per_channel(
    x: Tensor, scale: Tensor, offset: Tensor | None, executor: OpExecutor
) -> Tensor:
    """(x - offset) * scale in float16."""
    op_type = "ElewiseDequantPerChannel"
    require_operand(op_type, x, [DType.INT8])
    require_operand(op_type, scale, [DType.FLOAT16])
    y = executor.alloc_tensor(x.shape, DType.FLOAT16)
    fields = _trailing_fields(op_type, x, scale, offset, y)
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("elewise_dequant_per_channel"),
        [x, scale, offset],
        [y],
        params=kernel_params("channelwise_params", **fields),
    )
    return y


@l0_op("ElewiseDynamicQuant")
def elewise_dynamic_quant(x: Tensor, executor: OpExecutor) -> tuple[Tensor, Tensor]:
    """(y, scale), symmetric and per row."""
    require_operand("ElewiseDynamicQuant", x, HALVES)
    if x.rank < 2 or x.is_empty:
        raise late_failure(f"ElewiseDynamicQuant got {x}; expected two axes and an element")
    y = executor.alloc_tensor(x.shape, DType.INT8)
    scale = executor.alloc_tensor(x.shape[:-1], DType.FLOAT)
    is_half = x.dtype is DType.FLOAT16
    arithmetic = lib.ARITHMETIC_ATB_FLOAT16 if is_half else lib.ARITHMETIC_ATB_BFLOAT16
    launch = Launch("ElewiseDynamicQuant", [x], [y, scale], {})
    launch.over_rows(x, x.shape[-1], [finding_scales(arithmetic, y, scale)], executor)
    return y, scale


def covers_trailing_axes(scale_shape: tuple[int, ...], x_shape: tuple[int, ...]) -> bool:
    """A scale has one element, or exactly the last axes of x: a size of 1 does not broadcast."""
    return set(scale_shape) <= {1} or scale_shape == x_shape[-len(scale_shape) :]


def _trailing_fields(
    op_type: str, x: Tensor, scale: Tensor, offset: Tensor | None, y: Tensor
) -> dict[str, int]:
    require_operand(op_type, offset, [DType.INT8])
    if not covers_trailing_axes(scale.shape, x.shape):
        raise late_failure(f"{op_type} got {scale}, which is not the last axes of {x}")
    if offset and offset.shape != scale.shape:
        raise late_failure(f"{op_type} got {offset}; expected the shape of {scale}")
    return channelwise_fields(x, scale, offset, -1, y.dtype)
