"""Tensor descriptors: what planning knows of a tensor. There is no address and no data here."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, Generic, TypeVar

from pydantic_core import CoreSchema, core_schema

from executor.dtypes import DType, Format

Shape = tuple[int, ...]
T = TypeVar("T")


class kept(Generic[T]):
    """functools.cached_property without its lock, which cost a tenth of planning before 3.12."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, instance: Any, owner: object = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.compute(instance)
        return value


def padded(shape: Shape, rank: int) -> Shape:
    """With leading axes of size 1, as broadcasting adds them."""
    return (1,) * (rank - len(shape)) + shape


def broadcast_shapes(*shapes: Shape) -> Shape | None:
    """As NumPy does it; None if they do not broadcast."""
    result = shapes[0]
    for shape in shapes[1:]:
        if shape == result:
            continue
        if len(shape) > len(result):
            shape, result = result, shape
        sizes = list(result)
        for axis, size in enumerate(shape, len(result) - len(shape)):
            if sizes[axis] == 1:
                sizes[axis] = size
            elif size not in (1, sizes[axis]):
                return None
        result = tuple(sizes)
    return result


def dense_strides(shape: Sequence[int]) -> Shape:
    strides, step = [], 1
    for size in reversed(shape):
        strides.append(step)
        step *= size
    return tuple(strides[::-1])


def is_dense(shape: Sequence[int], strides: Sequence[int]) -> bool:
    expected = 1
    for size, stride in zip(reversed(shape), reversed(strides), strict=True):
        if size != 1 and stride != expected:
            return 0 in shape
        expected *= size
    return True


def reach(shape: Sequence[int], strides: Sequence[int]) -> tuple[int, int]:
    """The elements [low, high) that a view touches, counted from its first."""
    if 0 in shape:
        return 0, 0
    low, high = 0, 1
    for size, stride in zip(shape, strides, strict=True):
        if stride < 0:
            low += stride * (size - 1)
        else:
            high += stride * (size - 1)
    return low, high


@dataclass(eq=False, slots=True)
class Storage:
    """Memory that views share: a caller's argument, or else `size` bytes of the workspace.

    ViewCopy elision moves a workspace storage to `offset` bytes into an argument.
    """

    argument: int | None = None
    offset: int = 0
    size: int = 0

    @property
    def in_workspace(self) -> bool:
        return self.argument is None


@dataclass(frozen=True, eq=False, init=False)
class Tensor:
    """Strides and offset count elements. `name` is the one that messages use."""

    name: str
    dtype: DType
    shape: Shape
    strides: Shape
    offset: int
    format: Format
    storage_format: Format
    storage_shape: Shape
    storage: Storage

    def __init__(
        self,
        name: str,
        dtype: DType,
        shape: Shape,
        strides: Shape,
        offset: int,
        format: Format,
        storage_format: Format,
        storage_shape: Shape,
        storage: Storage,
    ) -> None:
        """A frozen dataclass's own takes three times as long."""
        fields = self.__dict__
        fields["name"], fields["dtype"], fields["offset"] = name, dtype, offset
        fields["shape"], fields["strides"], fields["format"] = shape, strides, format
        fields["storage_format"], fields["storage_shape"] = storage_format, storage_shape
        fields["storage"] = storage

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        return core_schema.is_instance_schema(cls)

    def __str__(self) -> str:
        text = f"{self.name}: {self.dtype} {list(self.shape)}"
        if not self.is_contiguous:
            text += f" strides {list(self.strides)}"
        if self.storage_format.is_private:
            text += f" {self.storage_format} {list(self.storage_shape)}"
        return text

    def named(self, name: str) -> Tensor:
        """As dataclasses.replace would give it, in a fifth of the time."""
        copy = object.__new__(Tensor)
        copy.__dict__.update(self.__dict__, name=name)
        return copy

    def viewed(self, shape: Shape, strides: Shape) -> Tensor:
        """The same first element, through other axes."""
        rest = self.offset, self.format, self.storage_format, self.storage_shape, self.storage
        return Tensor(self.name, self.dtype, shape, strides, *rest)

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def count(self) -> int:
        return prod(self.shape)

    @property
    def is_empty(self) -> bool:
        return 0 in self.shape

    @kept
    def is_contiguous(self) -> bool:
        return self.storage_format.is_private or is_dense(self.shape, self.strides)

    @kept
    def element_range(self) -> tuple[int, int]:
        """The elements [low, high) of the storage that enclose this view."""
        if self.storage_format.is_private:
            return self.offset, self.offset + prod(self.storage_shape)
        low, high = reach(self.shape, self.strides)
        return self.offset + low, self.offset + high

    @kept
    def byte_range(self) -> tuple[int, int]:
        low, high = self.element_range
        return low * self.dtype.bits // 8, self.dtype.bytes_for(high)

    @property
    def byte_offset(self) -> int:
        return self.offset * self.dtype.bits // 8

    @property
    def may_overlap_itself(self) -> bool:
        """False if each axis steps over all that the smaller strides cover."""
        if self.is_contiguous:
            return False
        covered = 1
        for stride, size in sorted(zip(map(abs, self.strides), self.shape, strict=True)):
            if size > 1 and stride < covered:
                return True
            covered += stride * (size - 1)
        return False
