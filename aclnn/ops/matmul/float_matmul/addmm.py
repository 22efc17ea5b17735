"""aclnnAddmm and aclnnBaddbmm: out = beta * self + alpha * the product."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from aclnn.ops import cube_math
from aclnn.ops.dtypes import ANY_FLOAT
from aclnn.ops.family import CONST_SELF_REF, Family
from aclnn.ops.matmul.float_matmul.product import Product, require_same_halves, require_whole_blocks
from aclnn.ops.refusals import require_same_format
from executor import Chip, DType, Format, OpExecutor, Scalar, Tensor, checks, invalid, reads
from executor.tensor import Shape, broadcast_shapes
from l0op.elementwise import operations as ops
from l0op.elementwise.fill import broadcast_to


def _factor(scalar: Scalar) -> float:
    """As float32. What is within one epsilon of 0 or 1 counts as that."""
    value = float(scalar.to(DType.FLOAT).value.real)
    return next((whole for whole in (0.0, 1.0) if abs(value - whole) <= 2**-23), value)


def _scaled(x: Tensor, factor: float, dtype: DType, executor: OpExecutor) -> Tensor:
    if factor == 1:
        return x
    return ops.muls(x, factor, executor, dtype=dtype)


class _ScaledSum(Product):
    inplace: ClassVar[str | None] = CONST_SELF_REF
    allows_in_place = True

    x: Annotated[Tensor, reads(name="self")]
    mat1: Annotated[Tensor, reads()]
    mat2: Annotated[Tensor, reads()]
    beta: Scalar
    alpha: Scalar

    @classmethod
    def _fields_from(cls, arguments: Sequence[object]) -> dict[Any, object]:
        """A twin's `out` is self. It is not the last parameter here, as Family expects."""
        given = super(Family, cls)._fields_from(arguments)
        return {"out": given["x"], **given}

    @property
    def operands(self) -> tuple[Tensor, Tensor]:
        return self.mat1, self.mat2

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, ANY_FLOAT[chip])
        super().check(chip)
        checks.require_plain_format(self.x)
        if broadcast_shapes(self.x.shape, self.out.shape) != self.out.shape:
            raise invalid(
                f"{self.x.name} {list(self.x.shape)} does not broadcast to the product's shape, "
                f"{list(self.out.shape)}"
            )

    def plan(self, executor: OpExecutor) -> None:
        if not self.out.is_empty:
            self.deliver(self.result(_factor(self.beta), _factor(self.alpha), executor), executor)

    def result(self, beta: float, alpha: float, executor: OpExecutor) -> Tensor:
        wide = self.product_type(executor.chip)
        if beta == 0 and alpha == 1:
            return self.product(self.out.dtype, executor)
        if beta == 0:
            return _scaled(self.product(wide, executor), alpha, wide, executor)
        term_type, product_type = self.types_of_the_sum(executor.chip)
        product = self.product(product_type, executor, rounded_to=product_type)
        term = _scaled(self.x, beta, term_type, executor)
        dtype = term_type if term_type is product_type else DType.FLOAT
        if alpha == 1:
            return ops.add(term, product, executor, dtype=dtype)
        return ops.axpy(term, product, alpha, executor, dtype=dtype)

    def types_of_the_sum(self, chip: Chip) -> tuple[DType, DType]:
        """What beta * self and the product are rounded to before they are added."""
        (left, right), mode = self.operands, self.cube_math_type
        if left.dtype is right.dtype is not DType.FLOAT:
            if mode == cube_math.USE_FP32_ADD or self.out.dtype is DType.FLOAT:
                return DType.FLOAT, DType.FLOAT
            if chip is Chip.A2 and mode in (cube_math.KEEP_DTYPE, cube_math.USE_HF32):
                return self.x.dtype, DType.FLOAT
        return self.x.dtype, self.product_type(chip)


class Addmm(_ScaledSum):
    """out = beta * self + alpha * (mat1 @ mat2)."""

    api = "aclnnAddmm"
    header = "aclnn_addmm.h"
    ranks = 2, 2

    def result(self, beta: float, alpha: float, executor: OpExecutor) -> Tensor:
        x, (k, n) = self.x, self.mat2.shape
        if k == 0 or alpha == 0:
            return broadcast_to(_scaled(x, beta, x.dtype, executor), self.out.shape, executor)
        if alpha == beta == 1 and x.shape in ((n,), (1, n)):
            return self.product(self.out.dtype, executor, bias=x)
        return super().result(beta, alpha, executor)


class AddmmWeightNz(Addmm):
    """out = beta * self + alpha * (mat1 @ mat2), for a FRACTAL_NZ mat2."""

    api = "aclnnAddmmWeightNz"
    chips = Chip.A950, Chip.A2
    inplace = None

    def check(self, chip: Chip) -> None:
        super().check(chip)
        require_same_halves(self.mat1, self.mat2)
        for tensor in self.x, self.mat1:
            checks.require_listed(
                f"the format of {tensor.name}", tensor.storage_format, [Format.ND]
            )
        require_whole_blocks(self.mat2)


class Baddbmm(_ScaledSum):
    """out[b] = beta * self[b] + alpha * (batch1[b] @ batch2[b])."""

    api = "aclnnBaddbmm"
    ranks = 3, 3
    spelled = {"mat1": "const aclTensor* batch1", "mat2": "const aclTensor* batch2"}

    def check(self, chip: Chip) -> None:
        super().check(chip)
        for tensor in self.mat2, self.out:
            require_same_format(tensor, self.mat1)

    def product_shape(self) -> Shape:
        shape = super().product_shape()
        if shape[0] != self.mat1.shape[0]:
            raise invalid(f"{self.both} differ in their batch; only batch2's may broadcast")
        return shape
