"""The life of an executor, and the mistakes around it."""

import threading
import traceback

import numpy as np
import pytest

import aclnn
from tests.support import refused

ONE = np.ones(1, np.float32)
X = np.float32([[1, 3], [2, 4]]).T


def planned():
    out = np.full((2, 2), 99, np.int8)
    size, executor = aclnn.aclnnQuantizeGetWorkspaceSize(X, ONE, None, aclnn.ACL_INT8, 1, out)
    return size, executor, out


def test_intermediates_live_in_the_callers_workspace():
    size, executor, out = planned()
    workspace = np.zeros(size, np.uint8)
    assert (out == 99).all()
    aclnn.aclnnQuantize(workspace, size, executor, None)
    assert out.tolist() == [[1, 2], [3, 4]]
    assert workspace[:16].view(np.float32).tolist() == [1, 2, 3, 4]


def test_the_printed_plan_shows_launches_and_workspace():
    out = np.empty((2, 2), np.uint8)
    _, executor = aclnn.aclnnQuantizeGetWorkspaceSize(X, np.float16([1, 2]), None, "uint8", -1, out)
    assert str(executor).splitlines() == [
        "aclnnQuantize on Ascend950: 3 launches",
        "  0  Contiguous() x: FLOAT [2, 2] strides [1, 2] -> t0: FLOAT [2, 2]",
        "  1  Cast(dst_type=FLOAT) scales: FLOAT16 [2] -> t1: FLOAT [2]",
        "  2  Quantize(dtype=torch.quint8, axis=1) t0: FLOAT [2, 2], t1: FLOAT [1, 2], null"
        " -> out: UINT8 [2, 2]",
        "workspace: 1024 bytes",
        "  t0  offset 0, 16 bytes, launches 0 to 2",
        "  t1  offset 512, 8 bytes, launches 1 to 2",
    ]


@pytest.mark.parametrize(
    ("workspace", "claimed", "status", "phrase"),
    [
        (bytearray(512), 511, 161002, "workspaceSize is 511, but this executor needs 512"),
        (bytearray(100), 512, 161002, "workspace holds 100 bytes"),
        (None, 512, 161001, "workspace is null"),
        (None, 0, 161002, "needs 512"),
        (bytes(512), 512, 161002, "workspace is read-only"),
        (np.zeros(1024, np.uint8)[::2], 512, 161002, "expected contiguous memory"),
        (4096, 512, 161002, "workspace is a int"),
        (bytearray(512), -1, 161002, "workspaceSize is -1"),
        (bytearray(512), "512", 161002, "workspaceSize is '512'"),
    ],
    ids=range(9),
)
def test_a_bad_workspace_is_refused(workspace, claimed, status, phrase):
    _, executor, out = planned()
    with refused(status, "aclnnQuantize", phrase):
        aclnn.aclnnQuantize(workspace, claimed, executor, None)
    assert (out == 99).all()


def test_a_workspace_over_an_argument_is_refused():
    workspace = np.zeros(512, np.int8)
    out = workspace[100:104].reshape(2, 2)
    size, executor = aclnn.aclnnQuantizeGetWorkspaceSize(X, ONE, None, aclnn.ACL_INT8, 1, out)
    with refused(161002, "workspace overlaps out"):
        aclnn.aclnnQuantize(workspace, size, executor, None)
    assert not workspace.any()


def test_phase_2_uses_the_executor_up():
    size, executor, out = planned()
    aclnn.aclnnQuantize(bytearray(size), size, executor, None)
    out[:] = 99
    with refused(161002, "set_repeatable"):
        aclnn.aclnnQuantize(bytearray(size), size, executor, None)
    assert (out == 99).all()


def test_what_is_no_executor_or_stream_is_refused():
    with refused(161001, "executor is None"):
        aclnn.aclnnQuantize(None, 0, None, None)
    with refused(161002, "executor is 7"):
        aclnn.aclnnQuantize(None, 0, 7, None)
    with refused(161002, "stream is 7"):
        aclnn.quantize(X, ONE, stream=7)


def test_another_apis_phase_2_runs_the_plan_unless_strict():
    size, executor, out = planned()
    aclnn.aclnnCast(bytearray(size), size, executor, None)
    assert out[1, 1] == 4
    aclnn.set_strict(True)
    size, executor, out = planned()
    with refused(161002, "came from aclnnQuantizeGetWorkspaceSize"):
        aclnn.aclnnCast(bytearray(size), size, executor, None)


def test_a_repeatable_executor_follows_new_addresses():
    size, executor, out = planned()
    executor.set_repeatable()
    aclnn.aclnnQuantize(bytearray(size), size, executor, None)
    new_out = np.empty_like(out)
    executor.rebind(x=(X.T * 10).T, out=new_out)
    aclnn.aclnnQuantize(bytearray(size), size, executor, None)
    assert (out.tolist(), new_out.tolist()) == ([[1, 2], [3, 4]], [[10, 20], [30, 40]])


