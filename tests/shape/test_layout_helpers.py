"""What the records cannot see: descriptor rewrites, one-phase functions and one-call forms."""

import numpy as np
import pytest

import aclnn
from aclnn import ACL_FORMAT_FRACTAL_NZ as NZ, ACL_FORMAT_ND as ND
from aclnn.reference import fractal_nz
from tests.support import refused, run_script

WEIGHT = np.random.default_rng(0).integers(-128, 128, (17, 40), np.int8)
IMAGE = fractal_nz.to_blocks(WEIGHT, 32)
size_and_format = aclnn.aclnnNpuFormatCastCalculateSizeAndFormat


def run(api, *arguments):
    size, executor = aclnn.get_workspace_size(api, *arguments)
    aclnn.launch(api, np.empty(size, np.uint8), size, executor)


@pytest.mark.parametrize("cache_limit", ["100", "0"], ids=["cold-then-warm", "uncached"])
def test_phase_1_retags_the_weight_and_phase_2_converts_it(cache_limit):
    run_script(
        """
        from aclnn.reference.fractal_nz import to_blocks
        from kernels_c import lib
        import os
        for seed in range(3):
            values = np.random.default_rng(seed).integers(-128, 128, (17, 40), np.int8)
            memory = np.full(aclnn.aclnnCalculateMatmulWeightSizeV2((17, 40), "int8"), 7, np.int8)
            memory[:680] = values.ravel()
            weight = aclnn.Tensor.from_buffer(memory, "int8", (17, 40), storage_shape=[680])
            size, executor = aclnn.aclnnTransMatmulWeightGetWorkspaceSize(weight)
            assert (weight.storage_format, weight.storage_shape) == (29, (2, 2, 16, 32))
            assert (weight.shape, weight.strides, weight.format) == ((17, 40), (40, 1), 2)
            assert np.array_equal(memory[:680], values.ravel())
            aclnn.aclnnTransMatmulWeight(np.empty(size, np.uint8), size, executor)
            assert np.array_equal(memory, to_blocks(values, 32).ravel())
        assert bool(lib.aclnn_rt_cache_size()) == (os.environ["ACLNN_CACHE_LIMIT"] != "0")
        """,
        env={"ACLNN_CACHE_LIMIT": cache_limit},
    )


def test_an_array_cannot_be_retagged():
    with refused(161002, "aclnn.Tensor"):
        aclnn.aclnnTransMatmulWeightGetWorkspaceSize(np.zeros((16, 32), np.int8))


def test_a_strided_weight_is_misuse():
    aclnn.set_strict(True)
    weight = aclnn.Tensor.from_buffer(np.zeros(1024, np.int8), "int8", (32, 32), strides=(1, 32))
    with refused(161002, "keeps its strides"):
        aclnn.aclnnTransMatmulWeightGetWorkspaceSize(weight)


def test_format_cast_gives_dst_the_view_of_src():
    for _ in "cold", "warm":
        memory = np.ones(IMAGE.size, np.int8)
        layout = {"format": NZ, "storage_shape": IMAGE.shape}
        dst = aclnn.Tensor.from_buffer(memory, "int8", IMAGE.shape, **layout)
        run("aclnnNpuFormatCast", WEIGHT, dst)
        assert (dst.shape, dst.strides, dst.storage_shape) == ((17, 40), (40, 1), IMAGE.shape)
        assert np.array_equal(memory, IMAGE.ravel())


def test_an_nz_source_whose_view_is_its_blocks_takes_the_shape_of_dst():
    src = aclnn.Tensor.from_buffer(
        IMAGE.copy(), "int8", IMAGE.shape, format=NZ, storage_shape=IMAGE.shape
    )
    assert np.array_equal(aclnn.npu_format_cast(src, out=np.empty_like(WEIGHT)), WEIGHT)


