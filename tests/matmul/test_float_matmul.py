"""The float matmul APIs: known answers for each rounding, what each chip accepts, and torch."""

from itertools import product

import ml_dtypes
import numpy as np
import pytest

import aclnn
from aclnn.reference.fractal_nz import to_blocks
from tests.support import needs_torch, refused

F32, F16, BF16 = np.float32, np.float16, ml_dtypes.bfloat16
A950, A2, A310P = "Ascend950", "Ascend910B", "Ascend310P"


def mm(left, right, dtype, mode):
    out = np.empty((left.shape[0], right.shape[1]), dtype)
    aclnn.call("aclnnMm", (left, right, out, mode))
    return out


def as_llama_passes_it(stored, missing=0):
    """An (n, k) weight in blocks, seen as (k, n), with a storage shape that omits the padding."""
    (n, k), blocks = stored.shape, to_blocks(stored, 16).ravel()
    nz = {"format": aclnn.ACL_FORMAT_FRACTAL_NZ, "storage_shape": [n * k]}
    buffer = blocks[: blocks.size - missing].copy()
    return aclnn.Tensor.from_buffer(buffer, "float16", (k, n), strides=(1, k), **nz)


@pytest.mark.parametrize(
    ("soc", "mode", "value", "expected"),
    [
        (A950, 0, 1 + 2**-12, 1 + 2**-12),
        (A950, 4, 1 + 2**-12, 1 + 2**-12),
        (A950, 1, 1 + 2**-12, 1),
        (A950, 3, -1 - 2**-11, -1 - 2**-10),
        (A950, 2, -1 - 2**-11, -1),
        (A2, 3, 1 + 2**-12, 1 + 2**-11),
        (A2, 1, 1 + 2**-13, 1),
        (A2, -1, 1 + 2**-13, 1 + 2**-13),
        (A310P, 1, 1 + 2**-11, 1),
        (A950, 2, 1e5, np.inf),
        (A950, 3, np.uint32(0x7FFFFFFF).view(F32), np.nan),
        (A950, 3, np.uint32(0x7F800001).view(F32), np.nan),
    ],
)
def test_each_mode_rounds_either_operand(soc, mode, value, expected):
    aclnn.set_soc(soc)
    special, plain = np.array([[value, 0]], F32), np.array([[1, 0]], F32)
    for left, right in (special, plain), (plain, special):
        np.testing.assert_array_equal(mm(left, right.T, F32, mode), F32(expected))


@pytest.mark.parametrize(
    ("soc", "left", "mode", "nz", "expected"),
    [
        (A950, F32, 2, False, 2048),
        (A2, F32, 2, False, 2048),
        (A310P, F32, 2, False, 2049),
        (A950, F32, 0, False, 2049),
        (A950, F16, 0, False, 2049),
        (A950, F16, 0, True, 2048),
        (A310P, F32, 2, True, 2048),
    ],
)
def test_what_the_sum_is_rounded_to(soc, left, mode, nz, expected):
    aclnn.set_soc(soc)
    ones = np.ones((2, 2), F16)
    weight = as_llama_passes_it(ones) if nz else ones
    assert mm(np.array([[2048, 1]], left), weight, F32, mode).tolist() == [[expected] * 2]


def test_one_product_is_a_mul_without_hf32():
    column = np.array([[1 + 2**-12], [-0.0]], F32)
    assert mm(column, np.ones((1, 1), F32), F32, 3).tobytes() == column.tobytes()
    half = np.array([[1 + 2**-10]], F16)
    assert mm(half, half, F32, 0) == 1 + 2**-9


@pytest.mark.parametrize("soc", [A950, A2, A310P])
def test_the_dtypes_and_modes_that_each_chip_accepts(soc):
    aclnn.set_soc(soc)
    dtypes = F32, F16, BF16
    for left, right, out, mode in product(dtypes, dtypes, dtypes[1:], range(-2, 6)):
        if soc != A310P:
            accepted = mode in (0, 1, 2, 3, 4) or (soc, mode) == (A2, -1)
        elif BF16 in (left, right, out):
            accepted = False
        else:
            accepted = mode in ((1, 2) if F32 in (left, right) else (-1, 0, 1, 2, 3))
        arguments = np.ones((2, 3), left), np.ones((3, 2), right), out, mode
        if accepted:
            assert (mm(*arguments) == 3).all()
        else:
            with refused(161002):
                mm(*arguments)


@pytest.mark.parametrize("m", [1, 9])
def test_llamas_weight_is_read_in_place_with_its_padding(m):
    rng = np.random.default_rng(0)
    x, stored = rng.integers(-3, 4, (m, 40)).astype(F32), rng.integers(-3, 4, (21, 40)).astype(F16)
    weight, out = as_llama_passes_it(stored), np.empty((m, 21), F32)
    size, executor = aclnn.aclnnMmGetWorkspaceSize(x, weight, out, 2)
    assert size == 0 and "1 launch" in str(executor)
    aclnn.aclnnMm(None, size, executor, None)
    assert np.array_equal(out, x @ stored.T)


