"""The NZ layout of the references and of test placement, against the layout's formula."""

import numpy as np
import pytest

from aclnn.conformance.placement import Layout, Placed, Stored, Strided
from aclnn.reference.values import Values
from executor import DType, Format


def by_formula(matrices, width):
    batches, rows, columns = matrices.shape
    padded_rows = -(-rows // 16) * 16
    image = np.zeros((batches, -(-columns // width) * width * padded_rows), matrices.dtype)
    r, c = np.indices((rows, columns))
    image[:, c // width * padded_rows * width + r * width + c % width] = matrices
    return image.ravel()


@pytest.mark.parametrize("shape", [(1, 1, 1), (2, 17, 33), (1, 16, 64), (3, 5, 1)])
@pytest.mark.parametrize(
    ("dtype", "format", "width"),
    [
        (DType.INT8, Format.FRACTAL_NZ, 32),
        (DType.INT16, Format.FRACTAL_NZ, 16),
        (DType.INT32, Format.FRACTAL_NZ, 8),
        (DType.INT32, Format.FRACTAL_NZ_C0_16, 16),
    ],
)
def test_nz_values_are_laid_out_in_blocks(shape, dtype, format, width):
    codes = Values.of(dtype, np.random.default_rng(0).integers(1, 100, shape)).codes
    values = Values(dtype, codes, format)
    for given, stored in (values, codes), (Strided.transposed(values), codes.swapaxes(1, 2)):
        placed = Placed(given, Layout.STEPPED, is_output=False)
        assert np.array_equal(placed.storage.view(codes.dtype), by_formula(stored, width))
        assert np.array_equal(placed.read().codes, codes)


def test_padding_that_is_not_zero_is_a_stray_write():
    values = Values(DType.INT8, np.ones((3, 3), np.int8), Format.FRACTAL_NZ)
    placed = Placed(Stored.within((1, 1, 16, 16), values), Layout.DENSE, is_output=False)
    assert not placed.has_stray_writes()
    placed.storage[3] = 1
    assert placed.has_stray_writes()
