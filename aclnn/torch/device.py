"""The kernels of the npu device: each of torch's own operators runs on the CPU, in place."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import torch

from aclnn.torch import internals
from aclnn.torch.internals import device_view, host_view
from aclnn.torch.refusals import check_conversion, check_memory_format, check_widening


def register_kernels() -> None:
    internals.register_kernels(_fallback, _copy_from, _to_copy)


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
    checked = (args[0], *args[2:]) if internals.takes_cpu_indices(operator) else args
    # As on any device, a CPU tensor with no axes may be read as a number.
    read = [tensor for tensor in tensors_in((*checked, *kwargs.values())) if tensor.dim()]
    for tensor in read + written:
        if not tensor.is_npu:
            raise RuntimeError(
                "Expected all tensors to be on the same device, but found at least two devices, "
                f"npu:0 and {tensor.device}! (in {operator})"
            )
    check_memory_format(operator, kwargs.get("memory_format"))
    if read:
        _check_implied_conversions(read[0], kwargs.get("dtype"), kwargs.get("out"))
    return run_on_host(operator, internals.with_numbers_as_tensors(operator, args), kwargs, written)


def _check_implied_conversions(source: torch.Tensor, dtype: torch.dtype | None, out: Any) -> None:
    """An `out` of another kind, such as a comparison's or an argmax's, is no conversion."""
    if dtype is not None:
        check_conversion(source, dtype)
    elif isinstance(out, torch.Tensor) and out.is_floating_point() and source.is_floating_point():
        check_conversion(source, out.dtype)


def _copy_from(source: torch.Tensor, target: torch.Tensor, non_blocking: bool = False) -> Any:
    if source.is_npu and target.is_npu:
        check_conversion(source, target.dtype)
    host_view(target).copy_(host_view(source))
    return target


def _to_copy(
    source: torch.Tensor,
    dtype: torch.dtype | None = None,
    device: torch.device | None = None,
    memory_format: torch.memory_format | None = None,
    **ignored: Any,
) -> torch.Tensor:
    """torch's own would pin memory for a copy that does not block, and we have none to pin."""
    check_memory_format("to", memory_format)
    if device is None:
        check_widening(source, dtype)
    options = {"dtype": dtype, "memory_format": memory_format or torch.preserve_format}
    if device is not None and device.type != "npu":
        return host_view(source).to(device, copy=True, **options)
    require_index(device and device.index)
    if source.is_npu:
        check_conversion(source, dtype or source.dtype)
    return device_view(host_view(source).to(copy=True, **options))
