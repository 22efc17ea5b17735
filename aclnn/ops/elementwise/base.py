"""What every elementwise API shares: its checks, its output and its chain of L0 ops.

A member states the dtypes that it `accepts`, its `op`, and whatever else differs from its base.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar

from aclnn.ops import promotion
from aclnn.ops.family import SELF_REF, Family
from aclnn.ops.refusals import MAX_RANK, common_shape, require_castable
from aclnn.ops.steps import deliver, dense_as
from executor import Chip, DType, OpExecutor, Output, Scalar, Tensor, checks, reads, writes
from executor.chips import DTypesByChip
from executor.dtypes import HALVES
from executor.parameters import Parameter, Role
from executor.tensor import Shape
from l0op.elementwise.operations import Operation

Operand = Tensor | Scalar
Operands = Sequence[Operand]
#: Raises one of the chip's refusals. The module `rules` has those that several APIs share.
Rule = Callable[["Elementwise", Chip], None]
Rules = Sequence[Rule]


def castable(spec: "Elementwise", chip: Chip) -> None:
    """The usual rule for `out`: any dtype whose category is not below the result's."""
    require_castable(spec.compute_type(chip), spec.out)


def converted(x: Operand, dtype: DType, executor: OpExecutor) -> Operand:
    if isinstance(x, Scalar):
        return x.to(dtype)
    return dense_as(x, dtype, executor)


class Elementwise(Family):
    """Contiguous and Cast on each operand, the op, Cast to out's dtype, ViewCopy."""

    inplace: ClassVar[str | None] = SELF_REF
    allows_in_place = True

    accepts: ClassVar[DTypesByChip]
    #: The dtypes of `out`, where the chip has a list of them.
    gives: ClassVar[DTypesByChip | None] = None
    op: ClassVar[Operation]
    #: The refusals besides those of the lists, promotion, ranks and shapes.
    rules: ClassVar[Rules] = (castable,)

    out: Annotated[Tensor, writes()]

    @classmethod
    def _dtypes_of(cls, parameter: Parameter) -> DTypesByChip | None:
        return cls.gives if parameter.role is Role.OUTPUT else super()._dtypes_of(parameter)

    def operands(self) -> Operands:
        """The arguments that are converted to the compute type, in the op's order."""
        raise NotImplementedError

    def tensors(self) -> Sequence[Tensor]:
        """The inputs that broadcast together."""
        return [x for x in self.operands() if isinstance(x, Tensor)]

    def result_type(self, chip: Chip) -> DType:
        """The dtype of `out` where the caller leaves that to us. It is PyTorch's."""
        return promotion.common(*(x.dtype for x in self.tensors()))

    def compute_type(self, chip: Chip) -> DType:
        """The dtype in which the chip computes, and to which it first rounds the result."""
        return self.result_type(chip)

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        """The result, from the converted operands."""
        return self.op(*inputs, executor)

    def has_rank_limit(self) -> bool:
        return True

    def is_empty(self) -> bool:
        return any(x.is_empty for x in self.tensors())

    def name_of(self, argument: Operand) -> str:
        return next(p.name for p in self.parameters() if getattr(self, p.field) is argument)

    def result_shape(self) -> Shape:
        return common_shape(*self.tensors())

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.result_type(chip), self.result_shape())]

    def check(self, chip: Chip) -> None:
        self.check_inputs(chip)
        if self.gives:
            checks.require_dtype(self.out, self.gives[chip])
        for rule in self.rules:
            rule(self, chip)
        self.check_promotion(chip)
        if self.has_rank_limit():
            for x in self.tensors():
                checks.require_rank(x, 0, MAX_RANK)
        self.check_shapes(chip)

    def check_inputs(self, chip: Chip) -> None:
        for x in self.tensors():
            checks.require_dtype(x, self.accepts[chip])

    def check_promotion(self, chip: Chip) -> None:
        self.compute_type(chip)

    def check_shapes(self, chip: Chip) -> None:
        checks.require_shape(self.out, self.result_shape(), "the shape of the result")

    def prepared(self, x: Operand, dtype: DType, executor: OpExecutor) -> Operand:
        return converted(x, dtype, executor)

    def plan(self, executor: OpExecutor) -> None:
        if self.is_empty():
            return
        dtype = self.compute_type(executor.chip)
        result = self.compute(
            [self.prepared(x, dtype, executor) for x in self.operands()], executor
        )
        deliver(result, self.out, executor)


class Unary(Elementwise):
    """f(self), in self's dtype."""

    #: The dtypes whose values the op would not change, and that are copied instead.
    copied: ClassVar[Sequence[DType]] = ()

    x: Annotated[Tensor, reads(name="self")]

    def operands(self) -> Operands:
        return (self.x,)

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        x = inputs[0]
        if isinstance(x, Tensor) and x.dtype in self.copied:
            return x
        arguments = [*inputs, *self.constants()]
        return self.op(*arguments, executor)

    def constants(self) -> Sequence[Scalar | float]:
        """The op's attributes. They reach it without being rounded to the compute type."""
        return ()


class Binary(Elementwise):
    """f(self, other) of two tensors, in their common dtype."""

    x: Annotated[Tensor, reads(name="self")]
    other: Annotated[Tensor, reads()]

    def operands(self) -> Operands:
        return self.x, self.other


class WithScalar(Elementwise):
    """f(self, other) of a tensor and a scalar, in the dtype that PyTorch would choose."""

    x: Annotated[Tensor, reads(name="self")]
    other: Scalar

    def operands(self) -> Operands:
        return self.x, self.other

    def result_type(self, chip: Chip) -> DType:
        return promotion.as_torch(self.x.dtype, self.other.dtype)


class ScalarFirst(Elementwise):
    """f(self, other) of a scalar and a tensor, in the dtype that PyTorch would choose."""

    inplace = None

    x: Scalar
    other: Annotated[Tensor, reads()]

    def operands(self) -> Operands:
        return self.x, self.other

    def result_type(self, chip: Chip) -> DType:
        return promotion.as_torch(self.other.dtype, self.x.dtype)


class MixingFloats(Binary):
    """The op itself takes FLOAT with a 16-bit float and, on the 950, any strides."""

    def prepared(self, x: Operand, dtype: DType, executor: OpExecutor) -> Operand:
        mixes = x.dtype in HALVES and DType.FLOAT in (self.x.dtype, self.other.dtype)
        if executor.chip is Chip.A950 and (mixes or x.dtype is dtype):
            return x
        return converted(x, x.dtype if mixes else dtype, executor)
