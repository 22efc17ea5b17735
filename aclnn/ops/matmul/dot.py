"""aclnnDot."""

from typing import Annotated

from aclnn.ops.family import Family, listed
from executor import FLOATS, Chip, DType, OpExecutor, Output, Tensor, checks, reads, writes
from l0op.elementwise.view_copy import view_copy
from l0op.matmul.dot import dot

DTYPES = listed(*FLOATS, DType.INT8, DType.UINT8, DType.INT32)


class Dot(Family):
    """out = the sum of self * tensor, for two vectors."""

    api = "aclnnDot"
    accepts = DTYPES

    x: Annotated[Tensor, reads(name="self")]
    tensor: Annotated[Tensor, reads()]
    out: Annotated[Tensor, writes()]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, DTYPES[chip])
        checks.require_same_dtype(self.tensor, self.x)
        checks.require_same_dtype(self.out, self.x)
        checks.require_rank(self.x, 1, 1)
        checks.require_same_shape(self.tensor, self.x)
        checks.require_rank(self.out, 0, 0)

    def infer_outputs(self, chip: Chip) -> list[Output]:
        return [Output(self.x.dtype, ())]

    def plan(self, executor: OpExecutor) -> None:
        view_copy(dot(self.x, self.tensor, executor), self.out, executor)
