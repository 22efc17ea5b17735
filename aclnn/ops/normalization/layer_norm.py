"""aclnnLayerNorm and aclnnGroupNorm."""

from collections.abc import Sequence
from math import prod
from typing import Annotated

import l0op
from aclnn.ops.normalization.base import (
    Normalization,
    dense,
    fill_empty_statistics,
    require_floats,
    require_one_dtype,
)
from aclnn.ops.refusals import MAX_RANK, refusing_with, require_last_axes, require_same_format
from aclnn.ops.steps import deliver
from executor import (
    Chip,
    Double,
    DType,
    Format,
    Int64,
    IntArray,
    OpExecutor,
    Output,
    Tensor,
    attribute,
    checks,
    invalid,
    reads,
    writes,
)
from executor.status import INNER_NULLPTR, PARAM_INVALID
from executor.tensor import Shape
from l0op.normalization.layer_norm import group_norm, layer_norm
from l0op.normalization.lines import one_for_each_row


class LayerNorm(Normalization):
    """out = (input - mean) / sqrt(variance + eps) * weight + bias, over the last axes."""

    api = "aclnnLayerNorm"

    input: Annotated[Tensor, reads()]
    normalized_shape: IntArray
    weight: Annotated[Tensor | None, reads(name="weightOptional")]
    bias: Annotated[Tensor | None, reads(name="biasOptional")]
    eps: Double
    out: Annotated[Tensor, writes()]
    mean: Annotated[Tensor | None, writes(name="meanOutOptional")]
    rstd: Annotated[Tensor | None, writes(name="rstdOutOptional")]

    def check(self, chip: Chip) -> None:
        x = self.input
        require_floats(chip, x, self.out, self.mean, self.rstd)
        for tensor in self.weight, self.bias:
            if tensor and tensor.dtype is not DType.FLOAT:
                checks.require_same_dtype(tensor, x)
        if self.weight:
            checks.require_same_dtype(self.bias, self.weight)
        statistics = self._statistics_shape()
        for tensor in self.weight, self.bias:
            checks.require_shape(tensor, self.normalized_shape, "as normalizedShape says")
        checks.require_same_shape(self.out, x)
        with refusing_with(PARAM_INVALID if chip is Chip.A950 else INNER_NULLPTR):
            for tensor in self.mean, self.rstd:
                checks.require_shape(tensor, statistics, "one for each row of input")

    def _statistics_shape(self) -> Shape:
        require_last_axes("normalizedShape", self.normalized_shape, self.input)
        return one_for_each_row(self.input.shape, len(self.normalized_shape))

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        statistics = Output(DType.FLOAT, self._statistics_shape())
        return [Output(self.input.dtype, self.input.shape), statistics, statistics]

    def plan(self, executor: OpExecutor) -> None:
        if self.input.is_empty:
            fill_empty_statistics(self.mean, self.rstd, executor)
            return
        x = l0op.contiguous(self.input, executor)
        weight, bias = dense(executor, self.weight, self.bias)
        axes, wanted = len(self.normalized_shape), bool(self.mean or self.rstd)
        results = layer_norm(x, weight, bias, axes, self.eps, executor, wants_statistics=wanted)
        for result, out in zip(results, (self.out, self.mean, self.rstd), strict=False):
            deliver(result, out, executor)


class GroupNorm(Normalization):
    """LayerNorm over each of `group` runs of channels, with gamma and beta for each channel."""

    api = "aclnnGroupNorm"

    x: Annotated[Tensor, reads(name="self")]
    gamma: Annotated[Tensor | None, reads()]
    beta: Annotated[Tensor | None, reads()]
    batch: Annotated[Int64, attribute("int64_t", "N")]
    channels: Annotated[Int64, attribute("int64_t", "C")]
    area: Annotated[Int64, attribute("int64_t", "HxW")]
    group: Int64
    eps: Double
    out: Annotated[Tensor, writes()]
    mean_out: Annotated[Tensor, writes()]
    rstd_out: Annotated[Tensor, writes()]

    def check(self, chip: Chip) -> None:
        x = self.x
        require_one_dtype(chip, x, self.gamma, self.beta, self.out, self.mean_out, self.rstd_out)
        statistics = self._statistics_shape()
        found, expected = (self.batch, self.channels, self.area), (*x.shape[:2], prod(x.shape[2:]))
        if found != expected:
            raise invalid(f"N, C and HxW are {found}; expected {expected} for self {list(x.shape)}")
        if not self.eps > 0:
            raise invalid(f"eps is {self.eps}; expected more than 0")
        for tensor in self.gamma, self.beta:
            checks.require_shape(tensor, x.shape[1:2], "one for each channel")
        checks.require_same_shape(self.out, x)
        for tensor in self.mean_out, self.rstd_out:
            checks.require_shape(tensor, statistics, "which is [N, group]")
        checks.require_plain_format(x)
        if x.storage_format in (Format.NHWC, Format.HWCN, Format.NDHWC):
            raise invalid(f"self has format {x.storage_format}; expected one with channels second")
        require_same_format(self.out, x)

    def _statistics_shape(self) -> Shape:
        checks.require_rank(self.x, 2, MAX_RANK)
        batch, channels = self.x.shape[:2]
        if self.group < 1 or channels % self.group:
            raise invalid(
                f"group is {self.group}; expected a divisor of self's {channels} channels"
            )
        return batch, self.group

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        x = self.x
        statistics = Output(x.dtype, self._statistics_shape())
        return [Output(x.dtype, x.shape, x.format), statistics, statistics]

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            fill_empty_statistics(self.mean_out, self.rstd_out, executor)
            return
        x = l0op.contiguous(self.x, executor)
        gamma, beta = dense(executor, self.gamma, self.beta)
        results = group_norm(x, gamma, beta, self.group, self.eps, executor)
        for result, out in zip(results, (self.out, self.mean_out, self.rstd_out), strict=True):
            deliver(result, out, executor)
