"""One-call functions take what NumPy and torch users type. The two-phase APIs do not."""

import numpy as np
import pytest

import aclnn
from aclnn import atb, tile
from tests.support import needs_torch, refused

X = np.float32([[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("scales", "options", "expected"),
    [
        (0.5, {}, [[2, 4], [6, 8]]),
        (np.float32(0.5), {}, [[2, 4], [6, 8]]),
        (np.array(0.5), {}, [[2, 4], [6, 8]]),
        ([1, 0.5], {}, [[1, 4], [3, 8]]),
        (np.array([1, 0.5]), {"axis": 0}, [[1, 2], [6, 8]]),
        (np.float32([[1], [0.5]]), {}, [[1, 2], [6, 8]]),
        (np.float32([[1], [0.5]]), {"axis": 0}, [[1, 2], [6, 8]]),
        (np.float32([[1, 0.5]]), {}, [[1, 4], [3, 8]]),
        ([1, 0.5], {"zero_points": 10}, [[11, 14], [13, 18]]),
        ([1, 0.5], {"zero_points": np.array([10, 20])}, [[11, 24], [13, 28]]),
    ],
)
def test_quantize(scales, options, expected):
    assert aclnn.quantize(X, scales, **options).tolist() == expected


def test_a_scale_that_contradicts_the_axis_is_refused():
    with refused(161002, "scales [1, 2] lies along axis 1, but axis is 0"):
        aclnn.quantize(X, np.float32([[1, 2]]), axis=0)
    with refused(161002, "scales is 'half'"):
        aclnn.quantize(X, "half")


def test_the_two_phase_form_stays_strict():
    out = np.empty((2, 2), np.int8)
    for scales in 0.5, np.array(0.5, np.float32), np.array([0.5]):
        with refused(161002, "scales"):
            aclnn.aclnnQuantizeGetWorkspaceSize(X, scales, None, aclnn.ACL_INT8, 1, out)


def test_the_other_quantizers():
    half = X.astype(np.float16)
    assert aclnn.ascend_quant(half, 2, 1).tolist() == [[3, 5], [7, 9]]
    assert aclnn.ascend_quant(X, [[1], [2]]).tolist() == [[1, 2], [6, 8]]
    assert aclnn.ascend_anti_quant(np.int8([[1, 2]]), 0.5).tolist() == [[0.5, 1]]
    assert aclnn.dynamic_quant(half, [2, 0])[0].tolist() == [[127, 0], [127, 0]]
    assert aclnn.trans_quant_param(1.0, 1.0).tolist() == [0x000040203F800000]


@needs_torch
def test_a_scale_that_torch_reduced():
    import torch

    x = torch.tensor([[1.0, -127.0], [2.0, 254.0]])
    per_row = aclnn.quantize(x, x.abs().amax(1, keepdim=True) / 127)
    assert per_row.tolist() == [[1, -127], [1, 127]]
    assert aclnn.quantize(x, x.abs().max() / 127).tolist() == [[0, -64], [1, 127]]


def test_short_names_and_carried_sources():
    assert aclnn.cast(X, "fp16").dtype == np.float16
    assert aclnn.cast(X, "fp8_e4m3fn").dtype.name == "float8_e4m3fn"
    assert (aclnn.cast(aclnn.cast(X, "hifloat8"), "f32", src_dtype="hifloat8") == X).all()


@pytest.mark.parametrize("step", [1, 2])
def test_a_layer_with_batch_axes(step):
    rng = np.random.default_rng(0)
    codes = rng.integers(-3, 4, (2, 3 * step, 32), np.int8)[:, ::step]
    weight, tokens = rng.integers(-3, 4, (32, 16), np.int8), np.float32([[1, 2, 4], [4, 2, 1]])
    y = aclnn.quant_matmul(codes, weight, 0.5, tokens, dtype="float16")
    assert (y == codes.astype(int) @ weight * tokens[..., None] / 2).all()


def test_an_nz_weight_of_either_orientation_on_the_310p():
    aclnn.set_soc("Ascend310P")
    rng = np.random.default_rng(0)
    x, weight = rng.integers(-3, 4, (4, 70), np.int8), rng.integers(-3, 4, (70, 40), np.int8)
    y = aclnn.quant_matmul(x, aclnn.trans_matmul_weight(weight), 1, [1] * 4, dtype="float16")
    assert (y == x.astype(int) @ weight).all()


def test_no_chip_is_recommended_for_skipping_its_checks():
    aclnn.set_soc("Ascend910B")
    with pytest.raises(aclnn.AclnnError) as caught:
        aclnn.quant_matmul(np.ones((0, 64), "i1"), np.ones((64, 32), "i1"), np.ones(32, "f2"))
    assert "would accept" not in str(caught.value)


def test_numpy_reads_a_tensor_or_is_told_why_not():
    assert np.asarray(aclnn.Tensor.from_buffer(X, "float32", [4])).tolist() == [1, 2, 3, 4]
    with refused(161002, "npu_format_cast it to ND"):
        np.asarray(aclnn.trans_matmul_weight(np.ones((32, 64), np.int8)))


def test_public_objects_print_briefly():
    weight = aclnn.trans_matmul_weight(np.ones((32, 64), np.int8))
    assert repr(weight) == "<aclnn.Tensor INT8 [32, 64], FRACTAL_NZ [2, 2, 16, 32]>"
    executor = aclnn.aclnnCastGetWorkspaceSize(X, "int8", np.empty((2, 2), np.int8))[1]
    others = executor, aclnn.Stream(), aclnn.Event(), tile.jit(lambda x: x), atb.Context()
    for each in others:
        assert len(repr(each)) < 100
        assert " object at 0x" not in repr(each)


def test_apply_infers_allocates_and_returns():
    y, scale, offset = aclnn.apply("aclnnDynamicQuantV2", X.astype("f2"), None, None, "int8")
    assert (y.tolist(), scale.shape, offset) == ([[64, 127], [95, 127]], (2,), None)
    out = np.empty((2, 2), np.float32)
    with aclnn.Stream() as stream:
        assert aclnn.apply("aclnnPermute", X, [1, 0], out=out, stream=stream) is out
    assert out.tolist() == [[1, 3], [2, 4]]
    assert aclnn.apply("aclnnNpuFormatCast", X).storage_shape == (1, 1, 16, 8)
    with refused(161002, "expected 2: self, dims. Outputs, if any, go in out="):
        aclnn.apply("aclnnPermute", X, [1, 0], out)
    with refused(561003, "did you mean aclnnPermute?"):
        aclnn.apply("aclnnPermut", X)


def test_python_types_and_names_of_formats():
    for kind in bool, int, float:
        assert aclnn.cast(X, kind).dtype == X.astype(kind).dtype
    blocked = aclnn.npu_format_cast(X, "nz")
    assert blocked.storage_format == aclnn.ACL_FORMAT_FRACTAL_NZ
    assert aclnn.npu_format_cast(blocked, "ND").numpy().tolist() == X.tolist()
    with refused(161002, "format is 'ZN'"):
        aclnn.npu_format_cast(X, "ZN")


def test_float32_factors_beside_halves_and_one_offset_for_all():
    half = X.astype(np.float16)
    assert aclnn.ascend_quant(half, np.float32([1, 2]), 1).tolist() == [[2, 5], [4, 9]]
    assert aclnn.dynamic_quant(half, np.float32([2, 0]))[0].tolist() == [[127, 0], [127, 0]]


def test_a_bias_of_numpys_default_dtypes():
    x, weight = np.ones((1, 32), np.int8), np.ones((32, 2), np.int8)
    assert aclnn.quant_matmul(x, weight, 0.5, bias=np.array([2, 4])).tolist() == [[17, 18]]
    assert aclnn.quant_matmul(x, weight, 0.5, bias=np.array([2.0, 4])).tolist() == [[18, 20]]


@pytest.mark.parametrize("weight_order", "CF")
@pytest.mark.parametrize("scale_order", "CF")
@pytest.mark.parametrize("dtype", ["f2", "f4", "f8"])
def test_the_scales_of_groups_in_any_layout(weight_order, scale_order, dtype):
    rng = np.random.default_rng(0)
    x, weight = rng.integers(-1, 2, (3, 64)), rng.integers(-3, 4, (64, 8), np.int8)
    scale, bias = rng.integers(1, 3, (2, 8)), np.arange(8.0)
    given = x.astype("f2"), weight.copy(weight_order), scale.astype(dtype, order=scale_order)
    y = aclnn.weight_quant_matmul(*given, offset=1, bias=bias, group_size=32)
    assert (y == x @ ((weight + 1) * scale.repeat(32, 0)) + bias).all()
