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


@cache
def _refusal(soc: str, source: torch.dtype, target: torch.dtype) -> str:
    x, out = (torch.empty(2, dtype=each, device="cpu") for each in (source, target))
    try:
        Executor("aclnnCast", (x, target, out))
    except AclnnError as refusal:
        return f"{soc} cannot convert this on the device ({refusal}); convert it on the CPU"
    return ""
