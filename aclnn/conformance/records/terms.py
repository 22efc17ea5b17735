"""The short names in which records are written. The statuses are stated apart from the specs'."""

import numpy as np

from aclnn.reference.values import Values
from executor import DType

F16, BF16, F32, F64 = DType.FLOAT16, DType.BF16, DType.FLOAT, DType.DOUBLE
I4, I8, I16, I32, I64 = DType.INT4, DType.INT8, DType.INT16, DType.INT32, DType.INT64
U8, U64, BOOL = DType.UINT8, DType.UINT64, DType.BOOL
C64, C128 = DType.COMPLEX64, DType.COMPLEX128
E4M3, E5M2, HIF8 = DType.FLOAT8_E4M3FN, DType.FLOAT8_E5M2, DType.HIFLOAT8
E2M1, E1M2, E8M0 = DType.FLOAT4_E2M1, DType.FLOAT4_E1M2, DType.FLOAT8_E8M0

NULL, INVALID, TILING, UNIMPLEMENTED, LATE = 161001, 161002, 561002, 561003, 561103

Rng = np.random.Generator
blank = Values.blank
