"""Values: a tensor's dtype and elements, with no memory layout."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aclnn.reference import formats
from executor import DType, Format


@dataclass(frozen=True, eq=False)
class Values:
    dtype: DType
    codes: formats.Array
    format: Format = Format.ND

    @classmethod
    def of(cls, dtype: DType, numbers: ArrayLike) -> Values:
        """The nearest values that `dtype` has, Inf and NaN included. Integers are taken exactly."""
        given = np.asarray(numbers)
        if given.dtype.kind in "iub" and "INT" in dtype.name:
            return cls(dtype, given.astype(formats.code_type(dtype)))
        with np.errstate(over="ignore"):
            return cls(dtype, formats.encode(dtype, given, saturate=False))

    @classmethod
    def blank(cls, dtype: DType, shape: Sequence[int]) -> Values:
        """Zeros that take no memory: an output, or an input whose elements do not matter."""
        return cls(dtype, np.broadcast_to(np.zeros((), formats.code_type(dtype)), shape))

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self.codes.shape)

    def floats(self) -> formats.Floats:
        return formats.decode(self.dtype, self.codes)

    def differs_from(self, other: Values) -> NDArray[np.bool_]:
        """Where the bits differ, any NaN matching any NaN."""
        size = self.codes.itemsize
        raw = f"u{size}" if size <= 8 else f"V{size}"
        different = np.asarray(self.codes.view(raw) != other.codes.view(raw))
        if different.any():
            different = different & ~(np.isnan(self.floats()) & np.isnan(other.floats()))
        return different
