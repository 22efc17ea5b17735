"""Powers."""

from math import inf
from typing import ClassVar

from aclnn.ops import promotion
from aclnn.ops.dtypes import BF16, C64, F16, F32, F64, NUMBERS, limits
from aclnn.ops.elementwise.base import (
    Binary,
    Elementwise,
    Operands,
    ScalarFirst,
    WithScalar,
    castable,
)
from aclnn.ops.elementwise.rules import accepted_scalars, not_all_bool
from aclnn.ops.family import listed
from aclnn.ops.refusals import require_castable
from executor import FLOATS, Chip, DType, OpExecutor, Tensor, invalid
from l0op.elementwise import operations as ops
from l0op.elementwise.fill import fill

_LARGEST_FLOAT = (2 - 2.0**-23) * 2.0**127
_LARGEST = {F16: 65504.0, BF16: (2 - 2.0**-7) * 2.0**127, F32: _LARGEST_FLOAT, C64: _LARGEST_FLOAT}
#: Exponents for which older chips have the op Pows.
_SIMPLE_EXPONENTS = (0.5, -0.5, -1, 2, -2, 3)
_SHORTCUTS: dict[complex, str] = {0.5: "sqrt", -1: "reciprocal", 2: "square", 3: "cube"}


def _castable_from_operands(spec: Elementwise, chip: Chip) -> None:
    require_castable(promotion.common(*(x.dtype for x in spec.operands())), spec.out)


class Power(Elementwise):
    header = "aclnn_pow.h"
    inplace: ClassVar[str | None] = "const aclTensor* self"
    accepts = listed(*NUMBERS)
    rules = (accepted_scalars, not_all_bool, castable, _castable_from_operands)

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        dtype = inputs[0].dtype
        if executor.chip is Chip.A310P and dtype.is_integer:
            return ops.saturating_pow(*inputs, *limits(dtype), executor)
        return ops.pow(*inputs, executor)


class PowTensorTensor(Power, Binary):
    """out = self ** exponent."""

    api = "aclnnPowTensorTensor"
    header = "aclnn_pow_tensor_tensor.h"
    spelled = {"other": "const aclTensor* exponent"}


class PowerWithScalar(Power):
    def compute_type(self, chip: Chip) -> DType:
        if chip is Chip.A950:
            return self.result_type(chip)
        base, exponent = self.operands()
        if exponent.dtype is F64 and self.out.dtype is F32:
            return F32
        tensor, scalar = (base, exponent) if isinstance(base, Tensor) else (exponent, base)
        return promotion.as_older_chips(tensor.dtype, scalar.dtype)


class PowTensorScalar(PowerWithScalar, WithScalar):
    """out = self ** exponent, for a scalar exponent."""

    api = "aclnnPowTensorScalar"
    spelled = {"other": "const aclScalar* exponent", "out": "const aclTensor* out"}

    def check_promotion(self, chip: Chip) -> None:
        if chip is not Chip.A950 or self.is_empty():
            return
        dtype, exponent = self.compute_type(chip), self.other.value
        if dtype.is_integer and exponent.real < 0:
            raise invalid(f"exponent is {exponent}, but {dtype} has no negative powers; use floats")
        largest = _LARGEST.get(dtype, limits(dtype)[1])
        if any(largest < abs(part) < inf for part in (exponent.real, exponent.imag)):
            raise invalid(f"exponent is {exponent}, which overflows {dtype}; widen {self.x.name}")

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        x, chip = inputs[0], executor.chip
        exponent = self.other.to(x.dtype).value
        if exponent == 1 and chip is not Chip.A950 and isinstance(x, Tensor):
            return x
        if x.dtype in FLOATS and exponent in _SIMPLE_EXPONENTS:
            op_type = "Pows" if chip is not Chip.A950 else "Square" if exponent == 2 else "Pow"
            return ops.Operation(op_type, _SHORTCUTS.get(exponent, "pow"))(*inputs, executor)
        if exponent == 0.5:
            return ops.Operation("Pow", "sqrt")(x, executor)
        if exponent == 2 and not (chip is Chip.A310P and x.dtype.is_integer):
            return ops.square(x, executor)
        return super().compute(inputs, executor)


class PowScalarTensor(PowerWithScalar, ScalarFirst):
    """out = self ** exponent, for a scalar self."""

    api = "aclnnPowScalarTensor"
    inplace = None
    spelled = {
        "x": "const aclScalar* self",
        "other": "const aclTensor* exponent",
        "out": "const aclTensor* out",
    }

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        if executor.chip is Chip.A950 and self.x.value == 1:
            return fill(self.other.shape, self.x.to(inputs[0].dtype), executor)
        return super().compute(inputs, executor)
