"""aclnnInplaceUniform, aclnnInplaceNormal and aclnnInplaceRandom, in all their forms."""

from fractions import Fraction
from typing import Annotated, ClassVar

import l0op
from aclnn.ops.dtypes import ANY_BASIC, ANY_REAL, REALS
from aclnn.ops.family import listed
from aclnn.ops.random.base import Random, SeededByNumbers, SeededByTensors
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import deliver
from executor import (
    FLOATS,
    Chip,
    Double,
    DType,
    Float,
    Int64,
    OpExecutor,
    Scalar,
    Tensor,
    attribute,
    checks,
    invalid,
    late_failure,
    updates,
)
from executor.chips import DTypesByChip
from executor.dtypes import COMPLEXES
from l0op.elementwise import operations as ops
from l0op.random.philox import Generator, integers, normal, uniform

#: The bits of a significand, with its leading one.
_DIGITS = {DType.FLOAT16: 11, DType.BF16: 8, DType.FLOAT: 24, DType.DOUBLE: 53}
_WIDE_RANGE = 2**28


class _Fill(Random):
    accepts: ClassVar[DTypesByChip]

    self_ref: Annotated[Tensor, updates(c_type="const aclTensor*")]

    def draw(self, generator: Generator, executor: OpExecutor) -> Tensor:
        """In any dtype that casts to selfRef's."""
        raise NotImplementedError

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.self_ref, self.accepts[chip])
        checks.require_rank(self.self_ref, 0, MAX_RANK)

    def plan(self, executor: OpExecutor) -> None:
        y = self.self_ref
        if not y.is_empty:
            heeds_mode = executor.chip is Chip.A950 and y.dtype is not DType.DOUBLE
            generator = self.generator(heeds_mode and executor.pytorch_random, executor)
            deliver(self.draw(generator, executor), y, executor)


class _Uniform(_Fill):
    header = "aclnn_uniform.h"
    accepts = ANY_REAL
    spelled = {"seed": "uint64_t seed", "offset": "uint64_t offset"}

    low: Annotated[Double, attribute("double", "from")]
    high: Annotated[Double, attribute("double", "to")]

    def check(self, chip: Chip) -> None:
        super().check(chip)
        if self.low > self.high:
            raise invalid(f"from is {self.low} and to is {self.high}; expected from <= to")

    def draw(self, generator: Generator, executor: OpExecutor) -> Tensor:
        y = self.self_ref
        dtype = y.dtype if y.dtype in FLOATS else DType.FLOAT
        u = uniform(y.shape, generator, executor, _DIGITS[dtype] - 1)
        if not generator.like_pytorch:
            u = l0op.cast(u, dtype if dtype is DType.FLOAT16 else DType.FLOAT, executor)
            return self._scaled(u, u.dtype, executor)
        drawn = l0op.cast(self._scaled(u, dtype, executor), dtype, executor)
        at_the_end = ops.equal(drawn, _rounded(self.high, dtype), executor)
        return ops.select(at_the_end, _rounded(self.low, dtype), drawn, executor, dtype=dtype)

    def _scaled(self, u: Tensor, bounds_dtype: DType, executor: OpExecutor) -> Tensor:
        low, high = _rounded(self.low, bounds_dtype), _rounded(self.high, bounds_dtype)
        return ops.add(ops.mul(u, _rounded(high - low, bounds_dtype), executor), low, executor)


class _Normal(_Fill):
    header = "aclnn_normal.h"
    accepts = ANY_BASIC

    mean: Float
    std: Float

    def check(self, chip: Chip) -> None:
        super().check(chip)
        if self.std < 0:
            raise invalid(f"std is {self.std}; expected 0 or more")

    def draw(self, generator: Generator, executor: OpExecutor) -> Tensor:
        drawn = normal(self.self_ref.shape, generator, executor)
        return ops.add(ops.mul(drawn, self.std, executor), self.mean, executor)


class _Whole(_Fill):
    header = "aclnn_random.h"
    accepts = listed(*REALS, DType.BOOL, a2=COMPLEXES, a310p=(DType.BF16, *COMPLEXES))


