"""Norms, variances and standard deviations."""

import numpy as np

from aclnn.reference.cast import converted
from aclnn.reference.reduction.lines import Dims, filled, lines_of, roughly, sum_error
from aclnn.reference.values import Values
from executor import Chip, DType

F32 = DType.FLOAT
Results = list[Values]


@np.errstate(all="ignore")
def norm(chip: Chip, x: Values, order: Values, dims: Dims, keep: bool, out: Values) -> Results:
    if not x.codes.size:
        return [filled(0, out)]
    p = converted(order, F32).item()
    if chip is not Chip.A950 and abs(p) == 2**31:
        p *= np.inf
    lines = np.abs(lines_of(converted(x, F32).wide(), dims))
    if np.isinf(p):
        return [roughly(F32, lines.max(-1) if p > 0 else lines.min(-1), 0, out)]
    if p == 0:
        return [roughly(F32, (lines != 0).sum(-1).astype(float), 0, out)]
    totals = (lines**p).sum(-1)
    norms = np.where(totals > np.finfo(np.float32).max, np.inf, totals) ** (1 / p)
    # The exponent 1 / p is rounded too.
    growth = max(1, 1 / abs(p)) + np.abs(np.log(norms)) / 16
    return [roughly(F32, norms, sum_error(F32, norms) * growth, out)]


def vector_norm(
    chip: Chip, x: Values, order: Values, dims: Dims, keep: bool, dtype: DType, out: Values
) -> Results:
    return norm(chip, converted(x, dtype), order, dims, keep, out)


@np.errstate(all="ignore")
def _spread(
    chip: Chip,
    x: Values,
    dims: Dims,
    correction: int,
    outs: tuple[Values, ...],
    root: bool,
    fills: bool,
) -> Results:
    if not x.codes.size:
        return [filled(np.nan, out) for out in outs]
    lines = lines_of(x.wide(), dims)
    count, means = lines.shape[-1], lines.mean(-1)
    mean_error = sum_error(F32, np.abs(lines).mean(-1))

    def spread_about(centers: np.ndarray) -> np.ndarray:
        if chip is not Chip.A950:
            centers = Values.of(x.dtype, centers).wide()
        variances = np.square(lines - centers[:, None]).sum(-1) / max(count - correction, 0)
        return np.asarray(np.sqrt(variances) if root else variances)

    spreads = spread_about(means)
    shifted = [np.abs(spread_about(means + side * mean_error) - spreads) for side in (-1, 1)]
    results = [roughly(x.dtype, spreads, sum_error(F32, spreads) + np.maximum(*shifted), outs[0])]
    if fills and count <= correction:
        results = [filled(np.nan if count == 1 else np.inf, outs[0])]
    return results + [roughly(x.dtype, means, mean_error, out) for out in outs[1:]]


def var(chip: Chip, x: Values, dims: Dims, unbiased: bool, keep: bool, out: Values) -> Results:
    return _spread(chip, x, dims, int(unbiased), (out,), root=False, fills=False)


def corrected_var(
    chip: Chip, x: Values, dims: Dims, correction: int, keep: bool, *outs: Values
) -> Results:
    """With a second output, also the mean."""
    fills = len(outs) == 1 or chip is not Chip.A950
    return _spread(chip, x, dims, correction, outs, root=False, fills=fills)


def std(chip: Chip, x: Values, dims: Dims, correction: int, keep: bool, *outs: Values) -> Results:
    """With a second output, also the mean."""
    return _spread(chip, x, dims, correction, outs, root=True, fills=True)
