"""aclnnMm, aclnnMatmul, aclnnBatchMatMul and aclnnMv, and their forms for FRACTAL_NZ weights."""

from math import prod
from typing import Annotated

from aclnn.ops.matmul.float_matmul.product import (
    Product,
    is_nz,
    require_no_unit_axis,
    require_same_halves,
    require_whole_blocks,
)
from executor import Chip, DType, OpExecutor, Tensor, checks, invalid, late_failure, reads
from executor.tensor import Shape
from l0op.elementwise.cast import cast
from l0op.matmul.dot import dot


class _SelfTimesMat2(Product):
    x: Annotated[Tensor, reads(name="self")]
    mat2: Annotated[Tensor, reads()]

    @property
    def operands(self) -> tuple[Tensor, Tensor]:
        return self.x, self.mat2

    def product_type(self, chip: Chip) -> DType:
        if is_nz(self.mat2) and self.mat2.rank == 2:
            return self.compute_type(chip)
        return super().product_type(chip)

    def require_only_mat2_blocked(self) -> None:
        checks.require_plain_format(self.x)
        checks.require_plain_format(self.out)


class Mm(_SelfTimesMat2):
    """out = self @ mat2, for two matrices."""

    api = "aclnnMm"
    ranks = 2, 2


class Matmul(_SelfTimesMat2):
    """out = self @ mat2, for vectors, matrices and batches that broadcast."""

    api = "aclnnMatmul"
    header = "aclnn_matmul.h"
    ranks = 1, 6

    def check(self, chip: Chip) -> None:
        super().check(chip)
        self.require_only_mat2_blocked()
        if is_nz(self.mat2) and {self.x.dtype, self.mat2.dtype} == {DType.FLOAT16, DType.BF16}:
            raise invalid(
                f"self is {self.x.dtype}, and the NZ mat2 {self.mat2.dtype}; make them agree"
            )

    def check_shapes(self) -> None:
        """The chip reshapes the result to out, whatever that is."""
        self.product_shape()

    def plan(self, executor: OpExecutor) -> None:
        x, mat2, out = self.x, self.mat2, self.out
        if out.is_empty:
            return
        shape = self.product_shape()
        if out.count != prod(shape):
            raise late_failure(f"out has shape {list(out.shape)}; the product has {list(shape)}")
        if shape:
            result = self.product(out.dtype, executor)
        else:
            dtype = x.dtype if x.dtype is mat2.dtype else DType.FLOAT
            result = dot(cast(x, dtype, executor), cast(mat2, dtype, executor), executor)
        self.deliver(executor.create_view(result, out.shape), executor)


class MatmulWeightNz(Matmul):
    """out = self @ mat2, for a matrix and a FRACTAL_NZ weight."""

    api = "aclnnMatmulWeightNz"
    ranks = 2, 2

    def check(self, chip: Chip) -> None:
        super().check(chip)
        require_whole_blocks(self.mat2)
        for tensor in self.operands:
            if tensor.dtype is DType.FLOAT and chip is not Chip.A2:
                raise invalid(f"{tensor.name} is FLOAT; with FRACTAL_NZ, expected a 16-bit float")

    def product_type(self, chip: Chip) -> DType:
        return Product.product_type(self, chip)

    def plan(self, executor: OpExecutor) -> None:
        dtype = self.x.dtype
        may_widen = dtype is self.mat2.dtype and executor.chip is not Chip.A310P
        if self.out.dtype not in (dtype, DType.FLOAT if may_widen else dtype):
            raise late_failure(f"out is {self.out.dtype}; expected {dtype}, as self")
        super().plan(executor)


class BatchMatMul(_SelfTimesMat2):
    """out[b] = self[b] @ mat2[b]. A batch of one broadcasts."""

    api = "aclnnBatchMatMul"
    header = "aclnn_batch_matmul.h"
    ranks = 3, 3

    def check(self, chip: Chip) -> None:
        super().check(chip)
        self.require_only_mat2_blocked()
        require_no_unit_axis(self.mat2)


class BatchMatMulWeightNz(BatchMatMul):
    """out[b] = self[b] @ mat2[b], for FRACTAL_NZ weights."""

    api = "aclnnBatchMatMulWeightNz"
    chips = Chip.A950, Chip.A2

    def check(self, chip: Chip) -> None:
        super().check(chip)
        require_same_halves(self.x, self.mat2)
        checks.require_dtype(self.out, (self.x.dtype, DType.FLOAT))
        require_whole_blocks(self.mat2)


class Mv(_SelfTimesMat2):
    """out = self @ vec, for a matrix and a vector."""

    api = "aclnnMv"
    ranks = 1, 2
    spelled = {"mat2": "const aclTensor* vec"}

    def check(self, chip: Chip) -> None:
        super().check(chip)
        if not self.x.is_empty:
            checks.require_same_dtype(self.mat2, self.x)
            checks.require_same_dtype(self.out, self.x)

    def product_shape(self) -> Shape:
        checks.require_rank(self.x, 2, 2)
        checks.require_rank(self.mat2, 1, 1)
        return super().product_shape()

    def deliver(self, result: Tensor, executor: OpExecutor) -> None:
        super().deliver(executor.create_view(result, self.out.shape), executor)
