"""npu_quant_matmul and npu_trans_quant_param."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from aclnn.api.calls import Executor
from aclnn.api.views import View, view_of
from aclnn.torch.calls import call_aclnn, call_ignoring_formats, check_plain_formats
from aclnn.torch.dtypes import Labelled, dtype_of_code, is_transposed, labelled, new_output
from aclnn.torch.formats import format_of, is_as_cast
from aclnn.torch.refusals import report
from aclnn.torch.registry import Compute, operator
from executor import DType, Format
from executor.fractal_nz import block_width, blocked_shape

_LARGEST_GROUP = 65535
_UNKNOWN_CAPACITY = -1


@operator(
    "npu::npu_trans_quant_param(Tensor scale, Tensor? offset=None, int? round_mode=0) -> Tensor"
)
def npu_trans_quant_param(
    compute: Compute,
    scale: torch.Tensor,
    offset: torch.Tensor | None = None,
    round_mode: int | None = 0,
) -> torch.Tensor:
    shape = scale.shape
    if scale.dim() == 1 and offset is not None and offset.dim() and shape[0] <= offset.shape[0]:
        shape = offset.shape
    out = scale.new_empty(shape, dtype=torch.int64)
    compute(call_aclnn, "aclnnTransQuantParamV3", scale, offset, round_mode or 0, out)
    return out


@operator(
    "npu::npu_quant_matmul(Tensor x1, Tensor x2, Tensor scale, *, Tensor? offset=None, "
    "Tensor? pertoken_scale=None, Tensor? bias=None, int? output_dtype=None, int? x1_dtype=None, "
    "int? x2_dtype=None, int? pertoken_scale_dtype=None, int? scale_dtype=None, "
    "int[]? group_sizes=None, Tensor? y_scale=None) -> Tensor"
)
def npu_quant_matmul(
    compute: Compute,
    x1: torch.Tensor,
    x2: torch.Tensor,
    scale: torch.Tensor,
    *,
    offset: torch.Tensor | None = None,
    pertoken_scale: torch.Tensor | None = None,
    bias: torch.Tensor | None = None,
    output_dtype: int | None = None,
    x1_dtype: int | None = None,
    x2_dtype: int | None = None,
    pertoken_scale_dtype: int | None = None,
    scale_dtype: int | None = None,
    group_sizes: Sequence[int] | None = None,
    y_scale: torch.Tensor | None = None,
) -> torch.Tensor:
    target = DType.INT8 if output_dtype is None else dtype_of_code("output_dtype", output_dtype)
    left, right = labelled("x1_dtype", x1, x1_dtype), labelled("x2_dtype", x2, x2_dtype)
    out, written = new_output(x1, _output_shape(x1, x2, _is_4_bit(left), _is_4_bit(right)), target)
    is_a8w4 = x1.dtype == torch.int8 and x2.dtype == torch.int32

    x2_scale = labelled("scale_dtype", scale, scale_dtype)
    if pertoken_scale is None and scale.dtype == torch.float32 and target is not DType.INT32:
        is_plain = x1_dtype is None and x1.dtype in (torch.int8, torch.int32) and not is_a8w4
        if not (is_plain and target is DType.BF16):
            x2_scale = npu_trans_quant_param(compute, scale, offset)

    x1_scale = labelled("pertoken_scale_dtype", pertoken_scale, pertoken_scale_dtype)
    offsets = (None, None, offset) if is_a8w4 else (None, offset, None)
    inputs = left, right, x1_scale, x2_scale, y_scale, *offsets, bias
    arguments = *inputs, False, False, _group_size(group_sizes), written
    compute(_multiply, x2, list(arguments))
    return out


def _multiply(x2: torch.Tensor, arguments: list[Any]) -> None:
    """A weight that is tagged NZ has ND bytes here, but is held to the rules of its own API."""
    left, right, *others = arguments
    tag = format_of(x2)
    check_plain_formats("npu_quant_matmul", left, None if tag.is_nz else right, *others)
    if tag.is_nz:
        weight = _as_blocked(x2, right, tag)
        call_ignoring_formats("aclnnQuantMatmulWeightNz", left, weight, *others, phases=Executor)
        # Only that API takes the scales as a row.
        scale = arguments[3]
        if isinstance(scale, torch.Tensor) and scale.dim() == 2 and len(scale) == 1:
            arguments[3] = scale if x2.dtype != torch.int8 else scale[0]
    call_ignoring_formats("aclnnQuantMatmulV5", *arguments)


def _as_blocked(x2: torch.Tensor, operand: object, tag: Format) -> View:
    if not is_as_cast(x2):
        report(
            "nz-slice",
            "npu_quant_matmul",
            f"x2 {list(x2.shape)} is a slice or a reshaped view of an NZ weight, whose blocks the "
            "chip would misread; slice or reshape the weight first, and then cast it",
        )
    weight = operand.view() if isinstance(operand, Labelled) else view_of("x2", x2)
    *batch, k, n = weight.shape
    stored = (*batch, n, k) if is_transposed(x2) else weight.shape
    blocks = blocked_shape(stored, block_width(weight.dtype))
    return weight._replace(storage_format=tag, storage_shape=blocks, capacity=_UNKNOWN_CAPACITY)


def _is_4_bit(operand: object) -> bool:
    return isinstance(operand, Labelled) and operand.dtype.bits == 4


def _output_shape(
    x1: torch.Tensor, x2: torch.Tensor, x1_in_pairs: bool, x2_in_pairs: bool
) -> list[int]:
    shape1, shape2 = x1.shape, x2.shape
    if len(shape1) < 2 or len(shape2) < 2:
        raise RuntimeError(f"x1 is {list(shape1)} and x2 {list(shape2)}; both need rank 2 or more")
    m, n = shape1[-2], shape2[-1]
    if x1_in_pairs and is_transposed(x1):
        m *= 2
    if x2_in_pairs and not is_transposed(x2):
        n *= 2
    elif x2.dtype in (torch.int32, torch.float32) and (
        x1.dtype == torch.int8 or not is_transposed(x2)
    ):
        n *= 8
    batch = shape1[:-2] if len(shape2) == 2 else torch.broadcast_shapes(shape1[:-2], shape2[:-2])
    return [*batch, m, n]


def _group_size(sizes: Sequence[int] | None) -> int:
    if not sizes:
        return 0
    if len(sizes) != 3 or not all(0 <= size <= _LARGEST_GROUP for size in sizes):
        raise RuntimeError(
            f"group_sizes is {list(sizes)}; expected [m, n, k], each from 0 to {_LARGEST_GROUP}"
        )
    return sizes[0] << 32 | sizes[1] << 16 | sizes[2]
