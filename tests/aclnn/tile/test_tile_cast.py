"""Every pair of dtypes in every mode, against exact arithmetic on fractions."""

import math
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest

import aclnn
from aclnn import tile
from aclnn.conformance.inputs import edge_values
from aclnn.reference import formats
from aclnn.reference.values import Values
from aclnn.tile import CastMode, SaturationMode
from executor import FLOATS, Chip, DType
from l0op.tile.cast import targets_of
from tests.aclnn.tile.tile_support import check
from tests.support import refused

NONE, RINT, ROUND, FLOOR, CEIL, TRUNC, ODD = CastMode
ON, OFF = SaturationMode
F32, F16, BF16 = FLOATS
PAIRS = {(s, t): chip for chip in (Chip.A2, Chip.A950) for s in DType for t in targets_of(s, chip)}
# Mantissa bits, and the lowest and highest exponent.
GRIDS = {F32: (23, -126, 127), F16: (10, -14, 15), BF16: (7, -126, 127)}
ROUNDINGS = {
    RINT: round,
    ROUND: lambda q: math.floor(abs(q) + Fraction(1, 2)) * (1 if q > 0 else -1),
    FLOOR: math.floor,
    CEIL: math.ceil,
    TRUNC: math.trunc,
    ODD: lambda q: (math.floor(abs(q)) | (q.denominator > 1)) * (1 if q > 0 else -1),
}


def limits(dtype):
    lowest = 0 if dtype.name.startswith("U") else -(2 ** (dtype.bits - 1))
    return lowest, lowest + 2**dtype.bits - 1


def to_integer(number, dtype, mode, saturate):
    lowest, highest = limits(dtype)
    if not math.isfinite(number):
        return 0 if math.isnan(number) else highest if number > 0 else lowest
    whole = ROUNDINGS[TRUNC if mode in (NONE, ODD) else mode](Fraction(number))
    if saturate:
        return min(max(whole, lowest), highest)
    return (min(max(whole, -(2**63)), 2**63 - 1) - lowest) % 2**dtype.bits + lowest


def to_float(number, dtype, mode, saturate):
    digits, lowest, highest = GRIDS[dtype]
    largest = (2 - 2.0**-digits) * 2.0**highest
    if saturate and dtype is not F32 and not abs(number) <= largest:
        return 0.0 if math.isnan(number) else math.copysign(largest, number)
    if number == 0 or not math.isfinite(number):
        return number
    exponent = number.bit_length() if isinstance(number, int) else math.frexp(number)[1]
    step = Fraction(2) ** (max(exponent - 1, lowest) - digits)
    magnitude = abs(ROUNDINGS[mode](Fraction(number) / step) * step)
    if magnitude > largest:
        inward = mode in (TRUNC, ODD, FLOOR if number > 0 else CEIL)
        magnitude = largest if inward else math.inf
    return math.copysign(magnitude, number)


@cache
def source_values(dtype):
    rng = np.random.default_rng(0)
    if dtype.bits <= 8:
        codes = np.arange(2**dtype.bits).astype(formats.code_type(dtype))
        return Values(dtype, codes - 8 if dtype is DType.INT4 else codes)
    if dtype in FLOATS:
        ties = [1 + 2**-11, 1 + 3 * 2**-11, 1 + 2**-8, 2**-25, 0.49999997, 8388609, 5e12, 3 * 2**31]
        ties += [3.4e38, 2**31 + 256, 2**62, 65519, 1e-45]
        drawn = rng.normal(size=40) * 2.0 ** rng.integers(-20, 40, 40)
        more = Values.of(dtype, np.concatenate([ties, np.negative(ties), drawn]))
        return Values(dtype, np.concatenate([edge_values(dtype).codes, more.codes]))
    lowest, highest = limits(dtype)
    near = [0, 1, 255, 256, 2049, 2051, 32768, 65519, 65520, 2**24 + 1, 2**24 + 3, 2**25 + 1]
    near += [2**31, 2**53 + 1, 2**60 + 2**36, 2**60 + 2**36 + 1, highest, highest + 1]
    numbers = [n for n in (*near, *(-n for n in near)) if lowest <= n <= highest]
    return Values.of(dtype, numbers + rng.integers(lowest, highest, 30).tolist())


