"""Calls of any reduction, and the samples and refusals that they all have."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from aclnn.conformance.inputs import SPLIT_SIZE, edge_values, random_between, random_values
from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.accepted import DTypes, refuse_other_dtypes
from aclnn.conformance.records.terms import BF16, C64, C128, F16, F32, F64, blank
from aclnn.reference.values import Values
from executor import Chip, DType, Spec
from executor.status import PARAM_INVALID, PARAM_NULLPTR

Fields = Mapping[str, object]


@dataclass(frozen=True)
class Calls:
    """One API. `dtypes` are those that self may have."""

    spec: type[Spec]
    dtypes: DTypes
    #: Each output's dtype, by field. None stands for self's.
    outputs: Mapping[str, DType | None] = field(default_factory=lambda: {"out": None})
    #: Whether it is a scan, whose result has self's shape.
    scans: bool = False
    #: The status of an output that has the wrong shape.
    misfit: int = PARAM_INVALID
    #: Whether the chip refuses any other dtype of self by name.
    checks_self: Callable[[Chip], bool] = lambda chip: True
    #: Draws floats near 1, for products.
    near_one: bool = False

    def __call__(
        self, x: Values, dims: Sequence[int] = (-1,), keep: bool = False, **changes: object
    ) -> list[object]:
        """An API that takes one dim gets the last of `dims`; one that takes none reduces all."""
        declared = self.spec.model_fields.get("dim")
        takes_one = declared is not None and declared.annotation is int
        dims = () if declared is None else dims[-1:] or [0] if takes_one else dims
        keep = keep and "keepdim" in self.spec.model_fields
        rank = max(len(x.shape), 1)
        axes = {dim % rank for dim in dims or range(rank)} if not self.scans else set()
        shape = [1 if a in axes else n for a, n in enumerate(x.shape) if keep or a not in axes]
        dtype = changes.get("dtype", x.dtype)
        assert isinstance(dtype, DType)
        fields: dict[str, object] = {
            **dict.fromkeys(["noop_with_empty_axes", "noop_with_empty_dims"], False),
            **dict.fromkeys(["exclusive", "reverse"], False),
            **{
                name: blank(dtype if given is None else given, shape)
                for name, given in self.outputs.items()
            },
            "x": x,
            "dim": dims[0] if takes_one else tuple(dims),
            "keepdim": keep,
            "dtype": dtype,
            "p": Values.of(F32, 2),
            "unbiased": True,
            "correction": 1,
        }
        return arguments_of(self.spec, **{**fields, **changes})

    def draw(self, rng: np.random.Generator, dtype: DType, shape: Sequence[int]) -> Values:
        if self.near_one and dtype in (F32, F16, BF16, F64):
            return random_between(rng, dtype, shape, 0.99, 1.01)
        if self.near_one and dtype in (C64, C128):
            return Values.of(dtype, np.exp(1j * rng.normal(size=shape)))
        return random_values(rng, dtype, shape)

    def samples(self, chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
        for turn, dtype in enumerate(self.dtypes(chip)):
            shape, dims = [((3, 131), [-1]), ((7, 2, 37), [0]), ((5, 3, 4), [0, 2])][turn % 3]
            yield Sample(str(dtype), self(self.draw(rng, dtype, shape), dims, bool(turn % 2)))
        yield Sample("0-d", self(self.draw(rng, F32, ())))
        yield Sample("no-dims", self(self.draw(rng, F16, (4, 5)), ()))
        yield Sample("empty", self(blank(F32, (0, 3))))
        if chip is Chip.A950:
            yield Sample("rank-8", self(self.draw(rng, F32, (2, 3, 1, 2, 2, 1, 3, 2)), [1, 4, -2]))
            yield Sample("split", self(self.draw(rng, F32, (3, SPLIT_SIZE // 3))))

    def refusals(self, chip: Chip) -> Iterator[Refusal]:
        x = blank(F32, (2, 3))
        yield Refusal("null-self", [None, *self(x)[1:]], "self is null", PARAM_NULLPTR)
        yield Refusal("rank-9", self(blank(F32, [1] * 9)), "has rank 9")
        if self.checks_self(chip):
            yield from refuse_other_dtypes(self.dtypes(chip), self)
        if "dim" in self.spec.model_fields:
            yield Refusal("dim-2", self(x, [2]), "dim is 2; expected -2 to 1")
            yield Refusal("dim--3", self(x, [-3]), "dim is -3")
        for name, dtype in self.outputs.items():
            wrong = {name: blank(F32 if dtype is None else dtype, [5])}
            yield Refusal(f"{name}-shape", self(x, [-1], False, **wrong), "shape [5]", self.misfit)

    def register(
        self,
        reference: Callable[..., Sequence[Values | None]],
        more_samples: Callable[[Calls, Chip, np.random.Generator], Iterable[Sample]] | None = None,
        more_refusals: Callable[[Calls, Chip], Iterable[Refusal]] | None = None,
        exact: bool = True,
    ) -> None:
        def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
            yield from self.samples(chip, rng)
            yield from more_samples(self, chip, rng) if more_samples else ()

        def refusals(chip: Chip) -> Iterator[Refusal]:
            yield from self.refusals(chip)
            yield from more_refusals(self, chip) if more_refusals else ()

        register(Record(self.spec, reference, samples, refusals, lambda *_: exact, rounds_to=()))


def awkward(dtype: DType, rng: np.random.Generator) -> Values:
    """Short rows, with ties, infinities, NaNs and both zeros among them."""
    rows: list[list[float]]
    rows = [[0.0, -0.0, -0.0], [-0.0, 0.0, -1], [1, np.nan, np.nan], [-np.inf] * 3, [2, 7, 7]]
    edges = rng.permutation(edge_values(dtype).codes).reshape(-1, 3)
    return Values(dtype, np.concatenate([Values.of(dtype, rows).codes, edges]))
