"""Values: a tensor's dtype and elements, with no memory layout."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aclnn.reference import formats
from executor import DType, Format


@dataclass(frozen=True, eq=False)
class Values:
    dtype: DType
    codes: formats.Array
    format: Format = Format.ND

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.dtype} {list(self.shape)}>"

    @classmethod
    def of(cls, dtype: DType, numbers: ArrayLike) -> Values:
        """The nearest values that `dtype` has, Inf and NaN included. Integers are taken exactly."""
        given = np.asarray(numbers)
        is_exact = given.dtype.kind in "iub" and "INT" in dtype.name
        with np.errstate(all="ignore"):
            if dtype is DType.COMPLEX32:
                parts = np.stack([given.real, given.imag], axis=-1).astype(np.float16)
                return cls(dtype, parts.view(np.uint32).reshape(given.shape))
            if is_exact or dtype in (DType.BOOL, DType.DOUBLE, *formats.PARTS):
                return cls(dtype, given.astype(formats.code_type(dtype)))
            if dtype in formats.INTEGER_RANGES and dtype.bits == 64:
                return cls(dtype, formats.saturated(dtype, np.rint(given.astype(np.float64))))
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

    def numbers(self) -> formats.Array:
        """Exactly: in NumPy's own dtype, but floats of under 32 bits as float32."""
        return formats.numbers(self.dtype, np.asarray(self.codes))

    def wide(self) -> formats.Array:
        """As float64, or as complex128."""
        with np.errstate(invalid="ignore"):
            return self.numbers().astype(complex if self.dtype in formats.PARTS else float)

    def item(self) -> Any:
        """The only element, as a Python number."""
        return self.numbers().item()

    def differs_from(self, other: Values) -> NDArray[np.bool_]:
        """Where the bits differ, any NaN matching any NaN."""
        if self.dtype in formats.PARTS:
            return np.asarray(self._parts().differs_from(other._parts()).any(axis=-1))
        raw = f"u{self.codes.itemsize}"
        different = np.asarray(self.codes.view(raw) != other.codes.view(raw))
        if different.any():
            different = different & ~(np.isnan(self.numbers()) & np.isnan(other.numbers()))
        return different

    def _parts(self) -> Values:
        part = formats.PARTS[self.dtype]
        return Values(
            part, np.ravel(self.codes).view(formats.code_type(part)).reshape(*self.shape, 2)
        )