class _Bounded(_Whole):
    low: Annotated[Int64, attribute("int64_t", "from")]
    high: Annotated[Int64, attribute("int64_t", "to")]

    def check(self, chip: Chip) -> None:
        super().check(chip)
        if self.low >= self.high:
            raise invalid(f"from is {self.low} and to is {self.high}; expected from < to")

    def draw(self, generator: Generator, executor: OpExecutor) -> Tensor:
        y, (low, high) = self.self_ref, self._bounds()
        if generator.like_pytorch:
            is_wide = high - low >= _WIDE_RANGE
            return integers(y.shape, low, high, generator, executor, is_wide=is_wide)
        u = uniform(y.shape, generator, executor)
        start, end = float(low), float(high)
        falling = ops.sub(ops.muls(u, start, executor), start, executor)
        real = ops.sub(ops.muls(u, end, executor), falling, executor)
        if y.dtype is DType.BOOL:
            return ops.round(real, executor)
        return l0op.cast(real, DType.INT64, executor)

    def _bounds(self) -> tuple[int, int]:
        """Moved inward as in PyTorch, where a float dtype would round a draw out of them."""
        low, high, dtype = self.low, self.high, self.self_ref.dtype
        if digits := _DIGITS.get(dtype):
            nearest, spacing = _on_grid(low + 1, digits)
            low = nearest + spacing if nearest < low else low
            nearest, spacing = _on_grid(high - 1, digits)
            high = nearest - spacing if nearest >= high else high
        if low >= high:
            raise invalid(f"{dtype} has too few values from {self.low} to {self.high}; widen them")
        return low, high


class _Unbounded(_Whole):
    def draw(self, generator: Generator, executor: OpExecutor) -> Tensor:
        y = self.self_ref
        if executor.chip is not Chip.A950:
            raise late_failure(f"{executor.chip} has no kernel for it; use aclnnInplaceRandom")
        if y.dtype in _DIGITS:
            high = 2 ** _DIGITS[y.dtype] + 1
        else:
            high = 2 if y.dtype is DType.BOOL else 2 ** (y.dtype.bits - y.dtype.is_signed)
        generator = generator._replace(like_pytorch=True)
        return integers(y.shape, 0, high, generator, executor, is_wide=y.dtype.bits == 64)


class InplaceUniform(SeededByNumbers, _Uniform):
    """Fills selfRef with numbers drawn evenly from `from` up to `to`."""

    api = "aclnnInplaceUniform"


class InplaceUniformTensor(SeededByTensors, _Uniform):
    """aclnnInplaceUniform, with the seed in a tensor, and offsetTensor added to the offset."""

    api = "aclnnInplaceUniformTensor"


class InplaceNormal(SeededByNumbers, _Normal):
    """Fills selfRef with normally distributed numbers."""

    api = "aclnnInplaceNormal"


class InplaceNormalTensor(SeededByTensors, _Normal):
    """aclnnInplaceNormal, with the seed in a tensor, and offsetTensor added to the offset."""

    api = "aclnnInplaceNormalTensor"
    refusal = invalid


class InplaceRandom(SeededByNumbers, _Bounded):
    """Fills selfRef with whole numbers from `from` up to `to`."""

    api = "aclnnInplaceRandom"


class InplaceRandomTensor(SeededByTensors, _Bounded):
    """aclnnInplaceRandom, with the seed in a tensor, and offsetTensor added to the offset."""

    api = "aclnnInplaceRandomTensor"


class InplaceRandomWithoutFromTo(SeededByNumbers, _Unbounded):
    """Fills selfRef with whole numbers from 0 to the last that its dtype counts to exactly."""

    api = "aclnnInplaceRandomWithoutFromTo"


class InplaceRandomWithoutFromToTensor(SeededByTensors, _Unbounded):
    """aclnnInplaceRandomWithoutFromTo, with the seed and more offset in tensors."""

    api = "aclnnInplaceRandomWithoutFromToTensor"
    refusal = invalid


def _rounded(number: float, dtype: DType) -> float:
    return float(Scalar(DType.DOUBLE, number).to(dtype).value)


def _on_grid(number: int, digits: int) -> tuple[int, int]:
    """The nearest number with a significand of `digits` bits, and the spacing of those there."""
    spacing = 1 << max(abs(number).bit_length() - digits, 0)
    return round(Fraction(number, spacing)) * spacing, spacing
