"""A case, the call that it makes, and what came of it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from aclnn.conformance.judging.comparison import Mismatch
from aclnn.conformance.judging.standards import Standard
from aclnn.conformance.options import Options
from aclnn.conformance.placement import Layout
from aclnn.conformance.record import Record
from aclnn.reference.values import Values

#: The status of a call that must be refused, no matter how.
ANY_REFUSAL = -1


class Reason(Enum):
    """Why a case was skipped."""

    UNSUPPORTED_API = "unsupported API"
    UNSUPPORTED_MODE = "unsupported mode"
    TOO_LARGE = "over --max-elements"
    INVALID = "invalid case"
    DISABLED = "disabled"


class Skip(Exception):
    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class InvalidCase(Skip):
    def __init__(self, message: str) -> None:
        super().__init__(Reason.INVALID, message)


def require_at_most(max_elements: int, name: str, count: int) -> None:
    if count > max_elements:
        raise Skip(Reason.TOO_LARGE, f"{name} has {count:,} elements; the cap is {max_elements:,}")


class Origin(Enum):
    """Who vouches for a call, which decides what a refusal by our own phase 1 means."""

    #: Any other status than the expected one is a failure.
    RECORD = "record"
    #: The same, except that the call may use a mode that we lack.
    KNOWN_ANSWER = "known answer"
    #: Nobody: it runs on a chip that accepts it, and is invalid if none does.
    DRAWN = "drawn"


@dataclass(frozen=True)
class Call:
    """The arguments in C order, with `Values` for tensors, and what must come of them."""

    origin: Origin
    arguments: Sequence[object]
    standard: Standard
    layout: Layout = Layout.DENSE
    #: Each output's values, None for one that is not compared. By default, the reference's.
    answers: Sequence[Values | None] | None = None
    status: int = 0
    mentions: str = ""
    #: Whether the refusal is aclnn's own, which no library need give.
    ours_only: bool = False
    repairs: Sequence[str] = ()
    #: The outputs, by name, that the case leaves open.
    uncompared: Collection[str] = ()


@dataclass(frozen=True)
class Case:
    """`name` is unique in `file`, or in the built-in suite. No data exists until `prepare` runs."""

    name: str
    api: str
    #: A Skip, for a case of which reading alone shows that it cannot run.
    prepare: Callable[[Record, Options], Call] | Skip
    #: The chips that it is for; None for any.
    socs: Sequence[str] | None = None
    file: Path | None = None
    #: Where it starts in the file, from 1; 0 if that says nothing.
    line: int = 0
    column: int = 0

    @property
    def place(self) -> str:
        parts = {"line": self.line, "column": self.column}
        return ", ".join(f"{part} {number}" for part, number in parts.items() if number)

    @property
    def id(self) -> str:
        return printable(f"{self.file}::{self.name}") if self.file else self.name


class Verdict(Enum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass
class Outcome:
    case: Case
    verdict: Verdict = Verdict.PASSED
    reason: Reason | None = None
    message: str = ""
    soc: str | None = None
    repairs: Sequence[str] = ()
    #: The output elements whose bits are not the expected ones, within the standard or not.
    differing: int = 0
    mismatch: Mismatch | None = None
    rerun: str = ""
    seconds: float = 0


def printable(text: str) -> str:
    """Spells out what a terminal would obey, or XML and UTF-8 could not hold."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
