"""The two ways in. Each makes a call on the descriptors' memory and returns its status.

Phase 2 is left out, and None returned, for a call that would only take long, such as a broadcast
to 2^40 elements.
"""

import ctypes as c
from contextlib import ExitStack
from math import prod
from pathlib import Path

import numpy as np

import aclnn
from aclnn.conformance.library.child import Host
from aclnn.conformance.library.client import packed
from aclnn.conformance.trial import numpy_scalar
from aclnn.reference.values import Values
from executor import kinds
from kernels_c import LIBRARY, lib, text_of
from tests.fuzz.descriptors import descriptors, mapped


def is_vast(arguments, workspace_size):
    counts = [prod(each.shape) for each in descriptors(arguments)]
    return max(counts, default=0) > 1 << 20 or workspace_size > 1 << 26


def through_python(spec, arguments):
    made = []

    def tensor(d):
        # Only `from_buffer` checks a view early; the call itself must not rely on that.
        if max(len(d.shape), len(d.storage_shape)) > 25:
            return aclnn.Tensor.from_buffer(d.memory, d.dtype, d.shape)
        layout = tuple(d.shape), tuple(d.strides), d.offset, d.format, d.format
        made.append((d, aclnn.Tensor(d.memory, d.dtype, *layout, tuple(d.storage_shape))))
        return made[-1][1]

    try:
        given = [
            numpy_scalar(each) if isinstance(each, Values) else mapped(tensor, each)
            for each in arguments
        ]
        size, executor = aclnn.get_workspace_size(spec.api, *given)
        for d, planned in made:
            d.take_shape(planned.shape)
        if is_vast(arguments, size):
            return None
        aclnn.launch(spec.api, np.full(size, 0xA5, np.uint8), size, executor)
        for d, planned in made:
            d.result_shape = planned.shape
    except aclnn.AclnnError as error:
        return error.status
    return 0


class CDoor:
    TO_DEVICE, TO_HOST = 1, 2

    def __init__(self):
        # By name, which finds the library that is already loaded, even a preloaded one.
        self.lib = c.CDLL(LIBRARY.name)
        self.host = Host(Path(LIBRARY.name))
        self.lib.aclCreateTensor.restype = c.c_void_p
        self.lib.aclGetRecentErrMsg.restype = c.c_char_p

    def __call__(self, spec, arguments):
        lib, self.blocks, self.made = self.lib, {}, []
        with ExitStack() as self.cleanup:
            for each in descriptors(arguments):
                if id(each.memory) not in self.blocks:
                    self.blocks[id(each.memory)] = self.upload(each.memory)
            given = list(map(self.argument, spec.parameters(), arguments))
            size, executor = c.c_uint64(), c.c_void_p()
            status = lib[f"{spec.api}GetWorkspaceSize"](*given, c.byref(size), c.byref(executor))
            for d, handle in () if status else self.made:
                d.take_shape(self.host.shape_of(handle))
            if not status and is_vast(arguments, size.value):
                assert lib.aclDestroyAclOpExecutor(executor) == 0
                return None
            if not status:
                workspace = self.upload(np.full(size.value, 0xA5, np.uint8))
                status = lib[spec.api](workspace, size, executor, None)
            status = lib.aclrtSynchronizeStream(None) or status
            assert bool(status) == bool(lib.aclGetRecentErrMsg()), "each failure has its text"
            for d, handle in () if status else self.made:
                d.result_shape = tuple(self.host.shape_of(handle))
            return status

    def upload(self, memory):
        """Device memory with these bytes, which are copied back at the end of the call."""
        device, host, size = c.c_void_p(), c.c_void_p(memory.ctypes.data), c.c_size_t(memory.size)
        if memory.size:
            assert self.lib.aclrtMalloc(c.byref(device), size, 0) == 0
            assert self.lib.aclrtMemcpy(device, size, host, size, self.TO_DEVICE) == 0
            self.cleanup.callback(lambda: (memory, self.lib.aclrtFree(device)))
            self.cleanup.callback(self.lib.aclrtMemcpy, host, size, device, size, self.TO_HOST)
        return device

    def argument(self, parameter, value):
        if parameter.kind is kinds.TENSOR_LIST and value is not None:
            return self.host.array(
                "TensorList", c.c_void_p, mapped(self.tensor, value), self.cleanup
            )
        if parameter.kind is kinds.TENSOR and value is not None:
            self.cleanup.callback(self.lib.aclDestroyTensor, handle := self.tensor(value))
            return handle
        return self.host.argument(packed(parameter, value), iter(()), self.cleanup)

    def tensor(self, d):
        view = *self.numbers(d.shape), int(d.dtype), self.numbers(d.strides)[0]
        storage = c.c_int64(d.offset), int(d.format), *self.numbers(d.storage_shape)
        handle = c.c_void_p(self.lib.aclCreateTensor(*view, *storage, self.blocks[id(d.memory)]))
        self.made.append((d, handle))
        return handle

    @staticmethod
    def numbers(values):
        return (c.c_int64 * len(values))(*values), c.c_uint64(len(values))


def set_isa_for(call_number):
    """They take turns. A library with sanitizers does not have them all."""
    built = (i for i in range(lib.ISA_COUNT) if lib.aclnn_rt_find_kernel(b"loop", i))
    isas = list(filter(lib.aclnn_rt_isa_supported, built))
    aclnn.set_isa(text_of(lib.aclnn_rt_isa_name(isas[call_number % len(isas)])))


def loaded_libraries():
    mappings = Path("/proc/self/maps").read_text().splitlines()
    return {line.split(maxsplit=5)[-1] for line in mappings if line.endswith(LIBRARY.name)}
