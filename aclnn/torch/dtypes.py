"""The dtype codes of torch_npu's operators, and the tensors that carry dtypes which torch lacks."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import torch

from aclnn.api.dtypes import torch_dtype
from aclnn.api.views import View, view_of
from executor import DType

#: A torch_npu dtype constant is this plus the aclDataType.
NPU_CODE_BASE = 256

# An `int` parameter receives a torch.dtype as its ScalarType number.
UINT8, INT8, INT32, FLOAT8_E5M2, FLOAT8_E4M3FN = 0, 1, 3, 23, 24
QINT8, QUINT8, QINT32, QUINT4X2 = 12, 13, 14, 16
_SCALAR_TYPES = {
    UINT8: DType.UINT8,
    INT8: DType.INT8,
    2: DType.INT16,
    INT32: DType.INT32,
    4: DType.INT64,
    5: DType.FLOAT16,
    6: DType.FLOAT,
    7: DType.DOUBLE,
    8: DType.COMPLEX32,
    9: DType.COMPLEX64,
    10: DType.COMPLEX128,
    11: DType.BOOL,
    15: DType.BF16,
    FLOAT8_E5M2: DType.FLOAT8_E5M2,
    FLOAT8_E4M3FN: DType.FLOAT8_E4M3FN,
    27: DType.UINT16,
    28: DType.UINT32,
    29: DType.UINT64,
    44: DType.FLOAT8_E8M0,
    45: DType.FLOAT4_E2M1,
}
_QUANTIZED_NAMES = {QINT8: "qint8", QUINT8: "quint8", QINT32: "qint32", QUINT4X2: "quint4x2"}
_CODES = _SCALAR_TYPES | {npu + NPU_CODE_BASE: npu for npu in DType if npu is not DType.UNDEFINED}


def npu_code(dtype: DType) -> int:
    return NPU_CODE_BASE + dtype


def describe_code(code: int) -> str:
    if code in _QUANTIZED_NAMES:
        return f"torch.{_QUANTIZED_NAMES[code]}"
    return f"{code} ({_CODES[code]})" if code in _CODES else str(code)


def dtype_of_code(name: str, code: int) -> DType:
    if code not in _CODES:
        raise RuntimeError(
            f"{name} is {describe_code(code)}, which names no aclDataType; expected a plain "
            "torch.dtype such as torch.int8, or a torch_npu constant such as torch_npu.hifloat8"
        )
    return _CODES[code]


class Labelled(NamedTuple):
    """A tensor whose bytes aclnn is to read as `dtype`."""

    tensor: torch.Tensor
    dtype: DType

    def view(self) -> View:
        view = view_of("a relabelled tensor", self.tensor)
        ratio = view.dtype.bits // self.dtype.bits
        if ratio == 1:
            return view._replace(dtype=self.dtype)
        shape, strides = list(view.shape), [stride * ratio for stride in view.strides]
        axis = packed_axis(self.tensor)
        shape[axis], strides[axis] = shape[axis] * ratio, 1
        return view._replace(
            dtype=self.dtype,
            shape=tuple(shape),
            strides=tuple(strides),
            storage_shape=(prod(view.storage_shape) * ratio,),
        )


def packed_axis(tensor: torch.Tensor) -> int:
    if is_transposed(tensor):
        return -2
    if not tensor.dim() or (tensor.stride(-1) != 1 and tensor.shape[-1] > 1):
        raise RuntimeError(
            f"a tensor of 4-bit elements has shape {list(tensor.shape)} and strides "
            f"{list(tensor.stride())}; one of its last two axes must be dense"
        )
    return -1


def is_transposed(tensor: torch.Tensor) -> bool:
    return bool(tensor.dim() >= 2 and not tensor.is_contiguous() and tensor.mT.is_contiguous())


def labelled(name: str, tensor: torch.Tensor | None, code: int | None) -> object:
    """An input as its `*_dtype` argument, `name`, says to read it."""
    if tensor is None or code is None:
        return tensor
    dtype = dtype_of_code(name, code)
    if dtype.bytes_for(1) != tensor.element_size():
        raise RuntimeError(
            f"{name} is {describe_code(code)}, and the tensor is {tensor.dtype}; the two must have "
            "the same item size"
        )
    return Labelled(tensor, dtype)


def new_tensor(like: torch.Tensor, shape: Sequence[int], dtype: torch.dtype) -> torch.Tensor:
    # torch parses separate sizes in half the time of a sequence.
    return like.new_empty(*shape, dtype=dtype) if shape else like.new_empty((), dtype=dtype)


def new_output(like: torch.Tensor, shape: list[int], dtype: DType) -> tuple[torch.Tensor, object]:
    """A result of `shape` elements, and the argument through which aclnn writes it."""
    native = None if dtype is DType.FLOAT8_E8M0 else torch_dtype(dtype)
    if native is not None:
        out = new_tensor(like, shape, native)
        return out, out
    if dtype is DType.INT4:
        out = new_packed(like, shape, torch.int32)
    elif dtype.bits == 4:
        out = new_packed(like, shape, torch.uint8)
    else:
        out = like.new_empty(shape, dtype=torch.uint8)
    return out, Labelled(out, dtype)


def new_packed(like: torch.Tensor, shape: list[int], carrier: torch.dtype) -> torch.Tensor:
    count = 2 * carrier.itemsize
    if not shape or shape[-1] % count:
        raise RuntimeError(
            f"a 4-bit result is packed {count} to each {carrier}, so the last axis of the input "
            f"{shape} must be divisible by {count}"
        )
    return like.new_empty([*shape[:-1], shape[-1] // count], dtype=carrier)
