"""Short names for the dtypes, and the sets of them that several families take."""

from math import inf

from aclnn.ops.family import listed
from executor import FLOATS, DType
from executor.dtypes import COMPLEXES, INTEGERS

F16, BF16, F32, F64 = DType.FLOAT16, DType.BF16, DType.FLOAT, DType.DOUBLE
I8, I16, I32, I64 = DType.INT8, DType.INT16, DType.INT32, DType.INT64
U8, U16, U32, U64 = DType.UINT8, DType.UINT16, DType.UINT32, DType.UINT64
C32, C64, C128 = DType.COMPLEX32, DType.COMPLEX64, DType.COMPLEX128
E4M3, FP4, E8M0 = DType.FLOAT8_E4M3FN, DType.FLOAT4_E2M1, DType.FLOAT8_E8M0
BOOL = DType.BOOL

ALL_FLOATS = (*FLOATS, F64)
INEXACT = (*ALL_FLOATS, *COMPLEXES)
REALS = (*ALL_FLOATS, *INTEGERS)
BASIC = (*REALS, BOOL)
NUMBERS = (*BASIC, *COMPLEXES)
INDICES = (I32, I64)

# The same by chip, for `accepts`, `reads` and `writes`.
ANY_FLOAT = listed(*FLOATS)
ANY_REAL = listed(*REALS)
ANY_BASIC = listed(*BASIC)
ANY_REAL_OR_COMPLEX = listed(*REALS, *COMPLEXES)
ANY_NUMBER = listed(*NUMBERS)


def limits(dtype: DType) -> tuple[float, float]:
    """The lowest and the highest value of an integer dtype; infinities for any other."""
    if not dtype.is_integer:
        return -inf, inf
    lowest = -(1 << dtype.bits - 1) if dtype.is_signed else 0
    return lowest, lowest + (1 << dtype.bits) - 1
