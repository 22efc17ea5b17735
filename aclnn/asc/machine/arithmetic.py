"""The floating-point mode of a launch."""

import contextlib
import ctypes
from collections.abc import Iterator

import numpy as np

_libm = ctypes.CDLL(None)  # Python itself links libm.
_FE_DFL_ENV = ctypes.c_void_p(-1)


@contextlib.contextmanager
def chip_arithmetic() -> Iterator[None]:
    """Has NumPy overflow in silence and keep subnormals, even after torch.set_flush_denormal."""
    saved = ctypes.create_string_buffer(64)
    _libm.fegetenv(saved)
    _libm.fesetenv(_FE_DFL_ENV)
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        _libm.fesetenv(saved)
