"""aclnnRmsNorm and aclnnAddRmsNorm."""

from collections.abc import Sequence
from typing import Annotated

import l0op
from aclnn.ops.normalization.base import Normalization, require_one_dtype
from aclnn.ops.refusals import MAX_RANK, refusing_with, require_last_axes
from aclnn.ops.steps import deliver
from executor import (
    AclnnError,
    Chip,
    Double,
    DType,
    OpExecutor,
    Output,
    Tensor,
    checks,
    invalid,
    on_every_chip,
    reads,
    writes,
)
from executor.status import INNER_NULLPTR, PARAM_NULLPTR, TILING_ERROR
from l0op.elementwise.engine import copy_into
from l0op.normalization.lines import one_for_each_row, rows_over
from l0op.normalization.rms_norm import add_rms_norm, rms_norm

_FLOAT = on_every_chip(DType.FLOAT)


class RmsNorm(Normalization):
    """yOut = x * rstdOut * gamma, with rstdOut = (mean(x^2) + epsilon)^-0.5 over gamma's axes."""

    api = "aclnnRmsNorm"

    x: Annotated[Tensor, reads()]
    gamma: Annotated[Tensor, reads()]
    epsilon: Double
    y_out: Annotated[Tensor, writes(c_type="const aclTensor*")]
    rstd_out: Annotated[Tensor, writes(_FLOAT, c_type="const aclTensor*")]

    def check(self, chip: Chip) -> None:
        require_one_dtype(chip, self.x, self.y_out)
        if chip is Chip.A310P or self.gamma.dtype is not DType.FLOAT:
            checks.require_same_dtype(self.gamma, self.x)
        checks.require_dtype(self.rstd_out, _FLOAT[chip])
        with refusing_with(TILING_ERROR):
            checks.require_rank(self.x, 1, MAX_RANK)
            checks.require_same_shape(self.y_out, self.x)
            _check_gamma_and_epsilon(self.x, self.gamma, self.epsilon)
            if not self.x.is_empty:
                self._check_rstd()

    def _check_rstd(self) -> None:
        """The chip takes any rank, and writes the first elements of a larger tensor."""
        x, rstd = self.x, self.rstd_out
        fits = all(n == 1 or (n,) == x.shape[axis : axis + 1] for axis, n in enumerate(rstd.shape))
        if not fits or rstd.count < rows_over(x.shape, self.gamma.rank).outer:
            expected = one_for_each_row(x.shape, self.gamma.rank)
            checks.require_shape(rstd, expected, "one for each row of x")

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        with refusing_with(TILING_ERROR):
            return [Output(self.x.dtype, self.x.shape), _rstd_for(self.x, self.gamma)]

    def plan(self, executor: OpExecutor) -> None:
        if self.x.is_empty:
            return
        x, gamma = (l0op.contiguous(each, executor) for each in (self.x, self.gamma))
        y, rstd = rms_norm(x, gamma, self.epsilon, executor)
        deliver(y, self.y_out, executor)
        out = self.rstd_out
        if rstd.count == out.count:
            deliver(executor.create_view(rstd, out.shape), out, executor)
            return
        whole = l0op.contiguous(out, executor)
        copy_into("ViewCopy", rstd, executor.create_view(whole, rstd.shape), executor)
        if whole is not out:
            deliver(whole, out, executor)


class AddRmsNorm(Normalization):
    """xOut = x1 + x2, and yOut and rstdOut are its RmsNorm."""

    api = "aclnnAddRmsNorm"

    x1: Annotated[Tensor, reads()]
    x2: Annotated[Tensor, reads()]
    gamma: Annotated[Tensor, reads()]
    epsilon: Double
    y_out: Annotated[Tensor, writes()]
    rstd_out: Annotated[Tensor | None, writes(_FLOAT)]
    x_out: Annotated[Tensor | None, writes()]

    def check(self, chip: Chip) -> None:
        x1, gamma, rstd = self.x1, self.gamma, self.rstd_out
        if rstd and not self.x_out:
            raise AclnnError(
                PARAM_NULLPTR, "xOut is null; expected a tensor, since rstdOut is given"
            )
        require_one_dtype(chip, x1, self.x2, gamma, self.y_out, self.x_out)
        checks.require_dtype(rstd, _FLOAT[chip])
        checks.require_rank(x1, 1, MAX_RANK)
        for tensor in self.x2, self.y_out, self.x_out:
            checks.require_same_shape(tensor, x1)
        if not rstd and (x1.dtype is DType.FLOAT or gamma.rank > 2):
            raise invalid(
                f"rstdOut is null, which needs 16-bit floats and a gamma of rank 2 or less, unlike "
                f"{gamma}; pass rstdOut and xOut"
            )
        with refusing_with(INNER_NULLPTR):
            _check_gamma_and_epsilon(x1, gamma, self.epsilon)
            checks.require_shape(rstd, _rstd_for(x1, gamma).shape, "one for each row of x1")

    def infer_outputs(self, chip: Chip) -> Sequence[Output]:
        like_x = Output(self.x1.dtype, self.x1.shape)
        with refusing_with(INNER_NULLPTR):
            return [like_x, _rstd_for(self.x1, self.gamma), like_x]

    def plan(self, executor: OpExecutor) -> None:
        if self.x1.is_empty:
            return
        x1, x2, gamma = (l0op.contiguous(each, executor) for each in (self.x1, self.x2, self.gamma))
        wanted = {"wants_rstd": bool(self.rstd_out), "wants_sum": bool(self.x_out)}
        results = add_rms_norm(x1, x2, gamma, self.epsilon, executor, **wanted)
        for result, out in zip(results, (self.y_out, self.rstd_out, self.x_out), strict=True):
            deliver(result, out, executor)


def _check_gamma_and_epsilon(x: Tensor, gamma: Tensor, epsilon: float) -> None:
    require_last_axes("the shape of gamma", gamma.shape, x)
    if epsilon < 0:
        raise invalid(f"epsilon is {epsilon}; expected 0 or more")


def _rstd_for(x: Tensor, gamma: Tensor) -> Output:
    require_last_axes("the shape of gamma", gamma.shape, x)
    return Output(DType.FLOAT, one_for_each_row(x.shape, gamma.rank))
