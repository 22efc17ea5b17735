"""Quant and QuantMM. Fused kernels take the usual cases, and primitives help with the rest."""

from executor import FLOATS, DType, OpExecutor, Tensor, checks, invalid, l0_op
from executor.tensor import broadcast_shapes
from l0op.elementwise.contiguous import contiguous
from l0op.matmul.epilogue import Epilogue, ScaleOrder
from l0op.matmul.matrix import Matrix
from l0op.matmul.quant_gemm import quant_gemm
from l0op.quantization.dynamic_quant import tile_quant
from l0op.tile.cast import CastMode, SaturationMode, cast
from l0op.tile.elementwise import mul
from l0op.tile.matmul import as_weight, product_shape
from l0op.tile.rules import require_flag, require_plain_tile, require_tile


@l0_op("Quant")
def quant(
    x: Tensor, is_symmetry: bool, smooth_factor: Tensor | None, executor: OpExecutor
) -> tuple[Tensor, Tensor]:
    """INT8 codes, and a FLOAT scale of shape [..., 1] for each row."""
    require_plain_tile("x", x)
    require_flag("is_symmetry", is_symmetry)
    if x.dtype not in FLOATS:
        x = _as(DType.FLOAT, x, executor)
    if smooth_factor is not None:
        require_plain_tile("smooth_factor", smooth_factor, [DType.FLOAT])
        if not _is_one_row_or_all(smooth_factor, x):
            x, smooth_factor = mul(_as(DType.FLOAT, x, executor), smooth_factor, executor), None
    x, smooth_factor = contiguous(x, executor), contiguous(smooth_factor, executor)
    return tile_quant(x, smooth_factor, bool(is_symmetry), executor)


@l0_op("QuantMM")
def quant_mm(x: Tensor, weight: Tensor, weight_scale: Tensor, executor: OpExecutor) -> Tensor:
    """BF16: (the INT32 product of x's codes and the weight * x's scale) * weight_scale."""
    if isinstance(x, Tensor) and x.rank not in (2, 3):
        raise invalid(f"QuantMM only supports 2D or 3D tensors. {x.name} is {list(x.shape)}")
    require_tile("x", x)
    require_tile("weight", weight)
    checks.require_dtype(weight, [DType.INT8])
    shape = product_shape(Matrix(x), Matrix(weight), executor)
    require_plain_tile("weight_scale", weight_scale, [DType.FLOAT])
    scaled_shape = broadcast_shapes(shape, weight_scale.shape)
    if scaled_shape is None:
        raise invalid(
            f"{weight_scale.name} {list(weight_scale.shape)} does not broadcast against the result "
            f"{list(shape)}; expected [{shape[-1]}], a scale for each column, or [1]"
        )
    codes, token_scale = quant(x, True, None, executor)
    operands = Matrix(codes), as_weight(Matrix(weight), executor)
    if scaled_shape == shape and weight_scale.shape[-2:-1] in ((), (1,)):
        epilogue = Epilogue(weight_scale, token_scale, order=ScaleOrder.ROW_FIRST)
        return quant_gemm("QuantMatmul", *operands, epilogue, DType.BF16, executor)
    sums = _as(
        DType.FLOAT, quant_gemm("Matmul", *operands, Epilogue(), DType.INT32, executor), executor
    )
    return _as(DType.BF16, mul(mul(sums, token_scale, executor), weight_scale, executor), executor)


def _is_one_row_or_all(factor: Tensor, x: Tensor) -> bool:
    fits = broadcast_shapes(x.shape, factor.shape) == x.shape and factor.shape[-1] == x.shape[-1]
    return fits and factor.count in (x.shape[-1], x.count)


def _as(dtype: DType, x: Tensor, executor: OpExecutor) -> Tensor:
    return cast(x, dtype, CastMode.CAST_NONE, SaturationMode.OFF, executor)