def test_a_buffer_without_the_padding_is_refused():
    weight = as_llama_passes_it(np.ones((21, 40), F16), missing=600)
    with refused(161002, "mat2"):
        mm(np.ones((1, 40), F32), weight, F32, 2)


@pytest.mark.parametrize(
    ("soc", "shape", "mode", "expected"),
    [
        (A950, (2,), 0, 2050),
        (A950, (1, 2), 0, 2050),
        (A950, (2, 2), 0, 2048),
        (A950, (2, 2), 4, 2050),
        (A2, (2, 2), 0, 2050),
        (A2, (2, 2), 1, 2048),
    ],
)
def test_addmm_rounds_once_or_twice(soc, shape, mode, expected):
    """2049 + 1, where float16 has no 2049."""
    aclnn.set_soc(soc)
    operands = np.ones(shape, F16), np.array([[2048, 1]] * 2, F16), np.ones((2, 2), F16)
    assert (aclnn.apply("aclnnAddmm", *operands, 1, 1, mode) == expected).all()


def test_which_nans_a_zero_factor_hides():
    nans, ones = np.full((2, 2), np.nan, F32), np.ones((2, 2), F32)
    assert (aclnn.apply("aclnnAddmm", nans, ones, ones, 1e-8, 3, 0) == 6).all()
    assert (aclnn.apply("aclnnAddmm", ones, nans, nans, 3, 0, 0) == 3).all()
    assert np.isnan(aclnn.apply("aclnnAddmm", nans, ones, ones, 0, 0, 0)).all()
    assert np.isnan(aclnn.apply("aclnnBaddbmm", ones, nans[None], nans[None], 3, 0, 0)).all()


@pytest.mark.parametrize("m", [1, 300])
def test_in_place_even_over_an_operand(m):
    aclnn.set_strict(True)
    rng = np.random.default_rng(1)
    x, w = (rng.integers(-3, 4, shape).astype(F32) for shape in ((m, 300), (300, 300)))
    expected = x + x @ w
    aclnn.call("aclnnInplaceAddmm", (x, x, w, 1, 1, 0))
    assert np.array_equal(x, expected)


@needs_torch
def test_against_torch():
    import torch

    torch.manual_seed(0)
    a, b, c = torch.randn(3, 33, 70), torch.randn(3, 70, 41), torch.randn(33, 41)
    for api, arguments, expected in [
        ("aclnnMm", (a[0], b[0], 0), a[0] @ b[0]),
        ("aclnnMatmul", (a[:, None], b, 0), a[:, None] @ b),
        ("aclnnMatmul", (a[0, 0], b, 0), a[0, 0] @ b),
        ("aclnnBatchMatMul", (b.mT, a.mT, 0), b.mT @ a.mT),
        ("aclnnMv", (b[0].T, a[0, 0], 0), b[0].T @ a[0, 0]),
        ("aclnnDot", (a[0, 0], b[0, :, 0]), a[0, 0] @ b[0, :, 0]),
        ("aclnnAddmm", (c, a[0], b[0], 2, -3, 0), torch.addmm(c, a[0], b[0], beta=2, alpha=-3)),
        ("aclnnBaddbmm", (c, a, b, 0.5, 1, 0), torch.baddbmm(c, a, b, beta=0.5)),
    ]:
        torch.testing.assert_close(aclnn.apply(api, *arguments), expected, rtol=1e-5, atol=1e-4)
    linear = torch.nn.Linear(70, 41, dtype=torch.bfloat16).requires_grad_(False)
    x = a[0].bfloat16()
    found = aclnn.apply("aclnnAddmm", linear.bias, x, linear.weight.T, 1, 1, 0)
    torch.testing.assert_close(found, linear(x))


@needs_torch
@pytest.mark.parametrize(("upper", "transpose"), [*product((False, True), repeat=2)])
def test_triangular_solve_against_torch(upper, transpose):
    import torch

    torch.manual_seed(0)
    for dtype, unit in (torch.float32, True), (torch.float64, False), (torch.complex64, False):
        a, b = (
            torch.randn(2, 9, 9, dtype=dtype) / 9 + 2 * torch.eye(9),
            torch.randn(9, 20).to(dtype),
        )
        x, copy = aclnn.apply("aclnnTriangularSolve", b, a, upper, transpose, unit)
        options = {"upper": upper != transpose, "unitriangular": unit}
        expected = torch.linalg.solve_triangular(a.mH if transpose else a, b, **options)
        torch.testing.assert_close(x, expected)
        assert torch.equal(copy, a)
