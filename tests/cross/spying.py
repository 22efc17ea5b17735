"""Shows each launch to an observer, who may run its kernel on private copies of the operands."""

import re
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

import numpy as np

from aclnn.conformance.placement import JUNK
from executor.native import _Writer
from kernels_c import LIBRARY, address_of, ffi, lib

# An UPDATED input is one of the launch's outputs too, so the kernel may write it.
ABSENT, INPUT, OUTPUT, SCRATCH, UPDATED = range(5)


def registered_kernels():
    """By the symbol that the KERNEL macro defines, and its section."""
    symbols = subprocess.check_output(["nm", "--format=sysv", LIBRARY], text=True)
    return set(re.findall(r"(?m)^(\w+)_slot *\|.*\|aclnn_kernels$", symbols))


class Operand:
    """A private copy of an input's bytes, or junk for the kernel to write over."""

    def __init__(self, role, tensor, address):
        self.role, self.dtype = (role, tensor.dtype) if tensor else (ABSENT, None)
        low, high = tensor.byte_range if tensor else (0, 0)
        self.first_element = tensor.byte_offset - low if tensor else 0
        self.bytes = np.full(high - low, JUNK, np.uint8)
        if self.role in (INPUT, UPDATED):
            ffi.memmove(self.bytes, ffi.cast("char *", address) - self.first_element, high - low)
        start = self.bytes.ctypes.data + self.first_element
        self.address = ffi.cast("void *", start) if tensor else ffi.NULL


class Seen:
    """A launch that is about to run."""

    def __init__(self, launch, native):
        self.launch, self.native, self.name = launch, native, launch.kernel.name
        self.kernel = ffi.cast(
            "aclnn_kernel_fn", launch.kernel.addresses[lib.aclnn_rt_settings().isa]
        )

    def operands(self):
        launch = self.launch
        written = {id(tensor) for tensor in launch.outputs}
        roles = [UPDATED if id(tensor) in written else INPUT for tensor in launch.inputs]
        roles += [OUTPUT] * len(launch.outputs) + [SCRATCH] * len(launch.scratch)
        pairs = enumerate(zip(roles, launch.operands, strict=True))
        return [Operand(role, tensor, self.native.operands[at]) for at, (role, tensor) in pairs]

    def run_on(self, operands, threads=None, parallel_for=None):
        """Whether the kernel found a fault in its data."""
        native, addresses = self.native, ffi.new("void *[]", [each.address for each in operands])
        sharing = threads or native.threads, parallel_for or native.parallel_for
        return bool(self.kernel(ffi.new("aclnn_launch *", (native.params, addresses, *sharing))))


@contextmanager
def spying(observe):
    write_step, spies, errors = _Writer.step, [], []

    def write_spied_step(writer, launch):
        @ffi.callback("aclnn_kernel_fn", onerror=lambda _, error, __: errors.append(error))
        def spy(native):
            observe(seen := Seen(launch, native))
            return seen.kernel(native)

        spies.append(spy)
        kernel = replace(launch.kernel, addresses=(address_of(spy),) * lib.ISA_COUNT)
        return write_step(writer, replace(launch, kernel=kernel))

    lib.aclnn_rt_cache_clear()
    try:
        with mock.patch.object(_Writer, "step", write_spied_step):
            yield
    finally:
        lib.aclnn_rt_cache_clear()
        if errors:
            raise errors[0]
