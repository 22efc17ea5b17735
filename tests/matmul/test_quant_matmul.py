"""The GEMM at the edges of its blocking, and what the quantized matmul's records cannot express."""

from functools import cache
from itertools import cycle, product

import ml_dtypes
import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import aclnn
from aclnn.conformance.placement import Layout, Placed, Stored, Strided
from aclnn.conformance.trial import Trial
from aclnn.ops.matmul.quant_matmul.specs import QuantMatmulV4, QuantMatmulWeightNz
from aclnn.reference.fractal_nz import to_blocks
from aclnn.reference.matmul.quant_matmul import integer_sums, quant_matmul_v4
from aclnn.reference.values import Values
from executor import Chip, DType, Format
from kernels_c import lib
from tests.support import assert_same_bits, refused, run_script

ONE = np.ones(1, np.float32)
LAYOUTS = ["kn", "nk", "nz-kn", "nz-nk"]
each_layout = pytest.mark.parametrize("layout", LAYOUTS)


def around(*edges):
    return sorted({size for edge in edges for size in (edge - 1, edge, edge + 1)})


# Register tiles, panels, stretches, slabs and patches, for every instruction set.
SIZES = [
    *((m, 37, 70) for m in (*range(1, 15), 16, 17)),
    *((m, 130, 33) for m in around(32, 48, 256, 512)),
    *((m, 70, n) for m in (33, 64, 515) for n in (2, 8, 9)),
    *((m, k, 66) for m in (1, 5, 7) for k in (2, *around(4, 16, 32, 64, 128, 256, 512, 1024))),
    *((m, k, 34) for m in (1, 6, 17) for k in around(2048, 4096)),
    *((m, 68, n) for m in (1, 5, 7) for n in (2, *around(4, 8, 16, 32, 64, 128, 256, 512))),
    *((m, 33, n) for m in (3, 7) for n in around(1024, 8192)),
    *((m, k, 128) for m in (3, 16, 17, 33, 64, 65) for k in (64, 576)),
    *((m, 4200, 130) for m in (4, 7, 9, 15, 16)),
    (5, 4160, 64), (18, 64, 1088),
    (100, 1300, 200), (160, 256, 320), (300, 40, 1100), (1030, 8, 530),
]  # fmt: skip


def random_bytes(*shape):
    return np.random.default_rng(shape).integers(-128, 128, shape, np.int8)


@cache
def problem(m, k, n):
    x, weight = random_bytes(m, k), random_bytes(k, n)
    return x, weight, integer_sums(x, weight)


def laid_out(weight, layout, dtype=DType.INT8):
    values = Values(dtype, weight, Format.FRACTAL_NZ if "nz" in layout else Format.ND)
    return Strided.transposed(values) if "nk" in layout else values


@cache
def placed_weight(m, k, n, layout):
    return Placed(laid_out(problem(m, k, n)[1], layout), Layout.DENSE, is_output=False).tensor


def sums_of(x, weight):
    return aclnn.quant_matmul(x, weight, ONE, dtype="int32")


@each_layout
def test_sums_are_exact_around_every_edge(layout, machine):
    for size in SIZES:
        x, _, expected = problem(*size)
        assert np.array_equal(sums_of(x, placed_weight(*size, layout)), expected), size


@each_layout
@pytest.mark.parametrize("dtype", [DType.INT8, DType.FLOAT8_E4M3FN], ids=str)
def test_scales_follow_their_rows_and_columns_across_patches(layout, dtype, machine):
    arguments, expected = large_call(layout, dtype)
    assert_same_bits(Trial(QuantMatmulV4, arguments).run()[0], expected)


@cache
def large_call(layout, dtype):
    m, k, n = 530, 161, 601
    x, weight, _ = problem(m, k, n)
    if dtype is not DType.INT8:
        x, weight = (codes.view(np.uint8) & 0xF7 for codes in (x, weight))
    rng = np.random.default_rng(0)
    scale, token, bias = (Values.of(DType.FLOAT, rng.normal(size=size)) for size in (n, m, n))
    operands = Values(dtype, x), laid_out(weight, layout, dtype), scale, None, token, bias
    arguments = [*operands, False, False, Values.blank(DType.BF16, (m, n))]
    return arguments, quant_matmul_v4(Chip.A950, *arguments)[0]


@settings(max_examples=60)
@given(st.integers(1, 70), st.integers(2, 700), st.integers(2, 400), st.sampled_from(LAYOUTS))
def test_any_size_and_thread_count_gives_the_exact_sums(m, k, n, layout):
    x, _, expected = problem(m, k, n)
    for isa, threads in product(aclnn.available_isas(), (1, 2, 5, 16)):
        aclnn.set_isa(isa)
        aclnn.set_num_threads(threads)
        assert np.array_equal(sums_of(x, placed_weight(m, k, n, layout)), expected)


