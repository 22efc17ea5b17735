"""The operations that work on bytes as they lie, and the two ways from float to int64."""

import numpy as np
import pytest

import aclnn

pytestmark = pytest.mark.usefixtures("machine")

# Every pair of bytes, and then enough to leave a tail after the whole vectors.
LEFT, RIGHT = (np.arange(65536 + 61).astype("<u2").view(np.uint8)[i::2].copy() for i in (0, 1))


@pytest.mark.parametrize("dtype", [np.int8, np.uint8])
def test_bytes_wrap(dtype):
    a, b = LEFT.view(dtype), RIGHT.view(dtype)
    assert np.array_equal(aclnn.apply("aclnnAdd", a, b, 1), a + b)
    assert np.array_equal(aclnn.apply("aclnnSub", a, b, 1), a - b)
    assert np.array_equal(aclnn.apply("aclnnMul", a, b), a * b)


def test_any_byte_but_zero_is_true():
    a, b = LEFT.view(bool), RIGHT.view(bool)
    for api, arguments, expected in [
        ("aclnnLogicalAnd", (a, b), np.logical_and(LEFT, RIGHT)),
        ("aclnnLogicalOr", (a, b), np.logical_or(LEFT, RIGHT)),
        ("aclnnLogicalNot", (a,), LEFT == 0),
    ]:
        assert aclnn.apply(api, *arguments).tobytes() == expected.tobytes()


def test_floats_beside_and_beyond_int32_truncate_to_int64():
    values = np.float32([-2.75, 2**31 - 128, 2**31, -(2**31), -(2**31) - 256, 2**62])
    x = np.concatenate([values.repeat(64), np.tile(values, 11)])
    assert np.array_equal(aclnn.apply("aclnnCast", x, "int64"), x.astype(np.int64))
