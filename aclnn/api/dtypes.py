"""Between our dtypes and those of NumPy and torch."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from executor import AclnnError, DType
from executor.status import PARAM_INVALID

#: An ACL_* constant, a NumPy or torch dtype, or a name.
DTypeLike = Any

# As in torch_npu: what arrays have no dtype for travels in one that they have.
_CARRIERS = {
    DType.INT4: DType.INT32,
    **dict.fromkeys((DType.HIFLOAT8, DType.FLOAT4_E2M1, DType.FLOAT4_E1M2), DType.UINT8),
}

#: Marks a view of uint8 as hifloat8, which is far quicker than describing it as an aclnn.Tensor.
HIFLOAT8_BYTES = np.dtype([("hifloat8", np.uint8)])

# By type too, since True equals 1 and 2.0 equals 2.
_seen: dict[tuple[type, object], DType] = {}


def as_dtype(value: DTypeLike, api: str = "aclnn") -> DType:
    try:
        return _seen[type(value), value]
    except (KeyError, TypeError):
        dtype = find_dtype(value)
    if dtype is None:
        expected = "an ACL_* constant, a NumPy or torch dtype, or a name such as 'int8'"
        raise AclnnError(PARAM_INVALID, f"dtype is {value!r:.80}; expected {expected}", api)
    if dtype is not DType.UNDEFINED:
        _seen[type(value), value] = dtype
    return dtype


def known_dtype(value: DTypeLike) -> DType | None:
    try:
        return as_dtype(value)
    except AclnnError:
        return None


def find_dtype(value: object) -> DType | None:
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        return DType(int(value))
    if any(value is each for each in (bool, int, float, complex)):
        value = np.dtype(value)  # type: ignore[call-overload]
    if isinstance(value, np.dtype) and value == HIFLOAT8_BYTES:
        return DType.HIFLOAT8
    if isinstance(value, np.dtype) or (isinstance(value, type) and issubclass(value, np.generic)):
        return DType.named(value.name if isinstance(value, np.dtype) else value.__name__)
    if isinstance(value, str) or type(value).__module__ == "torch":
        return DType.named(str(value))
    return None


def carrier_of(dtype: DType) -> DType:
    return _CARRIERS.get(dtype, dtype)


@cache
def numpy_dtype(dtype: DType) -> np.dtype[Any] | None:
    """None if NumPy and ml_dtypes have no dtype that is laid out as ours."""
    if dtype.bits % 8 or dtype in _CARRIERS:
        return None
    name = dtype.array_name
    if name.startswith(("bfloat", "float8")):
        # Importing ml_dtypes takes longer than all the rest of `import aclnn`.
        import_module("ml_dtypes")
    return np.dtype(name) if name in np.sctypeDict else None


@cache
def torch_dtype(dtype: DType) -> Any:
    """None if torch has no dtype that is laid out as ours."""
    return None if dtype.bits % 8 else getattr(import_module("torch"), dtype.array_name, None)
