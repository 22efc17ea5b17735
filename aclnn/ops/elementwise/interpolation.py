"""Points between two others: Lerp and Linspace."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops.dtypes import ALL_FLOATS, BASIC, F32, F64, I8, I16, I32, I64, U8
from aclnn.ops.elementwise.base import Elementwise, Operands
from aclnn.ops.family import Family, listed
from executor import (
    FLOATS,
    Chip,
    Int64,
    OpExecutor,
    Output,
    Scalar,
    Tensor,
    checks,
    invalid,
    reads,
    writes,
)
from executor.status import INNER_NULLPTR
from l0op.elementwise import operations as ops
from l0op.elementwise.arange import arange

_SPACED = listed(*ALL_FLOATS, I8, U8, I32, a950=[I16, I64], a2=[I16, I64])


def _one_dtype(spec: Elementwise, chip: Chip) -> None:
    first, *others = spec.tensors()
    for x in others:
        checks.require_same_dtype(x, first)


class _Interpolation(Elementwise):
    accepts = listed(*FLOATS)
    gives = listed(*ALL_FLOATS)
    rules = (_one_dtype,)
    op = ops.lerp

    x: Annotated[Tensor, reads(name="self")]
    end: Annotated[Tensor, reads()]


class Lerp(_Interpolation):
    """out = self + weight * (end - self)."""

    api = "aclnnLerp"
    header = "aclnn_lerp_tensor.h"

    weight: Annotated[Tensor, reads()]

    def operands(self) -> Operands:
        return self.x, self.end, self.weight


class Lerps(_Interpolation):
    """out = self + weight * (end - self), for a scalar weight."""

    api = "aclnnLerps"
    header = "aclnn_lerp_scalar.h"

    weight: Scalar

    def operands(self) -> Operands:
        return self.x, self.end

    def compute(self, inputs: Operands, executor: OpExecutor) -> Tensor:
        weight = self.weight.to(F32 if executor.chip is Chip.A950 else self.x.dtype)
        return self.op(*inputs, weight, executor)


class Linspace(Family):
    """out = `steps` evenly spaced numbers, from start to end."""

    api = "aclnnLinspace"
    null_status = INNER_NULLPTR

    start: Scalar
    end: Scalar
    steps: Int64
    out: Annotated[Tensor, writes(_SPACED)]

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(F32, (max(self.steps, 0),))]

    def check(self, chip: Chip) -> None:
        checks.require_listed("start", self.start.dtype, BASIC)
        checks.require_listed("end", self.end.dtype, BASIC)
        checks.require_dtype(self.out, _SPACED[chip])
        if self.out.count != self.steps:
            raise invalid(f"steps is {self.steps}, but out has {self.out.count} elements")

    def plan(self, executor: OpExecutor) -> None:
        if not self.steps:
            return
        dtype = F32 if self.out.dtype is I64 else self.out.dtype
        start, end = (x.to(dtype).to(F64) for x in (self.start, self.end))
        last = max(self.steps - 1, 1)
        places = arange((self.steps,), Scalar(F64, 0.0), Scalar(F64, 1.0), executor)
        rises = ops.mul(places, end.value - start.value, executor)
        line = ops.add(ops.real_div(rises, float(last), executor), start, executor)
        line = ops.select(ops.equal(places, float(last), executor), end, line, executor, dtype=F64)
        line = l0op.cast(l0op.cast(line, dtype, executor), self.out.dtype, executor)
        l0op.view_copy(line, self.out, executor)
