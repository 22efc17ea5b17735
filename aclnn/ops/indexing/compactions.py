"""aclnnNonzero, aclnnNonzeroV2 and aclnnMaskedSelect, whose phase 2 gives out its true shape."""

from collections.abc import Sequence
from math import prod
from typing import Annotated, ClassVar

from aclnn.ops.dtypes import BASIC
from aclnn.ops.family import Family, listed
from aclnn.ops.indexing.base import require_ranks
from aclnn.ops.refusals import common_shape
from aclnn.ops.steps import written_densely
from executor import Chip, DType, OpExecutor, Output, Tensor, checks, invalid, reads, writes
from executor.chips import DTypesByChip
from executor.dtypes import WIDE_UNSIGNED
from executor.op_executor import FOUND_EXTENT
from executor.tensor import Shape
from l0op.indexing.compaction import masked_select, nonzero
from l0op.views import as_stored

_MASK_DTYPES = (DType.BOOL, DType.UINT8)
_LARGEST_EXTENT = 2**31 - 1


class Compaction(Family):
    accepts: ClassVar[DTypesByChip] = listed(*BASIC, a950=WIDE_UNSIGNED)
    finds_shape = True

    x: Annotated[Tensor, reads(name="self")]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, self.accepts[chip])
        require_ranks(self.x)


class Nonzero(Compaction):
    """The coordinates of self's nonzero elements, one to a row."""

    api = "aclnnNonzero"
    transposes: ClassVar[bool] = False

    out: Annotated[Tensor, writes(listed(DType.INT64))]

    def _shape_for(self, count: int) -> Shape:
        return (self.x.rank, count) if self.transposes else (count, self.x.rank)

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_dtype(self.out, [DType.INT64])
        if max(self.x.shape, default=0) > _LARGEST_EXTENT:
            raise invalid(f"self has shape {list(self.x.shape)}; no extent may exceed 2**31 - 1")

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(DType.INT64, self._shape_for(self.x.count))]

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty and not self.out.is_empty:
            out = written_densely(self.out, self._shape_for(FOUND_EXTENT), executor)
            nonzero(as_stored(self.x, executor), out, self.transposes, executor)


class NonzeroV2(Nonzero):
    """The coordinates of self's nonzero elements, one to a column."""

    api = "aclnnNonzeroV2"
    accepts = listed(*BASIC, *WIDE_UNSIGNED)
    transposes = True


class MaskedSelect(Compaction):
    """The elements of self where mask is true, as a vector."""

    api = "aclnnMaskedSelect"

    mask: Annotated[Tensor, reads(listed(*_MASK_DTYPES))]
    out: Annotated[Tensor, writes()]

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_dtype(self.mask, _MASK_DTYPES)
        checks.require_dtype(self.out, self.accepts[chip])
        require_ranks(self.mask)
        reason = "which has room for every element of self and mask, broadcast"
        checks.require_shape(self.out, [prod(common_shape(self.x, self.mask))], reason)

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.x.dtype, (prod(common_shape(self.x, self.mask)),))]

    def plan(self, executor: OpExecutor) -> None:
        if not self.out.is_empty:
            x, mask = as_stored(self.x, executor), as_stored(self.mask, executor)
            out = written_densely(self.out, (FOUND_EXTENT,), executor)
            masked_select(x, mask, common_shape(self.x, self.mask), out, executor)
