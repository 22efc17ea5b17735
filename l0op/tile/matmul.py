"""Matmul and BatchMatmul. Integers go to the 8-bit GEMM."""

from executor import (
    DType,
    Format,
    OpExecutor,
    Tensor,
    builtin_kernel,
    checks,
    invalid,
    kernel_params,
    l0_op,
)
from executor.tensor import Shape, padded
from l0op.elementwise.contiguous import contiguous
from l0op.matmul.gemm import Epilogue, Matrix, broadcast_batch, gemm
from l0op.shape.trans_data import trans_data
from l0op.tile.rules import broadcast_strides, require_flag, require_size, require_tile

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
    shape = product_shape(left, right, executor)
    op_type = "Matmul" if a.rank == 2 else "BatchMatmul"
    left = _in_plain_format(left, executor)
    if a.dtype is DType.INT8:
        return gemm(op_type, left, as_weight(right, executor), Epilogue(), out_dtype, executor)
    left, right = left.as_stored(), _in_plain_format(right, executor).as_stored()
    inputs = [contiguous(matrix.tensor, executor) for matrix in (left, right)]
    y = executor.alloc_tensor(shape, out_dtype)
    params = kernel_params(
        "tile_matmul_params",
        m=left.rows,
        k=left.columns,
        n=right.columns,
        batch=padded(shape[:-2], 2),
        a_strides=broadcast_strides(left.batch, 2),
        b_strides=broadcast_strides(right.batch, 2),
        dtype=a.dtype,
        y_dtype=out_dtype,
        a_transposed=left.transposed,
        b_transposed=right.transposed,
    )
    attributes = {"a_trans": left.transposed, "b_trans": right.transposed}
    executor.add_to_launcher_list(
        op_type, builtin_kernel("tile_matmul"), inputs, [y], attributes=attributes, params=params
    )
    return y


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
    batch = broadcast_batch(left.batch, right.batch)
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
