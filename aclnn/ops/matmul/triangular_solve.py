"""aclnnTriangularSolve."""

from typing import Annotated

from aclnn.ops.family import Family, listed
from aclnn.ops.refusals import MAX_RANK
from executor import Bool, Chip, DType, OpExecutor, Output, Tensor, checks, invalid, reads, writes
from executor.status import INNER_NULLPTR
from executor.tensor import Shape, broadcast_shapes
from l0op.elementwise.fill import broadcast_to
from l0op.elementwise.view_copy import view_copy
from l0op.matmul.triangular_solve import triangular_solve

DTYPES = listed(DType.FLOAT, DType.DOUBLE, DType.COMPLEX64, DType.COMPLEX128)


class TriangularSolve(Family):
    """Solves A @ xOut = self for a triangular A. mOut gets a copy of A."""

    api = "aclnnTriangularSolve"
    accepts = DTYPES
    null_status = INNER_NULLPTR

    b: Annotated[Tensor, reads(name="self")]
    a: Annotated[Tensor, reads(name="A")]
    upper: Bool
    transpose: Bool
    unitriangular: Bool
    x_out: Annotated[Tensor, writes()]
    m_out: Annotated[Tensor | None, writes()]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.b, DTYPES[chip])
        for tensor in self.a, self.x_out, self.m_out:
            checks.require_same_dtype(tensor, self.b)
        if self.unitriangular and self.b.dtype is not DType.FLOAT:
            raise invalid(f"self is {self.b.dtype}; with unitriangular, expected FLOAT")
        solution, matrices = self._shapes()
        checks.require_shape(self.x_out, solution, "as self after broadcasting")
        checks.require_shape(self.m_out, matrices, "as A after broadcasting")

    def infer_outputs(self, chip: Chip) -> list[Output]:
        return [Output(self.b.dtype, shape) for shape in self._shapes()]

    def plan(self, executor: OpExecutor) -> None:
        if not self.x_out.is_empty:
            flags = self.upper, self.transpose, self.unitriangular
            view_copy(triangular_solve(self.b, self.a, *flags, executor), self.x_out, executor)
        if self.m_out and not self.m_out.is_empty:
            view_copy(broadcast_to(self.a, self.m_out.shape, executor), self.m_out, executor)

    def _shapes(self) -> tuple[Shape, Shape]:
        a, b = self.a, self.b
        for tensor in b, a:
            checks.require_rank(tensor, 2, MAX_RANK)
        size = b.shape[-2]
        checks.require_shape(a, (*a.shape[:-2], size, size), "square, with as many rows as self")
        batch = broadcast_shapes(a.shape[:-2], b.shape[:-2])
        if batch is None:
            raise invalid(
                f"the batch axes of self {list(b.shape)} and A {list(a.shape)} must be equal or 1"
            )
        return (*batch, *b.shape[-2:]), (*batch, size, size)
