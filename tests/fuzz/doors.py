"""The two ways in. Each makes a call on the descriptors' memory and returns its status.

Phase 2 is left out, and None returned, for a call that would only take long, such as a broadcast
to 2^40 elements.
"""

import ctypes as c
from contextlib import ExitStack
from math import prod

import numpy as np

import aclnn
from kernels_c import LIBRARY
from tests.fuzz.descriptors import Descriptor


def is_vast(arguments, workspace_size):
    counts = [prod(each.shape) for each in arguments if isinstance(each, Descriptor)]
    return max(counts) > 1 << 20 or workspace_size > 1 << 26


def through_python(spec, arguments):
    def tensor(d):
        # Only `from_buffer` checks a view early; the call itself must not rely on that.
        if max(len(d.shape), len(d.storage_shape)) > 25:
            return aclnn.Tensor.from_buffer(d.memory, d.dtype, d.shape)
        layout = tuple(d.shape), tuple(d.strides), d.offset, d.format, d.format
        return aclnn.Tensor(d.memory, d.dtype, *layout, tuple(d.storage_shape))

    try:
        given = [tensor(each) if isinstance(each, Descriptor) else each for each in arguments]
        size, executor = aclnn.get_workspace_size(spec.api, *given)
        for d, planned in zip(arguments, given, strict=True):
            if isinstance(d, Descriptor):
                d.take_shape(planned.shape)
        if is_vast(arguments, size):
            return None
        aclnn.launch(spec.api, np.full(size, 0xA5, np.uint8), size, executor)
    except aclnn.AclnnError as error:
        return error.status
    return 0


class CDoor:
    TO_DEVICE, TO_HOST = 1, 2

    def __init__(self):
        # By name, which finds the library that is already loaded, even a preloaded one.
        self.lib = c.CDLL(LIBRARY.name)
        self.lib.aclCreateTensor.restype = self.lib.aclCreateIntArray.restype = c.c_void_p
        self.lib.aclGetRecentErrMsg.restype = c.c_char_p
        assert self.lib.aclrtSetDevice(0) == 0

    def __call__(self, spec, arguments):
        lib, blocks = self.lib, {}
        with ExitStack() as self.cleanup:
            for each in arguments:
                if isinstance(each, Descriptor) and id(each.memory) not in blocks:
                    blocks[id(each.memory)] = self.upload(each.memory)
            given = [
                self.tensor(each, blocks[id(each.memory)])
                if isinstance(each, Descriptor)
                else self.attribute(each, parameter.c_type)
                for each, parameter in zip(arguments, spec.parameters(), strict=True)
            ]
            size, executor = c.c_uint64(), c.c_void_p()
            status = lib[f"{spec.api}GetWorkspaceSize"](*given, c.byref(size), c.byref(executor))
            for d, handle in zip(arguments, given, strict=True):
                if isinstance(d, Descriptor) and not status:
                    dims, rank = c.POINTER(c.c_int64)(), c.c_uint64()
                    assert lib.aclGetViewShape(handle, c.byref(dims), c.byref(rank)) == 0
                    d.take_shape(dims[: rank.value])
            if not status and is_vast(arguments, size.value):
                assert lib.aclDestroyAclOpExecutor(executor) == 0
                return None
            if not status:
                workspace = self.upload(np.full(size.value, 0xA5, np.uint8))
                status = lib[spec.api](workspace, size, executor, None)
            status = lib.aclrtSynchronizeStream(None) or status
            assert bool(status) == bool(lib.aclGetRecentErrMsg()), "each failure has its text"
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

    def tensor(self, d, device):
        view = *self.numbers(d.shape), int(d.dtype), self.numbers(d.strides)[0]
        storage = c.c_int64(d.offset), int(d.format), *self.numbers(d.storage_shape), device
        handle = c.c_void_p(self.lib.aclCreateTensor(*view, *storage))
        self.cleanup.callback(self.lib.aclDestroyTensor, handle)
        return handle

    def attribute(self, value, c_type):
        if isinstance(value, str):
            return value.encode()
        if isinstance(value, tuple | list):
            handle = c.c_void_p(self.lib.aclCreateIntArray(*self.numbers(value)))
            self.cleanup.callback(self.lib.aclDestroyIntArray, handle)
            return handle
        types = {"float": c.c_float, "int64_t": c.c_int64, "bool": c.c_bool}
        return None if value is None else types.get(c_type, c.c_int)(value)

    @staticmethod
    def numbers(values):
        return (c.c_int64 * len(values))(*values), c.c_uint64(len(values))
