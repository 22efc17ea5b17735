"""Launches the INT8 GEMM kernel, for every L0 op that is built on it."""

from math import prod

from executor import (
    FLOAT8S,
    FLOATS,
    DType,
    OpExecutor,
    Tensor,
    builtin_kernel,
    kernel_params,
    late_failure,
)
from executor.checks import one_of
from executor.tensor import Shape, broadcast_shapes
from kernels_c import lib
from l0op.elementwise.contiguous import contiguous
from l0op.matmul.epilogue import WORDS, Epilogue, ScaleOrder, batch_fields, batch_steps, readable
from l0op.matmul.matrix import Matrix


def quant_gemm(
    op_type: str, x1: Matrix, x2: Matrix, epilogue: Epilogue, dtype: DType, executor: OpExecutor
) -> Tensor:
    """x1 times x2, as (batch.., m, n) of `dtype`. INT32 is the sum itself, and reads no scale.

    Inputs may be strided. x2 is read in place if it is dense, a transposed view or FRACTAL_NZ.
    """
    batch = check_operands(op_type, x1, x2, epilogue, dtype)
    attributes = {"dtype": dtype, "transpose_x1": x1.transposed, "transpose_x2": x2.transposed}
    x2 = readable(x2, executor)
    inputs = [contiguous(x1.as_multiplied(), executor), x2.tensor, *epilogue.inputs(executor)]
    steps = [batch_steps(each) for each in inputs]
    params = kernel_params(
        "quant_matmul_params",
        k=x1.columns,
        n=x2.columns,
        x2_transposed=x2.transposed,
        x2_nz=x2.is_nz,
        **batch_fields(batch, x1.rows, steps, epilogue.fields(dtype), folds=True),
    )
    y = executor.alloc_tensor((*batch, x1.rows, x2.columns), dtype)
    executor.add_to_launcher_list(
        op_type, builtin_kernel("quant_matmul"), inputs, [y], attributes=attributes, params=params
    )
    return y


def check_operands(op_type: str, x1: Matrix, x2: Matrix, epilogue: Epilogue, dtype: DType) -> Shape:
    """For a product with no groups. Returns the batch axes of the result."""
    _check_dtypes(op_type, x1, x2, epilogue, dtype)
    return _check_shapes(op_type, x1, x2, epilogue)


def _check_dtypes(op_type: str, x1: Matrix, x2: Matrix, epilogue: Epilogue, dtype: DType) -> None:
    integer = x1.dtype.is_integer
    for tensor, allowed in (
        (x1, (DType.INT8, DType.INT4, *FLOAT8S)),
        (x2, (x1.dtype,) if integer else FLOAT8S),
        (epilogue.scale, WORDS if dtype is DType.INT8 else (*WORDS, DType.FLOAT, DType.BF16)),
        (epilogue.row_scale, (DType.FLOAT,)),
        (epilogue.bias, (DType.INT32, *FLOATS) if integer else FLOATS),
    ):
        if tensor and tensor.dtype not in allowed:
            raise late_failure(f"{op_type} got {tensor}; expected {one_of(allowed)}")
    results = (*FLOATS, DType.INT8, DType.INT32) if integer else FLOATS
    if dtype not in results:
        raise late_failure(f"{op_type} cannot make {dtype}; expected {one_of(results)}")
    if dtype is not DType.INT32 and epilogue.scale is None:
        raise late_failure(f"{op_type} needs a scale to make {dtype}")


def _check_shapes(op_type: str, x1: Matrix, x2: Matrix, epilogue: Epilogue) -> Shape:
    for tensor in x1.tensor, x2.tensor:
        if tensor.is_empty or not 2 <= tensor.rank <= 2 + lib.GEMM_BATCH_RANK:
            raise late_failure(f"{op_type} got {tensor}; expected rank 2 to 6, and no empty axis")
    batch = broadcast_shapes(x1.batch, x2.batch)
    if batch is None or x1.columns != x2.rows:
        raise late_failure(f"{op_type} cannot multiply {x1.tensor} by {x2.tensor}")
    if x1.is_nz or (x2.is_nz and prod(x2.tensor.storage_shape) < prod(x2.as_stored().nz_shape)):
        raise late_failure(f"{op_type} takes FRACTAL_NZ only as a whole x2, with its padding")
    m, n, merged = x1.rows, x2.columns, epilogue.order is ScaleOrder.MERGED
    for operand, shapes in (
        (epilogue.scale, [] if merged else [(n,), (1, n)]),
        (epilogue.row_scale, [] if merged else [(m,), (m, 1)]),
        (epilogue.bias, [(n,), (1, n)]),
    ):
        if operand is not epilogue.bias:
            shapes += [(), (1,), (1, 1)]
        if operand and (
            operand.shape[-2:] not in shapes or broadcast_shapes(batch, operand.shape[:-2]) != batch
        ):
            raise late_failure(f"{op_type} got {operand}, which does not fit {[*batch, m, n]}")
    return batch
