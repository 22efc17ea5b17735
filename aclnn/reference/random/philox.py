"""Philox4x32-10, and which of its words each element of a tensor gets."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from aclnn.reference.formats import Array

_WORD, _LOW = np.uint64(32), np.uint64(2**32 - 1)


def philox(key: int, low: ArrayLike, high: ArrayLike) -> Array:
    """The four words, along a new last axis, of each counter with these 64-bit halves."""
    first, second = np.broadcast_arrays(np.asarray(low, np.uint64), np.asarray(high, np.uint64))
    a, b, c, d = first & _LOW, first >> _WORD, second & _LOW, second >> _WORD
    for turn in range(10):
        key_a = np.uint64((key + turn * 0x9E3779B9) % 2**32)
        key_c = np.uint64(((key >> 32) + turn * 0xBB67AE85) % 2**32)
        left, right = a * np.uint64(0xD2511F53), c * np.uint64(0xCD9E8D57)
        a, b, c, d = (
            right >> _WORD ^ b ^ key_a,
            right & _LOW,
            left >> _WORD ^ d ^ key_c,
            left & _LOW,
        )
    return np.stack([a, b, c, d], axis=-1)


@dataclass(frozen=True)
class Stream:
    seed: int
    offset: int
    like_pytorch: bool = False

    def _blocks(self, count: int, per_block: int) -> tuple[Array, Array]:
        """Each element's block, and its place among the elements that share it."""
        i, offset = np.arange(count), self.offset % 2**64
        if not self.like_pytorch:
            return philox(self.seed, i // per_block, offset), i % per_block
        threads = 256 * min(max(-(-count // 256), 1), 624)
        turn = i // threads
        low = (turn // per_block).astype(np.uint64) + np.uint64(-(-offset // 4))
        return philox(self.seed, low, i % threads), turn % per_block

    def words(self, count: int) -> Array:
        blocks, place = self._blocks(count, 4)
        return np.asarray(blocks[np.arange(count), place])

    def wide_words(self, count: int) -> Array:
        blocks, place = self._blocks(count, 2)
        high, low = blocks.reshape(count, 2, 2)[np.arange(count), place].T
        return np.asarray(high << _WORD | low)

    def fractions(self, words: Array, bits: int = 23) -> Array:
        if self.like_pytorch:
            return words.astype(np.float32) * np.float32(2**-32) + np.float32(2**-33)
        return np.asarray(words % np.uint64(2**bits) / 2**bits, np.float32)

    def normals(self, count: int) -> Array:
        """In float64, but for the angle."""
        blocks, place = self._blocks(count, 4)
        u, v = self.fractions(blocks.reshape(count, 2, 2)[np.arange(count), place // 2]).T
        radius = np.sqrt(-2 * np.log(np.maximum(u, 0 if self.like_pytorch else 1e-7), dtype=float))
        angle = (np.float32(2 * np.pi) * v).astype(float)
        return np.asarray(radius * np.where(place % 2, np.cos(angle), np.sin(angle)))