@pytest.mark.parametrize("rows", [1, 2, 3, 16])
@pytest.mark.parametrize(
    ("a", "b", "k", "expected"),
    [
        (127, 127, 64, 1032256),
        (-128, -128, 64, 1048576),
        (-128, 127, 64, -1040384),
        (127, -128, 64, -1040384),
        (127, 127, 1041, 16790289),  # float32 cannot hold it
        (-128, -128, 2**17 + 1, -(2**31) + 2**14),  # wraps
    ],
)
def test_sums_neither_saturate_nor_round(rows, a, b, k, expected, machine):
    sums = sums_of(np.full((rows, k), a, np.int8), np.full((k, 16), b, np.int8))
    assert (sums == expected).all()


def test_every_pattern_of_signs_and_extremes_within_a_quad(machine):
    quads = np.array(list(product([-128, -1, 0, 127], repeat=4)), np.int8)
    expected = quads.astype(np.int32) @ quads.T
    assert np.array_equal(sums_of(quads, quads.T), expected)
    assert np.array_equal(np.vstack([sums_of(row[None], quads.T) for row in quads]), expected)


def test_sums_are_the_same_without_amx():
    assert not lib.aclnn_rt_set(b"tests", b"ACLNN_AMX", b"0")
    try:
        for size, layout in zip(SIZES * 2, cycle([*LAYOUTS, "nk"])):
            x, _, expected = problem(*size)
            assert np.array_equal(sums_of(x, placed_weight(*size, layout)), expected), size
    finally:
        lib.aclnn_rt_set(b"tests", b"ACLNN_AMX", b"1")


def test_one_column_meets_its_scales_and_its_bias(machine):
    x, weight = random_bytes(600, 40), random_bytes(40, 1)
    token = np.linspace(0.5, 2, 600, dtype=np.float32)
    y = aclnn.quant_matmul(x, weight, ONE / 64, token, np.int32([7]), "float16")
    sums = (integer_sums(x, weight) + 7).astype(np.float32)
    assert np.array_equal(y, (sums / 64 * token[:, None]).astype(np.float16))


def test_a_weight_that_is_expanded_over_the_batches_is_not_copied():
    x, weight, expected = problem(9, 70, 50)
    out, expanded = np.empty((3, 9, 50), np.int32), np.broadcast_to(weight, (3, 70, 50))
    arguments = x, expanded, ONE, None, None, False, False, out
    assert aclnn.aclnnQuantMatmulV3GetWorkspaceSize(*arguments)[0] == 0
    assert (sums_of(x, expanded) == expected).all()


def test_sums_match_torch(machine):
    torch = pytest.importorskip("torch")
    x, weight = torch.from_numpy(random_bytes(40, 264)), torch.from_numpy(random_bytes(264, 72))
    sums = sums_of(x, weight)
    assert isinstance(sums, torch.Tensor)
    assert torch.equal(sums, torch._int_mm(x, weight))


def test_no_load_passes_the_end_of_an_operand():
    run_script("""
        import itertools
        from tests.matmul.locked_pages import before_a_locked_page as locked

        sizes = (1, 2, 7), (1, 32, 33, 96, 130), (1, 16, 33, 64, 96)
        for isa, m, k, n in itertools.product(aclnn.available_isas(), *sizes):
            aclnn.set_isa(isa)
            scale, bias, token = (locked((size,), "f4") for size in (n, n, m))
            for weight in locked((k, n), "i1"), locked((n, k), "i1").T:
                x = locked((m, k), "i1")
                assert (aclnn.quant_matmul(x, weight, scale, token, bias, "float16") == k + 1).all()
    """)


@each_layout
def test_weights_are_read_in_place_and_afresh(layout):
    x, weight, expected = problem(9, 70, 50)
    placed = Placed(laid_out(weight, layout), Layout.DENSE, is_output=False)
    out = np.empty((9, 50), np.int32)
    size, _ = aclnn.aclnnQuantMatmulV3GetWorkspaceSize(
        x, placed.tensor, ONE, None, None, False, False, out
    )
    assert size == 0
    assert np.array_equal(sums_of(x, placed.tensor), expected)
    placed.storage[:] = 0
    assert not sums_of(x, placed.tensor).any()


@pytest.mark.parametrize("rows", [1, 5])
def test_the_padding_of_an_nz_weight_is_never_used(rows, machine):
    x = np.ones((rows, 5), ml_dtypes.float8_e4m3fn)
    blocks = to_blocks(np.ones((5, 3), np.uint8), 32)
    codes = np.where(blocks, np.uint8(0x38), np.uint8(0x7F))  # 1 and NaN
    nz = {"format": Format.FRACTAL_NZ, "storage_shape": blocks.shape}
    weight = aclnn.Tensor.from_buffer(codes.copy(), "float8_e4m3fn", (5, 3), **nz)
    assert (aclnn.quant_matmul(x, weight, ONE, ONE, dtype="float32") == 5).all()


