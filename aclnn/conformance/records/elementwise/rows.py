"""Row: what the chips accept of one elementwise API, stated apart from the API's spec."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from aclnn.reference.elementwise.steps import Meaning
from aclnn.reference.promotion import BF16, IN, B, Undefined, can_cast, promoted
from aclnn.reference.values import Values
from executor import Chip, DType
from executor.status import PARAM_INVALID, PARAM_NULLPTR

Listed = Collection[DType] | Callable[[Chip], Collection[DType]]
Test = Callable[["Call"], object]


def plus(
    *common: DType,
    a950: Sequence[DType] = (),
    a2: Sequence[DType] = (),
    a310p: Sequence[DType] = (),
) -> Listed:
    return lambda chip: (*common, *{Chip.A950: a950, Chip.A2: a2, Chip.A310P: a310p}[chip])


def on_chip(listed: Listed, chip: Chip) -> list[DType]:
    dtypes = listed(chip) if callable(listed) else listed
    return [dtype for dtype in dtypes if (dtype, chip) != (BF16, Chip.A310P)]


@dataclass(frozen=True)
class Row:
    """`operands` has a letter for each tensor and scalar, in lower case if it may be null.

    T is a tensor, L a scalar and R a tensor of rank 0, each of a dtype in `inputs`. S is a scalar
    and V a tensor of one element, of any dtype. A is an alpha, and K a scalar with a usual value.
    M is a mask of bools, and C a condition, which may be UINT8 too.
    """

    api: str
    meaning: Meaning
    operands: str
    inputs: Listed
    #: Whether `out` may have its dtype. None for an API that updates its first tensor.
    out: Test | None
    #: "priv": private formats are refused. "fmt": self and out share a format. "rank": any rank.
    marks: str = ""
    #: The choices for the parameters that follow the operands.
    attributes: Sequence[Sequence[object]] = ((),)
    #: A further reason to refuse a call.
    unless: Test = lambda _: False
    out_status: int = PARAM_INVALID
    null_status: int = PARAM_NULLPTR


@dataclass(frozen=True)
class Call:
    row: Row
    chip: Chip
    arguments: Sequence[Any]

    def of_kind(self, letters: str) -> list[Values]:
        given = zip(self.row.operands.upper(), self.arguments, strict=False)
        return [value for letter, value in given if letter in letters and value]

    @property
    def first(self) -> DType:
        return self.of_kind("T")[0].dtype

    @property
    def out(self) -> DType:
        return DType(self.arguments[-1].dtype)

    @property
    def common(self) -> DType:
        """The promotion of the operands, as if the scalars were tensors."""
        return promoted(*(each.dtype for each in self.of_kind("TLS")))

    @cached_property
    def computed(self) -> DType:
        with np.errstate(all="ignore"):
            return self.row.meaning(self.chip, *self.arguments).dtype

    def refusal(self) -> tuple[int, str] | None:
        """The status with which the chip refuses these dtypes and values, and a word of why."""
        row, listed = self.row, on_chip(self.row.inputs, self.chip)
        if unlisted := [each.dtype for each in self.of_kind("TLR") if each.dtype not in listed]:
            return PARAM_INVALID, str(unlisted[0]) if listed and len(set(unlisted)) == 1 else ""
        try:
            if row.unless(self):
                return PARAM_INVALID, ""
            if row.out and not row.out(self):
                return row.out_status, ""
            computed = self.computed
        except Undefined:
            return PARAM_INVALID, ""
        for alpha in self.of_kind("A"):
            if not can_cast(alpha.dtype, computed) and not (computed is B and alpha.dtype in IN):
                return PARAM_INVALID, "alpha"
        return None


def same(call: Call) -> bool:
    return call.out is call.first


def cast(call: Call) -> bool:
    return can_cast(call.computed, call.out)


def anything(call: Call) -> bool:
    return True


def among(listed: Listed, also: Test = anything) -> Test:
    return lambda call: call.out in on_chip(listed, call.chip) and also(call)


def by_chip(a950: Test, older: Test) -> Test:
    return lambda call: (a950 if call.chip is Chip.A950 else older)(call)


def computed_outside(*dtypes: DType) -> Test:
    return lambda call: call.computed not in dtypes