@pytest.mark.parametrize(
    ("tensors", "phrase"),
    [
        ({"x": np.ones((2, 2), np.float32)}, "only the address can change"),
        ({"out": np.ones((2, 2), np.uint8)}, "only the address can change"),
        ({"zeroPoints": ONE}, "it has x, scales, out"),
        ({"x": None}, "expected a tensor"),
    ],
)
def test_rebinding_changes_only_addresses(tensors, phrase):
    _, executor, _ = planned()
    with refused(161002, "set_repeatable"):
        executor.rebind(**tensors)
    executor.set_repeatable()
    with refused(161002, phrase):
        executor.rebind(**tensors)


def test_an_output_frozen_after_phase_1_is_refused():
    size, executor, out = planned()
    out.flags.writeable = False
    with refused(161002, "out is read-only"):
        aclnn.aclnnQuantize(bytearray(size), size, executor, None)


def test_strict_mode_gives_every_plan_with_launches_a_workspace():
    aclnn.set_strict(True)
    for count, expected in (4, 512), (0, 0):
        x = np.ones(count, np.float32)
        assert aclnn.aclnnCastGetWorkspaceSize(x, "int8", x.astype(np.int8))[0] == expected


@pytest.mark.parametrize(
    ("changes", "phrase"),
    [
        ({"axis": 1.0}, "axis is 1.0; expected an integer that fits int32_t"),
        ({"axis": True}, "axis is True"),
        ({"axis": 2**31}, "axis is 2147483648"),
        ({"axis": 2**70}, "axis is 1180591620717411303424"),
        ({"axis": ONE}, "axis is a tensor"),
        ({"axis": "\udc80"}, "axis is"),
        ({"axis": object()}, "axis is <object"),
        ({"dtype": "int7"}, "dtype is 'int7'; expected a dtype"),
        ({"dtype": 1234}, "dtype is UNDEFINED"),
        ({"scales": 0.5}, "scales is 0.5; expected a tensor"),
        ({"scales": [0.5]}, "scales is a list; expected a NumPy array"),
        ({"scales": np.float32(0.5)}, "scales is a float32; expected a NumPy array"),
    ],
    ids=range(12),
)
def test_a_mistyped_argument_is_named_without_pydantic(changes, phrase):
    out = np.empty((2, 2), np.int8)
    valid = {"x": X, "scales": ONE, "zeroPoints": None, "dtype": 2, "axis": 1, "out": out}
    with pytest.raises(aclnn.AclnnError, match="aclnnQuantize: 161002") as caught:
        aclnn.aclnnQuantizeGetWorkspaceSize(**{**valid, **changes})
    assert phrase in str(caught.value)
    assert "ValidationError" not in "".join(traceback.format_exception(caught.value))


def test_numpy_scalars_and_dtypes_are_attributes():
    out = np.empty((2, 2), np.int8)
    for dtype in np.int8, np.dtype("int8"), "int8", "ACL_INT8", np.int32(2):
        aclnn.call("aclnnQuantize", (X, ONE, None, dtype, np.int64(1), out))
    assert out.tolist() == [[1, 2], [3, 4]]


def test_an_unknown_api_or_argument_count_is_refused():
    with refused(561003, "aclnnNothing", "no such API"):
        aclnn.get_workspace_size("aclnnNothing", X)
    with refused(161002, "got 1 arguments; expected 3: self, dtype, out"):
        aclnn.get_workspace_size("aclnnCast", X)


def test_no_memory_for_the_workspace_is_an_error():
    vast = np.broadcast_to(ONE, [2**25, 2**25])
    out = np.lib.stride_tricks.as_strided(np.int8([0]), vast.shape, [0, 0])
    with refused(207001, "no memory for a workspace"):
        aclnn.quantize(vast, ONE, out=out)


def test_threads_plan_and_run_at_once():
    wrong = []

    def work(seed):
        for length in range(1, 60):
            x = np.full(length * 5000, seed, np.float32)
            if not (aclnn.quantize(x, ONE) == seed).all():
                wrong.append((seed, length))

    threads = [threading.Thread(target=work, args=[seed]) for seed in range(6)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert not wrong


def test_a_rebound_weight_is_converted_and_retagged_like_the_first():
    values = np.arange(16 * 64, dtype=np.int16).astype(np.int8).reshape(16, 64)
    first, second = (aclnn.Tensor.from_buffer(values.copy(), "int8", (16, 64)) for _ in range(2))
    size, executor = aclnn.aclnnTransMatmulWeightGetWorkspaceSize(first)
    executor.set_repeatable()
    executor.rebind(mmWeightRef=second)
    aclnn.aclnnTransMatmulWeight(np.empty(size, np.uint8), size, executor, None)
    assert second.storage_shape == (2, 1, 16, 32)
    blocks = values.reshape(16, 2, 32).transpose(1, 0, 2)
    np.testing.assert_array_equal(second.buffer.ravel(), blocks.ravel())
