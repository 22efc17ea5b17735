"""Outline: a tensor as a file lists it."""

from __future__ import annotations

from dataclasses import dataclass
from math import prod

import numpy as np

from aclnn.conformance.case import Reason, Skip, require_at_most
from aclnn.conformance.drafts.fills import Bytes, Fill, Fixed, Listed, PackedInt4
from aclnn.conformance.placement import Stored, Strided
from aclnn.reference import fractal_nz
from aclnn.reference.formats import PARTS, Array, code_type
from aclnn.reference.values import Values
from executor import DType, Format
from executor.tensor import Shape, is_dense, reach

_DRAWABLE_BITS = (4, 8, 16, 32, 64, 128)


@dataclass(frozen=True)
class Outline:
    """A tensor without its elements. One with no `fill` is blank, as an output is."""

    dtype: DType
    shape: Shape
    fill: Fill | None = None
    format: Format = Format.ND
    strides: Shape | None = None
    offset: int = 0
    storage_shape: Shape | None = None

    @property
    def is_view(self) -> bool:
        is_strided = self.strides is not None and not is_dense(self.shape, self.strides)
        return is_strided or self.offset > 0

    @property
    def size(self) -> int:
        """The elements to draw or to hold. A size of 0 counts as 1: the others still cost."""
        shapes = [self.shape, self.storage_shape or ()]
        if self.format.is_nz and len(self.shape) > 1 and not self.storage_shape:
            width = fractal_nz.block_width(self.dtype, self.format)
            shapes.append(fractal_nz.blocked_shape(self.shape, width))
        sizes = [prod(max(size, 1) for size in shape) for shape in shapes]
        if self.strides:
            sizes += [self.offset + reach(self.shape, self.strides)[1], *map(abs, self.strides)]
        return max(sizes) * (8 if isinstance(self.fill, PackedInt4) else 1)

    def require_drawable(self, name: str, max_elements: int) -> None:
        if self.dtype.bits not in _DRAWABLE_BITS or self.dtype is DType.STRING:
            raise Skip(Reason.UNSUPPORTED_MODE, f"{name} is {self.dtype}")
        require_at_most(max_elements, name, self.size)

    def values(self, rng: np.random.Generator) -> Values:
        if self.is_view and not self.format.is_private:
            return self._view(rng)
        values = Values(self.dtype, self._codes(rng, self.shape), self.format)
        if self.is_view and self.strides:
            return Strided(self.dtype, values.codes, self.format, self.strides)
        if self.format.is_private and self.storage_shape:
            return Stored.within(self.storage_shape, values)
        return values

    def _codes(self, rng: np.random.Generator, shape: Shape) -> Array:
        if not self.fill:
            return Values.blank(self.dtype, shape).codes
        if self.dtype in PARTS and not isinstance(self.fill, Bytes | Fixed | Listed):
            parts = [self.fill(rng, PARTS[self.dtype], shape) for _ in range(2)]
            return np.stack(parts, axis=-1).view(code_type(self.dtype)).reshape(shape)
        return np.asarray(self.fill(rng, self.dtype, shape))

    def _view(self, rng: np.random.Generator) -> Strided:
        """Draws the storage, so that elements which share an address agree."""
        strides = self.strides or ()
        low, high = reach(self.shape, strides)
        storage = np.ascontiguousarray(self._codes(rng, (high - low,)))
        steps = [stride * storage.itemsize for stride in strides]
        codes = np.ndarray(self.shape, storage.dtype, storage, -low * storage.itemsize, steps)
        return Strided(self.dtype, codes, self.format, strides, self.offset + low)
