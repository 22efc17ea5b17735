"""Registers one function as an operator's CPU kernel, npu kernel and fake kernel."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeVar

import torch

from aclnn.torch import device

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

#: Does an operator's work: `compute(function, *arguments)`. A fake kernel's does nothing.
Compute = Callable[..., None]

# The real torch_npu has defined the same operators, and they are then left to it.
DEFINED_ELSEWHERE = hasattr(torch.ops.npu, "npu_quantize")

_on_npu = False


@dataclass(frozen=True)
class Operator:
    namespace: str
    name: str
    kernel: Callable[..., Any]
    before_device_check: Callable[..., None] | None

    def on_cpu(self, /, *args: Any, **kwargs: Any) -> Any:
        if _on_npu:
            self.require_npu_tensors(args, kwargs)
        return self.kernel(_compute, *args, **kwargs)

    def on_npu(self, /, *args: Any, **kwargs: Any) -> Any:
        self.require_npu_tensors(args, kwargs)
        return device.run_on_host(partial(self.kernel, _compute), args, kwargs, [])

    def fake(self, /, *args: Any, **kwargs: Any) -> Any:
        # One meta tensor sends the call here, and its real result would never be written.
        tensors = self._tensors(args, kwargs)
        meta = [name for name, tensor in tensors.items() if tensor.device.type == "meta"]
        if 0 < len(meta) < len(tensors):
            raise RuntimeError(
                f"{self.namespace}::{self.name}: Expected all tensors to be on the same device, "
                f"but {meta[0]} is on meta, where it has no values"
            )
        return self.kernel(lambda *ignored: None, *args, **kwargs)

    def require_npu_tensors(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        if self.before_device_check:
            self.before_device_check(*args, **kwargs)
        for name, tensor in self._tensors(args, kwargs).items():
            if not tensor.is_npu:
                raise RuntimeError(
                    f"{self.namespace}::{self.name}: Expected all tensors to be on the same "
                    f"device, npu:0, but {name} is on {tensor.device}; move it with .npu()"
                )

    def _tensors(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, torch.Tensor]:
        names = self.kernel.__code__.co_varnames[1:]
        named = *zip(names, args, strict=False), *kwargs.items()
        return {name: value for name, value in named if isinstance(value, torch.Tensor)}


OPERATORS: list[Operator] = []


def operator(
    schema: str, before_device_check: Callable[..., None] | None = None
) -> Callable[[Kernel], Kernel]:
    """The kernel takes a `Compute`, then the schema's arguments, whose defaults it must repeat."""
    namespace, _, signature = schema.partition("::")

    def register(kernel: Kernel) -> Kernel:
        if DEFINED_ELSEWHERE:
            return kernel
        entry = Operator(namespace, signature.partition("(")[0], kernel, before_device_check)
        library = _library(namespace)
        # torch.compile cannot trace an operator of ours that returns its own argument.
        traceable = not signature.endswith("!)")
        library.define(signature, tags=[torch.Tag.pt2_compliant_tag] if traceable else [])
        library.impl(entry.name, entry.on_cpu, "CPU")
        torch.library.register_fake(f"{namespace}::{entry.name}", entry.fake, lib=library)
        OPERATORS.append(entry)
        return kernel

    return register


def move_to_npu() -> None:
    global _on_npu
    for entry in OPERATORS:
        _library(entry.namespace).impl(entry.name, entry.on_npu, "PrivateUse1")
    _on_npu = True


def needs_npu_tensors() -> bool:
    return _on_npu


def _compute(function: Callable[..., object], *arguments: object) -> None:
    function(*arguments)


@cache
def _library(namespace: str) -> Any:
    return torch.library.Library(namespace, "FRAGMENT")
