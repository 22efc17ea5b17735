"""Inputs for the indexing records. The dtypes are written out apart from the specs' own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from aclnn.conformance.inputs import random_between
from aclnn.reference.values import Values
from executor import Chip, DType, Format

F32, F16, BF16, BOOL = DType.FLOAT, DType.FLOAT16, DType.BF16, DType.BOOL
I32, I64 = DType.INT32, DType.INT64
blank = Values.blank

_SETS = {
    "B": "FLOAT FLOAT16 DOUBLE INT8 UINT8 INT16 INT32 INT64 BOOL",
    "U": "UINT16 UINT32 UINT64",
    "C": "COMPLEX64 COMPLEX128",
}


def dtypes(chip: Chip, names: str, a950: str = "") -> list[DType]:
    """B, U and C stand for the basic, the wide unsigned and the complex dtypes."""
    words = f"{names} {a950 if chip is Chip.A950 else ''}".split()
    words += ["BF16"] * ("B" in words and chip is not Chip.A310P)
    found = [DType[name] for word in words for name in _SETS.get(word, word).split()]
    return list(dict.fromkeys(found))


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