def test_a2_reads_an_untagged_weight_as_nz_but_strict_mode_objects():
    aclnn.set_soc("Ascend910B")
    x, weight, expected = problem(3, 32, 64)
    blocks = Values(DType.INT8, to_blocks(weight, 32).reshape(weight.shape))
    operands = Values(DType.INT8, x), Stored.within((2, 2, 16, 32), blocks), None
    scales = Values(DType.FLOAT, ONE), None, None, None, None, None
    arguments = [*operands, *scales, False, False, 0, Values.blank(DType.INT32, (3, 64))]
    assert np.array_equal(Trial(QuantMatmulWeightNz, arguments).run()[0].codes, expected)
    aclnn.set_strict(True)
    with refused(161002, "is read as FRACTAL_NZ"):
        Trial(QuantMatmulWeightNz, arguments).run()


def test_a2_waives_the_inner_axis_limit_for_per_token_scales():
    aclnn.set_soc("Ascend910B")
    x, weight = np.ones((1, 65536), np.int8), np.ones((65536, 2), np.int8)
    assert (aclnn.quant_matmul(x, weight, ONE, ONE) == 65536).all()
    with refused(161002, "at most 65535"):
        aclnn.quant_matmul(x, weight, ONE)


def test_one_call_is_a_linear_layer_with_batches():
    x, weight = random_bytes(2, 3, 5, 40), random_bytes(7, 40)
    scale, token, bias = (np.linspace(0.5, 2, size, dtype=np.float32) for size in (7, 5, 7))
    sums = (x.astype(np.int32) @ weight.T).astype(np.float32)
    y = aclnn.quant_matmul(x, weight.T, scale, token, bias)
    assert np.array_equal(y, (sums * scale * token[:, None] + bias).astype(ml_dtypes.bfloat16))


def test_one_call_writes_out_on_a_stream():
    x, weight, expected = problem(9, 70, 50)
    out, stream = np.empty((50, 9), np.int32).T, aclnn.Stream()
    assert aclnn.quant_matmul(x, weight, ONE, dtype="int32", out=out, stream=stream) is out
    stream.synchronize()
    assert np.array_equal(out, expected)


def test_one_call_takes_hifloat8_in_uint8():
    twos = aclnn.quantize(np.full((3, 3), 2, np.float32), ONE, dtype="hifloat8")
    assert (aclnn.quant_matmul(twos, twos, ONE, ONE, input_dtype="hifloat8") == 12).all()
    with refused(161002, "x1 is UINT8"):
        aclnn.quant_matmul(twos, twos, ONE, ONE)


@pytest.mark.parametrize(
    ("x1", "x2", "mentions"),
    [((4,), (4, 2), "rank 1"), ((3, 4), (5, 2), "k = 5"), ((2, 3, 4), (5, 4, 2), "broadcast")],
)
def test_one_call_leaves_refusals_to_the_api(x1, x2, mentions):
    with refused(161002, "aclnnQuantMatmulV5", mentions):
        aclnn.quant_matmul(np.ones(x1, np.int8), np.ones(x2, np.int8), ONE)


def test_old_versions_log_their_deprecation_once():
    source = """
        x, one, out = np.ones((2, 2), np.int8), np.ones(1, "f4"), np.empty((2, 2), np.int32)
        for flag in False, True:
            aclnn.call("aclnnQuantMatmulV3", (x, x, one, None, None, flag, False, out))
    """
    env = {"ASCEND_GLOBAL_LOG_LEVEL": "2", "ASCEND_SLOG_PRINT_TO_STDOUT": "1", "ACLNN_STRICT": "1"}
    done = run_script(source, env=env)
    assert (done.stdout + done.stderr).count("use aclnnQuantMatmulV5") == 1


def test_ranks_are_checked_after_the_optional_tensors_and_the_empty_shortcut():
    def phase_one(x1, y_scale):
        rest = None, ONE, y_scale, None, None, None, None, False, False, 0, np.ones(1, np.int32)
        return aclnn.aclnnQuantMatmulV5GetWorkspaceSize(x1, random_bytes(4, 4), *rest)

    with refused(161001, "yScale"):
        phase_one(random_bytes(4), ONE)
    with refused(161002, "rank 1"):
        phase_one(random_bytes(4), None)
    assert phase_one(np.ones((1, 1, 1, 1, 1, 0, 4), np.int8), None)[0] == 0
