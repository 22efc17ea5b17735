"""The number formats, by tables of their values.

Elements are held as codes: in NumPy's own dtype where it has one, else in unsigned integers (int4
in int8), one element to each.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from executor import DType

Array = NDArray[Any]
Floats = NDArray[np.float32]

LARGEST_HALVES = {DType.FLOAT16: 65504.0, DType.BF16: float.fromhex("0x1.FEp127")}
_CODE_TYPES = {
    DType.FLOAT: "float32",
    DType.DOUBLE: "float64",
    DType.BF16: "uint16",
    DType.INT4: "int8",
    DType.INT8: "int8",
    DType.BOOL: "bool",
    DType.COMPLEX32: "uint32",
}

_WIDTHS = 8, 16, 32, 64
INTEGER_RANGES = {
    **{DType[f"INT{bits}"]: (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) for bits in (4, *_WIDTHS)},
    **{DType[f"UINT{bits}"]: (0, 2**bits - 1) for bits in _WIDTHS},
}
#: The dtype of each part of a complex number.
PARTS = {
    DType.COMPLEX32: DType.FLOAT16,
    DType.COMPLEX64: DType.FLOAT,
    DType.COMPLEX128: DType.DOUBLE,
}

ROUNDINGS: dict[str, Callable[[Array], Array]] = {
    "rint": np.rint,
    "floor": np.floor,
    "ceil": np.ceil,
    "trunc": np.trunc,
    "round": lambda t: np.trunc(t + np.copysign(0.5, t)),
}


@cache
def code_type(dtype: DType) -> np.dtype[Any]:
    return np.dtype(_CODE_TYPES.get(dtype, "uint8" if dtype.bits <= 8 else dtype.name.lower()))


@dataclass(frozen=True)
class _SmallFloat:
    """`magnitudes[code]` for the codes without a sign, as if none stood for Inf or NaN."""

    magnitudes: tuple[float, ...]
    largest: float
    infinity: int | None = None
    nan: int = 0


def _ieee(exponent_bits: int, mantissa_bits: int, bias: int) -> tuple[float, ...]:
    return tuple(
        2.0 ** (max(exponent, 1) - bias) * (min(exponent, 1) + mantissa / 2**mantissa_bits)
        for exponent in range(2**exponent_bits)
        for mantissa in range(2**mantissa_bits)
    )


def _hifloat8() -> tuple[float, ...]:
    magnitudes = [0.0] + [2.0**exponent for exponent in range(-22, -15)]
    # In the order of the codes: the sizes of the exponent, and the width of the mantissa.
    for sizes, width in ([0], 3), ([1], 3), ([2, 3], 3), (range(4, 8), 2), (range(8, 16), 1):
        for exponent in [*sizes, *(-size for size in sizes if size)]:
            magnitudes += [2.0**exponent * (1 + m / 2**width) for m in range(2**width)]
    return tuple(magnitudes)


_SMALL_FLOATS = {
    DType.HIFLOAT8: _SmallFloat(_hifloat8(), 32768, infinity=0x6F, nan=0x80),
    DType.FLOAT8_E5M2: _SmallFloat(_ieee(5, 2, 15), 57344, infinity=0x7C, nan=0x7F),
    DType.FLOAT8_E4M3FN: _SmallFloat(_ieee(4, 3, 7), 448, nan=0x7F),
    DType.FLOAT4_E2M1: _SmallFloat(_ieee(2, 1, 1), 6),
    DType.FLOAT4_E1M2: _SmallFloat(_ieee(1, 2, 1), 1.75),
}
_POWERS_OF_TWO = np.append(2.0 ** np.arange(-127, 128), np.nan).astype(np.float32)


@cache
def _value_of_each_code(dtype: DType) -> Floats:
    small = _SMALL_FLOATS[dtype]
    magnitudes = np.array(small.magnitudes, np.float32)
    magnitudes[magnitudes > small.largest] = np.nan
    if small.infinity:
        magnitudes[small.infinity] = np.inf
    values = np.concatenate([magnitudes, -magnitudes])
    if small.nan:
        values[small.nan] = np.nan
    return values


def decode(dtype: DType, codes: Array) -> Floats:
    """Widens to float32: exactly, except that wide integers round to nearest."""
    if dtype in _SMALL_FLOATS:
        return np.asarray(_value_of_each_code(dtype)[codes])
    if dtype is DType.FLOAT8_E8M0:
        return np.asarray(_POWERS_OF_TWO[codes])
    if dtype is DType.BF16:
        return np.asarray(codes.astype(np.uint32) << np.uint32(16)).view(np.float32)
    with np.errstate(all="ignore"):
        return numbers(dtype, codes).real.astype(np.float32)


def numbers(dtype: DType, codes: Array) -> Array:
    """Exactly: in NumPy's own dtype, but floats and parts of under 32 bits as float32."""
    if dtype is DType.COMPLEX32:
        parts = np.ravel(codes).view(np.float16).astype(np.float32)
        return parts.view(np.complex64).reshape(codes.shape)
    if dtype in _SMALL_FLOATS or dtype in (DType.BF16, DType.FLOAT8_E8M0):
        return decode(dtype, codes)
    return codes.astype(np.float32) if dtype is DType.FLOAT16 else codes


