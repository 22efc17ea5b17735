"""The arithmetic primitives, against NumPy."""

from itertools import product

import numpy as np
import pytest

import aclnn
from aclnn import tile
from aclnn.conformance.inputs import edge_values, random_values
from aclnn.conformance.placement import Layout, Strided
from aclnn.reference.values import Values
from executor import FLOATS, DType, Format
from tests.aclnn.tile.tile_support import check
from tests.support import refused

F32, F16, BF16 = FLOATS
I8, I16, I32 = DType.INT8, DType.INT16, DType.INT32
ARITHMETIC = (*FLOATS, I16, I32)
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def numbers(values):
    return values.floats() if values.dtype in FLOATS else values.codes.astype(np.int64)


def draw(dtype, shape, seed=0):
    return random_values(np.random.default_rng(seed), dtype, shape, spread=10)


def every_pair_of_edges(dtype):
    edges = edge_values(dtype).codes
    return Values(dtype, np.tile(edges, (len(edges), 1))), Values(dtype, edges[:, None])


@pytest.mark.parametrize("dtype", ARITHMETIC, ids=str)
def test_operations_on_two_tensors(dtype, machine):
    shapes = [((2, 3, 4, 5), other) for other in product((1, 2), (1, 3), (1, 4), (1, 5))]
    shapes += [((n,), (n,)) for n in (1, 15, 16, 17, 63, 65)] + [((300, 521), (300, 1))]
    pairs = [(draw(dtype, a), draw(dtype, b, 1)) for a, b in shapes] + [every_pair_of_edges(dtype)]
    for a, b in pairs:
        x, y = numbers(a), numbers(b)
        check(tile.mul, [b, a], Values.of(dtype, x * y))
        check(tile.scalar_sub, [a, b], Values.of(dtype, x - y))
        if dtype in FLOATS:
            check(tile.scalar_div, [a, b], Values.of(dtype, x / y))


@pytest.mark.parametrize("layout", Layout, ids=str)
def test_mul_broadcasts_both_ways_over_any_strides(layout):
    for first, second in ((2, 1, 4, 1), (3, 1, 5)), ((7,), (3, 1)), ((1,), (1, 1)):
        a, b = draw(F32, first), draw(F32, second, 1)
        check(tile.mul, [a, b], Values(F32, a.codes * b.codes), layout=layout)


@pytest.mark.parametrize("dtype", ARITHMETIC, ids=str)
def test_operations_with_a_number(dtype, machine):
    a = edge_values(dtype)
    x = numbers(a)
    check(tile.abs, [a], Values.of(dtype, np.abs(x)))
    for given in (127, 0.1, 0.0, -0.0, 1e-12, np.inf, np.nan) if dtype in FLOATS else (3, -7.0):
        s = np.float32(given) if dtype in FLOATS else int(given)
        check(tile.mul, [a, given], Values.of(dtype, x * numbers(Values.of(dtype, s))))
        for reverse in False, True:
            first, second = (s, x) if reverse else (x, s)
            check(tile.scalar_sub_s, [a, given, reverse], Values.of(dtype, first - second))
            check(tile.scalar_max_s, [a, given, reverse], Values.of(dtype, np.where(x > s, x, s)))
            if dtype in FLOATS:
                check(tile.scalar_div_s, [a, given, reverse], Values.of(dtype, first / second))


def test_abs_of_int8_wraps():
    assert tile.abs(np.int8([-128, -5, 127])).tolist() == [-128, 5, 127]


@pytest.mark.parametrize("dtype", [*ARITHMETIC, I8, DType.UINT8], ids=str)
def test_reductions(dtype, machine):
    for shape in (1,), (67,), (3, 64), (2, 3, 1, 33), (130, 1100):
        a = draw(dtype, shape)
        for dim, keepdim in product(range(-1, len(shape) - 1), (False, True)):
            for function, reduce in (tile.amax, np.max), (tile.amin, np.min):
                wanted = np.atleast_1d(reduce(numbers(a), dim, keepdims=keepdim))
                check(function, [a, dim, keepdim], Values.of(dtype, wanted))


@pytest.mark.parametrize("dtype", FLOATS, ids=str)
def test_reductions_do_not_depend_on_where_the_winner_is(dtype, machine):
    for (one, others), dim in product(((np.nan, 1), (-np.nan, 1), (0.0, -0.0), (-1.0, -2)), (0, 1)):
        rows = np.where(np.eye(67, dtype=bool), one, others)
        check(tile.amax, [Values.of(dtype, rows), dim], Values.of(dtype, np.full(67, one)))
        check(tile.amin, [Values.of(dtype, -rows), dim], Values.of(dtype, np.full(67, -one)))


def test_every_nan_has_the_same_bits(machine):
    x = np.uint32([0xFFC00001, 0x7F800001, 0x7F800000]).view(np.float32)
    for y in tile.mul(x, 0), tile.amax(x), tile.amin(x), tile.matmul(x[None], x[:, None], F32):
        assert set(y.view(np.uint32).flat) == {0x7FC00000}


def product_in_order(a, b, dtype):
    x, y = numbers(a), numbers(b)
    total = 0
    for k in range(x.shape[-1]):
        total = total + x[..., k : k + 1] * y[..., k : k + 1, :]
    return Values.of(dtype, total)


