"""aclnnLogSumExp."""

from collections.abc import Sequence
from math import inf

from aclnn.ops.dtypes import ANY_FLOAT, F32
from aclnn.ops.family import listed
from aclnn.ops.reduction.base import AlongDims, Fit
from aclnn.ops.steps import dense_as
from executor import FLOATS, Chip, DType, OpExecutor, Tensor, checks
from executor.dtypes import INTEGERS
from l0op.elementwise import operations as ops
from l0op.reduction.reduce import reduce_max, reduce_sum


class LogSumExp(AlongDims):
    """log(sum(exp(self))) along `dim`, in float32 and without overflow."""

    api = "aclnnLogSumExp"
    header = "aclnn_logsumexp.h"
    spelled = {"keepdim": "bool keepDim"}
    accepts = listed(*FLOATS, *INTEGERS, DType.BOOL)
    fit = Fit.EXACT
    of_nothing = -inf

    def result_dtypes(self) -> Sequence[DType]:
        return [self.x.dtype if self.x.dtype.is_float else F32]

    def check_outputs(self, chip: Chip) -> None:
        checks.require_dtype(self.out, ANY_FLOAT[chip])

    def reduce(self, executor: OpExecutor) -> Sequence[Tensor]:
        x = dense_as(self.x, F32, executor)
        top = reduce_max(x, self.axes(), True, executor)
        top = ops.masked_fill(ops.is_inf(top, executor), 0.0, top, executor, dtype=F32)
        powers = ops.exp(ops.sub(x, top, executor), executor)
        logs = ops.log(reduce_sum(powers, self.axes(), self.keepdim, F32, executor), executor)
        return [ops.add(logs, executor.create_view(top, logs.shape), executor)]
