"""aclnn.Tensor: a descriptor of any dtype and format, over memory that something else owns."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from aclnn.api.dtypes import DTypeLike, as_dtype, numpy_dtype
from aclnn.api.views import View, is_array, memory_of, view_of
from executor import DType, Format, invalid
from executor.status import refusing_as
from executor.tensor import Shape, dense_strides, is_dense, reach
from kernels_c import fastcall, lib

#: A NumPy array, a CPU torch tensor, any DLPack producer, or an aclnn.Tensor. It is never copied.
TensorLike = Any


@dataclass(frozen=True, eq=False, repr=False)
class Tensor:
    """Make one with `from_buffer`. Some APIs change its storage format, as they do in C."""

    buffer: Any
    dtype: DType
    shape: Shape
    strides: Shape
    offset: int
    format: Format
    storage_format: Format
    storage_shape: Shape

    @classmethod
    def from_buffer(
        cls,
        buffer: Any,
        dtype: DTypeLike,
        shape: Sequence[int],
        *,
        strides: Sequence[int] | None = None,
        offset: int = 0,
        format: int = Format.ND,
        storage_shape: Sequence[int] | None = None,
    ) -> Tensor:
        """Views a contiguous array or a bytes-like object. `strides` and `offset` count elements.

        `storage_shape` is the blocked shape for a format such as FRACTAL_NZ; by default it is the
        whole buffer.
        """
        capacity = memory_of("buffer", buffer).capacity
        dtype, layout = as_dtype(dtype), Format(*_integers("format", [format]))
        shape, (offset,) = _sizes("shape", shape), _integers("offset", [offset])
        strides = _integers("strides", dense_strides(shape) if strides is None else strides)
        if len(strides) != len(shape):
            raise invalid(f"strides {list(strides)} must have one entry for each of {list(shape)}")
        whole = [capacity * 8 // dtype.bits]
        stored = _sizes("storage_shape", whole if storage_shape is None else storage_shape)
        low, high = reach(shape, strides)
        if layout.is_private:
            low, high = reach(stored, dense_strides(stored))
        if low < high and (offset + low < 0 or offset + high > whole[0]):
            raise invalid(
                f"the view covers {dtype} elements {offset + low} to {offset + high - 1}, and the "
                f"buffer of {capacity} bytes holds {whole[0]}; strides and offset count elements"
            )
        return cls(buffer, dtype, shape, strides, offset, layout, layout, stored)

    def __repr__(self) -> str:
        notes = [f"{self.dtype} {list(self.shape)}"]
        if not is_dense(self.shape, self.strides):
            notes.append(f"strides {list(self.strides)}")
        if self.offset:
            notes.append(f"offset {self.offset}")
        if self.storage_format.is_private:
            notes.append(f"{self.storage_format} {list(self.storage_shape)}")
        elif self.format is not Format.ND:
            notes.append(str(self.format))
        return f"<aclnn.Tensor {', '.join(notes)}>"

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray[Any, Any]:
        """Without it, np.asarray would wrap a Tensor as one object."""
        elements = self.numpy()
        return elements.astype(elements.dtype if dtype is None else dtype, copy=bool(copy))

    def numpy(self) -> np.ndarray[Any, Any]:
        """The elements, not copied. For hifloat8 they are uint8 codes."""
        dtype = numpy_dtype(DType.UINT8 if self.dtype is DType.HIFLOAT8 else self.dtype)
        if dtype is None or self.storage_format.is_private:
            remedy = "npu_format_cast it to ND" if dtype is not None else "cast it to another dtype"
            raise invalid(
                f"NumPy cannot view {self.storage_format} {self.dtype}; {remedy}, or read `buffer`"
            )
        memory = memory_of("buffer", self.buffer)
        data = np.asarray(_Bytes(memory))
        if 0 in self.shape:
            return np.empty(self.shape, dtype)
        axes = zip(self.shape, self.strides, strict=True)
        strides = [stride * dtype.itemsize * (size > 1) for size, stride in axes]
        return np.ndarray(self.shape, dtype, data, self.offset * dtype.itemsize, strides)


class _Bytes:
    def __init__(self, memory: View) -> None:
        self.owner = memory.owner
        self.__array_interface__ = {
            "version": 3,
            "typestr": "|u1",
            "shape": (memory.capacity,),
            "data": (memory.address, memory.read_only),
        }


def view_of_tensor(name: str, tensor: TensorLike) -> View:
    """The address is read now, since a torch buffer may have moved."""
    if isinstance(tensor, View):
        return tensor
    if not isinstance(tensor, Tensor):
        return view_of(name, tensor)
    return View(
        tensor.dtype,
        tensor.format,
        tensor.storage_format,
        tensor.offset,
        tensor.shape,
        tensor.strides,
        tensor.storage_shape,
        *(fastcall.dense_memory(tensor.buffer) or _any_memory(name, tensor.buffer)),
    )


def _any_memory(name: str, buffer: Any) -> tuple[int, int, bool, object]:
    memory = memory_of(name, buffer)
    return memory.address, memory.capacity, memory.read_only, memory.owner


def is_tensor(value: object) -> bool:
    return isinstance(value, Tensor | View) or is_array(value)


def require_tensor(api: str, name: str, tensor: TensorLike) -> View:
    """For a function that must see its argument before it calls `api`, and refuses as `api`."""
    with refusing_as(api):
        if not is_tensor(tensor):
            raise invalid(f"{name} is a {type(tensor).__name__}; expected a tensor")
        return view_of_tensor(name, tensor)


def _integers(name: str, values: Sequence[int]) -> Shape:
    try:
        integers = tuple(map(operator.index, islice(values, lib.MAX_RANK + 1)))
    except TypeError:
        raise invalid(f"{name} is {values!r:.80}; expected integers") from None
    if len(integers) > lib.MAX_RANK:
        raise invalid(f"{name} has too many entries; the most is {lib.MAX_RANK}")
    if any(abs(integer) >= 2**63 for integer in integers):
        raise invalid(f"{name} {list(integers)} overflows 64 bits")
    return integers


def _sizes(name: str, values: Sequence[int]) -> Shape:
    sizes = _integers(name, values)
    if min(sizes, default=0) < 0:
        raise invalid(f"{name} is {list(sizes)}; no size may be negative")
    return sizes
