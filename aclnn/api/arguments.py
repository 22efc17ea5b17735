"""The Python half of kernels_c's fast call: the arguments that C does not read by itself."""

import operator
import struct
from array import array
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from aclnn.api.dtypes import find_dtype, known_dtype
from aclnn.api.failures import last_failure
from aclnn.api.tensor import is_tensor, view_of_tensor
from aclnn.api.views import View, is_torch_tensor
from executor import DType, invalid, kinds
from executor.parameters import Parameter, Role, attribute
from executor.planner import plan_message
from executor.spec import SPECS
from executor.status import refusing_as
from kernels_c import address_of, fastcall, lib

#: A Python number, which is DOUBLE, INT64, BOOL or COMPLEX128, or a NumPy scalar of its own dtype.
ScalarLike = complex | np.generic

_torch_types: set[type] = set()
# Bytes are known from the start, since an aclnn.Tensor's buffer is never an argument by itself.
_dtype_numbers: dict[Any, int] = {np.dtype(np.uint8): DType.UINT8}


def _describe(api: str, index: int, member: int, value: Any) -> object:
    parameters = SPECS[api].parameters() if api in SPECS else ()
    parameter = parameters[index] if index < len(parameters) else attribute("", f"argument {index}")
    with refusing_as(api):
        if member >= 0:
            return _tensor(f"{parameter.name}[{member}]", value)
        read = _READERS.get(parameter.kind)
        if read and (described := read(parameter, value)):
            return described
        if is_tensor(value) or parameter.role is not Role.ATTRIBUTE:
            return _tensor(parameter.name, value)
        return _attribute(parameter, value)


def _tensor(name: str, tensor: Any) -> View:
    if not is_tensor(tensor):
        expected = "a NumPy array, a torch tensor, a DLPack producer or an aclnn.Tensor"
        raise invalid(f"{name} is a {type(tensor).__name__}; expected {expected}")
    view = view_of_tensor(name, tensor)
    if isinstance(tensor, np.ndarray):
        _dtype_numbers[tensor.dtype] = view.dtype
    elif is_torch_tensor(tensor) and not tensor.is_complex():
        # C does not look for a lazy conjugate, which only a complex tensor can be.
        _torch_types.add(type(tensor))
        _dtype_numbers[tensor.dtype] = view.dtype
    return view


def _tensor_list(parameter: Parameter, value: Any) -> object:
    if not isinstance(value, list | tuple) or isinstance(value, View):
        found = "one tensor" if is_tensor(value) else f"a {type(value).__name__}"
        raise invalid(f"{parameter.name} is {found}; expected a list or tuple of tensors")
    _require_short(parameter, value)
    return lib.TAG_LIST, tuple(value)


def _scalar(parameter: Parameter, value: Any) -> object:
    if type(value) is complex:
        value = np.complex128(value)
    if not isinstance(value, np.generic) or (dtype := known_dtype(value.dtype)) is None:
        return None
    return lib.TAG_SCALAR, struct.pack("q16s", dtype, value.tobytes())


def _array(tag: int, code: str, convert: Callable[[Any], Any]) -> Callable[..., object]:
    def read(parameter: Parameter, value: Any) -> object:
        if isinstance(value, str | bytes | View) or not isinstance(value, Sequence | np.ndarray):
            return None
        try:
            _require_short(parameter, value)
            return tag, array(code, map(convert, value)).tobytes()
        except (OverflowError, TypeError, ValueError):
            return None

    return read


def _require_short(parameter: Parameter, items: Any) -> None:
    if len(items[: lib.MAX_LIST_LENGTH + 1]) > lib.MAX_LIST_LENGTH:
        raise invalid(f"{parameter.name} has too many items; the most is {lib.MAX_LIST_LENGTH}")


_read_ints = _array(lib.TAG_INTS, "q", operator.index)

#: What is left to each kind, after the plain values that C reads. None leaves it to `_attribute`.
_READERS: dict[kinds.Kind, Callable[[Parameter, Any], object]] = {
    kinds.TENSOR_LIST: _tensor_list,
    kinds.SCALAR: _scalar,
    kinds.INTS: _read_ints,
    kinds.FLOATS: _array(lib.TAG_FLOATS, "f", float),
    kinds.BOOLS: _array(lib.TAG_INTS, "q", int),
}


def _attribute(parameter: Parameter, value: Any) -> object:
    """Any simple value passes, so that the spec is the one to say what it expected instead."""
    if isinstance(value, np.bool_ | np.integer | np.floating):
        value = value.item()
    if isinstance(value, bytes):
        return lib.TAG_FLOATS, value[: len(value) // 4 * 4]
    if isinstance(value, int):
        if parameter.c_type == "uint64_t" and 2**63 <= value < 2**64:
            return value - 2**64
        if not -(2**63) <= value < 2**63:
            raise invalid(f"{parameter.name} is {value!r:.80}; expected a number that fits 64 bits")
    if isinstance(value, int | float):
        return value
    if integers := _read_ints(parameter, value):
        return integers
    dtype: DType | None = None if isinstance(value, str) else find_dtype(value)
    if dtype is None:
        expected = parameter.expectation or "a dtype, a number, a string or some integers"
        raise invalid(f"{parameter.name} is {value!r:.80}; expected {expected}")
    return dtype


class _Places(dict[str, tuple[int, int]]):
    """By API, a bit for each parameter that is an array of numbers; and for each tensor list."""

    def __missing__(self, api: str) -> tuple[int, int]:
        def bits(*wanted: kinds.Kind) -> int:
            parameters = enumerate(SPECS[api].parameters())
            return sum(1 << at for at, each in parameters if each.kind in wanted)

        self[api] = bits(kinds.INTS, kinds.FLOATS, kinds.BOOLS), bits(kinds.TENSOR_LIST)
        return self[api]


def _plan(message: bytes) -> int:
    return address_of(plan_message(message))


def install_hooks() -> None:
    places = _Places()
    SPECS.on_replacement.append(places.clear)
    tables = np.ndarray, _torch_types, _dtype_numbers
    fastcall.set_hooks(*tables, _describe, places, _plan, last_failure)
