"""Bernoulli draws and permutations."""

from collections.abc import Sequence
from typing import Annotated

from aclnn.ops.dtypes import ANY_BASIC, ANY_REAL
from aclnn.ops.family import listed
from aclnn.ops.random.base import Random, SeededByNumbers
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import deliver, dense_as
from executor import (
    FLOATS,
    Chip,
    DType,
    Int64,
    OpExecutor,
    Output,
    Scalar,
    Tensor,
    checks,
    invalid,
    reads,
    updates,
    writes,
)
from executor.status import INNER_NULLPTR
from l0op.elementwise import operations as ops
from l0op.ordering.sort import sort
from l0op.random.philox import integers, uniform

_PROBABILITIES = listed(*FLOATS, DType.DOUBLE)


def require_probability(name: str, value: float) -> None:
    if not 0 <= value <= 1:
        raise invalid(f"{name} is {value}; expected 0 to 1")


class _Bernoulli(Random):
    header = "aclnn_bernoulli.h"
    chips = (Chip.A950, Chip.A2)

    self_ref: Annotated[Tensor, updates(ANY_BASIC, c_type="const aclTensor*")]

    def chance(self, executor: OpExecutor) -> Tensor | Scalar:
        raise NotImplementedError

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.self_ref, ANY_BASIC[chip])
        checks.require_rank(self.self_ref, 0, MAX_RANK)

    def plan(self, executor: OpExecutor) -> None:
        if not self.self_ref.is_empty:
            u = uniform(self.self_ref.shape, self.generator(False, executor), executor)
            deliver(ops.less(u, self.chance(executor), executor), self.self_ref, executor)


class _ByNumber(_Bernoulli):
    prob: Scalar

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_listed("prob", self.prob.dtype, _PROBABILITIES[chip])
        require_probability("prob", self.prob.value)

    def chance(self, executor: OpExecutor) -> Scalar:
        return self.prob.to(DType.FLOAT)


class _ByElement(_Bernoulli):
    prob: Annotated[Tensor, reads(_PROBABILITIES)]

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_dtype(self.prob, _PROBABILITIES[chip])
        checks.require_same_shape(self.prob, self.self_ref)

    def chance(self, executor: OpExecutor) -> Tensor:
        return dense_as(self.prob, DType.FLOAT, executor)


class _Permutation(Random):
    null_status = INNER_NULLPTR

    n: Int64
    out: Annotated[Tensor, writes(ANY_REAL)]

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(DType.INT64, (max(self.n, 0),))]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.out, ANY_REAL[chip])
        checks.require_shape(self.out, [self.n], "as n says")

    def plan(self, executor: OpExecutor) -> None:
        if self.n:
            generator = self.generator(False, executor)
            keys = integers((self.n,), 0, 2**63, generator, executor, is_wide=True)
            deliver(sort(keys, 0, False, executor)[1], self.out, executor)


class InplaceBernoulli(SeededByNumbers, _ByNumber):
    """Each element of selfRef becomes 1 with probability prob, and else 0."""

    api = "aclnnInplaceBernoulli"


class InplaceBernoulliTensor(SeededByNumbers, _ByElement):
    """aclnnInplaceBernoulli, with a probability for each element."""

    api = "aclnnInplaceBernoulliTensor"


class Randperm(SeededByNumbers, _Permutation):
    """The numbers from 0 up to n, in a random order."""

    api = "aclnnRandperm"
