"""Tensor descriptors: what planning knows of a tensor. There is no address and no data here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

from pydantic_core import CoreSchema, core_schema

from executor.dtypes import DType, Format

Shape = tuple[int, ...]


def padded(shape: Shape, rank: int) -> Shape:
    """With leading axes of size 1, as broadcasting adds them."""
    return (1,) * (rank - len(shape)) + shape


def dense_strides(shape: Sequence[int]) -> Shape:
    return tuple(prod(shape[axis + 1 :]) for axis in range(len(shape)))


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


@dataclass(eq=False)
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


@dataclass(frozen=True, eq=False)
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
        vars(copy).update(vars(self), name=name)
        return copy

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def count(self) -> int:
        return prod(self.shape)

    @property
    def is_empty(self) -> bool:
        return 0 in self.shape

    @cached_property
    def is_contiguous(self) -> bool:
        return self.storage_format.is_private or is_dense(self.shape, self.strides)

    @cached_property
    def element_range(self) -> tuple[int, int]:
        """The elements [low, high) of the storage that enclose this view."""
        if self.storage_format.is_private:
            return self.offset, self.offset + prod(self.storage_shape)
        low, high = reach(self.shape, self.strides)
        return self.offset + low, self.offset + high

    @cached_property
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
