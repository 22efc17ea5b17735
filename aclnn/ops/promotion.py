"""The dtype in which operands meet, and the dtypes that a result may be written as.

docs/elementwise.md says which API uses which rule.
"""

from functools import cache

from aclnn.ops.dtypes import BF16, BOOL, C32, C64, C128, F16, F32, F64, I16, NUMBERS
from executor import Chip, DType, Scalar, Tensor, invalid
from executor.dtypes import HALVES

FLOAT_EPSILON = 2.0**-23
_ORDINARY = {*NUMBERS, C32}
_COMPLEX_OF = {F16: C32, BF16: C64, F32: C64, F64: C128}
#: For two different dtypes of one category and width.
_NEXT_WIDER = {8: I16, 16: F32}


def _category(dtype: DType) -> int:
    return 3 if dtype.is_complex else 2 if dtype.is_float else int(dtype is not BOOL)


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


def common(first: DType, *others: DType) -> DType:
    """As between tensors, whatever their ranks."""
    for other in others:
        promoted = promote(first, other)
        if promoted is None:
            raise invalid(
                f"the operands are {first} and {other}, which have no common dtype; "
                "give them the same one"
            )
        first = promoted
    return first


def by_category(tensor: DType, scalar: DType) -> DType:
    """The tensor's dtype, unless the scalar is higher in bool, integer, float, complex."""
    if tensor.is_complex:
        return tensor
    if scalar.is_complex:
        return _COMPLEX_OF.get(tensor, scalar)
    if not tensor.is_float and (tensor is BOOL or scalar.is_float):
        return common(tensor, scalar)
    return tensor


def as_torch(tensor: DType, scalar: DType) -> DType:
    """By category, with a scalar counted in single precision. Usual on the 950."""
    dtype = by_category(tensor, F32 if scalar.is_float else C64 if scalar.is_complex else scalar)
    return C64 if dtype is C32 else dtype


def as_torch_keeping(tensor: DType, scalar: Scalar, *others: Scalar) -> DType:
    """`as_torch`, but FLOAT rather than a 16-bit float that would change one of the scalars."""
    dtype = as_torch(tensor, scalar.dtype)
    if dtype in HALVES and not all(survives(each, dtype) for each in (scalar, *others)):
        return F32
    return dtype


def as_older_chips(tensor: DType, scalar: DType, out: DType | None = None) -> DType:
    """By category, in the scalar's own precision. Some APIs let a FLOAT `out` lower DOUBLE."""
    if scalar.is_complex:
        return common(tensor, scalar)
    if scalar is F64 and out is F32 and not is_inexact(tensor):
        return F32
    return by_category(tensor, scalar)


def with_rank_zero_as_scalar(x: Tensor, other: Tensor, chip: Chip) -> DType:
    """In comparisons, the 950 lets one operand of rank 0 count only by its category."""
    if chip is not Chip.A950 or bool(x.shape) == bool(other.shape):
        return common(x.dtype, other.dtype)
    return by_category(x.dtype, other.dtype) if x.shape else by_category(other.dtype, x.dtype)


def survives(scalar: Scalar, dtype: DType) -> bool:
    """Whether rounding to `dtype` leaves the scalar as good as unchanged."""
    error = scalar.to(dtype).value - scalar.value
    return abs(error.real) <= FLOAT_EPSILON and not error.imag


def is_inexact(dtype: DType) -> bool:
    return dtype.is_float or dtype.is_complex


def inexact(dtype: DType) -> DType:
    """FLOAT for integers and BOOL."""
    return dtype if is_inexact(dtype) else F32
