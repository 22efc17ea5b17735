from itertools import product
from typing import Annotated

import ml_dtypes
import numpy as np
import pytest

import aclnn
import l0op
from executor import Chip, DType, OpExecutor, Spec, Tensor, by_chip, reads, writes
from l0op.matmul.epilogue import Epilogue, ScaleOrder
from l0op.matmul.matrix import Matrix
from l0op.matmul.quant_gemm import quant_gemm
from tests.support import refused


class RowFirst(Spec):
    api = "testGemmRowFirst"

    x1: Annotated[Tensor, reads(by_chip())]
    x2: Annotated[Tensor, reads(by_chip())]
    scale: Annotated[Tensor, reads(by_chip())]
    row_scale: Annotated[Tensor, reads(by_chip())]
    out: Annotated[Tensor, writes(by_chip())]

    def plan(self, executor):
        epilogue = Epilogue(self.scale, self.row_scale, order=ScaleOrder.ROW_FIRST)
        y = quant_gemm("Gemm", Matrix(self.x1), Matrix(self.x2), epilogue, self.out.dtype, executor)
        l0op.view_copy(y, self.out, executor)


@pytest.mark.parametrize("dtype", [np.float32, ml_dtypes.bfloat16])
def test_each_operand_broadcasts_over_the_batches(dtype):
    rng = np.random.default_rng(0)
    batches = [(), (3,), (2, 1), (2, 3)]
    for second, columns, rows, (m, n) in product(batches, batches, batches, [(4, 5), (1, 1)]):
        x1, x2 = (rng.integers(-128, 128, s, np.int8) for s in ((2, 3, 4, 9), (*second, 9, 5)))
        scale, row_scale = (rng.random(s, np.float32) for s in ((*columns, 1, n), (*rows, m, 1)))
        out = np.empty((2, 3, 4, 5), dtype)
        aclnn.call(RowFirst.api, (x1, x2, scale, row_scale, out))
        sums = (x1.astype(np.int32) @ x2).astype(np.float32)
        assert np.array_equal(out, (sums * row_scale * scale).astype(dtype))


@pytest.mark.parametrize(
    ("changes", "mentions"),
    [
        ({"x2": ((8, 5), DType.INT8)}, "cannot multiply"),
        ({"x1": ((0, 9), DType.INT8)}, "no empty axis"),
        ({"x2": ((9, 5), DType.FLOAT16)}, "expected INT8"),
        ({"scale": ((4, 5), DType.FLOAT)}, "does not fit [4, 5]"),
        ({"scale": ((2, 1, 5), DType.FLOAT)}, "does not fit"),
        ({"row_scale": ((5,), DType.FLOAT)}, "does not fit"),
        ({"bias": ((1,), DType.FLOAT)}, "does not fit"),
        ({"scale": None}, "needs a scale"),
    ],
)
def test_what_the_kernel_cannot_run_is_refused(changes, mentions):
    executor = OpExecutor(Chip.A950)
    valid = {"x1": ((4, 9), DType.INT8), "x2": ((9, 5), DType.INT8), "scale": ((5,), DType.FLOAT)}
    tensors = {k: v and executor.alloc_tensor(*v) for k, v in (valid | changes).items()}
    x1, x2 = Matrix(tensors.pop("x1")), Matrix(tensors.pop("x2"))
    with refused(561103, mentions):
        quant_gemm("Gemm", x1, x2, Epilogue(**tensors), DType.BF16, executor)
    assert not executor.launches
