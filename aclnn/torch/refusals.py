"""What the chip or the real torch_npu would refuse, though the CPU can do it."""

from __future__ import annotations

from functools import cache

import torch

from aclnn.api.calls import Executor
from aclnn.api.failures import last_failure
from aclnn.api.settings import get_soc
from executor import AclnnError
from executor.status import PARAM_INVALID
from kernels_c import ffi, lib


def report(kind: str, operator: str, message: str) -> None:
    """A warning, once for each kind and operator; in strict mode, an error."""
    text = ffi.new("char[]", message.encode())
    if status := lib.aclnn_rt_warn(PARAM_INVALID, kind.encode(), operator.encode(), b"%s", text):
        raise last_failure(status)


def check_conversion(source: torch.Tensor, dtype: torch.dtype) -> None:
    """On the device, `to`, `copy_` and their kin have the pairs of dtypes that aclnnCast has."""
    is_converted = source.dtype != dtype and source.numel()
    if is_converted and (cause := _refusal(get_soc(), source.dtype, dtype)):
        report("refused-cast", f"{source.dtype} to {dtype}", cause)


def check_widening(source: torch.Tensor, dtype: torch.dtype | None) -> None:
    """For a conversion that names no device."""
    if dtype == torch.float64 and source.dtype != dtype:
        advice = "call .cpu() first, or name the device too, as in .to('npu', torch.float64)"
        report("narrowed-cast", "double", f"torch_npu gives float32 instead; {advice}")


def check_memory_format(operator: object, memory_format: torch.memory_format | None) -> None:
    if memory_format in (torch.channels_last, torch.channels_last_3d):
        report("memory-format", str(operator), f"torch_npu makes no tensor in {memory_format}")


@cache
def _refusal(soc: str, source: torch.dtype, target: torch.dtype) -> str:
    x, out = (torch.empty(2, dtype=each, device="cpu") for each in (source, target))
    try:
        Executor("aclnnCast", (x, target, out))
    except AclnnError as refusal:
        return f"{soc} cannot convert this on the device ({refusal}); convert it on the CPU"
    return ""
