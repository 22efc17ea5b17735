"""The kernels of the npu device: each of torch's own operators runs on the CPU, in place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import torch

from aclnn.torch import internals
from aclnn.torch.internals import device_view, host_view

aten = torch.ops.aten

# torch has generic kernels for these, which would be chosen over the fallback and then fail.
_NOT_REACHING_THE_FALLBACK = (
    aten._local_scalar_dense.default,
    aten.convolution.default,
    aten.convolution_backward.default,
    aten.empty.memory_format,
    aten.empty_strided.default,
    aten.resize_.default,
)
_LAYOUT_ONLY = (
    aten._reshape_alias.default,
    aten.as_strided.default,
    aten.is_set_to.default,
    aten.set_.source_Storage,
    aten.set_.source_Storage_storage_offset,
    aten.set_.source_Tensor,
    aten.unfold.default,
    aten.view.default,
    aten.view_as_complex.default,
    aten.view_as_real.default,
)
_TAKING_CPU_INDICES = (aten.index, aten.index_put, aten.index_put_, aten._index_put_impl_)

# A library's registrations last only as long as it does.
_libraries: list[Any] = []


def register_kernels() -> None:
    everything, library = torch.library.Library("_", "IMPL"), torch.library.Library("aten", "IMPL")
    _libraries.extend((everything, library))
    everything.fallback(_fallback, "PrivateUse1")
    kernels = {
        **{operator: partial(_fallback, operator) for operator in _NOT_REACHING_THE_FALLBACK},
        **{operator: internals.cpu_kernel(operator) for operator in _LAYOUT_ONLY},
        aten._copy_from.default: _copy_from,
        aten._to_copy.default: _to_copy,
        aten.record_stream.default: lambda tensor, stream: None,
    }
    for operator, kernel in kernels.items():
        library.impl(operator, kernel, "PrivateUse1")
    # Resolving a lazy view is itself a copy, so copies must be given such views as they are.
    for lazy in "Conjugate", "Negative":
        library.impl(aten._copy_from.default, torch.library.fallthrough_kernel, lazy)
    library.impl(aten._pin_memory.default, lambda tensor, device=None: tensor.clone(), "CPU")


def tensors_in(values: Iterable[Any]) -> Iterator[torch.Tensor]:
    for value in values:
        if isinstance(value, torch.Tensor):
            yield value
        elif isinstance(value, list | tuple):
            yield from tensors_in(value)


def require_index(index: int | None) -> None:
    if index:
        raise RuntimeError(f"there is no device npu:{index}; aclnn has one device, npu:0")


def run_on_host(
    kernel: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], written: list[Any]
) -> Any:
    """Calls a CPU kernel on the memory of npu tensors; its new tensors become npu tensors."""
    originals: dict[int, torch.Tensor] = {}
    hosts: dict[int, torch.Tensor] = {}

    def to_host(value: Any) -> Any:
        if isinstance(value, torch.Tensor):
            if id(value) not in hosts:
                hosts[id(value)] = host_view(value)
                originals[id(hosts[id(value)])] = value
            return hosts[id(value)]
        if isinstance(value, torch.device) and value.type == "npu":
            require_index(value.index)
            return torch.device("cpu")
        return [*map(to_host, value)] if isinstance(value, list | tuple) else value

    def to_device(value: Any) -> Any:
        if isinstance(value, torch.Tensor):
            return originals[id(value)] if id(value) in originals else device_view(value)
        return tuple(map(to_device, value)) if isinstance(value, list | tuple) else value

    result = kernel(*map(to_host, args), **{name: to_host(v) for name, v in kwargs.items()})
    for tensor in written:
        internals.follow(tensor, hosts[id(tensor)])
    return to_device(result)


def _fallback(operator: Any, /, *args: Any, **kwargs: Any) -> Any:
    written = list(tensors_in(internals.written_arguments(operator, args, kwargs)))
    checked = (args[0], *args[2:]) if operator.overloadpacket in _TAKING_CPU_INDICES else args
    # As on any device, a CPU tensor with no axes may be read as a number.
    read = [tensor for tensor in tensors_in((*checked, *kwargs.values())) if tensor.dim()]
    for tensor in read + written:
        if not tensor.is_npu:
            raise RuntimeError(
                "Expected all tensors to be on the same device, but found at least two devices, "
                f"npu:0 and {tensor.device}! (in {operator})"
            )
    return run_on_host(operator, args, kwargs, written)


def _copy_from(source: torch.Tensor, target: torch.Tensor, non_blocking: bool = False) -> Any:
    host_view(target).copy_(host_view(source))
    return target


def _to_copy(source: torch.Tensor, **options: Any) -> torch.Tensor:
    """torch's own would pin memory for a copy that does not block, and we have none to pin."""
    device = options.pop("device", None) or source.device
    options.update(non_blocking=False, pin_memory=False)
    if device.type != "npu":
        return aten._to_copy(host_view(source), device=device, **options)
    require_index(device.index)
    return device_view(aten._to_copy(host_view(source), **options))
