"""aclnnGatherV2, aclnnIndexSelect, aclnnEmbedding and aclnnGather."""

from collections.abc import Sequence
from typing import Annotated

from aclnn.ops.axes import axis_of, extent_of
from aclnn.ops.dtypes import BASIC, INDICES
from aclnn.ops.family import listed
from aclnn.ops.indexing.base import (
    INDEX_DTYPES,
    Indexing,
    replaced,
    require_no_larger,
    require_ranks,
    require_same_rank,
)
from executor import (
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
)
from executor.dtypes import COMPLEXES, WIDE_UNSIGNED
from executor.tensor import Shape
from l0op.indexing.gather import gather
from l0op.indexing.selection import elements_at, slices_at
from l0op.views import as_stored, as_vector, first_element


class AlongAxis(Indexing):
    dim: Int64
    index: Annotated[Tensor, reads(INDEX_DTYPES)]

    def result_shape(self) -> Shape:
        axis = axis_of(self.dim, self.x)
        return replaced(self.x.shape, axis, self.index.shape or (1,)) if self.x.shape else ()

    def check(self, chip: Chip) -> None:
        super().check(chip)
        require_ranks(self.index)
        axis_of(self.dim, self.x)

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.x.dtype, self.result_shape())]

    def take(self, op_type: str, wraps: bool, executor: OpExecutor) -> None:
        if self.x.is_empty or self.index.is_empty:
            return
        x, index, out = (as_stored(each, executor) for each in (self.x, self.index, self.out))
        index = as_vector(index if x.shape else first_element(index, executor), executor)
        selection = slices_at(x.shape or (1,), {axis_of(self.dim, x): index}, wraps)
        gather(op_type, x, selection, out, executor)


class GatherV2(AlongAxis):
    """The slices of self along dim that index lists, whose shape replaces that axis."""

    api = "aclnnGatherV2"
    accepts = listed(*BASIC, *COMPLEXES, a950=[DType.UINT16])

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_dtype(self.index, INDICES)
        checks.require_shape(self.out, self.result_shape(), "which is self's with index's at dim")

    def plan(self, executor: OpExecutor) -> None:
        self.take("GatherV2", True, executor)


class IndexSelect(AlongAxis):
    """The slices of self along dim that a vector of indices lists."""

    api = "aclnnIndexSelect"
    accepts = listed(*BASIC, *WIDE_UNSIGNED, *COMPLEXES)

    def check(self, chip: Chip) -> None:
        super().check(chip)
        checks.require_dtype(self.index, INDICES)
        checks.require_rank(self.index, 0, 1)
        for tensor in self.x, self.index, self.out:
            checks.require_plain_format(tensor)
        if not self.x.is_empty and not self.index.is_empty:
            reason = "which is self's with index's length at dim"
            checks.require_shape(self.out, self.result_shape(), reason)

    def plan(self, executor: OpExecutor) -> None:
        self.take("GatherV2" if executor.chip is Chip.A950 else "GatherV3", False, executor)


class Gather(AlongAxis):
    """Each element of out is self's at the same place, but for index's value along dim."""

    api = "aclnnGather"
    accepts = listed(
        *BASIC, *WIDE_UNSIGNED, a950=[DType.FLOAT8_E4M3FN, DType.FLOAT8_E5M2, DType.FLOAT8_E8M0]
    )
    spelled = {"dim": "const int64_t dim"}

    def result_shape(self) -> Shape:
        return self.index.shape

    def check(self, chip: Chip) -> None:
        super().check(chip)
        x, index, axis = self.x, self.index, axis_of(self.dim, self.x)
        require_same_rank(index, x, least=1)
        checks.require_same_shape(self.out, index)
        if index.is_empty:
            return
        checks.require_dtype(index, INDICES)
        require_no_larger(index, x, but=axis)
        if not extent_of(x, axis):
            raise invalid(f"self {list(x.shape)} has nothing on axis {axis} for index to select")

    def plan(self, executor: OpExecutor) -> None:
        if not self.index.is_empty:
            x, index, out = (as_stored(each, executor) for each in (self.x, self.index, self.out))
            gather("GatherElements", x, elements_at(axis_of(self.dim, x), index), out, executor)


class Embedding(Indexing):
    """The rows of weight that indices lists."""

    api = "aclnnEmbedding"
    accepts = listed(*BASIC, *COMPLEXES)
    spelled = {"x": "const aclTensor* weight", "out": "const aclTensor* out"}

    indices: Annotated[Tensor, reads(INDEX_DTYPES)]

    def check(self, chip: Chip) -> None:
        super().check(chip)
        weight, indices, out = self.x, self.indices, self.out
        checks.require_dtype(indices, INDICES)
        if not out.shape or out.shape[:-1] != indices.shape:
            raise invalid(
                f"out has shape {list(out.shape)}; expected {list(indices.shape)}, as indices, "
                "and then the length of weight's rows"
            )
        if weight.is_empty or indices.is_empty or weight.shape[1:] == out.shape[-1:]:
            return
        if out.count != 1 or indices.count * weight.count != extent_of(weight, 0):
            raise late_failure(
                f"out has shape {list(out.shape)}, but weight {list(weight.shape)} is no matrix "
                f"with rows of {out.shape[-1]}"
            )

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.x.dtype, self.indices.shape + self.x.shape[1:])]

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty and not self.indices.is_empty:
            x, index, out = (as_stored(each, executor) for each in (self.x, self.indices, self.out))
            op_type = "Embedding" if executor.chip is Chip.A950 else "GatherV2"
            gather(op_type, x, slices_at(x.shape or (1,), {0: index}, False), out, executor)
