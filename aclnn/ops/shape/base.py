"""The checks and the plan that the shape APIs share."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from aclnn.ops.dtypes import BASIC
from aclnn.ops.family import Family
from aclnn.ops.refusals import MAX_RANK
from executor import FLOAT8S, Chip, DType, Format, OpExecutor, Output, Tensor, checks, reads, writes
from executor.chips import DTypesByChip
from executor.tensor import Shape
from l0op.views import as_stored

EVERY_FLOAT8 = (*FLOAT8S, DType.FLOAT8_E8M0)


def basic_without(*dtypes: DType) -> list[DType]:
    return [dtype for dtype in BASIC if dtype not in dtypes]


def output_like(x: Tensor, dtype: DType, shape: Shape) -> Output:
    """It keeps a label such as NCHW, since several APIs want the formats equal."""
    keeps_label = len(shape) == x.rank and not x.storage_format.is_private
    return Output(dtype, shape, x.storage_format if keeps_label else Format.ND)


class Rearrangement(Family):
    """out holds elements of self. Both are used where they lie, whatever their strides."""

    accepts: ClassVar[DTypesByChip]
    #: Ends the sentence "out has shape [2]; expected [3], ...".
    why_that_shape: ClassVar[str] = "as self"

    x: Annotated[Tensor, reads(name="self")]
    out: Annotated[Tensor, writes()]

    def result_shape(self) -> Shape:
        """Also refuses the attributes that give none."""
        return self.x.shape

    def is_idle(self) -> bool:
        """Whether the chip returns before it has looked at out's shape."""
        return False

    def move(self, x: Tensor, out: Tensor, executor: OpExecutor) -> None:
        """Writes out, which is not empty."""
        raise NotImplementedError

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [output_like(self.x, self.x.dtype, self.result_shape())]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, self.accepts[chip])
        checks.require_same_dtype(self.out, self.x)
        checks.require_rank(self.x, 0, MAX_RANK)
        shape = self.result_shape()
        if not self.is_idle():
            self.check_shape(shape)

    def check_shape(self, shape: Shape) -> None:
        checks.require_shape(self.out, shape, self.why_that_shape)

    def plan(self, executor: OpExecutor) -> None:
        if not self.is_idle() and not self.out.is_empty:
            self.move(as_stored(self.x, executor), as_stored(self.out, executor), executor)
