"""Every private torch interface that the npu device rests on. No other module uses one.

An npu tensor is an ordinary tensor of the PrivateUse1 backend. Its storage points at the bytes of
a CPU storage, and holds that storage in its attribute `host`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from operator import attrgetter
from types import ModuleType
from typing import Any

import torch

TESTED_TORCH = "2.13"

_NEEDED = (
    "_C.DispatchKey.CPU",
    "_C.DispatchKeySet",
    "_C._acc.create_empty_tensor",
    "_C._construct_storage_from_data_pointer",
    "_C._get_privateuse1_backend_name",
    "_C._set_conj",
    "_C._set_neg",
    "_C._should_allow_numbers_as_tensors",
    "_TorchCompileInductorWrapper",
    "library.Library.fallback",
    "ops.aten._copy_from",
    "ops.aten._has_compatible_shallow_copy_type",
    "ops.aten._local_scalar_dense",
    "ops.aten._pin_memory",
    "ops.aten._reshape_alias",
    "ops.aten._to_copy",
    "utils.backend_registration._setup_privateuseone_for_python_backend",
)

# torch has generic kernels for these, which would be chosen over the fallback and then fail.
_NOT_REACHING_THE_FALLBACK = (
    "_local_scalar_dense.default",
    "convolution.default",
    "convolution_backward.default",
    "empty.memory_format",
    "empty_strided.default",
    "resize_.default",
)
# These touch no element, so the CPU's kernels can be given npu tensors.
_LAYOUT_ONLY = (
    "_reshape_alias.default",
    "as_strided.default",
    "is_set_to.default",
    "set_.source_Storage",
    "set_.source_Storage_storage_offset",
    "set_.source_Tensor",
    "unfold.default",
    "view.default",
    "view_as_complex.default",
    "view_as_real.default",
)
_TAKING_CPU_INDICES = (
    "aten::index",
    "aten::index_put",
    "aten::index_put_",
    "aten::_index_put_impl_",
)

Kernel = Callable[..., Any]

# A library's registrations last only as long as it does.
_libraries: list[Any] = []


def require_support() -> None:
    if missing := [f"torch.{name}" for name in _NEEDED if not _exists(name)]:
        raise RuntimeError(
            f"the npu device needs {', '.join(missing)}, which torch {torch.__version__} lacks; it "
            f"is tested with torch {TESTED_TORCH}. torch.ops.npu.* still works on CPU tensors"
        )
    if (owner := torch._C._get_privateuse1_backend_name()) != "privateuseone":
        raise RuntimeError(f"torch has room for one added device, and '{owner}' has taken it")


def _exists(name: str) -> bool:
    try:
        attrgetter(name)(torch)
    except AttributeError:
        return False
    return True


def add_backend(module: ModuleType) -> None:
    """Gives torch the name "npu", `.npu()` and `torch.npu`, but no kernel and no allocator."""
    torch.utils.backend_registration._setup_privateuseone_for_python_backend("npu", module)


@cache
def _cpu_keys() -> Any:
    return torch._C.DispatchKeySet(torch._C.DispatchKey.CPU)


def register_kernels(fallback: Kernel, copy_from: Kernel, to_copy: Kernel) -> None:
    everything, aten = torch.library.Library("_", "IMPL"), torch.library.Library("aten", "IMPL")
    _libraries.extend((everything, aten))
    everything.fallback(fallback, "PrivateUse1")
    for operator in attrgetter(*_NOT_REACHING_THE_FALLBACK)(torch.ops.aten):
        aten.impl(operator, partial(fallback, operator), "PrivateUse1")
    for operator in attrgetter(*_LAYOUT_ONLY)(torch.ops.aten):
        aten.impl(operator, partial(operator.redispatch, _cpu_keys()), "PrivateUse1")
    aten.impl("_to_copy", to_copy, "PrivateUse1")
    aten.impl("_copy_from", copy_from, "PrivateUse1")
    # Resolving a lazy view is itself a copy, so copies must be given such views as they are.
    for lazy in "Conjugate", "Negative":
        aten.impl("_copy_from", torch.library.fallthrough_kernel, lazy)
    aten.impl("_has_compatible_shallow_copy_type", _may_swap_data, "PrivateUse1")
    aten.impl("record_stream", lambda tensor, stream: None, "PrivateUse1")
    aten.impl("_pin_memory", lambda tensor, device=None: tensor.clone(), "CPU")


def _is_plain(tensor: torch.Tensor) -> bool:
    """Whether a storage and strides say all there is to say about the tensor."""
    return tensor.layout is torch.strided and not (tensor.is_quantized or tensor.is_nested)


def _may_swap_data(*tensors: torch.Tensor) -> bool:
    """Allows `a.data = b`. Otherwise `Module.npu()` makes new parameters, and unties tied ones."""
    return all(each.device.type in ("cpu", "npu") and _is_plain(each) for each in tensors)


def keep_npu_graphs_from_inductor() -> None:
    """torch.compile's default backend cannot write code for the device, so aot_eager steps in."""
    inductor = torch._TorchCompileInductorWrapper.__call__

    def compile_graph(backend: Any, graph: Any, inputs: Any, **options: Any) -> Any:
        values = (node.meta.get("example_value") for node in graph.graph.nodes)
        if any(isinstance(value, torch.Tensor) and value.is_npu for value in values):
            return torch._dynamo.lookup_backend("aot_eager")(graph, inputs)
        return inductor(backend, graph, inputs, **options)

    torch._TorchCompileInductorWrapper.__call__ = compile_graph


