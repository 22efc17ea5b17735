"""Reductions, scans and sorts of any view give what PyTorch gives."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import aclnn

torch = pytest.importorskip("torch")

FLOATS = [torch.float32, torch.float16, torch.bfloat16]
INTEGERS = [torch.int8, torch.uint8, torch.int16, torch.int32, torch.int64]
REALS = [*FLOATS, torch.float64, *INTEGERS]
COMPLEX = [torch.complex64, torch.complex128]
# On either side of a vector, a span, a short line, a panel and a group.
SIZES = [1, 2, 3, 7, 8, 17, 31, 32, 33, 97, 128, 130, 513, 1025, 2100, 20011]

examples = settings(max_examples=40)


@pytest.fixture(autouse=True)
def _on_the_950():
    aclnn.set_soc("Ascend950")


@st.composite
def views(draw, dtypes):
    """A permuted, stepped or broadcast view, with many ties, and some of its dims."""
    shape = []
    for _ in range(draw(st.integers(1, 4))):
        shape.append(draw(st.sampled_from([n for n in SIZES if n * np.prod(shape) < 70000])))
    dtype, seed = draw(st.sampled_from(dtypes)), draw(st.integers(0, 999))
    steps = [draw(st.sampled_from([1, 1, 1, 1, 2, 0])) for _ in shape]
    stored = [size * step or 1 for size, step in zip(shape, steps, strict=True)]
    x = torch.from_numpy(np.random.default_rng(seed).integers(-60, 60, stored))
    x = x * (1 - 2j) if dtype.is_complex else x
    x = (x / 8 if dtype.is_floating_point else x).to(dtype)
    x = x[tuple(slice(None, None, step or 1) for step in steps)].expand(shape)
    axes = range(len(shape))
    x = x.permute(draw(st.permutations(axes)))
    dims = draw(st.lists(st.sampled_from(axes), min_size=1, unique=True))
    return x, [dim - len(shape) * draw(st.booleans()) for dim in dims]


def wide(x):
    return x.to(torch.complex128 if x.is_complex() else torch.float64)


def assert_same(actual, expected):
    torch.testing.assert_close(actual, expected, rtol=0, atol=0, equal_nan=True)


def with_nans(x):
    return x.masked_fill(x == 3, torch.nan) if x.is_floating_point() else x


@examples
@given(views(REALS + COMPLEX), st.booleans())
def test_sum(view, keep):
    x, dims = view
    # Eighths add up exactly in any order.
    total = wide(x).sum(dims, keep) if x.dtype not in INTEGERS else x.sum(dims, keep)
    assert_same(aclnn.apply("aclnnReduceSum", x, dims, keep, x.dtype), total.to(x.dtype))


@examples
@given(views([*FLOATS, torch.float64, *COMPLEX]), st.booleans())
def test_mean(view, keep):
    x, dims = view
    mean = aclnn.apply("aclnnMean", x, dims, keep, x.dtype)
    torch.testing.assert_close(mean, wide(x).mean(dims, keep).to(x.dtype))


@examples
@given(views(REALS), st.booleans())
def test_product(view, keep):
    x, (dim, *_) = view
    x = torch.where(x < 0, -1, 1).to(x.dtype) if x.is_floating_point() else x | 1
    product = aclnn.apply("aclnnProdDim", x, dim, keep, x.dtype)
    assert_same(product, x.prod(dim, keep).to(x.dtype))


@examples
@given(views([*REALS, torch.bool]), st.booleans())
def test_extrema_and_truth(view, keep):
    x, dims = view
    for each in x, with_nans(x):
        assert_same(aclnn.apply("aclnnAmax", each, dims, keep), each.amax(dims, keep))
        assert_same(aclnn.apply("aclnnAmin", each, dims, keep), each.amin(dims, keep))
    assert_same(aclnn.apply("aclnnAll", x, dims, keep), x.all(dims, keep).bool())
    assert_same(aclnn.apply("aclnnAny", x == 1, dims, keep), (x == 1).any(dims, keep))


@examples
@given(views(REALS), st.booleans())
def test_positions(view, keep):
    x, (dim, *_) = view
    for each in x, with_nans(x):
        assert_same(aclnn.apply("aclnnArgMax", each, dim, keep), each.argmax(dim, keep))
        assert_same(aclnn.apply("aclnnArgMin", each, dim, keep), each.argmin(dim, keep))
    if x.dtype in FLOATS:
        assert_same(tuple(aclnn.apply("aclnnMinDim", x, dim, keep)), tuple(x.min(dim, keep)))


@examples
@given(views(FLOATS), st.sampled_from([0.0, 1.0, 2.0, 3.5, -1.0, np.inf, -np.inf]))
def test_norm(view, p):
    x, dims = view
    expected = torch.linalg.vector_norm(wide(x), p, dims).to(x.dtype)
    torch.testing.assert_close(aclnn.apply("aclnnNorm", x, p, dims, False), expected)


@examples
@given(views(FLOATS), st.integers(0, 1))
@pytest.mark.filterwarnings("ignore:.*degrees of freedom")
def test_spread(view, correction):
    x, dims = view
    for api, peer in ("aclnnVarMean", torch.var_mean), ("aclnnStdMeanCorrection", torch.std_mean):
        expected = [each.to(x.dtype) for each in peer(wide(x), dims, correction=correction)]
        results = aclnn.apply(api, x, dims, correction, False)
        torch.testing.assert_close(list(results), expected, equal_nan=True)


@examples
@given(views(REALS + COMPLEX))
def test_cumsum(view):
    x, (dim, *_) = view
    exact = x.long() if x.dtype in INTEGERS else wide(x)
    assert_same(aclnn.apply("aclnnCumsum", x, dim, x.dtype), exact.cumsum(dim).to(x.dtype))
    after = exact.flip(dim).cumsum(dim).flip(dim) - exact
    assert_same(aclnn.apply("aclnnCumsumV2", x, dim, True, True), after.to(x.dtype))


@examples
@given(views(REALS), st.booleans(), st.sampled_from([1, 2, 50, 65, 1000]))
def test_sort_and_topk(view, down, k):
    x, (dim, *_) = view
    x, k = with_nans(x), min(k, x.shape[dim])
    expected = tuple(x.sort(dim=dim, descending=down, stable=True))
    if x.dtype is not torch.float64:
        assert_same(tuple(aclnn.apply("aclnnSort", x, True, dim, down)), expected)
    best = aclnn.apply("aclnnTopk", x, k, dim, down, True)
    assert_same(tuple(best), tuple(each.narrow(dim, 0, k) for each in expected))
