"""aclnnTril, aclnnTriu and aclnnEye."""

from collections.abc import Sequence
from typing import Annotated

from aclnn.ops.dtypes import BASIC
from aclnn.ops.family import CONST_SELF_REF, SELF_REF, Family, listed
from aclnn.ops.refusals import MAX_RANK, require_same_format
from aclnn.ops.shape.base import Rearrangement, basic_without
from executor import Chip, DType, Int64, OpExecutor, Output, Tensor, checks, invalid, writes
from executor.dtypes import WIDE_UNSIGNED
from l0op.shape.diagonals import eye, tril, triu
from l0op.views import as_stored

_EYE_DTYPES = listed(*basic_without(DType.DOUBLE))


class _Triangle(Rearrangement):
    accepts = listed(*BASIC, *WIDE_UNSIGNED, a950=(DType.COMPLEX32, DType.COMPLEX64))
    allows_in_place = True

    diagonal: Int64

    def check(self, chip: Chip) -> None:
        super().check(chip)
        require_same_format(self.out, self.x)


class Tril(_Triangle):
    """self with zeros above `diagonal`, in each matrix. 0 is the main diagonal, and 1 is above."""

    api = "aclnnTril"
    inplace = CONST_SELF_REF

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_rank(self.x, 2, MAX_RANK)

    def move(self, x: Tensor, out: Tensor, executor: OpExecutor) -> None:
        tril(x, self.diagonal, out, executor)


class Triu(_Triangle):
    """self with zeros below `diagonal`, in each matrix. 0 is the main diagonal, and 1 is above."""

    api = "aclnnTriu"
    inplace = SELF_REF

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_plain_format(self.x)
        if not self.x.is_empty:
            checks.require_rank(self.x, 2, MAX_RANK)

    def move(self, x: Tensor, out: Tensor, executor: OpExecutor) -> None:
        triu(x, self.diagonal, out, executor)


class Eye(Family):
    """An n by m matrix with ones on its diagonal, and zeros elsewhere."""

    api = "aclnnEye"
    accepts = _EYE_DTYPES

    n: Int64
    m: Int64
    out: Annotated[Tensor, writes()]

    def _shape(self) -> tuple[int, int]:
        if min(self.n, self.m) < 0:
            raise invalid(f"n is {self.n} and m is {self.m}; expected 0 or more for both")
        return self.n, self.m

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(DType.FLOAT, self._shape())]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.out, _EYE_DTYPES[chip])
        checks.require_shape(self.out, self._shape(), "as n and m say")

    def plan(self, executor: OpExecutor) -> None:
        if not self.out.is_empty:
            eye(as_stored(self.out, executor), executor)
