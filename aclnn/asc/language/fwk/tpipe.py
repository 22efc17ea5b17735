"""TPipe hands out buffers and event ids; its queues turn handing a buffer on into events."""

from __future__ import annotations

from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Any

from aclnn.asc.language.core.dtype import DataType, int1, int32
from aclnn.asc.language.core.enums import HardEvent, Hardware, PipeID, TPosition
from aclnn.asc.language.core.overloads import kernel_side
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.scalar import Scalar, require_dtype
from aclnn.asc.language.core.tensor import Allocation, LocalTensor, local_memory
from aclnn.asc.language.missing import HasMissingMethods
from aclnn.asc.machine.core import current_core
from aclnn.asc.machine.diagnostics import bad_type, bad_value, fault, unimplemented
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BIAS, BLOCK, GM, HARDWARE, L0A, L0B, L0C, L1, UB, round_up

EVENT_IDS = range(8)
MAX_BUFFERS = 64

# For each path between buffers: the event of enque and deque, and the event of free and alloc.
_EVENTS = {
    (GM, UB): (HardEvent.MTE2_V, HardEvent.V_MTE2),
    (UB, GM): (HardEvent.V_MTE3, HardEvent.MTE3_V),
    (UB, UB): (HardEvent.MTE2_MTE3, HardEvent.MTE3_MTE2),
    (GM, L1): (HardEvent.MTE2_MTE1, HardEvent.MTE1_MTE2),
    (UB, L1): (HardEvent.MTE3_MTE1, HardEvent.MTE1_MTE3),
    (L1, L0A): (HardEvent.MTE1_M, HardEvent.M_MTE1),
    (L1, L0B): (HardEvent.MTE1_M, HardEvent.M_MTE1),
    (L1, BIAS): (HardEvent.MTE1_M, HardEvent.M_MTE1),
    (L0C, GM): (HardEvent.M_FIX, HardEvent.FIX_M),
    (L0C, UB): (HardEvent.M_FIX, HardEvent.FIX_M),
}
_FED_FROM_L1 = (TPosition.A2, TPosition.B2, TPosition.C2)
_DRAINED_TO_GM = (TPosition.VECOUT, TPosition.CO1, TPosition.CO2)


@dataclass(eq=False)
class _Slot:
    """One buffer of a queue, and the flag that its next owner must wait for."""

    allocation: Allocation
    free: bool = True
    flag: tuple[HardEvent, int] | None = None


class TPipe(HasMissingMethods):
    @kernel_side
    def __init__(self) -> None:
        self._core = current_core()
        if self._core.tpipe is not None:
            raise fault("a kernel has one TPipe; get_tpipe_ptr() returns it")
        self._core.tpipe = self
        self._slots: list[_Slot] = []
        self._rewind()
        self._core.registers.padding, self._core.registers.boundary = None, 0

    def __repr__(self) -> str:
        used = "".join(
            f", {size} bytes of {kind.name}" for kind, size in self._used.items() if size
        )
        return f"<TPipe: {self._buffer_count} buffers{used}>"

    @kernel_side
    def init(self) -> None:
        self._rewind()

    @kernel_side
    def reset(self) -> None:
        self.drain()
        self._rewind()
        self._core.registers.padding, self._core.registers.boundary = None, 0

    @kernel_side
    def destroy(self) -> None:
        self.drain()
        self._core.checker.barrier(PipeID.PIPE_ALL)

    @kernel_side
    def init_buffer(
        self, que: Any = None, num: Any = None, len: Any = None, *, buf: TBuf | None = None
    ) -> None:
        """Gives a queue `num` buffers of `len` bytes, or a TBuf one, sized by either name."""
        target = que if buf is None else buf
        if isinstance(target, TBuf) and (num is None) != (len is None):
            (target._allocation,) = self._allocate(target._position, 1, len if num is None else num)
        elif isinstance(target, TQueBind) and num is not None and len is not None:
            slots = [_Slot(made) for made in self._allocate(target._position, num, len)]
            self._slots += slots
            target._attach(self, slots)
        else:
            raise bad_type(
                "no form takes these arguments. The forms are:\n"
                "  init_buffer(que: TQue, num: int, len: int)\n"
                "  init_buffer(buf: TBuf, len: int)"
            )

    @kernel_side
    def alloc_event_id(self, event: HardEvent = HardEvent.V_S) -> Scalar:
        return Scalar(self._reserve(HardEvent(event)), int32)

    @kernel_side
    def fetch_event_id(self, event: HardEvent = HardEvent.V_S) -> Scalar:
        return Scalar(self._lowest_free(HardEvent(event)), int32)

    @kernel_side
    def release_event_id(self, id: Any, event: HardEvent = HardEvent.V_S) -> None:
        self._reserved[event].discard(in_range("id", id, EVENT_IDS))

    def used(self, kind: Hardware) -> int:
        return self._used[kind]

    def drain(self) -> None:
        """Waits for the events of freed buffers."""
        for slot in self._slots:
            if slot.free:
                self._wait(slot)

    def _rewind(self) -> None:
        for slot in self._slots:
            if slot.free and slot.flag:
                self._core.checker.forget_flag(*slot.flag)
                slot.flag = None
        self._slots = []
        self._buffer_count = 0
        self._used: dict[Hardware, int] = defaultdict(int)
        self._reserved: dict[HardEvent, set[int]] = defaultdict(set)
        if self._core.identity.unit is Unit.CUBE:
            self._reserved[HardEvent.M_MTE1] = {0, 1, 2}

    def _allocate(self, position: TPosition, count: Any, length: Any) -> list[Allocation]:
        count = in_range("num", count, range(1, MAX_BUFFERS + 1))
        length = round_up(in_range("len", length, range(1, 2**32)), BLOCK)
        if self._buffer_count + count > MAX_BUFFERS:
            raise bad_value(f"a TPipe holds at most {MAX_BUFFERS} buffers")
        memory = local_memory(position)
        start = self._used[memory.kind]
        end = start + count * length
        size = self._core.auto_floor if memory.kind is UB else memory.size
        if end > size:
            raise fault(
                f"buffer overrun: {count} x {length} bytes do not fit in {memory.name}, "
                f"which has {size - start} of {memory.size} left"
            )
        self._used[memory.kind] = end
        self._buffer_count += count
        return [Allocation(memory, position, at, at + length) for at in range(start, end, length)]

    def _lowest_free(self, event: HardEvent) -> int:
        reserved = self._reserved[event]
        for event_id in EVENT_IDS:
            if event_id not in reserved:
                return event_id
        raise fault(f"all {len(EVENT_IDS)} ids of HardEvent.{event.name} are in use")

    def _reserve(self, event: HardEvent) -> int:
        event_id = self._lowest_free(event)
        self._reserved[event].add(event_id)
        return event_id

    def _signal(self, slot: _Slot, event: HardEvent | None) -> None:
        if event is not None and self._core.checker.enabled:
            slot.flag = event, self._reserve(event)
            self._core.checker.set_flag(*slot.flag)

    def _wait(self, slot: _Slot) -> None:
        if slot.flag:
            event, event_id = slot.flag
            slot.flag = None
            self._core.checker.wait_flag(event, event_id)
            self._reserved[event].discard(event_id)


