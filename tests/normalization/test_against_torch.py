"""Seeded calls over dtypes, shapes and strides, against torch in float64."""

import pytest
from hypothesis import given, settings, strategies as st

import aclnn

torch = pytest.importorskip("torch")
functional = torch.nn.functional

quick = settings(max_examples=25)
sizes = st.sampled_from([1, 2, 3, 7, 8, 31, 32, 33, 64, 70])


@st.composite
def tensors(draw, lowest_rank=1):
    shape = draw(st.lists(sizes, min_size=lowest_rank, max_size=3))
    dtype = draw(st.sampled_from([torch.float32, torch.float16, torch.bfloat16]))
    torch.manual_seed(draw(st.integers(0, 1000)))
    order = draw(st.permutations(range(len(shape))))
    return (torch.randn(shape) * 3).to(dtype).permute(order)


def weights(x, shape):
    return (torch.rand(shape) + 0.5).to(x.dtype)


def wide(*arguments):
    return [each.double() if torch.is_tensor(each) else each for each in arguments]


def assert_close(actual, exact, error=4e-6):
    """One rounding to the dtype, and `error` for the float32 steps before it."""
    relative = torch.finfo(actual.dtype).eps / 2 + 2e-6
    torch.testing.assert_close(actual.double(), exact, rtol=relative, atol=error)


@quick
@given(tensors(), st.integers(0, 2))
def test_softmax(x, axis):
    dim = axis % x.ndim
    assert_close(aclnn.apply("aclnnSoftmax", x, dim), x.double().softmax(dim), 1e-7)
    assert_close(aclnn.apply("aclnnLogSoftmax", x, dim), x.double().log_softmax(dim), 1e-6)


@quick
@given(tensors(2))
def test_cross_entropy(x):
    x = x.flatten(1)
    labels = weights(x, x.shape) / 64
    loss, backprop = aclnn.apply("aclnnSoftmaxCrossEntropyWithLogits", x, labels)
    assert_close(loss, functional.cross_entropy(*wide(x, labels), reduction="none"))
    assert_close(backprop, x.double().softmax(1) - labels.double(), 3e-7)


@quick
@given(tensors(), st.integers(1, 2))
def test_rms_norm(x, axes):
    gamma, other = weights(x, x.shape[-axes:]), weights(x, x.shape)
    y, _ = aclnn.apply("aclnnRmsNorm", x, gamma, 0.01)
    assert_close(y, functional.rms_norm(*wide(x, gamma.shape, gamma, 0.01)), 1e-7)
    y, _, total = aclnn.apply("aclnnAddRmsNorm", x, other, gamma, 0.01)
    assert torch.equal(total, x + other)
    assert_close(y, functional.rms_norm(*wide(x.double() + other, gamma.shape, gamma, 0.01)), 1e-7)


@quick
@given(tensors(), st.integers(1, 2))
def test_layer_norm(x, axes):
    shape = tuple(x.shape[-axes:])
    arguments = x, shape, weights(x, shape), weights(x, shape), 0.1
    results = aclnn.apply("aclnnLayerNorm", *arguments)
    for actual, exact in zip(results, torch.native_layer_norm(*wide(*arguments)), strict=True):
        assert_close(actual, exact)


@quick
@given(tensors(2), st.data())
def test_group_norm(x, data):
    batch, channels = x.shape[:2]
    group = data.draw(st.sampled_from([n for n in range(1, channels + 1) if channels % n == 0]))
    rest = weights(x, channels), weights(x, channels), batch, channels, x[0, 0].numel(), group, 0.1
    results = aclnn.apply("aclnnGroupNorm", x, *rest)
    expected = torch.native_group_norm(*wide(x.contiguous(), *rest))
    for actual, exact in zip(results, expected, strict=True):
        assert_close(actual, exact)


@quick
@given(tensors(2))
def test_batch_norm(x):
    weight, bias, mean, variance = weights(x, (4, x.shape[1]))
    y, *_ = aclnn.apply("aclnnBatchNorm", x, weight, bias, mean, variance, False, 0.1, 0.01)
    assert_close(y, functional.batch_norm(*wide(x, mean, variance, weight, bias), eps=0.01))


@quick
@given(tensors(), st.integers(0, 2), st.booleans())
def test_gates(a, axis, uses_tanh):
    dim, b = axis % a.ndim, weights(a, a.shape)
    x = torch.cat([a, b], dim)
    assert_close(aclnn.apply("aclnnSwiGlu", x, dim), functional.silu(a.double()) * b, 1e-7)
    product, gelu = aclnn.apply("aclnnGeGluV3", x, dim, int(uses_tanh), True)
    exact = functional.gelu(a.double(), approximate="tanh" if uses_tanh else "none")
    assert_close(gelu, exact, 1e-6)
    assert_close(product, (gelu if a.dtype is torch.float16 else exact).double() * b, 1e-6)


@quick
@given(tensors(3), st.booleans())
def test_rotary_embedding_multiplies_complex_numbers(real, interleaves):
    def paired(first, second):
        return torch.stack([first, second], -1 if interleaves else -2).flatten(-2)

    imaginary, (cos, sin) = weights(real, real.shape), weights(real, (2, 1, *real.shape[1:]))
    arguments = paired(real, imaginary), paired(cos, cos), paired(sin, sin), int(interleaves)
    exact = torch.complex(*wide(real, imaginary)) * torch.complex(*wide(cos, sin))
    y = aclnn.apply("aclnnRotaryPositionEmbedding", *arguments)
    assert_close(y, paired(exact.real, exact.imag))