@pytest.mark.parametrize(
    ("soc", "convert"),
    [
        ("Ascend950", aclnn.npu_format_cast),
        ("Ascend910B", aclnn.npu_format_cast),
        ("Ascend950", aclnn.trans_matmul_weight),
        ("Ascend310P", lambda weight: aclnn.trans_matmul_weight(np.asfortranarray(weight))),
    ],
)
def test_one_call_makes_an_nz_weight(soc, convert):
    aclnn.set_soc(soc)
    nz = convert(WEIGHT)
    assert (nz.shape, nz.storage_format, nz.storage_shape) == (WEIGHT.shape, NZ, IMAGE.shape)
    assert nz.buffer.tobytes() == IMAGE.tobytes()
    aclnn.set_soc("Ascend950")
    assert np.array_equal(aclnn.npu_format_cast(nz, ND).numpy(), WEIGHT)


def test_one_call_refusals_name_the_api():
    for weight, mentions in (
        (np.zeros((4, 4), np.float32), "is FLOAT"),
        (np.zeros(4, np.int8), "rank 1"),
        (aclnn.trans_matmul_weight(WEIGHT), "converted already"),
        ([[1]], "is a list"),
    ):
        with refused(161002, "aclnnTransMatmulWeight", mentions):
            aclnn.trans_matmul_weight(weight)
    for dims in (0, 2), (0, 0), 1, ("a", "b"):
        with refused(161002, "aclnnPermute", "dims is"):
            aclnn.permute(WEIGHT, dims)


def test_permute_and_trans_quant_param_in_one_call():
    assert np.array_equal(aclnn.permute(WEIGHT, (-1, 0)), WEIGHT.T)
    words = aclnn.trans_quant_param(np.ones(1, np.float32), np.ones(3, np.float32))
    assert words.dtype == np.int64
    assert words.tolist() == [0x000040203F800000] * 3


def test_weight_sizes():
    assert aclnn.aclnnCalculateMatmulWeightSizeV2((2, 3), aclnn.ACL_INT8) == 16 * 32
    assert aclnn.aclnnCalculateMatmulWeightSizeV2((3, 17, 33), "bfloat16") == 3 * 32 * 48
    assert aclnn.aclnnCalculateMatmulWeightSizeV2((17, 33), np.float32) == 32 * 64
    assert aclnn.aclnnCalculateMatmulWeightSize((17, 33)) == 32 * 48
    assert aclnn.aclnnCalculateMatmulWeightSize((0, 33)) == 0
    for shape in (4,), (1,) * 7, (0, 4), (-1, 4), (2**62, 2**62):
        with refused(161002, "tensorShape"):
            aclnn.aclnnCalculateMatmulWeightSizeV2(shape, "int8")
    with refused(161001):
        aclnn.aclnnCalculateMatmulWeightSize(None)
    with refused(161002, "Ascend910B would"):
        aclnn.aclnnCalculateMatmulWeightSize((2, 16, 16))
    aclnn.set_soc("Ascend910B")
    assert aclnn.aclnnCalculateMatmulWeightSize((2, 16, 16)) == 512


def tensor(dtype, shape=(17, 40), format=ND):
    return aclnn.Tensor.from_buffer(np.zeros(8192, np.uint8), dtype, shape, format=format)


