"""QuantBatchMatmulV3."""

from executor import Chip, DType, OpExecutor, Tensor, l0_op
from l0op.matmul.matrix import Matrix
from l0op.matmul.quant_gemm import WORDS, Epilogue, ScaleOrder, quant_gemm


@l0_op("QuantBatchMatmulV3")
def quant_batch_matmul_v3(
    x1: Tensor,
    x2: Tensor,
    scale: Tensor,
    offset: Tensor | None,
    bias: Tensor | None,
    pertoken_scale: Tensor | None,
    dtype: DType,
    transpose_x1: bool,
    transpose_x2: bool,
    executor: OpExecutor,
) -> Tensor:
    """x1 times x2, dequantized as the chip does it.

    No kernel of the chip reads `offset`: the offset that counts is the one in the scale word.
    """
    integer = x1.dtype is DType.INT8
    # With one scale for the whole tensor, the matrix unit applies it, and keeps only 19 bits of it.
    if integer:
        in_matrix_unit = pertoken_scale is None and (bias is None or bias.dtype is DType.INT32)
    else:
        in_matrix_unit = pertoken_scale is not None and pertoken_scale.count == 1 and bias is None
    merged = executor.chip is Chip.A950 and scale.count == 1 and in_matrix_unit
    order = ScaleOrder.MERGED if merged else ScaleOrder.COLUMN_FIRST
    saturate = integer and (scale.dtype in WORDS or executor.chip is Chip.A310P)
    epilogue = Epilogue(scale, pertoken_scale, bias, order, saturate)
    operands = Matrix(x1, transpose_x1), Matrix(x2, transpose_x2)
    return quant_gemm("QuantBatchMatmulV3", *operands, epilogue, dtype, executor)
