"""aclScalar: one number that keeps its dtype."""

from __future__ import annotations

import math
import struct
from ctypes import c_float
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from pydantic_core import CoreSchema, core_schema

from executor.dtypes import DType
from executor.status import not_implemented

#: The struct codes of the dtypes that have one.
_CODES = {
    DType.BOOL: "?",
    **{DType[f"INT{bits}"]: code for bits, code in zip((8, 16, 32, 64), "bhiq", strict=True)},
    **{DType[f"UINT{bits}"]: code for bits, code in zip((8, 16, 32, 64), "BHIQ", strict=True)},
    DType.FLOAT16: "e",
    DType.FLOAT: "f",
    DType.DOUBLE: "d",
    DType.COMPLEX32: "2e",
    DType.COMPLEX64: "2f",
    DType.COMPLEX128: "2d",
}
_PYTHON_NUMBERS = {bool: DType.BOOL, int: DType.INT64, float: DType.DOUBLE}
_PARTS = {
    DType.COMPLEX32: DType.FLOAT16,
    DType.COMPLEX64: DType.FLOAT,
    DType.COMPLEX128: DType.DOUBLE,
}
_FLOAT16_OVERFLOW = 65520


@dataclass(frozen=True)
class Scalar:
    """`value` is the Python bool, int, float or complex that `dtype` holds exactly."""

    dtype: DType
    value: Any

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        return core_schema.is_instance_schema(cls)

    def __str__(self) -> str:
        return f"{self.dtype} {self.value}"

    @classmethod
    def of(cls, number: complex) -> Scalar:
        """A Python number, with the dtype that torch_npu gives it."""
        return cls(_PYTHON_NUMBERS.get(type(number), DType.COMPLEX128), number)

    @classmethod
    def from_bytes(cls, dtype: DType, data: bytes) -> Scalar:
        if dtype is DType.BF16:
            return cls(dtype, struct.unpack("f", b"\0\0" + data[:2])[0])
        if dtype not in _CODES:
            return cls(dtype, _narrow_float(dtype, data[0]))
        parts = struct.unpack_from(_CODES[dtype], data)
        return cls(dtype, complex(*parts) if dtype.is_complex else parts[0])

    @property
    def bytes(self) -> bytes:
        """As a tensor of its dtype stores it."""
        if self.dtype is DType.BF16:
            return struct.pack("f", self.value)[2:]
        if self.dtype not in _CODES:
            raise not_implemented(f"computing with a {self.dtype} scalar")
        parts = (self.value.real, self.value.imag) if self.dtype.is_complex else (self.value,)
        return struct.pack(_CODES[self.dtype], *parts)

    def to(self, dtype: DType) -> Scalar:
        """Converts as the chip's host code does, which never checks for overflow."""
        if dtype is self.dtype:
            return self
        if dtype not in _CODES and dtype is not DType.BF16:
            raise not_implemented(f"converting a scalar to {dtype}")
        if dtype.is_complex:
            parts = (_rounded(part, _PARTS[dtype]) for part in (self.value.real, self.value.imag))
            return Scalar(dtype, complex(*parts))
        value = 0 if self.dtype.is_complex else self.value
        if dtype is DType.BOOL:
            return Scalar(dtype, abs(value) >= 2 ** (-52 if self.dtype is DType.DOUBLE else -23))
        return Scalar(dtype, _rounded(value, dtype) if dtype.is_float else _wrapped(value, dtype))


def _rounded(value: float, dtype: DType) -> float:
    if dtype is DType.DOUBLE:
        return float(value)
    if dtype is DType.FLOAT16:
        if abs(value) >= _FLOAT16_OVERFLOW:
            return math.copysign(math.inf, value)
        return float(struct.unpack("e", struct.pack("e", value))[0])
    single = c_float(_without_double_rounding(value)).value
    if dtype is DType.FLOAT or math.isnan(single):
        return single
    (bits,) = struct.unpack("I", struct.pack("f", single))
    bits = (bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000
    return float(struct.unpack("f", struct.pack("I", bits))[0])


def _without_double_rounding(value: float) -> float:
    """An integer too long for a double keeps a sticky bit for those that it loses."""
    if isinstance(value, int) and abs(value) >> 53:
        return math.copysign(abs(value) >> 11 << 11 | bool(value & 0x7FF) << 11, value)
    return value


def _wrapped(value: float, dtype: DType) -> int:
    if isinstance(value, float):
        value = 0 if math.isnan(value) else value
        highest = 2**64 - 1 if dtype is DType.UINT64 else 2**63 - 1
        value = max(-(2**63), min(value, highest))
    lowest = -(1 << dtype.bits - 1) if dtype.is_signed else 0
    return (int(value) - lowest) % (1 << dtype.bits) + lowest


def _narrow_float(dtype: DType, code: int) -> float:
    number_type = getattr(import_module("ml_dtypes"), dtype.array_name, None)
    if number_type is None:
        raise not_implemented(f"a {dtype} scalar")
    return float(import_module("numpy").uint8(code).view(number_type))
