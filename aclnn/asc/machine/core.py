"""One AI core: its buffers and registers, and the checked accesses that instructions make."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from aclnn.asc.machine.checker import Checker
from aclnn.asc.machine.diagnostics import fault, warn
from aclnn.asc.machine.identity import Identity, Unit
from aclnn.asc.machine.launch import Launch
from aclnn.asc.machine.memory import L0B, SIZES, UB, Access, Argument, Array, Memory
from aclnn.asc.machine.parts import Hardware, PipeID
from aclnn.asc.machine.regions import Region

FULL_MASK = (1 << 128) - 1
_HOLE_TYPES = {size: np.dtype(f"i{size}") for size in (1, 2, 4, 8)}


@dataclass
class Registers:
    mask: int = FULL_MASK
    mask_counts: bool = False
    deq_scale: float | None = None
    feature_map: tuple[int, int, tuple[int, ...]] | None = None  # Height, width, pad list.
    padding: Any = None  # A runtime scalar, since its dtype matters.
    boundary: int = 0
    load_repeat: tuple[int, int, int] = (1, 0, 0)  # Time, stride, mode.
    quant_word: int | None = None
    aipp: object = None

    def reset_mask(self) -> None:
        self.mask, self.mask_counts = FULL_MASK, False


class BufferPool(Protocol):
    """What the rest of a core needs from its TPipe."""

    def used(self, kind: Hardware) -> int: ...

    def drain(self) -> None: ...


class Core:
    def __init__(self, identity: Identity, launch: Launch) -> None:
        self.identity = identity
        self.launch = launch
        self.checker = Checker(identity, launch.history, launch.auto_sync)
        self.checker.enabled = not launch.insert_sync
        self.registers = Registers()
        self.tpipe: BufferPool | None = None
        # LocalTensorAuto takes UB from the top down, and TPipe from the bottom up.
        self.auto_floor = SIZES[UB]
        self.auto_addresses: dict[Hashable, int] = {}
        self.matmuls: list[object] = []  # The registered ones.
        self.busy_matmul: object = None  # The one that has computed, and not ended.
        self._memories: dict[Hardware, Memory] = {}

    def memory(self, kind: Hardware) -> Memory:
        if kind not in self._memories:
            self._memories[kind] = Memory.local(kind.name, kind, SIZES[kind])
        return self._memories[kind]

    @cached_property
    def sparse_index(self) -> Memory:
        return Memory.local("the sparse index buffer", L0B, SIZES[L0B] // 4)

    def free_ub(self) -> int:
        """The bytes between TPipe's buffers and the automatic tensors."""
        return self.auto_floor - (self.tpipe.used(UB) if self.tpipe else 0)

    def issue(
        self, pipe: PipeID, unit: Unit, *, unit_flag: bool = False, in_order: bool = False
    ) -> bool:
        """Starts an instruction, or says False if this core skips it."""
        if unit is not self.identity.unit:
            if self.launch.has_kernel_type:
                core = self.identity.unit.value
                warn("unit", f"a {core} core skips this {unit.value} instruction")
                return False
            # One warning is enough: every such line has the same cure.
            if "kernel_type" not in self.launch.reported:
                warn(
                    "unit",
                    "the chip would skip cube instructions, because kernel_type defaults to "
                    "AIV_ONLY: pass kernel_type=KernelType.AIC_ONLY. They are executed here",
                )
                self.launch.reported.add("kernel_type")
        self.checker.issue(pipe, unit_flag, in_order)
        return True

    def wait_until(self, can_go_on: Callable[[], object], awaited: Callable[[], str]) -> None:
        """Lets other cores run meanwhile."""
        self.checker.pause()
        self.launch.turns.wait_until(self.identity, can_go_on, awaited)

    def fetch(self, region: Region) -> tuple[Array, Array | None]:
        """Gives the values, and which of them are undefined (None if none is)."""
        self.checker.access(region, Access.READ)
        memory, holes = region.memory, None
        if memory.holes is not None and region.defined_at != memory.hole_writes:
            marks = region.load(memory.holes, _HOLE_TYPES[region.dtype.itemsize])
            if np.count_nonzero(marks):
                holes = marks != 0
            else:
                region.defined_at = memory.hole_writes
        return region.load(memory.data, region.dtype), holes

    def read(self, region: Region) -> Array:
        """Gives values that are about to be used, so each must be defined."""
        values, holes = self.fetch(region)
        if holes is not None:
            warn_undefined(region, holes)
        return values

    def carry(self, region: Region) -> tuple[Array, Array | None]:
        """Gives values that are only being moved. Their undefined padding may travel along."""
        values, holes = self.fetch(region)
        if holes is not None and holes.all():
            warn_undefined(region, holes)
            holes = None
        return values, holes

    def write(
        self,
        region: Region,
        values: Any,
        holes: Array | None = None,
        where: Array | None = None,
        access: Access = Access.WRITE,
    ) -> None:
        """Stores values. Outside `where`, the region is occupied but keeps what it holds."""
        memory = region.memory
        self.checker.access(region, access)
        if where is not None:
            values = _merge(where, values, region.contents())
        if memory.holes is not None:
            if holes is not None or region.defined_at != memory.hole_writes:
                _mark_holes(region, memory.holes, holes, where)
        elif isinstance(memory, Argument):
            if not memory.data.flags.writeable:
                raise fault(f"{memory.name} is read-only")
            memory.save(region.low, region.high)
        region.store(memory.data, region.dtype, values)

    def move(
        self, dst: Region, src: Region, arrange: Callable[[Array], Array] | None = None
    ) -> None:
        """Copies bits, optionally through a permutation."""
        values, holes = (self.read(src), None) if dst.memory.holes is None else self.carry(src)
        if arrange is not None:
            values, holes = arrange(values), None if holes is None else arrange(holes)
        self.write(dst, values, holes)


def _mark_holes(region: Region, plane: Array, holes: Array | None, where: Array | None) -> None:
    dtype = _HOLE_TYPES[region.dtype.itemsize]
    marks: Any = 0 if holes is None else -holes.astype(dtype)
    if where is not None:
        marks = _merge(where, marks, region.load(plane, dtype))
    region.store(plane, dtype, marks)
    if holes is not None:
        region.memory.hole_writes += 1
    elif where is None:
        region.defined_at = region.memory.hole_writes


def _merge(where: Array, new: Any, old: Array) -> Array:
    return np.where(where, new, old.reshape(where.shape))


def warn_undefined(region: Region, holes: Array) -> None:
    """`holes` has the region's shape."""
    run, element = divmod(int(holes.argmax()), holes.shape[-1])
    address = int(region.addresses().flat[run]) + element * region.dtype.itemsize
    warn(
        ("undefined", region.memory.name),
        f"reads uninitialized memory: nothing wrote {np.count_nonzero(holes)} of these "
        f"{holes.size} elements, or the data they came from. The first is at byte {address} of "
        f"{region.memory.name}",
    )


class _Current(threading.local):
    """The core that this thread is simulating."""

    core: Core | None = None


current = _Current()


def current_core() -> Core:
    core = current.core
    if core is None:
        raise fault("this works only inside a kernel, launched as kernel[core_num](...)")
    return core
