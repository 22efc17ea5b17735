"""The fused Quant and QuantMM, against the chain of primitives, NumPy and worked values."""

import numpy as np
import pytest

import aclnn
from aclnn import tile
from aclnn.conformance.inputs import edge_values, random_values
from aclnn.conformance.placement import Layout, Strided
from aclnn.reference import tile as reference
from aclnn.reference.values import Values
from aclnn.tile import CastMode, SaturationMode
from executor import FLOATS, DType, Format
from tests.aclnn.tile.tile_support import check, run
from tests.support import refused

F32, F16, BF16 = FLOATS
INF, NAN = np.inf, np.nan
SPECIAL_ROWS = [[0, 0], [-0.0, -0.0], [5, 5], [-5, -5], [1e-38, -1e-38], [1e-45, 0], [0, 3]]
SPECIAL_ROWS += [[1, INF], [-INF, 1], [INF, -INF], [INF, INF], [NAN, 1], [NAN, -3e8], [NAN, 2e7]]
SPECIAL_ROWS += [[NAN, INF], [3e38, -3e38], [3e38, 3e38], [1e10, 1e10], [1000, 1000.0001]]
SPECIAL_ROWS += [[127, 2.5], [4e-37, 0]]


@tile.jit
def quant_chain(x, is_symmetry, smooth_factor):
    x = tile.cast(x, tile.DT_FP32)
    if smooth_factor is not None:
        x = x * smooth_factor
    if is_symmetry:
        factor = tile.scalar_div_s(tile.amax(abs(x), -1, True), 127, reverse_operand=True)
        scale = tile.scalar_div_s(factor, 1, reverse_operand=True)
    else:
        extent = tile.scalar_sub(tile.amax(x, -1, True), tile.amin(x, -1, True))
        scale = tile.scalar_max_s(tile.scalar_div_s(extent, 255), 1e-12)
        factor = tile.scalar_div_s(scale, 1, reverse_operand=True)
    whole = tile.cast(x * factor, tile.DT_INT32, CastMode.CAST_RINT)
    half = tile.cast(whole, tile.DT_FP16, CastMode.CAST_ROUND)
    return tile.cast(half, tile.DT_INT8, CastMode.CAST_TRUNC, SaturationMode.ON), scale


@tile.jit
def quant_mm_chain(x, weight, weight_scale):
    codes, token_scale = quant_chain(x, True, None)
    sums = tile.cast(tile.matmul(codes, weight, tile.DT_INT32), tile.DT_FP32)
    return tile.cast(sums * token_scale * weight_scale, tile.DT_BF16)


def check_three_ways(fused, chain, reference, arguments, layout=Layout.DENSE):
    """Fused and chain must agree even in the bits of their NaNs."""
    expected = reference(*arguments)
    results = check(fused, arguments, *expected, layout=layout)
    for found, chained in zip(results, run(chain, arguments, expected, layout), strict=True):
        assert found.codes.tobytes() == chained.codes.tobytes()


def check_quant(*arguments, **options):
    check_three_ways(tile.quant, quant_chain, reference.quant, arguments, **options)


def check_quant_mm(*arguments, **options):
    check_three_ways(tile.quant_mm, quant_mm_chain, reference.quant_mm, arguments, **options)


def draw(dtype, *shape, seed=0):
    return random_values(np.random.default_rng(seed), dtype, shape, spread=3)


