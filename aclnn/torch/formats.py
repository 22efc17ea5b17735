"""npu_format_cast. A format is a tag on the storage; the bytes always stay in ND order."""

from __future__ import annotations

from typing import Any

import torch

from aclnn.torch.registry import DEFINED_ELSEWHERE, Compute, operator
from executor import Format

_OPTIONS = "*, int? customize_dtype=None, int? input_dtype=None"


def format_of(tensor: torch.Tensor) -> Format:
    return getattr(tensor.untyped_storage(), "npu_format", Format.ND)


def copy_tag(source: torch.UntypedStorage, target: torch.UntypedStorage) -> None:
    target.npu_format = getattr(source, "npu_format", Format.ND)


def _reachable(tensor: torch.Tensor, acl_format: int) -> Format:
    wanted = Format(acl_format)
    if wanted is Format.UNDEFINED:
        raise RuntimeError(f"acl_format is {acl_format}; expected a value of torch_npu.Format")
    return Format.ND if "NZ" in wanted.name and tensor.dim() < 2 else wanted


def _tag(tensor: torch.Tensor, acl_format: Format) -> None:
    tensor.untyped_storage().npu_format = acl_format


# The overloads that take a tensor come first, or torch would read a small one as a number.
@operator(f"npu::npu_format_cast.Tensor(Tensor self, Tensor dst, {_OPTIONS}) -> Tensor")
def npu_format_cast_like(compute: Compute, self: torch.Tensor, dst: torch.Tensor, **_: Any) -> Any:
    return npu_format_cast(compute, self, format_of(dst))


@operator(f"npu::npu_format_cast(Tensor self, int acl_format, {_OPTIONS}) -> Tensor")
def npu_format_cast(compute: Compute, self: torch.Tensor, acl_format: int, **_: Any) -> Any:
    out = self.clone(memory_format=torch.contiguous_format)
    compute(_tag, out, _reachable(self, acl_format))
    return out


@operator(f"npu::npu_format_cast_(Tensor(a!) self, Tensor src, {_OPTIONS}) -> Tensor(a!)")
def npu_format_cast_from(compute: Compute, self: torch.Tensor, src: torch.Tensor, **_: Any) -> Any:
    """`self` keeps its format, and takes the values of `src`."""
    if (self.shape, self.dtype) != (src.shape, src.dtype):
        raise RuntimeError(
            f"src is {src.dtype} {list(src.shape)}; expected {self.dtype} {list(self.shape)}"
        )
    compute(self.copy_, src)
    return self


@operator(
    f"npu::npu_format_cast_.acl_format(Tensor(a!) self, int acl_format, {_OPTIONS}) -> Tensor(a!)"
)
def npu_format_cast_(compute: Compute, self: torch.Tensor, acl_format: int, **_: Any) -> Any:
    compute(_tag, self, _reachable(self, acl_format))
    return self


@operator("npu::get_npu_format(Tensor self) -> int")
def get_npu_format(compute: Compute, self: torch.Tensor) -> int:
    return int(format_of(self))


def _pass_gradient(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
    return gradient, None


if not DEFINED_ELSEWHERE:
    for _name in "npu::npu_format_cast", "npu::npu_format_cast.Tensor":
        torch.library.register_autograd(_name, _pass_gradient)
