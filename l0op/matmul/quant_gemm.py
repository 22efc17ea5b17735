"""Launches the 8-bit GEMM kernel, for every L0 op that is built on it."""

from dataclasses import dataclass
from enum import IntEnum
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
from executor.tensor import Shape, dense_strides, padded
from kernels_c import lib
from l0op.elementwise.contiguous import contiguous
from l0op.elementwise.engine import broadcast_shapes
from l0op.matmul.matrix import Matrix

#: A scale word holds a 19-bit float, a 9-bit offset and whether an 8-bit result is signed.
WORDS = (DType.UINT64, DType.INT64)


class ScaleOrder(IntEnum):
    """How a sum meets its column's scale s and its row's scale p."""

    COLUMN_FIRST = lib.SCALE_COLUMN_FIRST  # (sum * s) * p
    ROW_FIRST = lib.SCALE_ROW_FIRST  # (sum * p) * s
    MERGED = lib.SCALE_MERGED  # sum * (the top 19 bits of s * p), for one s and at most one p


@dataclass(frozen=True)
class Epilogue:
    """What turns a sum into the result. Each tensor may have batch axes, which broadcast.

    An INT32 bias is added to the sum; a float bias after the scales, but before a scale word.
    """

    scale: Tensor | None = None  # (n), (1) or (batch.., 1, n or 1)
    row_scale: Tensor | None = None  # (m), (1) or (batch.., m or 1, 1)
    bias: Tensor | None = None  # (n) or (batch.., 1, n)
    order: ScaleOrder = ScaleOrder.COLUMN_FIRST
    #: Whether a 16-bit result stops at its largest finite value.
    saturate: bool = False


def quant_gemm(
    op_type: str, x1: Matrix, x2: Matrix, epilogue: Epilogue, dtype: DType, executor: OpExecutor
) -> Tensor:
    """x1 times x2, as (batch.., m, n) of `dtype`. INT32 is the sum itself, and reads no scale.

    Inputs may be strided. x2 is read in place if it is dense, a transposed view or FRACTAL_NZ.
    """
    _check_dtypes(op_type, x1.tensor, x2.tensor, epilogue, dtype)
    batch = _check_shapes(op_type, x1, x2, epilogue)
    attributes = {"dtype": dtype, "transpose_x1": x1.transposed, "transpose_x2": x2.transposed}
    x1, x2 = x1.swapped() if x1.transposed else x1, x2.as_stored()
    given = x1.tensor, x2.tensor, epilogue.scale, epilogue.bias, epilogue.row_scale
    inputs = [None if tensor is None else contiguous(tensor, executor) for tensor in given]
    y = executor.alloc_tensor((*batch, x1.rows, x2.columns), dtype)

    scale, bias = epilogue.scale, epilogue.bias
    sizes = [_matrix_size(tensor) for tensor in inputs]
    if x2.is_nz:
        sizes[1] = prod(x2.nz_shape[-4:])
    fields = {
        "k": x1.columns,
        "n": x2.columns,
        "scale_count": sizes[2],
        "x1_dtype": x1.tensor.dtype,
        "x2_dtype": x2.tensor.dtype,
        "scale_dtype": DType.FLOAT if scale is None else scale.dtype,
        "bias_dtype": bias.dtype if bias else DType.INT32,
        "y_dtype": dtype,
        "x2_transposed": x2.transposed,
        "x2_nz": x2.is_nz,
        "scale_order": epilogue.order,
        "saturate": epilogue.saturate,
        **_batch_fields(batch, x1.rows, inputs, sizes),
    }
    if fields["scale_dtype"] in WORDS:
        fields["scale_dtype"] = DType.UINT64
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("quant_matmul"),
        inputs,
        [y],
        attributes=attributes,
        params=kernel_params("quant_matmul_params", **fields),
    )
    return y


def _matrix_size(tensor: Tensor | None) -> int:
    return prod(tensor.shape[-2:]) if tensor else 1


def _batch_fields(
    batch: Shape, rows: int, inputs: list[Tensor | None], sizes: list[int]
) -> dict[str, object]:
    """Batch axes that share one weight become more rows, so that the weight is read once."""
    rank = lib.QUANT_MATMUL_BATCH_RANK
    axes = list(padded(batch, rank))
    strides = []
    for tensor, size in zip(inputs, sizes, strict=True):
        own = padded(tensor.shape[:-2] if tensor else (), rank)
        steps = zip(own, dense_strides(own), strict=True)
        strides.append([step * size if count > 1 else 0 for count, step in steps])

    row_scale_count = sizes[-1]
    for axis in reversed(range(rank)):
        _, *by_column, row_scale = (each[axis] for each in strides)
        if any(by_column) or (row_scale and row_scale_count != rows):
            break
        if row_scale:
            row_scale_count *= axes[axis]
        rows, axes[axis] = rows * axes[axis], 1
    return {"m": rows, "row_scale_count": row_scale_count, "batch": axes, "batch_strides": strides}


def _check_dtypes(op_type: str, x1: Tensor, x2: Tensor, epilogue: Epilogue, dtype: DType) -> None:
    integer = x1.dtype is DType.INT8
    for tensor, allowed in (
        (x1, (DType.INT8, *FLOAT8S)),
        (x2, (DType.INT8,) if integer else FLOAT8S),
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
    """Returns the batch axes of the result."""
    for tensor in x1.tensor, x2.tensor:
        if tensor.is_empty or not 2 <= tensor.rank <= 2 + lib.QUANT_MATMUL_BATCH_RANK:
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
