"""The float GEMM's kernels, on shapes around each tile's edges and on every layout."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import aclnn
from aclnn.conformance.placement import Layout, Placed, Strided
from aclnn.reference.bounds import misses
from aclnn.reference.matmul.float_matmul import matmul
from aclnn.reference.values import Values
from executor import Chip, DType, Format

F32, F16, BF16 = DType.FLOAT, DType.FLOAT16, DType.BF16

LAYOUTS = {
    "dense": lambda values: values,
    "transposed": Strided.transposed,
    "stepped": Strided.stepped,
    "nz": lambda values: replace(values, format=Format.FRACTAL_NZ),
    "nz-transposed": lambda values: Strided.transposed(replace(values, format=Format.FRACTAL_NZ)),
}
ROWS = [*range(1, 15), 23, 24, 25]
COLUMNS = [1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 129, 255, 256, 257]
DEPTHS = [2, 3, 4, 5, 15, 16, 17, 63, 64, 65, 127, 129, 255, 256, 257, 513]
LARGE = [(1019, 3, 5), (1021, 258, 3), (2, 4096, 3), (3, 4113, 66), (1, 19, 2049), (4, 17, 2113)]
SHAPES = [
    *((m, 19, 35) for m in ROWS),
    *((m, 35, n) for n in COLUMNS for m in (1, 7)),
    *((m, k, 67) for k in DEPTHS for m in (2, 5)),
    *LARGE,
    *((m, 257, n) for m, n in [(32, 513), (33, 511), (33, 513), (684, 512), (685, 3)]),
]


def placed(values):
    return Placed(values, Layout.OFFSET, is_output=False).tensor


def multiply(left, right, dtype, mode, api="aclnnMm"):
    """The result, which must be the same on every instruction set and thread count."""
    shape = (
        *np.broadcast_shapes(left.shape[:-2], right.shape[:-2]),
        left.shape[-2],
        right.shape[-1],
    )
    operands, results = (placed(left), placed(right)), []
    for isa, threads in zip(aclnn.available_isas(), (3, 1, 2), strict=False):
        aclnn.set_isa(isa)
        aclnn.set_num_threads(threads)
        out = Placed(Values.blank(dtype, shape), Layout.OFFSET, is_output=True)
        aclnn.call(api, (*operands, out.tensor, mode))
        assert not out.has_stray_writes()
        results.append(out.read())
    assert len({result.codes.tobytes() for result in results}) == 1
    return results[0]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_whole_numbers_sum_exactly_around_every_edge(layout):
    """So no tolerance can hide a product that is lost, repeated or misplaced."""
    rng = np.random.default_rng(0)
    for index, (m, k, n) in enumerate(SHAPES):
        x, w = rng.integers(-9, 10, (m, k)), rng.integers(-9, 10, (k, n))
        left = Values.of(F32, x)
        left = [left, Strided.transposed(left), LAYOUTS["nz"](left), left, left][index % 5]
        right = LAYOUTS[layout](Values.of((F32, F16, BF16)[index % 3], w))
        assert np.array_equal(multiply(left, right, F32, 0).codes, x @ w), (m, k, n)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("chip", [Chip.A950, Chip.A2])
def test_every_rounding_of_a_weight_on_every_path(chip, layout):
    aclnn.set_soc(chip.value)
    rng = np.random.default_rng(1)
    for m, dtype, mode in product((3, 13), (F32, F16, BF16), (0, 2, 3)):
        left = Values.of(F32, rng.normal(size=(m, 277)))
        right = LAYOUTS[layout](Values.of(dtype, rng.normal(size=(277, 75)) ** 5 / 99))
        (expected,) = matmul(chip, left, right, Values.blank(F32, (m, 75)), mode)
        assert not misses(multiply(left, right, F32, mode), expected).any(), (m, dtype, mode)


@pytest.mark.parametrize("shape", [(1, 700, 1100), (4, 300, 900), (130, 300, 70), (30, 90, 600)])
@pytest.mark.parametrize("layout", ["dense", "transposed"])
def test_threads_change_no_bit(shape, layout):
    (m, k, n), rng = shape, np.random.default_rng(2)
    left, right = (Values.of(F32, rng.normal(size=size)) for size in ((m, k), (k, n)))
    (expected,) = matmul(Chip.A950, left, right, Values.blank(F32, (m, n)), 0)
    assert not misses(multiply(left, LAYOUTS[layout](right), F32, 0), expected).any()


def test_the_bound_tells_each_mode_from_the_others():
    rng = np.random.default_rng(3)
    left, right = (Values.of(F32, rng.normal(size=size)) for size in ((9, 200), (200, 9)))
    for run, judged in product((0, 2, 3), repeat=2):
        (expected,) = matmul(Chip.A950, left, right, Values.blank(F32, (9, 9)), judged)
        assert misses(multiply(left, right, F32, run), expected).any() == (run != judged)


@pytest.mark.parametrize(("m", "layout"), [*product((1, 5), ("dense", "transposed"))])
def test_a_long_sum_stays_accurate(m, layout):
    """One chain of float32 additions would be off by 1 part in 1000."""
    left, right = Values.of(F32, np.full((m, 2**17), 0.1)), Values.of(F32, np.ones((2**17, 2)))
    found = multiply(left, LAYOUTS[layout](right), F32, 0).codes
    np.testing.assert_allclose(found, 2**17 * 0.1, rtol=1e-5)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("m", [2, 7])
def test_inf_and_nan_reach_only_their_own_sums(m, layout):
    x, w = np.ones((m, 21)), np.ones((21, 67))
    x[1, 20], w[20, 66], w[3, 5] = np.inf, -np.inf, np.nan
    found = multiply(Values.of(F16, x), LAYOUTS[layout](Values.of(F16, w)), F32, 0)
    with np.errstate(invalid="ignore"):
        np.testing.assert_array_equal(found.codes, x @ w)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ((2, 3, 1, 5), (2, 1, 5, 4)),
        ((2, 3, 2, 5), (1, 1, 5, 4)),
        ((1, 1, 6, 5), (2, 3, 5, 1)),
        ((2, 3, 6, 5), (3, 5, 1)),
        ((3, 1, 1, 5), (1, 2, 5, 1)),
    ],
)
def test_batches_that_share_a_matrix(left, right):
    rng = np.random.default_rng(4)
    x, w = (rng.integers(-9, 10, shape).astype(np.float32) for shape in (left, right))
    for view in x, x.swapaxes(0, 1).copy().swapaxes(0, 1), x[:1].repeat(len(x), 0)[::-1]:
        out = np.empty(np.matmul(view, w).shape, np.float32)
        aclnn.call("aclnnMatmul", (view, w, out, 0))
        assert np.array_equal(out, view @ w)


@pytest.mark.parametrize("dtype", [F32, F16, BF16])
@pytest.mark.parametrize("layout", ["dense", "transposed"])
def test_the_tile_layer_sums_in_the_order_of_k_unfused(machine, dtype, layout):
    rng = np.random.default_rng(5)
    for m, k, n in (1, 4100, 70), (4, 300, 131), (19, 520, 35), (9, 40, 1):
        left, right = (Values.of(dtype, rng.normal(size=size)) for size in ((m, k), (k, n)))
        products = left.floats().T[:, :, None] * right.floats()[:, None, :]
        found = aclnn.tile.matmul(placed(left), placed(LAYOUTS[layout](right)), "float32")
        assert np.array_equal(found.numpy(), np.cumsum(products, axis=0)[-1])
