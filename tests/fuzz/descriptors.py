"""A tensor as a caller describes it, rightly or wrongly, and what it then means."""

from dataclasses import dataclass
from math import prod

import numpy as np

from aclnn.reference import formats, fractal_nz
from aclnn.reference.values import Values
from executor import DType, Format
from executor.tensor import dense_strides, reach


@dataclass(eq=False)
class Descriptor:
    #: An allocation of its own, so that a sanitizer sees any access beside it.
    memory: np.ndarray
    dtype: DType
    shape: list
    strides: list
    offset: int
    format: Format
    storage_shape: list
    #: Whether its bytes are arbitrary, and not values that a record chose.
    is_noise: bool = False
    #: After phase 2, which may have cut it.
    result_shape: tuple | None = None

    def __repr__(self):
        fields = f"{self.shape} strides {self.strides} offset {self.offset}"
        memory = f"{self.memory.size} bytes at {self.memory.ctypes.data:#x}"
        return f"<{self.dtype} {fields} {self.format} {self.storage_shape} in {memory}>"

    def take_shape(self, shape):
        """Follows a phase 1 that has given an output another shape."""
        if list(shape) != self.shape:
            self.shape, self.strides = list(shape), list(dense_strides(shape))

    @property
    def span(self):
        """The elements [low, high) of the storage that the tensor may touch."""
        if self.format.is_private:
            return self.offset, self.offset + prod(self.storage_shape)
        low, high = reach(self.shape, self.strides)
        return self.offset + low, self.offset + high

    @property
    def fits(self):
        low, high = self.span
        return low >= 0 and self.dtype.bytes_for(high) <= self.memory.size

    def indices(self):
        """Each element's place in the storage; None for a blocked layout that we cannot read."""
        if not self.format.is_private:
            grids = np.indices(self.shape, sparse=True)
            steps = (
                g * s for g, s, n in zip(grids, self.strides, self.shape, strict=True) if n > 1
            )
            return np.broadcast_to(sum(steps, self.offset), self.shape)
        shape, stored = self.shape, tuple(self.storage_shape)
        if not self.format.is_nz or len(shape) < 2 or len(stored) < 4 or not stored[-1]:
            return None
        swapped = self.strides[-2:] == [1, shape[-2]] and shape[-2:] != [1, 1]
        if swapped and 1 in shape[-2:]:
            # Dense too: a matmul takes it as transposed, and a format cast does not.
            return None
        matrices = [*shape[:-2], shape[-1], shape[-2]] if swapped else shape
        if stored != fractal_nz.blocked_shape(matrices, stored[-1]):
            return None
        places = fractal_nz.from_blocks(np.arange(*self.span).reshape(stored), matrices)
        return places.swapaxes(-2, -1) if swapped else places

    def read(self):
        whole = self.memory[: self.memory.size - self.memory.size % self.dtype.bytes_for(1)]
        codes = formats.from_bytes(self.dtype, whole)[self.indices()]
        return Values(self.dtype, np.array(codes), self.format)

    def byte_indices(self):
        """The bytes that an output may change, once for each element that they hold."""
        places = np.arange(*self.span) if self.format.is_private else self.indices().reshape(-1)
        first = places * self.dtype.bits // 8
        return (first[:, None] + np.arange(self.dtype.bytes_for(1))).reshape(-1)


def descriptors(arguments):
    """Those of the lists too."""
    flat = (item for each in arguments for item in (each if isinstance(each, list) else [each]))
    return [each for each in flat if isinstance(each, Descriptor)]


def mapped(function, argument):
    """Applied to a descriptor, or to each one in a list."""
    if isinstance(argument, list):
        return [mapped(function, each) for each in argument]
    return function(argument) if isinstance(argument, Descriptor) else argument
