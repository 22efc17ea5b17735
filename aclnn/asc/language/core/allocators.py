"""Two ways to get local tensors without a TPipe."""

from __future__ import annotations

import functools
import math
import sys
from collections.abc import Collection, Hashable, Iterator
from types import CodeType, FrameType
from typing import Any

from aclnn.asc.language.core.dtype import DataType, uint32
from aclnn.asc.language.core.enums import Hardware, TPosition
from aclnn.asc.language.core.overloads import kernel_side
from aclnn.asc.language.core.scalar import Scalar, require_dtype
from aclnn.asc.language.core.tensor import LocalTensor
from aclnn.asc.machine.core import current_core
from aclnn.asc.machine.diagnostics import bad_value, caller, fault
from aclnn.asc.machine.memory import BLOCK, HARDWARE, round_up


class LocalTensorAuto(LocalTensor):
    """Fresh UB. As in the compiled kernel, a loop gets the same buffer on every pass."""

    @kernel_side
    def __init__(self, dtype: DataType, shape: Any) -> None:
        require_dtype(dtype)
        core = current_core()
        if core.launch.insert_sync is None:
            core.checker.enabled = False  # The compiler derives such a kernel's events itself.
        self.shape = tuple(map(int, shape)) if isinstance(shape, Collection) else (int(shape),)
        if min(self.shape, default=0) <= 0:
            raise bad_value(f"shape {self.shape} must have positive extents")
        length = math.prod(self.shape) * dtype.sizeof()
        key = (length, *_call_path(caller()))
        if key not in core.auto_addresses:
            if length > core.free_ub():
                raise fault(f"buffer overrun: UB has no room for {length} more bytes")
            core.auto_floor -= round_up(length, BLOCK)
            core.auto_addresses[key] = core.auto_floor
        super().__init__(dtype, TPosition.VECCALC, core.auto_addresses[key], math.prod(self.shape))


def _call_path(frame: FrameType | None) -> Iterator[Hashable]:
    while frame is not None:
        yield _call_site(frame.f_code, frame.f_lasti)
        frame = frame.f_back


@functools.lru_cache(maxsize=1024)
def _call_site(code: CodeType, offset: int) -> Hashable:
    if sys.version_info < (3, 11):
        return code, offset
    # The offset shifts when the interpreter specializes a call; its place in the source does not.
    return code, list(code.co_positions())[offset // 2]


class LocalMemAllocator:
    """Hands out one buffer from address 0 up, knowing nothing of TPipe or of other allocators."""

    @kernel_side
    def __init__(self, hard: Hardware = Hardware.UB) -> None:
        self._hard, self._address = Hardware(hard), 0

    def __repr__(self) -> str:
        return f"<LocalMemAllocator of {self._hard.name}, {self._address} bytes used>"

    def get_cur_addr(self) -> Scalar:
        return Scalar(self._address, uint32)

    @kernel_side
    def alloc(self, pos: TPosition, data_type: DataType, tile_size: Any) -> LocalTensor:
        if HARDWARE.get(pos) is not self._hard:
            raise fault(f"position {TPosition(pos).name} is not in {self._hard.name}")
        tensor = LocalTensor(data_type, pos, self._address, tile_size)
        self._address += round_up(tensor.length, BLOCK)
        return tensor
