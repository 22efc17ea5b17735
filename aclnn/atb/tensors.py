"""ATB's tensors: a dtype, a shape and a format over dense memory."""

from __future__ import annotations

from dataclasses import dataclass
from math import prod
from operator import index

from aclnn.api.dtypes import as_dtype
from aclnn.api.tensor import Tensor, TensorLike, view_of_tensor
from aclnn.api.views import View, is_array
from aclnn.atb.status import AtbError, Status, invalid_param
from executor import AclnnError, DType, Format
from executor.tensor import Shape, dense_strides, is_dense

MAX_RANK = 8
_LARGEST_BYTES = 256 * 2**30


@dataclass(frozen=True)
class TensorDesc:
    """`dtype` may be given as an ACL_* constant, a NumPy or torch dtype, or a name."""

    dtype: DType
    shape: Shape
    format: Format = Format.ND

    def __post_init__(self) -> None:
        object.__setattr__(self, "dtype", as_dtype(self.dtype))
        object.__setattr__(self, "shape", tuple(map(index, self.shape)))
        object.__setattr__(self, "format", Format(self.format))

    def __str__(self) -> str:
        return f"{self.dtype} {list(self.shape)}" + f" {self.format}" * (self.format != Format.ND)

    @classmethod
    def of(cls, tensor: TensorLike) -> TensorDesc:
        return describe(read_tensor("the tensor", tensor))

    @property
    def is_empty(self) -> bool:
        """To ATB, a tensor with no axes has no element."""
        return not self.shape or 0 in self.shape

    @property
    def data_size(self) -> int:
        return 0 if self.is_empty else self.dtype.bytes_for(prod(self.shape))


_NO_TENSOR = TensorDesc(DType.UNDEFINED, ())


def read_tensor(name: str, tensor: TensorLike | None) -> View | None:
    if tensor is None:
        return None
    if not isinstance(tensor, Tensor) and not is_array(tensor):
        raise invalid_param(f"{name} is a {type(tensor).__name__}; expected a tensor")
    try:
        view = view_of_tensor(name, tensor)
    except AclnnError as error:
        raise invalid_param(error.message) from None
    if not is_dense(view.shape, view.strides):
        raise invalid_param(f"{name} is not contiguous, and ATB's tensors have no strides")
    return view


def describe(view: View | None) -> TensorDesc:
    return TensorDesc(view.dtype, view.shape, view.storage_format) if view else _NO_TENSOR


def seen_as(view: View | None, desc: TensorDesc) -> View | None:
    """The memory of `view`, which has the size of `desc`, with the dtype and shape of `desc`."""
    if view is None or desc.is_empty:
        return None
    start = view.dtype.bytes_for(view.offset)
    shape = desc.shape
    memory = view.address + start, view.capacity - start, view.read_only, view.owner
    return View(
        desc.dtype, Format.ND, Format.ND, 0, shape, dense_strides(shape), (prod(shape),), *memory
    )


def check_extent(name: str, desc: TensorDesc) -> None:
    if not 1 <= len(desc.shape) <= MAX_RANK:
        message = f"{name} has rank {len(desc.shape)}; expected 1 to {MAX_RANK}"
        raise AtbError(Status.ERROR_INVALID_TENSOR_DIM, message)
    if min(desc.shape) <= 0 or desc.data_size > _LARGEST_BYTES:
        message = f"{name} is {desc}; expected at least one element and at most 256 GiB"
        raise AtbError(Status.ERROR_INVALID_TENSOR_SIZE, message)
