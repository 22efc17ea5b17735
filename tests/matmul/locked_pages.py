"""Arrays that end where memory does. A load past one ends the process."""

import ctypes
import mmap
from math import prod

import numpy as np


def before_a_locked_page(shape, dtype, value=1):
    size = prod(shape) * np.dtype(dtype).itemsize
    room = -(-size // mmap.PAGESIZE) * mmap.PAGESIZE
    memory = np.frombuffer(mmap.mmap(-1, room + mmap.PAGESIZE), np.int8)
    end = ctypes.c_void_p(memory.ctypes.data + room)
    assert ctypes.CDLL(None).mprotect(end, mmap.PAGESIZE, 0) == 0
    array = memory[room - size : room].view(dtype).reshape(shape)
    array[:] = value
    return array
