"""Compares one output, and describes a mismatch."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from aclnn.conformance.judging.criteria import Differences, bound
from aclnn.conformance.judging.elements import element_text, inputs_at
from aclnn.conformance.judging.standards import Standard
from aclnn.conformance.record import Record
from aclnn.conformance.target import Fault
from aclnn.reference.bounds import allowed_error, misses
from aclnn.reference.quantization.packing import unpacked
from aclnn.reference.values import Values

_MOST_BINS = 12


@dataclass(frozen=True)
class Mismatch:
    """An output that misses its criterion, and its worst element."""

    output: str
    criterion: str
    complaint: str
    index: Sequence[int]
    expected: str
    actual: str
    inputs: Mapping[str, str]
    #: How many elements have an absolute error in each range.
    histogram: Mapping[str, int]

    @property
    def summary(self) -> str:
        return f"{self.output}: {self.complaint} ({self.criterion})"


def compare(
    record: Record,
    arguments: Sequence[object],
    standard: Standard,
    name: str,
    actual: Values,
    expected: Values,
) -> tuple[int, Mismatch | None]:
    """How many elements differ, and the mismatch if neither standard nor reference allows that."""
    if (actual.dtype, actual.shape) != (expected.dtype, expected.shape):
        found, wanted = (f"{each.dtype} {list(each.shape)}" for each in (actual, expected))
        raise Fault(f"{name} is {found}, but its reference is {wanted}")
    if not actual.differs_from(expected).any():
        return 0, None
    if record.packs_int4:
        actual, expected = unpacked(actual), unpacked(expected)
    allowed = allowed_error(expected)
    where = np.flatnonzero(actual.differs_from(expected) & (allowed < np.inf))
    if not misses(actual, expected).any():
        return where.size, None
    differences = Differences(actual, expected, where)
    criterion, judge = standard.criterion(actual.dtype, actual.dtype in record.rounds_to)
    if criterion == "binary" and allowed.reshape(-1)[where].any():
        criterion, judge = "bound", bound
    with np.errstate(all="ignore"):
        scores, complaint = judge(differences)
        if not complaint:
            return differences.where.size, None
        worst = np.unravel_index(differences.where[np.argmax(scores)], actual.shape)
        index = tuple(map(int, worst))
        return differences.where.size, Mismatch(
            name,
            criterion,
            complaint,
            index,
            element_text(expected, index),
            element_text(actual, index),
            inputs_at(record.spec, arguments, actual.shape, index),
            _histogram(differences),
        )


def _histogram(differences: Differences) -> dict[str, int]:
    """Bins that start at powers of two."""
    error = differences.error
    finite = error[np.isfinite(error) & (error > 0)]
    bins = {"0": differences.total - int(np.count_nonzero(error))}
    if finite.size:
        exponents = np.frexp(finite)[1] - 1
        lowest = int(exponents.min())
        width = (int(exponents.max()) - lowest) // _MOST_BINS + 1
        for step, count in enumerate(np.bincount((exponents - lowest) // width)):
            start = np.ldexp(1.0, lowest + step * width)
            bins[f"[{start:.4g}, {np.ldexp(start, width):.4g})"] = int(count)
    if infinite := int(np.count_nonzero(np.isinf(error))):
        bins["Inf or NaN"] = infinite
    return bins
