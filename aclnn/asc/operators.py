"""A pyasc launch as an entry of a launcher list.

A plan holds no Python object, so phase 1 pickles the launch into the entry's parameter block, with
each tensor as its operand's number. Phase 2 unpickles it around the operands' addresses.
"""

import atexit
import functools
import io
import os
import pickle
import struct
from collections.abc import Callable, Sequence
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from aclnn.asc.language.core.dtype import DataType
from aclnn.asc.machine.memory import Array
from aclnn.asc.runtime.arguments import GlobalMemory
from aclnn.asc.runtime.jit import JITFunction, Launcher
from executor import DType, Kernel, OpExecutor, Tensor, late_failure
from executor.blame import with_place
from kernels_c import address_of, ffi, lib

_LENGTH = struct.Struct("q")
_DTYPES = {DType.FLOAT: "float32", DType.DOUBLE: "float64"}
# Code is not pickled by name, since it may be local to a function. It stays here for good.
_code: dict[int, object] = {}


def add_to_launcher_list(
    executor: OpExecutor,
    op_type: str,
    launch: Launcher,
    /,
    *args: Any,
    outputs: Sequence[Tensor],
    scratch: Sequence[Tensor] = (),
    **kwargs: Any,
) -> None:
    """Has phase 2 run `launch(*args, **kwargs)`, where `launch` is `kernel[core_num]`.

    Each tensor among the arguments must be contiguous, and arrives as a GlobalAddress. The kernel
    may write those that are also in `outputs` or `scratch`; the others are inputs.
    """
    if not isinstance(launch, Launcher):
        raise TypeError(f"the launch is {launch!r:.80}; expected kernel[core_num]")
    given = [value for value in (*args, *kwargs.values()) if isinstance(value, Tensor)]
    written = [*outputs, *scratch]
    if absent := [tensor.name for tensor in written if tensor not in given]:
        raise TypeError(f"{op_type} is to write {', '.join(absent)}, which the kernel is not given")
    inputs = list(dict.fromkeys(tensor for tensor in given if tensor not in written))
    file = io.BytesIO()
    _Pickler(file, op_type, inputs, written).dump((launch, args, kwargs))
    # With no memory yet, this finds the mistakes in the arguments while the author's line is known.
    _, args, kwargs = _unpickle(file.getvalue(), lambda index, size: np.empty(0, np.uint8))
    launch.prepare(args, kwargs, GlobalMemory())
    executor.add_to_launcher_list(
        op_type,
        _python_kernel(),
        inputs,
        outputs,
        scratch=scratch,
        attributes={"pyasc": f"{launch.name}[{launch.core_num}]"},
        params=_LENGTH.pack(file.tell()) + file.getvalue(),
    )


class _Pickler(pickle.Pickler):
    def __init__(
        self, file: io.BytesIO, op_type: str, inputs: list[Tensor], written: list[Tensor]
    ) -> None:
        super().__init__(file)
        self._op_type, self._operands, self._first_written = op_type, inputs + written, len(inputs)

    def persistent_id(self, value: Any) -> object:
        if isinstance(value, JITFunction | FunctionType | ModuleType | type):
            _code[id(value)] = value
            return id(value)
        if not isinstance(value, Tensor):
            return None
        if not value.is_contiguous:
            raise late_failure(f"{self._op_type}: {value} is not contiguous; use l0op.contiguous")
        try:
            dtype = DataType(_DTYPES.get(value.dtype, value.dtype.name.lower()))
        except ValueError as error:
            raise late_failure(f"{self._op_type}: {value}: {error}; use l0op.cast") from None
        low, high = value.byte_range
        index = self._operands.index(value)
        return index, dtype.name, high - low, index >= self._first_written


def _unpickle(data: bytes, operand: Callable[[int, int], Array]) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, key: Any) -> object:
            if isinstance(key, int):
                return _code[key]
            index, dtype, size, is_written = key
            array = operand(index, size).view(dtype)
            array.flags.writeable = is_written
            return array

    return Unpickler(io.BytesIO(data)).load()


def _run(call: Any, problem: Any) -> int:
    def operand(index: int, size: int) -> Array:
        return np.frombuffer(ffi.buffer(call.operands[index], size), np.uint8)

    try:
        (length,) = _LENGTH.unpack(ffi.buffer(call.params, _LENGTH.size))
        data = ffi.buffer(call.params, _LENGTH.size + length)[_LENGTH.size :]
        launch, args, kwargs = _unpickle(data, operand)
        launch(*args, **kwargs)
    except BaseException as error:
        text = with_place(error).encode(errors="replace")[: lib.MESSAGE_BYTES - 1] + b"\0"
        ffi.memmove(problem, text, len(text))
        is_interrupted = isinstance(error, KeyboardInterrupt)
        return int(lib.PYTHON_INTERRUPTED if is_interrupted else lib.PYTHON_FAILED)
    return int(lib.PYTHON_RAN)


_callback = ffi.callback("aclnn_python_fn", _run, error=lib.PYTHON_FAILED)


@functools.cache
def _python_kernel() -> Kernel:
    # Queued launches need the GIL, which a fork and the interpreter's end would keep from them.
    reopen = functools.partial(lib.aclnn_rt_python_open, _callback)
    os.register_at_fork(before=lib.aclnn_rt_finish_all_work, after_in_child=reopen)
    atexit.register(lib.aclnn_rt_python_close)
    return Kernel("pyasc", (address_of(reopen()),) * lib.ISA_COUNT)
