"""npu_dtype_cast."""

from __future__ import annotations

from typing import Any

import torch

from aclnn.torch.calls import call_aclnn
from aclnn.torch.dtypes import Labelled, dtype_of_code, labelled, new_output, packed_axis
from aclnn.torch.registry import DEFINED_ELSEWHERE, Compute, operator


@operator("npu::npu_dtype_cast(Tensor self, int dtype, int? input_dtype=None) -> Tensor")
def npu_dtype_cast(
    compute: Compute, self: torch.Tensor, dtype: int, input_dtype: int | None = None
) -> torch.Tensor:
    source, shape = labelled("input_dtype", self, input_dtype), list(self.shape)
    if isinstance(source, Labelled) and source.dtype.bits == 4:
        shape[packed_axis(self)] *= 2
    target = dtype_of_code("dtype", dtype)
    out, written = new_output(self, shape, target)
    compute(call_aclnn, "aclnnCast", source, target, written)
    return out


def _remember_dtype(ctx: Any, inputs: tuple[Any, ...], output: torch.Tensor) -> None:
    ctx.dtype = inputs[0].dtype


def _cast_back(ctx: Any, gradient: torch.Tensor) -> tuple[Any, ...]:
    return torch.ops.npu.npu_dtype_cast(gradient, ctx.dtype), None, None


if not DEFINED_ELSEWHERE:
    torch.library.register_autograd(
        "npu::npu_dtype_cast", _cast_back, setup_context=_remember_dtype
    )
