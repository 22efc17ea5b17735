"""npu_format_cast. A format is a tag on the storage; the bytes always stay in ND order."""

from __future__ import annotations

from typing import Any
from warnings import warn

import torch

from aclnn.api.calls import query
from aclnn.api.settings import current_chip
from aclnn.torch.dtypes import Labelled, dtype_of_code, is_transposed, labelled
from aclnn.torch.refusals import report
from aclnn.torch.registry import DEFINED_ELSEWHERE, Compute, operator
from executor import Chip, Format

_OPTIONS = "*, int? customize_dtype=None, int? input_dtype=None"
# Leaving a blocked format for a plain one gives the plain one that it was made from.
_BASES = {
    **dict.fromkeys((Format.NC1HWC0, Format.FRACTAL_Z), Format.NCHW),
    **dict.fromkeys((Format.NDC1HWC0, Format.FRACTAL_Z_3D), Format.NCDHW),
}


class Config:
    """`torch.npu.config`. Blocked formats are made unless the program itself forbids them."""

    allow_internal_format = False

    def __repr__(self) -> str:
        return f"<torch.npu.config allow_internal_format={self.allow_internal_format}>"

    @property
    def forbids_blocked_formats(self) -> bool:
        return not vars(self).get("allow_internal_format", True)


config = Config()


def format_of(tensor: torch.Tensor) -> Format:
    return getattr(tensor.untyped_storage(), "npu_format", Format.ND)


def copy_tag(source: torch.UntypedStorage, target: torch.UntypedStorage) -> None:
    target.npu_format = getattr(source, "npu_format", Format.ND)
    target.npu_matrix = getattr(source, "npu_matrix", None)


def is_as_cast(tensor: torch.Tensor) -> bool:
    """Whether a view shows all the matrices that were cast, as they were or transposed."""
    storage = tensor.untyped_storage()
    is_dense = tensor.is_contiguous() or is_transposed(tensor)
    is_whole = is_dense and tensor.nbytes >= storage.nbytes()
    return is_whole and (1 in tensor.shape[-2:] or _matrix(tensor) == storage.npu_matrix)


def _matrix(tensor: torch.Tensor) -> tuple[int, int]:
    """Its rows in memory, and the bytes of each, which a view as another dtype keeps."""
    shape: list[int] = [1, 1, *(tensor.mT if is_transposed(tensor) else tensor).shape]
    rows, columns = shape[-2:]
    return rows, columns * tensor.element_size()


def _require_format(acl_format: int) -> Format:
    wanted = Format(acl_format)
    if wanted is Format.UNDEFINED:
        raise RuntimeError(f"acl_format is {acl_format}; expected a value of torch_npu.Format")
    return wanted


def _tag(out: torch.Tensor, source: torch.Tensor, wanted: Format, options: dict[str, Any]) -> None:
    out.untyped_storage().npu_format = _reached(source, wanted, **options)
    out.untyped_storage().npu_matrix = _matrix(out)


def _reached(
    tensor: torch.Tensor,
    wanted: Format,
    customize_dtype: int | None = None,
    input_dtype: int | None = None,
) -> Format:
    if not wanted.is_private:
        return _BASES.get(format_of(tensor), wanted)
    if wanted.is_nz and tensor.dim() < 2:
        return Format.ND
    # The 950 makes NZ weights whatever the setting says.
    if config.forbids_blocked_formats and current_chip() is not Chip.A950:
        warn(f"allow_internal_format is False, so the tensor is not made {wanted}", stacklevel=2)
        return _BASES.get(wanted, Format.ND)
    try:
        _check_cast(tensor, wanted, customize_dtype, input_dtype)
    except RuntimeError as refusal:
        report("refused-format", "npu_format_cast", str(refusal))
    return wanted


def _check_cast(tensor: torch.Tensor, wanted: Format, other: int | None, label: int | None) -> None:
    beside = -1 if other is None else int(dtype_of_code("customize_dtype", other))
    source = labelled("input_dtype", tensor, label)
    # Elsewhere, what this API refuses goes to an older operator, which may take it.
    if current_chip() is Chip.A950 and wanted is Format.FRACTAL_NZ:
        described = source.view() if isinstance(source, Labelled) else source
        query("aclnnNpuFormatCastCalculateSizeAndFormat", described, int(wanted), beside)


# The overloads that take a tensor come first, or torch would read a small one as a number.
@operator(f"npu::npu_format_cast.Tensor(Tensor self, Tensor dst, {_OPTIONS}) -> Tensor")
def npu_format_cast_like(
    compute: Compute, self: torch.Tensor, dst: torch.Tensor, **options: Any
) -> Any:
    return npu_format_cast(compute, self, format_of(dst), **options)


@operator(f"npu::npu_format_cast(Tensor self, int acl_format, {_OPTIONS}) -> Tensor")
def npu_format_cast(compute: Compute, self: torch.Tensor, acl_format: int, **options: Any) -> Any:
    out = self.clone(memory_format=torch.contiguous_format)
    compute(_tag, out, self, _require_format(acl_format), options)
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
def npu_format_cast_(compute: Compute, self: torch.Tensor, acl_format: int, **options: Any) -> Any:
    compute(_tag, self, self, _require_format(acl_format), options)
    return self


@operator("npu::get_npu_format(Tensor self) -> int")
def get_npu_format(compute: Compute, self: torch.Tensor) -> int:
    return int(format_of(self))


def _pass_gradient(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
    return gradient, None


if not DEFINED_ELSEWHERE:
    for _name in "npu::npu_format_cast", "npu::npu_format_cast.Tensor":
        torch.library.register_autograd(_name, _pass_gradient)
