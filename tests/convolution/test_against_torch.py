"""Seeded calls over dtypes, geometries and layouts, against torch in float64."""

import pytest
from hypothesis import assume, given, settings, strategies as st

import aclnn
from aclnn.conformance.placement import Strided
from aclnn.conformance.records.convolution.convolution import Convolution, call
from aclnn.conformance.trial import Trial
from aclnn.reference.values import Values
from tests.support import refused, running_on

torch = pytest.importorskip("torch")
functional = torch.nn.functional

quick = settings(max_examples=30)
dtypes = st.sampled_from([torch.float32, torch.float16, torch.bfloat16])
#: Around a panel, and past a tile.
sides = st.sampled_from([1, 2, 3, 7, 16, 17, 33])


def pairs(lowest, highest):
    return st.tuples(*[st.integers(lowest, highest)] * 2)


def drawn(draw, shape, dtype):
    """Dense, channels last, or with gaps."""
    x = torch.randn(*shape, 2).to(dtype)[..., 0]
    views = [x.contiguous(), x.movedim(1, -1).contiguous().movedim(-1, 1), x]
    return views[draw(st.sampled_from([0, 0, 1, 2]))]


@st.composite
def planes(draw):
    torch.manual_seed(draw(st.integers(0, 1000)))
    return drawn(draw, (2, 3, draw(sides), draw(sides)), draw(dtypes))


def assert_close(actual, exact, error=1e-6):
    """One rounding to the dtype, and `error` for the float32 steps before it."""
    relative = torch.finfo(actual.dtype).eps / 2
    torch.testing.assert_close(actual.double(), exact, rtol=relative, atol=error)


def torchs_or_refusal(theirs, ours):
    """Both results, unless torch refuses the geometry; then so must we."""
    try:
        expected = theirs()
    except RuntimeError:
        with refused(161002):
            ours()
        assume(False)
    return ours(), expected


@settings(max_examples=80)
@given(st.data(), dtypes, st.integers(1, 2), st.booleans())
def test_convolution(data, dtype, rank, transposed):
    draw = data.draw
    torch.manual_seed(draw(st.integers(0, 1000)))
    groups, taken, given = (
        draw(st.sampled_from(choices)) for choices in ([1, 2, 17], [1, 2, 30], [1, 2, 13])
    )
    kernel, stride, dilation = (draw(pairs(1, most))[:rank] for most in (4, 4, 3))
    padding = draw(pairs(0, 3))[:rank]
    extra = [draw(st.integers(0, max(each) - 1)) for each in zip(stride, dilation, strict=True)]
    x = drawn(draw, (2, groups * taken, *(draw(sides) for _ in kernel)), dtype)
    channels = (groups * taken, given) if transposed else (groups * given, taken)
    weight, bias = drawn(draw, (*channels, *kernel), dtype), torch.randn(groups * given).to(dtype)
    geometry = stride, padding, dilation, transposed, extra if transposed else [0] * rank, groups
    found, exact = torchs_or_refusal(
        lambda: torch.convolution(x.double(), weight.double(), bias.double(), *geometry),
        lambda: aclnn.apply("aclnnConvolution", x, weight, bias, *geometry, 0),
    )
    assert_close(found, exact, 2e-6 + 2e-7 * weight.numel() / len(bias))


@pytest.mark.parametrize(("channels", "kernel"), [(300, 1), (60, 3)])
@pytest.mark.parametrize("side", [7, 23])
def test_a_convolution_deeper_and_wider_than_a_tile(channels, kernel, side):
    torch.manual_seed(0)
    x, weight = torch.randn(3, channels, side, side), torch.randn(25, channels, kernel, kernel)
    padding = [kernel // 2] * 2
    found = aclnn.apply(
        "aclnnConvolution", x, weight, None, [1, 1], padding, [1, 1], False, None, 1, 0
    )
    assert_close(found, functional.conv2d(x.double(), weight.double(), padding=padding), 1e-4)


def test_a_convolution_of_views_needs_no_workspace():
    with running_on(strict=False):
        *inputs, out, mode = call(None)
        views = [Strided.stepped(each) if isinstance(each, Values) else each for each in inputs]
        assert Trial(Convolution, [*views, out, mode]).plan().workspace_size == 0


@quick
@given(planes(), pairs(1, 4), pairs(1, 4), pairs(0, 1), st.booleans(), st.booleans())
def test_avg_pool(x, kernel, stride, padding, ceil_mode, counts_padding):
    window = kernel, stride, padding, ceil_mode, counts_padding
    found, exact = torchs_or_refusal(
        lambda: functional.avg_pool2d(x.double(), *window),
        lambda: aclnn.apply("aclnnAvgPool2d", x, *window, 0, 0),
    )
    assert_close(found, exact)


@quick
@given(planes(), pairs(1, 20))
def test_adaptive_avg_pool(x, size):
    exact = functional.adaptive_avg_pool2d(x.double(), size)
    assert_close(aclnn.apply("aclnnAdaptiveAvgPool2d", x, size), exact)


@quick
@given(planes(), pairs(1, 4), pairs(1, 4), pairs(0, 1), pairs(1, 2), st.booleans())
def test_max_pool(x, kernel, stride, padding, dilation, ceil_mode):
    x.round_().masked_fill_(x == 2, torch.nan).masked_fill_(x < 0, -torch.inf)
    assume(min(x.shape[2:]) >= max(dilation))  # Else a window may miss every element.
    window = kernel, stride, padding, dilation, ceil_mode
    (y, indices), expected = torchs_or_refusal(
        lambda: functional.max_pool2d_with_indices(x.double().contiguous(), *window),
        lambda: aclnn.apply("aclnnMaxPool2dWithIndices", x, *window),
    )
    exactly = {"rtol": 0, "atol": 0, "equal_nan": True}
    torch.testing.assert_close((y.double(), indices.long()), expected, **exactly)
    if dilation == (1, 1):
        plain = aclnn.apply("aclnnMaxPool", x, kernel, stride, 0, padding, (), int(ceil_mode))
        torch.testing.assert_close(plain, y, **exactly)


@quick
@given(planes(), pairs(1, 3), pairs(1, 3), pairs(0, 4), pairs(1, 3))
def test_im2col(x, kernel, dilation, padding, stride):
    window = kernel, dilation, padding, stride
    found, expected = torchs_or_refusal(
        lambda: functional.unfold(x, *window), lambda: aclnn.apply("aclnnIm2col", x, *window)
    )
    assert torch.equal(found, expected)


@quick
@given(planes(), pairs(1, 60))
def test_upsample_nearest(x, size):
    expected = functional.interpolate(x.float().contiguous(), size)
    assert torch.equal(aclnn.apply("aclnnUpsampleNearest2d", x, size).float(), expected)


@quick
@given(planes(), st.tuples(*[st.sampled_from([1.0, 1.1, 1.7, 2.0, 2.3, 3.0])] * 2))
def test_upsample_nearest_by_scales(x, scales):
    expected = functional.interpolate(x.float().contiguous(), scale_factor=scales)
    found = aclnn.apply("aclnnUpsampleNearest2dV2", x, tuple(expected.shape[2:]), *scales)
    assert torch.equal(found.float(), expected)
