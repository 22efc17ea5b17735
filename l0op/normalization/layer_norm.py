"""LayerNormV3, LayerNormV4 and GroupNormSilu without its activation, of dense tensors."""

from collections.abc import Sequence
from math import prod

from executor import Chip, DType, OpExecutor, Tensor, builtin_kernel, kernel_params, l0_op
from l0op.elementwise.cast import cast
from l0op.normalization.lines import Lines, one_for_each_row, rows_over


def layer_norm(
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    last_axes: int,
    epsilon: float,
    executor: OpExecutor,
    *,
    wants_statistics: bool,
) -> Sequence[Tensor]:
    """y, and if they are wanted, mean and rstd in float32."""
    op_type = "LayerNormV4" if executor.chip is Chip.A950 else "LayerNormV3"
    executor.l0_calls.append((op_type, (x, weight, bias, last_axes, epsilon)))
    shape = one_for_each_row(x.shape, last_axes)
    statistics = [executor.alloc_tensor(shape, DType.FLOAT) for _ in range(2 * wants_statistics)]
    lines = rows_over(x.shape, last_axes)
    return _launch(op_type, x, weight, bias, statistics, lines, epsilon, executor)


@l0_op("GroupNormSilu")
def group_norm(
    x: Tensor,
    gamma: Tensor | None,
    beta: Tensor | None,
    groups: int,
    epsilon: float,
    executor: OpExecutor,
) -> Sequence[Tensor]:
    """y, mean and rstd, all of x's dtype."""
    weight, bias = (each and cast(each, DType.FLOAT, executor) for each in (gamma, beta))
    statistics = [executor.alloc_tensor((x.shape[0], groups), x.dtype) for _ in range(2)]
    lines = Lines(x.shape[0] * groups, prod(x.shape[1:]) // groups)
    return _launch("GroupNormSilu", x, weight, bias, statistics, lines, epsilon, executor, groups)


def _launch(
    op_type: str,
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    statistics: Sequence[Tensor],
    lines: Lines,
    epsilon: float,
    executor: OpExecutor,
    groups: int = 0,
) -> Sequence[Tensor]:
    outputs = [executor.alloc_tensor(x.shape, x.dtype), *statistics]
    params = kernel_params(
        "layer_norm_params",
        shape=lines,
        dtype=x.dtype,
        weight_dtype=(weight or bias or x).dtype,
        statistics_dtype=outputs[-1].dtype,
        epsilon=epsilon,
        has_statistics=bool(statistics),
        groups=groups,
        channel_steps=groups and prod(x.shape[2:]),
    )
    executor.add_to_launcher_list(
        op_type,
        builtin_kernel("layer_norm"),
        [x, weight, bias],
        outputs,
        attributes={"epsilon": epsilon, "num_groups": groups} if groups else {"epsilon": epsilon},
        params=params,
        in_place=True,
    )
    return outputs
