"""The modes of aclnnQuantMatmulV5 and WeightNz that have scales for groups of k."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from aclnn.reference import formats
from aclnn.reference.formats import Array, Floats
from aclnn.reference.matmul.codes import saturated, top_19_bits
from aclnn.reference.matmul.float_matmul import rounded, sums, within
from aclnn.reference.values import Values
from executor import DType

F16, E4M3 = DType.FLOAT16, DType.FLOAT8_E4M3FN


@dataclass(frozen=True)
class Product:
    """`a` is (batch.., m, k) and `b` (batch.., k, n). The flags are the caller's."""

    a: Floats
    b: Floats
    transpose_x1: bool
    transpose_x2: bool
    dtype: DType

    def _dots(self, a: Floats, size: int) -> Iterator[Floats]:
        """Of each group of integers, exactly."""
        for start in range(0, a.shape[-1], size):
            part = slice(start, start + size)
            yield (a[..., part].astype(float) @ self.b[..., part, :]).astype(np.float32)

    def _within(self, a: Array, b: Array, bias: Values | None) -> Values:
        return within(self.dtype, sums(a, b, bias.wide() if bias else 0.0))

    def in_blocks(
        self, x1_scale: Values, x2_scale: Values, bias: Values | None, exact: bool
    ) -> Values:
        (m, k), n = self.a.shape[-2:], self.b.shape[-1]
        s1 = _oriented(x1_scale.floats(), self.transpose_x1)
        s1 = s1 if s1.shape[-2] == m else s1.repeat(128, -2)[..., :m, :]
        s2 = _oriented(x2_scale.floats(), self.transpose_x2).repeat(128, -1)[..., :n]
        if not exact:
            a = self.a * s1.astype(float).repeat(128, -1)[..., :k]
            return self._within(a, self.b * s2.astype(float).repeat(128, -2)[..., :k, :], bias)
        y = np.zeros((), np.float32)
        for j, dot in enumerate(self._dots(self.a, 128)):
            y = y + dot * (s1[..., j, None] * s2[..., j, None, :])
        return Values.of(self.dtype, y + bias.floats() if bias else y)

    def with_mx_scales(self, x1_scale: Values, x2_scale: Values, bias: Values | None) -> Values:
        def by_line(scale: Values, lines_first: bool) -> Floats:
            pairs = scale.floats() if lines_first else scale.floats().swapaxes(-3, -2)
            return pairs.reshape(*pairs.shape[:-2], -1).repeat(32, -1)[..., : self.a.shape[-1]]

        a = self.a * by_line(x1_scale, not self.transpose_x1)
        return self._within(a, self.b * by_line(x2_scale, self.transpose_x2).swapaxes(-1, -2), bias)

    def by_nibbles(self, x1_scale: Values, words: Values, y_offset: Values) -> Values:
        scales = top_19_bits(words.codes).reshape(-1, self.b.shape[-1])
        halves = []
        for half in self.a // 16, self.a % 16 - 8:
            y: Array = np.zeros((), np.float32)
            for dot, s in zip(self._dots(half, len(self.b) // len(scales)), scales, strict=True):
                y = rounded(F16, y + formats.decode(F16, saturated(F16, dot * s)))
            halves.append(y)
        y = halves[0] * np.float32(16) + halves[1] + y_offset.floats()
        return Values.of(self.dtype, y * x1_scale.floats().reshape(-1, 1))

    def with_group_offsets(self, x1_scale: Values, x2_scale: Values, x2_offset: Values) -> Values:
        totals = self.a.reshape(len(self.a), -1, 256).sum(axis=-1)
        y, scales, offsets = np.zeros((), np.float32), x2_scale.floats(), x2_offset.floats()
        for j, dot in enumerate(self._dots(self.a, 256)):
            y = y + (dot - totals[:, j, None] * offsets[j]) * scales[j]
        return Values.of(self.dtype, y * x1_scale.floats())

    def through_e4m3(self, x2_scale: Values, y_scale: Values) -> Values:
        scales = _oriented(x2_scale.floats(), self.transpose_x2).repeat(32, 0)
        w = formats.decode(E4M3, formats.encode(E4M3, rounded(self.dtype, self.b * scales)))
        return within(self.dtype, sums(self.a, w) * top_19_bits(y_scale.codes))


def _oriented(scales: Floats, transposed: bool) -> Floats:
    return scales.swapaxes(-1, -2) if transposed else scales
