"""Our own transcendental functions against float64, with the same bytes on each instruction set."""

import math
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest

import aclnn

erfc = np.vectorize(math.erfc, otypes=[float])


def over_one_plus_exp(x, argument):
    """The exponential overflows as it does in float32."""
    power = np.exp(-argument)
    return x / (1 + np.where(power >= 2.0**128, np.inf, power))


def gelu_tanh(x):
    return over_one_plus_exp(x, math.sqrt(8 / math.pi) * (x + 0.044715 * x**3))


# The API and its attributes, the function in float64, and the bound in ulps of float32.
FUNCTIONS = {
    ("Exp",): (np.exp, 2),
    ("Exp2",): (np.exp2, 2),
    ("Expm1",): (np.expm1, 2),
    ("Log",): (np.log, 2),
    ("Log2",): (np.log2, 2),
    ("Log10",): (np.log10, 2),
    ("Log1p",): (np.log1p, 2),
    ("Sin",): (np.sin, 2),
    ("Cos",): (np.cos, 2),
    ("Tan",): (np.tan, 2),
    ("Tanh",): (np.tanh, 2),
    ("Erf",): (np.vectorize(math.erf, otypes=[float]), 2),
    ("Sqrt",): (np.sqrt, 0.5),
    ("Rsqrt",): (lambda x: 1 / np.sqrt(x), 2),
    ("Sigmoid",): (lambda x: over_one_plus_exp(1, x), 3),
    ("Silu",): (lambda x: over_one_plus_exp(x, x), 3),
    ("Gelu",): (gelu_tanh, 4),
    ("GeluV2", 0): (lambda x: x / 2 * erfc(-x / math.sqrt(2)), 6),
}
each_function = pytest.mark.parametrize("call", FUNCTIONS, ids=lambda call: call[0])
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

SPECIAL = np.float32(
    [0, 1e-45, 2**-126, 0.5, 1 - 2**-24, 1, 1 + 2**-23, 2, 3, 10, 2**24 - 1, 3.4e38]
)
SPECIAL = np.concatenate([SPECIAL, -SPECIAL, np.float32([np.inf, -np.inf, np.nan])])


def on_every_isa(api, *arguments):
    results = []
    for isa in aclnn.available_isas():
        aclnn.set_isa(isa)
        results.append(aclnn.apply(f"aclnn{api}", *arguments))
    assert len({result.tobytes() for result in results}) == 1
    return results[0]


def spacing(exact, dtype):
    info = ml_dtypes.finfo(dtype)
    return np.ldexp(1.0, np.frexp(np.maximum(abs(exact), float(info.tiny)))[1] - 1 - info.nmant)


def assert_within(actual, exact, error, *arguments):
    """Where the exact value is NaN or rounds to infinity, so must `actual`. Zeros have signs."""
    found, rounded = actual.astype(float), exact.astype(actual.dtype).astype(float)
    is_near = np.where(np.isfinite(rounded), abs(found - exact) <= error, found == rounded)
    has_sign = np.signbit(found) == np.signbit(exact)
    wrong = np.flatnonzero(~np.where(np.isnan(exact), np.isnan(found), is_near & has_sign))[:3]
    assert not wrong.size, ([each[wrong] for each in arguments], found[wrong], exact[wrong])


def check(call, x):
    function, ulps = FUNCTIONS[call]
    wide = x.astype(float)
    exact = function(wide)
    error = ulps * spacing(exact, np.float32)
    if call[0].startswith("Gelu"):
        tail = np.minimum(2**-22 * abs(wide), 2**-11 * abs(exact)) + 2.0**-120
        error = np.where(wide < 0, tail, error)
    if x.dtype != np.float32:
        error += spacing(exact, x.dtype) / 2
    assert_within(on_every_isa(call[0], x, *call[1:]), exact, error, wide)


def any_floats(rng, count):
    return rng.integers(0, 2**32, count, np.uint32).view(np.float32)


@each_function
@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
def test_every_16_bit_input(call, dtype):
    check(call, np.arange(2**16, dtype=np.uint16).view(dtype))


@each_function
@pytest.mark.parametrize("count", [2**15, pytest.param(2**19, marks=pytest.mark.slow)])
def test_float32(call, count):
    rng = np.random.default_rng(0)
    spans = [rng.uniform(-limit, limit, count) for limit in (2, 20, 160, 1e7)]
    check(call, np.concatenate([SPECIAL, any_floats(rng, count), *spans], dtype=np.float32))


@pytest.mark.parametrize("name", ["Sin", "Cos", "Tan"])
def test_angles_next_to_a_multiple_of_a_right_angle(name):
    # The last is the float32 that comes closest to one.
    angles = np.append(np.arange(1, 6_400_000, 61) * (np.pi / 2), 16367173 * 2.0**72)
    check((name,), angles.astype(np.float32))


def test_logarithms_of_powers_of_the_base_are_whole():
    for name, base, powers in ("Log2", 2.0, range(-149, 128)), ("Log10", 10.0, range(11)):
        assert on_every_isa(name, np.float32(base ** np.array(powers))).tolist() == list(powers)


def pairs(x, y):
    """With every pair of the special values, and random bits."""
    first, second = any_floats(np.random.default_rng(1), (2, 2**14))
    grid = np.meshgrid(SPECIAL, SPECIAL)
    parts = (x, first, grid[0].ravel()), (y, second, grid[1].ravel())
    return [np.concatenate(each, dtype=np.float32) for each in parts]


def test_pow_is_within_one_ulp():
    rng = np.random.default_rng(0)
    bases = rng.uniform(0, 4, 2**16)
    x, y = pairs(bases, rng.uniform(-155, 135, bases.size) / np.log2(bases))
    exact = x.astype(float) ** y.astype(float)
    assert_within(on_every_isa("PowTensorTensor", x, y), exact, spacing(exact, np.float32), x, y)


def test_pow_is_exact_where_the_result_is_a_float():
    cases = [(x, y, Fraction(x) ** y) for x in range(-40, 41) if x for y in range(-20, 24)]
    cases = [case for case in cases if Fraction(float(np.float32(case[2]))) == case[2]]
    cases += [(root**2, 1.5, root**3) for root in range(256)]
    x, y, exact = np.array(cases, np.float32).T
    np.testing.assert_array_equal(on_every_isa("PowTensorTensor", x, y), exact)


def test_fmod_is_exact():
    rng = np.random.default_rng(0)
    divisors = rng.uniform(-3, 3, 2**15).astype(np.float32)
    # Quotients that are nearly whole, so that some round up.
    x, y = pairs(divisors * np.rint(2 ** np.linspace(0, 25, divisors.size)), divisors)
    exact = np.fmod(x.astype(float), y.astype(float))
    assert_within(on_every_isa("FmodTensor", x, y), exact, 0, x, y)


def test_sqrt_is_correctly_rounded_for_every_mantissa():
    x = np.arange(0x3F800000, 0x40800000, dtype=np.uint32).view(np.float32)
    assert np.array_equal(aclnn.apply("aclnnSqrt", x), np.sqrt(x))
