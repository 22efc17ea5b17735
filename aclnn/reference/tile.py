"""The tile layer's Quant and QuantMM."""

import numpy as np

from aclnn.reference import formats
from aclnn.reference.values import Values
from executor import DType


def quant(x: Values, is_symmetry: bool, smooth_factor: Values | None) -> list[Values]:
    one, smallest_step = np.float32(1), np.float32(1e-12)
    with np.errstate(all="ignore"):
        rows = x.floats() * smooth_factor.floats() if smooth_factor else x.floats()
        if is_symmetry:
            factor = np.float32(127) / np.abs(rows).max(-1, keepdims=True)
            scale = one / factor
        else:
            step = np.ptp(rows, -1, keepdims=True) / np.float32(255)
            scale = np.where(step > smallest_step, step, smallest_step)
            factor = one / scale
        return [Values(DType.INT8, _codes(rows * factor)), Values(DType.FLOAT, scale)]


def _codes(scaled: formats.Floats) -> formats.Array:
    """A finite value stops at the ends of int64, wraps to 32 bits, and only then is clamped."""
    whole = np.rint(scaled.astype(np.float64))
    low = np.fmod(whole, 2**32)
    wrapped = np.where(whole >= 2**63, -1, (low + 2**31) % 2**32 - 2**31)
    clamped = np.clip(np.where(np.isinf(whole), whole, wrapped), -128, 127)
    return np.asarray(np.nan_to_num(clamped), np.int8)


def quant_mm(x: Values, weight: Values, weight_scale: Values) -> list[Values]:
    codes, token_scale = quant(x, True, None)
    sums = (codes.codes.astype(np.float64) @ weight.codes.astype(np.float64)).astype(np.int64)
    with np.errstate(all="ignore"):
        real = sums.astype(np.int32).astype(np.float32) * token_scale.codes * weight_scale.floats()
    return [Values.of(DType.BF16, real)]