@kernel_side
def get_tpipe_ptr() -> TPipe:
    pipe = current_core().tpipe
    if not isinstance(pipe, TPipe):
        raise fault("the kernel has made no TPipe yet")
    return pipe


class TBuf(HasMissingMethods):
    """A plain buffer. It orders nothing."""

    @kernel_side
    def __init__(self, pos: TPosition) -> None:
        self._position = TPosition(pos)
        self._allocation: Allocation | None = None

    def __repr__(self) -> str:
        place = self._allocation
        size = f"{place.end - place.start} bytes" if place else "no buffer yet"
        return f"<TBuf in {self._position.name}: {size}>"

    @kernel_side
    def alloc_tensor(self, dtype: DataType) -> LocalTensor:
        """In pyasc a TBuf inherits the methods of a queue."""
        return self._part(dtype, 0, None)

    @kernel_side
    def free_tensor(self, tensor: LocalTensor) -> None:
        """A TBuf is never taken, so there is nothing to return."""

    @kernel_side
    def get(self, dtype: DataType, len: Any = None) -> LocalTensor:
        return self._part(dtype, 0, len)

    @kernel_side
    def get_with_offset(self, size: Any, buf_offset: Any, dtype: DataType) -> LocalTensor:
        if buf_offset % BLOCK:
            raise fault(f"buf_offset is {buf_offset}; it must be aligned to {BLOCK} bytes")
        return self._part(dtype, int(buf_offset), size)

    def _part(self, dtype: DataType, offset: int, size: Any) -> LocalTensor:
        require_dtype(dtype)
        if self._allocation is None:
            raise fault("this TBuf has no buffer: call pipe.init_buffer first")
        tensor = LocalTensor.over(self._allocation, dtype)
        if size is None:
            return tensor
        length = int(size) * dtype.sizeof()
        if offset < 0 or length < 0 or offset + length > tensor.length:
            raise fault(
                f"buffer overrun: bytes {offset} to {offset + length} leave a TBuf of "
                f"{tensor.length}"
            )
        return tensor.bind(dtype, self._allocation, tensor.address + offset, length)


