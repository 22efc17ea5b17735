"""The softmax family in float64, with the error that float32 arithmetic may add."""

import numpy as np

from aclnn.reference.bounds import near, ulp
from aclnn.reference.cast import converted
from aclnn.reference.formats import Array
from aclnn.reference.values import Values
from executor import Chip, DType


def _rounding(dtype: DType) -> float:
    """The relative error of one step."""
    return 2.0**-53 if dtype is DType.DOUBLE else 2.0**-24


@np.errstate(all="ignore")
def _log_softmax(x: Values, dim: int) -> tuple[Array, Array]:
    """The result, and its absolute error, which is the relative error of its exponential."""
    numbers = np.atleast_1d(x.wide())
    shifted = numbers - numbers.max(dim, keepdims=True)
    logs = shifted - np.log(np.exp(shifted).sum(dim, keepdims=True))
    # Doubles are added one after another, so their error grows with the line.
    summing = numbers.shape[dim] if x.dtype is DType.DOUBLE else 0
    error = _rounding(x.dtype) * (12 + summing + 2 * np.nan_to_num(np.abs(logs), posinf=0))
    return logs.reshape(x.shape), error.reshape(x.shape)


def softmax(chip: Chip, x: Values, dim: int, out: Values) -> list[Values | None]:
    if not x.codes.size:
        return [None]
    logs, error = _log_softmax(x, dim)
    exact = np.exp(logs)
    error = exact * error + (0 if x.dtype is DType.DOUBLE else 2.0**-126)
    if out.dtype is x.dtype:
        return [near(out.dtype, exact, error=error)]
    return [near(out.dtype, Values.of(x.dtype, exact).wide(), error=error + ulp(x.dtype, exact))]


def log_softmax(chip: Chip, x: Values, dim: int, out: Values) -> list[Values | None]:
    if not x.codes.size:
        return [None]
    logs, error = _log_softmax(converted(x, out.dtype), dim)
    return [near(out.dtype, logs, error=error)]


@np.errstate(all="ignore")
def cross_entropy(chip: Chip, features: Values, labels: Values, *_: Values) -> list[Values | None]:
    if not features.codes.size:
        return [None, None]
    logs, error = _log_softmax(features, 1)
    wanted, shares = labels.wide(), np.exp(logs)
    loss_error = (np.abs(wanted) * (error + 2.0**-22 * np.abs(logs))).sum(1)
    return [
        near(features.dtype, -(wanted * logs).sum(1), error=loss_error),
        near(features.dtype, shares - wanted, error=shares * error + 2.0**-126),
    ]
