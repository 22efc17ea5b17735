"""softmax and the mathematics of asc.adv."""

import math

import numpy as np
import pytest

from aclnn import asc
from tests.aclnn.asc.helpers import bind, fails, local, on_vector, same, warns

INF, NAN, EULER = math.inf, math.nan, 0.5772156649015329
IN_MATH = """acos acosh asin asinh atan atanh ceil cos cosh erf erfc floor lgamma log sin sinh tan
tanh trunc"""


def applied(name, *columns, dtype="float32"):
    sources = [local(np.array(each, dtype), address=1024 * i) for i, each in enumerate(columns, 1)]
    out = local(np.full(len(columns[0]) + 1, 77, dtype))
    getattr(asc.adv, name)(out, *sources)
    *results, after = out.peek()[: len(columns[0]) + 1]
    assert after == 77
    return results


@pytest.mark.parametrize("name", IN_MATH.split())
@pytest.mark.parametrize("dtype", ["float16", "float32"])
@on_vector
def test_functions_are_correctly_rounded(name, dtype):
    x = (np.linspace(0.01, 0.99, 37) + (name == "acosh")).astype(dtype)
    x *= {"ceil": -9, "floor": -9, "trunc": -9}.get(name, 1)
    same(
        applied(name, x, dtype=dtype), np.array([getattr(math, name)(v) for v in x.tolist()], dtype)
    )


@pytest.mark.parametrize(
    ("name", "columns", "expected"),
    [
        ("round", [[0.5, 1.5, -2.5, 2.6]], [0, 2, -2, 3]),
        ("frac", [[2.25, -2.25]], [0.25, -0.25]),
        ("sign", [[-3, 0, 9]], [-1, 0, 1]),
        ("log", [[0, -1]], [-INF, NAN]),
        (
            "lgamma",
            [[0, -2, 3, -0.5, NAN]],
            [INF, INF, math.log(2), math.log(2 * math.pi**0.5), NAN],
        ),
        ("digamma", [[1, 3, 0.5, -0.5]], np.array([0, 1.5, -math.log(4), 2 - math.log(4)]) - EULER),
        ("digamma", [[0, -3, INF]], [-INF, NAN, INF]),
        ("power", [[2, -2, 9, -1], [10, 3, 0.5, 0.5]], [1024, -8, 3, NAN]),
    ],
)
@on_vector
def test_known_values(name, columns, expected):
    same(applied(name, *columns), np.float32(expected))


@on_vector
def test_the_functions_with_other_parameters():
    same(applied("xor", [0b1100, -1], [0b1010, 1], dtype="int16"), [0b0110, -2])
    sums, halves = local(np.float32([1, 2**20, 5])), local(np.float16([3, 0.5, 9]), address=64)
    asc.adv.axpy(sums, halves, 0.5, 2)
    same(sums, [2.5, 2**20 + 0.25, 5])
    asc.adv.exp(sums, local(np.float32([0, 1]), address=128), 2, 10)
    same(sums, np.float32([1, math.e, 5]))
    with warns("must not overlap"):
        asc.adv.tanh(sums, sums)
    with fails("src has no size"):
        asc.adv.tanh(sums, asc.LocalTensor(asc.float32, addr=256))


def test_softmax_in_place_on_automatic_tensors():
    @asc.jit
    def kernel(x, y, rows: asc.ConstExpr[int], width: asc.ConstExpr[int]):
        start = asc.get_block_idx() * rows * width
        tile = asc.LocalTensorAuto(x.dtype, rows * width)
        sums, highest = (
            asc.LocalTensorAuto(x.dtype, rows * 8),
            asc.LocalTensorAuto(x.dtype, rows * 8),
        )
        asc.data_copy(tile, bind(x + start), rows * width)
        tile.set_shape_info(asc.ShapeInfo(asc.array(asc.int32, (rows, width))))
        asc.adv.softmax(tile, sums, highest, tile, asc.adv.SoftmaxTiling())
        asc.data_copy(bind(y + start), tile, rows * width)

    x = np.random.default_rng(0).uniform(500, 505, (12, 40)).astype(np.float32)
    y, powers = np.zeros_like(x), np.exp(x.astype(np.float64))
    kernel[4](x, y, 3, 40)
    np.testing.assert_allclose(y, powers / powers.sum(1, keepdims=True), rtol=1e-7)


@on_vector
def test_softmax_leaves_out_padding_and_gives_a_block_of_max_and_sum_for_each_row():
    x = local(np.float16([[3] * 4 + [99] * 12, [-1, -INF, -1, -INF] + [99] * 12]))
    out, sums, highest = (local(np.zeros(32, np.float16), address=at) for at in (64, 128, 192))
    with fails("call set_shape_info"):
        asc.adv.softmax(out, sums, highest, x, asc.adv.SoftmaxTiling())
    x.set_shape_info(asc.ShapeInfo([1, 2, 16], [1, 2, 4]))
    asc.adv.softmax(out, sums, highest, x, asc.adv.SoftmaxTiling(src_m=1))
    same(out.peek().reshape(2, 16)[:, :4], [[0.25] * 4, [0.5, 0, 0.5, 0]])
    same(sums, np.repeat([4, 2], 16))
    same(highest, np.repeat([3, -1], 16))
    x.set_shape_info(asc.ShapeInfo([4, 8]))
    with fails("whole blocks"):
        asc.adv.softmax(out, sums, highest, x, asc.adv.SoftmaxTiling())
