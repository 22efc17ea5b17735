"""Inputs for the indexing records."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from aclnn.conformance.inputs import random_between
from aclnn.conformance.records.terms import F32, I64, blank
from aclnn.reference.values import Values
from executor import DType, Format


def elements(rng: np.random.Generator, dtype: DType, shape: Sequence[int]) -> Values:
    if dtype is DType.FLOAT8_E8M0:
        return Values(dtype, rng.integers(0, 255, shape, np.uint8))
    return random_between(rng, dtype, shape, -100, 100)


def positions(
    rng: np.random.Generator,
    shape: Sequence[int],
    extent: int,
    dtype: DType = I64,
    wraps: bool = True,
) -> Values:
    return random_between(rng, dtype, shape, -extent if wraps else 0, extent - 1)


def blocked(values: Values) -> Values:
    return replace(values, format=Format.FRACTAL_NZ)


def absent(dtype: DType = F32) -> Values:
    """The item of a list of indices that stands for `:`."""
    return blank(dtype, [0])
