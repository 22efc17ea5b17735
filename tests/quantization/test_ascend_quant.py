from functools import cache

import ml_dtypes
import numpy as np
import pytest

import aclnn
from aclnn.conformance.inputs import codes_for
from aclnn.conformance.trial import Trial
from aclnn.ops.quantization.ascend_quant import AscendQuantV3
from aclnn.reference.quantization.ascend_quant import ascend_quant_v3
from aclnn.reference.values import Values
from executor import FLOAT8S, Chip, DType
from l0op.quantization.ascend_quant import round_modes
from tests.support import assert_same_bits, refused

ONE = np.ones(1, np.float32)
NIBBLES = np.float32([[1, -2, 3, -4, 5, -6, 7, -8]])


@cache
def any_bits(target, mode):
    bits = np.arange(2**16, dtype=np.uint32) << 16
    bits = np.concatenate([bits, bits | np.random.default_rng(0).integers(0, 2**16, 2**16, "u4")])
    x, scale = Values(DType.FLOAT, bits.view(np.float32)), Values.of(DType.FLOAT, [1])
    arguments = [x, scale, None, False, mode, target, 0, codes_for(target, x.shape)]
    return arguments, ascend_quant_v3(Chip.A950, *arguments)[0]


@pytest.mark.parametrize("target", [DType.INT8, DType.INT4, *FLOAT8S], ids=str)
def test_every_exponent_in_every_round_mode(target, machine):
    for mode in round_modes(target):
        arguments, expected = any_bits(target, mode)
        assert_same_bits(Trial(AscendQuantV3, arguments).run()[0], expected, mode)


def test_the_scale_multiplies():
    x, scale = np.float32([21, 2]), np.float32([7])
    assert aclnn.ascend_quant(x, scale).tolist() == [127, 14]
    assert aclnn.ascend_quant(x, scale, np.float32([-1]), sqrt_mode=True).tolist() == [127, 97]


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("round", [0, 2, 2, -2]),
        ("floor", [0, 1, 2, -3]),
        ("ceil", [1, 2, 3, -2]),
        ("trunc", [0, 1, 2, -2]),
    ],
)
def test_round_modes_at_every_length(mode, expected, machine):
    for length in range(1, 132):
        x = np.resize(np.float32([0.5, 1.5, 2.5, -2.5]), length)
        y = aclnn.ascend_quant(x, ONE, round_mode=mode)
        assert np.array_equal(y, np.resize(expected, length))


@pytest.mark.parametrize(
    ("value", "expected"), [(2**32, 127), (np.inf, 127), (-np.inf, -128), (np.nan, 0)]
)
def test_extremes_saturate_at_every_position(value, expected, machine):
    x, codes = np.ones((67, 67), np.float32), np.ones((67, 67))
    np.fill_diagonal(x, value)
    np.fill_diagonal(codes, expected)
    assert np.array_equal(aclnn.ascend_quant(x, np.ones(67, np.float32)), codes)


def test_fp8_saturates(machine):
    y = aclnn.ascend_quant(np.float32([448, 464, 465, 1000, -1000]), ONE, dtype="float8_e4m3fn")
    assert (y.dtype, y.tobytes().hex()) == (ml_dtypes.float8_e4m3fn, "7e7e7e7efe")


def test_hybrid_rounding_moves_even_an_exact_value_up(machine):
    y = aclnn.ascend_quant(np.float32([16, 15]), ONE, dtype="hifloat8", round_mode="hybrid")
    assert aclnn.ascend_anti_quant(y, ONE, src_dtype="hifloat8").tolist() == [20, 15]


def test_the_second_last_axis():
    y = aclnn.ascend_quant(np.ones((2, 2), np.float32), np.float32([3, 5]), axis=-2)
    assert y.tolist() == [[3, 3], [5, 5]]


@pytest.mark.parametrize("dtype", ["int4", "int32"])
def test_int4_travels_in_int32(dtype):
    y = aclnn.ascend_quant(NIBBLES, ONE, dtype=dtype)
    assert (y.dtype, y.shape, y.tobytes().hex()) == (np.int32, (1, 1), "e1c3a587")
    for source in None, dtype:
        restored = aclnn.ascend_anti_quant(y, ONE, src_dtype=source)
        assert (restored.dtype, restored.tolist()) == (np.float16, NIBBLES.tolist())


@pytest.mark.parametrize(("dtype", "shape"), [(DType.INT4, (1, 8)), (DType.INT32, (1, 1))], ids=str)
def test_out_may_be_a_tensor_of_either_packing(dtype, shape):
    memory = np.zeros(4, np.uint8)
    out = aclnn.Tensor.from_buffer(memory, dtype, shape)
    assert aclnn.ascend_quant(NIBBLES, ONE, dtype="int4", out=out) is out
    assert memory.tobytes().hex() == "e1c3a587"
    assert aclnn.ascend_anti_quant(out, ONE).shape == (1, 8)


def test_anti_quant_adds_the_offset_before_scaling():
    y = aclnn.ascend_anti_quant(np.int8([1, -128]), np.float32([2]), np.float32([3]), "bfloat16")
    assert (y.dtype, y.tolist()) == (ml_dtypes.bfloat16, [8, -250])


def test_anti_quant_finds_the_axis_and_prefers_the_last():
    scale = np.float32([3, 5])
    assert aclnn.ascend_anti_quant(np.ones((2, 2), np.int8), scale).tolist() == [[3, 5]] * 2
    assert aclnn.ascend_anti_quant(np.ones((2, 3), np.int8), scale).tolist() == [[3] * 3, [5] * 3]


def test_anti_quant_does_not_guess_what_bytes_hold():
    with refused(161002, "x is UINT8"):
        aclnn.ascend_anti_quant(np.uint8([8]), ONE)
    with refused(161002, "x is INT8, which does not carry HIFLOAT8"):
        aclnn.ascend_anti_quant(np.int8([8]), ONE, src_dtype="hifloat8")
    with refused(161001, "x is null"):
        aclnn.ascend_anti_quant(None, ONE)


@pytest.mark.parametrize("dtype", ["int8", "int4", "hifloat8", "float8_e5m2"])
def test_a_round_trip_in_torch_on_a_stream(dtype):
    torch = pytest.importorskip("torch")
    x, stream = torch.from_numpy(NIBBLES), aclnn.Stream()
    y = aclnn.ascend_quant(x, ONE, dtype=dtype, stream=stream)
    restored = aclnn.ascend_anti_quant(y, ONE, src_dtype=dtype, stream=stream)
    stream.synchronize()
    assert torch.equal(restored, x.half())
