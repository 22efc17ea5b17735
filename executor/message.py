"""Reads the words that kernels_c/runtime/call.c writes for a call."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from executor.chips import Chip
from executor.dtypes import DType, Format
from executor.tensor import Storage, Tensor
from kernels_c import lib


@dataclass(frozen=True)
class Call:
    """Tensors are bound to their argument's number, and have no name yet."""

    api: str
    chip: Chip
    strict: bool
    arguments: Sequence[object]

    @classmethod
    def read(cls, message: bytes) -> Call:
        words = iter(memoryview(message).cast("q"))
        api, family, strict = (_read_value(next(words), words, -1) for _ in range(3))
        arguments = [_read_value(tag, words, index) for index, tag in enumerate(words)]
        return cls(str(api), Chip.of_family(str(family)), bool(strict), arguments)

    @staticmethod
    def api_of(message: bytes) -> str:
        words = iter(memoryview(message).cast("q"))
        return str(_read_value(next(words), words, -1))


def _read_value(tag: int, words: Iterator[int], index: int) -> object:
    if tag == lib.TAG_NULL:
        return None
    if tag == lib.TAG_INT:
        return next(words)
    if tag == lib.TAG_BOOL:
        return bool(next(words))
    if tag == lib.TAG_TENSOR:
        return _read_tensor(words, index)
    size = next(words)
    count = (size + 7) // 8
    data = memoryview(struct.pack(f"{count}q", *islice(words, count)))[:size]
    if tag == lib.TAG_STRING:
        return str(data, errors="replace")
    if tag == lib.TAG_FLOAT:
        return data.cast("d")[0]
    if tag == lib.TAG_INTS:
        return tuple(data.cast("q"))
    return bytes(data)


def _read_tensor(words: Iterator[int], index: int) -> Tensor:
    dtype, view_format, storage_format, offset, rank, storage_rank = islice(words, 6)
    shape, strides, stored = (tuple(islice(words, n)) for n in (rank, rank, storage_rank))
    formats = Format(view_format), Format(storage_format)
    return Tensor("", DType(dtype), shape, strides, offset, *formats, stored, Storage(index))
