"""Each record serves an API and its Tensor twin, which differ only in how the seed comes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from aclnn.api.settings import get_pytorch_random
from aclnn.conformance.inputs import SPLIT_SIZE, random_between
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import dtypes, floats_of, refuse_other_dtypes
from aclnn.conformance.records.terms import BF16, F16, F32, F64, I32, I64, Rng, blank
from aclnn.ops.random import fills, multinomial
from aclnn.reference.random import draws
from aclnn.reference.random.philox import Stream
from aclnn.reference.values import Values
from executor import Chip, Spec
from executor.status import INNER_NULLPTR, PARAM_INVALID, PARAM_NULLPTR

X = blank(F32, (2, 3))
SEED = 0x1234_5678_9ABC_DEF0


@dataclass(frozen=True)
class Calls:
    """Samples and refusals are written without the seed and the offsets."""

    spec: type[Spec]
    draw: Callable[..., Values]
    samples: Callable[[Chip, Rng], Iterator[Sample]]
    refusals: Callable[[Chip], Iterator[Refusal]]
    #: The status of a seedTensor that is no INT64 [1].
    misfit: int

    @property
    def _at(self) -> int:
        return next(at for at, each in enumerate(self.spec.parameters()) if "seed" in each.name)

    @property
    def _takes_tensors(self) -> bool:
        return self.spec.api.endswith("Tensor")

    def seeded(self, arguments: Sequence[object], offset: int = 0) -> list[object]:
        seeds: list[object] = [SEED, offset]
        if self._takes_tensors:
            seeds = [Values.of(I64, [SEED]), Values.of(I64, [2**32 - 1]), offset]
        return [*arguments[: self._at], *seeds, *arguments[self._at :]]

    def reference(self, chip: Chip, *arguments: Any) -> list[Values]:
        given = arguments[self._at : self._at + 2 + self._takes_tensors]
        seed, *offsets = (each if isinstance(each, int) else each.item() for each in given)
        heeds_mode = chip is Chip.A950 and arguments[0].dtype is not F64
        stream = Stream(seed, sum(offsets), heeds_mode and bool(get_pytorch_random()))
        return [self.draw(*arguments[: self._at], stream)]

    def all_samples(self, chip: Chip, rng: Rng) -> Iterator[Sample]:
        for turn, sample in enumerate(self.samples(chip, rng)):
            if not self._takes_tensors or turn % 4 == 0:
                yield Sample(sample.name, self.seeded(sample.arguments, 3 * turn))

    def all_refusals(self, chip: Chip) -> Iterator[Refusal]:
        for each in self.refusals(chip):
            yield Refusal(each.name, self.seeded(each.arguments), each.mentions, each.status)
        if self._takes_tensors:
            good = self.seeded(next(self.samples(Chip.A950, np.random.default_rng(0))).arguments)
            for name, seed in ("dtype", blank(I32, [1])), ("shape", blank(I64, [2])):
                bad = [*good[: self._at], seed, *good[self._at + 1 :]]
                yield Refusal(f"seed-{name}", bad, "expected INT64 [1]", self.misfit)


def _register(
    specs: Sequence[type[Spec]],
    draw: Callable[..., Values],
    samples: Callable[[Chip, Rng], Iterator[Sample]],
    refusals: Callable[[Chip], Iterator[Refusal]],
    misfit: int = INNER_NULLPTR,
) -> None:
    for spec in specs:
        calls = Calls(spec, draw, samples, refusals, misfit)
        register(Record(spec, calls.reference, calls.all_samples, calls.all_refusals, rounds_to=()))


def _fill_samples(chip: Chip, names: str, *numbers: float) -> Iterator[Sample]:
    for dtype in dtypes(chip, names):
        yield Sample(str(dtype), [blank(dtype, (7, 43)), *numbers])
    yield Sample("0-d", [blank(F32, ()), *numbers])
    yield Sample("empty", [blank(F32, (2, 0)), *numbers])
    if chip is Chip.A950:
        yield Sample("split", [blank(F32, [SPLIT_SIZE // 4]), *numbers])


def _fill_refusals(chip: Chip, names: str, *numbers: float) -> Iterator[Refusal]:
    yield Refusal("null", [None, *numbers], "selfRef is null", PARAM_NULLPTR)
    yield Refusal("rank-9", [blank(F32, [1] * 9), *numbers], "has rank 9")
    yield from refuse_other_dtypes(dtypes(chip, names), lambda x: [x, *numbers], "selfRef")


def _numbers(chip: Chip) -> str:
    return " ".join(dtype.name for dtype in dtypes(chip, "B") if dtype.name != "BOOL")


def _whole(chip: Chip) -> str:
    return "B BF16" if chip is Chip.A950 else "B BF16 C"


def uniform_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    yield from _fill_samples(chip, _numbers(chip), 1.3, 97.1)
    yield Sample("constant", [X, -2.5, -2.5])


def uniform_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from _fill_refusals(chip, _numbers(chip), 0.0, 1.0)
    yield Refusal("backwards", [X, 1.0, 0.5], "expected from <= to")


def normal_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    yield from _fill_samples(chip, "B", 50.1, 9.7)
    yield Sample("constant", [X, -2.5, 0.0])


def normal_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from _fill_refusals(chip, "B", 0.0, 1.0)
    yield Refusal("std", [X, 0.0, -1.0], "std is -1.0")


def between_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    yield from _fill_samples(chip, _whole(chip), 0, 100)
    yield Sample("negative", [blank(F32, [99]), -7, 5])
    yield Sample("wide", [blank(I64, [99]), -(2**62), 2**62 + 5])
    yield Sample("moved-inward", [blank(BF16, [99]), 1025, 2047])


def between_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from _fill_refusals(chip, _whole(chip), 0, 2)
    yield Refusal("no-range", [X, 3, 3], "expected from < to")
    yield Refusal("between-two-values", [blank(BF16, [3]), 1025, 1027], "too few values")


def unbounded_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    yield from _fill_samples(chip, "B") if chip is Chip.A950 else ()


def unbounded_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from _fill_refusals(chip, _whole(chip))
    if chip is not Chip.A950:
        yield Refusal("no-kernel", [X], "has no kernel", INNER_NULLPTR)


def multinomial_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    for dtype in (*floats_of(chip), F64):
        x = Values.of(dtype, random_between(rng, dtype, (3, 70), -1, 2).wide().clip(0))
        for count, replacement in (1, False), (9, False), (99, True):
            arguments = [x, count, replacement, blank(I64, (3, count))]
            yield Sample(f"{dtype}-{count}", arguments)
    yield Sample("every-category", [Values.of(F16, [1, 2, 3]), 3, False, blank(I64, [3])])
    yield Sample("one-category", [Values.of(F32, [5]), 4, True, blank(I64, [4])])
    yield Sample("no-rows", [blank(F32, (0, 3)), 2, True, blank(I64, (0, 2))])


def multinomial_refusals(chip: Chip) -> Iterator[Refusal]:
    out = blank(I64, (2, 1))
    yield from refuse_other_dtypes((*floats_of(chip), F64), lambda x: [x, 1, True, out])
    yield Refusal("out-dtype", [X, 1, True, blank(I32, (2, 1))], "out is INT32")
    yield Refusal("out-shape", [X, 2, True, out], "expected [2, 2]")
    yield Refusal("rank-3", [blank(F32, (1, 2, 3)), 1, True, out], "has rank 3")
    yield Refusal("no-samples", [X, 0, True, out], "numsamples is 0")
    yield Refusal("too-many", [X, 4, False, blank(I64, (2, 4))], "at most self's 3 categories")


_register(
    (fills.InplaceUniform, fills.InplaceUniformTensor),
    draws.uniform,
    uniform_samples,
    uniform_refusals,
)
_register(
    (fills.InplaceNormal, fills.InplaceNormalTensor),
    draws.normal,
    normal_samples,
    normal_refusals,
    PARAM_INVALID,
)
_register(
    (fills.InplaceRandom, fills.InplaceRandomTensor),
    draws.between,
    between_samples,
    between_refusals,
)
_register(
    (fills.InplaceRandomWithoutFromTo, fills.InplaceRandomWithoutFromToTensor),
    draws.unbounded,
    unbounded_samples,
    unbounded_refusals,
    PARAM_INVALID,
)
_register(
    (multinomial.Multinomial, multinomial.MultinomialTensor),
    draws.multinomial,
    multinomial_samples,
    multinomial_refusals,
)
