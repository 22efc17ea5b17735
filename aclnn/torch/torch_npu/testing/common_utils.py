"""`torch_npu.testing.common_utils`."""

from __future__ import annotations

import unittest
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import numpy as np
import torch

from aclnn.torch.torch_npu import npu


def get_npu_device() -> str:
    return "npu:0"


def create_common_tensor(
    item: Sequence[Any], minValue: float, maxValue: float, device: Any = None
) -> tuple[torch.Tensor, torch.Tensor]:
    """Uniform values on the CPU and the npu. `item` is a NumPy dtype, a format or -1, a shape."""
    dtype, npu_format, shape = item[:3]
    on_cpu = torch.from_numpy(np.random.uniform(minValue, maxValue, shape).astype(dtype))
    on_npu = on_cpu.to(device or get_npu_device())
    if npu_format != -1:
        on_npu = torch.ops.npu.npu_format_cast(on_npu, npu_format)
    return on_cpu, on_npu


class SupportedDevices:
    """Skips a test unless the chip that is selected when it runs is among those named."""

    def __init__(self, supported_devices: Sequence[str]) -> None:
        self.supported_devices = supported_devices

    def __call__(self, test: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(test)
        def guarded(*args: Any, **kwargs: Any) -> Any:
            name = npu.get_device_name(0)
            family = "Ascend950" if name.startswith("Ascend950") else name[:10]
            if family not in self.supported_devices:
                raise unittest.SkipTest(
                    f"only for {self.supported_devices}, and the chip is {name} (see ACLNN_SOC)"
                )
            return test(*args, **kwargs)

        return guarded
