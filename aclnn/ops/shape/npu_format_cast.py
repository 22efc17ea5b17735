"""aclnnNpuFormatCast, and the function that gives its output's storage shape and format."""

from collections.abc import Sequence
from math import prod
from typing import Annotated

import aclnn.api.tensor
import l0op
from aclnn.api.calls import call, query
from aclnn.api.dtypes import DTypeLike, as_dtype
from aclnn.api.outputs import new_bytes
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike, require_tensor
from executor import (
    FLOAT4S,
    FLOATS,
    AclnnError,
    Chip,
    DType,
    Format,
    Int32,
    OpExecutor,
    Output,
    Query,
    Spec,
    Tensor,
    attribute,
    by_chip,
    checks,
    invalid,
    late_failure,
    not_implemented,
    reads,
    writes,
)
from executor.fractal_nz import block_width, blocked_shape
from executor.status import INNER_NULLPTR, PARAM_INVALID, RUNTIME_ERROR, refusing_as
from executor.tensor import Shape, dense_strides, is_dense
from l0op.elementwise.engine import copy_into

__all__ = ["aclnnNpuFormatCastCalculateSizeAndFormat", "npu_format_cast"]

_HEADER = "aclnn_npu_format_cast.h"
_CHIPS = (Chip.A950, Chip.A2)
_COMMON = (DType.INT8, DType.UINT8, *FLOATS, DType.INT32)
DTYPES = by_chip(
    a950=(*_COMMON, DType.FLOAT8_E4M3FN, DType.HIFLOAT8, *FLOAT4S), a2=(*_COMMON, DType.UINT32)
)
_CONVOLUTION_PAIRS = [
    {Format.NCHW, Format.NC1HWC0},
    {Format.NCHW, Format.FRACTAL_Z},
    {Format.NHWC, Format.NC1HWC0},
    {Format.HWCN, Format.FRACTAL_Z},
    {Format.NCDHW, Format.NDC1HWC0},
    {Format.NDHWC, Format.NDC1HWC0},
    {Format.NCDHW, Format.FRACTAL_Z_3D},
]


def _require_no_convolution_layout(source: Format, target: Format) -> None:
    if {source, target} in _CONVOLUTION_PAIRS:
        raise not_implemented(f"a conversion from {source} to {target}")


def _only_copies(source: Format, target: Format, chip: Chip) -> bool:
    """What torch_npu makes of a cast on Atlas A2, unless its internal formats are switched on.

    The chip refuses, and torch_npu then turns to the operator compiler, which we lack.
    """
    return chip is Chip.A2 and not source.is_private and target in (source, Format.ND)


class NpuFormatCastCalculateSizeAndFormat(Query):
    """The format, then the storage shape, for aclnnNpuFormatCast's dstTensor."""

    api = "aclnnNpuFormatCastCalculateSizeAndFormat"
    header = _HEADER
    takes_blocked_formats = True
    chips = _CHIPS
    null_status = PARAM_INVALID

    src_tensor: Annotated[Tensor, reads(DTYPES)]
    dst_format: Annotated[Int32, attribute("const int")]
    additional_dtype: Annotated[Int32, attribute("int")]

    def answer(self, chip: Chip) -> Sequence[int]:
        src, source, target = (
            self.src_tensor,
            self.src_tensor.storage_format,
            Format(self.dst_format),
        )
        checks.require_dtype(src, DTYPES[chip])
        other = src.dtype if self.additional_dtype == -1 else DType(self.additional_dtype)
        if other is DType.UNDEFINED:
            raise invalid(f"additionalDtype is {self.additional_dtype}; expected a dtype, or -1")
        if (source.is_nz and target is Format.ND) or _only_copies(source, target, chip):
            return [target, *src.shape]
        _require_no_convolution_layout(source, target)
        plain = [Format.ND, Format.NCL] + [Format.NCHW, Format.NCDHW] * (other is src.dtype)
        if target is not Format.FRACTAL_NZ or source not in plain:
            raise AclnnError(
                RUNTIME_ERROR,
                f"there is no conversion from {source} to {target}; expected "
                f"{checks.one_of(plain)} to FRACTAL_NZ, or FRACTAL_NZ to ND",
            )
        if src.is_empty:
            status = RUNTIME_ERROR if chip is Chip.A2 else PARAM_INVALID
            raise AclnnError(status, f"srcTensor {list(src.shape)} is empty")
        if chip is Chip.A950 and other is not src.dtype:
            target, width = _layout_beside(other, src)
        else:
            _check_plain_weight(src, chip)
            width = block_width(other)
        return [target, *blocked_shape(src.shape, width)]


