"""The quantizers whose INT32 tensors hold eight int4 in each element."""

from aclnn.reference import formats
from aclnn.reference.bounds import Bounded, allowed_error
from aclnn.reference.values import Values
from executor import DType


def packed_as(dtype: DType, numbers: formats.Array, rounding: str = "rint") -> Values:
    if dtype is not DType.INT32:
        return Values(dtype, formats.encode(dtype, numbers, rounding=rounding))
    data = formats.to_bytes(DType.INT4, formats.encode(DType.INT4, numbers, rounding=rounding))
    return Values(dtype, formats.from_bytes(dtype, data).reshape(*numbers.shape[:-1], -1))


def unpacked(x: Values) -> Values:
    if x.dtype is not DType.INT32:
        return x
    codes = formats.from_bytes(DType.INT4, formats.to_bytes(x.dtype, x.codes))
    codes = codes.reshape(*x.shape[:-1], -1)
    if isinstance(x, Bounded):
        return Bounded(DType.INT4, codes, allowed=allowed_error(x).repeat(8, -1))
    return Values(DType.INT4, codes)
