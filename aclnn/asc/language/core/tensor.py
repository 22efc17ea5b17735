"""Tensors: typed addresses in global or local memory. Instructions, not tensors, know layouts."""

from __future__ import annotations

import math
import operator
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from aclnn.asc.language.core.dtype import DataType, int32, uint32, uint64
from aclnn.asc.language.core.enums import CacheMode, CacheRwMode, Hardware, TPosition
from aclnn.asc.language.core.overloads import kernel_side
from aclnn.asc.language.core.scalar import Scalar, convert, element, require_dtype
from aclnn.asc.language.core.shape_info import ShapeInfo
from aclnn.asc.language.missing import missing_method
from aclnn.asc.machine.checker import S
from aclnn.asc.machine.core import Core, current_core
from aclnn.asc.machine.diagnostics import bad_type, bad_value, fault, warn
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import (
    ALIGNMENTS,
    BLOCK,
    GM,
    HARDWARE,
    UB,
    Array,
    Memory,
    round_up,
)
from aclnn.asc.machine.regions import Clipped, Dims, Region, Scattered, Strided

# An operand may outgrow its memory, by zero strides or by leaving an argument; but not by this.
MAX_OVERRUN = 16 << 20
MAX_KEPT_REGIONS = 1024

T = TypeVar("T", bound="BaseTensor")


@dataclass(eq=False)
class Allocation:
    """The stretch of a memory that a tensor, and every view of it, was given."""

    memory: Memory
    position: TPosition
    start: int
    end: int
    tag: int = -1


class GlobalAddress:
    """A pointer into one array argument. It can never reach another."""

    def __init__(self, memory: Memory, dtype: DataType, address: int = 0) -> None:
        self._memory, self.dtype, self._address = memory, dtype, address

    def __add__(self, offset: Any) -> GlobalAddress:
        if isinstance(offset, Scalar) or type(offset) is float:
            offset = int(offset)  # As in pyasc, where `x + TOTAL / 2` compiles.
        address = self._address + operator.index(offset) * self.dtype.sizeof()
        return GlobalAddress(self._memory, self.dtype, address)

    def __repr__(self) -> str:
        return f"<GlobalAddress of {self.dtype}, at byte {self._address} of {self._memory.name}>"


