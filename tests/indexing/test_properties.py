"""Random shapes, views and indices, against NumPy's advanced indexing and against torch."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import aclnn

SHAPES = st.lists(st.integers(1, 6), min_size=1, max_size=4)
SEEDS = st.integers(0, 2**32)
DTYPES = st.sampled_from([np.float32, np.float64, np.int16, np.int64, np.uint8])
ABSENT = np.empty(0, np.float32)
quickly = settings(max_examples=60)


def view(rng, values):
    """The same elements, with the axes in any order, and some with gaps or reversed."""
    order = rng.permutation(values.ndim)
    steps = rng.choice([1, 1, 2, -1], values.ndim)
    memory = np.zeros((np.array(values.shape, int) * abs(steps))[order], values.dtype)
    result = memory.transpose(np.argsort(order))[(*(slice(None, None, s) for s in steps), ...)]
    result[...] = values
    return result


def numbers(rng, shape, dtype):
    return view(rng, rng.integers(0, 9, shape).astype(dtype))


def subscript(rng, shape):
    """A list of indices for us, and the same for NumPy."""
    common = rng.integers(1, 4, rng.integers(0, 3))
    present = rng.random(rng.integers(1, len(shape), endpoint=True)) < 0.6
    present[-1] = True
    ours = [
        view(rng, rng.integers(-n, n, np.where(rng.random(len(common)) < 0.3, 1, common)))
        if is_present
        else ABSENT
        for is_present, n in zip(present, shape, strict=False)
    ]
    return ours, tuple(slice(None) if item is ABSENT else item for item in ours)


@quickly
@given(SHAPES, DTYPES, SEEDS)
def test_index_is_numpys(shape, dtype, seed):
    rng = np.random.default_rng(seed)
    x, (ours, numpys) = numbers(rng, shape, dtype), subscript(rng, shape)
    out = numbers(rng, x[numpys].shape, dtype)
    np.testing.assert_array_equal(aclnn.apply("aclnnIndex", x, ours, out=out), x[numpys])


@quickly
@given(SHAPES, DTYPES, st.booleans(), SEEDS)
def test_index_put_is_numpys(shape, dtype, accumulate, seed):
    rng = np.random.default_rng(seed)
    x, (ours, numpys) = numbers(rng, shape, dtype), subscript(rng, shape)
    values, expected = numbers(rng, x[numpys].shape[rng.integers(3) :], dtype), x.copy()
    full = np.broadcast_to(values, x[numpys].shape)
    targets = np.arange(x.size).reshape(shape)[numpys]
    for target, value in zip(np.ravel(targets), full.flat, strict=True):
        expected.flat[target] = value + accumulate * expected.flat[target]
    aclnn.apply("aclnnIndexPutImpl", x, ours, values, accumulate, False)
    np.testing.assert_array_equal(x, expected)


@quickly
@given(SHAPES, DTYPES, SEEDS)
def test_the_rest_are_torchs(shape, dtype, seed):
    torch = pytest.importorskip("torch")
    rng = np.random.default_rng(seed)
    x, dim = numbers(rng, shape, dtype), int(rng.integers(-len(shape), len(shape)))
    extent = shape[dim]
    index = view(rng, rng.integers(extent, size=[rng.integers(n) + 1 for n in shape]))
    rows, distinct = view(rng, rng.integers(extent, size=5)), rng.permutation(extent)
    src, source = numbers(rng, shape, dtype), view(rng, np.take(x, rows, dim))
    mask = numbers(rng, shape[1:], np.uint8) > 4
    for api, peer, arguments in [
        ("Gather", torch.gather, (x, dim, index)),
        ("IndexSelect", torch.index_select, (x, dim, rows)),
        ("Embedding", torch.embedding, (x.reshape(shape[0], -1), index % shape[0])),
        ("IndexCopy", torch.index_copy, (x, dim, distinct, src)),
        ("IndexAdd", lambda *a: torch.index_add(*a[:-1], alpha=3), (x, dim, rows, source, 3)),
        ("ScatterAdd", torch.scatter_add, (x, dim, index, src)),
        ("Scatter", lambda *a: torch.scatter_reduce(*a[:-1], "amax"), (x, dim, index, src, 3)),
        ("ScatterValue", lambda *a: torch.scatter(*a[:-1]), (x, dim, index, 7, 0)),
        ("MaskedSelect", torch.masked_select, (x, np.asarray(mask))),
        ("Nonzero", torch.nonzero, (x,)),
    ]:
        theirs = [torch.tensor(a.copy()) if isinstance(a, np.ndarray) else a for a in arguments]
        result = aclnn.apply(f"aclnn{api}", *arguments)
        np.testing.assert_array_equal(result, peer(*theirs).numpy(), api, strict=True)


@pytest.mark.parametrize("rows", [2, 100_000], ids=["dense", "sparse"])
def test_16_bit_sums_are_rounded_once(rows):
    x = np.full((rows, 2), 2048, np.float16)
    aclnn.apply(
        "aclnnIndexPutImpl", x, [np.ones(100, np.int64)], np.ones((), np.float16), True, False
    )
    assert x[:2].tolist() == [[2048, 2048], [2148, 2148]]


@pytest.mark.parametrize("dim", [0, 1])
def test_duplicates_go_in_order_on_any_number_of_threads(dim, machine):
    rng = np.random.default_rng(0)
    index, src = rng.integers(3, size=(400, 600)), rng.normal(size=(400, 600)).astype(np.float32)
    at = list(np.indices(index.shape))
    at[dim] = index
    x, sums = np.zeros_like(src), np.zeros_like(src)
    np.add.at(sums, tuple(at), src)
    np.testing.assert_array_equal(aclnn.apply("aclnnScatterAdd", x, dim, index, src), sums)
    last = aclnn.apply("aclnnScatter", x, dim, np.zeros_like(index), src, 0)
    np.testing.assert_array_equal(last.take(0, dim), src.take(-1, dim))


def test_only_the_selected_rows_of_a_strided_table_cost_anything():
    table, at = np.zeros((4096, 512), np.float16)[:, ::2], np.array([5, 9, 5])
    rows = np.ones((3, 256), np.float16)
    assert aclnn.aclnnEmbeddingGetWorkspaceSize(table, at, rows)[0] == 0
    assert aclnn.aclnnInplaceIndexCopyGetWorkspaceSize(table, 0, at, rows)[0] == 0
    assert aclnn.aclnnIndexPutImplGetWorkspaceSize(table, [at], rows, False, False)[0] == 0
    assert aclnn.aclnnIndexPutImplGetWorkspaceSize(table, [at], rows, True, False)[0] < 20_000


def test_self_may_be_out_and_the_source_too():
    aclnn.set_strict(True)
    x = np.arange(4, dtype=np.float32)
    aclnn.apply("aclnnScatterAdd", x, 0, np.array([1, 2, 3, 0]), x, out=x)
    assert x.tolist() == [3, 1, 3, 5]
