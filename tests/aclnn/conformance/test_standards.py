"""Each criterion just inside and just outside its limits, and what a mismatch shows."""

import numpy as np
import pytest

from aclnn.conformance.judging.comparison import compare
from aclnn.conformance.judging.elements import inputs_at
from aclnn.conformance.judging.standards import Standard, Tolerance
from aclnn.conformance.record import all_records
from aclnn.reference.bounds import near
from aclnn.reference.values import Values
from executor import DType

RECORDS = all_records()
F32, F16, I8, I32 = DType.FLOAT, DType.FLOAT16, DType.INT8, DType.INT32
SINGLE, MIXED = Standard("single_bm"), Standard("mixed")


def mismatch(standard, dtype, expected, wrong, count=1, api="aclnnQuantize"):
    """Of 1000 elements, the last `count` are `wrong`."""
    record = RECORDS[api]
    nulls = [None] * len(record.spec.parameters())
    actual = Values.of(dtype, [expected] * (1000 - count) + [wrong] * count)
    return compare(record, nulls, standard, "y", actual, Values.of(dtype, [expected] * 1000))[1]


@pytest.mark.parametrize(
    ("standard", "dtype", "expected", "inside", "outside"),
    [
        (Standard("binary"), F32, np.nan, (-np.nan, 1), (0, 1)),
        (Standard("binary"), F32, 0.0, (0.0, 1), (-0.0, 1)),
        (SINGLE, F16, 256, (257, 1), (257.25, 1)),
        (SINGLE, F16, 0, (2**-8, 250), (2**-8, 251)),
        (SINGLE, F32, np.inf, (np.inf, 1), (-np.inf, 1)),
        (Standard("single_bm", terms=2048), F16, 256, (258, 1), (258.25, 1)),
        (Standard("single_bm", terms=16384), F32, 512, (513, 1), (513.01, 1)),
        (Standard("single_bm", kind="high_precision"), F32, 2**14, (2**14 + 1, 1), (2**14 + 2, 1)),
        (Standard("single_bm", limits={"fp16_error": 0.5}), F16, 2, (3, 1), (3.01, 1)),
        (Standard("close"), F16, 1, (np.nan, 1), (np.nan, 2)),
        (Standard("close"), F32, 1, (1.00009, 1000), (1.00011, 1)),
        (Standard("close", [Tolerance(0.1, 0, 1)]), F32, 10, (12, 1000), (12.1, 1)),
        (Standard("binary", [Tolerance(0.1, 0, 0)]), F32, 10, (10.9, 1), (11.1, 1)),
        (MIXED, F32, 1, (1.009, 10), (1.009, 11)),
        (MIXED, F32, 100, (100.009, 1000), (100.011, 1)),
        (MIXED, F32, 1, (1, 1), (np.nan, 1)),
        (Standard("stat_rel_err"), F32, 1, (1.001, 100), (1.001, 130)),
        (Standard("stat_rel_err"), F32, 1, (1.0012, 1), (1.0013, 1)),
        (Standard("cosine"), F32, 1, (0, 19), (0, 21)),
        (SINGLE, I8, -127, (-128, 1000), (127, 1)),
        (SINGLE, I32, 2**30, (2**30 + 1, 1000), (2**30 + 2, 1)),
        (SINGLE, DType.INT64, 2**62, (2**62, 1), (2**62 + 1, 1)),
        (SINGLE, DType.FLOAT8_E4M3FN, 8, (10, 1), (10, 2)),
        (SINGLE, DType.FLOAT8_E4M3FN, 8, (9, 1000), (10, 1000)),
    ],
)
def test_limits(standard, dtype, expected, inside, outside):
    assert mismatch(standard, dtype, expected, *inside) is None
    assert mismatch(standard, dtype, expected, *outside).index == (1000 - outside[1],)


def test_int32_is_a_sum_or_eight_int4_by_the_api():
    assert mismatch(SINGLE, I32, 5, 6, api="aclnnQuantMatmulV3").criterion == "binary"
    assert mismatch(SINGLE, I32, 0, 0x1F100000, api="aclnnAscendQuant") is None
    worst = mismatch(SINGLE, I32, 0, 0x00000E00, api="aclnnAscendQuant")
    assert (worst.index, worst.actual) == ((999 * 8 + 2,), "-2")


def test_the_histogram_counts_every_element():
    record, actual = RECORDS["aclnnCast"], Values.of(F32, [0, 0, 1, 1.5, 4, np.nan])
    differing, found = compare(record, [None] * 3, MIXED, "y", actual, Values.blank(F32, [6]))
    assert found.histogram == {"0": 2, "[1, 2)": 2, "[2, 4)": 0, "[4, 8)": 1, "Inf or NaN": 1}
    assert (differing, found.index) == (4, (5,))


def test_the_inputs_behind_an_element():
    square, row = Values.of(I8, [[1, 2], [3, 4]]), Values.of(F16, [0.5, 2])
    quantize, matmul = (RECORDS[api].spec for api in ("aclnnQuantize", "aclnnQuantMatmulV4"))
    found = inputs_at(quantize, [square, row, None, I8, 0, square], (2, 2), (1, 0))
    assert found == {"x[1, 0]": "3", "scales[1]": "2 (0x4000)", "dtype": "INT8", "axis": "0"}
    arguments = [square, square, row, None, row, None, False, True, square]
    found = inputs_at(matmul, arguments, (2, 2), (1, 0))
    assert (found["x1[1, :]"], found["x2[0, :]"]) == ("[3, 4]", "[1, 2]")
    assert {"scale[0]", "pertokenScaleOptional[1]"} < set(found)


def test_a_references_bound_stands_for_equal_bits_and_a_looser_standard_still_counts():
    record, expected = RECORDS["aclnnCast"], near(F32, [1.0, 1.0], ulps=2)

    def judged(standard, ulps):
        actual = Values.of(F32, [1 + 2**-23, 1 + ulps * 2**-23])
        return compare(record, [None] * 3, standard, "y", actual, expected)

    assert judged(Standard("binary"), 2) == judged(MIXED, 3) == (2, None)
    _, found = judged(Standard("binary"), 3)
    assert (found.criterion, found.index) == ("bound", (1,))
    assert found.complaint.startswith("1 of 2 elements")
