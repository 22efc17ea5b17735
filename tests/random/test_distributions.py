"""The draws follow their laws. Each bound is passed by true draws about 999 times in 1,000."""

from itertools import permutations
from math import erf, sqrt

import ml_dtypes
import numpy as np
import pytest

import aclnn
from tests.support import refused

N = 200_000
both_modes = pytest.mark.parametrize("mode", [0, 1])


def drawn(api, dtype, *numbers, mode=0, offset=0):
    aclnn.set_pytorch_random(mode)
    x = np.empty(N, dtype)
    aclnn.call(f"aclnnInplace{api}", (x, *numbers, 2024, offset))
    return x


def assert_uniform(shares):
    """Kolmogorov and Smirnov's test."""
    assert np.abs(np.sort(shares) - np.arange(len(shares)) / len(shares)).max() < 1.95 / sqrt(N)


def assert_frequencies(found, chances):
    """Pearson's test, with Wilson and Hilferty's quantile."""
    counts, expected = np.bincount(found, minlength=len(chances)), len(found) * np.array(chances)
    possible = expected > 0
    assert not counts[~possible].any()
    spread = 2 / 9 / (freedom := possible.sum() - 1)
    bound = freedom * (1 - spread + 3.1 * sqrt(spread)) ** 3
    assert ((counts - expected)[possible] ** 2 / expected[possible]).sum() < bound


@both_modes
def test_uniform(mode):
    assert_uniform((drawn("Uniform", np.float32, -3.0, 5.0, mode=mode) + 3) / 8)


@both_modes
@pytest.mark.parametrize("dtype", [np.float16, ml_dtypes.bfloat16])
def test_a_narrow_float_stays_below_1(mode, dtype):
    x = drawn("Uniform", dtype, 0.0, 1.0, mode=mode).astype(float)
    assert x.min() >= 0 and 0.99 < x.max() < 1


@both_modes
def test_normal(mode):
    x = drawn("Normal", np.float32, 2.0, 3.0, mode=mode)
    assert_uniform([(1 + erf((each - 2) / 3 / sqrt(2))) / 2 for each in x.tolist()])
    later = drawn("Normal", np.float32, 2.0, 3.0, mode=mode, offset=4)
    for a, b in (x[::2], x[1::2]), (x, later):
        assert abs(np.corrcoef(a, b)[0, 1]) < 3.3 / sqrt(len(a))


@both_modes
def test_whole_numbers(mode):
    assert_frequencies(drawn("Random", np.int32, 3, 13, mode=mode), [0] * 3 + [0.1] * 10)


@pytest.mark.parametrize(("mode", "chances"), [(0, [0, 0.25, 0.5, 0.25]), (1, [0.25] * 4)])
def test_a_range_across_zero_is_even_only_in_mode_1(mode, chances):
    assert_frequencies(drawn("Random", np.int8, -2, 2, mode=mode) + 2, chances)


@both_modes
def test_bounds_that_a_float_would_round_outward_move_inward(mode):
    x = drawn("Random", np.float16, 4097, 4200, mode=mode)
    assert x.min() >= 4097 and x.max() < 4200


@pytest.mark.parametrize(("dtype", "last"), [(bool, 1), (np.int8, 127), (np.float16, 2048)])
def test_without_bounds(dtype, last):
    assert_frequencies(
        drawn("RandomWithoutFromTo", dtype).astype(int), [1 / (last + 1)] * (last + 1)
    )


WEIGHTS = np.float32([0, 4, 1, 0, 3, 0])


def test_samples_with_replacement():
    assert_frequencies(aclnn.apply("aclnnMultinomial", WEIGHTS, N, True, 1, 0), WEIGHTS / 8)


def test_ordered_pairs_without_replacement():
    rows = np.broadcast_to(WEIGHTS, (N // 10, 6))
    first, second = aclnn.apply("aclnnMultinomial", rows, 2, False, 1, 0).T
    chances = np.zeros((6, 6))
    for a, b in permutations(range(6), 2):
        chances[a, b] = WEIGHTS[a] / 8 * WEIGHTS[b] / (8 - WEIGHTS[a])
    assert_frequencies(6 * first + second, chances.ravel())


@pytest.mark.parametrize("replacement", [False, True])
@pytest.mark.parametrize(
    ("row", "phrase"),
    [
        ([1, np.nan, 1], "nan at place 1 of row 1"),
        ([1, 1, -2], "-2 at place 2 of row 1"),
        ([np.inf, 1, 1], "inf at place 0 of row 1"),
        ([0, 0, 0], "row 1 of self adds up to 0"),
    ],
)
def test_bad_weights_are_named_and_give_positions_in_the_row(row, phrase, replacement):
    arguments = np.float32([[1, 2, 3], row]), 2, replacement, 0, 0
    assert set(aclnn.apply("aclnnMultinomial", *arguments).ravel()) <= {0, 1, 2}
    aclnn.set_strict(True)
    with refused(507035, phrase):
        aclnn.apply("aclnnMultinomial", *arguments)
