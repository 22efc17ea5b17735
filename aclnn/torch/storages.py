"""deepcopy, pickle, torch.save and torch.load for npu tensors.

The device has no allocator, and torch would crash on using it. So each method that makes or reads
an npu storage is given the CPU storage behind it instead.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

import torch

from aclnn.torch import formats
from aclnn.torch.device import require_index
from aclnn.torch.internals import device_storage, host_storage

Storage = torch.UntypedStorage

# torch's own handler of this backend has priority 23, and the lowest number wins.
_PRIORITY = 19


def support_storages() -> None:
    methods = {
        "clone": _clone,
        "cpu": lambda storage: host_storage(storage).clone(),
        "new": lambda storage: device_storage(Storage()),
    }
    for name, method in methods.items():
        setattr(Storage, name, _on_npu(method, otherwise=getattr(Storage, name)))
    Storage.__new__ = staticmethod(_allocating(Storage.__new__))
    torch.serialization.register_package(_PRIORITY, lambda storage: None, _restore)


def _clone(storage: Any) -> Any:
    copy = host_storage(storage).clone()
    formats.copy_tag(host_storage(storage), copy)
    return device_storage(copy)


def _restore(storage: Any, location: str) -> Any:
    if location.partition(":")[0] != "npu":
        return None
    require_index(torch.device(location).index)
    return device_storage(storage)


def _on_npu(method: Callable[..., Any], otherwise: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(otherwise)
    def choose(storage: Any, *args: Any, **kwargs: Any) -> Any:
        return (method if storage.device.type == "npu" else otherwise)(storage, *args, **kwargs)

    return choose


def _allocating(new: Callable[..., Any]) -> Callable[..., Any]:
    def allocate(cls: type, *args: Any, **kwargs: Any) -> Any:
        device = kwargs.get("device")
        if device is None or torch.device(device).type != "npu":
            return new(cls, *args, **kwargs)
        return _restore(new(cls, *args), str(device))

    return allocate
