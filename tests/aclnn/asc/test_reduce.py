import functools
import operator

import numpy as np
import pytest

from aclnn import asc
from tests.aclnn.asc.helpers import fails, local, on_vector, same

pytestmark = pytest.mark.parametrize("dtype", ["float16", "float32"])
MASKS = [43, [0xF0F0_0000_8001_00FF, 3]]
PICKS = {"max": max, "min": min}


def tree(values):
    if len(values) == 1:
        return values[0]
    half = 1 << (len(values) - 1).bit_length() - 1
    return tree(values[:half]) + tree(values[half:])


def tensors(dtype, whole=False):
    data = np.random.default_rng(0).standard_normal(2048) * 3
    data = (data.round() if whole else data).astype(dtype)
    expected = np.full(512, 99, dtype)
    scratch = asc.LocalTensor(asc.uint8, addr=16384, tile_size=256)
    return data, expected, local(data), local(expected, address=8192), scratch


def repeats(data, mask, count, block_stride, repeat_stride):
    """For each repeat, its lanes' values, with None in the inactive ones."""
    block = 32 // data.itemsize
    bits = (1 << mask) - 1 if isinstance(mask, int) else mask[0] | mask[1] << 64
    return [
        [
            data[(r * repeat_stride + i // block * block_stride) * block + i % block]
            if bits >> i & 1
            else None
            for i in range(8 * block)
        ]
        for r in range(count)
    ]


def combine(kind, lanes):
    active = [value for value in lanes if value is not None]
    if kind == "sum":
        return tree([active[0].dtype.type(value or 0) for value in lanes])
    return PICKS[kind](active)


def as_bits(index, dtype):
    return np.array(index, f"u{np.dtype(dtype).itemsize}").view(dtype)


@on_vector
def test_the_count_form_adds_repeats_in_sequence(dtype):
    data, expected, src, dst, scratch = tensors(dtype)
    asc.reduce_sum(dst[1:], src, scratch, 2000)
    width = 256 // data.itemsize
    sums = [tree(data[:2000][start : start + width]) for start in range(0, 2000, width)]
    expected[1] = functools.reduce(operator.add, sums)
    same(dst, expected)


@pytest.mark.parametrize("mask", MASKS)
@on_vector
def test_the_mask_form_adds_repeats_by_a_tree(dtype, mask):
    data, expected, src, dst, scratch = tensors(dtype)
    asc.reduce_sum(dst, src, scratch, mask, 11, 9)
    expected[0] = tree([combine("sum", lanes) for lanes in repeats(data, mask, 11, 1, 9)])
    same(dst, expected)


@pytest.mark.parametrize("kind", PICKS)
@pytest.mark.parametrize("mask", [None, *MASKS])
@pytest.mark.parametrize("cal_index", [False, True])
@on_vector
def test_overall_extremes(dtype, kind, mask, cal_index):
    data, expected, src, dst, scratch = tensors(dtype, whole=True)
    form = [300] if mask is None else [mask, 5, 8]
    getattr(asc, f"reduce_{kind}")(dst, src, scratch, *form, cal_index=cal_index)
    rows = [data[:300]] if mask is None else repeats(data, mask, 5, 1, 8)
    lanes = [value for row in rows for value in row]
    expected[0] = combine(kind, lanes)
    if cal_index:
        expected[1] = as_bits(lanes.index(expected[0]), dtype)
    same(dst, expected)


@pytest.mark.parametrize("kind", PICKS)
@pytest.mark.parametrize("order", asc.ReduceOrder)
@on_vector
def test_whole_extremes(dtype, kind, order):
    data, expected, src, dst, _ = tensors(dtype, whole=True)
    getattr(asc, f"whole_reduce_{kind}")(dst, src, MASKS[1], 3, 5, 2, 17, order)
    for r, lanes in enumerate(repeats(data, MASKS[1], 3, 2, 17)):
        value = combine(kind, lanes)
        pair = [value, as_bits(lanes.index(value), dtype)]
        if order is asc.ReduceOrder.ORDER_ONLY_INDEX:
            expected.view(np.uint32)[5 * r] = lanes.index(value)
        elif order is asc.ReduceOrder.ORDER_ONLY_VALUE:
            expected[5 * r] = value
        else:
            expected[10 * r : 10 * r + 2] = pair[:: -1 if order else 1]
    same(dst, expected)


@pytest.mark.parametrize(
    "name",
    ["whole_reduce_sum", "pair_reduce_sum", *[f"block_reduce_{k}" for k in ("sum", *PICKS)]],
)
@pytest.mark.parametrize("mask", MASKS)
@on_vector
def test_groups_with_no_active_lane_write_nothing(dtype, name, mask):
    data, expected, src, dst, _ = tensors(dtype)
    scope, _, kind = name.split("_")
    getattr(asc, name)(dst, src, *((mask, 3) if scope == "whole" else (3, mask)), 2, 2, 17)
    width = 256 // data.itemsize
    groups = {"whole": 1, "block": 8, "pair": width // 2}[scope]
    for r, lanes in enumerate(repeats(data, mask, 3, 2, 17)):
        for g in range(groups):
            group = lanes[g * width // groups : (g + 1) * width // groups]
            if any(value is not None for value in group):
                expected[groups * r * 2 + g] = combine(kind, group)
    same(dst, expected)


@on_vector
def test_dst_is_aligned_to_its_result(dtype):
    _, _, src, dst, scratch = tensors(dtype)
    with fails("dst starts at"):
        asc.reduce_max(dst[1:], src, scratch, 64)
    with fails("dst starts at"):
        asc.block_reduce_sum(dst[4:], src, 1, 64, 1, 1, 8)
    with fails("src starts at"):
        asc.reduce_sum(dst, src[1:], scratch, 64)
