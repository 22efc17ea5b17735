"""The bytes that one operand of one instruction covers.

An instruction states its address formula once, as a region. The same region then moves the
data, moves the record of undefined bytes, and tells the checker what was touched.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from aclnn.asc.machine.memory import BLOCK, Array, Memory, Track, poison

Dims = Sequence[tuple[int, int]]


class Region(ABC):
    """Runs of `run` adjacent bytes, all within [low, high). Values have the shape (*runs, -1)."""

    memory: Memory
    dtype: np.dtype[Any]
    run: int
    low: int
    high: int
    grain: int  # Divides every run's address and length.
    defined_at = -1  # The memory's `hole_writes` when every byte here was last known defined.

    @abstractmethod
    def addresses(self) -> Array:
        """Where each run starts."""

    @abstractmethod
    def load(self, plane: Array, dtype: np.dtype[Any]) -> Array:
        """Reads from the memory's data, or from an array that parallels it. May give a view."""

    @abstractmethod
    def store(self, plane: Array, dtype: np.dtype[Any], values: Any) -> None:
        """Writes a scalar, or as many values as the region holds, in any shape."""

    @abstractmethod
    def stamps(self, track: Track) -> Array: ...

    @abstractmethod
    def stamp(self, track: Track, stamp: int) -> None: ...

    def contents(self) -> Array:
        """The bytes as they are, unseen by the checker."""
        return self.load(self.memory.data, self.dtype)

    def overlaps_itself(self) -> bool:
        return bool((np.diff(np.sort(self.addresses(), axis=None)) < self.run).any())

    def meets(self, other: Region) -> bool:
        return self.memory is other.memory and self.low < other.high and other.low < self.high

    def shares_bytes_with(self, run: Region) -> bool:
        """Exactly, unlike `meets`; but the other region must have no gaps."""
        starts = self.addresses()
        return self.meets(run) and bool(((starts < run.high) & (starts + self.run > run.low)).any())


