"""The accuracy criteria. Each sees only the elements whose bits differ: the rest have no error."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aclnn.reference.bounds import allowed_error, misses
from aclnn.reference.formats import Array
from aclnn.reference.values import Values


@dataclass(frozen=True)
class Differences:
    """The elements at the flat indices `where` of two whole outputs."""

    all_actual: Values
    all_expected: Values
    where: Array

    @property
    def total(self) -> int:
        return self.all_expected.codes.size

    def codes(self, values: Values) -> Array:
        return np.asarray(values.codes.reshape(-1)[self.where])

    @cached_property
    def expected(self) -> Array:
        return Values(self.all_expected.dtype, self.codes(self.all_expected)).wide()

    @cached_property
    def signed_error(self) -> Array:
        actual = Values(self.all_actual.dtype, self.codes(self.all_actual)).wide()
        return np.asarray(actual - self.expected)

    @cached_property
    def error(self) -> Array:
        """Infinite where either side is not finite."""
        return np.where(np.isfinite(self.signed_error), np.abs(self.signed_error), np.inf)

    @cached_property
    def size(self) -> Array:
        """The expected magnitude, or 0 if that is not finite, so that it excuses no error."""
        return np.where(np.isfinite(self.expected), np.abs(self.expected), 0)


#: Gives each differing element a score, highest for the worst, and says what is wrong, if anything.
Criterion = Callable[[Differences], tuple[Array, str | None]]


def _complaint(found: Differences, missed: Array, share: float, what: str) -> str | None:
    count = int(np.count_nonzero(missed))
    if count <= share * found.total:
        return None
    allowed = f", and {share:.3%} may" if share else ""
    return f"{count:,} of {found.total:,} elements {what}{allowed}"


def binary(found: Differences) -> tuple[Array, str | None]:
    return found.error, _complaint(found, np.ones_like(found.where), 0, "differ in their bits")


def bound(found: Differences) -> tuple[Array, str | None]:
    """The reference's own."""
    missed = misses(found.all_actual, found.all_expected).reshape(-1)[found.where]
    excess = found.error - allowed_error(found.all_expected).reshape(-1)[found.where]
    scores = np.where(missed, excess, -np.inf)
    return scores, _complaint(found, missed, 0, "miss by more than the operator's error bound")


def within_one(found: Differences) -> tuple[Array, str | None]:
    return found.error, _complaint(found, found.error > 1, 0, "differ by more than 1")


def requant(found: Differences) -> tuple[Array, str | None]:
    steps = np.abs(found.codes(found.all_actual).astype(int) - found.codes(found.all_expected))
    return steps, _complaint(found, steps > 1, 0.001, "differ by more than one code")


def close(rtol: float, atol: float, share: float) -> Criterion:
    def judge(found: Differences) -> tuple[Array, str | None]:
        excess = found.error - (atol + rtol * found.size)
        what = f"miss by more than {atol:g} + {rtol:g} * |expected|"
        return excess, _complaint(found, excess > 0, share, what)

    return judge


def mixed(rtol: float, atol: float, cap: float) -> Criterion:
    def judge(found: Differences) -> tuple[Array, str | None]:
        if over := _complaint(found, found.error > cap, 0, f"miss by more than the cap of {cap:g}"):
            return found.error, over
        return close(rtol, atol, 0.01)(found)

    return judge


def relative(threshold: float) -> Criterion:
    def judge(found: Differences) -> tuple[Array, str | None]:
        ratio = found.error / (found.size + 1e-7)
        mean, largest = ratio.sum() / found.total, ratio.max()
        if mean < threshold and largest < 10 * threshold:
            return ratio, None
        measured = f"the relative error has mean {mean:.3g} and maximum {largest:.3g}"
        return ratio, f"{measured}; the limits are {threshold:.3g} and {10 * threshold:.3g}"

    return judge


def single_benchmark(error: float, largest_bias: float) -> Criterion:
    def judge(found: Differences) -> tuple[Array, str | None]:
        weight = np.maximum(1, found.size)
        ratio, what = found.error / weight, f"miss by more than {error:g} * max(1, |expected|)"
        if complaint := _complaint(found, ratio > error, 0, what):
            return ratio, complaint
        bias = abs((found.signed_error / weight).sum() / found.total)
        biased = f"the errors have a bias of {bias:.3g}; the limit is {largest_bias:g}"
        return ratio, biased if bias > largest_bias else None

    return judge


def error_threshold(error: float, share: float) -> Criterion:
    def judge(found: Differences) -> tuple[Array, str | None]:
        actual = np.abs(found.expected + found.signed_error)
        size = np.fmax(np.fmax(actual, found.size), np.divide(2**-14, error)) + 1e-9
        is_absolute = (found.error < error) | np.isinf(found.error) | (error == 0)
        ratio = np.where(is_absolute, found.error, found.error / size)
        missed = ratio > error
        return ratio, _complaint(
            found, missed & (ratio >= 0.1), 0, "miss by a tenth or more"
        ) or _complaint(found, missed, share, f"miss by more than {error:g}")

    return judge


def cosine(found: Differences) -> tuple[Array, str | None]:
    if complaint := _complaint(found, np.isinf(found.error), 0, "differ and are not finite"):
        return found.error, complaint
    a, b = (
        np.nan_to_num(each.wide().reshape(-1), posinf=0, neginf=0)
        for each in (found.all_actual, found.all_expected)
    )
    similarity = np.vdot(a, b).real / (np.linalg.norm(a) * np.linalg.norm(b))
    if similarity >= 0.99 or not found.error.any():
        return found.error, None
    return found.error, f"the cosine similarity is {similarity:.4f}; the least is 0.99"
