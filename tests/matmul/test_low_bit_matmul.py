"""The decoding GEMM at the edges of its blocking, and what the low-bit records cannot express."""

from dataclasses import replace
from functools import cache
from itertools import product

import ml_dtypes
import numpy as np
import pytest

import aclnn
from aclnn.conformance.placement import Layout, Placed, Strided
from aclnn.reference import formats
from aclnn.reference.values import Values
from executor import DType, Format
from tests.support import refused, run_script

BF16, E4M3, E8M0 = ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn, ml_dtypes.float8_e8m0fnu

# Around the few rows that stream, register tiles, runs and steps of k, panels and patches.
SIZES = [
    *((m, 130, 70) for m in (1, 2, 4, 5, 12, 13)),
    *((m, k, 34) for m in (1, 5) for k in (34, 62, 64, 66, 254, 256, 258, 514, 4094, 4096, 4130)),
    *((m, 66, n) for m in (1, 5) for n in (2, 6, 30, 32, 62, 64, 66, 130, 258, 2050)),
]


def placed(dtype, codes, *, transposed=False, nz=False):
    values = Values(dtype, codes, Format.FRACTAL_NZ if nz else Format.ND)
    return Placed(Strided.transposed(values) if transposed else values, Layout.DENSE, False).tensor


@cache
def small_integers(m, k, n, dtype, group, transposed, nz):
    """Every sum is exact, in any order."""
    rng = np.random.default_rng([m, k, n])
    x, codes = rng.integers(-2, 3, (m, k)), rng.integers(-8, 8, (k, n), np.int8)
    group *= group < k
    shape = (-(-k // group), n) if group else (1, n)
    scale, offset = rng.integers(1, 4, shape) / 4, rng.integers(-3, 4, shape)
    spread = np.arange(k) // (group or k)
    expected = (x @ ((codes + offset[spread]) * scale[spread])).astype(np.float16)
    factors = [
        each.astype(np.float16, order="F" if transposed else "C") for each in (scale, offset)
    ]
    weight = placed(dtype, codes, transposed=transposed, nz=nz)
    return (x.astype(np.float16), weight, *factors, None, group), expected


@pytest.mark.parametrize(
    ("dtype", "group", "transposed", "nz"),
    [
        (DType.INT8, 160, False, False),
        (DType.INT8, 32, True, False),
        (DType.INT4, 32, False, False),
        (DType.INT4, 160, True, False),
        (DType.INT8, 0, False, True),
        (DType.INT4, 0, True, True),
    ],
    ids=str,
)
def test_sums_are_exact_around_every_edge(dtype, group, transposed, nz, machine):
    aclnn.set_soc("Ascend910B")
    for size in SIZES:
        arguments, expected = small_integers(*size, dtype, group, transposed, nz)
        assert np.array_equal(aclnn.weight_quant_matmul(*arguments), expected), size


@pytest.mark.parametrize("dtype", [np.float16, BF16], ids=["float16", "bfloat16"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_each_weight_is_rounded_as_numpy_rounds_it(dtype, order):
    """In every binade, with subnormals and overflows. One row of x picks one row of the weight."""
    scale = np.arange(0, 0x7C00, 3, np.uint16).view(dtype)
    codes = np.array([127, -128, 3, -5, 9, 17, -33, 65, 100, 1] * 4, np.int8)[:32]
    for isa, row in product(aclnn.available_isas(), range(10)):
        aclnn.set_isa(isa)
        weight = np.zeros((32, scale.size), np.int8, order)
        weight[row] = codes[row]
        with np.errstate(over="ignore"):
            expected = (codes[row] * scale.astype(np.float32)).astype(dtype)
        y = aclnn.weight_quant_matmul(np.eye(32, dtype=dtype)[row], weight, scale)
        assert np.array_equal(y, expected)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("dtype", [DType.INT8, DType.INT4], ids=str)
def test_an_awkward_scale_changes_no_other_column(dtype, order, machine):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(2, 1056)).astype(np.float16)
    weight = placed(dtype, rng.integers(-8, 8, (1056, 128), np.int8), transposed=order == "F")
    scale = rng.normal(size=(33, 128)).astype(np.float16, order)
    usual = aclnn.weight_quant_matmul(x, weight, scale, group_size=32)
    scale[:, ::8] = np.inf
    others = np.arange(128) % 8 > 0
    found = aclnn.weight_quant_matmul(x, weight, scale, group_size=32)
    assert found[:, others].tobytes() == usual[:, others].tobytes()
    assert np.isnan(found[:, ~others]).all()


def test_mx_formats_are_worth_what_ml_dtypes_says(machine):
    powers = np.arange(256, dtype=np.uint8)
    scale = np.stack([powers, powers], axis=-1).view(E8M0)[None]
    x, x_scale = np.eye(1, 64).astype(E4M3), np.ones((1, 1, 2), E8M0)
    y = aclnn.quant_matmul(x, x.T.repeat(256, 1), scale, x_scale, dtype="float32")
    assert np.array_equal(y[0], powers.view(E8M0).astype(np.float32), equal_nan=True)

    codes = np.arange(16, dtype=np.uint8)
    weight, ones = codes[:, None] * np.eye(1, 32, dtype=np.uint8), np.ones((1, 16, 2), E8M0)
    y = aclnn.quant_matmul(x, weight.T, ones, x_scale, input_dtype=(None, "float4_e2m1"))
    assert y[0].tolist() == codes.view(ml_dtypes.float4_e2m1fn).astype(float).tolist()


@pytest.mark.parametrize(("dtype", "error"), [("float8_e4m3fn", 0.06), ("float4_e2m1", 0.2)])
def test_the_mx_quantizer_feeds_the_matmul(dtype, error):
    rng = np.random.default_rng(0)
    x, weight = (rng.normal(size=shape).astype(BF16) for shape in ((2, 3, 96), (40, 96)))
    (a, a_scale), (b, b_scale) = (aclnn.dynamic_mx_quant(each, dtype=dtype) for each in (x, weight))
    y = aclnn.quant_matmul(a, b.T, b_scale.swapaxes(0, 1), a_scale, input_dtype=dtype)
    exact = x.astype(float) @ weight.astype(float).T
    assert np.linalg.norm(y.astype(float) - exact) < error * np.linalg.norm(exact)


def test_int4_sums_stay_exact_beyond_what_float32_holds():
    k, exact = 2**19 + 8, 49 * (2**19 + 8)
    sevens = np.full((2, k // 8), 0x77777777, np.int32)
    one, less = np.ones(2, np.float32), np.int32([3 - exact] * 2)
    assert (aclnn.quant_matmul(sevens, sevens.T, one, one, less) == 3).all()


def test_one_call_takes_batches_with_their_block_scales():
    rng = np.random.default_rng(0)
    x, weight = rng.integers(-2, 3, (2, 3, 256)), rng.integers(-2, 3, (130, 256))
    x_scale, scale = rng.integers(1, 4, (2, 3, 2)), rng.integers(1, 4, (2, 2))
    expected = (x * x_scale.repeat(128, -1)) @ (
        weight.T * np.kron(scale, np.ones((128, 128)))[:, :130]
    )
    operands = x.astype(E4M3), weight.astype(E4M3).T, scale.astype("f4"), x_scale.astype("f4")
    assert np.array_equal(aclnn.quant_matmul(*operands, dtype="float32", group_size=128), expected)
    with refused(161002, "group_size is 64"):
        aclnn.quant_matmul(*operands, group_size=64)


def test_the_documented_y_offset_makes_int8_times_int4_the_plain_product():
    aclnn.set_soc("Ascend910B")
    rng = np.random.default_rng(0)
    x, codes = rng.integers(-128, 128, (3, 16), np.int8), rng.integers(-8, 8, (16, 8), np.int32)
    weight = aclnn.apply("aclnnConvertWeightToINT4Pack", codes)
    words, y_offset = aclnn.trans_quant_param(np.ones(8, "f4")), 8 * codes.sum(0).astype("f4")
    y = aclnn.quant_matmul(x, weight, words, np.ones(3, "f4"), dtype="float16", y_offset=y_offset)
    assert np.array_equal(y, (x @ codes).astype(np.float16))


def test_one_call_takes_torch_batches_and_plain_numbers():
    torch = pytest.importorskip("torch")
    x = torch.arange(2 * 3 * 8).reshape(2, 3, 8).to(torch.bfloat16) % 5
    weight = torch.arange(4 * 8, dtype=torch.int8).reshape(4, 8) % 7
    y = aclnn.weight_quant_matmul(x, weight.T, 0.5, 1)
    assert torch.equal(y, torch.nn.functional.linear(x, (weight + 1).to(x.dtype) / 2))


def test_the_int4_pack_is_done_in_phase_one():
    codes, packed = np.int32([[1, -1, 2, -2, 3, -3, 7, -8]]), np.zeros((1, 1), np.int32)
    size, executor = aclnn.aclnnConvertWeightToINT4PackGetWorkspaceSize(codes, packed)
    assert (size, packed.view(np.uint32).item()) == (0, 0x87D3E2F1)
    codes[:] = 0
    aclnn.aclnnConvertWeightToINT4Pack(None, 0, executor)
    assert packed.view(np.uint32).item() == 0x87D3E2F1


def test_a_preprocessed_weight_multiplies_as_it_did():
    rng = np.random.default_rng(0)
    weight = placed(DType.FLOAT4_E2M1, rng.integers(0, 16, (96, 24), np.uint8), transposed=True)
    scale = (2.0 ** rng.integers(-2, 3, (24, 2, 2))).astype(E8M0).swapaxes(0, 1)
    given = weight, scale, None, None, "float8_e4m3fn", "float8_e8m0fnu", 32
    blocks, copied, *_ = aclnn.apply("aclnnWeightQuantPreprocess", *given)
    x, x_scale = rng.integers(-2, 3, (2, 96)).astype(E4M3), np.ones((2, 2, 2), E8M0)
    y = aclnn.quant_matmul(x, replace(blocks, strides=(1, 96)), copied, x_scale)
    assert y.any() and np.array_equal(y, aclnn.quant_matmul(x, weight, scale, x_scale))


@pytest.mark.parametrize("dtype", [DType.INT8, DType.INT4], ids=str)
def test_an_engine_may_leave_the_offset_out_of_a_storage_shape(dtype):
    """As for the second of two experts, whose scales follow all the codes."""
    aclnn.set_soc("Ascend910B")
    aclnn.set_strict(True)
    k, n = 64, 6
    codes = formats.to_bytes(dtype, np.int8([0, 3]).repeat(k * n))
    scales = np.float16([0, 2]).repeat(2 * n)
    weight = aclnn.Tensor.from_buffer(
        codes, dtype, (k, n), strides=(1, k), offset=k * n, storage_shape=(k * n,)
    )
    scale = aclnn.Tensor.from_buffer(
        scales, "float16", (2, n), strides=(1, 2), offset=2 * n, storage_shape=(2 * n,)
    )
    y = aclnn.weight_quant_matmul(np.ones((1, k), np.float16), weight, scale, group_size=32)
    assert y.tolist() == [[6 * k] * n]


def test_no_load_passes_the_end_of_an_operand():
    run_script("""
        import itertools
        from tests.matmul.locked_pages import before_a_locked_page as locked

        sizes = (1, 5), (40, 64, 136), (8, 64, 72), (False, True), (1, 8)
        for isa, m, k, n, transposed, ratio in itertools.product(aclnn.available_isas(), *sizes):
            aclnn.set_isa(isa)
            dtype, one = ("i1", 1) if ratio == 1 else ("i4", 0x11111111)
            x, bias, groups = locked((m, k), "f2"), locked((n,), "f2"), -(-k // 32)
            if transposed:
                weight, scale = locked((n, k // ratio), dtype, one).T, locked((n, groups), "f2").T
            else:
                weight, scale = locked((k, n // ratio), dtype, one), locked((groups, n), "f2")
            y = aclnn.weight_quant_matmul(x, weight, scale, scale, bias, 32)
            assert (y == 2 * k + 1).all()
    """)
