"""Element types."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np

_INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
_NUMPY_NAMES = {name: name for name in (*_INTEGERS, "float16", "float32", "float64", "void")}
_NUMPY_NAMES["int1"] = "bool"


class DataType:
    """A type by its name. There is one object for each, so `is` compares them."""

    _known: ClassVar[dict[str, DataType]] = {}
    name: str
    numpy: np.dtype[Any]
    bitwidth: int
    lowest: int  # With `beyond`, the range of an integer type. Empty for the others.
    beyond: int

    def __new__(cls, name: str) -> DataType:
        if name not in cls._known:
            if name not in _NUMPY_NAMES:
                raise ValueError(f"asc has no dtype {name!r}; it has {', '.join(_NUMPY_NAMES)}")
            self = cls._known[name] = super().__new__(cls)
            self.name = name
            self.numpy = np.dtype(_NUMPY_NAMES[name])
            self.bitwidth = 1 if name == "int1" else 8 * self.numpy.itemsize
            self.lowest = -(1 << self.bitwidth - 1) if self.numpy.kind == "i" else 0
            self.beyond = self.lowest + (1 << self.bitwidth) if self.is_int() else 0
        return cls._known[name]

    def __reduce__(self) -> tuple[type[DataType], tuple[str]]:
        return DataType, (self.name,)

    def __repr__(self) -> str:
        return self.name

    def sizeof(self) -> int:
        if self.is_void():
            raise ValueError("void has no size")
        return self.numpy.itemsize

    def is_int(self) -> bool:
        return self.numpy.kind in "iub"

    def is_float(self) -> bool:
        return self.numpy.kind == "f"

    def is_numeric(self) -> bool:
        return not self.is_void()

    def is_signed(self) -> bool:
        return self.is_int() and not self.is_unsigned()

    def is_unsigned(self) -> bool:
        return self.numpy.kind == "u"

    def is_void(self) -> bool:
        return self.name == "void"


void = DataType("void")
int1 = DataType("int1")
int8 = DataType("int8")
int16 = DataType("int16")
int32 = int_ = DataType("int32")
int64 = DataType("int64")
uint8 = DataType("uint8")
uint16 = DataType("uint16")
uint32 = DataType("uint32")
uint64 = DataType("uint64")
float16 = half = DataType("float16")
float32 = float_ = DataType("float32")
float64 = double = DataType("float64")

B8 = (int8, uint8)
B16 = (float16, int16, uint16)
B32 = (float32, int32, uint32)
FLOATS = (float16, float32)


class KnownTypes:
    void = void
    int1 = bit = int1
    int8 = bool_ = int8
    int16 = int16
    int32 = int_ = int32
    int64 = int64
    uint8 = uint8
    uint16 = uint16
    uint32 = uint32
    uint64 = uint64
    float16 = half = float16
    float32 = float_ = float32
    float64 = double = float64
