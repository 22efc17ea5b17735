"""The shape APIs give what PyTorch gives, for any view of any shape."""

import pytest
from hypothesis import assume, given, settings, strategies as st

import aclnn

torch = pytest.importorskip("torch")
pad = torch.nn.functional.pad

quickly = settings(max_examples=40)
DTYPES = st.sampled_from([torch.int8, torch.bfloat16, torch.float32, torch.int64])
SMALL = st.integers(-7, 7)


def shapes(least_rank=1, least_size=0):
    return st.lists(st.integers(least_size, 5), min_size=least_rank, max_size=4)


@st.composite
def views(draw, shape, dtype=None):
    """With its axes in any order in memory, and perhaps with gaps."""
    order, step = draw(st.permutations(range(len(shape)))), draw(st.integers(1, 2))
    generator = torch.Generator().manual_seed(draw(st.integers(0, 9)))
    stored = torch.randint(-99, 99, [*(shape[axis] for axis in order), step], generator=generator)
    stored = stored.to(dtype or draw(DTYPES))[..., 0]
    return stored.permute([order.index(axis) for axis in range(len(shape))])


def tensors(**limits):
    return shapes(**limits).flatmap(views)


def dims_of(rank):
    return st.integers(-rank, rank - 1)


def check(data, expected, api, *arguments):
    """Into an inferred output, and into a view."""
    out = data.draw(views(expected.shape, expected.dtype))
    aclnn.call(api, (*arguments, out))
    for found in out, aclnn.apply(api, *arguments):
        torch.testing.assert_close(torch.as_tensor(found), expected, rtol=0, atol=0)


@quickly
@given(shapes(least_size=1), st.lists(st.integers(0, 4), min_size=1, max_size=4), st.data())
def test_cat(shape, extents, data):
    assume(any(extents) and (len(shape) > 1 or all(extents)))
    dim, parts = data.draw(dims_of(len(shape))), []
    for shape[dim] in extents:
        parts.append(data.draw(views(list(shape))))
    check(data, torch.cat(parts, dim), "aclnnCat", parts, dim)


@quickly
@given(shapes(least_rank=0), st.data())
def test_stack(shape, data):
    parts = data.draw(st.lists(views(shape), min_size=1, max_size=3))
    dim = data.draw(dims_of(len(shape) + 1))
    check(data, torch.stack(parts, dim), "aclnnStack", parts, dim)


@quickly
@given(tensors(), SMALL, SMALL, st.integers(1, 3), st.data())
def test_slice(x, start, end, step, data):
    cut = data.draw(dims_of(x.ndim)), start, end, step
    check(data, torch.ops.aten.slice(x, *cut), "aclnnSlice", x, *cut)


@quickly
@given(tensors(), st.data())
def test_flip_and_roll(x, data):
    dims = data.draw(st.lists(dims_of(x.ndim), max_size=3, unique_by=lambda dim: dim % x.ndim))
    check(data, x.flip(dims), "aclnnFlip", x, dims)
    shifts = [data.draw(SMALL) for _ in dims or [0]]
    check(data, x.roll(shifts, dims), "aclnnRoll", x, shifts, dims)


@quickly
@given(tensors(least_rank=0), st.integers(0, 2), st.data())
def test_repeat(x, more_axes, data):
    repeats = [data.draw(st.integers(0, 3)) for _ in range(x.ndim + more_axes)]
    check(data, x.repeat(repeats), "aclnnRepeat", x, repeats)


@quickly
@given(tensors(least_size=1), st.booleans(), st.booleans(), st.data())
def test_repeat_interleave(x, has_dim, is_even, data):
    dim = [data.draw(dims_of(x.ndim))] * has_dim
    extent = x.shape[dim[0]] if has_dim else x.numel()
    repeats = data.draw(st.integers(0, 3) if is_even else views([extent], torch.int64)) % 4
    expected = x.repeat_interleave(repeats, *dim)
    api = "aclnnRepeatInterleave" + "Int" * is_even + "WithDim" * has_dim
    check(data, expected, api, x, repeats, *dim, expected.shape[dim[0] if has_dim else 0])


@quickly
@given(tensors(least_rank=2), SMALL, st.sampled_from(["Tril", "Triu"]), st.data())
def test_triangles(x, diagonal, name, data):
    expected = getattr(torch, name.lower())(x.contiguous(), diagonal)
    check(data, expected, f"aclnn{name}", x, diagonal)
    aclnn.call(f"aclnnInplace{name}", (x, diagonal))
    assert torch.equal(x, expected)


@quickly
@given(tensors(least_size=1), st.data())
def test_constant_pad(x, data):
    pads = []
    for size in x.shape[::-1][: data.draw(st.integers(0, x.ndim))]:
        before = data.draw(st.integers(1 - size, 3))
        pads += [before, data.draw(st.integers(1 - size - min(before, 0), 3))]
    check(data, pad(x, pads, value=7), "aclnnConstantPadNd", x, pads, 7)


@quickly
@given(shapes(least_rank=2, least_size=1).flatmap(lambda shape: views(shape[:3])), st.data())
def test_reflection_pad(x, data):
    width = x.shape[-1]
    pads = [data.draw(st.integers(1 - width, width - 1)) for _ in range(2)]
    assume(width + sum(pads) > 0)
    check(data, pad(x, pads, mode="reflect"), "aclnnReflectionPad1d", x, pads)
