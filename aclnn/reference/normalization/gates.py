"""The gates in float64, and rotary embedding, whose float32 steps are fixed."""

import math

import numpy as np

from aclnn.reference.bounds import near, ulp
from aclnn.reference.formats import Array
from aclnn.reference.values import Values
from executor import Chip, DType


def _times_sigmoid(x: Array, argument: Array) -> Array:
    """The exponential overflows as in float32."""
    power = np.exp(-argument)
    return np.asarray(x / (1 + np.where(power >= 2.0**128, np.inf, power)))


@np.errstate(all="ignore")
def swi_glu(chip: Chip, x: Values, dim: int, out: Values) -> list[Values]:
    gate, value = np.split(x.wide(), 2, dim)
    exact = _times_sigmoid(gate, gate) * value
    return [near(x.dtype, exact, error=2.0**-21 * np.abs(exact) + 2.0**-149 * np.abs(value))]


def ge_glu(chip: Chip, x: Values, dim: int, approximate: int, *outs: Values) -> list[Values]:
    return ge_glu_v3(chip, x, dim, approximate, False, *outs)


@np.errstate(all="ignore")
def ge_glu_v3(
    chip: Chip, x: Values, dim: int, approximate: int, activate_left: bool, *_: Values
) -> list[Values]:
    left, right = np.split(x.wide(), 2, dim)
    gate, value = (left, right) if activate_left else (right, left)
    if approximate:
        gelu = _times_sigmoid(gate, math.sqrt(8 / math.pi) * (gate + 0.044715 * gate**3))
    else:
        gelu = gate / 2 * np.vectorize(math.erfc, [float])(-gate / math.sqrt(2))
    error = np.minimum(2.0**-21 * np.abs(gate), 2.0**-11 * np.abs(gelu)) + 2.0**-120
    activated = near(x.dtype, gelu, error=error)
    if x.dtype is DType.FLOAT16:
        gelu, error = activated.wide(), error + ulp(x.dtype, gelu)
    return [near(x.dtype, gelu * value, error=error * np.abs(value)), activated]


@np.errstate(all="ignore")
def rotary(chip: Chip, x: Values, cos: Values, sin: Values, mode: int, out: Values) -> list[Values]:
    u, length = x.floats(), x.shape[-1]
    if mode == 3:
        u = np.concatenate([u[..., 0::2], u[..., 1::2]], -1)
    part = {1: 1, 2: length // 4}.get(mode, length // 2)
    pairs = u.reshape(-1, 2, part)
    turned = np.stack([-pairs[:, 1], pairs[:, 0]], 1).reshape(x.shape)
    return [Values.of(x.dtype, u * cos.floats() + turned * sin.floats())]