class Strided(Region):
    """Runs on a grid, given as (count, byte stride) for each axis."""

    def __init__(
        self, memory: Memory, dtype: np.dtype[Any], start: int, run: int, dims: Dims = ()
    ) -> None:
        self.memory, self.dtype, self.start, self.run = memory, dtype, start, run
        self.counts = [count for count, _ in dims]
        self.strides = [stride if count > 1 else 0 for count, stride in dims]
        low, span, dense, tangled = start, run, True, False
        for step, count, stride in sorted([(abs(s), c, s) for c, s in dims if c > 1]):
            dense &= step <= span
            tangled |= step < span
            span += (count - 1) * step
            if stride < 0:
                low += (count - 1) * stride
        self.low, self.high = low, low + span
        self.dense = dense  # No gaps between low and high.
        self.tangled = tangled  # Axes interleave, so runs may overlap.
        self.grain = math.gcd(BLOCK, start, run, *self.strides)

    def addresses(self) -> Array:
        addresses = np.array(self.start)
        for count, stride in zip(self.counts, self.strides, strict=True):
            addresses = addresses[..., None] + stride * np.arange(count)
        return addresses

    def load(self, plane: Array, dtype: np.dtype[Any]) -> Array:
        size = dtype.itemsize
        shape, strides = (*self.counts, self.run // size), (*self.strides, size)
        return np.ndarray(shape, dtype, plane, self.start, strides)

    def store(self, plane: Array, dtype: np.dtype[Any], values: Any) -> None:
        if self.tangled:
            # NumPy may reorder a strided copy; on the chip the last run wins.
            Scattered(self.memory, dtype, self.addresses(), self.run).store(plane, dtype, values)
            return
        view = self.load(plane, dtype)
        view[...] = _shaped(values, view.shape)

    def stamps(self, track: Track) -> Array:
        cell = track.cell
        if self.dense:
            return track.stamps[self.low // cell : self.high // cell]
        size = track.stamps.itemsize
        shape = (*self.counts, self.run // cell)
        strides = (*[stride // cell * size for stride in self.strides], size)
        return np.ndarray(
            shape, track.stamps.dtype, track.stamps, self.start // cell * size, strides
        )

    def stamp(self, track: Track, stamp: int) -> None:
        self.stamps(track).fill(stamp)

    def overlaps_itself(self) -> bool:
        return self.tangled and super().overlaps_itself()


class Scattered(Region):
    """Runs at listed byte addresses."""

    def __init__(self, memory: Memory, dtype: np.dtype[Any], starts: Array, run: int) -> None:
        self.memory, self.dtype, self.starts, self.run = memory, dtype, starts, run
        self.low, self.high = int(starts.min()), int(starts.max()) + run
        self.grain = math.gcd(BLOCK, run, int(np.bitwise_or.reduce(starts, axis=None)))

    def addresses(self) -> Array:
        return self.starts

    def load(self, plane: Array, dtype: np.dtype[Any]) -> Array:
        values: Array = _windows(plane, dtype, self.run, 1)[self.starts]
        return values

    def store(self, plane: Array, dtype: np.dtype[Any], values: Any) -> None:
        shape = (*self.starts.shape, self.run // dtype.itemsize)
        _windows(plane, dtype, self.run, 1)[self.starts] = _shaped(values, shape)

    def stamps(self, track: Track) -> Array:
        stamps: Array = self._stamp_windows(track)[self.starts // track.cell]
        return stamps

    def stamp(self, track: Track, stamp: int) -> None:
        self._stamp_windows(track)[self.starts // track.cell] = stamp

    def _stamp_windows(self, track: Track) -> Array:
        size = track.stamps.itemsize
        return _windows(track.stamps, track.stamps.dtype, self.run // track.cell * size, size)


class Clipped(Region):
    """A region that leaves its argument. Outside, reads give poison and writes are dropped."""

    def __init__(self, whole: Region) -> None:
        self.unclipped, self.memory, self.dtype, self.run = (
            whole,
            whole.memory,
            whole.dtype,
            whole.run,
        )
        size = self.grain = self.dtype.itemsize
        self.kept: Scattered | None = None
        self.low, self.high = max(whole.low, 0), min(whole.high, self.memory.size)
        elements = whole.addresses()[..., None] + np.arange(0, whole.run, size)
        self.inside = (elements >= 0) & (elements <= self.memory.size - size)
        if self.inside.any():
            self.kept = Scattered(self.memory, self.dtype, elements[self.inside], size)
            self.grain = self.kept.grain

    def addresses(self) -> Array:
        return self.unclipped.addresses()

    def load(self, plane: Array, dtype: np.dtype[Any]) -> Array:
        values = poison(self.inside.size * dtype.itemsize).view(dtype).reshape(self.inside.shape)
        if self.kept:
            values[self.inside] = self.kept.load(plane, dtype)[:, 0]
        return values

    def store(self, plane: Array, dtype: np.dtype[Any], values: Any) -> None:
        if self.kept:
            shape = self.inside.shape
            values = np.broadcast_to(_shaped(values, shape), shape)
            self.kept.store(plane, dtype, values[self.inside])

    def stamps(self, track: Track) -> Array:
        return self.kept.stamps(track) if self.kept else np.zeros(1, np.int32)

    def stamp(self, track: Track, stamp: int) -> None:
        if self.kept:
            self.kept.stamp(track, stamp)


def _windows(plane: Array, dtype: np.dtype[Any], run: int, step: int) -> Array:
    """Row i is the `run` bytes from byte i * step, so that one index gathers a whole run."""
    shape = ((plane.nbytes - run) // step + 1, run // dtype.itemsize)
    return np.ndarray(shape, dtype, plane, 0, (step, dtype.itemsize))


def _shaped(values: Any, shape: tuple[int, ...]) -> Any:
    return values.reshape(shape) if isinstance(values, np.ndarray) and values.ndim else values
