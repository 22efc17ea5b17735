"""Finds the elements of a NumPy array, a torch tensor or a DLPack producer, without copying."""

from __future__ import annotations

import sys
from typing import Any, NamedTuple

import numpy as np

from aclnn.api.dtypes import known_dtype
from executor import DType, Format, invalid
from executor.tensor import Shape, dense_strides, is_dense, reach
from kernels_c import address_of, fastcall, ffi, lib


class View(NamedTuple):
    """A descriptor and its memory, in the order that kernels_c/python/arguments.c reads."""

    dtype: DType
    format: Format
    storage_format: Format
    offset: int
    shape: Shape
    strides: Shape
    storage_shape: Shape
    address: int
    capacity: int
    read_only: bool
    owner: object


def is_torch_tensor(value: object) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, getattr(torch, "Tensor", ()))


def is_array(value: object) -> bool:
    return hasattr(value, "__dlpack__") and not isinstance(value, type)


def view_of(name: str, array: Any) -> View:
    if isinstance(array, np.ndarray):
        return _view_of_numpy(name, array)
    return _view_of_torch(name, array) if is_torch_tensor(array) else _view_of_dlpack(name, array)


def memory_of(name: str, buffer: Any) -> View:
    """A dense array or a bytes-like object, whose address and capacity are then its bytes."""
    if not is_array(buffer):
        try:
            buffer = np.frombuffer(buffer, np.uint8)
        except (TypeError, ValueError, BufferError):
            found = type(buffer).__name__
            raise invalid(f"{name} is a {found}; expected a contiguous array or buffer") from None
    view = view_of(name, buffer)
    if not is_dense(view.shape, view.strides):
        raise invalid(f"{name} has strides {list(view.strides)}; expected contiguous memory")
    return view


def _view(
    name: str,
    dtype: DType,
    shape: Shape,
    strides: Shape,
    first: int,
    read_only: bool,
    owner: object,
) -> View:
    """The storage is taken to be just what the view spans, so that equal views share a plan."""
    if len(shape) > lib.MAX_RANK:
        raise invalid(f"{name} has rank {len(shape)}; no tensor has more than {lib.MAX_RANK}")
    low, high = reach(shape, strides)
    size = dtype.bits // 8
    if (high - low) * size >= 2**63:
        raise invalid(f"the size of {name} overflows: shape {list(shape)}, strides {list(strides)}")
    memory = first + low * size, (high - low) * size, read_only, owner
    return View(dtype, Format.ND, Format.ND, -low, shape, strides, (high - low,), *memory)


def _require_inside(name: str, view: View, start: int, size: int) -> View:
    before = view.address - start
    if view.capacity and (before < 0 or before + view.capacity > size):
        raise invalid(
            f"{name} covers bytes {before} to {before + view.capacity} of a buffer of {size} "
            "bytes; check its shape and strides"
        )
    return view


def _element_type(name: str, foreign: object) -> DType:
    dtype = known_dtype(foreign)
    if dtype is None:
        raise invalid(f"{name} has dtype {foreign}, which is no aclDataType; convert it first")
    if dtype.bits % 8:
        raise invalid(
            f"{name} holds each {foreign} in a byte of its own, and {dtype} is packed; pack it and "
            "use aclnn.Tensor.from_buffer"
        )
    return dtype


def _view_of_numpy(name: str, array: np.ndarray[Any, Any]) -> View:
    if isinstance(array, getattr(sys.modules.get("numpy.ma"), "MaskedArray", ())):
        raise invalid(f"{name} is a masked array, and no API reads a mask; pass its filled()")
    if not array.dtype.isnative:
        raise invalid(f"{name} is byte-swapped; convert it with astype(dtype.newbyteorder('='))")
    dtype, size = _element_type(name, array.dtype), array.itemsize
    if any(step % size and n > 1 for n, step in zip(array.shape, array.strides, strict=True)):
        raise invalid(
            f"{name} has byte strides {array.strides}, which are no whole elements; copy it"
        )
    strides = tuple(stride // size for stride in array.strides)
    view = _view(
        name, dtype, array.shape, strides, array.ctypes.data, not array.flags.writeable, array
    )
    root = _root_array(array)
    low, high = reach(root.shape, root.strides)
    return _require_inside(name, view, root.ctypes.data + low, high - low + root.itemsize - 1)


def _root_array(array: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
    """The array that this one is a view of, even through as_strided, which checks nothing."""
    link: object = array
    while (link := getattr(link, "base", None)) is not None:
        if isinstance(link, np.ndarray):
            array = link
    return array


def _view_of_torch(name: str, tensor: Any) -> View:
    if not tensor.is_cpu:
        raise invalid(f"{name} is on the device {tensor.device}; move it to the CPU")
    if tensor.is_nested:
        raise invalid(f"{name} is a nested tensor; expected a dense, strided one")
    if tensor.is_neg() or tensor.is_conj():
        raise invalid(f"{name} is a lazy view; call resolve_neg() and resolve_conj() first")
    dtype = _element_type(name, tensor.dtype)
    try:
        storage, layout = tensor.untyped_storage(), (tuple(tensor.shape), tensor.stride())
        start = storage.data_ptr()
    except RuntimeError:
        raise invalid(f"{name} has no plain memory; expected a dense, strided tensor") from None
    first = start + tensor.storage_offset() * (dtype.bits // 8)
    view = _view(name, dtype, *layout, first, False, storage)
    return _require_inside(name, view, start, storage.nbytes() if start else 0)


# By DLDataTypeCode. The first six take their width from the tensor.
_DLPACK_NAMES = {0: "int{}", 1: "uint{}", 2: "float{}", 4: "bfloat{}", 5: "complex{}", 6: "bool"}
_DLPACK_NAMES |= {10: "float8_e4m3fn", 12: "float8_e5m2", 14: "float8_e8m0fnu"}
_DLPACK_CPU = 1
_DLPACK_READ_ONLY_OR_COPIED = 0b11


def _view_of_dlpack(name: str, producer: Any) -> View:
    try:
        try:
            capsule = producer.__dlpack__(max_version=(1, 0))
        except TypeError:
            capsule = producer.__dlpack__()
        kind, address = fastcall.capsule_address(capsule)
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise invalid(f"{name} could not be exported through DLPack: {error}") from None
    if (
        kind == "dltensor_versioned"
        and (managed := ffi.cast("dlpack_versioned *", address)).major == 1
    ):
        tensor, read_only = managed.tensor, bool(managed.flags & _DLPACK_READ_ONLY_OR_COPIED)
    elif kind == "dltensor":
        tensor, read_only = ffi.cast("dlpack_tensor *", address), False
    else:
        raise invalid(f"{name} gave a capsule that is no unused DLPack 0.x or 1.x tensor")
    if tensor.device_type != _DLPACK_CPU:
        raise invalid(f"{name} is on DLPack device type {tensor.device_type}; move it to the CPU")
    known = _DLPACK_NAMES.get(tensor.type_code) if tensor.lanes == 1 else None
    dtype = _element_type(name, (known or f"DLPack code {tensor.type_code}").format(tensor.bits))
    shape = tuple(tensor.shape[axis] for axis in range(tensor.rank))
    strides = dense_strides(shape)
    if tensor.strides:
        strides = tuple(tensor.strides[axis] for axis in range(tensor.rank))
    first = address_of(tensor.data) + tensor.byte_offset
    return _view(name, dtype, shape, strides, first, read_only, capsule)