def _check_plain_weight(src: Tensor, chip: Chip) -> None:
    checks.require_rank(src, 2, 6)
    if chip is Chip.A950 and src.dtype is DType.INT32:
        raise invalid("srcTensor is INT32, which needs an additionalDtype of FLOAT16, BF16 or INT8")
    if chip is Chip.A950 and src.dtype in FLOATS and src.shape[-2] == 1:
        raise invalid(f"srcTensor {list(src.shape)} has one row; a {src.dtype} weight needs more")


def _layout_beside(other: DType, src: Tensor) -> tuple[Format, int]:
    """The 950's format and C0 for a weight that meets an operand of another dtype."""
    allowed = [DType.FLOAT16, DType.BF16]
    allowed += [DType.FLOAT8_E4M3FN] * (src.dtype is not DType.INT32)
    allowed += [DType.INT8] * (src.dtype is not DType.FLOAT)
    checks.require_listed("additionalDtype", other, allowed)
    checks.require_rank(src, 2, 3)
    return (Format.FRACTAL_NZ_C0_16, 16) if other.bits == 16 else (Format.FRACTAL_NZ_C0_32, 32)


class NpuFormatCast(Spec):
    """Copies srcTensor to dstTensor, from ND to FRACTAL_NZ or back."""

    api = "aclnnNpuFormatCast"
    header = _HEADER
    takes_blocked_formats = True
    chips = _CHIPS
    null_status = INNER_NULLPTR

    src_tensor: Annotated[Tensor, reads(DTYPES)]
    dst_tensor: Annotated[Tensor, writes(DTYPES)]

    @property
    def _shape(self) -> Shape:
        """Callers often give an NZ tensor its blocked shape for a view; the ND one then tells."""
        src = self.src_tensor
        is_blocked_view = src.storage_format.is_nz and src.shape == src.storage_shape
        return self.dst_tensor.shape if is_blocked_view else src.shape

    def check(self, chip: Chip) -> None:
        src, dst = self.src_tensor, self.dst_tensor
        for tensor in src, dst:
            if not is_dense(tensor.shape, tensor.strides):
                raise invalid(
                    f"{tensor.name} has strides {list(tensor.strides)}; make it contiguous"
                )
            checks.require_dtype(tensor, DTYPES[chip])
        checks.require_same_dtype(dst, src)
        if _only_copies(src.storage_format, dst.storage_format, chip):
            checks.require_same_shape(dst, src)
            return
        _require_no_convolution_layout(src.storage_format, dst.storage_format)
        plain, blocked = (dst, src) if src.storage_format.is_private else (src, dst)
        if plain.storage_format.is_private or not blocked.storage_format.is_nz:
            raise invalid(
                f"srcTensor has format {src.storage_format} and dstTensor {dst.storage_format}; "
                "expected one to be ND and the other FRACTAL_NZ"
            )
        shape, stored = self._shape, blocked.storage_shape
        if not 2 <= len(shape) <= 6:
            raise invalid(f"srcTensor {list(shape)} has rank {len(shape)}; expected rank 2 to 6")
        width = stored[-1] if len(stored) >= 4 and stored[-1] else block_width(src.dtype)
        if stored != blocked_shape(shape, width):
            refusal = invalid if chip is Chip.A950 and blocked is src else late_failure
            raise refusal(
                f"{blocked.name} has storage shape {list(stored)}; expected "
                f"{list(blocked_shape(shape, width))} for {list(shape)}, as "
                "aclnnNpuFormatCastCalculateSizeAndFormat gives"
            )
        if plain.count != prod(shape):
            raise late_failure(f"dstTensor has shape {list(dst.shape)}; expected {list(shape)}")

    def infer_outputs(self, chip: Chip) -> list[Output | None]:
        """The other of ND and FRACTAL_NZ."""
        src = self.src_tensor
        if src.storage_format.is_private:
            return [Output(src.dtype, src.shape)]
        checks.require_rank(src, 2, 6)
        stored = blocked_shape(src.shape, block_width(src.dtype))
        return [Output(src.dtype, src.shape, Format.FRACTAL_NZ, stored)]

    def plan(self, executor: OpExecutor) -> None:
        shape, dst = self._shape, self.dst_tensor
        if 0 in shape:
            return
        if _only_copies(self.src_tensor.storage_format, dst.storage_format, executor.chip):
            copy_into("Identity", self.src_tensor, dst, executor)
            return
        if executor.chip is Chip.A950 and self.src_tensor.storage_format is Format.FRACTAL_NZ:
            _warn_if_the_950_cannot_unblock(self.src_tensor, executor)
        src = self.src_tensor.viewed(shape, dense_strides(shape))
        if dst.shape != shape:
            dst = executor.retag(dst, shape=shape)
        width = dst.storage_shape[-1] if dst.storage_format.is_nz else None
        l0op.view_copy(l0op.trans_data(src, dst.storage_format, executor, width), dst, executor)


