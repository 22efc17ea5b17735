"""Matmul and BatchMatmul. Float sums take their products in the order of k, unfused."""

from executor import DType, Format, OpExecutor, Tensor, checks, invalid, l0_op
from executor.tensor import Shape, broadcast_shapes
from l0op.matmul.epilogue import Epilogue
from l0op.matmul.float_gemm import Arithmetic, float_gemm
from l0op.matmul.matrix import Matrix
from l0op.matmul.quant_gemm import quant_gemm
from l0op.shape.trans_data import trans_data
from l0op.tile.rules import require_flag, require_size, require_tile

_RESULTS = {
    DType.INT8: [DType.INT32],
    DType.FLOAT16: [DType.FLOAT16, DType.FLOAT],
    DType.BF16: [DType.BF16, DType.FLOAT],
    DType.FLOAT: [DType.FLOAT],
}
_LONGEST_LAST_AXIS = 65535


@l0_op("Matmul")
def matmul(
    a: Tensor, b: Tensor, out_dtype: DType, a_trans: bool, b_trans: bool, executor: OpExecutor
) -> Tensor:
    """Of rank 2, or else a BatchMatmul."""
    require_tile("a", a)
    require_tile("b", b)
    require_flag("a_trans", a_trans)
    require_flag("b_trans", b_trans)
    checks.require_dtype(a, list(_RESULTS))
    checks.require_same_dtype(b, a)
    checks.require_listed("out_dtype", out_dtype, _RESULTS[a.dtype])
    left, right = Matrix(a, bool(a_trans)), Matrix(b, bool(b_trans))
    product_shape(left, right, executor)
    op_type = "Matmul" if a.rank == 2 else "BatchMatmul"
    left = _in_plain_format(left, executor)
    if a.dtype is DType.INT8:
        return quant_gemm(
            op_type, left, as_weight(right, executor), Epilogue(), out_dtype, executor
        )
    a, b = left.as_multiplied(), _in_plain_format(right, executor).as_multiplied()
    attributes = {"a_trans": bool(a_trans), "b_trans": bool(b_trans)}
    arithmetic = Arithmetic(in_order=True)
    return float_gemm(op_type, a, b, None, arithmetic, out_dtype, executor, attributes)


@l0_op("BatchMatmul")
def batch_matmul(
    a: Tensor, b: Tensor, out_dtype: DType, a_trans: bool, b_trans: bool, executor: OpExecutor
) -> Tensor:
    require_tile("a", a)
    checks.require_rank(a, 3, 4)
    return matmul(a, b, out_dtype, a_trans, b_trans, executor)


def product_shape(left: Matrix, right: Matrix, executor: OpExecutor) -> Shape:
    a, b = left.tensor, right.tensor
    checks.require_rank(a, 2, 4)
    both = f"{a.name} {list(a.shape)} and {b.name} {list(b.shape)}"
    if a.rank != b.rank:
        raise invalid(f"{both} differ in rank; give a shared matrix leading axes of size 1")
    if left.columns != right.rows:
        raise invalid(f"{both} differ in k, which is {left.columns} and {right.rows}")
    batch = broadcast_shapes(left.batch, right.batch)
    if batch is None:
        raise invalid(f"the batch axes of {both} do not broadcast; they must be equal or 1")
    if max(a.shape[-1], b.shape[-1]) > _LONGEST_LAST_AXIS:
        message = f"{both}: the chip takes a last axis of at most {_LONGEST_LAST_AXIS}; split it"
        executor.warn("tile-last-axis", message)
    shape = (*batch, left.rows, right.columns)
    require_size("the result", shape)
    return shape


def as_weight(matrix: Matrix, executor: OpExecutor) -> Matrix:
    """The GEMM reads the usual FRACTAL_NZ in place, and no other blocked layout."""
    in_place = matrix.is_nz and matrix.tensor.storage_shape == matrix.as_stored().nz_shape
    return matrix if in_place else _in_plain_format(matrix, executor)


def _in_plain_format(matrix: Matrix, executor: OpExecutor) -> Matrix:
    if not matrix.tensor.storage_format.is_nz:
        checks.require_plain_format(matrix.tensor)
        return matrix
    stored = matrix.as_stored()
    return Matrix(trans_data(stored.tensor, Format.ND, executor), stored.transposed)
