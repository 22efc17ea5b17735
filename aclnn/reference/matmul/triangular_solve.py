"""TriangularSolve."""

import numpy as np

from aclnn.reference.bounds import near, ulp
from aclnn.reference.values import Values
from executor import Chip


@np.errstate(all="ignore")
def triangular_solve(
    chip: Chip,
    b: Values,
    a: Values,
    upper: bool,
    transpose: bool,
    unitriangular: bool,
    x_out: Values,
    m_out: Values | None,
) -> list[Values | None]:
    matrix = a.wide().conj().swapaxes(-1, -2) if transpose else a.wide()
    x = np.array(np.broadcast_to(b.wide(), x_out.shape))
    size = b.shape[-2]
    backwards = upper != transpose
    for row in reversed(range(size)) if backwards else range(size):
        known = slice(row + 1, size) if backwards else slice(row)
        rest = x[..., row, :] - (matrix[..., row, known, None] * x[..., known, :]).sum(axis=-2)
        diagonal = matrix[..., row, row, None]
        x[..., row, :] = rest / (diagonal * 0 + 1 if unitriangular else diagonal)
    # Enough for a well-conditioned matrix, in the precision of the dtype.
    largest = np.nan_to_num(np.abs(x), posinf=0).max(axis=-2, keepdims=True, initial=0)
    solution = near(b.dtype, x, error=size * ulp(b.dtype, largest))
    return [solution, Values(a.dtype, np.broadcast_to(a.codes, m_out.shape)) if m_out else None]
