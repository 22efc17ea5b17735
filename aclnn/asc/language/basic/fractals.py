"""The cube's layouts, as reshapes. They apply alike to values and to masks over values.

A fractal is 16 rows of C0 elements, C0 being the elements in a 32-byte block.
"""

from aclnn.asc.language.core.dtype import DataType
from aclnn.asc.machine.memory import BLOCK, Array


def c0_of(dtype: DataType) -> int:
    return BLOCK // dtype.sizeof()


def to_zz(matrix: Array, c0: int) -> Array:
    """Fractals row by row, row-major inside: a left operand in L0A."""
    rows, columns = matrix.shape
    return matrix.reshape(rows // 16, 16, columns // c0, c0).swapaxes(1, 2)


def from_zz(values: Array, rows: int, c0: int) -> Array:
    return values.reshape(rows // 16, -1, 16, c0).swapaxes(1, 2).reshape(rows, -1)


def to_nz(matrix: Array, width: int) -> Array:
    """Column strips, each row-major. Of a transposed right operand, this is L0B's Zn."""
    *batch, rows, columns = matrix.shape
    return matrix.reshape(*batch, rows, columns // width, width).swapaxes(-2, -3)


def from_nz(values: Array, rows: int, width: int) -> Array:
    return values.reshape(-1, rows, width).swapaxes(0, 1).reshape(rows, -1)
