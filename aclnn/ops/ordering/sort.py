"""aclnnSort, aclnnArgsort and aclnnTopk. All are stable, and put NaN above every number."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops.axes import axis_of, extent_of
from aclnn.ops.dtypes import REALS
from aclnn.ops.family import Family, listed
from aclnn.ops.refusals import MAX_RANK, late_failures_as_null, require_loose_shape
from aclnn.ops.steps import deliver
from executor import (
    FLOATS,
    Bool,
    Chip,
    DType,
    Int64,
    OpExecutor,
    Output,
    Tensor,
    checks,
    invalid,
    late_failure,
    reads,
    writes,
)
from executor.dtypes import INTEGERS, WIDE_UNSIGNED
from executor.tensor import Shape
from l0op.ordering.sort import sort, topk

_INDICES = listed(DType.INT64)
_SORTED = (*FLOATS, *INTEGERS, DType.BOOL)
# Unlike most APIs, this one lets BF16 through on the 310P.
_SORTED_BY_CHIP = {**dict.fromkeys(Chip, _SORTED), Chip.A950: (*_SORTED, *WIDE_UNSIGNED)}


class Sort(Family):
    """self in order along `dim`, and where each element came from."""

    api = "aclnnSort"
    accepts = _SORTED_BY_CHIP

    x: Annotated[Tensor, reads(name="self")]
    stable: Bool
    dim: Int64
    descending: Bool
    values_out: Annotated[Tensor, writes()]
    indices_out: Annotated[Tensor, writes(_INDICES)]

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.x.dtype, self.x.shape), Output(DType.INT64, self.x.shape)]

    def check(self, chip: Chip) -> None:
        wider = () if chip is Chip.A950 else (DType.DOUBLE,)
        checks.require_dtype(self.x, self.accepts[chip])
        checks.require_dtype(self.values_out, (*self.accepts[chip], *wider))
        checks.require_dtype(self.indices_out, _INDICES[chip])
        axis_of(self.dim, self.x)
        checks.require_same_shape(self.values_out, self.x)
        checks.require_same_shape(self.indices_out, self.x)

    def plan(self, executor: OpExecutor) -> None:
        x, out, axis = self.x, self.values_out, axis_of(self.dim, self.x)
        if x.is_empty:
            return
        with late_failures_as_null():
            if extent_of(x, axis) == 1 and out.dtype != x.dtype:
                raise late_failure(
                    f"valuesOut is {out.dtype}; expected {x.dtype}, as self, since the chip does "
                    "not cast when dim has extent 1"
                )
            values, indices = sort(x, axis, self.descending, executor)
            deliver(values, out, executor)
            l0op.view_copy(indices, self.indices_out, executor)


class Argsort(Family):
    """The indices that put self in order along `dim`."""

    api = "aclnnArgsort"
    accepts = listed(*FLOATS, *INTEGERS, a950=WIDE_UNSIGNED)

    x: Annotated[Tensor, reads(name="self")]
    dim: Int64
    descending: Bool
    out: Annotated[Tensor, writes(_INDICES)]

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(DType.INT64, self.x.shape)]

    def check(self, chip: Chip) -> None:
        x = self.x
        checks.require_dtype(x, self.accepts[chip])
        checks.require_dtype(self.out, _INDICES[chip])
        checks.require_rank(x, 0, MAX_RANK)
        extent = extent_of(x, axis_of(self.dim, x))
        checks.require_same_shape(self.out, x)
        checks.require_plain_format(x)
        checks.require_plain_format(self.out)
        if chip is not Chip.A950 and x.dtype is DType.BF16 and extent == 1:
            raise invalid(f"self is BF16, which needs an extent above 1 along dim {self.dim}")

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty:
            _, indices = sort(self.x, axis_of(self.dim, self.x), self.descending, executor)
            l0op.view_copy(indices, self.out, executor)


class Topk(Family):
    """The k largest, or smallest, elements of self along `dim`, in order, and their indices."""

    api = "aclnnTopk"
    accepts = listed(*REALS, a950=WIDE_UNSIGNED)

    x: Annotated[Tensor, reads(name="self")]
    k: Int64
    dim: Int64
    largest: Bool
    sorted: Bool
    values_out: Annotated[Tensor, writes()]
    indices_out: Annotated[Tensor, writes(_INDICES)]

    def _result_shape(self) -> Shape:
        shape, k, axis = self.x.shape, self.k, axis_of(self.dim, self.x)
        extent = extent_of(self.x, axis)
        if not 0 <= k <= extent:
            raise invalid(
                f"k is {k}; expected 0 to {extent}, along dim {self.dim} of self {list(shape)}"
            )
        return (*shape[:axis], k, *shape[axis + 1 :]) if shape or not k else ()

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(dtype, self._result_shape()) for dtype in (self.x.dtype, DType.INT64)]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, self.accepts[chip])
        checks.require_same_dtype(self.values_out, self.x)
        checks.require_dtype(self.indices_out, _INDICES[chip])
        checks.require_rank(self.x, 0, MAX_RANK)
        self._result_shape()

    def plan(self, executor: OpExecutor) -> None:
        outputs = self.values_out, self.indices_out
        if any(tensor.is_empty for tensor in (self.x, *outputs)):
            return
        for out in outputs:
            require_loose_shape(out, self._result_shape(), "which is self's with k along dim")
        results = topk(self.x, self.k, axis_of(self.dim, self.x), self.largest, executor)
        for result, out in zip(results, outputs, strict=True):
            l0op.view_copy(result, out, executor)
