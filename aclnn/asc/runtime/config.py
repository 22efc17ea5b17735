"""The choice of backend and chip. Both backends mean the simulator."""

import importlib.util
from enum import Enum

from aclnn.asc.lib import runtime
from aclnn.asc.lib.runtime import Platform

__all__ = ["Backend", "KernelType", "Platform", "set_platform"]


class Backend(Enum):
    Model = "Model"
    NPU = "NPU"


class KernelType(Enum):
    AIV_ONLY = 0
    AIC_ONLY = 1
    MIX_AIV_HARD_SYNC = 2
    MIX_AIC_HARD_SYNC = 3
    MIX_AIV_1_0 = 4
    MIX_AIC_1_0 = 5
    MIX_AIC_1_1 = 6
    MIX_AIC_1_2 = 7


def set_platform(
    backend: Backend | str,
    soc_version: Platform | str | None = None,
    device_id: int | None = None,
    check: bool = True,
) -> None:
    """Backend.NPU also switches on torch's `npu` device, which pyasc programs take for granted."""
    backend = Backend(backend)
    platform = None if soc_version is None else Platform(soc_version)
    if device_id is not None:
        runtime.set_device(device_id)
    runtime.set_soc_version(platform)
    if backend is Backend.Model:
        runtime.use_model()
        return
    runtime.use_npu()
    if importlib.util.find_spec("torch") is None:
        return
    # `import torch` has added the device already if Huawei's torch_npu is installed.
    if not hasattr(importlib.import_module("torch"), "npu"):
        importlib.import_module("aclnn.torch").stand_in()
