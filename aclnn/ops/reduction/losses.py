"""aclnnMseLoss and aclnnNLLLoss, which compute in float32."""

from collections.abc import Sequence
from dataclasses import replace
from math import nan
from typing import Annotated

import l0op
from aclnn.ops.dtypes import ANY_FLOAT, F32
from aclnn.ops.family import Family, listed
from aclnn.ops.promotion import common
from aclnn.ops.refusals import MAX_RANK, common_shape, require_castable, require_loose_shape
from aclnn.ops.steps import as_dtype, deliver, dense_as, fill_output
from executor import (
    Chip,
    DType,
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
from executor.tensor import Shape
from l0op.elementwise import operations as ops
from l0op.indexing.gather import gather
from l0op.indexing.selection import Lookup, Selection
from l0op.reduction.reduce import reduce_mean, reduce_sum
from l0op.views import as_stored

NONE, MEAN, SUM = 0, 1, 2
_CLASSES = listed(DType.INT64, DType.UINT8, DType.INT32)


def _check_reduction(reduction: int) -> None:
    if reduction not in (NONE, MEAN, SUM):
        raise invalid(f"reduction is {reduction}; expected 0 for none, 1 for a mean or 2 for a sum")


def _total(x: Tensor, executor: OpExecutor) -> Tensor:
    return reduce_sum(x, range(x.rank), False, F32, executor)


class MseLoss(Family):
    """(self - target) ** 2: as it is, its mean or its sum, for a reduction of 0, 1 or 2."""

    api = "aclnnMseLoss"
    accepts = ANY_FLOAT

    x: Annotated[Tensor, reads(name="self")]
    target: Annotated[Tensor, reads()]
    reduction: Int64
    out: Annotated[Tensor, writes()]

    def _result(self) -> Output:
        shape = common_shape(self.x, self.target)
        return Output(common(self.x.dtype, self.target.dtype), () if self.reduction else shape)

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [self._result()]

    def check(self, chip: Chip) -> None:
        for tensor in self.x, self.target, self.out:
            checks.require_dtype(tensor, ANY_FLOAT[chip])
            checks.require_rank(tensor, 0, MAX_RANK)
        _check_reduction(self.reduction)
        checks.require_shape(self.out, self._result().shape, f"for reduction {self.reduction}")

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty or self.target.is_empty:
            fill_output(self.out, nan if self.reduction == MEAN else 0, executor)
            return
        x, target = (dense_as(each, F32, executor) for each in (self.x, self.target))
        loss = ops.square(ops.sub(x, target, executor), executor)
        if self.reduction:
            reduce = reduce_mean if self.reduction == MEAN else reduce_sum
            loss = reduce(loss, range(loss.rank), False, F32, executor)
        deliver(l0op.cast(loss, self._result().dtype, executor), self.out, executor)


class NllLoss(Family):
    """-weight[target] * self[i, target], or 0 at ignoreIndex; a mean is over those weights."""

    api = "aclnnNLLLoss"
    header = "aclnn_nll_loss.h"
    accepts = ANY_FLOAT

    x: Annotated[Tensor, reads(name="self")]
    target: Annotated[Tensor, reads(_CLASSES)]
    weight: Annotated[Tensor, reads()]
    reduction: Int64
    ignore_index: Int64
    out: Annotated[Tensor, writes()]
    total_weight_out: Annotated[Tensor, writes()]

    def _shape(self) -> Shape:
        return () if self.reduction else self.x.shape[:-1]

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.x.dtype, self._shape()), Output(self.x.dtype, ())]

    def check(self, chip: Chip) -> None:
        x = self.x
        checks.require_same_dtype(self.weight, x)
        require_castable(x.dtype, self.out)
        require_castable(x.dtype, self.total_weight_out)
        checks.require_dtype(x, ANY_FLOAT[chip])
        checks.require_dtype(self.target, _CLASSES[chip])
        _check_reduction(self.reduction)
        checks.require_rank(x, 1, 2)
        checks.require_shape(self.target, x.shape[:-1], "one class for each row of self")
        checks.require_shape(self.weight, x.shape[-1:], "one for each class")
        checks.require_rank(self.out, len(self._shape()), 1)
        require_loose_shape(self.out, self._shape(), f"for reduction {self.reduction}")
        require_loose_shape(self.total_weight_out, (), "for the one sum")
        if x.is_empty and not self.target.is_empty:
            raise invalid(f"self {list(x.shape)} has no classes for target to name")

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            if self.reduction:
                fill_output(self.out, nan if self.reduction == MEAN else 0, executor)
                fill_output(self.total_weight_out, 0, executor)
            return
        loss, weights = self._terms(executor)
        if self.reduction:
            loss, total = _total(loss, executor), _total(weights, executor)
            loss = ops.real_div(loss, total, executor) if self.reduction == MEAN else loss
            deliver(total, self.total_weight_out, executor)
        deliver(loss, self.out, executor)

    def _terms(self, executor: OpExecutor) -> tuple[Tensor, Tensor]:
        target = as_dtype(as_stored(self.target, executor), DType.INT64, executor)
        counts = ops.not_equal(target, Scalar(DType.INT64, self.ignore_index), executor)
        classes = ops.select(counts, target, Scalar(DType.INT64, 0), executor, dtype=DType.INT64)
        rows = classes.shape or (1,)

        def picked(table: Tensor) -> Tensor:
            lookup = Lookup(table.rank - 1, replace(classes, name="target"), rows, wraps=False)
            selection = Selection(rows, (0 if table.rank == 2 else None,), (lookup,))
            found = executor.alloc_tensor(rows, table.dtype)
            gather("Gather", as_stored(table, executor), selection, found, executor)
            return l0op.cast(found, F32, executor)

        weights = picked(self.weight)
        loss = ops.neg(ops.mul(weights, picked(self.x), executor), executor)
        loss, weights = (ops.select(counts, x, 0.0, executor, dtype=F32) for x in (loss, weights))
        return loss, weights
