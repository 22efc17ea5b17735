"""The floating-point mode of a launch, and the conversions that its instructions make."""

import contextlib
import ctypes
from collections.abc import Iterator

import numpy as np

from aclnn.asc.language.core.dtype import DataType
from aclnn.asc.language.core.enums import RoundMode
from aclnn.asc.machine.memory import Array

_libm = ctypes.CDLL(None)  # Python itself links libm.
_FE_DFL_ENV = ctypes.c_void_p(-1)


@contextlib.contextmanager
def chip_arithmetic() -> Iterator[None]:
    """Has NumPy overflow in silence and keep subnormals, even after torch.set_flush_denormal."""
    saved = ctypes.create_string_buffer(64)
    _libm.fegetenv(saved)
    _libm.fesetenv(_FE_DFL_ENV)
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        _libm.fesetenv(saved)


def cast(values: Array, dtype: DataType, mode: RoundMode = RoundMode.CAST_RINT) -> Array:
    """Rounds onto `dtype`'s grid. Integers saturate and NaN gives 0; floats overflow to Inf."""
    target = dtype.numpy
    if values.dtype.kind == "f" and (dtype.is_int() or target == values.dtype):
        whole = _to_whole(values.astype(np.float64), mode)
        if dtype.is_float():
            return whole.astype(target)
        limits = np.iinfo(target)
        inside = np.clip(np.nan_to_num(whole), limits.min, np.nextafter(limits.max + 1.0, 0))
        return np.where(whole > inside, limits.max, inside.astype(target)).astype(target)
    if dtype.is_int():
        limits = np.iinfo(target)
        wide: Array = np.clip(values.astype(np.int64), limits.min, limits.max)
        return wide.astype(target)
    nearest = values.astype(target)
    if mode in (RoundMode.CAST_NONE, RoundMode.CAST_RINT):
        return nearest
    exact = values.astype(np.longdouble)
    below = np.where(nearest > exact, np.nextafter(nearest, target.type(-np.inf)), nearest)
    above = np.where(nearest < exact, np.nextafter(nearest, target.type(np.inf)), nearest)
    inner, outer = np.where(exact < 0, above, below), np.where(exact < 0, below, above)
    if mode is RoundMode.CAST_ROUND:
        return np.where(exact - below == above - exact, outer, nearest)
    if mode is RoundMode.CAST_ODD:
        return np.where(inner.view(np.uint16) & 1, inner, outer)
    return {RoundMode.CAST_FLOOR: below, RoundMode.CAST_CEIL: above}.get(mode, inner)


def _to_whole(values: Array, mode: RoundMode) -> Array:
    if mode is RoundMode.CAST_ROUND:
        return np.asarray(np.trunc(values + np.copysign(0.5, values)))
    directed = {
        RoundMode.CAST_FLOOR: np.floor,
        RoundMode.CAST_CEIL: np.ceil,
        RoundMode.CAST_TRUNC: np.trunc,
    }
    return np.asarray(directed.get(mode, np.rint)(values))


def bfloat16_bits(values: Array) -> Array:
    import ml_dtypes  # Slow to import, and few kernels need it.

    return values.astype(ml_dtypes.bfloat16).view(np.uint16)
