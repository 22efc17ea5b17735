"""The samples and refusals that all shape APIs have."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import prod

import numpy as np

from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import dtypes, refuse_other_dtypes
from aclnn.conformance.records.terms import F32, Rng, blank
from aclnn.reference import formats
from aclnn.reference.shape.moves import Results
from aclnn.reference.values import Values
from executor import Chip, DType, Format, Spec
from executor.status import PARAM_NULLPTR

FLOAT8S = "HIFLOAT8 FLOAT8_E4M3FN FLOAT8_E5M2"
X = blank(F32, (3, 4))


def any_bits(rng: Rng, dtype: DType, shape: Sequence[int]) -> Values:
    if dtype.bits == 128:
        return Values(dtype, rng.normal(size=shape) + 1j * rng.normal(size=shape))
    highest = 2 if dtype is DType.BOOL else 256
    data = rng.integers(0, highest, dtype.bytes_for(prod(shape)), np.uint8)
    return Values(dtype, formats.from_bytes(dtype, data).reshape(shape))


def tagged(values: Values, format: Format = Format.FRACTAL_NZ) -> Values:
    return replace(values, format=format)


def taking(
    names: str, a950: str = "", a2: str = "", less: str = ""
) -> Callable[[Chip], list[DType]]:
    def accepted(chip: Chip) -> list[DType]:
        listed = dtypes(chip, f"{names} {a2 if chip is Chip.A2 else ''}", a950)
        return [dtype for dtype in listed if dtype.name not in less.split()]

    return accepted


@dataclass(frozen=True)
class Calls:
    """`usual` gives all the inputs of a call for a self of shape [3, 4], and `shape` is out's."""

    spec: type[Spec]
    reference: Callable[..., Results]
    dtypes: Callable[[Chip], Sequence[DType]]
    usual: Callable[[Values], Sequence[object]]
    shape: Sequence[int]
    #: The name of the first tensor.
    first: str = "self"

    def __call__(self, x: Values, out: Values | None = None) -> list[object]:
        return [*self.usual(x), out or blank(x.dtype, self.shape)]

    def shared_refusals(self, chip: Chip) -> Iterator[Refusal]:
        yield from refuse_other_dtypes(
            self.dtypes(chip), lambda x: self(blank(x.dtype, X.shape)), self.first
        )
        yield Refusal("out-shape", self(X, blank(F32, [*self.shape[:-1], 99])), "99]")
        yield Refusal("out-dtype", self(X, blank(DType.INT32, self.shape)), "out is INT32")
        yield Refusal("rank-9", self(blank(F32, [1] * 9)), "rank 9")
        if self.first in ("self", "x"):
            yield Refusal("null", [None, *self(X)[1:]], f"{self.first} is null", PARAM_NULLPTR)

    def register(
        self,
        more_samples: Callable[[Chip, Rng], Iterable[Sample]],
        more_refusals: Callable[[Chip], Iterable[Refusal]],
    ) -> None:
        def samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
            for dtype in self.dtypes(chip):
                yield Sample(str(dtype), self(any_bits(rng, dtype, X.shape)))
            # No chip moves elements in a way of its own.
            yield from more_samples(chip, rng) if chip is Chip.A950 else ()

        def refusals(chip: Chip) -> Iterator[Refusal]:
            yield from self.shared_refusals(chip)
            yield from more_refusals(chip)

        register(Record(self.spec, self.reference, samples, refusals, rounds_to=()))


def cases(
    rng: Rng, table: dict[str, tuple[object, ...]], dtype: DType = DType.FLOAT16
) -> Iterator[Sample]:
    """Each row has self's shape, the other inputs, and out's shape."""
    for name, (shape, *inputs, result) in table.items():
        assert isinstance(shape, list) and isinstance(result, list)
        yield Sample(name, [any_bits(rng, dtype, shape), *inputs, blank(dtype, result)])