def special_rows(dtype, length):
    """Each special value first, in the middle and last, among copies of its partner."""
    places = np.arange(length) == np.array([[0], [length // 2], [length - 1]])
    return Values.of(dtype, np.concatenate([np.where(places, *row) for row in SPECIAL_ROWS]))


@pytest.mark.parametrize("is_symmetry", [True, False])
@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_quant_is_its_chain(dtype, is_symmetry, machine):
    inputs = [special_rows(dtype, length) for length in (1, 4, 33, 64, 131)]
    inputs += [draw(dtype, *shape) for shape in ((7,), (2, 3, 31), (2, 1, 3, 65), (150, 1000))]
    for x in (*inputs, Values(dtype, edge_values(dtype).codes.reshape(-1, 2))):
        for smooth in None, draw(F32, x.shape[-1], seed=1), draw(F32, *x.shape, seed=1):
            check_quant(x, is_symmetry, smooth)


@pytest.mark.parametrize("layout", Layout, ids=str)
def test_quant_takes_whatever_mul_broadcasts(layout):
    for shape in (1,), (1, 4), (4, 1), (4, 4), (2, 1, 4), (3, 2, 4, 4), (1, 1, 1, 4):
        check_quant(draw(BF16, 2, 4, 4), True, draw(F32, *shape, seed=1), layout=layout)
    for dtype in DType.INT32, DType.INT16, DType.FLOAT8_E4M3FN:
        check_quant(draw(dtype, 3, 9), False, draw(F32, 9), layout=layout)


@pytest.mark.parametrize(
    ("row", "is_symmetry", "codes", "scale_bits"),
    [
        ([1, -2, 0.5, 4], True, [32, -64, 16, 127], 0x3D010204),
        ([1, -2, 0.5, 4], False, [42, -85, 21, 127], 0x3CC0C0C1),
        ([0, 1, 2, 3], True, [0, 42, 85, 127], 0x3CC18306),
        ([0, 1, 2, 3], False, [0, 85, 127, 127], 0x3C40C0C1),
        ([0, 0, 0, 0], True, [0, 0, 0, 0], 0),
        ([0, 0, 0, 0], False, [0, 0, 0, 0], 0x2B8CBCCC),
        ([5, 5, 5, 5], True, [127] * 4, 0x3D214285),
        ([1e-38, 0, -1e-38, 0], True, [127, 0, -128, 0], 0),
        ([1e-38, 0, -1e-38, 0], False, [0, 0, 0, 0], 0x2B8CBCCC),
        ([1, INF, 0, -1], True, [0, 0, 0, 0], 0x7F800000),
        ([1, INF, 0, -1], False, [0, 0, 0, 0], 0x7F800000),
        ([1, NAN, 0, -1], True, [0, 0, 0, 0], 0x7FC00000),
        ([0, NAN, 0, 0], False, [0, 0, 0, 0], 0x2B8CBCCC),
    ],
)
def test_worked_rows(row, is_symmetry, codes, scale_bits):
    q, scale = tile.quant(np.float32([row]), is_symmetry)
    assert (q.tolist(), scale.view(np.uint32).tolist()) == ([codes], [[scale_bits]])
    check_quant(Values.of(F32, [row]), is_symmetry, None)


def test_worked_product():
    weight, scale = np.int8([[1, -128], [2, 127], [3, 0], [4, 5]]), np.float32([0.5, 0.01])
    y = tile.quant_mm(np.float32([[1, -2, 0.5, 4]]), weight, scale)
    assert (y.dtype.name, y.view(np.uint16).tolist()) == ("bfloat16", [[0x40E8, 0xC06A]])
    y = tile.quant_mm(np.float32([[0] * 4, [1, INF, 0, 0], [NAN] * 4]), weight, np.float32([1, -1]))
    assert y.view(np.uint16).tolist() == [[0, 0x8000], [0x7FC0] * 2, [0x7FC0] * 2]


def test_the_token_scale_comes_first():
    """Only about one product in 10^5 shows the order after rounding, so take a million."""
    x, weight, scale = draw(F32, 1000, 16), draw(DType.INT8, 16, 1000), draw(F32, 1000)
    codes, token_scale = reference.quant(x, True, None)
    other_order = (codes.floats() @ weight.floats()) * scale.codes * token_scale.codes
    assert Values.of(BF16, other_order).differs_from(*reference.quant_mm(x, weight, scale)).any()
    check_quant_mm(x, weight, scale)


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_quant_mm_is_its_chain(dtype, machine):
    scale = edge_values(F32)
    check_quant_mm(special_rows(dtype, 33), draw(DType.INT8, 33, *scale.shape), scale)
    for m, k, n in (1, 1, 1), (3, 70, 17), (32, 128, 64), (130, 300, 270):
        check_quant_mm(draw(dtype, m, k), draw(DType.INT8, k, n), draw(F32, 1, n))
    for x_batch, weight_batch in (3, 3), (3, 1), (1, 3):
        x, weight = draw(dtype, x_batch, 5, 40), draw(DType.INT8, weight_batch, 40, 5)
        for shape in (5,), (1,), (1, 5), (3, 1, 5), (3, 1, 1), (5, 1), (3, 5, 5), (2, 1, 1, 5):
            check_quant_mm(x, weight, draw(F32, *shape))


def test_quant_mm_reads_any_layout():
    aclnn.set_strict(True)
    x, weight, scale = draw(BF16, 5, 70), draw(DType.INT8, 70, 45), draw(F32, 45)
    for layout in Layout:
        check_quant_mm(x, weight, scale, layout=layout)
    blocked = Values(weight.dtype, weight.codes, Format.FRACTAL_NZ)
    check_quant_mm(x, blocked, scale)
    check_quant_mm(x, Strided.transposed(blocked), scale)


def test_the_usual_cases_are_fused():
    x, weight, scale = np.ones((4, 8), np.float16), np.ones((8, 8), np.int8), np.ones(8, np.float32)
    assert ": 1 launch\n" in tile.jit(lambda x, s: tile.quant(x, False, s)).plan(x, scale)
    assert ": 2 launches\n" in tile.jit(lambda *a: tile.quant_mm(*a)).plan(x, weight.T, scale)


def ones(*shape, dtype="float32"):
    return np.ones(shape, dtype)


@pytest.mark.parametrize(
    ("name", "arguments", "mentions"),
    [
        ("quant", [ones(2, 4, dtype="int8")], "no cast to FLOAT"),
        ("quant", [ones(1, 1, 1, 1, 4)], "has rank 5"),
        ("quant", [ones(2, 0)], "has 0 elements"),
        ("quant", [ones(2, 4), True, ones(4, dtype="float16")], "smooth_factor is FLOAT16"),
        ("quant", [ones(2, 4), True, ones(2)], "do not broadcast"),
        ("quant", [ones(2, 4), ones(4)], "is_symmetry is"),
        ("quant_mm", [ones(4), ones(4, dtype="int8"), ones(1)], "only supports 2D or 3D"),
        ("quant_mm", [ones(1, 1, 2, 4), ones(1, 1, 4, 3, dtype="int8"), ones(3)], "2D or 3D"),
        ("quant_mm", [ones(1, 2, 4), ones(4, 3, dtype="int8"), ones(3)], "differ in rank"),
        ("quant_mm", [ones(2, 4), ones(3, 4, dtype="int8"), ones(3)], "differ in k"),
        ("quant_mm", [ones(2, 4), ones(4, 3), ones(3)], "weight is FLOAT"),
        ("quant_mm", [ones(2, 4), ones(4, 3, dtype="int8"), ones(2)], "expected [3]"),
        (
            "quant_mm",
            [ones(2, 4), ones(4, 3, dtype="int8"), ones(3, dtype="float16")],
            "is FLOAT16",
        ),
        ("quant_mm", [ones(2, 4), ones(4, 3, dtype="int8"), None], "weight_scale is None"),
    ],
)
def test_refusals(name, arguments, mentions):
    with refused(161002, f"tile.{name}: ", mentions):
        getattr(tile, name)(*arguments)
