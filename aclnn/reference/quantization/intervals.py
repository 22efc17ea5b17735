"""Floats that are known only to lie between two others, since a sum's order or exp is left open.

A quantizer's reference carries them through its float32 steps. So a code must match bit for bit,
except where the interval spans a tie.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np

from aclnn.reference import formats
from aclnn.reference.bounds import Bounded
from aclnn.reference.formats import Array
from aclnn.reference.quantization.packing import packed_as
from aclnn.reference.values import Values
from executor import DType


@dataclass(frozen=True)
class Interval:
    likely: Array
    #: The lowest and the highest; none if `likely` is certain.
    ends: tuple[Array, ...] = ()

    @classmethod
    def around(cls, exact: Array, error: Array) -> Interval:
        """As float32."""
        error = np.where(np.isfinite(error), error, 0)
        low, likely, high = (np.asarray(exact + each, np.float32) for each in (-error, -0.0, error))
        return cls(likely, (low, high))

    def rearranged(self, function: Callable[[Array], Array]) -> Interval:
        return Interval(function(self.likely), tuple(map(function, self.ends)))

    def rounded(self, dtype: DType) -> Interval:
        return self.rearranged(lambda numbers: Values.of(dtype, numbers).floats())

    def largest_magnitudes(self) -> Interval:
        """Over the last axis, which stays."""
        sizes = Interval(np.abs(self.likely))
        if self.ends:
            low, high = self.ends
            least = np.maximum(np.maximum(low, -high), 0)
            sizes = Interval(sizes.likely, (least, np.maximum(-low, high)))
        return sizes.rearranged(lambda each: each.max(-1, keepdims=True))

    def stored(self, dtype: DType, rounding: str = "rint") -> Values:
        """As a quantizer's output: 8 bits or fewer saturate, and INT32 holds eight int4."""
        likely, *ends = (_stored(dtype, each, rounding) for each in (self.likely, *self.ends))
        if not ends:
            return likely
        allowed = np.zeros(likely.shape)
        for end in ends:
            # Two zeros differ by nothing, and a NaN from anything.
            distance = np.nan_to_num(np.abs(end.wide() - likely.wide()), nan=np.inf, posinf=np.inf)
            allowed = np.maximum(allowed, np.where(end.differs_from(likely), distance + 2e-45, 0))
        if dtype is DType.INT32:
            allowed = np.where(allowed, np.inf, 0)
        return Bounded(dtype, likely.codes, allowed=allowed)


def _stored(dtype: DType, numbers: Array, rounding: str) -> Values:
    if dtype.bits == 4 and dtype.is_float:
        numbers = formats.on_fp4_grid(dtype, numbers, rounding)
    return packed_as(dtype, numbers)


def through(function: Callable[..., Array], *inputs: Interval) -> Interval:
    """`function` must be monotonic in each input while the others stay as they are."""
    likely = function(*(each.likely for each in inputs))
    if not any(each.ends for each in inputs):
        return Interval(likely)
    low = high = likely
    for corner in product(*(each.ends or [each.likely] for each in inputs)):
        value = function(*corner)
        low, high = np.where(value < low, value, low), np.where(value > high, value, high)
    return Interval(likely, (low, high))
