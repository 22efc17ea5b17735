"""What the indexing APIs share."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from aclnn.ops.dtypes import INDICES
from aclnn.ops.family import Family, listed
from aclnn.ops.refusals import MAX_RANK
from executor import Chip, OpExecutor, Output, Tensor, checks, invalid, reads, writes
from executor.chips import DTypesByChip
from executor.tensor import Shape
from l0op.elementwise.engine import copy_into
from l0op.views import as_stored

INDEX_DTYPES = listed(*INDICES)


class Indexing(Family):
    """Takes a tensor, and gives one of the same dtype."""

    accepts: ClassVar[DTypesByChip]

    x: Annotated[Tensor, reads(name="self")]
    out: Annotated[Tensor, writes()]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, self.accepts[chip])
        checks.require_same_dtype(self.out, self.x)
        require_ranks(self.x, self.out)


class Update(Indexing):
    """out is self with some elements changed."""

    allows_in_place = True

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_same_shape(self.out, self.x)

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.x.dtype, self.x.shape)]

    def copy_self(self, executor: OpExecutor) -> Tensor:
        """out, holding self's elements. In place, that costs nothing."""
        out = as_stored(self.out, executor)
        if self.out.storage is not self.x.storage:
            copy_into("TensorMove", as_stored(self.x, executor), out, executor)
        return out


def require_ranks(*tensors: Tensor) -> None:
    for tensor in tensors:
        checks.require_rank(tensor, 0, MAX_RANK)


def require_same_rank(tensor: Tensor, model: Tensor, least: int) -> None:
    """A lower rank than `least` counts as that."""
    if max(tensor.rank, least) != max(model.rank, least):
        raise invalid(
            f"{tensor.name} {list(tensor.shape)} has rank {tensor.rank}; "
            f"expected rank {model.rank}, as {model.name}"
        )


def require_no_larger(index: Tensor, model: Tensor, but: int | None = None) -> None:
    for axis, (size, most) in enumerate(zip(index.shape, model.shape or (1,), strict=False)):
        if size > most and axis != but:
            raise invalid(
                f"{index.name} {list(index.shape)} is larger than {model.name} "
                f"{list(model.shape)} on axis {axis}; expected an extent of at most {most}"
            )


def replaced(shape: Shape, axis: int, extents: Shape) -> Shape:
    return (*shape[:axis], *extents, *shape[axis + 1 :])