def swapped(values):
    return Values(values.dtype, values.codes.swapaxes(-1, -2))


@pytest.mark.parametrize(
    ("dtype", "result"), [(I8, I32), (F32, F32), (F16, F16), (F16, F32), (BF16, BF16), (BF16, F32)]
)
def test_matmul(dtype, result, machine):
    shapes = [((1, 1), (1, 1)), ((5, 33), (33, 17)), ((121, 257), (257, 259))]
    shapes += [((3, 4, 9), (1, 9, 6)), ((2, 1, 3, 8), (1, 3, 8, 35))]
    for first, second in shapes:
        a, b = draw(dtype, first), draw(dtype, second, 1)
        wanted = product_in_order(a, b, result)
        function = tile.matmul if len(first) == 2 else tile.batch_matmul
        for a_trans, b_trans in product((False, True), repeat=2):
            operands = [swapped(a) if a_trans else a, swapped(b) if b_trans else b]
            check(function, [*operands, result], wanted, a_trans=a_trans, b_trans=b_trans)


@pytest.mark.parametrize(("dtype", "result"), [(I8, I32), (F16, F32)])
def test_matmul_reads_any_layout(dtype, result):
    a, b = draw(dtype, (2, 18, 35)), draw(dtype, (2, 35, 40), 1)
    wanted = product_in_order(a, b, result)
    for layout in Layout:
        check(tile.matmul, [a, b, result], wanted, layout=layout)
    blocked = [Values(dtype, each.codes, Format.FRACTAL_NZ) for each in (a, b)]
    check(tile.matmul, [*blocked, result], wanted)
    for operands in (a, b), blocked:
        check(tile.matmul, [*map(Strided.transposed, operands), result], wanted)


def ones(*shape, dtype="float32"):
    return np.broadcast_to(np.ones((), dtype), shape)


@pytest.mark.parametrize(
    ("name", "arguments", "mentions"),
    [
        ("abs", [ones()], "has rank 0"),
        ("abs", [ones(1, 1, 1, 1, 1)], "expected rank 1 to 4"),
        ("abs", [ones(0, 3)], "has 0 elements"),
        ("abs", [ones(2**16, 2**15)], "expected 1 to 2147483647"),
        ("abs", [ones(2, dtype="uint8")], "a is UINT8"),
        ("abs", [None], "a is None"),
        ("abs", [[1.0]], "is a list"),
        ("abs", [aclnn.npu_format_cast(np.ones((2, 2), np.float16))], "convert it to ND"),
        ("mul", [ones(2), ones(2, dtype="float16")], "b is FLOAT16; expected FLOAT"),
        ("mul", [ones(2, 3), ones(2)], "do not broadcast"),
        ("mul", [ones(2**16, 1), ones(2**15)], "the result"),
        ("mul", [ones(2), "two"], "b is a str"),
        ("mul", [ones(2), 10**400], "a float can hold"),
        ("mul", [ones(2, dtype="int16"), 0.5], "a whole number"),
        ("mul", [ones(2, dtype="int16"), 32768], "fits INT16"),
        ("amax", [ones(2, 3), 2], "dim is 2"),
        ("amin", [ones(2, 3), None], "dim is None"),
        ("amax", [ones(2, 3), 0, "yes"], "keepdim is yes"),
        ("scalar_div_s", [ones(2, dtype="int32"), 2], "a is INT32"),
        ("scalar_sub_s", [ones(2), ones(2)], "s is a tensor"),
        ("scalar_sub", [ones(2, 3), ones(3)], "b has shape [3]"),
        ("scalar_div", [ones(2, 1), ones(2, 3)], "b has shape [2, 3]"),
        ("scalar_div", [ones(2), 2.0], "expected a tensor"),
        ("matmul", [ones(2, 3), ones(4, 2), F32], "differ in k"),
        ("matmul", [ones(3), ones(3), F32], "has rank 1"),
        ("matmul", [ones(1, 2, 3), ones(3, 2), F32], "differ in rank"),
        ("matmul", [ones(2, 3), ones(3, 2), F16], "out_dtype is FLOAT16"),
        ("matmul", [ones(2, 3), ones(3, 2, dtype="int8"), F32], "b is INT8"),
        ("batch_matmul", [ones(2, 3), ones(3, 2), F32], "expected rank 3 to 4"),
        ("batch_matmul", [ones(2, 2, 3), ones(3, 3, 2), F32], "batch axes"),
    ],
)
def test_refusals_write_nothing(name, arguments, mentions):
    out = np.full(2, 7, np.float32)
    with refused(161002, f"tile.{name}: ", mentions):
        getattr(tile, name)(*arguments, out=out)
    assert out.tolist() == [7, 7]


def test_what_depends_on_the_chip_or_on_strictness():
    with refused(561003):
        tile.matmul(ones(2, 2), ones(2, 2), F32, c_matrix_nz=True)
    aclnn.set_soc("Ascend910B")
    for function in tile.abs, tile.amax:
        with refused(161002, "Ascend950 would accept"):
            function(ones(2, dtype="int8"))
    aclnn.set_strict(True)
    with refused(161002, "at most 65535"):
        tile.matmul(ones(1, 65536), ones(65536, 1), F32)