@cache
def expected(source, target, mode, satmode):
    x, saturate = source_values(source), satmode is ON
    numbers = (x.codes if "INT" in source.name else x.floats()).tolist()
    if "INT" in target.name:
        return Values.of(target, [to_integer(n, target, mode, saturate) for n in numbers])
    if target not in GRIDS:
        return Values(target, formats.encode(target, x.floats(), saturate=saturate))
    if (source, target) == (DType.INT32, F16):
        mode, saturate = RINT, True
    if mode is NONE or (mode is ODD and (source, target) != (F32, F16)):
        mode = RINT
    return Values.of(
        target, np.array([to_float(n, target, mode, saturate) for n in numbers], float)
    )


def test_every_pair_in_every_mode(machine):
    for (source, target), chip in PAIRS.items():
        aclnn.set_soc(chip.value)
        for modes in product(CastMode, SaturationMode):
            wanted = expected(source, target, *modes)
            check(tile.cast, [source_values(source), target, *modes], wanted)


@pytest.mark.parametrize(
    ("mode", "whole"),
    [
        (NONE, [2, -2, 3]),
        (RINT, [2, -2, 4]),
        (ROUND, [3, -3, 4]),
        (FLOOR, [2, -3, 3]),
        (CEIL, [3, -2, 4]),
        (TRUNC, [2, -2, 3]),
        (ODD, [2, -2, 3]),
    ],
)
def test_known_roundings_at_ragged_lengths(mode, whole, machine):
    for length in (*range(1, 70, 4), 200_001):
        x, wanted = np.resize(np.float32([2.5, -2.5, 3.5]), length), np.resize(whole, length)
        assert np.array_equal(tile.cast(x, "int32", mode), wanted)
        assert np.array_equal(tile.cast(x, "int64", mode), wanted)
        same_dtype = x if mode in (NONE, RINT, ODD) else wanted
        assert np.array_equal(tile.cast(x, tile.DT_FP32, mode), same_dtype)


def test_known_saturations():
    x = np.float16([300, -300, 50, np.inf, -np.inf, np.nan])
    assert tile.cast(x, "int8", satmode=ON).tolist() == [127, -128, 50, 127, -128, 0]
    assert tile.cast(x, "int8").tolist() == [44, -44, 50, 127, -128, 0]
    assert tile.cast(np.int32([2049, 70000, -70000]), "float16").tolist() == [2048, 65504, -65504]


@pytest.mark.parametrize(
    ("soc", "source", "arguments", "mentions"),
    [
        ("Ascend950", "float32", ["int8"], "cast to FLOAT16 first"),
        ("Ascend950", "int32", ["int8"], "no cast to INT8"),
        ("Ascend950", "int8", ["float32"], "no cast to FLOAT,"),
        ("Ascend950", "float64", ["float32"], "x is DOUBLE"),
        ("Ascend950", "float16", ["int4"], "Ascend910B would accept"),
        ("Ascend910B", "float16", ["int4"], "even last dimension"),
        ("Ascend910B", "float32", ["hifloat8"], "Ascend950 would accept"),
        ("Ascend310P", "float32", ["float16"], "has no tile layer"),
        ("Ascend950", "float32", ["real"], "dtype is 'real'"),
        ("Ascend950", "float32", ["int32", 7], "mode is 7"),
        ("Ascend950", "float32", ["int32", ON], "expected the CastMode"),
        ("Ascend950", "float32", ["int32", RINT, True], "satmode is True"),
    ],
)
def test_refusals(soc, source, arguments, mentions):
    aclnn.set_soc(soc)
    length = 3 if "even" in mentions else 8
    with refused(161002, "tile.cast: ", mentions):
        tile.cast(np.ones(length, source), *arguments)
