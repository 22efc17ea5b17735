"""Sorts of lines that outgrow a thread's scratch, and of orders that trouble other algorithms."""

import numpy as np
import pytest

import aclnn

LENGTH = 70001
_RISING = np.arange(LENGTH, dtype=np.float32)
LINES = {
    "rising": _RISING,
    "falling": -_RISING,
    "organ pipe": np.minimum(_RISING, _RISING[::-1]),
    "constant": _RISING * 0,
    "few values": _RISING % 3,
    "random": np.random.default_rng(0).standard_normal(LENGTH, np.float32),
}


def test_long_lines_sort_stably(machine):
    x = np.stack(list(LINES.values()))
    values, indices = aclnn.apply("aclnnSort", x, False, 1, True)
    np.testing.assert_array_equal(indices, np.argsort(-x, 1, kind="stable"))
    np.testing.assert_array_equal(values, -np.sort(-x, 1))


@pytest.mark.parametrize("k", [1, 64, 65, 30000, LENGTH])
@pytest.mark.parametrize("name", LINES)
def test_topk_is_the_start_of_the_stable_sort(name, k):
    x = LINES[name]
    for largest in False, True:
        _, indices = aclnn.apply("aclnnTopk", x, k, 0, largest, False)
        np.testing.assert_array_equal(indices, np.argsort(-x if largest else x, kind="stable")[:k])


@pytest.mark.parametrize("k", [3, 70])
@pytest.mark.parametrize("first", [np.nan, np.inf, -np.inf, -0.0, 0.0, 1e-45, -1e-45])
def test_any_value_can_be_the_one_to_beat(first, k, machine):
    others = np.random.default_rng(0).choice([np.nan, np.inf, -np.inf, 0, -0.0, 1e-45, -1], 500)
    x = np.concatenate([np.full(400, first), others]).astype(np.float32)
    keys = np.unique(x, return_inverse=True)[1]
    for largest in False, True:
        _, indices = aclnn.apply("aclnnTopk", x, k, 0, largest, True)
        expected = np.argsort(-keys if largest else keys, kind="stable")[:k]
        np.testing.assert_array_equal(indices, expected)


def test_topk_holds_only_candidates():
    x, outputs = np.zeros(10**7, np.float32), (np.empty(50, np.float32), np.empty(50, np.int64))
    size, _ = aclnn.aclnnTopkGetWorkspaceSize(x, 50, 0, True, True, *outputs)
    assert size == 0


def test_values_keep_their_bits():
    bits = np.array([0xFFC00001, 0x80000000, 0x7F800000, 0, 0x7FC00002], np.uint32)
    values, indices = aclnn.apply("aclnnSort", bits.view(np.float32), True, 0, False)
    assert indices.tolist() == [1, 3, 2, 0, 4]
    np.testing.assert_array_equal(values.view(np.uint32), bits[indices])
