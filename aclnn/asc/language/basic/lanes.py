"""The vector unit's addressing: which lanes of which repeats run, and where their elements lie."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from aclnn.asc.language.core.dtype import uint64
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.scalar import convert
from aclnn.asc.language.core.tensor import LocalTensor
from aclnn.asc.machine.checker import V
from aclnn.asc.machine.core import Core
from aclnn.asc.machine.diagnostics import bad_value
from aclnn.asc.machine.identity import Unit
from aclnn.asc.machine.memory import BLOCK, SIZES, UB, Array, ceil_div
from aclnn.asc.machine.regions import Region

REPEAT = 8 * BLOCK
COUNTS = range(SIZES[UB] + 1)
Mask = int | list[Any]


def lanes_per_repeat(*tensors: LocalTensor) -> int:
    return REPEAT // max(tensor.dtype.sizeof() for tensor in tensors)


def mask_bits(length: int) -> int:
    return (1 << min(in_range("mask", length, range(2**64)), 128)) - 1


class Lanes:
    """The active lanes of every repeat: the first `prefix` of them all, or else a bit mask."""

    def __init__(self, width: int, repeats: int, prefix: int | None, bits: int = 0) -> None:
        self.width, self.repeats, self.prefix, self._bits = width, repeats, prefix, bits
        self.empty = repeats == 0 or not (prefix or bits)

    @classmethod
    def first(cls, width: int, count: int) -> Lanes:
        return cls(width, ceil_div(in_range("count", count, COUNTS), width), count)

    @classmethod
    def counted(cls, core: Core, width: int, count: int) -> Lanes:
        core.registers.reset_mask()
        return cls.first(width, count)

    @classmethod
    def masked(
        cls, core: Core, width: int, mask: Mask, repeats: int, is_set_mask: bool = True
    ) -> Lanes:
        registers = core.registers
        if is_set_mask and isinstance(mask, int):
            registers.mask = mask if registers.mask_counts else mask_bits(mask)
        elif is_set_mask and not isinstance(mask, int):
            if len(mask) not in (1, 2):
                raise bad_value(f"a bit mask has one or two 64-bit words, not {len(mask)}")
            registers.mask = sum(convert(word, uint64) << 64 * i for i, word in enumerate(mask))
        if registers.mask_counts:
            return cls.first(width, registers.mask % 2**64)
        return cls._of_bits(
            width, in_range("the repeat count", repeats, range(256)), registers.mask
        )

    @classmethod
    def _of_bits(cls, width: int, repeats: int, bits: int) -> Lanes:
        everything = (1 << width) - 1
        bits &= everything
        if bits == everything or (repeats == 1 and bits & (bits + 1) == 0):
            return cls(width, repeats, repeats * bits.bit_length())
        return cls(width, repeats, None, bits)

    def one_by_one(self) -> list[Lanes]:
        width, prefix = self.width, self.prefix
        if prefix is None:
            return [Lanes._of_bits(width, 1, self._bits)] * self.repeats
        return [Lanes(width, 1, min(width, prefix - done)) for done in range(0, prefix, width)]

    @cached_property
    def active(self) -> Array:
        """A flag for each (repeat, lane)."""
        if self.prefix is not None:
            return (np.arange(self.repeats * self.width) < self.prefix).reshape(-1, self.width)
        packed = np.frombuffer(self._bits.to_bytes(16, "little"), np.uint8)
        lanes = np.unpackbits(packed, count=self.width, bitorder="little").view(bool)
        return np.tile(lanes, (self.repeats, 1))


class Operand(NamedTuple):
    """A tensor with its strides in blocks. With no repeat stride it is contiguous."""

    tensor: LocalTensor
    block_stride: int = 1
    repeat_stride: int | None = None

    def from_repeat(self, lanes: Lanes, index: int) -> Operand:
        return self._replace(tensor=self.tensor[index * self._step(lanes)])

    def _step(self, lanes: Lanes) -> int:
        block = BLOCK // self.tensor.dtype.sizeof()
        return lanes.width if self.repeat_stride is None else self.repeat_stride * block

    def _offsets(self, lanes: Lanes) -> Array:
        """The element of each (repeat, lane)."""
        block = BLOCK // self.tensor.dtype.sizeof()
        lane = np.arange(lanes.width)
        within = lane + lane // block * (self.block_stride - 1) * block
        return np.arange(lanes.repeats)[:, None] * self._step(lanes) + within

    def region(self, lanes: Lanes) -> Region:
        """The active elements, in order."""
        packed = lanes.repeats == 1 or self._step(lanes) == lanes.width
        if lanes.prefix is not None and self.block_stride == 1 and packed:
            return self.tensor.region(lanes.prefix)
        return self.tensor.scattered(self._offsets(lanes)[lanes.active])


def sweep(
    core: Core,
    lanes: Lanes,
    dst: Operand,
    sources: Sequence[Operand],
    compute: Callable[..., Any] | None,
) -> None:
    """Runs an element-wise instruction. With no `compute`, it moves the one source."""
    dst.tensor.placed("dst", UB)
    for source in sources:
        source.tensor.placed("a source", UB)
    if lanes.empty or not core.issue(V, Unit.VECTOR):
        return
    operands = [dst, *sources]
    regions = [operand.region(lanes) for operand in operands]
    steps = [regions]
    if lanes.repeats > 1 and _repeats_interact(operands, regions):
        steps = [
            [operand.from_repeat(lanes, index).region(repeat) for operand in operands]
            for index, repeat in enumerate(lanes.one_by_one())
        ]
    for output, *inputs in steps:
        if compute is None:
            core.move(output, inputs[0])
        else:
            core.write(output, compute(*[core.read(region).reshape(-1) for region in inputs]))


def _repeats_interact(operands: Sequence[Operand], regions: Sequence[Region]) -> bool:
    """Whether a repeat may read what an earlier one wrote, so that they must run one by one."""
    dst, output = operands[0], regions[0]
    for source, region in zip(operands[1:], regions[1:], strict=True):
        if region.meets(output):
            in_place = (region.low, region.high) == (output.low, output.high)
            if not in_place or source[1:] != dst[1:] or output.overlaps_itself():
                return True
    return False
