"""The Python half of kernels_c's fast call: the arguments that C does not read by itself."""

from typing import Any

import numpy as np

from aclnn.api.dtypes import find_dtype
from aclnn.api.failures import last_failure
from aclnn.api.tensor import Tensor, view_of_tensor
from aclnn.api.views import View, is_array, is_torch_tensor
from executor import AclnnError, invalid
from executor.planner import plan_message
from executor.spec import SPECS, Role
from kernels_c import address_of, fastcall

_LONGEST_INT_ARRAY = 1024
_torch_types: set[type] = set()
_dtype_numbers: dict[Any, int] = {}


def _describe(api: str, index: int, value: Any) -> object:
    parameters = SPECS[api].parameters() if api in SPECS else ()
    parameter = parameters[index] if index < len(parameters) else None
    name = parameter.name if parameter else f"argument {index}"
    try:
        if isinstance(value, Tensor | View) or is_array(value):
            return _describe_tensor(name, value)
        if parameter and parameter.role is not Role.ATTRIBUTE:
            expected = "a NumPy array, a torch tensor, a DLPack producer or an aclnn.Tensor"
            raise invalid(f"{name} is a {type(value).__name__}; expected {expected}")
        return _describe_attribute(name, value)
    except AclnnError as error:
        raise AclnnError(error.status, error.message, api) from None


def _describe_tensor(name: str, tensor: Any) -> View:
    view = view_of_tensor(name, tensor)
    if isinstance(tensor, np.ndarray):
        _dtype_numbers[tensor.dtype] = view.dtype
    elif is_torch_tensor(tensor) and not tensor.is_complex():
        # C does not look for a lazy conjugate, which only a complex tensor can be.
        _torch_types.add(type(tensor))
        _dtype_numbers[tensor.dtype] = view.dtype
    return view


def _describe_attribute(name: str, value: Any) -> object:
    if isinstance(value, np.bool_ | np.integer | np.floating):
        value = value.item()
    if isinstance(value, bytes | bool | float) or _fits_64_bits(value):
        return value
    if isinstance(value, list | tuple | range) and not value[_LONGEST_INT_ARRAY:]:
        if all(map(_fits_64_bits, value)):
            return [int(item) for item in value]
    elif not isinstance(value, int | str) and (dtype := find_dtype(value)) is not None:
        return dtype
    raise invalid(
        f"{name} is {value!r:.80}; expected a dtype, a bool, a string, a number that fits 64 bits, "
        f"or up to {_LONGEST_INT_ARRAY} such integers"
    )


def _fits_64_bits(value: object) -> bool:
    return isinstance(value, int | np.integer) and -(2**63) <= int(value) < 2**63


def _plan(message: bytes) -> int:
    return address_of(plan_message(message))


def install_hooks() -> None:
    fastcall.set_hooks(np.ndarray, _torch_types, _dtype_numbers, _describe, _plan, last_failure)
