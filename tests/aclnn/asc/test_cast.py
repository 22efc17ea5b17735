import math
from fractions import Fraction

import numpy as np
import pytest

import aclnn
from aclnn import asc
from tests.aclnn.asc.helpers import fails, local, on_vector, same

R = asc.RoundMode
FIVE = [R.CAST_RINT, R.CAST_FLOOR, R.CAST_CEIL, R.CAST_ROUND, R.CAST_TRUNC]
PAIRS = {
    "int8>float16 uint8>float16 float16>float32 int16>float32": [R.CAST_NONE],
    "int32>int16 int32>int64 int64>int32": [R.CAST_NONE],
    "float16>int16 float16>int32 float32>int16 float32>int32 float32>int64": FIVE,
    "float32>float32 int64>float32": FIVE,
    "float16>int8 float16>uint8 int16>float16 int32>float32": [R.CAST_NONE, *FIVE],
    "float32>float16": list(R),
}
CASES = {tuple(pair.split(">")): modes for pairs, modes in PAIRS.items() for pair in pairs.split()}


def cast(values, dtype, mode):
    dst = asc.LocalTensor(asc.DataType(dtype), addr=65536, tile_size=len(values))
    asc.cast(dst, local(values), mode, len(values))
    return dst.peek()[: len(values)]


def to_whole(exact, mode):
    if mode is R.CAST_ROUND:
        return math.trunc(exact + Fraction(1 if exact > 0 else -1, 2))
    if mode is R.CAST_ODD:
        return exact if exact.denominator == 1 else math.floor(exact) | 1
    directed = {R.CAST_FLOOR: math.floor, R.CAST_CEIL: math.ceil, R.CAST_TRUNC: math.trunc}
    return directed.get(mode, round)(exact)


def rounded(value, source, dtype, mode):
    """The cast of one value, in exact rational arithmetic."""
    if dtype.startswith(("int", "uint")):
        limits = np.iinfo(dtype)
        if not math.isfinite(value):
            return 0 if math.isnan(value) else limits.max if value > 0 else limits.min
        return min(max(to_whole(Fraction(value), mode), limits.min), limits.max)
    if not math.isfinite(value) or value == 0:
        return value
    if source == dtype:
        return float(to_whole(Fraction(value), mode))
    info = np.finfo(dtype)
    exponent = abs(value).bit_length() if isinstance(value, int) else math.frexp(value)[1]
    step = Fraction(2) ** (max(exponent - 1, int(info.minexp)) - int(info.nmant))
    result = float(to_whole(Fraction(value) / step, mode) * step)
    if abs(result) <= float(info.max):
        return result
    inward = (R.CAST_TRUNC, R.CAST_ODD, R.CAST_FLOOR if value > 0 else R.CAST_CEIL)
    return math.copysign(float(info.max) if mode in inward else math.inf, value)


def samples(dtype):
    random = np.random.default_rng(0)
    patterns = random.integers(0, 256, 96 * np.dtype(dtype).itemsize, np.uint8).view(dtype)
    if dtype.startswith("float"):
        edges = [0.5, 1.5, 2.5, 2.7, 127.5, 255.5, 2049, 2051, 65519, 65520, 2**31, 2**63, 2**-25]
        edges = np.array([*edges, 0.49999997, 0, np.inf, np.nan]).astype(dtype)
    else:
        edges = np.array([0, 1, 2049, 2051, 2**24 + 1, 2**24 + 3, 2**60 + 2**36 + 1]).astype(dtype)
    return np.concatenate([edges, -edges, patterns])


@pytest.mark.parametrize(("source", "dtype"), CASES)
@on_vector
def test_every_pair_and_mode(source, dtype):
    values = samples(source)
    for mode in R:
        if mode in CASES[source, dtype]:
            expected = [rounded(value, source, dtype, mode) for value in values.tolist()]
            same(cast(values, dtype, mode), np.array(expected, dtype))
        else:
            with fails(f"not {mode.name}", ValueError):
                cast(values, dtype, mode)


@on_vector
def test_int32_to_float16_multiplies_by_the_deq_scale():
    values = np.int32([3, -100_000, 2**20])
    with fails("set_deq_scale"):
        cast(values, "float16", R.CAST_NONE)
    asc.set_deq_scale(0.25)
    same(cast(values, "float16", R.CAST_CEIL), [0.75, -24992, np.inf])


@on_vector
def test_a_missing_pair_names_the_ones_there_are():
    with fails("cannot cast float32 to int8; float32 casts to int16", TypeError):
        cast(np.float32([1]), "int8", R.CAST_RINT)


@pytest.mark.parametrize("mask", [40, [2**40 - 1, 5]])
@on_vector
def test_a_repeat_has_as_many_lanes_as_the_wider_operand(mask):
    data, expected = np.arange(128, dtype=np.float32), np.zeros((2, 80), np.float16)
    dst = local(expected, address=1024)
    asc.cast(dst, local(data), R.CAST_NONE, mask, 2, asc.UnaryRepeatParams(1, 1, 5, 8))
    expected[:, :40] = data.reshape(2, 64)[:, :40]
    same(dst, expected)


@pytest.mark.parametrize("soc", ["Ascend950", "Ascend910B", "Ascend310P"])
@on_vector
def test_casts_do_not_depend_on_the_chip_that_aclnn_calls_follow(soc):
    aclnn.set_soc(soc)
    same(cast(np.float32([2.5, -1e30]), "int64", R.CAST_ROUND), [3, -(2**63)])
