"""aclnnSwiGlu, aclnnGeGlu and aclnnGeGluV3."""

from collections.abc import Sequence
from math import prod
from typing import Annotated

from aclnn.ops.axes import axis_of
from aclnn.ops.dtypes import ANY_FLOAT
from aclnn.ops.family import Family
from aclnn.ops.normalization.base import require_one_dtype
from aclnn.ops.refusals import MAX_RANK, refusing_with
from aclnn.ops.steps import deliver
from executor import Bool, Chip, Int64, OpExecutor, Output, Tensor, checks, invalid, reads, writes
from executor.status import TILING_ERROR
from l0op.normalization.gates import ge_glu, halved, swi_glu


class SwiGlu(Family):
    """out = silu(A) * B, where A and B are the halves of x along `dim`."""

    api = "aclnnSwiGlu"
    accepts = ANY_FLOAT

    x: Annotated[Tensor, reads()]
    dim: Int64
    out: Annotated[Tensor, writes(c_type="const aclTensor*")]

    def check(self, chip: Chip) -> None:
        require_one_dtype(chip, self.x, self.out)
        with refusing_with(TILING_ERROR):
            shape = _half_of(self.x, self.dim).shape
            checks.require_shape(self.out, shape, "half of x along dim")
            size = self.x.dtype.bytes_for(prod(shape[self.dim :]))
            if chip is Chip.A310P and size % 64:
                raise invalid(f"half of x from dim on has {size} bytes; expected a multiple of 64")

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        with refusing_with(TILING_ERROR):
            return [_half_of(self.x, self.dim)]

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty:
            deliver(swi_glu(self.x, axis_of(self.dim, self.x), executor), self.out, executor)


class GeGlu(Family):
    """outGelu = gelu(B) and out = A * outGelu, where A and B are the halves of self along `dim`."""

    api = "aclnnGeGlu"
    header = "aclnn_geglu.h"
    accepts = ANY_FLOAT

    x: Annotated[Tensor, reads(name="self")]
    dim: Int64
    approximate: Int64
    out: Annotated[Tensor, writes()]
    out_gelu: Annotated[Tensor, writes()]

    def check(self, chip: Chip) -> None:
        require_one_dtype(chip, self.x, self.out, self.out_gelu)
        shape = _half_of(self.x, self.dim).shape
        for tensor in self.out, self.out_gelu:
            checks.require_shape(tensor, shape, "half of self along dim")
        if self.approximate not in (0, 1):
            raise invalid(f"approximate is {self.approximate}; expected 0 for erf or 1 for tanh")

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [_half_of(self.x, self.dim)] * 2

    def activates_left(self) -> bool:
        return False

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        axis, tanh, left = axis_of(self.dim, self.x), self.approximate == 1, self.activates_left()
        product, gelu = ge_glu(self.x, axis, executor, uses_tanh=tanh, activates_left=left)
        deliver(product, self.out, executor)
        deliver(gelu, self.out_gelu, executor)


class GeGluV3(GeGlu):
    """aclnnGeGlu, with A and B exchanged if `activateLeft`."""

    api = "aclnnGeGluV3"

    activate_left: Bool

    def activates_left(self) -> bool:
        return self.activate_left


def _half_of(x: Tensor, dim: int) -> Output:
    checks.require_rank(x, 1, MAX_RANK)
    axis = axis_of(dim, x)
    if x.shape[axis] % 2:
        raise invalid(
            f"{x.name} {list(x.shape)} has an odd size at dim {dim}; expected an even one"
        )
    return Output(x.dtype, halved(x.shape, axis))
