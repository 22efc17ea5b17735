"""Attention, one batch at a time, with the whole matrix of scores in float64."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from aclnn.reference.formats import Array
from executor import DType

LOWEST = float(np.finfo(np.float32).min)
_UNIT = 2.0**-24
#: The chip rounds the weights to the inputs' dtype. We need not, but a reference must allow it.
_WEIGHT_ERRORS = {DType.FLOAT16: 2.0**-11, DType.BF16: 2.0**-8, DType.FLOAT: 0.0}


def by_head(x: Array, layout: str, heads: int) -> Array:
    """As [B, N, S, D]."""
    if layout == "TND":
        return x.swapaxes(0, 1)[None]
    if layout.endswith("H"):
        x, layout = x.reshape(*x.shape[:2], heads, x.shape[2] // heads), layout[:2] + "ND"
    return x.transpose([layout.index(name) for name in "BNSD"])


def laid_out(x: Array, layout: str, shape: tuple[int, ...]) -> Array:
    order = "BSND" if layout == "TND" else layout.replace("H", "ND")
    return x.transpose(["BNSD".index(name) for name in order]).reshape(shape)


def outside_band(mode: int, queries: int, keys: int, before: int, after: int) -> Array:
    i, j = np.ogrid[:queries, :keys]
    ahead = j - i - (0 if mode == 2 else keys - queries)
    return np.asarray(
        (ahead < -before) | (ahead > after) if mode == 4 else (ahead > 0) & (mode > 1)
    )


class Rows(NamedTuple):
    """[N, S, D] and [N, S, 1]. Each error is absolute."""

    result: Array
    result_error: Array
    largest: Array
    total: Array
    #: Of a score, and so of `largest`, and relatively of `total`.
    score_error: Array

    @classmethod
    def blank(cls, *shape: int) -> "Rows":
        """Rows that have no key."""
        column = np.ones((*shape[:-1], 1))
        return cls(np.zeros(shape), np.zeros(shape), LOWEST * column, np.inf * column, 0 * column)


@dataclass(frozen=True)
class Softmax:
    dtype: DType
    scale: float
    zeroes_hidden_rows: bool

    @np.errstate(all="ignore")
    def attend(
        self, query: Array, key: Array, value: Array, shift: Array, masked: Array, outside: Array
    ) -> Rows:
        """Of [N, S, D] each. The others broadcast to the scores, to which `shift` is added."""
        key, value = (np.repeat(x, len(query) // len(x), axis=0) for x in (key, value))
        scale, keys = float(np.float32(self.scale)), key.shape[1]
        scores = np.where(shift == -np.inf, shift, query @ key.swapaxes(1, 2) * scale + shift)
        scores = np.where(outside, -np.inf, np.where(masked, LOWEST, scores))
        largest = scores.max(-1, keepdims=True, initial=-np.inf)
        weights = np.exp(scores - np.where(largest == -np.inf, 0, largest))
        total = weights.sum(-1, keepdims=True)
        weights /= total

        sizes = abs(query) @ abs(key).swapaxes(1, 2) * abs(scale) + abs(shift)
        sizes = np.where((weights > 0) & (scores > LOWEST), sizes, 0)
        score_error = (4 + query.shape[-1] ** 0.5) * sizes.max(-1, keepdims=True, initial=0)
        score_error = (score_error + 8 + 2 * keys**0.5) * _UNIT
        error = (2 * score_error + _WEIGHT_ERRORS[self.dtype]) * (weights @ abs(value))
        rows = Rows(weights @ value, error, largest, total, score_error)

        is_zero = outside.all(-1, keepdims=True) | (largest == LOWEST) & self.zeroes_hidden_rows
        blank = Rows.blank(*rows.result.shape)
        return Rows(*(np.where(is_zero, *pair) for pair in zip(blank, rows, strict=True)))
