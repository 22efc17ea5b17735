"""Activation functions."""

from collections.abc import Sequence
from math import inf, isfinite
from typing import ClassVar

from aclnn.ops import promotion
from aclnn.ops.dtypes import ALL_FLOATS, BF16, F32, I8, I32, I64, U8
from aclnn.ops.elementwise.base import Operands, Rules, Unary, castable
from aclnn.ops.elementwise.rules import exact_out, on_older_chips, one_format, plain_formats
from aclnn.ops.family import listed
from executor import FLOATS, Chip, Int64, OpExecutor, Scalar, Tensor
from executor.dtypes import HALVES, INTEGERS
from l0op.elementwise import operations as ops


class Activation(Unary):
    inplace: ClassVar[str | None] = None
    accepts = listed(*FLOATS)
    rules: ClassVar[Rules] = (exact_out,)


class Relu(Unary):
    """out = max(self, 0)."""

    api = "aclnnRelu"
    spelled = {"out": "const aclTensor* out"}
    accepts = listed(*FLOATS, I8, U8, I32, I64)
    rules = (exact_out,)
    copied = (U8,)
    op = ops.relu


class LeakyRelu(Unary):
    """out = self if self > 0, else negativeSlope * self."""

    api = "aclnnLeakyRelu"
    accepts = listed(*ALL_FLOATS)
    op = ops.leaky_relu

    negative_slope: Scalar

    def constants(self) -> Sequence[Scalar]:
        return (self.negative_slope.to(F32),)


class Elu(Unary):
    """out = scale * (self if self > 0, else alpha * expm1(inputScale * self))."""

    api = "aclnnElu"
    accepts = listed(*ALL_FLOATS)

    alpha: Scalar
    scale: Scalar
    input_scale: Scalar

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        alpha, scale, input_scale = (x.to(F32) for x in (self.alpha, self.scale, self.input_scale))
        if isfinite(alpha.value) and isfinite(input_scale.value):
            return ops.elu(*inputs, alpha, scale, input_scale, executor)
        return ops.elu_at_limit(*inputs, alpha, scale, executor)


class Silu(Activation):
    """out = self * sigmoid(self)."""

    api = "aclnnSilu"
    op = ops.swish

    def has_rank_limit(self) -> bool:
        return False


class Gelu(Activation):
    """out = GELU of self, in the tanh form, which is not PyTorch's default."""

    api = "aclnnGelu"
    rules = (exact_out, plain_formats)
    op = ops.gelu


class GeluV2(Activation):
    """y = GELU of x: the tanh form if approximate is 1, else the erf form."""

    api = "aclnnGeluV2"
    spelled = {"x": "const aclTensor* x", "out": "aclTensor* y"}

    approximate: Int64

    def has_rank_limit(self) -> bool:
        return False

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        return (ops.gelu_v2_tanh if self.approximate == 1 else ops.gelu_v2_erf)(*inputs, executor)


class FastGelu(Activation):
    """out = self * sigmoid(1.702 * self)."""

    api = "aclnnFastGelu"
    chips = (Chip.A950, Chip.A2)
    rules = (exact_out, one_format)
    op = ops.fast_gelu


class Softplus(Activation):
    """out = log(1 + exp(beta * self)) / beta, or self where beta * self > threshold."""

    api = "aclnnSoftplus"
    rules = (castable,)
    op = ops.softplus

    beta: Scalar
    threshold: Scalar

    def constants(self) -> Sequence[Scalar | float]:
        beta = self.beta.to(F32).value
        inverse = inf if abs(beta) <= promotion.FLOAT_EPSILON else 1 / beta
        return beta, self.threshold.to(F32), inverse


class Hardsigmoid(Activation):
    """out = clamp(self / 6 + 0.5, 0, 1)."""

    api = "aclnnHardsigmoid"
    inplace = "const aclTensor* self"
    accepts = listed(*FLOATS, I32)
    rules = (exact_out, one_format)
    op = ops.hard_sigmoid

    def constants(self) -> Sequence[float]:
        rounds_ties_away = self.x.dtype is BF16
        return (rounds_ties_away,)


class Hardswish(Activation):
    """out = self * clamp(self + 3, 0, 6) / 6."""

    api = "aclnnHardswish"
    inplace = "const aclTensor* self"
    spelled = {"out": "const aclTensor* out"}
    gives = listed(*FLOATS)
    rules = ()
    op = ops.hard_swish

    def has_rank_limit(self) -> bool:
        return False

    def constants(self) -> Sequence[float]:
        rounds_ties_away = self.x.dtype in HALVES
        return (rounds_ties_away,)


class Threshold(Unary):
    """out = value where self <= threshold, else self."""

    api = "aclnnThreshold"
    accepts = listed(*FLOATS, *INTEGERS)
    rules = (on_older_chips(castable),)
    op = ops.threshold

    threshold: Scalar
    value: Scalar

    def operands(self) -> Operands:
        return self.x, self.threshold, self.value
