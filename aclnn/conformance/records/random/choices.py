from collections.abc import Iterator
from functools import partial

import numpy as np

from aclnn.conformance.inputs import random_between
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import floats_of, reals_of, refuse_other_dtypes
from aclnn.conformance.records.terms import BOOL, F16, F32, F64, I8, I64, U8, Rng, blank
from aclnn.ops.random.choices import InplaceBernoulli, InplaceBernoulliTensor, Randperm
from aclnn.ops.random.dropout import DropoutDoMask, DropoutGenMaskV2, DropoutV3
from aclnn.reference.random import choices
from aclnn.reference.values import Values
from executor import Chip
from executor.status import INNER_NULLPTR, PARAM_NULLPTR

X, MASK = blank(F32, (2, 3)), blank(U8, [16])
SEEDS = 2**40 + 7, 12


def bernoulli_samples(by_element: bool, chip: Chip, rng: Rng) -> Iterator[Sample]:
    for turn, dtype in enumerate([*reals_of(chip), BOOL]):
        shape = [(7, 43), (), (2, 0)][turn % 3]
        prob = random_between(rng, (F64, F16)[turn % 2], shape * by_element, 0, 1)
        yield Sample(str(dtype), [blank(dtype, shape), prob, *SEEDS])
    for sure in 0, 1:
        prob = Values.of(F32, np.full((99,) * by_element, sure))
        yield Sample(f"always-{sure}", [blank(F32, [99]), prob, *SEEDS])


def bernoulli_refusals(by_element: bool, chip: Chip) -> Iterator[Refusal]:
    prob = blank(F32, X.shape * by_element)
    if chip is Chip.A310P:
        yield Refusal("absent", [X, prob, *SEEDS], "does not have")
        return
    accepted = [*reals_of(chip), BOOL]
    yield from refuse_other_dtypes(accepted, lambda x: [x, prob, *SEEDS], "selfRef")
    yield Refusal("null", [X, None, *SEEDS], "prob is null", PARAM_NULLPTR)
    yield Refusal("whole", [X, blank(I64, prob.shape), *SEEDS], "prob is INT64")
    misfit = blank(F32, [3]) if by_element else Values.of(F32, 1.5)
    yield Refusal("misfit", [X, misfit, *SEEDS], "prob")


def randperm_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    for turn, dtype in enumerate(reals_of(chip)):
        n = (101, 1, 0)[turn % 3]
        yield Sample(str(dtype), [n, *SEEDS, blank(dtype, [n])])


def randperm_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from refuse_other_dtypes(reals_of(chip), lambda out: [6, *SEEDS, out], "out")
    yield Refusal("null", [3, *SEEDS, None], "out is null", INNER_NULLPTR)
    yield Refusal("negative", [-1, *SEEDS, blank(I64, [1])], "expected [-1]")


def mask_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    for shape, size, prob in ((3, 43), 32, 0.3), ((), 16, 0.0), ((128,), 16, 1.0), ((0,), 0, 0.5):
        yield Sample(str(prob), [shape, prob, *SEEDS, F32, blank(U8, [size])])


def mask_refusals(chip: Chip) -> Iterator[Refusal]:
    yield Refusal("null", [None, 0.5, *SEEDS, F32, MASK], "shape is null", PARAM_NULLPTR)
    yield Refusal("negative", [(-1, -1), 0.5, *SEEDS, F32, MASK], "negative")
    yield Refusal("prob", [(3,), -0.5, *SEEDS, F32, MASK], "prob is -0.5")
    yield Refusal("short", [(129,), 0.5, *SEEDS, F32, MASK], "expected 32")


def dropout_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    mask = random_between(rng, U8, [32], 0, 255)
    for dtype in floats_of(chip):
        for prob in 0.0, 0.3, 1.0:
            x = random_between(rng, dtype, (3, 43), -9, 9)
            yield Sample(f"{dtype}-{prob}", [x, mask, prob, blank(dtype, x.shape)])
    yield Sample("empty", [blank(F32, [0]), blank(U8, [0]), 0.5, blank(F32, [0])])


def dropout_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from refuse_other_dtypes(floats_of(chip), lambda x: [x, MASK, 0.5, X])
    yield Refusal("null", [X, None, 0.5, X], "mask is null", PARAM_NULLPTR)
    yield Refusal("mask-dtype", [X, blank(I8, [16]), 0.5, X], "mask is INT8")
    yield Refusal("mask-size", [X, blank(U8, [1]), 0.5, X], "expected 16")
    yield Refusal("prob", [X, MASK, 1.5, X], "prob is 1.5")
    yield Refusal("out-shape", [X, MASK, 0.5, blank(F32, [6])], "shape [6]")


def v3_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    for sample in dropout_samples(chip, rng):
        x, mask, prob, out = sample.arguments
        yield Sample(sample.name, [x, None, prob, *SEEDS, out, mask])


def v3_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from refuse_other_dtypes(
        floats_of(chip), lambda x: [x, None, 0.5, *SEEDS, X, MASK], "input"
    )
    yield Refusal("noise", [X, blank(I64, [2]), 0.5, *SEEDS, X, MASK], "only null")
    yield Refusal("p", [X, None, 2.0, *SEEDS, X, MASK], "p is 2.0")
    yield Refusal("mask-size", [X, None, 0.5, *SEEDS, X, blank(U8, [1])], "expected 16")


_exact = partial(Record, rounds_to=())
for spec, each in (InplaceBernoulli, False), (InplaceBernoulliTensor, True):
    calls = partial(bernoulli_samples, each), partial(bernoulli_refusals, each)
    register(_exact(spec, choices.bernoulli, *calls))
register(_exact(Randperm, choices.randperm, randperm_samples, randperm_refusals))
register(_exact(DropoutGenMaskV2, choices.dropout_mask, mask_samples, mask_refusals))
register(_exact(DropoutDoMask, choices.dropout, dropout_samples, dropout_refusals))
register(_exact(DropoutV3, choices.dropout_v3, v3_samples, v3_refusals))
