"""Allocates the results of one-call functions, of the same kind as the first input."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from aclnn.api.dtypes import HIFLOAT8_BYTES, carrier_of, known_dtype, numpy_dtype, torch_dtype
from aclnn.api.tensor import Tensor, TensorLike, view_of_tensor
from aclnn.api.views import View, is_array, is_torch_tensor
from executor import AclnnError, DType, Output
from executor.plan import LARGEST_SIZE
from executor.status import PARAM_INVALID, refusing_as
from executor.tensor import Shape
from kernels_c import lib

_DESCRIBED = (np.ndarray, Tensor, View)


def shape_of(tensor: TensorLike) -> Shape:
    """() for what cannot be read as a tensor, which the call then refuses by its name."""
    if isinstance(tensor, _DESCRIBED):
        return tensor.shape
    if is_torch_tensor(tensor) and not tensor.is_nested:
        return tuple(tensor.shape)
    view = _readable_view(tensor)
    return view.shape if view else ()


def dtype_of(tensor: TensorLike) -> DType | None:
    """None for what cannot be read as a tensor, which the call then refuses by its name."""
    if isinstance(tensor, _DESCRIBED) or is_torch_tensor(tensor):
        return known_dtype(tensor.dtype)
    view = _readable_view(tensor)
    return view.dtype if view else None


def _readable_view(tensor: TensorLike) -> View | None:
    try:
        return view_of_tensor("", tensor) if is_array(tensor) else None
    except AclnnError:
        return None


def prepare_output(
    api: str,
    out: TensorLike | None,
    like: TensorLike,
    dtype: DType,
    shape: Sequence[int] | None = None,
) -> tuple[Any, TensorLike]:
    """The result to return, and the argument through which the API writes it.

    The result is `out` if given, and else new, with `shape` or that of `like`. The two differ for a
    dtype that arrays lack: hifloat8 and fp4 are carried in uint8, and int4 in int32.
    """
    if out is None and type(like) is np.ndarray and (native := numpy_dtype(dtype)) is not None:
        try:
            out = np.empty(like.shape if shape is None else shape, native)
        except (MemoryError, ValueError) as error:
            raise _no_room(api, dtype, like.shape if shape is None else shape) from error
        return out, out
    if out is not None and carrier_of(dtype) is dtype:
        return out, out
    with refusing_as(api):
        if out is None:
            out = _allocate(api, like, dtype, shape_of(like) if shape is None else tuple(shape))
        return out, _reinterpreted("out", out, dtype)


def prepare_inferred(
    api: str, out: TensorLike | None, like: TensorLike, output: Output | None
) -> tuple[Any, TensorLike]:
    """As `prepare_output`. A result with a blocked format is an aclnn.Tensor."""
    if output is None:
        return out, out
    dtype, shape, layout, stored = output
    if out is None and stored is not None:
        buffer = new_bytes(api, dtype, stored)
        out = Tensor.from_buffer(buffer, dtype, shape, format=layout, storage_shape=stored)
    return prepare_output(api, out, like, dtype, shape)


def clear(result: Any) -> None:
    """Zeroes a new result that its API may leave unwritten."""
    (result.buffer if isinstance(result, Tensor) else result)[...] = 0


def new_bytes(api: str, dtype: DType, shape: Sequence[int]) -> np.ndarray[Any, Any]:
    """The buffer for an aclnn.Tensor result that is stored with `shape`."""
    try:
        return np.empty(dtype.bytes_for(prod(shape)), np.uint8)
    except (MemoryError, ValueError) as error:
        raise _no_room(api, dtype, shape) from error


def _no_room(api: str, dtype: DType, shape: Sequence[int]) -> AclnnError:
    size = dtype.bytes_for(prod(shape))
    result = f"the result, {dtype} {list(shape)}"
    if size > LARGEST_SIZE:
        return AclnnError(PARAM_INVALID, f"the size of {result}, overflows; check the shapes", api)
    return AclnnError(lib.STATUS_OUT_OF_MEMORY, f"no memory for {result}, of {size} bytes", api)


def split_outputs(api: str, out: object, count: int) -> Sequence[Any]:
    """The `out=` of a function with several results, as one entry for each."""
    if out is None:
        return [None] * count
    if not isinstance(out, tuple | list) or len(out) != count:
        raise AclnnError(PARAM_INVALID, f"out must be a tuple of {count} tensors", api)
    return out


def carried_as(api: str, name: str, tensor: TensorLike, dtype: DType) -> TensorLike:
    """An input that the caller says is `dtype`, which it must be or carry."""
    found = dtype_of(tensor)
    if found is None or found is dtype:
        return tensor
    if found is not carrier_of(dtype):
        raise AclnnError(PARAM_INVALID, f"{name} is {found}, which does not carry {dtype}", api)
    with refusing_as(api):
        plain = view_of_tensor(name, tensor) if isinstance(tensor, Tensor) else tensor
        return _reinterpreted(name, plain, dtype)


def _reinterpreted(name: str, array: TensorLike, dtype: DType) -> TensorLike:
    """`array` seen as the `dtype` that it carries; anything else is returned as it is."""
    carrier = carrier_of(dtype)
    if carrier is dtype or not (is_array(array) or isinstance(array, View)):
        return array
    if dtype is DType.HIFLOAT8 and type(array) is np.ndarray and array.dtype == np.uint8:
        return array.view(HIFLOAT8_BYTES)
    view = view_of_tensor(name, array)
    if view.dtype is not carrier:
        return array
    ratio = carrier.bits // dtype.bits
    if ratio == 1:
        return view._replace(dtype=dtype)
    if not view.shape or (view.strides[-1] != 1 and view.shape[-1] > 1 and 0 not in view.shape):
        raise AclnnError(PARAM_INVALID, f"{name} carries packed {dtype}, so its rows must be dense")
    return view._replace(
        dtype=dtype,
        offset=view.offset * ratio,
        shape=(*view.shape[:-1], view.shape[-1] * ratio),
        strides=(*(stride * ratio for stride in view.strides[:-1]), 1),
        storage_shape=(prod(view.storage_shape) * ratio,),
    )


def _allocate(api: str, like: TensorLike, dtype: DType, shape: Shape) -> Any:
    carrier = carrier_of(dtype)
    in_torch = is_torch_tensor(like)
    native = torch_dtype(carrier) if in_torch else numpy_dtype(carrier)
    if isinstance(like, Tensor) or native is None:
        return Tensor.from_buffer(new_bytes(api, dtype, shape), dtype, shape)
    ratio = carrier.bits // dtype.bits
    if ratio > 1:
        if not shape or shape[-1] % ratio:
            raise AclnnError(
                PARAM_INVALID,
                f"a {dtype} result of shape {list(shape)} is packed {ratio} to each {carrier}, so "
                f"its last dimension must be a multiple of {ratio}; or pass an aclnn.Tensor as out",
            )
        shape = (*shape[:-1], shape[-1] // ratio)
    try:
        if in_torch:
            return sys.modules["torch"].empty(shape, dtype=native, device="cpu")
        return np.empty(shape, native)
    except (MemoryError, RuntimeError, ValueError) as error:
        raise _no_room(api, carrier, shape) from error
