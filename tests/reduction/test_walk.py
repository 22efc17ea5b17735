"""What the walk promises: fixed bytes, accuracy, no copy, and work for every thread."""

import numpy as np
import pytest

import aclnn

CALLS = {
    "aclnnReduceSum": lambda dims: (dims, False, "float32"),
    "aclnnAmin": lambda dims: (dims, False),
    "aclnnNorm": lambda dims: (2.5, dims, False),
    "aclnnStd": lambda dims: (dims, 1, False),
    "aclnnArgMax": lambda dims: (dims[0], False),
    "aclnnCumsum": lambda dims: (dims[0], "float32"),
}
# One line, long lines, whole vectors, columns, short lines, few channels, and two reduced axes.
SPLIT = [
    ((300007,), [0]),
    ((67, 4099), [1]),
    ((301, 576), [1]),
    ((263, 1031), [0]),
    ((90001, 3), [1]),
    ((90001, 3), [0]),
    ((301, 5, 203), [0, 2]),
]


@pytest.mark.parametrize("api", CALLS)
@pytest.mark.parametrize(("shape", "dims"), SPLIT, ids=str)
def test_bytes_depend_on_neither_threads_nor_instruction_set(api, shape, dims):
    x = np.random.default_rng(0).standard_normal(shape, np.float32)
    results = set()
    for isa in aclnn.available_isas():
        for threads in 1, 3:
            aclnn.set_isa(isa)
            aclnn.set_num_threads(threads)
            results.add(aclnn.apply(api, x, *CALLS[api](dims)).tobytes())
    assert len(results) == 1


@pytest.mark.parametrize(("shape", "dims"), SPLIT, ids=str)
def test_work_that_threads_share_is_right(shape, dims):
    x = np.random.default_rng(1).standard_normal(shape, np.float32) + 10
    exact, axes = x.astype(float), tuple(dims)
    variance, mean = aclnn.apply("aclnnVarMean", x, dims, 1, False)
    np.testing.assert_allclose(mean, exact.mean(axes), rtol=1e-6)
    np.testing.assert_allclose(variance, exact.var(axes, ddof=1), rtol=1e-5, atol=1e-9)
    np.testing.assert_array_equal(aclnn.apply("aclnnArgMax", x, dims[0], False), x.argmax(dims[0]))


@pytest.mark.parametrize("columns", [1, 3, 40])
def test_long_sums_stay_accurate(columns):
    """One by one, float32 would be off by a tenth."""
    count, tenth = 2**24 // columns, np.float32(0.1)
    x = np.broadcast_to(np.full(columns, tenth), (count, columns))
    total = aclnn.apply("aclnnReduceSum", x, [0], False, "float32")
    np.testing.assert_allclose(total, count * float(tenth), rtol=1e-6)


def test_long_running_sums_stay_accurate():
    x = np.full(10**6, 0.1, np.float32)
    running = aclnn.apply("aclnnCumsum", x, 0, "float32")
    np.testing.assert_allclose(running, x.astype(float).cumsum(), rtol=1e-7)


def test_a_view_is_read_where_it_lies():
    x = np.arange(60000, dtype=np.int32).reshape(20, 30, 100)[::-1, ::2].transpose(2, 0, 1)
    out = np.empty(20, np.int64)
    size, executor = aclnn.aclnnReduceSumGetWorkspaceSize(x, [0, 2], False, "int64", out)
    assert size == 0
    aclnn.aclnnReduceSum(None, 0, executor, None)
    np.testing.assert_array_equal(out, x.sum((0, 2)))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("dim", [0, 1])
def test_nans_are_canonical(dtype, dim):
    x = np.tile(np.array([1, np.inf, -np.inf, 1, -np.nan], dtype), (5, 1))
    for api, *arguments in ("aclnnCumsum", dim, dtype), ("aclnnReduceSum", [dim], False, dtype):
        result = aclnn.apply(api, x, *arguments)
        assert {nan.tobytes() for nan in result[np.isnan(result)]} == {dtype(np.nan).tobytes()}
