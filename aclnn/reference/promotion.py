"""The dtype that an operator computes in, and what becomes of an aclScalar on its way there."""

from functools import reduce

import numpy as np

from aclnn.reference.cast import converted, low_bits
from aclnn.reference.formats import INTEGER_RANGES, PARTS
from aclnn.reference.values import Values
from executor import Chip, DType

B, F16, BF16, F32, F64 = DType.BOOL, DType.FLOAT16, DType.BF16, DType.FLOAT, DType.DOUBLE
I8, I16, I32, I64 = DType.INT8, DType.INT16, DType.INT32, DType.INT64
U8, U16, U32, U64 = DType.UINT8, DType.UINT16, DType.UINT32, DType.UINT64
C32, C64, C128 = DType.COMPLEX32, DType.COMPLEX64, DType.COMPLEX128

HALVES = (F16, BF16)
FL = (F32, *HALVES)
FD = (*FL, F64)
IN = (I8, U8, I16, I32, I64)
UW = (U16, U32, U64)
CX = (C64, C128)
REAL = (*FD, *IN, B)
ALL = (*REAL, *CX)

# Each dtype with the next wider ones. Two dtypes promote to the first that both can reach.
_WIDER = {
    B: (U8, I8),
    U8: (I16,),
    I8: (I16,),
    I16: (I32,),
    I32: (I64,),
    I64: HALVES,
    F16: (F32, C32),
    BF16: (F32,),
    F32: (F64, C64),
    F64: (C128,),
    C32: (C64,),
    C64: (C128,),
    C128: (),
}


class Undefined(ValueError):
    """The dtypes have no common one."""


def _reaches(narrow: DType, wide: DType) -> bool:
    return narrow is wide or any(_reaches(each, wide) for each in _WIDER.get(narrow, ()))


_COMMON = {
    (a, b): next(each for each in _WIDER if _reaches(a, each) and _reaches(b, each))
    for a in _WIDER
    for b in _WIDER
}


def promoted(*dtypes: DType) -> DType:
    """Of tensors, whatever their ranks."""
    try:
        return reduce(lambda a, b: a if a is b else _COMMON[a, b], dtypes)
    except KeyError:
        raise Undefined(*dtypes) from None


def is_fractional(dtype: DType) -> bool:
    return dtype in FD or dtype in PARTS


def can_cast(source: DType, target: DType) -> bool:
    def kind(dtype: DType) -> int:
        return (dtype is not B) + is_fractional(dtype) + (dtype in PARTS)

    return kind(source) <= kind(target)


def by_kind(tensor: DType, scalar: DType) -> DType:
    """The tensor's dtype, unless the scalar is of a higher kind."""
    if scalar in PARTS and tensor not in PARTS:
        return promoted(tensor, C32) if tensor in FD else scalar
    is_raised = not is_fractional(tensor) and (tensor is B or scalar in FD)
    return promoted(tensor, scalar) if is_raised else tensor


def as_torch(tensor: DType, scalar: DType) -> DType:
    """A float scalar counts as float32, and a complex one as complex64."""
    dtype = by_kind(tensor, F32 if scalar in FD else C64 if scalar in PARTS else scalar)
    return C64 if dtype is C32 else dtype


def as_older_chips(tensor: DType, scalar: DType) -> DType:
    return promoted(tensor, scalar) if scalar in PARTS else by_kind(tensor, scalar)


def with_rank_0(chip: Chip, a: Values, b: Values) -> DType:
    """On Ascend950, a lone tensor of rank 0 counts as a scalar."""
    if chip is Chip.A950 and bool(a.shape) != bool(b.shape):
        return by_kind(a.dtype, b.dtype) if a.shape else by_kind(b.dtype, a.dtype)
    return promoted(a.dtype, b.dtype)


def scalar_as(scalar: Values, dtype: DType) -> Values:
    """By a C conversion, which is not quite Cast's."""
    if scalar.dtype is dtype:
        return scalar
    if scalar.dtype in PARTS and dtype not in PARTS:
        return Values.of(dtype, 0)
    if scalar.dtype in FD and dtype is B:
        return Values.of(B, abs(scalar.item()) >= (2**-52 if scalar.dtype is F64 else 2**-23))
    if scalar.dtype in FD and dtype in INTEGER_RANGES:
        return low_bits(converted(scalar, U64 if dtype is U64 else I64).codes, dtype)
    if dtype is F16:
        with np.errstate(over="ignore"):
            return Values(F16, scalar.wide().astype(np.float16))
    return converted(converted(scalar, F32) if dtype is BF16 else scalar, dtype)


def survives(scalar: Values, dtype: DType) -> bool:
    """Whether rounding to `dtype` moves the scalar by no more than float32's epsilon."""
    return bool(abs(scalar_as(scalar, dtype).item() - scalar.item()) <= 2**-23)
