"""Very long lines, work in place, and the ways in which hosts call these APIs."""

import numpy as np
import pytest

import aclnn

EPSILON = 0.01


def normal(*shape, dtype=np.float32):
    return np.random.default_rng(sum(shape)).normal(1, 2, shape).astype(dtype)


def softmax(x, axis=-1):
    powers = np.exp(x.astype(float))
    return powers / powers.sum(axis, keepdims=True)


def rms_normalized(x):
    return x / np.sqrt(np.square(x, dtype=float).mean(-1, keepdims=True) + EPSILON)


def standardized(x):
    return rms_normalized(x - x.mean(-1, float, keepdims=True))


def assert_close(actual, exact, error=0):
    np.testing.assert_allclose(actual, exact, rtol=2e-6, atol=error)


# Side by side, without padding and with it; then two that do not fit the scratch.
@pytest.fixture(params=[(40, 5), (3, 64), (3, 77), (1, 2**18 + 64), (2, 2**18 + 5)], ids=str)
def x(request):
    aclnn.set_strict(True)
    return normal(*request.param)


def test_softmax_in_place(x):
    logs, exact = x.copy(), softmax(x)
    assert_close(aclnn.apply("aclnnSoftmax", x, -1, out=x), exact)
    assert_close(aclnn.apply("aclnnLogSoftmax", logs, -1, out=logs), np.log(exact), 1e-6)


def test_softmax_down_long_columns():
    x = normal(9000, 40)
    exact = softmax(x, 0)
    assert_close(aclnn.apply("aclnnSoftmax", x, 0, out=x), exact)


def test_cross_entropy_over_its_labels(x):
    labels, shares = softmax(x[:, ::-1]).astype(np.float32), softmax(x)
    exact = -(labels * np.log(shares)).sum(1), shares - labels
    results = aclnn.apply("aclnnSoftmaxCrossEntropyWithLogits", x, labels, out=(None, labels))
    assert_close(results[0], exact[0])
    assert_close(labels, exact[1], 1e-6 * shares.max())


def test_rms_norm_in_place(x):
    gamma = normal(x.shape[1])
    exact = rms_normalized(x) * gamma
    aclnn.apply("aclnnRmsNorm", x, gamma, EPSILON, out=(x, None))
    assert_close(x, exact)


@pytest.mark.parametrize("order", [1, -1])
def test_add_rms_norm_over_both_its_inputs(x, order):
    other, gamma = x[:, ::-1].copy(), normal(x.shape[1])
    total, (y_out, x_out) = x + other, (x, other)[::order]
    aclnn.apply("aclnnAddRmsNorm", x, other, gamma, EPSILON, out=(y_out, None, x_out))
    np.testing.assert_array_equal(x_out, total)
    assert_close(y_out, rms_normalized(total) * gamma)


def test_the_normalized_values_win_where_the_sum_shares_their_memory(x):
    aclnn.set_strict(False)
    other, gamma = x[:, ::-1].copy(), normal(x.shape[1])
    exact = rms_normalized(x + other) * gamma
    aclnn.apply("aclnnAddRmsNorm", x, other, gamma, EPSILON, out=(x, None, x))
    assert_close(x, exact)


def test_layer_norm_in_place(x):
    weight, bias = normal(2, x.shape[1])
    exact = standardized(x) * weight + bias
    aclnn.apply("aclnnLayerNorm", x, x.shape[1:], weight, bias, EPSILON, out=(x, None, None))
    assert_close(x, exact, 1e-5)


def test_group_norm_of_channels_that_straddle_pieces():
    x, (gamma, beta) = normal(1, 6, 70001), normal(2, 6)
    exact = standardized(x.reshape(2, -1)).reshape(x.shape) * gamma[:, None] + beta[:, None]
    aclnn.apply("aclnnGroupNorm", x, gamma, beta, 1, 6, 70001, 2, EPSILON, out=(x, None, None))
    assert_close(x, exact, 1e-5)


def test_group_norm_with_misaligned_statistics_that_overlap():
    aclnn.set_strict(False)
    x, memory = normal(1, 6, 50), np.zeros(16, np.uint8)
    mean, rstd = (memory[at : at + 12].view(np.float32).reshape(1, 3) for at in (0, 3))
    y = np.empty_like(x)
    size, executor = aclnn.aclnnGroupNormGetWorkspaceSize(
        x, None, None, 1, 6, 50, 3, EPSILON, y, mean, rstd
    )
    assert size == 0
    aclnn.aclnnGroupNorm(None, size, executor, None)
    assert_close(y, standardized(x.reshape(3, -1)).reshape(x.shape), 1e-6)
    assert not memory[15]


@pytest.mark.parametrize("mode", range(4))
@pytest.mark.parametrize("length", [12, 64])
def test_part_of_each_head_turns_in_place_without_a_workspace(mode, length):
    heads, (cos, sin) = normal(1, 3, 2, 80), normal(2, 1, 3, 1, length)
    part, expected = heads[..., :length], heads.copy()
    expected[..., :length] = aclnn.apply(
        "aclnnRotaryPositionEmbedding", part.copy(), cos, sin, mode
    )
    size, executor = aclnn.aclnnRotaryPositionEmbeddingGetWorkspaceSize(part, cos, sin, mode, part)
    assert size == 0
    aclnn.aclnnRotaryPositionEmbedding(None, size, executor, None)
    np.testing.assert_array_equal(heads, expected)


@pytest.mark.parametrize("length", [5, 100])
def test_a_row_has_the_same_bits_in_any_batch(length):
    x = normal(50, length)
    alone, together = (aclnn.apply("aclnnSoftmax", each, -1) for each in (x[41:42], x))
    np.testing.assert_array_equal(alone[0], together[41])


def test_softmax_rounds_to_the_dtype_of_self():
    y = aclnn.apply("aclnnSoftmax", np.zeros(3, np.float16), 0, out=np.empty(3, np.float32))
    assert y.tolist() == [float(np.float16(1 / 3))] * 3


@pytest.mark.parametrize("soc", ["Ascend950", "Ascend910B", "Ascend310P"])
def test_add_rms_norm_rounds_between_its_steps_before_the_950(soc):
    aclnn.set_soc(soc)
    (x1, x2), gamma = normal(2, 8, 500, dtype=np.float16), normal(500, dtype=np.float16)
    y, *_ = aclnn.apply("aclnnAddRmsNorm", x1, x2, gamma, EPSILON)
    once = (rms_normalized(x1.astype(float) + x2) * gamma).astype(np.float16)
    stepwise = rms_normalized(x1 + x2).astype(np.float16) * gamma
    expected, other = (once, stepwise) if soc == "Ascend950" else (stepwise, once)
    assert (y == expected).mean() > 0.99
    assert (y == other).mean() < 0.9
