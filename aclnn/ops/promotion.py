"""The dtype that two tensors are computed in, and the dtypes that a result may be written as."""

from functools import cache

from executor import DType

_ORDINARY = {
    *(DType.BOOL, DType.UINT8, DType.INT8, DType.INT16, DType.INT32, DType.INT64),
    *(DType.FLOAT16, DType.BF16, DType.FLOAT, DType.DOUBLE),
    *(DType.COMPLEX32, DType.COMPLEX64, DType.COMPLEX128),
}
_COMPLEX_OF = {
    DType.FLOAT16: DType.COMPLEX32,
    DType.BF16: DType.COMPLEX64,
    DType.FLOAT: DType.COMPLEX64,
    DType.DOUBLE: DType.COMPLEX128,
}
#: For two different dtypes of one category and width.
_NEXT_WIDER = {8: DType.INT16, 16: DType.FLOAT}


def _category(dtype: DType) -> int:
    return 3 if dtype.is_complex else 2 if dtype.is_float else int(dtype is not DType.BOOL)


@cache
def promote(first: DType, second: DType) -> DType | None:
    """As torch.promote_types. None where it is undefined, as for UINT16 with another dtype."""
    if first is second:
        return first
    if first not in _ORDINARY or second not in _ORDINARY:
        return None
    low, high = sorted((first, second), key=lambda dtype: (_category(dtype), dtype.bits))
    if high.is_complex and low.is_float:
        return promote(_COMPLEX_OF[low], high)
    if _category(low) == _category(high) and low.bits == high.bits:
        return _NEXT_WIDER[low.bits]
    return high


def can_cast(source: DType, target: DType) -> bool:
    """False only from complex to real, from float to integer, and from anything else to BOOL."""
    return _category(source) <= _category(target)
