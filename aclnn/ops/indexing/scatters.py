"""aclnnScatter, aclnnScatterValue, aclnnScatterAdd and aclnnOneHot: an index for each element."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from aclnn.ops.axes import axis_of
from aclnn.ops.dtypes import BASIC, INDICES
from aclnn.ops.family import SELF_REF, Family, listed
from aclnn.ops.indexing.base import (
    INDEX_DTYPES,
    Update,
    require_no_larger,
    require_ranks,
    require_same_rank,
)
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import as_dtype
from executor import (
    Chip,
    DType,
    Int,
    Int64,
    OpExecutor,
    Output,
    Scalar,
    Tensor,
    checks,
    invalid,
    late_failure,
    not_implemented,
    reads,
    writes,
)
from executor.dtypes import COMPLEXES
from executor.tensor import Shape
from l0op.elementwise.engine import copy_into
from l0op.elementwise.fill import fill
from l0op.indexing.scatter import Combine, scatter
from l0op.indexing.selection import Lookup, Selection, elements_at
from l0op.views import as_stored, first_element

_MEAN = 5


class ScatterElements(Update):
    header = "aclnn_scatter.h"
    accepts = listed(*BASIC, *COMPLEXES)

    dim: Int64
    index: Annotated[Tensor, reads(INDEX_DTYPES)]

    def check(self, chip: Chip) -> None:
        x, index, out = self.x, self.index, self.out
        if out.shape:
            super().check(chip)
        else:
            super(Update, self).check(chip)
        if not index.is_empty:
            checks.require_dtype(index, INDICES)
            axis = axis_of(self.dim, x)
            require_same_rank(index, x, least=chip is Chip.A950)
            require_no_larger(index, x, but=axis)
            self.check_updates(chip)
        if out.count != x.count and not x.is_empty:
            raise late_failure(f"out has shape []; the result has {list(x.shape)}")

    def check_updates(self, chip: Chip) -> None:
        """What only a call with some indices is refused for."""

    def updates(self, executor: OpExecutor) -> Tensor:
        raise NotImplementedError

    def reduction(self) -> int:
        raise NotImplementedError

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        x, reduce = self.x, self.reduction()
        out = self.copy_self(executor)
        if self.index.is_empty:
            return
        if reduce == _MEAN:
            raise not_implemented("a scatter with reduce 5, the mean")
        combine = Combine(reduce) if 0 <= reduce < _MEAN else Combine.ASSIGN
        if x.dtype.is_complex and combine in (Combine.MAX, Combine.MIN):
            raise late_failure(f"reduce is {reduce}, but {x.dtype} numbers have no order")
        selection = elements_at(axis_of(self.dim, x), as_stored(self.index, executor))
        scatter("ScatterElements", out, selection, self.updates(executor), combine, executor)


class FromTensor(ScatterElements):
    src: Annotated[Tensor, reads()]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, self.accepts[chip])
        checks.require_same_dtype(self.src, self.x)
        super().check(chip)

    def check_updates(self, chip: Chip) -> None:
        require_same_rank(self.src, self.x, least=chip is Chip.A950)
        require_no_larger(self.index, self.src)

    def updates(self, executor: OpExecutor) -> Tensor:
        src, shape = as_stored(self.src, executor), self.index.shape
        if shape and src.shape:
            return executor.create_view(src, shape, strides=src.strides)
        return first_element(src, executor)


class Scatter(FromTensor):
    """self, with each element of src at its own place, but for index's value along dim."""

    api = "aclnnScatter"
    inplace = SELF_REF

    reduce: Int64

    def reduction(self) -> int:
        return self.reduce


class ScatterAdd(FromTensor):
    """aclnnScatter that adds."""

    api = "aclnnScatterAdd"
    header = "aclnn_scatter_add.h"

    def reduction(self) -> int:
        return Combine.ADD


class ScatterValue(ScatterElements):
    """aclnnScatter of one value."""

    api = "aclnnScatterValue"
    inplace = SELF_REF

    value: Scalar
    reduce: Int64

    def check(self, chip: Chip) -> None:
        super().check(chip)
        if self.value.dtype.is_complex and not self.x.dtype.is_complex:
            raise invalid(f"value is {self.value.dtype}; expected a real number for {self.x.dtype}")

    def updates(self, executor: OpExecutor) -> Tensor:
        return fill((), self.value.to(self.x.dtype), executor)

    def reduction(self) -> int:
        return self.reduce


class OneHot(Family):
    """Along a new axis, onValue at each index of self and offValue elsewhere."""

    api = "aclnnOneHot"
    accepts = listed(DType.FLOAT16, DType.FLOAT, *INDICES, a950=[DType.INT8, DType.UINT8])

    x: Annotated[Tensor, reads(listed(*INDICES, a950=[DType.UINT8]), "self")]
    num_classes: Int
    on_value: Annotated[Tensor, reads()]
    off_value: Annotated[Tensor, reads()]
    axis: Int64
    out: Annotated[Tensor, writes()]

    @property
    def _new_axis(self) -> int:
        if not -1 <= self.axis <= self.x.rank:
            raise invalid(f"axis is {self.axis}; expected -1 to {self.x.rank}, the rank of self")
        return self.x.rank if self.axis < 0 else self.axis

    def _result_shape(self) -> Shape:
        least = int(self.x.is_empty)
        if self.num_classes < least:
            raise invalid(f"numClasses is {self.num_classes}; expected {least} or more")
        shape, axis = self.x.shape, self._new_axis
        return (*shape[:axis], self.num_classes, *shape[axis:])

    def check(self, chip: Chip) -> None:
        x, out, is_950 = self.x, self.out, chip is Chip.A950
        checks.require_dtype(x, (*INDICES, DType.UINT8) if is_950 else INDICES)
        checks.require_dtype(out, self.accepts[chip])
        checks.require_rank(x, 0, 7 if is_950 else MAX_RANK)
        checks.require_shape(out, self._result_shape(), "which is self's with numClasses at axis")
        for value in self.on_value, self.off_value:
            checks.require_same_dtype(value, out)
            require_ranks(value)
            if value.is_empty and not out.is_empty:
                raise late_failure(f"{value.name} is empty; its first element is needed")

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.on_value.dtype, self._result_shape())]

    def plan(self, executor: OpExecutor) -> None:
        if self.out.is_empty:
            return
        x, out, new = as_stored(self.x, executor), as_stored(self.out, executor), self._new_axis
        if x.dtype is DType.UINT8:
            x = replace(as_dtype(x, DType.INT32, executor), name=x.name)
        table_axes = tuple(axis for axis in range(out.rank) if axis != new)
        selection = Selection(x.shape, table_axes, (Lookup(new, x, x.shape, wraps=False),))
        copy_into("Fill", first_element(self.off_value, executor), out, executor)
        on = first_element(self.on_value, executor)
        scatter("OneHot", out, selection, on, Combine.ASSIGN, executor)
