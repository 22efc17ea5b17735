"""Lets one-call functions take what NumPy and torch users type, where the chip would not."""

from math import prod
from typing import Any

import numpy as np

from aclnn.api.apply import call_with_output
from aclnn.api.dtypes import numpy_dtype
from aclnn.api.outputs import dtype_of, shape_of
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike, is_tensor, require_tensor
from aclnn.api.views import View
from executor import DType, invalid
from executor.dtypes import HALVES
from executor.status import refusing_as
from executor.tensor import Shape, dense_strides, is_dense

#: What NumPy makes of plain numbers, and no quantizer takes.
_NARROWED = {DType.DOUBLE: DType.FLOAT, DType.INT64: DType.INT32}


def as_factors(
    api: str, name: str, value: Any, stream: Stream | None, dtype: DType | None = DType.FLOAT
) -> TensorLike:
    """Scales or offsets as a tensor of rank 1 or more.

    Numbers, lists and wider floats become `dtype`. With None, integers are int32, others float32.
    """
    if value is None:
        return None
    if not is_tensor(value):
        return _from_numbers(api, name, value, dtype)
    found = dtype_of(value)
    is_too_wide = found is DType.DOUBLE or (found is DType.FLOAT and dtype in HALVES)
    if found is not None and (is_too_wide or (found is DType.INT64 and dtype is None)):
        target = _NARROWED[found] if dtype is None else dtype
        # By our own Cast, since work that is queued on the stream may still have to write it.
        value = call_with_output("aclnnCast", (value, target), None, stream)
    return value if shape_of(value) else as_vector(api, name, value)


def as_offsets(
    api: str, name: str, value: Any, scales: TensorLike, stream: Stream | None, dtype: DType | None
) -> TensorLike:
    """As `as_factors`, and one number goes with each of `scales`."""
    if isinstance(value, int | float | np.generic):
        value = np.full(shape_of(scales), value).tolist()
    return as_factors(api, name, value, stream, dtype)


def _from_numbers(api: str, name: str, value: Any, dtype: DType | None) -> TensorLike:
    try:
        numbers = np.array(value, ndmin=1)
    except ValueError:
        numbers = np.array(None)
    if numbers.dtype.kind not in "iufV":
        with refusing_as(api):
            raise invalid(f"{name} is {value!r:.80}; expected a tensor, a number or a list of them")
    if dtype is None:
        is_whole = numbers.dtype.kind in "iu" and (numbers.astype(np.int32) == numbers).all()
        dtype = DType.INT32 if is_whole else DType.FLOAT
    with np.errstate(over="ignore"):
        return numbers.astype(numpy_dtype(dtype) or np.float32)


def as_vector(api: str, name: str, tensor: TensorLike) -> TensorLike:
    """A tensor with at most one axis longer than 1, as a vector. Any other is left as it is."""
    if tensor is None or len(shape := shape_of(tensor)) == 1 or len(_long_axes(shape)) > 1:
        return tensor
    view = require_tensor(api, name, tensor)
    strides = [view.strides[axis] for axis in _long_axes(shape)] or [1]
    return view._replace(shape=(prod(shape),), strides=tuple(strides))


def axis_along(api: str, name: str, factors: TensorLike, axis: Any, default: int, rank: int) -> Any:
    """The axis along which `factors` would broadcast, if their shape says, as keepdims does."""
    shape = shape_of(factors)
    if len(shape) < 2 or len(long_axes := _long_axes(shape)) != 1:
        return axis
    found = long_axes[0] - len(shape)
    if axis not in (default, found, found + rank):
        with refusing_as(api):
            raise invalid(
                f"{name} {list(shape)} lies along axis {found + rank}, but axis is {axis}"
            )
    return found


def _long_axes(shape: Shape) -> list[int]:
    return [axis for axis, size in enumerate(shape) if size != 1]


def reshaped(api: str, name: str, tensor: TensorLike, shape: Shape, stream: Stream | None) -> View:
    """The same elements in another shape, copied first if they are not dense."""
    view = require_tensor(api, name, tensor)
    if not is_dense(view.shape, view.strides):
        copy = call_with_output("aclnnPermute", (tensor, range(len(view.shape))), None, stream)
        # The copy may be an array that only carries the dtype.
        view = require_tensor(api, name, copy)._replace(dtype=view.dtype)
    return view._replace(shape=shape, strides=dense_strides(shape))
