"""Outputs whose shape depends on the data, from Python. The C side is programs/nonzero.c."""

import numpy as np
import pytest

import aclnn
from tests.support import refused

X = np.array([[0, 1.5, -0.0], [np.nan, 0, 2]], np.float32)
COORDINATES = [[0, 1], [1, 0], [1, 2]]


def test_apply_returns_the_true_shape():
    assert aclnn.apply("aclnnNonzero", X).tolist() == COORDINATES
    assert aclnn.apply("aclnnNonzeroV2", X).T.tolist() == COORDINATES
    assert aclnn.apply("aclnnMaskedSelect", X, X > 0).tolist() == [1.5, 2]
    assert aclnn.apply("aclnnNonzero", np.zeros((2, 3), bool)).shape == (0, 2)


def test_phase_two_waits_for_the_stream_and_retags_out():
    x, stream = np.zeros_like(X), aclnn.Stream()
    out = aclnn.Tensor.from_buffer(np.full(12, -7), "int64", (2, 6))
    size, executor = aclnn.aclnnNonzeroV2GetWorkspaceSize(x, out)
    assert out.shape == (2, 6)
    aclnn.apply("aclnnInplaceCopy", x, X, stream=stream)
    aclnn.aclnnNonzeroV2(np.empty(size, np.uint8), size, executor, stream)
    assert (out.shape, out.strides, out.storage_shape) == ((2, 3), (3, 1), (2, 3))
    assert out.numpy().T.tolist() == COORDINATES


def test_such_an_executor_cannot_repeat():
    _, executor = aclnn.aclnnNonzeroGetWorkspaceSize(X, np.empty((6, 2), np.int64))
    with refused(561000, "shape of out depends on the data"):
        executor.set_repeatable()


@pytest.mark.parametrize("api", ["aclnnNonzero", "aclnnNonzeroV2"])
def test_out_need_only_have_room(api):
    assert aclnn.apply(api, X, out=np.empty(6, np.int64)).size == 6
    memory = np.full(8, -7)
    with refused(507035, "3 elements are not zero, but out has room for 2"):
        aclnn.apply(api, X, out=memory[:5])
    assert (memory == -7).all()


def test_a_strided_out_is_misuse():
    aclnn.set_strict(True)
    with refused(161002, "written densely"):
        aclnn.aclnnNonzeroGetWorkspaceSize(X, np.empty((2, 6), np.int64).T)


def test_apply_never_writes_between_the_elements_of_an_array():
    aclnn.set_strict(False)
    memory = np.full(12, -7, np.float32)
    with refused(161002, "expected a contiguous array"):
        aclnn.apply("aclnnMaskedSelect", X, X > 0, out=memory[::2])
    assert (memory == -7).all()


def test_writing_densely_never_leaves_the_buffer():
    aclnn.set_strict(False)
    with refused(161002, "covers bytes 20 to 44 of a buffer of 24"):
        aclnn.call("aclnnMaskedSelect", (X, X > 0, np.empty(6, np.float32)[::-1]))


def test_a_mask_indexes_as_torch_npu_makes_it():
    """Its rows of coordinates are views of one buffer, and an absent index has self's dtype."""
    x = np.arange(24).reshape(4, 2, 3) % 5 == 0
    indices = [np.empty(0, bool), *aclnn.apply("aclnnNonzeroV2", X)]
    np.testing.assert_array_equal(aclnn.apply("aclnnIndex", x, indices), x[:, X != 0])
