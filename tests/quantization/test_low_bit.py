"""The block, group and fused quantizers, against peers and against their unfused parts."""

import ml_dtypes
import numpy as np
import pytest

import aclnn
from aclnn.reference import formats
from executor import DType
from tests.support import needs_torch, refused

BFLOAT16, E8M0 = ml_dtypes.bfloat16, ml_dtypes.float8_e8m0fnu
PEERS = {
    DType.FLOAT8_E4M3FN: ml_dtypes.float8_e4m3fn,
    DType.FLOAT8_E5M2: ml_dtypes.float8_e5m2,
    DType.FLOAT4_E2M1: ml_dtypes.float4_e2m1fn,
}


@pytest.fixture(autouse=True)
def newest_chip():
    aclnn.set_soc("Ascend950")


def normal(*shape, dtype=BFLOAT16):
    return np.random.default_rng(shape).normal(0, 2, shape).astype(dtype)


@pytest.mark.parametrize("dtype", PEERS, ids=str)
def test_mx_elements_round_as_ml_dtypes(dtype, machine):
    peer = PEERS[dtype]
    top = float(ml_dtypes.finfo(peer).max)
    halves = np.arange(2**16, dtype=np.uint16).view(np.float16).astype(np.float32)
    values = halves[abs(halves) <= top]
    values = np.concatenate(
        [values, np.nextafter(values, np.float32(0)), values * np.float32(1 + 2**-23)]
    )
    x = np.resize(np.clip(values, -top, top), (len(values) // 31 + 1, 31))
    x = np.hstack([x, np.full((len(x), 1), top, np.float32)])
    codes, scale = aclnn.dynamic_mx_quant(x, dtype)
    assert (scale[:, 0, 0].astype(np.float32) == 1).all()
    found = formats.from_bytes(dtype, codes.view(np.uint8).reshape(-1)).reshape(x.shape)
    np.testing.assert_array_equal(found, x.astype(peer).view(np.uint8))


def test_every_e8m0_scale_is_what_ml_dtypes_says(machine):
    scales = np.arange(256, dtype=np.uint8).view(E8M0).reshape(128, 1, 2)
    ones = np.ones((128, 64), ml_dtypes.float8_e4m3fn)
    powers = aclnn.apply("aclnnAntiMxQuant", ones, scales, -1, aclnn.ACL_FLOAT)
    np.testing.assert_array_equal(powers[:, ::32], scales[:, 0].astype(np.float32))
    _, found = aclnn.dynamic_mx_quant(powers, "float4_e1m2")
    assert found.tobytes() == scales.tobytes()


@pytest.mark.parametrize("length", [2, 30, 34, 64, 98, 1030])
def test_mx_gives_the_same_along_either_axis(length):
    x = normal(6, length)
    codes, scale = aclnn.dynamic_mx_quant(x)
    down, scale_down = aclnn.dynamic_mx_quant(x.T, axis=0)
    assert down.T.tobytes() == codes.tobytes()
    assert scale_down.swapaxes(0, 1).tobytes() == scale.tobytes()


def test_one_call_takes_out_and_a_stream():
    out, stream = (np.empty((1, 2), np.uint8), np.empty((1, 1, 2), E8M0)), aclnn.Stream()
    x = np.float16([[12, -1, 5, 0]])
    codes, scale = aclnn.dynamic_mx_quant(x, "float4_e2m1", out=out, stream=stream)
    stream.synchronize()
    assert codes is out[0]
    assert (codes.tobytes().hex(), scale.tobytes().hex()) == ("9704", "8000")


def test_one_call_names_what_is_wrong():
    x = normal(2, 64)
    with refused(161002, "dstType is INT8; expected FLOAT8_E4M3FN"):
        aclnn.dynamic_mx_quant(x, "int8")
    with refused(561002, "axis is 2"):
        aclnn.dynamic_mx_quant(x, axis=2)
    with refused(161001, "x is null"):
        aclnn.dynamic_mx_quant(None)
    aclnn.set_soc("Ascend910B")
    with refused(561003, "Ascend950 would accept"):
        aclnn.dynamic_mx_quant(x)


@needs_torch
def test_one_call_returns_torch_for_torch():
    import torch

    codes, scale = aclnn.dynamic_mx_quant(torch.full((1, 64), 3, dtype=torch.bfloat16))
    assert (codes.dtype, scale.dtype) == (torch.float8_e4m3fn, torch.float8_e8m0fnu)
    assert (codes.float() * scale.float()[0, 0, 0] == 3).all()


@needs_torch
def test_fake_quant_is_torchs_on_the_chip_that_shifts_last():
    import torch

    aclnn.set_soc("Ascend910B")
    x = torch.from_numpy(normal(5, 7, 9, dtype=np.float32))
    scale, zero_point = torch.linspace(0.01, 0.3, 7), torch.arange(7, dtype=torch.int32)
    arguments = x, scale, zero_point, 1, -8, 7
    found = aclnn.apply("aclnnFakeQuantPerChannelAffineCachemask", *arguments)
    expected = torch.ops.aten.fake_quantize_per_channel_affine_cachemask(*arguments)
    assert all(map(torch.equal, found, expected))


def test_the_fused_norm_is_its_parts_in_one_launch():
    x1, x2, gamma = normal(9, 256), normal(9, 256)[::-1].copy(), normal(256)
    norm, rstd, total = aclnn.apply("aclnnAddRmsNorm", x1, x2, gamma, 1e-6)
    codes, scale = aclnn.dynamic_mx_quant(norm)
    inputs = x1, x2, gamma, None, 1e-6, 0, "rint", aclnn.ACL_FLOAT8_E4M3FN, True
    fused = aclnn.apply("aclnnAddRmsNormDynamicMxQuant", *inputs)
    assert [each.tobytes() for each in fused] == [t.tobytes() for t in (codes, total, scale, rstd)]
    assert aclnn.aclnnAddRmsNormDynamicMxQuantGetWorkspaceSize(*inputs, *fused)[0] == 0


@pytest.mark.parametrize("step", [1, 2])
def test_rows_in_no_group_keep_what_they_hold(step):
    y, scale = np.full((4, 2 * step), 9, np.int8)[:, ::step], np.full(4 * step, 9, "f")[::step]
    arguments = np.ones((4, 4), np.float16), *[None] * 5, np.int64([1, -5, 2]), True, "dynamic"
    aclnn.apply("aclnnDequantSwigluQuant", *arguments, out=(y, scale))
    assert y[:, 0].tolist() == [127, 127, 127, 9]
    assert (scale == 9).tolist() == [False, False, False, True]


def test_an_unused_second_output_is_left_alone():
    x, ones = np.ones((2, 4), np.float16), np.ones(4, np.float32)
    out = None, np.full((2, 4), 9, np.int8), None
    inputs = x, x, x[0], ones, None, None, None, -1, 1e-6, True
    y1, y2, _ = aclnn.apply("aclnnAddRmsNormQuant", *inputs, out=out)
    assert (y1 == 1).all()
    assert (y2 == 9).all()


@pytest.mark.parametrize("ends", [[-1, 3], [2, 1], [1, 2], [1, 2**32 + 3]])
def test_group_ends_that_miss_the_rows_write_nothing(ends):
    x, y = np.ones((3, 2), np.float32), np.full((3, 2), 9, np.int8)
    with refused(507035, "groupIndex[", "running total"):
        aclnn.apply("aclnnGroupQuant", x, x[:2], np.int64(ends), None, aclnn.ACL_INT8, out=y)
    assert (y == 9).all()


def test_a_gate_mode_that_the_chip_ignores_fails_when_strict():
    aclnn.set_soc("Ascend910B")
    aclnn.set_strict(True)
    settings = True, "dynamic", aclnn.ACL_INT8, "rint", -1, 1, 7.0, 1.702, 1.0
    with refused(161002, "ignores swigluMode"):
        aclnn.apply("aclnnDequantSwigluQuantV2", normal(2, 8), *[None] * 6, *settings)
