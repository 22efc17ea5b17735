"""Byte-addressed buffers, with what the checker remembers about their bytes."""

from __future__ import annotations

import math
from collections.abc import Hashable
from enum import Enum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from aclnn.asc.machine.parts import Hardware, PipeID, TPosition

Array = NDArray[Any]

BLOCK = 32
FRACTAL = 512
_PAGE = 1 << 18

# As float16 and as float32 this is a NaN, so that undefined data shows in a result.
POISON = 0x7FE5

GM, UB, L1, L0A, L0B, L0C, BIAS = (Hardware(value) for value in range(7))

SIZES = {UB: 192 << 10, L1: 512 << 10, L0A: 64 << 10, L0B: 64 << 10, L0C: 128 << 10, BIAS: 1024}
ALIGNMENTS = {GM: 1, UB: BLOCK, L1: BLOCK, L0A: FRACTAL, L0B: FRACTAL, L0C: 1024, BIAS: 64}

HARDWARE = {
    TPosition.GM: GM,
    TPosition.VECIN: UB,
    TPosition.VECOUT: UB,
    TPosition.VECCALC: UB,
    TPosition.CO2: UB,  # As on the 310P, the only chip where a local tensor can be there.
    TPosition.A1: L1,
    TPosition.B1: L1,
    TPosition.C1: L1,
    TPosition.A2: L0A,
    TPosition.B2: L0B,
    TPosition.CO1: L0C,
    TPosition.C2: BIAS,
}


def ceil_div(value: int, unit: int) -> int:
    return -(-value // unit)


def round_up(value: int, unit: int) -> int:
    return ceil_div(value, unit) * unit


def poison(size: int) -> Array:
    return np.full(ceil_div(size, 2), POISON, np.uint16).view(np.uint8)[:size]


class Access(Enum):
    """Reads do not race with reads, nor atomic updates with each other."""

    READ = "reads"
    WRITE = "writes"
    ATOMIC = "atomically updates"

    __hash__ = object.__hash__  # Enum's own is written in Python, and every access is hashed.


class Track:
    """For each cell of a memory, the last instruction by which one pipe read it, or wrote it.

    A cell is a block until an access splits one, so aligned kernels pay a stamp for 32 bytes.
    """

    def __init__(self, size: int, first: int) -> None:
        self.cell = BLOCK
        self.stamps: Array = np.zeros(ceil_div(size, BLOCK), np.int32)
        self.first = self.last = first

    def refine(self, grain: int) -> None:
        if grain % self.cell:
            cell = math.gcd(grain, self.cell)
            # Filling only the used cells leaves most pages of a large argument unallocated.
            used = np.flatnonzero(self.stamps)
            finer = np.zeros((self.stamps.size, self.cell // cell), np.int32)
            finer[used] = self.stamps[used, None]
            self.stamps, self.cell = finer.reshape(-1), cell


class Memory:
    """One physical buffer of a core, or one array argument of a launch."""

    def __init__(self, name: str, kind: Hardware, data: Array) -> None:
        self.name = name
        self.kind = kind
        self.data = data
        self.size = data.size
        # All ones in each byte that holds no defined value. Arguments have no such bytes.
        self.holes: Array | None = None if kind is GM else np.full(data.size, -1, np.int8)
        self.hole_writes = 0  # How often undefined data was written.
        self.regions: dict[Hashable, Any] = {}  # Kept, as loops name the same bytes many times.
        self.tracks: dict[tuple[PipeID, Access], Track] = {}

    @classmethod
    def local(cls, name: str, kind: Hardware, size: int) -> Memory:
        return cls(name, kind, poison(size))


class Argument(Memory):
    """An array of the caller's. Each page is saved before its first write, to undo a failure."""

    def __init__(self, name: str, data: Array, journal: list[tuple[Array, Array]]) -> None:
        super().__init__(f"argument {name}", GM, data)
        self._journal = journal
        self._saved: set[int] = set()

    def save(self, low: int, high: int) -> None:
        for page in range(low // _PAGE, ceil_div(high, _PAGE)):
            if page not in self._saved:
                self._saved.add(page)
                part = self.data[page * _PAGE : (page + 1) * _PAGE]
                self._journal.append((part, part.copy()))
