"""aclnnTransQuantParamV2 and V3."""

import numpy as np

from aclnn.reference import formats
from aclnn.reference.values import Values
from executor import Chip


def trans_quant_param_v3(
    chip: Chip, scale: Values, offset: Values | None, round_mode: int, out: Values
) -> list[Values]:
    scales = scale.floats().ravel()
    if round_mode == 1:
        scales = _rounded_to_11_digits(scales)
    words = scales.view(np.uint32).astype(np.int64) >> 13 << 13 | 1 << 46
    if offset:
        whole = np.clip(np.rint(np.nan_to_num(offset.floats().ravel())), -256, 255)
        words = words | whole.astype(np.int64) % 512 << 37
    return [Values(out.dtype, words.astype(formats.code_type(out.dtype)).reshape(out.shape))]


def trans_quant_param_v2(
    chip: Chip, scale: Values, offset: Values | None, out: Values
) -> list[Values]:
    return trans_quant_param_v3(chip, scale, offset, 0, out)


def _rounded_to_11_digits(scales: formats.Floats) -> formats.Floats:
    """Binary digits, ties to even. Subnormals become zeros; Inf and NaN stay as they are."""
    with np.errstate(all="ignore"):
        fraction, exponent = np.frexp(scales.astype(np.float64))
        rounded = np.ldexp(np.rint(fraction * 2**11), exponent - 11).astype(np.float32)
        rounded[np.abs(scales) < 2.0**-126] *= 0
    return np.where(np.isfinite(scales), rounded, scales)
