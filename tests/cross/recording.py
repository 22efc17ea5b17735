"""Records the launches that calls make, with this machine's results, for replay.c."""

import struct
import subprocess
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from unittest import mock

import numpy as np

from aclnn.conformance.inputs import edge_values
from aclnn.conformance.placement import JUNK
from executor import FLOAT8S, FLOATS
from executor.native import _Writer
from kernels_c import address_of, ffi, lib
from kernels_c.library import FLAGS

ABSENT, INPUT, OUTPUT, SCRATCH = range(4)


def build_replay(program, compiler, libaclnn):
    source = Path(__file__).with_name("replay.c")
    link = [libaclnn, f"-Wl,-rpath,{libaclnn.parent}", "-lm", "-o", program]
    subprocess.run([*compiler, *FLAGS, "-Werror", source, *link], check=True)


class Recording:
    """Each launch is kept twice: as it was made, and with special values among its floats."""

    def __init__(self):
        self.label = ""
        self.kernels = set()
        self._launches = {}
        self._spies = []
        self._errors = []

    def __len__(self):
        return len(self._launches)

    def __bytes__(self):
        return b"".join(self._launches.values())

    @contextmanager
    def listening(self):
        write_step = _Writer.step

        def write_spied_step(writer, launch):
            return write_step(writer, replace(launch, kernel=self._spy_on(launch)))

        lib.aclnn_rt_cache_clear()
        try:
            with mock.patch.object(_Writer, "step", write_spied_step):
                yield
        finally:
            lib.aclnn_rt_cache_clear()
        if self._errors:
            raise self._errors[0]

    def _spy_on(self, launch):
        @ffi.callback("aclnn_kernel_fn", onerror=lambda _, error, __: self._errors.append(error))
        def spy(native):
            kernel = ffi.cast(
                "aclnn_kernel_fn", launch.kernel.addresses[lib.aclnn_rt_settings().isa]
            )
            self._record(launch, kernel, native)
            return kernel(native)

        self._spies.append(spy)
        return replace(launch.kernel, addresses=(address_of(spy),) * lib.ISA_COUNT)

    def _record(self, launch, kernel, native):
        name = launch.kernel.name
        self.kernels.add(name)
        roles = [INPUT] * len(launch.inputs) + [OUTPUT] * len(launch.outputs)
        roles += [SCRATCH] * len(launch.scratch)
        for special in False, True:
            operands = [
                _Operand(role, tensor, native.operands[index])
                for index, (role, tensor) in enumerate(zip(roles, launch.operands, strict=True))
            ]
            if special:
                # By the parameters alone, so that launches which were equal stay equal.
                rng = np.random.default_rng(list(sha256(launch.params).digest()))
                for operand in operands:
                    operand.mix_in_special_values(rng)
            addresses = ffi.new("void *[]", [operand.address for operand in operands])
            fields = native.params, addresses, native.threads, native.parallel_for
            status = lib.STATUS_KERNEL_FAULT if kernel(ffi.new("aclnn_launch *", fields)) else 0
            body = _text(name) + _padded(launch.params) + _numbers(status, len(operands))
            body += b"".join(operand.encode(faulted=bool(status)) for operand in operands)
            label = f"{name} in {self.label}{', with special values' * special}"
            self._launches.setdefault(sha256(body).digest(), _text(label) + body)


class _Operand:
    """A private copy of an input's bytes, or junk for the kernel to write over."""

    def __init__(self, role, tensor, address):
        self.role, self.dtype = (role, tensor.dtype) if tensor else (ABSENT, None)
        low, high = tensor.byte_range if tensor else (0, 0)
        self.first_element = tensor.byte_offset - low if tensor else 0
        self.bytes = np.full(high - low, JUNK, np.uint8)
        if self.role == INPUT:
            ffi.memmove(self.bytes, ffi.cast("char *", address) - self.first_element, high - low)
        start = self.bytes.ctypes.data + self.first_element
        self.address = ffi.cast("void *", start) if tensor else ffi.NULL

    def mix_in_special_values(self, rng):
        """Edge values and arbitrary bits; few enough that some rows and sums stay finite."""
        if self.role != INPUT or self.dtype not in FLOATS + FLOAT8S or not self.bytes.size:
            return
        codes = self.bytes.view(f"u{self.dtype.bits // 8}")
        edges = edge_values(self.dtype).codes.view(codes.dtype)
        anything = np.frombuffer(rng.bytes(edges.nbytes), codes.dtype)
        count = rng.binomial(codes.size, rng.choice([0.01, 0.1, 0.5]))
        codes[rng.integers(codes.size, size=count)] = rng.choice([*edges, *anything], count)

    def encode(self, faulted):
        """A kernel that faults may leave anything in its outputs."""
        role = SCRATCH if faulted and self.role == OUTPUT else self.role
        content = b"" if role == SCRATCH else self.bytes.tobytes()
        return _numbers(role, self.bytes.size, self.first_element) + _padded(content)


def _numbers(*numbers):
    return struct.pack(f"<{len(numbers)}q", *numbers)


def _padded(content):
    content += bytes(-len(content) % 8)
    return _numbers(len(content)) + content


def _text(text):
    return _padded(text.encode() + b"\0")
