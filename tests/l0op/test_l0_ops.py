"""L0 ops on a bare executor, with no data."""

from dataclasses import replace

import pytest

import l0op
from executor import Chip, DType, Format, OpExecutor, builtin_kernel
from executor.plan import Plan
from executor.tensor import Storage
from tests.support import refused

F32, I8 = DType.FLOAT, DType.INT8


@pytest.fixture
def executor():
    return OpExecutor(Chip.A950)


def argument(index, shape, dtype=F32, **fields):
    dense = OpExecutor(Chip.A950).alloc_tensor(shape, dtype)
    return replace(dense, name=f"argument{index}", storage=Storage(index), **fields)


def op_types(executor):
    return [launch.op_type for launch in executor.launches]


def workspace_size(executor):
    return Plan.of("test", [], executor, strict=False, fuses=False).workspace_size


def test_dense_tensors_and_equal_dtypes_launch_nothing(executor):
    x = argument(0, [4, 1, 3], strides=(3, 99, 1))
    assert l0op.cast(l0op.contiguous(x, executor), F32, executor) is x
    assert l0op.reshape(x, [2, -1], executor).shape == (2, 6)
    assert not executor.launches


@pytest.mark.parametrize("shape", [[5], [-1, -1], [0, 12], [-1, 5], [-2, -6]])
def test_reshape_refuses(executor, shape):
    with refused(561103, "Reshape cannot view"):
        l0op.reshape(argument(0, [4, 3]), shape, executor)


def test_reshape_needs_a_dense_tensor_and_resets_the_format(executor):
    with refused(561103, "contiguous"):
        l0op.reshape(argument(0, [4, 3], strides=(1, 4)), [12], executor)
    labelled = argument(0, [1, 2, 3, 4], format=Format.NCHW)
    assert l0op.reshape(labelled, [2, 1, 3, 4], executor).format is Format.NCHW
    assert l0op.reshape(labelled, [24], executor).format is Format.ND


def test_a_view_may_reinterpret_but_not_leave_its_storage(executor):
    packed = executor.alloc_tensor([2, 16], DType.INT4)
    words = executor.create_view(packed, [2, 2], dtype=DType.INT32)
    assert (words.storage, words.byte_range) == (packed.storage, (0, 16))
    with refused(561103, "leaves its 16 bytes"):
        l0op.cast(executor.create_view(words, [4], offset=1), F32, executor)


def test_a_result_is_written_straight_into_the_first_dense_output(executor):
    y = l0op.cast(argument(0, [8]), I8, executor)
    l0op.view_copy(y, argument(1, [8], I8, offset=5), executor)
    plan = Plan.of("test", [], executor, strict=False)
    assert (op_types(executor), plan.workspace_size, plan.offset_of(y)) == (["Cast"], 0, 5)
    l0op.view_copy(y, argument(2, [8], I8), executor)
    assert op_types(executor) == ["Cast", "ViewCopy"]


@pytest.mark.parametrize(
    ("chip", "out"),
    [
        (Chip.A950, argument(1, [8], I8, strides=(2,), storage_shape=(16,))),
        (Chip.A950, argument(0, [8], I8)),
        (Chip.A310P, argument(1, [8], I8, storage_shape=(9,))),
    ],
    ids=["strided", "also an input", "310P, inside its storage"],
)
def test_other_outputs_get_a_copy(chip, out):
    executor = OpExecutor(chip)
    l0op.view_copy(l0op.cast(argument(0, [8]), I8, executor), out, executor)
    assert (op_types(executor), workspace_size(executor)) == (["Cast", "ViewCopy"], 512)


def test_view_copy_never_casts_or_broadcasts(executor):
    x = argument(0, [8])
    for y in argument(1, [8], I8), argument(1, [1, 8]), executor.alloc_tensor([8], F32):
        with refused(561103):
            l0op.view_copy(x, y, executor)


def test_scratch_lives_for_one_launch(executor):
    for _ in range(3):
        scratch = [executor.alloc_tensor([600], I8)]
        executor.add_to_launcher_list("Op", builtin_kernel("loop"), [], [], scratch=scratch)
    executor.alloc_tensor([1 << 20], I8)
    assert workspace_size(executor) == 1024


@pytest.mark.parametrize(
    ("dtype", "attribute", "kernel"),
    [
        (I8, "torch.qint8", "quantize_int8"),
        (DType.UINT8, "torch.quint8", "quantize_uint8"),
        (DType.INT32, "torch.qint32", "quantize_int32"),
        (DType.HIFLOAT8, "torch.hifloat8", "quantize_hifloat8"),
        (DType.FLOAT8_E4M3FN, "torch.float8_e4m3fn", "quantize_e4m3"),
        (DType.FLOAT8_E5M2, "torch.float8_e5m2", "quantize_e5m2"),
    ],
)
def test_the_dtype_attribute_selects_the_kernel(executor, dtype, attribute, kernel):
    l0op.quantize(argument(0, [4, 3]), argument(1, [3]), None, dtype, 1, executor)
    (launch,) = executor.launches
    assert (launch.attributes, launch.kernel.name) == ({"dtype": attribute, "axis": 1}, kernel)


@pytest.mark.parametrize(
    ("scales", "dtype", "axis"),
    [
        (argument(1, [3]), DType.INT4, 1),
        (argument(1, [3], DType.FLOAT16), I8, 1),
        (argument(1, [3], DType.BF16), I8, 1),
        (argument(1, [3]), I8, 2),
        (argument(1, [3]), I8, 0),
        (argument(1, [3, 1]), I8, 1),
    ],
)
def test_quantize_has_the_checks_of_tiling(executor, scales, dtype, axis):
    with refused(561103, "Quantize"):
        l0op.quantize(argument(0, [4, 3]), scales, None, dtype, axis, executor)
