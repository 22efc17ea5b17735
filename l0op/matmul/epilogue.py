"""What both quantized GEMMs share: their epilogue, and their walk over the batches."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from math import prod

from executor import DType, OpExecutor, Tensor
from executor.tensor import Shape, padded
from kernels_c import lib
from l0op.elementwise.contiguous import contiguous
from l0op.matmul.matrix import Matrix
from l0op.views import require_inside_storage

#: A scale word holds a 19-bit float, a 9-bit offset and whether an 8-bit result is signed.
WORDS = (DType.UINT64, DType.INT64)


class ScaleOrder(IntEnum):
    """How a sum meets its column's scale s, its row's scale p and a float bias b."""

    COLUMN_FIRST = lib.SCALE_COLUMN_FIRST  # (sum * s) * p + b
    ROW_FIRST = lib.SCALE_ROW_FIRST  # (sum * p) * s + b
    MERGED = lib.SCALE_MERGED  # sum * (the top 19 bits of s * p), for one s and at most one p
    AFTER_BIAS = lib.SCALE_AFTER_BIAS  # ((sum + b) * s) * p
    AS_FLOAT16 = lib.SCALE_AS_FLOAT16  # sum * float16(s) + b, for a scale word


@dataclass(frozen=True)
class Epilogue:
    """What turns a sum into the result. Each tensor may have batch axes, which broadcast.

    An INT32 bias is added to the sum, and so is any bias of an 8-bit result.
    """

    scale: Tensor | None = None  # (n), (1) or (batch.., 1, n or 1)
    row_scale: Tensor | None = None  # (m), (1) or (batch.., m or 1, 1)
    bias: Tensor | None = None  # (n) or (batch.., 1, n)
    order: ScaleOrder = ScaleOrder.COLUMN_FIRST
    #: Whether a 16-bit result stops at its largest finite value.
    saturate: bool = False

    def inputs(self, executor: OpExecutor) -> list[Tensor | None]:
        return [contiguous(each, executor) for each in (self.scale, self.bias, self.row_scale)]

    def fields(self, dtype: DType) -> dict[str, int]:
        """Those of the kernels' `quant_epilogue`."""
        return {
            "scale_count": _matrix_size(self.scale),
            "row_scale_count": _matrix_size(self.row_scale),
            "scale_dtype": kernel_dtype(self.scale),
            "bias_dtype": kernel_dtype(self.bias),
            "y_dtype": dtype,
            "scale_order": self.order,
            "saturate": self.saturate,
        }


def kernel_dtype(tensor: Tensor | None) -> DType:
    dtype = tensor.dtype if tensor else DType.FLOAT
    return DType.UINT64 if dtype in WORDS else dtype


def _matrix_size(tensor: Tensor | None) -> int:
    return prod(tensor.shape[-2:]) if tensor else 1


def readable(matrix: Matrix, executor: OpExecutor) -> Matrix:
    """Dense matrices, or whole blocks. One that the batches share is not repeated."""
    tensor = matrix.tensor
    if matrix.is_nz:
        stored = matrix.as_stored()
        return replace(stored, tensor=replace(stored.tensor, storage_shape=stored.nz_shape))
    if 0 in tensor.strides[:-2]:
        batch = [
            size if step else 1 for size, step in zip(matrix.batch, tensor.strides, strict=False)
        ]
        require_inside_storage(tensor)
        matrix = replace(matrix, tensor=replace(tensor, shape=(*batch, *tensor.shape[-2:])))
    # A carrier's inner axis is the one that its caller found.
    stored = matrix if matrix.is_carrier else matrix.as_stored()
    return replace(stored, tensor=contiguous(stored.tensor, executor))


def batch_steps(tensor: Tensor | None, matrix_rank: int = 2) -> list[int]:
    """The bytes from one matrix to the next along each batch axis; 0 where it is broadcast."""
    if tensor is None:
        return [0] * lib.GEMM_BATCH_RANK
    batch, strides = tensor.shape[:-matrix_rank], tensor.strides
    if tensor.storage_format.is_nz:
        strides = tuple(prod(tensor.storage_shape[axis + 1 :]) for axis in range(len(batch)))
    own = [
        step * tensor.dtype.bits // 8 * (size > 1)
        for size, step in zip(batch, strides, strict=False)
    ]
    return [0] * (lib.GEMM_BATCH_RANK - len(own)) + own


def batch_fields(
    batch: Shape, rows: int, steps: Sequence[Sequence[int]], epilogue: dict[str, int], folds: bool
) -> dict[str, object]:
    """If it `folds`, batch axes that share one weight become more rows, so that it is read once."""
    axes, row_scale_count = list(padded(batch, lib.GEMM_BATCH_RANK)), epilogue["row_scale_count"]
    for axis in reversed(range(len(axes) * folds)):
        x1, *others = (each[axis] for each in steps)
        row_scale = others.pop(lib.QUANT_ROW_SCALE - 1)
        if any(others) or (row_scale and row_scale_count != rows) or (axes[axis] > 1 and not x1):
            break
        if row_scale:
            row_scale_count *= axes[axis]
        rows, axes[axis] = rows * axes[axis], 1
    epilogue = {**epilogue, "row_scale_count": row_scale_count}
    return {"m": rows, "batch": axes, "batch_strides": steps, "epilogue": epilogue}
