"""What the arguments of a launch become inside the kernel."""

import ctypes
import importlib
import sys
from typing import Any

import numpy as np

from aclnn.asc.language.core.dtype import DataType, int8
from aclnn.asc.language.core.scalar import NUMBERS, as_runtime
from aclnn.asc.language.core.struct import Struct
from aclnn.asc.language.core.tensor import GlobalAddress
from aclnn.asc.machine.memory import Argument, Array


class GlobalMemory:
    """The arrays of one launch. The kernel works on them in place."""

    def __init__(self) -> None:
        self._memories: dict[tuple[int, int], Argument] = {}
        self._journal: list[tuple[Array, Array]] = []

    def admit(self, name: str, value: Any) -> Any:
        if isinstance(value, Struct):
            return value
        if isinstance(value, NUMBERS):
            return as_runtime(value, boolean=int8)
        data, dtype = _bytes_of(name, value)
        # One array passed twice is one memory, so that races through both names are seen.
        key = data.ctypes.data, data.size
        if key not in self._memories:
            self._memories[key] = Argument(name, data, self._journal)
        return GlobalAddress(self._memories[key], dtype)

    def roll_back(self) -> None:
        """Undoes every write. Arguments may overlap, so the oldest copy is restored last."""
        for part, saved in reversed(self._journal):
            part[:] = saved


def _bytes_of(name: str, value: Any) -> tuple[Array, DataType]:
    torch = sys.modules.get("torch")  # If nobody imported it, this is not one of its tensors.
    if isinstance(value, np.ndarray):
        dtype = _dtype(name, value.dtype.name if value.dtype.isnative else value.dtype.str)
        _require_contiguous(name, value.flags.c_contiguous)
        return np.asarray(value).reshape(-1).view(np.uint8), dtype
    if torch is not None and isinstance(value, torch.Tensor):
        dtype = _dtype(name, str(value.dtype).removeprefix("torch."))
        size = value.numel() * value.element_size()
        if value.device.type not in ("cpu", "npu") or value.layout is not torch.strided:
            raise ValueError(f"argument {name} must be a dense cpu or npu tensor")
        _require_contiguous(name, value.is_contiguous())
        if value.device.type == "npu":
            # A view of an npu tensor that has since been resized keeps a stale address.
            value = importlib.import_module("aclnn.torch").host_view(value)
        if size == 0:
            return np.empty(0, np.uint8), dtype
        if not value.data_ptr():
            raise ValueError(f"argument {name} is a tensor with no data")
        return np.frombuffer((ctypes.c_char * size).from_address(value.data_ptr()), np.uint8), dtype
    raise TypeError(
        f"argument {name} is a {type(value).__name__}; a kernel takes numbers, NumPy arrays, torch "
        "tensors and Structs, and anything else only as a ConstExpr"
    )


def _dtype(name: str, dtype: str) -> DataType:
    try:
        return DataType(dtype)
    except ValueError as error:
        raise ValueError(f"argument {name}: {error}") from None


def _require_contiguous(name: str, contiguous: bool) -> None:
    if not contiguous:
        raise ValueError(f"argument {name} is not contiguous")
