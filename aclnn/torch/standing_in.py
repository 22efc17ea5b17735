"""Switches on the npu device, and makes `import torch_npu` mean ours."""

import sys
import threading
from importlib import import_module
from types import ModuleType

import torch

from aclnn.torch import device, internals, registry, storages

_OURS = "aclnn.torch.torch_npu"
_lock = threading.Lock()


def stand_in() -> ModuleType:
    """Makes `import torch_npu` and the npu device work, and the operators refuse CPU tensors.

    Returns our torch_npu. It cannot be undone, and calling it again changes nothing.
    """
    with _lock:
        loaded = sys.modules.get("torch_npu")
        if loaded is not None and loaded is not sys.modules.get(_OURS):
            raise RuntimeError(
                f"aclnn cannot stand in for torch_npu, since another is already loaded: {loaded!r}"
            )
        if not registry.needs_npu_tensors():
            internals.require_support()
            npu = import_module(f"{_OURS}.npu")
            internals.add_backend(npu)
            # torch now counts the device as its accelerator, but asks only C++ backends for these.
            torch.accelerator.synchronize = npu.synchronize
            torch.accelerator.empty_cache = npu.empty_cache
            device.register_kernels()
            internals.keep_npu_graphs_from_inductor()
            storages.support_storages()
            registry.move_to_npu()
        for name, module in list(sys.modules.items()):
            if name.startswith(_OURS):
                sys.modules[name.removeprefix("aclnn.torch.")] = module
        return sys.modules["torch_npu"]
