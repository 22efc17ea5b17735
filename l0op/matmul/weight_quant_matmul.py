"""WeightQuantBatchMatmulV2."""

from executor import Chip, DType, OpExecutor, Tensor, l0_op
from l0op.matmul.coded_gemm import Coded, Groups, Summation, coded_gemm
from l0op.matmul.epilogue import WORDS, Epilogue, ScaleOrder
from l0op.matmul.float_gemm import Rounding
from l0op.matmul.matrix import Matrix


@l0_op("WeightQuantBatchMatmulV2")
def weight_quant_batch_matmul(
    x: Matrix,
    weight: Matrix,
    scale: Tensor,
    offset: Tensor | None,
    quant_scale: Tensor | None,
    bias: Tensor | None,
    group_size: int,
    executor: OpExecutor,
) -> Tensor:
    """`scale` and `offset` are vectors, or views of shape (groups, n)."""
    offsets = Groups(offset) if offset else None
    if scale.dtype in WORDS:
        coded = Coded(weight, offsets=offsets)
        epilogue = Epilogue(scale, bias=bias, order=ScaleOrder.AS_FLOAT16)
    else:
        rounds_sum = executor.chip is not Chip.A2 or x.dtype is not DType.BF16
        coded = Coded(weight, Groups(scale), offsets, group_size, Rounding.to(x.dtype), rounds_sum)
        epilogue = Epilogue(quant_scale, bias=bias)
    dtype = DType.INT8 if quant_scale else x.dtype
    attributes = {
        "transpose_x": x.transposed,
        "transpose_weight": weight.transposed,
        "antiquant_group_size": group_size,
    }
    operands = Coded(x), coded, Summation.FLOATS, epilogue
    return coded_gemm("WeightQuantBatchMatmulV2", *operands, dtype, executor, attributes)
