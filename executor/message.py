"""Reads the words that kernels_c/runtime/call.c writes for a call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from executor.chips import Chip
from executor.dtypes import DType, Format
from executor.scalar import Scalar
from executor.tensor import Storage, Tensor
from kernels_c import lib

_NULL, _TENSOR, _LIST, _INT, _BOOL = (
    getattr(lib, f"TAG_{name}") for name in ("NULL", "TENSOR", "LIST", "INT", "BOOL")
)
_FROM_BYTES: dict[int, Callable[[memoryview], object]] = {
    lib.TAG_FLOAT: lambda data: data.cast("d")[0],
    lib.TAG_STRING: lambda data: str(data, errors="replace"),
    lib.TAG_SCALAR: lambda data: Scalar.from_bytes(DType(data.cast("q")[0]), bytes(data[8:])),
    lib.TAG_INTS: lambda data: tuple(data.cast("q")),
    lib.TAG_FLOATS: bytes,
    lib.TAG_BOOLS: lambda data: tuple(map(bool, data)),
}
# Calling an enum takes as long as reading all the rest of a tensor.
_DTYPES = {int(each): each for each in DType}
_FORMATS = {int(each): each for each in Format}


class Call(NamedTuple):
    """Tensors are bound to their argument's number, and have no name yet. Lists are lists."""

    api: str
    chip: Chip
    strict: bool
    fuses: bool
    pytorch_random: bool
    arguments: Sequence[object]

    @classmethod
    def read(cls, message: bytes) -> Call:
        reader = _Reader(message)
        api, family = reader.value(), reader.value()
        strict, fuses, pytorch_random = map(bool, reader.take(3))
        chip = Chip.of_family(str(family))
        return cls(str(api), chip, strict, fuses, pytorch_random, reader.rest())

    @staticmethod
    def api_of(message: bytes) -> str:
        return str(_Reader(message).value())


class _Reader:
    def __init__(self, message: bytes) -> None:
        self.bytes = memoryview(message)
        self.words = self.bytes.cast("q")
        self.at = 0
        self.number = 0

    def take(self, count: int) -> tuple[int, ...]:
        self.at += count
        return tuple(self.words[self.at - count : self.at])

    def rest(self) -> list[object]:
        self.number, values = -1, []
        while self.at < len(self.words):
            values.append(self.value())
        return values

    def value(self) -> object:
        tag = self.words[self.at]
        self.at += 1
        self.number += 1
        if tag == _TENSOR:
            return self.tensor()
        if tag == _NULL:
            return None
        word = self.words[self.at]
        self.at += 1
        if tag == _INT:
            return word
        if tag == _BOOL:
            return bool(word)
        if tag == _LIST:
            return [self.value() for _ in range(word)]
        start = 8 * self.at
        self.at += (word + 7) // 8
        return _FROM_BYTES[tag](self.bytes[start : start + word])

    def tensor(self) -> Tensor:
        dtype, view_format, storage_format, offset, rank, storage_rank = self.take(6)
        sizes = self.take(2 * rank + storage_rank)
        return Tensor(
            "",
            _DTYPES.get(dtype, DType.UNDEFINED),
            sizes[:rank],
            sizes[rank : 2 * rank],
            offset,
            _FORMATS.get(view_format, Format.UNDEFINED),
            _FORMATS.get(storage_format, Format.UNDEFINED),
            sizes[2 * rank :],
            Storage(self.number),
        )
