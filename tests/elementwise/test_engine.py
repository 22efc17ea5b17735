"""The loop engine on any strides and broadcasts, against NumPy, however it is run."""

from functools import partial
from itertools import product

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import aclnn
from tests.support import running_on

BF16 = ml_dtypes.bfloat16
WAYS = [
    *({"isa": isa, "threads": n} for isa, n in product(aclnn.available_isas(), (1, 3))),
    {"fusion": False},
]
SHAPES = st.lists(st.sampled_from([1, 2, 3, 5, 8, 17, 64, 130, 300, 2100]), max_size=5).filter(
    lambda shape: np.prod(shape) < 150_000
)


def draw_view(data, shape, dtype):
    """Its axes lie in any order, and step by 1, -1 or 2. All of its base is zero."""
    order = data.draw(st.permutations(range(len(shape))))
    steps = [data.draw(st.sampled_from([1, 1, 1, 1, -1, 2])) for _ in shape]
    base = np.zeros([shape[axis] * abs(steps[axis]) for axis in order], dtype)
    slices = tuple(slice(None, None, step) for step in steps)
    return base, base.transpose(np.argsort(order))[(*slices, ...)]


def draw_input(data, shape, dtype, broadcasts=True):
    if broadcasts:
        kept = shape[data.draw(st.integers(0, len(shape))) :]
        shape = [data.draw(st.sampled_from([size, size, 1])) for size in kept]
    _, x = draw_view(data, shape, dtype)
    x[...] = np.random.default_rng(x.size).uniform(1, 11, shape)
    return x


def assert_every_way_gives(expected, base, out, call):
    """No expected element is zero, so that a write beside the view shows."""
    for way in WAYS:
        base[...] = 0
        with running_on(**way):
            call()
        assert out.tobytes() == expected.tobytes(), way
        assert np.count_nonzero(base) == out.size, way


@settings(max_examples=80)
@given(st.data(), SHAPES, st.sampled_from([np.uint8, np.float16, np.int32, np.int64, complex]))
def test_any_view_is_broadcast_to_any_view(data, shape, dtype):
    x, (base, out) = draw_input(data, shape, dtype), draw_view(data, shape, dtype)
    expected = np.broadcast_to(x, shape)
    assert_every_way_gives(expected, base, out, lambda: aclnn.call("aclnnInplaceCopy", (out, x)))


@settings(max_examples=80)
@given(
    st.data(),
    SHAPES,
    st.sampled_from(
        [
            (np.float32, np.float32, np.float32, np.float32),
            (BF16, BF16, BF16, BF16),
            (BF16, np.float32, np.float32, BF16),
            (np.int8, np.float16, np.float16, np.float64),
            (np.uint8, np.int16, np.int16, np.int64),
            (np.float64, np.complex64, complex, np.complex64),
        ]
    ),
)
def test_any_views_are_multiplied_with_every_rounding(data, shape, dtypes):
    first, second, promoted, result = dtypes
    a, b = draw_input(data, shape, first, broadcasts=False), draw_input(data, shape, second)
    a, b = data.draw(st.permutations([a, b]))
    base, out = draw_view(data, shape, result)
    expected = np.asarray(a.astype(promoted) * b.astype(promoted)).astype(result)
    assert_every_way_gives(expected, base, out, lambda: aclnn.call("aclnnMul", (a, b, out)))


@settings(max_examples=40)
@given(st.data(), SHAPES, st.sampled_from([np.float32, np.float16]))
def test_any_view_is_updated_in_place(data, shape, dtype):
    start, other = draw_input(data, shape, dtype, False), draw_input(data, shape, np.float32)
    base, x = draw_view(data, shape, dtype)

    def add():
        x[...] = start
        aclnn.call("aclnnInplaceAdd", (x, other, 1))

    assert_every_way_gives(np.asarray(start.astype("f4") + other, dtype), base, x, add)


@pytest.mark.parametrize("dtype", [np.int8, np.float16, np.float32, np.float64])
def test_two_transposed_sources_over_many_tiles(dtype):
    a, b = np.random.default_rng(0).integers(1, 11, (2, 1030, 517)).astype(dtype)
    out = np.zeros((517, 1030), dtype)
    assert_every_way_gives((a * b).T, out, out, lambda: aclnn.call("aclnnMul", (a.T, b.T, out)))


@pytest.mark.parametrize("length", range(1, 35))
def test_short_rows_of_every_length(length):
    for dtype in np.int8, np.int16, np.int32, np.int64:
        x = np.random.default_rng(0).integers(1, 11, (301, 40)).astype(dtype)
        rows, column, base = x[:, :length], x[:, -1:], np.zeros_like(x)
        out = base[:, 1 : 1 + length]
        call = partial(aclnn.call, "aclnnMul", (rows, column, out))
        assert_every_way_gives(rows * column, base, out, call)


@pytest.mark.parametrize("dtype", [np.float32, np.float16, BF16, np.float64])
def test_a_copy_keeps_the_bits_of_nans_and_arithmetic_makes_them_canonical(dtype, machine):
    codes = f"u{np.dtype(dtype).itemsize}"
    x = np.full((9, 9), np.iinfo(codes).max, codes).view(dtype)
    out = np.empty_like(x)
    aclnn.call("aclnnInplaceCopy", (out, x.T))
    assert out.tobytes() == x.tobytes()
    aclnn.call("aclnnMul", (x.T, x, out))
    assert out.tobytes() == np.full_like(x, np.nan).tobytes()


def test_any_byte_but_zero_is_true(machine):
    flags = np.uint8([0, 1, 2, 128, 255]).view(bool)
    assert aclnn.cast(flags, "float32").tolist() == [0, 1, 1, 1, 1]


def test_an_output_that_overlaps_itself_keeps_the_last_row(machine):
    x, base = np.arange(300 * 700, dtype=np.int32).reshape(300, 700), np.zeros(700, np.float32)
    aclnn.cast(x, "float32", out=np.lib.stride_tricks.as_strided(base, x.shape, (0, 4)))
    assert np.array_equal(base, x[-1])


@pytest.mark.parametrize("dtype", [np.int8, np.float16, np.int32, np.int64, complex])
@pytest.mark.parametrize("batch", [1, 40, 3000])
def test_many_short_axes_in_reverse_order(dtype, batch):
    x = np.random.default_rng(0).integers(1, 99, (batch, 2, 3, 2, 2, 5)).astype(dtype)
    x = x.transpose(0, 5, 4, 3, 2, 1)
    base = np.zeros((*x.shape[:-1], 3), dtype)
    out = base[..., :2]
    assert_every_way_gives(x, base, out, lambda: aclnn.call("aclnnInplaceCopy", (out, x)))


@pytest.mark.parametrize("dtype", [np.float32, BF16, np.float64, np.int64])
def test_every_length_of_a_last_vector_in_place(dtype):
    for length in range(1, 50):
        start, x = np.arange(1, length + 1).astype(dtype), np.zeros(length, dtype)

        def double(x=x, start=start):
            x[...] = start
            aclnn.call("aclnnInplaceAdd", (x, x, 1))

        assert_every_way_gives(start + start, x, x, double)
