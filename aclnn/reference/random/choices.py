"""Bernoulli draws, permutations and dropout."""

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.formats import Array
from aclnn.reference.random.philox import Stream
from aclnn.reference.values import Values
from executor import Chip, DType


def _fractions(seed: int, offset: int, count: int) -> Array:
    stream = Stream(seed, offset)
    return stream.fractions(stream.words(count))


def bernoulli(chip: Chip, x: Values, prob: Values, seed: int, offset: int) -> list[Values]:
    u = _fractions(seed, offset, x.codes.size).reshape(x.shape)
    return [converted(Values.of(DType.BOOL, u < converted(prob, DType.FLOAT).floats()), x.dtype)]


def randperm(chip: Chip, n: int, seed: int, offset: int, out: Values) -> list[Values]:
    keys = Stream(seed, offset).wide_words(n) % np.uint64(2**63)
    return [converted(Values.of(DType.INT64, np.argsort(keys, kind="stable")), out.dtype)]


def dropout_mask(
    chip: Chip, shape: object, prob: float, seed: int, offset: int, dtype: DType, out: Values
) -> list[Values]:
    keeps = _fractions(seed, offset, 8 * out.codes.size) >= np.float32(prob)
    return [Values(DType.UINT8, np.packbits(keeps, bitorder="little").reshape(out.shape))]


def dropout(chip: Chip, x: Values, mask: Values, prob: float, out: Values) -> list[Values]:
    keeps = np.unpackbits(mask.codes, count=x.codes.size, bitorder="little").reshape(x.shape)
    if prob in (0, 1):
        result = np.where(prob, 0, x.floats())
    else:
        result = np.where(keeps, x.floats() * np.float32(1 / (1 - prob)), 0)
    return [converted(Values.of(x.dtype, result), out.dtype)]


def dropout_v3(
    chip: Chip, x: Values, noise: None, p: float, seed: int, offset: int, out: Values, room: Values
) -> list[Values]:
    [mask] = dropout_mask(chip, x.shape, p, seed, offset, x.dtype, room)
    return [*dropout(chip, x, mask, p, out), mask]