def _warn_if_the_950_cannot_unblock(src: Tensor, executor: OpExecutor) -> None:
    width, usual = src.storage_shape[-1], block_width(src.dtype)
    if src.dtype is DType.HIFLOAT8:
        message = f"{executor.chip} cannot convert HIFLOAT8 from FRACTAL_NZ; describe it as UINT8"
        executor.warn("nz-dtype", message)
    elif width != usual:
        found = f"srcTensor is {src.dtype} in blocks {width} wide"
        executor.warn("nz-width", f"{found}; {executor.chip} takes FRACTAL_NZ only with {usual}")


def aclnnNpuFormatCastCalculateSizeAndFormat(
    srcTensor: TensorLike, dstFormat: int, additionalDtype: DTypeLike = -1
) -> tuple[Shape, Format]:
    """dstShape and actualFormat. `additionalDtype` is that of the other matmul operand, or -1."""
    api = "aclnnNpuFormatCastCalculateSizeAndFormat"
    other = additionalDtype if isinstance(additionalDtype, int) else as_dtype(additionalDtype, api)
    actual_format, *shape = query(api, srcTensor, dstFormat, other)
    return tuple(shape), Format(actual_format)


def npu_format_cast(
    x: TensorLike,
    format: int | str = Format.FRACTAL_NZ,
    additional_dtype: DTypeLike = -1,
    *,
    out: TensorLike | None = None,
    stream: Stream | None = None,
) -> TensorLike:
    """aclnnNpuFormatCast in one call. A new result is an aclnn.Tensor, since arrays have no format.

    `additional_dtype` is that of the other matmul operand, if it differs from the weight's.
    """
    if out is None:
        if isinstance(format, str):
            format = _format_named(format)
        view = require_tensor("aclnnNpuFormatCast", "srcTensor", x)
        stored, format = aclnnNpuFormatCastCalculateSizeAndFormat(x, format, additional_dtype)
        buffer = new_bytes("aclnnNpuFormatCast", view.dtype, stored)
        out = aclnn.api.tensor.Tensor.from_buffer(
            buffer, view.dtype, view.shape, format=format, storage_shape=stored
        )
    call("aclnnNpuFormatCast", (x, out), stream)
    return out


def _format_named(name: str) -> Format:
    found = Format.__members__.get("FRACTAL_NZ" if name.upper() == "NZ" else name.upper())
    if found is None:
        with refusing_as("aclnnNpuFormatCast"):
            raise invalid(f"format is {name!r:.80}; expected a name such as 'ND' or 'FRACTAL_NZ'")
    return found
