"""aclnnBatchNorm, for inference."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops.normalization.base import Normalization, fill_empty_statistics, require_floats
from aclnn.ops.refusals import MAX_RANK, refusing_with, require_same_format
from aclnn.ops.steps import deliver
from executor import (
    Bool,
    Chip,
    Double,
    Format,
    OpExecutor,
    Output,
    Tensor,
    checks,
    invalid,
    not_implemented,
    reads,
    writes,
)
from executor.status import INNER_NULLPTR
from l0op.normalization.batch_norm import batch_norm


class BatchNorm(Normalization):
    """output = (input - runningMean) / sqrt(runningVar + eps) * weight + bias, by channel."""

    api = "aclnnBatchNorm"
    needs_format_tags = True

    input: Annotated[Tensor, reads()]
    weight: Annotated[Tensor | None, reads()]
    bias: Annotated[Tensor | None, reads()]
    running_mean: Annotated[Tensor | None, reads(c_type="aclTensor*")]
    running_var: Annotated[Tensor | None, reads(c_type="aclTensor*")]
    training: Bool
    momentum: Double
    eps: Double
    output: Annotated[Tensor, writes()]
    save_mean: Annotated[Tensor | None, writes()]
    save_invstd: Annotated[Tensor | None, writes()]

    def check(self, chip: Chip) -> None:
        x = self.input
        if x.is_empty:
            return
        by_channel = self.weight, self.bias, self.running_mean, self.running_var
        require_floats(chip, x, *by_channel, self.output)
        checks.require_rank(x, 2, MAX_RANK)
        require_same_format(self.output, x)
        tags = (Format.NCDHW, Format.NDHWC) if chip is Chip.A950 else (Format.NCDHW,)
        if x.rank == 5 and x.storage_format not in tags:
            raise invalid(
                f"input has rank 5 and format {x.storage_format}; tag it {checks.one_of(tags)}"
            )
        checks.require_same_shape(self.output, x)
        for tensor in by_channel:
            checks.require_shape(tensor, [x.shape[self._axis(chip)]], "one for each channel")
        with refusing_with(INNER_NULLPTR):
            checks.require_same_dtype(self.output, x)
        if self.training:
            raise not_implemented("BatchNorm with training = true")

    def _axis(self, chip: Chip) -> int:
        is_last = chip is Chip.A950 and self.input.storage_format in (Format.NHWC, Format.NDHWC)
        return self.input.rank - 1 if is_last else 1

    def infer_outputs(self, chip: Chip) -> Sequence[Output | None]:
        return [Output(self.input.dtype, self.input.shape, self.input.format), None, None]

    def plan(self, executor: OpExecutor) -> None:
        if self.input.is_empty:
            fill_empty_statistics(self.save_mean, self.save_invstd, executor)
            return
        x = l0op.contiguous(self.input, executor)
        by_channel = self.weight, self.bias, self.running_mean, self.running_var
        y = batch_norm(x, *by_channel, self._axis(executor.chip), self.eps, executor)
        deliver(y, self.output, executor)
