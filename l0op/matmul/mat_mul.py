"""MatMul and BatchMatMul."""

from executor import Chip, DType, OpExecutor, Tensor, l0_op
from l0op.matmul.float_gemm import Arithmetic, float_gemm


@l0_op("MatMul")
def mat_mul(
    x1: Tensor,
    x2: Tensor,
    bias: Tensor | None,
    arithmetic: Arithmetic,
    dtype: DType,
    executor: OpExecutor,
) -> Tensor:
    """The Contiguous and Cast that the chip runs around it are part of this one launch."""
    name = "BatchMatMul" if x2.rank > 2 else "MatMul"
    op_type = name + ("V3" if executor.chip is Chip.A950 else "V2")
    attributes = {"operands": arithmetic.operands, "product": arithmetic.result}
    return float_gemm(op_type, x1, x2, bias, arithmetic, dtype, executor, attributes)
