"""A bound must let through just what it says."""

import numpy as np
import pytest

from aclnn.reference.bounds import misses, near, partly
from aclnn.reference.values import Values
from executor import DType

F16, BF16, F32, F64 = DType.FLOAT16, DType.BF16, DType.FLOAT, DType.DOUBLE


def missed(actual, expected):
    return misses(Values.of(expected.dtype, actual), expected).tolist()


@pytest.mark.parametrize(
    ("dtype", "step"), [(F16, 2**-9), (BF16, 2**-6), (F32, 2**-22), (F64, 2**-51)]
)
def test_ulps_are_those_of_the_dtype(dtype, step):
    actual = 3 + step * np.array([-3, -2, 0, 2, 3])
    assert missed(actual, near(dtype, [3.0] * 5, ulps=2)) == [1, 0, 0, 0, 1]


def test_an_error_adds_to_the_ulps_of_its_own_element():
    assert missed([1.5, 1.5], near(F32, [1.0, 1.0], error=[0.5, 0.25])) == [0, 1]


def test_a_bound_reaches_across_an_overflow_but_excuses_no_true_infinity_or_nan():
    expected = near(F16, [65504, 65530, np.inf, np.nan, 1, 60000], ulps=1)
    assert missed([np.inf, 65504, 65504, 1, np.nan, np.inf], expected) == [0, 0, 1, 1, 1, 1]
    assert missed([np.inf, 1e308], near(F64, [1.0, 1e308], ulps=1)) == [1, 0]


def test_complex_numbers_miss_by_their_distance():
    expected = near(DType.COMPLEX64, [1 + 0j] * 2, ulps=1)
    assert missed([1 + 2**-23 * 1j, 1 + 2**-22 * 1j], expected) == [0, 1]


def test_a_nan_in_one_part_does_not_excuse_the_other():
    expected = Values.of(DType.COMPLEX128, [complex(np.nan, 1)] * 2)
    assert missed([complex(-np.nan, 1), complex(np.nan, 2)], expected) == [0, 1]


def test_a_partial_output_is_exact_where_it_is_compared():
    expected = partly(Values.of(DType.INT64, [2**60] * 3), [True, True, False])
    assert missed([2**60, 2**60 + 1, 0], expected) == [0, 1, 0]
