"""aclDataType and aclFormat."""

from __future__ import annotations

import re
from enum import IntEnum
from functools import cached_property


class _Named(IntEnum):
    """Prints as its name on every Python, and reads an unknown number as -1, as the original."""

    def __str__(self) -> str:
        return self.name

    def __format__(self, format_spec: str) -> str:
        return format(self.name, format_spec)

    @classmethod
    def _missing_(cls, value: object) -> _Named | None:
        return cls(-1) if isinstance(value, int) else None


class DType(_Named):
    UNDEFINED = -1
    FLOAT = 0
    FLOAT16 = 1
    INT8 = 2
    INT32 = 3
    UINT8 = 4
    INT16 = 6
    UINT16 = 7
    UINT32 = 8
    INT64 = 9
    UINT64 = 10
    DOUBLE = 11
    BOOL = 12
    STRING = 13
    COMPLEX64 = 16
    COMPLEX128 = 17
    BF16 = 27
    INT4 = 29
    UINT1 = 30
    COMPLEX32 = 33
    HIFLOAT8 = 34
    FLOAT8_E5M2 = 35
    FLOAT8_E4M3FN = 36
    FLOAT8_E8M0 = 37
    FLOAT6_E3M2 = 38
    FLOAT6_E2M3 = 39
    FLOAT4_E2M1 = 40
    FLOAT4_E1M2 = 41

    @cached_property
    def bits(self) -> int:
        return _BITS.get(self, 8)

    @cached_property
    def is_float(self) -> bool:
        return "FLOAT" in self.name or self in (DType.DOUBLE, DType.BF16)

    @cached_property
    def is_integer(self) -> bool:  # type: ignore[override, unused-ignore]
        """BOOL is not."""
        return "INT" in self.name

    @cached_property
    def is_complex(self) -> bool:
        return self.name.startswith("COMPLEX")

    @cached_property
    def is_signed(self) -> bool:
        return self.is_float or self.is_complex or self.name.startswith("INT")

    @cached_property
    def array_name(self) -> str:
        """What NumPy, ml_dtypes and torch call it, if they have it."""
        return _ARRAY_NAMES.get(self, self.name.lower())

    def bytes_for(self, count: int) -> int:
        return -(-count * self.bits // 8)

    @classmethod
    def named(cls, name: str) -> DType | None:
        """The dtype that ACL, NumPy or torch calls `name`, or that people do, as in "fp16"."""
        bare = name.strip().lower().removeprefix("acl_").removeprefix("torch.")
        bare = re.sub(r"^fp?(?=16$|32$|64$|[48]_)", "float", re.sub(r"^c(?=\d)", "complex", bare))
        return _OTHER_NAMES.get(bare, cls.__members__.get(bare.upper()))


_BITS = {
    DType[name]: bits
    for bits, names in {
        1: "UINT1",
        4: "INT4 FLOAT4_E2M1 FLOAT4_E1M2",
        6: "FLOAT6_E3M2 FLOAT6_E2M3",
        16: "FLOAT16 BF16 INT16 UINT16",
        32: "FLOAT INT32 UINT32 COMPLEX32",
        64: "DOUBLE INT64 UINT64 COMPLEX64",
        128: "COMPLEX128",
    }.items()
    for name in names.split()
}

_ARRAY_NAMES = {
    DType.FLOAT: "float32",
    DType.DOUBLE: "float64",
    DType.BF16: "bfloat16",
    DType.FLOAT8_E8M0: "float8_e8m0fnu",
    DType.FLOAT6_E3M2: "float6_e3m2fn",
    DType.FLOAT6_E2M3: "float6_e2m3fn",
    DType.FLOAT4_E2M1: "float4_e2m1fn",
}
_OTHER_NAMES = {
    **{name: dtype for dtype, name in _ARRAY_NAMES.items()},
    "half": DType.FLOAT16,
    "long": DType.INT64,
    "hif8": DType.HIFLOAT8,
    "qint8": DType.INT8,
    "quint8": DType.UINT8,
    "qint32": DType.INT32,
}

FLOATS = (DType.FLOAT, DType.FLOAT16, DType.BF16)
HALVES = (DType.FLOAT16, DType.BF16)
FLOAT8S = (DType.HIFLOAT8, DType.FLOAT8_E4M3FN, DType.FLOAT8_E5M2)
FLOAT4S = (DType.FLOAT4_E2M1, DType.FLOAT4_E1M2)
INTEGERS = (DType.INT8, DType.UINT8, DType.INT16, DType.INT32, DType.INT64)
WIDE_UNSIGNED = (DType.UINT16, DType.UINT32, DType.UINT64)
COMPLEXES = (DType.COMPLEX64, DType.COMPLEX128)


class Format(_Named):
    UNDEFINED = -1
    NCHW = 0
    NHWC = 1
    ND = 2
    NC1HWC0 = 3
    FRACTAL_Z = 4
    NC1HWC0_C04 = 12
    HWCN = 16
    NDHWC = 27
    FRACTAL_NZ = 29
    NCDHW = 30
    NDC1HWC0 = 32
    FRACTAL_Z_3D = 33
    NC = 35
    NCL = 47
    FRACTAL_NZ_C0_16 = 50
    FRACTAL_NZ_C0_32 = 51
    FRACTAL_NZ_C0_2 = 52
    FRACTAL_NZ_C0_4 = 53
    FRACTAL_NZ_C0_8 = 54

    @cached_property
    def is_private(self) -> bool:
        """A blocked layout that the storage shape describes. Other formats are only labels."""
        return "FRACTAL" in self.name or "C1HWC0" in self.name

    @cached_property
    def is_nz(self) -> bool:
        return self.name.startswith("FRACTAL_NZ")
