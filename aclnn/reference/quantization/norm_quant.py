"""The quantizers that start with RmsNorm, or with a sum and then RmsNorm."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from aclnn.reference.formats import Array
from aclnn.reference.quantization.block_quant import TOPS
from aclnn.reference.quantization.intervals import Interval, through
from aclnn.reference.quantization.mx_quant import MxQuantizer
from aclnn.reference.values import Values
from executor import Chip, DType

f32 = np.float32
Outputs = list[Values | None]

_SUM_ERROR = 2.0**-20


class _Norm(NamedTuple):
    """But for `sum`, as matrices of rows."""

    sum: Values
    rstd: Interval
    without_beta: Interval
    result: Interval


def _row(values: Values | None, absent: float) -> Array:
    return values.floats().reshape(-1) if values else np.array(absent, f32)


def _normalized(
    x1: Values,
    x2: Values | None,
    gamma: Values,
    beta: Values | None,
    epsilon: float,
    rounds: bool = False,
) -> _Norm:
    """With `rounds`, as the older chips do."""
    t, length = x1.floats() + x2.floats() if x2 else x1.floats(), gamma.codes.size
    total, is_half = Values.of(x1.dtype, t), rounds and x1.dtype is DType.FLOAT16
    t = (total.floats() if is_half or (rounds and beta) else t).reshape(-1, length)
    squares = np.square(t).sum(-1, float, keepdims=True)
    rstd = through(
        lambda each: 1 / np.sqrt(each * (f32(1) / f32(length)) + f32(epsilon)),
        Interval.around(squares, _SUM_ERROR * squares),
    )
    n = through(lambda each: t * each, rstd)
    n = through(lambda each: each * _row(gamma, 1), n.rounded(x1.dtype) if is_half else n)
    n = n.rounded(x1.dtype) if is_half else n
    return _Norm(total, rstd, n, through(lambda each: each + _row(beta, 0), n) if beta else n)


def _stored(result: Interval, out: Values, shape: Sequence[int] | None = None) -> Values:
    return result.rearranged(lambda each: each.reshape(shape or out.shape)).stored(out.dtype)


def _static(
    n: Interval, scales: Array, zero_points: Values | None, divides: bool, y: Values
) -> Values:
    step = np.divide if divides else np.multiply
    return _stored(through(lambda each: step(each, scales) + _row(zero_points, -0.0), n), y)


@np.errstate(all="ignore")
def add_rms_norm_quant(chip: Chip, x1: Values, x2: Values, gamma: Values, *rest: Any) -> Outputs:
    scales1, scales2, zeros1, zeros2, _, epsilon, divides, y1, y2, _ = rest
    if not all(each.codes.size for each in (x1, gamma, y2)):
        return [None] * 3
    norm = _normalized(x1, x2, gamma, None, epsilon, chip is not Chip.A950)
    return [
        _static(norm.result, _row(scales1, 1), zeros1, divides, y1),
        scales2 and _static(norm.result, _row(scales2, 1), zeros2, divides, y2),
        norm.sum,
    ]


@np.errstate(all="ignore")
def add_rms_norm_quant_v2(chip: Chip, x1: Values, x2: Values, gamma: Values, *rest: Any) -> Outputs:
    scales1, scales2, zeros1, zeros2, beta, _, epsilon, divides, y1, y2, x_out, norm_out = rest
    if not all(each.codes.size for each in (x1, gamma, y2)):
        return [None] * 4
    is_950, factors = chip is Chip.A950, _row(scales1, 1)
    is_single = divides and zeros1 and scales1.shape == (1,) and not (scales2 or zeros2)
    is_per_tensor = not is_950 and is_single and (beta or norm_out)
    if is_per_tensor:
        factors, divides = 1 / factors, False
    norm = _normalized(x1, x2, gamma, beta, epsilon, not (is_950 or is_per_tensor))
    has_second = scales2 or (is_950 and zeros2)
    return [
        _static(norm.result, factors, zeros1, divides, y1),
        _static(norm.result, _row(scales2, 1), zeros2, divides, y2) if has_second else None,
        x_out and norm.sum,
        norm_out and _stored(norm.without_beta, norm_out),
    ]


def _dynamic(chip: Chip, norm: _Norm, smooth: Values | None, y: Values, scale: Values) -> Outputs:
    v, top = through(lambda each: each * _row(smooth, 1), norm.result), TOPS[y.dtype]
    largest = v.largest_magnitudes().rearranged(lambda t: np.where(np.isinf(t), f32("nan"), t))
    if chip is Chip.A950:
        scales = through(lambda each: each * (1 / top), largest)
        codes = through(np.divide, v, scales)
    else:
        factors = through(lambda each: top / each, largest)
        scales, codes = through(np.reciprocal, factors), through(np.multiply, v, factors)
    return [_stored(codes, y, norm.sum.shape), _stored(scales, scale)]


def add_rms_norm_dynamic_quant(chip: Chip, *arguments: Any) -> Outputs:
    inputs, (epsilon, *outs) = arguments[:5], arguments[5:]
    return add_rms_norm_dynamic_quant_v2(chip, *inputs, None, epsilon, None, *outs)


@np.errstate(all="ignore")
def add_rms_norm_dynamic_quant_v2(chip: Chip, *arguments: Any) -> Outputs:
    x1, x2, gamma, smooth1, smooth2, beta, epsilon, mask, y1, y2, _, scale1, scale2 = arguments
    if not all(each.codes.size for each in (x1, gamma, y2) if each):
        return [None] * 5
    norm = _normalized(x1, x2, gamma, beta, epsilon)
    has_first, has_second = mask or (True, smooth2)
    y1, scale1 = _dynamic(chip, norm, smooth1, y1, scale1) if has_first else (None, None)
    y2, scale2 = _dynamic(chip, norm, smooth2, y2, scale2) if has_second else (None, None)
    return [y1, y2, norm.sum, scale1, scale2]


def rms_norm_dynamic_mx_quant(chip: Chip, x: Values, *rest: Any) -> Outputs:
    y, _, scale, rstd = add_rms_norm_dynamic_mx_quant(chip, x, None, *rest)
    return [y, scale, rstd]


@np.errstate(all="ignore")
def add_rms_norm_dynamic_mx_quant(chip: Chip, x1: Values, x2: Values | None, *rest: Any) -> Outputs:
    gamma, beta, epsilon, algorithm, rounding, dst_type, wants_rstd, *_, rstd = rest
    if not x1.codes.size:
        return [None] * 4
    norm = _normalized(x1, x2, gamma, beta, epsilon)
    n = norm.result.rounded(x1.dtype).rearranged(lambda each: each.reshape(x1.shape))
    y, scale = MxQuantizer(x1.dtype, DType(dst_type), rounding, 32, algorithm)(n)
    return [y, norm.sum, scale, _stored(norm.rstd, rstd) if wants_rstd else None]
