"""Ways to test one instruction alone, and the layouts as index formulas."""

import contextlib
import functools
import sys
import warnings

import numpy as np
import pytest

from aclnn import asc
from aclnn.asc.runtime.arguments import GlobalMemory
from aclnn.asc.runtime.config import KernelType

P = asc.TPosition
E = asc.HardEvent
FORM_2 = {"unit_flag": 0, "cmatrix_source": False, "cmatrix_init_val": True}


def in_kernel(**options):
    """Runs a test's body, as plain Python, inside a launch on one core."""

    def decorate(test):
        @functools.wraps(test)
        def launch(*args, **kwargs):
            asc.jit(**options)(lambda: test(*args, **kwargs))[1]()

        return launch

    return decorate


on_vector = in_kernel(kernel_type=KernelType.AIV_ONLY)
on_cube = in_kernel(kernel_type=KernelType.AIC_ONLY)


def local(values, position=P.VECIN, address=0):
    """A tensor that holds `values`, as if they had always been there."""
    values = np.ascontiguousarray(values).ravel()
    tensor = asc.LocalTensor(asc.DataType(values.dtype.name), position, address, values.size)
    memory = tensor.allocation.memory
    memory.data[address : address + values.nbytes] = values.view(np.uint8)
    memory.holes[address : address + values.nbytes] = 0
    return tensor


def in_gm(array):
    tensor = asc.GlobalTensor()
    tensor.set_global_buffer(GlobalMemory().admit("array", array))
    return tensor


def bind(address):
    tensor = asc.GlobalTensor()
    tensor.set_global_buffer(address)
    return tensor


def sync(event=None):
    if event is None:
        asc.pipe_barrier(asc.PipeID.PIPE_ALL)
    else:
        asc.set_flag(event)
        asc.wait_flag(event)


def noise(shape, dtype, seed=0):
    """Small whole numbers, so that float sums are exact; integers use all of int8."""
    dtype = np.dtype(dtype)
    low, high = {"f": (-30, 31), "i": (-128, 128), "u": (0, 256)}[dtype.kind]
    return np.random.default_rng(seed).integers(low, high, shape).astype(dtype)


def c0_of(dtype):
    return 32 // np.dtype(dtype).itemsize


def cd(x, y):
    return -(-x // y)


def up(x, y):
    return cd(x, y) * y


def nz(i, j, rows, width):
    return (j // width * rows + i) * width + j % width


def zz(i, p, per_row, c0):
    return (i // 16 * per_row + p // c0) * 16 * c0 + i % 16 * c0 + p % c0


def zn(p, j, per_row, c0):
    return (p // c0 * per_row + j // 16) * 16 * c0 + j % 16 * c0 + p % c0


def same(actual, expected):
    if hasattr(actual, "peek"):
        actual = actual.peek()[: np.size(expected)]
        expected = np.ravel(expected)
    np.testing.assert_array_equal(actual, expected)


def warns(pattern):
    return pytest.warns(asc.KernelWarning, match=pattern)


def fails(pattern, kind=asc.KernelError):
    return pytest.raises(kind, match=pattern)


@contextlib.contextmanager
def reports():
    """Collects the text of every warning."""
    messages = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield messages
    messages += [str(warning.message) for warning in caught]


def line():
    """The caller's place, as a report prints it."""
    frame = sys._getframe(1)
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"