class BaseTensor:
    """`allocation`, `address`, `length` and the methods that give regions serve instructions."""

    dtype: DataType
    allocation: Allocation
    address: int
    length: int
    _shape_info: ShapeInfo | None = None

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name in ("allocation", "address", "length", "dtype"):
                raise fault(f"this {type(self).__name__} has no buffer yet")
            raise missing_method(self, name)

    def __getitem__(self: T, index: Any) -> T:
        if isinstance(index, slice):
            if index.stop is not None or index.step is not None:
                raise fault("a tensor slice takes a start only: t[n:] is the view n elements in")
            index = 0 if index.start is None else index.start
        offset = operator.index(index) * self.dtype.numpy.itemsize
        return self._view(self.dtype, offset)

    # Indexing never ends, so Python's fallback iteration would not either.
    __iter__ = None

    def __repr__(self) -> str:
        if "allocation" not in vars(self):
            return f"<{type(self).__name__} with no buffer>"
        place = f"byte {self.address} of {self.allocation.memory.name}"
        size = f"[{self.get_size()}]" if self.length else ""
        position = self.allocation.position.name
        return f"<{type(self).__name__} {self.dtype}{size} in {position}, at {place}>"

    def peek(self) -> Array:
        """A copy of the elements from here to the end of the buffer, for debugging."""
        memory, size = self.allocation.memory, self.dtype.sizeof()
        data = memory.data[max(self.address, 0) : self.allocation.end]
        return data[: data.size // size * size].view(self.dtype.numpy).copy()

    def get_size(self) -> Scalar:
        return Scalar(self.length // self.dtype.sizeof(), uint32)

    def set_shape_info(self, shape_info: ShapeInfo) -> None:
        if not isinstance(shape_info, ShapeInfo):
            raise bad_type(f"expected a ShapeInfo, got {type(shape_info).__name__}")
        self._shape_info = shape_info

    def get_shape_info(self) -> ShapeInfo:
        if self._shape_info is None:
            raise fault(f"this {type(self).__name__} has no shape: call set_shape_info first")
        return self._shape_info

    def bind(
        self: T, dtype: DataType, allocation: Allocation, address: int, length: int | None = None
    ) -> T:
        self.dtype, self.allocation, self.address = dtype, allocation, address
        self.length = allocation.end - address if length is None else length
        return self

    def placed(self, role: str, *kinds: Hardware, alignment: int | None = None) -> Hardware:
        """Checks this operand's buffer and alignment, and gives the buffer."""
        kind = self.allocation.memory.kind
        if kind not in kinds:
            allowed = " or ".join(_describe(allowed) for allowed in kinds)
            position = self.allocation.position.name
            raise fault(f"{role} is at position {position}; it must be in {allowed}")
        alignment = alignment or ALIGNMENTS[kind]
        if self.address % alignment:
            raise fault(
                f"{role} starts at byte {self.address} of {self.allocation.memory.name}; "
                f"it must be aligned to {alignment} bytes"
            )
        return kind

    def typed(self, role: str, dtypes: Collection[DataType]) -> None:
        if self.dtype not in dtypes:
            raise bad_type(f"{role} is {self.dtype}; it must be {' or '.join(map(str, dtypes))}")

    def viewed_as(self: T, dtype: DataType) -> T:
        return self._view(dtype, 0)

    def region(self, run: int, dims: Dims = (), offset: int = 0) -> Region:
        """`run` adjacent elements at each point of a grid of (count, stride), all in elements."""
        memory, size = self.allocation.memory, self.dtype.numpy.itemsize
        start = self.address + offset * size
        key = (self.dtype, start, run, *dims)
        region: Region | None = memory.regions.get(key)
        if region is None:
            dims = [(count, stride * size) for count, stride in dims]
            region = Strided(memory, self.dtype.numpy, start, run * size, dims)
            total = region.run * math.prod(region.counts)
            if total > memory.size + MAX_OVERRUN:
                raise bad_value(
                    f"an operand of {total} bytes overruns {memory.name}, which has {memory.size}"
                )
            if len(memory.regions) < MAX_KEPT_REGIONS:
                memory.regions[key] = region
        return self._bounded(region, region.low)

    def scattered(self, offsets: Array, run: int = 1) -> Region:
        """`run` adjacent elements at each of the given element offsets."""
        dtype = self.dtype.numpy
        starts = self.address + offsets * dtype.itemsize
        region = Scattered(self.allocation.memory, dtype, starts, run * dtype.itemsize)
        # The 3D load may wrap around to bytes below its tensor, so only the start must be inside.
        return self._bounded(region, self.address)

    def _bounded(self, region: Region, start: int) -> Region:
        memory, allocation = region.memory, self.allocation
        early = start < allocation.start
        if not early and region.low >= 0 and region.high <= min(allocation.end, memory.size):
            return region
        span = f"buffer overrun: bytes {region.low} to {region.high}"
        if memory.kind is GM:
            warn(
                ("overrun", memory.name),
                f"{span} leave {memory.name}, which has {memory.size}. "
                "Outside it, reads give filler and writes are dropped",
            )
            return Clipped(region)
        if region.low < 0 or region.high > memory.size:
            raise fault(f"{span} leave {memory.name}, which has {memory.size}")
        edge = "begin before the start" if early else "pass the end"
        warn(
            ("overrun", allocation.position),
            f"{span} of {memory.name} {edge} of the {allocation.position.name} tensor "
            f"at bytes {allocation.start} to {allocation.end}",
        )
        return region

    def _view(self: T, dtype: DataType, offset: int) -> T:
        view = object.__new__(type(self))
        return view.bind(
            dtype, self.allocation, self.address + offset, max(self.length - offset, 0)
        )

    def _get(self, index: Any) -> Scalar:
        core = self._scalar_access()
        return Scalar(core.read(self.region(1, offset=operator.index(index)))[0], self.dtype)

    def _set(self, index: Any, value: Any) -> None:
        core = self._scalar_access()
        core.write(self.region(1, offset=operator.index(index)), element(value, self.dtype))

    def _scalar_access(self) -> Core:
        core, kind = current_core(), self.allocation.memory.kind
        if kind is not GM and (kind is UB) != (core.identity.unit is Unit.VECTOR):
            warn("unit", f"a {core.identity.unit.value} core has no {kind.name} on the chip")
        core.checker.issue(S)
        return core


def _describe(kind: Hardware) -> str:
    positions = [p.name for p, k in HARDWARE.items() if k is kind and p is not TPosition.CO2]
    return "GM" if kind is GM else f"{kind.name} ({', '.join(positions)})"


def same_dtype(dst: BaseTensor, src: BaseTensor, role: str = "src") -> None:
    if dst.dtype is not src.dtype:
        raise bad_type(f"dst is {dst.dtype} and {role} is {src.dtype}; they must be the same")


class GlobalTensor(BaseTensor):
    @kernel_side
    def __init__(self) -> None:
        pass

    @kernel_side
    def set_global_buffer(self, buffer: GlobalAddress, buffer_size: Any = None) -> None:
        if not isinstance(buffer, GlobalAddress):
            raise bad_type(f"buffer must be a GlobalAddress, not {type(buffer).__name__}")
        memory = buffer._memory
        length = 0 if buffer_size is None else int(buffer_size) * buffer.dtype.sizeof()
        whole = Allocation(memory, TPosition.GM, 0, memory.size)
        self.bind(buffer.dtype, whole, buffer._address, length)

    @kernel_side
    def get_value(self, offset: Any) -> Scalar:
        return self._get(offset)

    @kernel_side
    def set_value(self, offset: Any, value: Any) -> None:
        self._set(offset, value)

    def get_size(self) -> Scalar:
        return Scalar(self.length // self.dtype.sizeof(), uint64)

    def get_phy_addr(self, offset: Any = 0) -> GlobalAddress:
        return GlobalAddress(self.allocation.memory, self.dtype, self[offset].address)

    def set_l2_cache_hint(
        self,
        mode: CacheMode = CacheMode.CACHE_MODE_NORMAL,
        rw_mode: CacheRwMode = CacheRwMode.RW,
    ) -> None:
        """Changes no result."""


class LocalTensor(BaseTensor):
    @kernel_side
    def __init__(
        self, dtype: DataType, pos: TPosition = TPosition.VECIN, addr: Any = 0, tile_size: Any = 0
    ) -> None:
        """`addr` is in bytes and `tile_size` in elements. With no size, it spans the buffer."""
        require_dtype(dtype)
        memory = local_memory(pos)
        start, length = int(addr), int(tile_size) * dtype.sizeof()
        if start < 0 or length < 0 or start + length > memory.size:
            raise fault(
                f"buffer overrun: bytes {start} to {start + length} leave {memory.name}, "
                f"which has {memory.size}"
            )
        end = min(round_up(start + length, BLOCK), memory.size) if length else memory.size
        self.bind(dtype, Allocation(memory, TPosition(pos), start, end), start, length)

    @classmethod
    def over(cls, allocation: Allocation, dtype: DataType) -> LocalTensor:
        return object.__new__(cls).bind(dtype, allocation, allocation.start)

    @kernel_side
    def get_value(self, index: Any) -> Scalar:
        return self._get(index)

    @kernel_side
    def set_value(self, index: Any, value: Any) -> None:
        self._set(index, value)

    def set_size(self, size: Any = 0) -> None:
        self.length = int(size) * self.dtype.sizeof()

    def get_length(self) -> Scalar:
        return Scalar(self.length, uint32)

    def set_buffer_len(self, data_len: Any) -> None:
        self.length = int(data_len)

    def get_position(self) -> Scalar:
        return Scalar(self.allocation.position, int32)

    def get_phy_addr(self, offset: Any = 0) -> Scalar:
        return Scalar(self[offset].address, uint64)

    def reinterpret_cast(self, dtype: DataType) -> LocalTensor:
        require_dtype(dtype)
        return self.viewed_as(dtype)

    def set_addr_with_offset(self, src: LocalTensor, offset: Any) -> None:
        view = src[offset]
        self.bind(self.dtype, view.allocation, view.address, view.length)

    def set_user_tag(self, tag: Any = 0) -> None:
        self.allocation.tag = convert(tag, int32)

    def get_user_tag(self) -> Scalar:
        return Scalar(self.allocation.tag, int32)


def local_memory(position: TPosition) -> Memory:
    kind = HARDWARE.get(position, GM)
    if kind is GM:
        raise fault(f"{position!r} is not a position in local memory")
    return current_core().memory(kind)
