"""Operands for the records of the float matmuls."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from aclnn.conformance.inputs import random_values
from aclnn.conformance.placement import Strided
from aclnn.conformance.records.accepted import floats_of
from aclnn.conformance.records.terms import F32
from aclnn.reference.values import Values
from executor import Chip, DType, Format
from executor.tensor import Shape


def halves_of(chip: Chip) -> list[DType]:
    return floats_of(chip)[1:]


def modes_of(chip: Chip, left: DType, right: DType) -> list[int]:
    if chip is Chip.A310P:
        return [1, 2] if F32 in (left, right) else [-1, 0, 1, 2, 3]
    return [-1, 0, 1, 2, 3, 4] if chip is Chip.A2 else [0, 1, 2, 3, 4]


def mixtures(chip: Chip, step: int = 1) -> Iterator[tuple[DType, DType, DType, int]]:
    """Every `step`th combination of the operands' dtypes, out's, and the mode."""
    dtypes = product(floats_of(chip), repeat=3)
    yield from [(a, b, y, mode) for a, b, y in dtypes for mode in modes_of(chip, a, b)][::step]


def matrices(rng: np.random.Generator, dtype: DType, *shape: int) -> Values:
    return random_values(rng, dtype, shape, spread=2)


def in_nz(values: Values, transposed: bool = False) -> Values:
    blocked = replace(values, format=Format.FRACTAL_NZ)
    return Strided.transposed(blocked) if transposed else blocked


def name_of(*shapes: Shape) -> str:
    return "-by-".join("x".join(map(str, shape)) for shape in shapes)