def takes_cpu_indices(operator: Any) -> bool:
    return operator._schema.name in _TAKING_CPU_INDICES


def with_numbers_as_tensors(operator: Any, args: tuple[Any, ...]) -> tuple[Any, ...]:
    """torch gives a Python kernel the number in `x & 15`, and few operators take it back."""
    places = [at for at in _tensor_places(operator) if at < len(args)]
    numbers = [at for at in places if isinstance(args[at], int | float | complex)]
    if not numbers:
        return args
    tensor = next(each for each in args if isinstance(each, torch.Tensor))

    def as_tensor(number: Any) -> torch.Tensor:
        exact = torch.complex128 if isinstance(number, complex) else torch.float64
        wide = torch.tensor(number, dtype=None if isinstance(number, int) else exact, device="cpu")
        return wide.to(torch.result_type(tensor, number))

    return tuple(as_tensor(each) if at in numbers else each for at, each in enumerate(args))


@cache
def _tensor_places(operator: Any) -> list[int]:
    if torch._C._should_allow_numbers_as_tensors(operator._schema.name.partition("::")[2]):
        return []
    return [at for at, each in enumerate(operator._schema.arguments) if str(each.type) == "Tensor"]


def written_arguments(
    operator: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Iterator[Any]:
    for position, name in _written_parameters(operator):
        yield args[position] if position < len(args) else kwargs.get(name)


@cache
def _written_parameters(operator: Any) -> list[tuple[int, str]]:
    return [
        (position, argument.name)
        for position, argument in enumerate(operator._schema.arguments)
        if argument.alias_info and argument.alias_info.is_write
    ]


def device_storage(host: torch.UntypedStorage) -> torch.UntypedStorage:
    storage = torch._C._construct_storage_from_data_pointer(
        host.data_ptr(), torch.device("npu", 0), host.nbytes()
    )
    storage.host = host
    return storage


def host_storage(storage: torch.UntypedStorage) -> torch.UntypedStorage:
    if hasattr(storage, "host"):
        return storage.host
    if not storage.nbytes():
        return torch.UntypedStorage()
    # torch wraps bare addresses in storages of its own, as when it reads a pickle.
    host = torch._C._construct_storage_from_data_pointer(
        storage.data_ptr(), torch.device("cpu"), storage.nbytes()
    )
    host.owner = storage
    return host


def _place(tensor: torch.Tensor, storage: torch.UntypedStorage, model: torch.Tensor) -> None:
    torch.ops.aten.set_.source_Storage_storage_offset.redispatch(
        _cpu_keys(), tensor, storage, model.storage_offset(), model.shape, model.stride()
    )
    if model.is_conj():
        torch._C._set_conj(tensor, True)
    if model.is_neg():
        torch._C._set_neg(tensor, True)


def device_view(host: torch.Tensor) -> torch.Tensor:
    """An npu tensor over the memory of a CPU tensor."""
    if not _is_plain(host):
        raise NotImplementedError(
            "aclnn's npu device has no quantized, sparse or nested tensors; make this one on the "
            "CPU, or get plain integer codes from torch_npu.npu_quantize"
        )
    tensor = torch._C._acc.create_empty_tensor((0,), host.dtype)
    _place(tensor, device_storage(host.untyped_storage()), host)
    return tensor


def host_view(tensor: torch.Tensor) -> torch.Tensor:
    """A CPU tensor over the memory of an npu tensor. Any other tensor is returned as it is."""
    if tensor.device.type != "npu":
        return tensor
    if hasattr(sys.modules.get("torch_npu"), "_C"):
        # Huawei's wheel. This waits for its stream; and the runtime, which fills memory with poison
        # at its first use, will not do that over what the host now writes.
        tensor.cpu()
    host = torch.empty(0, dtype=tensor.dtype, device="cpu")
    _place(host, host_storage(tensor.untyped_storage()), tensor)
    return host


def follow(tensor: torch.Tensor, host: torch.Tensor) -> None:
    """Gives an npu tensor the layout and memory of its host view, which may have been resized."""
    storage, memory = tensor.untyped_storage(), host.untyped_storage()
    if (storage.data_ptr(), storage.nbytes()) != (memory.data_ptr(), memory.nbytes()):
        storage = device_storage(memory)
    _place(tensor, storage, host)
