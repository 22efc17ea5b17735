"""RmsNorm and AddRmsNorm, of dense tensors, over the axes that gamma has."""

from typing import NamedTuple

from executor import Chip, DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from l0op.normalization.lines import one_for_each_row, rows_over


class Normalized(NamedTuple):
    y: Tensor
    rstd: Tensor | None
    sum: Tensor | None


@l0_op("RmsNorm")
def rms_norm(
    x: Tensor, gamma: Tensor, epsilon: float, executor: OpExecutor
) -> tuple[Tensor, Tensor]:
    """y and rstd."""
    y = executor.alloc_tensor(x.shape, x.dtype)
    rstd = _alloc_rstd(x, gamma, executor)
    _launch("RmsNorm", x, None, gamma, epsilon, Normalized(y, rstd, None), executor)
    return y, rstd


@l0_op("AddRmsNorm")
def add_rms_norm(
    x1: Tensor,
    x2: Tensor,
    gamma: Tensor,
    epsilon: float,
    executor: OpExecutor,
    *,
    wants_rstd: bool,
    wants_sum: bool,
) -> Normalized:
    results = Normalized(
        executor.alloc_tensor(x1.shape, x1.dtype),
        _alloc_rstd(x1, gamma, executor) if wants_rstd else None,
        executor.alloc_tensor(x1.shape, x1.dtype) if wants_sum else None,
    )
    _launch("AddRmsNorm", x1, x2, gamma, epsilon, results, executor)
    return results


def _alloc_rstd(x: Tensor, gamma: Tensor, executor: OpExecutor) -> Tensor:
    return executor.alloc_tensor(one_for_each_row(x.shape, gamma.rank), DType.FLOAT)


def _launch(
    op_type: str,
    x: Tensor,
    addend: Tensor | None,
    gamma: Tensor,
    epsilon: float,
    results: Normalized,
    executor: OpExecutor,
) -> None:
    rounds_between = addend is not None and executor.chip is not Chip.A950
    params = kernel_params(
        "rms_norm_params",
        shape=rows_over(x.shape, gamma.rank),
        dtype=x.dtype,
        gamma_dtype=gamma.dtype,
        epsilon=epsilon,
        rounds_sum=rounds_between and x.dtype is DType.FLOAT16,
        rounds_normalized=rounds_between and x.dtype is not DType.FLOAT,
        has_rstd=results.rstd is not None,
        has_sum=results.sum is not None,
    )
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("rms_norm"),
        [x, addend, gamma],
        [each for each in (results.y, results.sum, results.rstd) if each],
        attributes={"epsilon": epsilon},
        params=params,
        in_place=True,
    )
