"""Lays a tensor out in memory, with junk in its gaps and guard bytes on both sides."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from math import prod

import numpy as np

from aclnn.api.tensor import Tensor
from aclnn.reference import formats, fractal_nz
from aclnn.reference.values import Values
from executor import Format
from executor.tensor import Shape, dense_strides, reach

GUARD_BYTES = 256
JUNK = 0xA5


class Layout(Enum):
    DENSE = "dense"
    TRANSPOSED = "transposed"
    STEPPED = "stepped"
    REVERSED = "reversed"
    OFFSET = "offset"


@dataclass(frozen=True, eq=False)
class Strided(Values):
    """Values that keep these strides, whatever layout the other tensors are given."""

    strides: Shape = ()
    #: The elements of storage before the lowest one that the view touches.
    lead: int = 0

    @classmethod
    def stepped(cls, values: Values) -> Strided:
        return cls(
            values.dtype, values.codes, values.format, _strides(values.shape, Layout.STEPPED)
        )

    @classmethod
    def transposed(cls, values: Values) -> Strided:
        """The last two axes lie swapped in memory; for NZ, in the blocks of the swapped matrix."""
        strides = _swapped(dense_strides(_swapped(values.shape)))
        return cls(values.dtype, values.codes, values.format, strides)


@dataclass(frozen=True, eq=False)
class Stored(Values):
    """Dense values with this storage shape: another C0 for NZ, or room to grow for ND."""

    storage_shape: Shape = ()

    @classmethod
    def within(cls, storage_shape: Shape, values: Values) -> Stored:
        return cls(values.dtype, values.codes, values.format, storage_shape)


def _swapped(sizes: Shape) -> Shape:
    return (*sizes[:-2], sizes[-1], sizes[-2])


def _holds_swapped_blocks(shape: Shape, strides: Shape) -> bool:
    return strides[-2:] == (1, shape[-2]) and shape[-2:] != (1, 1)


def _storage_shape(values: Values, strides: Shape) -> Shape | None:
    if isinstance(values, Stored):
        return values.storage_shape
    shape = values.shape
    if not values.format.is_nz or len(shape) < 2:
        return None
    width = fractal_nz.block_width(values.dtype, values.format)
    swapped = _holds_swapped_blocks(shape, strides)
    return fractal_nz.blocked_shape(_swapped(shape) if swapped else shape, width)


def _strides(shape: Shape, layout: Layout) -> Shape:
    if layout is Layout.TRANSPOSED:
        return dense_strides(shape[::-1])[::-1]
    step = {Layout.STEPPED: 2, Layout.REVERSED: -1}.get(layout, 1)
    return tuple(step * stride for stride in dense_strides(shape))


class Placed:
    """`tensor` views `storage`, which is the middle of `memory`. An output starts as junk.

    NZ values are laid out in blocks, whatever the layout, and their padding must be zero.
    """

    def __init__(self, values: Values, layout: Layout, is_output: bool) -> None:
        self.values = values
        dtype, shape = values.dtype, values.shape
        if dtype.bits == 4 or values.format.is_private or isinstance(values, Stored):
            layout = Layout.DENSE
        strides = values.strides if isinstance(values, Strided) else _strides(shape, layout)
        low, high = reach(shape, strides)
        lead = values.lead if isinstance(values, Strided) else 0
        offset = lead + 3 * (layout is Layout.OFFSET) - low
        stored = _storage_shape(values, strides)
        size = dtype.bytes_for(max(offset + high, prod(stored or [0])))
        self.memory = np.full(size + 2 * GUARD_BYTES, JUNK, np.uint8)
        self.storage = self.memory[GUARD_BYTES : GUARD_BYTES + size]
        stored = (size * 8 // dtype.bits,) if stored is None else tuple(stored)
        layouts = Format(values.format), Format(values.format), stored
        self.tensor = Tensor(self.storage, dtype, shape, tuple(strides), offset, *layouts)
        if not is_output:
            self._write(self.storage, values.codes)
        self._before = self.memory.tobytes()

    def read(self) -> Values:
        return Values(self.values.dtype, self._elements(self._cells(self.storage)).copy())

    def take_shape(self, shape: Shape) -> None:
        """Follows a library that has rewritten its own descriptor in phase 2."""
        vars(self.tensor).update(shape=shape, strides=dense_strides(shape))

    def is_untouched(self) -> bool:
        return self.memory.tobytes() == self._before

    def has_stray_writes(self) -> bool:
        """Whether any byte outside the tensor's own elements has changed."""
        allowed = np.frombuffer(self._before, np.uint8).copy()
        self._write(allowed[GUARD_BYTES:-GUARD_BYTES], self._elements(self._cells(self.storage)))
        if self.tensor.shape != self.values.shape:
            # The call has cut the tensor to the size of its result. The rest may hold anything.
            given = GUARD_BYTES + self.tensor.dtype.bytes_for(self.tensor.offset)
            rest = slice(given, given + self.values.dtype.bytes_for(prod(self.values.shape)))
            allowed[rest] = self.memory[rest]
        return self.memory.tobytes() != allowed.tobytes()

    def _cells(self, storage: formats.Array) -> formats.Array:
        return formats.from_bytes(self.values.dtype, storage)

    def _elements(self, cells: formats.Array) -> formats.Array:
        tensor, size = self.tensor, cells.itemsize
        if (blocks := self._blocks(cells)) is not None:
            return self._as_stored(fractal_nz.from_blocks(blocks, self._stored_matrices))
        strides = [stride * size for stride in tensor.strides]
        return np.ndarray(tensor.shape, cells.dtype, cells, tensor.offset * size, strides)

    def _blocks(self, cells: formats.Array) -> formats.Array | None:
        """By the descriptor as it is now, since phase 1 may have retagged it."""
        stored = self.tensor.storage_shape
        if not self.tensor.storage_format.is_nz or len(self.tensor.shape) < 2:
            return None
        if not stored[-1] or stored != fractal_nz.blocked_shape(self._stored_matrices, stored[-1]):
            return None
        return cells[: prod(stored)].reshape(stored)

    def _as_stored(self, codes: formats.Array) -> formats.Array:
        swapped = _holds_swapped_blocks(self.tensor.shape, self.tensor.strides)
        return codes.swapaxes(-2, -1) if swapped else codes

    @property
    def _stored_matrices(self) -> Shape:
        return self._as_stored(self.values.codes).shape

    def _write(self, storage: formats.Array, codes: formats.Array) -> None:
        cells = self._cells(storage)
        if (blocks := self._blocks(cells)) is not None:
            blocks[...] = fractal_nz.to_blocks(self._as_stored(codes), blocks.shape[-1])
        else:
            self._elements(cells)[...] = codes
        if self.values.dtype.bits == 4:
            storage[:] = formats.to_bytes(self.values.dtype, cells)
