"""aclnnCumsum and aclnnCumsumV2."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops.axes import axis_of
from aclnn.ops.dtypes import ANY_NUMBER, ANY_REAL_OR_COMPLEX
from aclnn.ops.family import Family
from aclnn.ops.reduction.base import require_dtype_argument
from aclnn.ops.refusals import MAX_RANK
from aclnn.ops.steps import as_dtype
from executor import (
    Bool,
    Chip,
    DataType,
    DType,
    Int64,
    OpExecutor,
    Output,
    Tensor,
    checks,
    reads,
    writes,
)
from l0op.reduction.cumsum import cumsum


class _Scan(Family):
    header = "aclnn_cumsum.h"
    accepts = ANY_REAL_OR_COMPLEX

    x: Annotated[Tensor, reads(name="self")]
    dim: Int64
    out: Annotated[Tensor, writes()]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.out, self.accepts[chip])
        checks.require_rank(self.x, 0, MAX_RANK)
        axis_of(self.dim, self.x)
        checks.require_same_shape(self.out, self.x)

    def scan(self, dtype: DType, exclusive: bool, reverse: bool, executor: OpExecutor) -> None:
        if not self.x.is_empty:
            x, axis = as_dtype(self.x, dtype, executor), axis_of(self.dim, self.x)
            l0op.view_copy(cumsum(x, axis, exclusive, reverse, executor), self.out, executor)


class Cumsum(_Scan):
    """The running sums of self, cast to `dtype`, along `dim`."""

    api = "aclnnCumsum"

    x: Annotated[Tensor, reads(ANY_NUMBER, name="self")]
    dtype: DataType

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.dtype, self.x.shape)]

    def check(self, chip: Chip) -> None:
        require_dtype_argument(self.out, self.dtype)
        super().check(chip)

    def plan(self, executor: OpExecutor) -> None:
        self.scan(self.dtype, False, False, executor)


class CumsumV2(_Scan):
    """Running sums along `dim`: without each element itself if `exclusive`; or in `reverse`."""

    api = "aclnnCumsumV2"

    exclusive: Bool
    reverse: Bool

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.x.dtype, self.x.shape)]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, self.accepts[chip])
        checks.require_same_dtype(self.out, self.x)
        super().check(chip)

    def plan(self, executor: OpExecutor) -> None:
        self.scan(self.x.dtype, self.exclusive, self.reverse, executor)
