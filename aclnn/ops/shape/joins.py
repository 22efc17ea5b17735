"""aclnnCat and aclnnStack."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from aclnn.ops.dtypes import BASIC
from aclnn.ops.family import Family, listed
from aclnn.ops.promotion import can_cast, promote
from aclnn.ops.refusals import MAX_RANK, require_loose_shape, require_same_format
from aclnn.ops.shape.base import EVERY_FLOAT8, output_like
from aclnn.ops.steps import as_dtype
from executor import (
    FLOAT4S,
    AclnnError,
    Chip,
    DType,
    Int64,
    OpExecutor,
    Output,
    Tensor,
    TensorList,
    checks,
    invalid,
    reads,
    writes,
)
from executor.chips import DTypesByChip
from executor.dtypes import COMPLEXES, WIDE_UNSIGNED
from executor.status import INNER_NULLPTR, PARAM_NULLPTR
from executor.tensor import Shape
from l0op.shape.concat import concat, pack
from l0op.views import as_stored, fitted


class _Join(Family):
    accepts: ClassVar[DTypesByChip]

    tensors: Annotated[TensorList, reads()]
    dim: Int64
    out: Annotated[Tensor, writes()]

    def axis_among(self, rank: int) -> int:
        if not -rank <= self.dim < rank:
            raise invalid(f"dim is {self.dim}; expected {-rank} to {rank - 1}")
        return self.dim % rank

    def check_members(self, members: Sequence[Tensor], chip: Chip) -> None:
        for tensor in (*members, self.out):
            checks.require_dtype(tensor, self.accepts[chip])
            checks.require_rank(tensor, 0, MAX_RANK)
        if not can_cast(dtype := _common_dtype(members), self.out.dtype):
            raise invalid(f"out is {self.out.dtype}, which cannot hold the tensors' {dtype}")

    def inputs(self, members: Sequence[Tensor], executor: OpExecutor) -> list[Tensor]:
        """In out's dtype, by way of the common one."""
        inputs = [as_stored(member, executor) for member in members]
        for dtype in _common_dtype(members), self.out.dtype:
            inputs = [as_dtype(x, dtype, executor) for x in inputs]
        return inputs


class Cat(_Join):
    """The tensors, joined along `dim` in their common dtype. Those of shape [0] are left out."""

    api = "aclnnCat"
    accepts = listed(*BASIC, DType.COMPLEX64, a950=(*WIDE_UNSIGNED, *EVERY_FLOAT8, *FLOAT4S))

    def _members(self) -> list[Tensor]:
        return [tensor for tensor in self.tensors if tensor.shape != (0,)]

    def _result_shape(self, members: Sequence[Tensor]) -> Shape:
        first = members[0]
        checks.require_rank(first, 1, MAX_RANK)
        axis = self.axis_among(first.rank)
        before, after = first.shape[:axis], first.shape[axis + 1 :]
        for x in members:
            if (x.rank, x.shape[:axis], x.shape[axis + 1 :]) != (first.rank, before, after):
                raise invalid(
                    f"{x.name} has shape {list(x.shape)}; expected {list(first.shape)}, as "
                    f"{first.name}, but for its extent along dim {self.dim}"
                )
        return (*before, sum([x.shape[axis] for x in members]), *after)

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        members = self._members() or self.tensors
        dtype = _common_dtype(members)
        shape = self._result_shape(members) if self._members() else (0,)
        return [output_like(members[0], dtype, shape)]

    def check(self, chip: Chip) -> None:
        if not (members := self._members()):
            return
        self.check_members(members, chip)
        checks.require_plain_format(members[0])
        for tensor in (*members, self.out):
            require_same_format(tensor, members[0])
        shape = self._result_shape(members)
        # A lone tensor goes straight to ViewCopy, which notices a wrong shape later.
        if sum([not x.is_empty for x in members]) > 1:
            require_loose_shape(self.out, shape, f"with the extents along dim {self.dim} added up")

    def plan(self, executor: OpExecutor) -> None:
        members = self._members()
        if not all(x.is_empty for x in members):
            shape = self._result_shape(members)
            out = fitted(as_stored(self.out, executor), shape, executor)
            concat(self.inputs(members, executor), self.dim % len(shape), out, executor)


class Stack(_Join):
    """The tensors, which have one shape, along a new axis `dim` and in their common dtype."""

    api = "aclnnStack"
    accepts = listed(*BASIC, *WIDE_UNSIGNED, *COMPLEXES)
    null_status = INNER_NULLPTR

    @classmethod
    def _member(cls, name: str, member: object) -> object:
        if member is None:
            raise AclnnError(PARAM_NULLPTR, f"{name} is null; expected a tensor")
        return super()._member(name, member)

    def _result_shape(self) -> Shape:
        first = self.tensors[0]
        for tensor in self.tensors:
            checks.require_same_shape(tensor, first)
        axis = self.axis_among(first.rank + 1)
        return (*first.shape[:axis], len(self.tensors), *first.shape[axis:])

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(_common_dtype(self.tensors), self._result_shape())]

    def check(self, chip: Chip) -> None:
        self.check_members(self.tensors, chip)
        shape = self._result_shape()
        if 0 not in shape:
            require_loose_shape(self.out, shape, f"with a new axis at dim {self.dim}")

    def plan(self, executor: OpExecutor) -> None:
        if 0 not in (shape := self._result_shape()):
            out = fitted(as_stored(self.out, executor), shape, executor)
            pack(self.inputs(self.tensors, executor), self.dim % len(shape), out, executor)


def _common_dtype(tensors: Sequence[Tensor]) -> DType:
    if not tensors:
        raise invalid("tensors is an empty list; expected at least one tensor")
    common = tensors[0].dtype
    for tensor in tensors:
        if (wider := promote(common, tensor.dtype)) is None:
            raise invalid(
                f"{tensor.name} is {tensor.dtype}, which has no common dtype with the {common} "
                "before it; cast it first"
            )
        common = wider
    return common