@pytest.mark.parametrize(
    ("soc", "src", "other", "expected"),
    [
        ("Ascend910B", tensor("int8"), -1, ((2, 2, 16, 32), 29)),
        ("Ascend910B", tensor("int32"), -1, ((5, 2, 16, 8), 29)),
        ("Ascend910B", tensor("int32"), "float16", ((3, 2, 16, 16), 29)),
        ("Ascend950", tensor("bfloat16", (2, 17, 40)), "bfloat16", ((2, 3, 2, 16, 16), 29)),
        ("Ascend950", tensor(aclnn.ACL_FLOAT4_E2M1), -1, ((1, 2, 16, 64), 29)),
        ("Ascend950", tensor("int32"), "float16", ((3, 2, 16, 16), 50)),
        ("Ascend950", tensor("int32"), "int8", ((2, 2, 16, 32), 51)),
        ("Ascend950", tensor("float32"), "float8_e4m3fn", ((2, 2, 16, 32), 51)),
        ("Ascend950", tensor("int32"), -1, 161002),
        ("Ascend950", tensor("int32"), "float8_e4m3fn", 161002),
        ("Ascend950", tensor("float32"), "int8", 161002),
        ("Ascend950", tensor("int32", (1, 1, 2, 2)), "float16", 161002),
        ("Ascend950", tensor("float16", (1, 40)), -1, 161002),
        ("Ascend950", tensor("int8", (0, 4)), -1, 161002),
        ("Ascend910B", tensor("int8", (0, 4)), -1, 361001),
        ("Ascend910B", tensor("int64"), -1, 161002),
        ("Ascend910B", tensor("int8"), 99, 161002),
        ("Ascend910B", tensor("int8", format=aclnn.ACL_FORMAT_NHWC), -1, 361001),
        ("Ascend910B", None, -1, 161002),
        ("Ascend310P", tensor("int8"), -1, 161002),
    ],
)
def test_size_and_format(soc, src, other, expected):
    aclnn.set_soc(soc)
    if isinstance(expected, int):
        with refused(expected):
            size_and_format(src, NZ, other)
    else:
        assert size_and_format(src, NZ, other) == expected


def test_the_host_function_keeps_whole_scales_and_rounds_ties_away():
    assert aclnn.aclnnTransQuantParam([1.0], [1.0]).tolist() == [0x000040203F800000]
    words = aclnn.aclnnTransQuantParam([0.1, 1], [2.5, -2.5, 300, -300, np.nan]).tolist()
    signed = 1 << 46
    expected = [0x3DCCCCCD | signed | 3 << 37, 0x3F800000 | signed | 0x1FD << 37]
    assert words == [*expected, 255 << 37, 256 << 37] + [0] * 12
    for scales, offsets in (None, None), ([], None), ([1.0], []), ("text", None):
        with refused(161002, "Array"):
            aclnn.aclnnTransQuantParam(scales, offsets)


def _described(dtype, shape, format=aclnn.ACL_FORMAT_ND, stored=None):
    buffer = np.zeros(4096, np.uint8)
    return aclnn.Tensor.from_buffer(buffer, dtype, shape, format=format, storage_shape=stored)


@pytest.mark.parametrize(
    ("dtype", "stored", "phrase"),
    [("int8", [4, 1, 16, 16], "blocks 16 wide"), ("hifloat8", [2, 1, 16, 32], "HIFLOAT8")],
)
def test_what_the_950_cannot_unblock_works_only_outside_strict_mode(dtype, stored, phrase):
    source = _described(dtype, [16, 64], aclnn.ACL_FORMAT_FRACTAL_NZ, stored)
    aclnn.aclnnNpuFormatCastGetWorkspaceSize(source, _described(dtype, [16, 64]))
    aclnn.set_strict(True)
    with refused(161002, phrase):
        aclnn.aclnnNpuFormatCastGetWorkspaceSize(source, _described(dtype, [16, 64]))


@pytest.mark.parametrize(("source", "target"), [("NHWC", "NC1HWC0"), ("HWCN", "FRACTAL_Z")])
def test_convolution_layouts_are_no_mistake(source, target):
    aclnn.set_soc("Ascend910B")
    image = _described("float16", [1, 2, 2, 16], getattr(aclnn, f"ACL_FORMAT_{source}"))
    with refused(561003):
        aclnn.aclnnNpuFormatCastCalculateSizeAndFormat(
            image, getattr(aclnn, f"ACL_FORMAT_{target}")
        )


def test_the_910b_reads_blocks_of_32_as_nz():
    aclnn.set_soc("Ascend910B")
    weight = np.arange(32 * 16).reshape(32, 16).astype(np.int8)
    blocks = aclnn.trans_matmul_weight(weight)
    layout = {"format": aclnn.ACL_FORMAT_FRACTAL_NZ_C0_32, "storage_shape": blocks.storage_shape}
    x2 = aclnn.Tensor.from_buffer(blocks.buffer, "int8", weight.shape, **layout)
    assert (aclnn.quant_matmul(np.eye(32, dtype=np.int8), x2, 1, dtype="int32") == weight).all()
