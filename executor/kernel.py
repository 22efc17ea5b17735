"""C kernels and their parameter blocks, as a launch names them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any

from kernels_c import address_of, ffi, lib


@dataclass(frozen=True)
class Kernel:
    """An `aclnn_kernel_fn` for each instruction set, by address."""

    name: str
    addresses: tuple[int, ...]

    @classmethod
    def from_cffi(cls, module: Any, name: str) -> Kernel:
        """The function `name` of a compiled cffi module, used whatever the instruction set."""
        address = int(module.ffi.cast("uintptr_t", module.ffi.addressof(module.lib, name)))
        return cls(name, (address,) * lib.ISA_COUNT)


@cache
def builtin_kernel(name: str) -> Kernel:
    builds = [lib.aclnn_rt_find_kernel(name.encode(), isa) for isa in range(lib.ISA_COUNT)]
    if not builds[lib.ISA_PORTABLE]:
        raise LookupError(f"libaclnn.so has no kernel {name}; rebuild it with `make build`")
    return Kernel(name, tuple(map(address_of, builds)))


def kernel_params(struct: str, module: Any = None, /, **fields: object) -> bytes:
    """The bytes of a C struct: from a kernel family's params folder, or the given cffi module."""
    declarations = module.ffi if module else ffi
    return bytes(declarations.buffer(declarations.new(f"{struct} *", fields)))
