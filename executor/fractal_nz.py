"""The sizes of FRACTAL_NZ, the blocked layout of a matmul's weight.

Element (r, c) of a matrix lies at [c // C0, r // 16, r % 16, c % C0], and the padding is zero.
"""

from collections.abc import Sequence

from executor.dtypes import DType
from executor.tensor import Shape

BLOCK_ROWS = 16


def block_width(dtype: DType) -> int:
    """The usual C0: as many elements as fill 32 bytes."""
    return 256 // dtype.bits


def blocked_shape(shape: Sequence[int], width: int) -> Shape:
    """The storage shape of matrices (batch..., rows, columns), with C0 = `width`."""
    *batch, rows, columns = shape
    return (*batch, -(-columns // width), -(-rows // BLOCK_ROWS), BLOCK_ROWS, width)
