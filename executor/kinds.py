"""The kinds of parameter. Each says once how its values travel, and what they are called."""

from __future__ import annotations

import struct
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any

from executor.dtypes import DType
from executor.scalar import Scalar
from executor.tensor import Tensor

TensorList = tuple[Tensor, ...]


def _unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Kind:
    #: What a refusal says that it expected; {} stands for the C type.
    expectation: str
    #: How a two-phase Python function annotates it.
    annotation: str
    #: The NAME_ARGUMENT macro of kernels_c/host/phases.h that packs it from C.
    packer: str
    #: From what a call's message holds to the spec's field. A misfit is returned as it is.
    from_message: Callable[[Any], Any] = _unchanged
    #: From a case file, where the prototype decides the type: a bool may be 1, and a float 2.
    #: A misfit raises ValueError or TypeError.
    from_case: Callable[[Any], Any] = _unchanged


def _scalar(value: Any) -> Any:
    return Scalar.of(value) if type(value) in (bool, int, float, complex) else value


def _dtype(value: Any) -> Any:
    if isinstance(value, str):
        named = DType.named(value)
        return value if named is None else named
    return DType(value) if type(value) is int else value


def _floats(value: Any) -> Any:
    if isinstance(value, bytes):
        return tuple(memoryview(value).cast("f"))
    if isinstance(value, tuple):
        with suppress(struct.error):
            return _floats(struct.pack(f"{len(value)}f", *value))
    return value


def _bools(value: Any) -> Any:
    is_flags = isinstance(value, tuple) and all(item in (0, 1) for item in value)
    return tuple(map(bool, value)) if is_flags else value


def _number(value: Any) -> Any:
    """Files spell inf and nan as text."""
    if not isinstance(value, str | int | float):
        raise TypeError
    return float(value) if isinstance(value, str) else value


def _real(value: Any) -> float:
    if 2**1000 < abs(number := _number(value)) < inf:
        raise ValueError
    return float(number)


def _whole(value: Any) -> int:
    if not -(2**63) <= (number := _number(value)) < 2**63 or number != int(number):
        raise ValueError
    return int(number)


def _whole_or_dtype(value: Any) -> int:
    """Some APIs take a dtype as a plain integer."""
    named = DType.named(value) if isinstance(value, str) else None
    return _whole(value) if named is None or named is DType.UNDEFINED else named


def _flag(value: Any) -> bool:
    return bool(_number(value))


def _text(value: Any) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise TypeError
    return value


def _each(convert: Callable[[Any], Any]) -> Callable[[Any], tuple[Any, ...]]:
    def convert_each(values: Sequence[Any]) -> tuple[Any, ...]:
        if not isinstance(values, list | tuple):
            raise TypeError
        return tuple(map(convert, values))

    return convert_each


TENSOR = Kind("a tensor", "TensorLike", "TENSOR")
TENSOR_LIST = Kind("a list of tensors", "Sequence[TensorLike]", "LIST")
SCALAR = Kind(
    "a Python number or a NumPy scalar",
    "ScalarLike",
    "SCALAR",
    _scalar,
    lambda value: value if isinstance(value, Scalar) else _scalar(_number(value)),
)
DTYPE = Kind(
    "a dtype, such as ACL_INT8",
    "DTypeLike",
    "INT",
    _dtype,
    lambda value: DType(_whole_or_dtype(value)),
)
BOOL = Kind("True or False", "bool", "BOOL", from_case=_flag)
INT = Kind("an integer that fits {}", "int", "INT", from_case=_whole_or_dtype)
FLOAT = Kind("a number", "float", "FLOAT", from_case=_real)
TEXT = Kind("a string", "str", "TEXT", from_case=_text)
INTS = Kind("a sequence of integers", "Sequence[int]", "INTS", from_case=_each(_whole))
FLOATS = Kind("a sequence of numbers", "Sequence[float]", "FLOATS", _floats, _each(_real))
BOOLS = Kind("a sequence of bools", "Sequence[bool]", "BOOLS", _bools, _each(_flag))
#: Whatever else pydantic can check. C cannot pass it.
OTHER = Kind("{}", "Any", "")

#: By the type of a spec's field.
KINDS: dict[object, Kind] = {
    Tensor: TENSOR,
    TensorList: TENSOR_LIST,
    Scalar: SCALAR,
    DType: DTYPE,
    bool: BOOL,
    int: INT,
    float: FLOAT,
    str: TEXT,
    tuple[int, ...]: INTS,
    tuple[float, ...]: FLOATS,
    tuple[bool, ...]: BOOLS,
}
