"""What every float matmul shares: the checks of its two operands, and the plan of their product."""

from math import prod
from typing import Annotated, ClassVar

from aclnn.ops import cube_math, steps
from aclnn.ops.dtypes import ANY_FLOAT
from aclnn.ops.family import Family
from executor import (
    Chip,
    DType,
    Format,
    Int8,
    OpExecutor,
    Output,
    Scalar,
    Tensor,
    checks,
    invalid,
    writes,
)
from executor.fractal_nz import block_width, blocked_shape
from executor.parameters import Parameter
from executor.tensor import Shape, broadcast_shapes
from l0op.elementwise import operations as ops
from l0op.elementwise.cast import cast
from l0op.elementwise.fill import fill
from l0op.matmul.float_gemm import Arithmetic, Rounding
from l0op.matmul.mat_mul import mat_mul
from l0op.matmul.matrix import Matrix


class Product(Family):
    """A member declares its inputs, and says which two are multiplied."""

    accepts = ANY_FLOAT
    takes_blocked_formats = True
    #: The lowest and the highest rank of the operands.
    ranks: ClassVar[tuple[int, int]]

    out: Annotated[Tensor, writes()]
    cube_math_type: Int8

    @classmethod
    def _arrange(cls, parameters: list[Parameter]) -> list[Parameter]:
        """cubeMathType comes after out."""
        others = [each for each in parameters if each.field != "cube_math_type"]
        return super()._arrange(others) + [each for each in parameters if each not in others]

    @property
    def operands(self) -> tuple[Tensor, Tensor]:
        raise NotImplementedError

    def check(self, chip: Chip) -> None:
        left, right = self.operands
        for tensor in left, right, self.out:
            checks.require_dtype(tensor, ANY_FLOAT[chip])
        cube_math.check_mode(self.cube_math_type, left, right, chip)
        self.check_shapes()
        for tensor in left, right:
            if not (is_nz(tensor) and tensor.rank >= 2):
                checks.require_plain_format(tensor)

    def check_shapes(self) -> None:
        checks.require_shape(self.out, self.product_shape(), "that of the product")

    def product_shape(self) -> Shape:
        """As in NumPy, a vector loses the axis that makes it a matrix."""
        left, right = self.operands
        for tensor in left, right:
            checks.require_rank(tensor, *self.ranks)
        k = right.shape[-min(right.rank, 2)]
        if left.shape[-1] != k:
            raise invalid(f"{self.both} differ in k, which is {left.shape[-1]} and {k}")
        batch = broadcast_shapes(left.shape[:-2], right.shape[:-2])
        if batch is None:
            raise invalid(f"the batch axes of {self.both} must be equal or 1")
        return (*batch, *left.shape[-2:-1], *right.shape[1:][-1:])

    @property
    def both(self) -> str:
        return " and ".join(f"{tensor.name} {list(tensor.shape)}" for tensor in self.operands)

    def infer_outputs(self, chip: Chip) -> list[Output]:
        left, right = self.operands
        dtype = left.dtype if left.dtype is right.dtype else DType.FLOAT
        return [Output(dtype, self.product_shape())]

    def plan(self, executor: OpExecutor) -> None:
        if not self.out.is_empty:
            self.deliver(self.product(self.out.dtype, executor), executor)

    def deliver(self, result: Tensor, executor: OpExecutor) -> None:
        steps.deliver(result, self.out, executor)

    def compute_type(self, chip: Chip) -> DType:
        left, right = self.operands
        return cube_math.compute_type(self.cube_math_type, left.dtype, right.dtype, chip)

    def product_type(self, chip: Chip) -> DType:
        """What the float32 sums are rounded to, before any Cast to out."""
        left, right = self.operands
        may_stay_wide = left.dtype is right.dtype is not DType.FLOAT or chip is Chip.A310P
        stays_wide = may_stay_wide and self.out.dtype is DType.FLOAT
        if stays_wide or self.cube_math_type == cube_math.FLOAT_PRODUCT:
            return DType.FLOAT
        return self.compute_type(chip)

    def product(
        self,
        dtype: DType,
        executor: OpExecutor,
        bias: Tensor | None = None,
        rounded_to: DType | None = None,
    ) -> Tensor:
        """(batch.., m, n) of `dtype`, after a rounding that is by default to the product's type."""
        left, right = self.operands
        if left.rank == 1:
            left = executor.create_view(left, (1, *left.shape), strides=(0, *left.strides))
        if right.rank == 1:
            right = executor.create_view(right, (*right.shape, 1), strides=(*right.strides, 0))
        chip, k = executor.chip, left.shape[-1]
        narrow = self.compute_type(chip)
        if k == 0:
            return fill(self.product_shape(), Scalar(DType.FLOAT, 0.0).to(dtype), executor)
        if k == 1 and bias is None:
            # The vector unit does this one, and it has no HF32.
            if not (is_nz(left) or is_nz(right)):
                factors = [cast(tensor, narrow, executor) for tensor in (left, right)]
                return cast(ops.mul(factors[0], factors[1], executor), dtype, executor)
            mode, wide = cube_math.KEEP_DTYPE, narrow
        else:
            mode = self.cube_math_type
            wide = self.product_type(chip) if rounded_to is None else rounded_to
        arithmetic = Arithmetic(cube_math.operand_rounding(mode, narrow, chip), Rounding.to(wide))
        return mat_mul(left, right, bias, arithmetic, dtype, executor)


def is_nz(tensor: Tensor) -> bool:
    return tensor.storage_format is Format.FRACTAL_NZ


def require_no_unit_axis(weight: Tensor) -> None:
    if is_nz(weight) and 1 in weight.shape[-2:]:
        raise invalid(f"{weight} has k or n of 1, which FRACTAL_NZ does not allow; pass it as ND")


def require_whole_blocks(weight: Tensor) -> None:
    """What the WeightNz APIs ask of a weight whose rank has been checked."""
    if not is_nz(weight):
        raise invalid(
            f"{weight.name} has format {weight.storage_format}; expected FRACTAL_NZ, "
            "as aclnnTransMatmulWeight and aclnnNpuFormatCast make it"
        )
    require_no_unit_axis(weight)
    stored = weight.storage_shape
    blocks = blocked_shape(Matrix(weight).as_stored().tensor.shape, block_width(weight.dtype))
    if len(stored) != len(blocks) or prod(stored) != prod(blocks):
        raise invalid(f"{weight.name} has storage shape {list(stored)}; expected {list(blocks)}")


def require_same_halves(left: Tensor, right: Tensor) -> None:
    checks.require_dtype(left, (DType.FLOAT16, DType.BF16))
    checks.require_same_dtype(right, left)
