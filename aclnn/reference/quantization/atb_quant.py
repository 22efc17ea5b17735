"""The quantizing kinds of ATB's Elewise operation. NumPy rounds each float16 step, as they do."""

import numpy as np

from aclnn.reference import formats
from aclnn.reference.values import Values
from executor import DType


def _halves(values: Values) -> formats.Array:
    return values.floats().astype(np.float16)


def _saturate(t: formats.Array, lowest: int) -> Values:
    return Values(DType.INT8, formats.encode(DType.INT8, np.clip(t, lowest, 127)))


@np.errstate(all="ignore")
def quant(x: Values, input_scale: float, input_offset: int, lowest: int = -128) -> Values:
    scale, offset = np.float16(np.float32(input_scale)), np.float16(input_offset)
    return _saturate(_halves(x) * scale + offset, lowest)


@np.errstate(all="ignore")
def quant_per_channel(
    x: Values, scale: Values, offset: Values | None, lowest: int = -128
) -> Values:
    in_float16 = x.dtype is DType.FLOAT16
    values = _halves(x) if in_float16 else x.floats()
    if scale.codes.size == 1:
        t = values * (np.float32(1) / scale.floats()).astype(values.dtype).reshape(())
    else:
        t = values / scale.floats().astype(values.dtype)
    t = t.astype(np.float16)
    return _saturate((t + _halves(offset)).reshape(x.shape) if offset else t, lowest)


@np.errstate(all="ignore")
def dequant_per_channel(x: Values, scale: Values, offset: Values | None) -> Values:
    t = _halves(x) - _halves(offset) if offset else _halves(x)
    return Values(DType.FLOAT16, (t * _halves(scale)).reshape(x.shape))


@np.errstate(all="ignore")
def dynamic_quant(x: Values) -> tuple[Values, Values]:
    largest = np.abs(x.floats()).max(axis=-1, keepdims=True)
    factor = np.where(largest <= np.float32(1e-12), np.float32(0), np.float32(127) / largest)
    if x.dtype is DType.FLOAT16:
        t = _halves(x) * factor.astype(np.float16)
    else:
        t = (x.floats() * factor).astype(np.float16)
    y = formats.encode(DType.INT8, t, rounding="round")
    return Values(DType.INT8, y), Values(DType.FLOAT, largest[..., 0] * np.float32(1 / 127))
