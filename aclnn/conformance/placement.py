"""Lays a tensor out in memory, with junk in its gaps and guard bytes on both sides."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

import numpy as np

from aclnn.reference import formats
from aclnn.reference.values import Values
from aclnn.tensor import Tensor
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

    @classmethod
    def stepped(cls, values: Values) -> Strided:
        return cls(
            values.dtype, values.codes, values.format, _strides(values.shape, Layout.STEPPED)
        )


def _strides(shape: Shape, layout: Layout) -> Shape:
    if layout is Layout.TRANSPOSED:
        return dense_strides(shape[::-1])[::-1]
    step = {Layout.STEPPED: 2, Layout.REVERSED: -1}.get(layout, 1)
    return tuple(step * stride for stride in dense_strides(shape))


class Placed:
    """`tensor` views `storage`, which is the middle of `memory`. An output starts as junk."""

    def __init__(self, values: Values, layout: Layout, is_output: bool) -> None:
        self.values = values
        dtype, shape = values.dtype, values.shape
        if dtype.bits == 4:
            layout = Layout.DENSE
        strides = values.strides if isinstance(values, Strided) else _strides(shape, layout)
        low, high = reach(shape, strides)
        offset = 3 * (layout is Layout.OFFSET) - low
        size = dtype.bytes_for(offset + high)
        self.memory = np.full(size + 2 * GUARD_BYTES, JUNK, np.uint8)
        self.storage = self.memory[GUARD_BYTES : GUARD_BYTES + size]
        self.tensor = Tensor.from_buffer(
            self.storage, dtype, shape, strides=strides, offset=offset, format=values.format
        )
        if not is_output:
            self._write(self.storage, values.codes)
        self._before = self.memory.copy()

    def read(self) -> Values:
        return Values(self.values.dtype, self._elements(self._cells(self.storage)).copy())

    def is_untouched(self) -> bool:
        return np.array_equal(self.memory, self._before)

    def has_stray_writes(self) -> bool:
        """Whether any byte outside the tensor's own elements has changed."""
        allowed = self._before.copy()
        self._write(allowed[GUARD_BYTES:-GUARD_BYTES], self._elements(self._cells(self.storage)))
        return not np.array_equal(self.memory, allowed)

    def _cells(self, storage: formats.Array) -> formats.Array:
        return formats.from_bytes(self.values.dtype, storage)

    def _elements(self, cells: formats.Array) -> formats.Array:
        tensor, size = self.tensor, cells.itemsize
        strides = [stride * size for stride in tensor.strides]
        return np.ndarray(tensor.shape, cells.dtype, cells, tensor.offset * size, strides)

    def _write(self, storage: formats.Array, codes: formats.Array) -> None:
        cells = self._cells(storage)
        self._elements(cells)[...] = codes
        if self.values.dtype.bits == 4:
            storage[:] = formats.to_bytes(self.values.dtype, cells)
