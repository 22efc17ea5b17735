"""aclnnSoftmax, aclnnLogSoftmax and aclnnSoftmaxCrossEntropyWithLogits."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops.axes import axis_of
from aclnn.ops.dtypes import ANY_FLOAT
from aclnn.ops.family import listed
from aclnn.ops.normalization.base import Normalization, require_one_dtype
from aclnn.ops.refusals import MAX_RANK, refusing_with
from aclnn.ops.steps import deliver, dense_as
from executor import FLOATS, Chip, DType, Int64, OpExecutor, Output, Tensor, checks, reads, writes
from executor.status import INNER_NULLPTR
from l0op.normalization.softmax import cross_entropy, log_softmax, softmax

_DTYPES = listed(*FLOATS, DType.DOUBLE)


class _AlongAxis(Normalization):
    accepts = _DTYPES

    x: Annotated[Tensor, reads(name="self")]
    dim: Int64
    out: Annotated[Tensor, writes()]

    def check(self, chip: Chip) -> None:
        checks.require_dtype(self.x, _DTYPES[chip])
        checks.require_dtype(self.out, _DTYPES[chip])
        checks.require_rank(self.x, 0, MAX_RANK)
        checks.require_same_shape(self.out, self.x)
        axis_of(self.dim, self.x)

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        return [Output(self.x.dtype, self.x.shape)]


class Softmax(_AlongAxis):
    """out = exp(self) / sum(exp(self)) along `dim`, rounded to self's dtype and then to out's."""

    api = "aclnnSoftmax"

    def check(self, chip: Chip) -> None:
        if not self.x.is_empty:
            super().check(chip)

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty:
            x = l0op.contiguous(self.x, executor)
            deliver(softmax(x, axis_of(self.dim, self.x), executor), self.out, executor)


class LogSoftmax(_AlongAxis):
    """out = self - log(sum(exp(self))) along `dim`, after self is cast to out's dtype."""

    api = "aclnnLogSoftmax"
    header = "aclnn_logsoftmax.h"

    def plan(self, executor: OpExecutor) -> None:
        if not self.x.is_empty:
            x = dense_as(self.x, self.out.dtype, executor)
            deliver(log_softmax(x, axis_of(self.dim, self.x), executor), self.out, executor)


class SoftmaxCrossEntropyWithLogits(Normalization):
    """For each row, loss = -sum(labels * log_softmax(features)); backprop = softmax - labels."""

    api = "aclnnSoftmaxCrossEntropyWithLogits"

    features: Annotated[Tensor, reads()]
    labels: Annotated[Tensor, reads(c_type="aclTensor*")]
    loss: Annotated[Tensor, writes()]
    backprop: Annotated[Tensor, writes()]

    def check(self, chip: Chip) -> None:
        features = self.features
        for tensor in features, self.labels:
            checks.require_dtype(tensor, ANY_FLOAT[chip])
            checks.require_rank(tensor, 2, 2)
        if features.is_empty:
            return
        with refusing_with(INNER_NULLPTR):
            require_one_dtype(chip, features, self.labels, self.loss, self.backprop)
            checks.require_same_shape(self.labels, features)
            checks.require_shape(self.loss, features.shape[:1], "one for each row of features")
            checks.require_same_shape(self.backprop, features)

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        dtype, shape = self.features.dtype, self.features.shape
        return [Output(dtype, shape[:1]), Output(dtype, shape)]

    def plan(self, executor: OpExecutor) -> None:
        if self.features.is_empty:
            return
        features = l0op.contiguous(self.features, executor)
        loss, backprop = cross_entropy(features, l0op.contiguous(self.labels, executor), executor)
        deliver(loss, self.loss, executor)
        deliver(backprop, self.backprop, executor)