def saturated(dtype: DType, whole: Array) -> Array:
    """Whole floats as the nearest integers of `dtype`. NaN is 0."""
    lowest, highest = INTEGER_RANGES[dtype]
    # The largest 64-bit integers have no float.
    is_over = whole >= float(highest + 1)
    inside = np.where(is_over | np.isnan(whole), 0, np.maximum(whole, lowest))
    return np.where(is_over, code_type(dtype).type(highest), inside.astype(code_type(dtype)))


def encode(dtype: DType, values: Array, *, saturate: bool = True, rounding: str = "rint") -> Array:
    """The codes nearest to float32 `values`: ties to even, but in hifloat8 away from zero.

    Integers go by `rounding`. They and fp4 always saturate, and take NaN as 0; 8-bit floats do so
    if `saturate`; 16-bit floats never do. E8M0 keeps the exponent alone, and Inf saturates.
    """
    shape, values = np.shape(values), np.ravel(np.asarray(values, np.float32))
    with np.errstate(all="ignore"):
        if dtype in INTEGER_RANGES:
            codes = saturated(dtype, ROUNDINGS[rounding](values.astype(np.float64)))
        elif dtype is DType.FLOAT8_E8M0:
            codes = np.where(np.isinf(values), 0xFE, values.view(np.uint32) >> 23 & 0xFF)
        elif dtype.bits == 4:
            codes = _encode_small(dtype, decode(DType.BF16, _encode_bfloat16(values)), True)
        elif dtype in _SMALL_FLOATS:
            codes = _encode_small(dtype, values, saturate)
        else:
            codes = _encode_bfloat16(values) if dtype is DType.BF16 else values
        return codes.astype(code_type(dtype)).reshape(shape)


def on_fp4_grid(dtype: DType, values: Floats, rounding: str) -> Floats:
    """Rounds once, in any mode, to values that `encode` then leaves alone. Zeros keep a sign."""
    grid = np.array(_SMALL_FLOATS[dtype].magnitudes)
    clipped = np.clip(values, -grid[-1], grid[-1]).astype(np.float64)
    steps = np.diff(grid)[np.searchsorted(grid[1:-1], np.abs(clipped), side="right")]
    return np.asarray(ROUNDINGS[rounding](clipped / steps) * steps, np.float32)


def _encode_bfloat16(values: Floats) -> Array:
    bits = values.view(np.uint32)
    kept, dropped = (bits >> 16).astype(np.uint16), bits.astype(np.uint16)
    kept += (dropped > 0x8000) | ((dropped == 0x8000) & (kept % 2 == 1))
    return np.where(np.isnan(values), np.uint16(0x7FC0), kept)


def _encode_small(dtype: DType, values: Floats, saturate: bool) -> Array:
    small = _SMALL_FLOATS[dtype]
    by_size = np.argsort(small.magnitudes).astype(np.uint8)
    finite = sum(magnitude <= small.largest for magnitude in small.magnitudes)
    # Without saturation, the code after the largest is where an overflow lands.
    by_size = by_size[: finite + (not saturate)]
    grid = np.array(small.magnitudes, np.float32)[by_size]
    midpoints = (grid[:-1] + grid[1:]) / 2
    if dtype is not DType.HIFLOAT8:
        ties_down = by_size[:-1] % 2 == 0
        midpoints[ties_down] = np.nextafter(midpoints[ties_down], np.float32(np.inf))
    codes = by_size[np.searchsorted(midpoints, np.abs(values), side="right")]
    negative = np.signbit(values)
    if dtype is DType.HIFLOAT8:
        negative &= codes != 0
    codes |= negative * np.uint8(len(small.magnitudes))
    return np.where(np.isnan(values), np.uint8(0 if saturate else small.nan), codes)


def to_bytes(dtype: DType, codes: Array) -> Array:
    """The elements as they lie in memory: of two 4-bit ones, the first is the low half."""
    data = np.ascontiguousarray(codes).reshape(-1).view(np.uint8)
    if dtype.bits != 4:
        return data
    nibbles = np.append(data & 15, np.zeros(data.size % 2, np.uint8))
    return np.asarray(nibbles[0::2] | nibbles[1::2] << 4)


def from_bytes(dtype: DType, data: NDArray[np.uint8]) -> Array:
    """The flat codes of all the elements that `data` holds."""
    if dtype.bits != 4:
        return data.view(code_type(dtype))
    nibbles = np.stack([data & 15, data >> 4], axis=-1).reshape(-1)
    return (nibbles.view(np.int8) ^ 8) - 8 if dtype is DType.INT4 else nibbles
