"""QuantBatchMatmulV3, and the modes with groups, which the chip shares between it and V4."""

from executor import Chip, DType, OpExecutor, Tensor, checks, l0_op
from l0op.matmul.coded_gemm import Coded, Groups, Summation, coded_gemm
from l0op.matmul.epilogue import WORDS, Epilogue, ScaleOrder
from l0op.matmul.float_gemm import Rounding
from l0op.matmul.matrix import Matrix
from l0op.matmul.quant_gemm import check_operands, quant_gemm

_V3, _V4 = "QuantBatchMatmulV3", "QuantBatchMatmulV4"


@l0_op(_V3)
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
    integer = x1.dtype.is_integer
    # With one scale for the whole tensor, the matrix unit applies it, and keeps only 19 bits of it.
    if integer:
        in_matrix_unit = pertoken_scale is None and (bias is None or bias.dtype is DType.INT32)
    else:
        in_matrix_unit = pertoken_scale is not None and pertoken_scale.count == 1 and bias is None
    merged = executor.chip is Chip.A950 and scale.count == 1 and in_matrix_unit
    order = ScaleOrder.MERGED if merged else ScaleOrder.COLUMN_FIRST
    if scale.dtype in WORDS:
        order = ScaleOrder.AFTER_BIAS
    saturate = integer and (scale.dtype in WORDS or executor.chip is Chip.A310P)
    epilogue = Epilogue(scale, pertoken_scale, bias, order, saturate)
    operands = Matrix(x1, transpose_x1), Matrix(x2, transpose_x2)
    if x1.dtype is DType.INT8:
        return quant_gemm(_V3, *operands, epilogue, dtype, executor)
    for tensor in x1, x2:
        checks.require_rank(tensor, 2, 6)
    left, right = Matrix.of_codes(x1, transpose_x1), Matrix.of_codes(x2, transpose_x2)
    check_operands(_V3, left, right, epilogue, dtype)
    summation = Summation.INTEGERS if integer else Summation.IN_ORDER
    return coded_gemm(_V3, Coded(left), Coded(right), summation, epilogue, dtype, executor)


@l0_op(_V3)
def in_blocks(
    x1: Matrix,
    x2: Matrix,
    x1_scales: Groups,
    x2_scales: Groups,
    group: int,
    bias: Tensor | None,
    dtype: DType,
    executor: OpExecutor,
) -> Tensor:
    """Each group's dot product is multiplied by its two scales."""
    operands = Coded(x1, x1_scales, group=group), Coded(x2, x2_scales, group=group)
    op_type = _V4 if x1.dtype is DType.INT8 else _V3
    return coded_gemm(op_type, *operands, Summation.BLOCKS, Epilogue(bias=bias), dtype, executor)


@l0_op(_V3)
def with_mx_scales(
    x1: Matrix,
    x2: Matrix,
    x1_scales: Groups,
    x2_scales: Groups,
    group: int,
    bias: Tensor | None,
    dtype: DType,
    executor: OpExecutor,
) -> Tensor:
    """Each element is multiplied by its group's power of two."""
    operands = Coded(x1, x1_scales, group=group), Coded(x2, x2_scales, group=group)
    op_type = _V3 if x1.dtype.bits == x2.dtype.bits else _V4
    return coded_gemm(op_type, *operands, Summation.FLOATS, Epilogue(bias=bias), dtype, executor)


@l0_op(_V4)
def by_nibbles(
    x1: Matrix,
    x2: Matrix,
    x1_scale: Tensor | None,
    x2_scale: Tensor,
    y_offset: Tensor | None,
    group: int,
    dtype: DType,
    executor: OpExecutor,
) -> Tensor:
    """INT8 times INT4, as two products of INT4 that are each rounded to float16."""
    operands = Coded(x1), Coded(x2, Groups(x2_scale), group=group)
    epilogue = Epilogue(row_scale=x1_scale, bias=y_offset, order=ScaleOrder.AFTER_BIAS)
    return coded_gemm(_V4, *operands, Summation.NIBBLES, epilogue, dtype, executor)


@l0_op(_V4)
def with_group_offsets(
    x1: Matrix,
    x2: Matrix,
    x1_scale: Tensor | None,
    x2_scale: Tensor,
    x2_offset: Tensor,
    group: int,
    dtype: DType,
    executor: OpExecutor,
) -> Tensor:
    """x1 times (x2 - x2_offset) * x2_scale."""
    operands = Coded(x1), Coded(x2, Groups(x2_scale), Groups(x2_offset), group)
    epilogue = Epilogue(row_scale=x1_scale)
    return coded_gemm(_V4, *operands, Summation.ASYMMETRIC, epilogue, dtype, executor)


@l0_op(_V4)
def through_e4m3(
    x1: Matrix, x2: Matrix, scales: Groups, group: int, y_scale: Tensor | None, executor: OpExecutor
) -> Tensor:
    """x2 is scaled in the dtype of its scales and of the result, then rounded to FLOAT8_E4M3FN."""
    dtype = scales.tensor.dtype
    weight = Coded(x2, scales, group=group, rounding=Rounding.to(dtype), to_e4m3=True)
    return coded_gemm(_V4, Coded(x1), weight, Summation.FLOATS, Epilogue(y_scale), dtype, executor)
