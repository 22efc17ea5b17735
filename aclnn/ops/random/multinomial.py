"""aclnnMultinomial and aclnnMultinomialTensor."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops.family import listed
from aclnn.ops.random.base import Random, SeededByNumbers, SeededByTensors
from executor import (
    FLOATS,
    Bool,
    Chip,
    DType,
    Int64,
    OpExecutor,
    Output,
    Tensor,
    checks,
    invalid,
    reads,
    writes,
)
from executor.tensor import Shape
from l0op.random.multinomial import with_replacement, without_replacement
from l0op.views import as_stored

_WEIGHTS = listed(*FLOATS, DType.DOUBLE)
_MOST_CATEGORIES = 2**24


class _Multinomial(Random):
    header = "aclnn_multinomial.h"

    x: Annotated[Tensor, reads(_WEIGHTS, name="self")]
    numsamples: Int64
    replacement: Bool
    out: Annotated[Tensor, writes(listed(DType.INT64))]

    def _result_shape(self) -> Shape:
        checks.require_rank(self.x, 1, 2)
        *rows, categories = self.x.shape
        if self.numsamples <= 0:
            raise invalid(f"numsamples is {self.numsamples}; expected 1 or more")
        if self.numsamples > categories and not self.replacement:
            raise invalid(
                f"numsamples is {self.numsamples}; without replacement, expected at most self's "
                f"{categories} categories"
            )
        if categories > _MOST_CATEGORIES:
            raise invalid(f"self has {categories} categories; the most is {_MOST_CATEGORIES}")
        return (*rows, self.numsamples)

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(DType.INT64, self._result_shape())]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, _WEIGHTS[chip])
        checks.require_dtype(self.out, [DType.INT64])
        checks.require_shape(self.out, self._result_shape(), "which is self's with numsamples last")

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        may_repeat = self.replacement or self.numsamples == 1
        sample = with_replacement if may_repeat else without_replacement
        weights, generator = as_stored(self.x, executor), self.generator(False, executor)
        l0op.view_copy(sample(weights, self.numsamples, generator, executor), self.out, executor)


class Multinomial(SeededByNumbers, _Multinomial):
    """For each row of weights, `numsamples` positions, drawn in proportion to them."""

    api = "aclnnMultinomial"


class MultinomialTensor(SeededByTensors, _Multinomial):
    """aclnnMultinomial, with the seed in a tensor, and offsetTensor added to the offset."""

    api = "aclnnMultinomialTensor"