class TQueBind(HasMissingMethods):
    """A queue of buffers on the path from `src` to `dst`."""

    @kernel_side
    def __init__(
        self,
        src: TPosition = TPosition.VECIN,
        dst: TPosition = TPosition.VECIN,
        depth: Any = 0,
        mask: Any = 0,
    ) -> None:
        src, dst = TPosition(src), TPosition(dst)
        path = HARDWARE.get(src, Hardware.MAX), HARDWARE.get(dst, Hardware.MAX)
        if path not in _EVENTS:
            raise fault(f"no queue leads from position {src.name} to {dst.name}")
        self._position = src if path[0] is L0C or path[1] in (GM, path[0]) else dst
        calculates = self._position is TPosition.VECCALC and GM in path
        self._forward = None if calculates else _EVENTS[path][0]
        self._backward = None if calculates else _EVENTS[path][1]
        self._depth = in_range("depth", depth, range(MAX_BUFFERS + 1))
        self._pipe: TPipe | None = None
        self._slots: list[_Slot] = []
        self._fifo: deque[_Slot] = deque()
        self._newest = -1

    def __repr__(self) -> str:
        state = "no buffers yet"
        if slots := self._slots:
            size, free = (
                slots[0].allocation.end - slots[0].allocation.start,
                sum(s.free for s in slots),
            )
            state = f"{len(slots)} x {size} bytes, {free} free, {len(self._fifo)} queued"
        return f"<{type(self).__name__} in {self._position.name}, depth {self._depth}: {state}>"

    @kernel_side
    def alloc_tensor(self, dtype: Any = None, *, tensor: Any = None) -> LocalTensor:
        pipe, count = self._owner(), len(self._slots)
        for step in range(1, count + 1):
            slot = self._slots[(self._newest + step) % count]
            if slot.free:
                self._newest = (self._newest + step) % count
                slot.free = False
                pipe._wait(slot)
                return _hand_over(slot, dtype, tensor)
        raise fault(
            f"this would hang: all {count} buffers of the {self._position.name} queue are in "
            "use, and no free_tensor has returned one"
        )

    @kernel_side
    def enque(self, tensor: LocalTensor, *positions: Any, **named_positions: Any) -> None:
        if positions or named_positions:
            raise unimplemented("enque with positions")
        slot = self._slot_of(tensor)
        if not current_core().checker.enabled:
            if slot not in self._fifo:
                self._fifo.append(slot)
            return
        if slot in self._fifo:
            raise fault("this tensor is already in the queue")
        if not self.vacant_in_que():
            raise fault(f"the {self._position.name} queue is full: its depth is {self._depth}")
        self._fifo.append(slot)
        self._owner()._signal(slot, self._forward)

    @kernel_side
    def deque(
        self, dtype: Any = None, *positions: Any, tensor: Any = None, **named_positions: Any
    ) -> LocalTensor:
        if positions or named_positions:
            raise unimplemented("deque with positions")
        pipe = self._owner()
        if self._fifo:
            slot = self._fifo.popleft()
            pipe._wait(slot)
        elif not current_core().checker.enabled and self._newest >= 0:
            slot = self._slots[self._newest]  # With insert_sync, enque is optional.
        else:
            raise fault(
                f"this would hang: the {self._position.name} queue is empty, and no enque came"
            )
        return _hand_over(slot, dtype, tensor)

    @kernel_side
    def free_tensor(self, tensor: LocalTensor) -> None:
        slot = self._slot_of(tensor)
        if slot in self._fifo:
            if current_core().checker.enabled:
                raise fault("this tensor is still in the queue: deque it first")
            self._fifo.remove(slot)
        slot.free = True
        self._owner()._signal(slot, self._backward)

    def has_tensor_in_que(self) -> Scalar:
        return Scalar(bool(self._fifo), int1)

    def vacant_in_que(self) -> Scalar:
        return Scalar(len(self._fifo) < (self._depth or len(self._slots)), int1)

    def has_idle_buffer(self) -> Scalar:
        return Scalar(any(slot.free for slot in self._slots), int1)

    def get_tensor_count_in_que(self) -> Scalar:
        return Scalar(len(self._fifo), int32)

    def _attach(self, pipe: TPipe, slots: list[_Slot]) -> None:
        self._pipe, self._slots, self._newest = pipe, slots, -1
        self._fifo.clear()

    def _owner(self) -> TPipe:
        if self._pipe is None:
            raise fault("this queue has no buffers: call pipe.init_buffer first")
        return self._pipe

    def _slot_of(self, tensor: LocalTensor) -> _Slot:
        if not isinstance(tensor, LocalTensor):
            raise bad_type(f"expected a LocalTensor, got {type(tensor).__name__}")
        for slot in self._slots:
            if slot.allocation is tensor.allocation:
                if slot.free:
                    raise fault("this tensor is already free")
                return slot
        raise fault(f"this tensor does not belong to this {self._position.name} queue")


def _hand_over(slot: _Slot, dtype: Any, tensor: Any) -> LocalTensor:
    """A new tensor of the given dtype, or, in the in-place form, the given tensor rebound."""
    wanted = dtype if tensor is None else tensor
    if isinstance(wanted, DataType):
        return LocalTensor.over(slot.allocation, wanted)
    if isinstance(wanted, LocalTensor):
        return wanted.bind(wanted.dtype, slot.allocation, slot.allocation.start)
    raise bad_type(
        f"no form takes ({type(wanted).__name__}). The forms take (dtype: DataType) and "
        "(tensor: LocalTensor)"
    )


class TQue(TQueBind):
    """A queue whose position implies its path."""

    @kernel_side
    def __init__(self, pos: TPosition = TPosition.VECIN, depth: Any = 1, mask: Any = 0) -> None:
        if pos in _DRAINED_TO_GM:
            super().__init__(pos, TPosition.GM, depth)
        else:
            super().__init__(TPosition.A1 if pos in _FED_FROM_L1 else TPosition.GM, pos, depth)
