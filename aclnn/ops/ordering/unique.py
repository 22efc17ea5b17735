"""aclnnUnique and aclnnUnique2, whose phase 2 gives valueOut its true shape."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops.dtypes import ANY_BASIC, I64
from aclnn.ops.family import Family, listed
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import written_densely
from executor import Bool, Chip, DType, OpExecutor, Output, Scalar, Tensor, checks, reads, writes
from executor.op_executor import FOUND_EXTENT
from l0op.elementwise import operations as ops
from l0op.elementwise.engine import compute_into, copy_into
from l0op.elementwise.fill import fill
from l0op.indexing.compaction import masked_select
from l0op.indexing.scatter import Combine, scatter
from l0op.indexing.selection import elements_at
from l0op.ordering.sort import sort
from l0op.reduction.cumsum import cumsum
from l0op.views import window

_POSITIONS = listed(I64)


class _Distinct(Family):
    chips = (Chip.A950, Chip.A2)
    accepts = ANY_BASIC
    finds_shape = True

    x: Annotated[Tensor, reads(name="self")]
    sorted: Bool
    return_inverse: Bool
    value_out: Annotated[Tensor, writes()]
    inverse_out: Annotated[Tensor, writes(_POSITIONS)]

    def counts(self) -> Tensor | None:
        return None

    def has_inverse(self) -> bool:
        return self.return_inverse

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        x = self.x
        return [Output(x.dtype, (x.count,)), Output(I64, x.shape if self.has_inverse() else (0,))]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, ANY_BASIC[chip])
        checks.require_dtype(self.inverse_out, [I64])
        checks.require_rank(self.x, 0, MAX_RANK)
        if self.has_inverse():
            checks.require_same_shape(self.inverse_out, self.x)
        checks.require_same_dtype(self.value_out, self.x)
        checks.require_shape(self.value_out, [self.x.count], "which has room for all of self")

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        line = executor.create_view(l0op.contiguous(self.x, executor), (self.x.count,))
        ordered, origins = sort(line, 0, False, executor)
        is_first = _differs_from_previous(ordered, executor)
        out = written_densely(self.value_out, (FOUND_EXTENT,), executor)
        masked_select(ordered, is_first, line.shape, out, executor)
        if not self.has_inverse():
            return
        seen = cumsum(l0op.cast(is_first, I64, executor), 0, False, False, executor)
        places = ops.sub(seen, Scalar(I64, 1), executor)
        inverse = _scattered(places, origins, executor)
        l0op.view_copy(executor.create_view(inverse, self.x.shape), self.inverse_out, executor)
        if counts := self.counts():
            ones = fill(line.shape, Scalar(I64, 1), executor)
            l0op.view_copy(_scattered(ones, places, executor), counts, executor)


def _differs_from_previous(x: Tensor, executor: OpExecutor) -> Tensor:
    y, places = executor.alloc_tensor(x.shape, DType.BOOL), range(x.count)
    copy_into("Fill", Scalar(DType.BOOL, True), window(y, 0, places[:1], executor), executor)
    pairs = [window(x, 0, part, executor) for part in (places[1:], places[:-1])]
    rest = window(y, 0, places[1:], executor)
    compute_into("NotEqual", "not_equal", pairs, rest, executor, dtype=x.dtype)
    return y


def _scattered(values: Tensor, places: Tensor, executor: OpExecutor) -> Tensor:
    """At each place, the sum of the values that go there."""
    sums = fill(values.shape, Scalar(I64, 0), executor)
    scatter("ScatterElements", sums, elements_at(0, places), values, Combine.ADD, executor)
    return sums


class Unique(_Distinct):
    """self's distinct values, ascending; with returnInverse, each element's place among them."""

    api = "aclnnUnique"


class Unique2(_Distinct):
    """aclnnUnique; with returnCounts, also the inverse and how often each value occurs."""

    api = "aclnnUnique2"

    return_counts: Bool
    counts_out: Annotated[Tensor, writes(_POSITIONS)]

    def counts(self) -> Tensor | None:
        return self.counts_out if self.return_counts else None

    def has_inverse(self) -> bool:
        return self.return_inverse or self.return_counts

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [*super().infer_outputs(chip), Output(I64, (self.x.count * self.return_counts,))]

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_dtype(self.counts_out, [I64])
        checks.require_same_shape(self.counts(), self.value_out)
