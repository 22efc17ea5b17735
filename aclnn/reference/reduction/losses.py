"""aclnnLogSumExp and the losses."""

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.promotion import promoted
from aclnn.reference.reduction.lines import Dims, filled, lines_of, roughly, sum_error
from aclnn.reference.values import Values
from executor import Chip, DType

F32 = DType.FLOAT


@np.errstate(all="ignore")
def log_sum_exp(chip: Chip, x: Values, dims: Dims, keep: bool, out: Values) -> list[Values]:
    if not x.codes.size:
        return [filled(-np.inf, out)]
    lines = lines_of(converted(x, F32).wide(), dims)
    results = np.logaddexp.reduce(lines, axis=-1)
    return [roughly(F32, results, sum_error(F32, 1 + np.abs(results)), out)]


@np.errstate(all="ignore")
def mse_loss(chip: Chip, x: Values, target: Values, reduction: int, out: Values) -> list[Values]:
    squares = np.asarray((x.wide() - target.wide()) ** 2)
    losses = [squares, squares.sum() / squares.size, squares.sum()][reduction]
    return [roughly(promoted(x.dtype, target.dtype), losses, sum_error(F32, losses), out)]


@np.errstate(all="ignore")
def nll_loss(
    chip: Chip,
    x: Values,
    target: Values,
    weight: Values,
    reduction: int,
    ignore_index: int,
    out: Values,
    total_weight_out: Values,
) -> list[Values | None]:
    rows, classes = np.atleast_2d(x.wide()), np.atleast_1d(target.codes).tolist()
    weights, losses = np.zeros((2, len(rows)))
    for row, chosen in enumerate(classes):
        if chosen != ignore_index and 0 <= chosen < rows.shape[1]:
            weights[row] = weight.wide()[chosen]
            losses[row] = -weights[row] * rows[row, chosen]
    if not reduction:
        return [roughly(F32, losses, 0, out), None]
    total = weights.sum()
    divisor = total if reduction == 1 else 1
    return [
        roughly(F32, losses.sum() / divisor, sum_error(F32, np.abs(losses).sum() / divisor), out),
        roughly(F32, total, sum_error(F32, total), total_weight_out),
    ]
