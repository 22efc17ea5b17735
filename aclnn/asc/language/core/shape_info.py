"""A shape that a tensor can carry, for the library functions that need one."""

from collections.abc import Iterable
from typing import Any

from aclnn.asc.language.core.dtype import uint32
from aclnn.asc.language.core.enums import DataFormat
from aclnn.asc.language.core.params import in_range
from aclnn.asc.language.core.scalar import Scalar
from aclnn.asc.machine.diagnostics import bad_type


class ShapeInfo:
    """`shape` is as stored, with any padding; `original_shape` is the part that holds data."""

    def __init__(
        self, shape: Any, original_shape: Any = None, data_format: DataFormat | None = None
    ) -> None:
        self.stored = _extents("shape", shape)
        given = shape if original_shape is None else original_shape
        self.original = _extents("original_shape", given)
        self.data_format = DataFormat(data_format or DataFormat.ND)

    def __repr__(self) -> str:
        return f"ShapeInfo({list(self.stored)}, {list(self.original)}, {self.data_format.name})"

    def shape(self, dim: Any) -> Scalar:
        return Scalar(self.stored[in_range("dim", dim, range(len(self.stored)))], uint32)

    def original_shape(self, dim: Any) -> Scalar:
        return Scalar(self.original[in_range("dim", dim, range(len(self.original)))], uint32)


def _extents(name: str, shape: Any) -> tuple[int, ...]:
    extents = tuple(shape) if isinstance(shape, Iterable) else ()
    if not extents:
        raise bad_type(f"{name} must be an asc.array of extents, not {shape!r:.80}")
    return tuple(in_range(name, extent, range(2**32)) for extent in extents)
