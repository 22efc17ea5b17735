"""Calls by name. A name leaves out "_optional"; what is not named is 0 or null."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.random import Generator

from aclnn.conformance.inputs import random_values
from aclnn.conformance.records.terms import blank
from aclnn.reference.values import Values
from executor import DType, Spec

Fields = dict[str, Any]

#: The mask of the sparse modes that follow a formula.
TRIANGLE = Values(DType.BOOL, ~np.tri(2048, dtype=bool))


def _names(spec: type[Spec]) -> list[str]:
    return [parameter.field.removesuffix("_optional") for parameter in spec.parameters()]


def in_c_order(spec: type[Spec], fields: Fields) -> list[object]:
    defaults: dict[object, object] = {int: 0, bool: False}
    return [
        fields.get(name, defaults.get(parameter.python_type))
        for name, parameter in zip(_names(spec), spec.parameters(), strict=True)
    ]


def by_name(
    spec: type[Spec], reference: Callable[[Any], Sequence[Values | None]]
) -> Callable[..., Sequence[Values | None]]:
    def positional(chip: object, *arguments: object) -> Sequence[Values | None]:
        return reference(SimpleNamespace(**dict(zip(_names(spec), arguments, strict=True))))

    return positional


def shape_in(layout: str, b: int, n: int, s: int, d: int) -> tuple[int, ...]:
    return tuple({"B": b, "N": n, "S": s, "T": s, "D": d, "H": n * d}[name] for name in layout)


def drawn(rng: Generator | None, dtype: DType, shape: Sequence[int]) -> Values:
    """Refusals need no generator."""
    return random_values(rng, dtype, shape, 1) if rng else blank(dtype, shape)


def hidden_keys(rng: Generator, shape: Sequence[int]) -> Any:
    """Scattered keys, a long stretch at each end of some rows, and all of one row."""
    keys = np.arange(shape[-1])
    first, end = (rng.integers(0, shape[-1] // 2 + 1, (*shape[:-1], 1)) for _ in range(2))
    hidden = (rng.random(shape) < 0.2) | (keys < first) | (keys >= shape[-1] - end)
    hidden.reshape(-1, shape[-1])[-1] = True
    return hidden


def mask(rng: Generator, dtype: DType, *shape: int) -> Values:
    return Values.of(dtype, hidden_keys(rng, shape) * (1 if dtype is DType.BOOL else 128))


def shifts(rng: Generator, dtype: DType, *shape: int) -> Values:
    return Values.of(dtype, np.where(hidden_keys(rng, shape), -np.inf, rng.normal(0, 1, shape)))
