"""Inputs for the records' samples."""

from collections.abc import Sequence
from math import ceil, floor

import numpy as np

from aclnn.reference import formats
from aclnn.reference.values import Values
from executor import DType

#: An odd number of elements that an elementwise kernel shares among threads.
SPLIT_SIZE = 2**17 + 77

# Ties, the ends of every range, and the values that conversions get wrong. Random data misses them.
_EDGES = [0, 0.5, 1.5, 2.5, 3.5, 6.5, 7.5, 8.5, 1.0625, 18, 126.5, 127.5, 128.5, 255.5, 300.7, 448]
_EDGES += [464, 465, 32768, 40959, 40960, 57344, 61439, 61440, 65504, 65520, 2**24 + 2, 2**31 - 128]
_EDGES += [2**31, 2**32, 2**63, 2**-9, 2**-10, 2**-17, 2**-22, 2**-23, 2**-24, 1.5 * 2**-20, 1e-40]
_EDGES += [3e38, np.inf, np.nan]


def edge_values(dtype: DType) -> Values:
    """An even number of awkward values, in both signs."""
    magnitudes = np.array(_EDGES, np.float32)
    numbers: formats.Array = np.concatenate([magnitudes, -magnitudes])
    if dtype in formats.PARTS:
        numbers = np.stack([numbers, np.roll(numbers, 5)], axis=-1).view(np.complex64)[:, 0]
    return Values.of(dtype, numbers)


def awkward_rows(dtype: DType, length: int) -> Values:
    """Constant rows, and rows with one number that is not finite."""
    rows = np.tile(np.linspace(-3, 5, length), (7, 1))
    rows[:3] = np.array([[0], [2], [-np.inf]])
    rows[3:6, -1] = np.nan, np.inf, -np.inf
    return Values.of(dtype, rows)


def random_values(
    rng: np.random.Generator, dtype: DType, shape: Sequence[int], spread: float = 100
) -> Values:
    """Integers over their whole range; other dtypes normally distributed, `spread` wide."""
    if dtype in formats.INTEGER_RANGES:
        return random_between(rng, dtype, shape, *formats.INTEGER_RANGES[dtype])
    numbers = np.asarray(rng.normal(0, spread, shape))
    if dtype in formats.PARTS:
        return Values.of(dtype, numbers + 1j * rng.normal(0, spread, shape))
    if dtype in (DType.BOOL, DType.DOUBLE):
        return Values.of(dtype, numbers > 0 if dtype is DType.BOOL else numbers)
    return Values(dtype, formats.encode(dtype, numbers))


def random_between(
    rng: np.random.Generator, dtype: DType, shape: Sequence[int], low: float, high: float
) -> Values:
    """Uniform, with both bounds, as far as the dtype reaches."""
    if dtype in formats.INTEGER_RANGES or dtype is DType.BOOL:
        lowest, highest = formats.INTEGER_RANGES.get(dtype, (0, 1))
        bounds = max(ceil(low), lowest), min(floor(high), highest)
        wide = np.uint64 if dtype is DType.UINT64 else np.int64
        return Values.of(dtype, rng.integers(*bounds, shape, wide, endpoint=True))
    imaginary = 1j * rng.uniform(low, high, shape) if dtype in formats.PARTS else 0
    return Values.of(dtype, rng.uniform(low, high, shape) + imaginary)


def random_scales(rng: np.random.Generator, dtype: DType, shape: Sequence[int]) -> Values:
    return Values.of(dtype, rng.uniform(0.25, 4, shape))


def codes_for(dtype: DType, shape: Sequence[int]) -> Values:
    """A blank tensor for `shape` quantized values, where an INT32 holds eight of them."""
    return Values.blank(dtype, (*shape[:-1], shape[-1] // 8) if dtype is DType.INT32 else shape)
