"""The counts and the wording that the reports share."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from aclnn.conformance.case import Outcome, Reason, Verdict, printable


@dataclass(frozen=True)
class Tally:
    passed: int
    failed: int
    skips: dict[Reason, int]
    #: The cases that passed although some bits differ.
    inexact: int

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Tally:
        passed = [each for each in outcomes if each.verdict is Verdict.PASSED]
        reasons = Counter(each.reason for each in outcomes)
        return cls(
            len(passed),
            sum(each.verdict is Verdict.FAILED for each in outcomes),
            {reason: reasons[reason] for reason in Reason if reasons[reason]},
            sum(each.differing > 0 for each in passed),
        )

    def __str__(self) -> str:
        return f"{self.passed} passed, {self.failed} failed, {self.skipped} skipped"

    @property
    def skipped(self) -> int:
        return sum(self.skips.values())

    @property
    def notes(self) -> str:
        notes = [f"{count} {reason.value}" for reason, count in self.skips.items()]
        return ", ".join(notes + [f"{self.inexact} passed with other bits"] * bool(self.inexact))


def by_api(outcomes: Sequence[Outcome]) -> dict[str, Tally]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.case.api].append(outcome)
    return {api: Tally.of(groups[api]) for api in sorted(groups)}


def repair_counts(outcomes: Sequence[Outcome]) -> dict[tuple[str, str], int]:
    """By API and repair."""
    counts = Counter((each.case.api, repair) for each in outcomes for repair in each.repairs)
    return dict(sorted(counts.items()))


def location(outcome: Outcome) -> str:
    case = outcome.case
    return f"{case.id} ({case.place})" if case.place else case.id


def skip_text(outcome: Outcome) -> str:
    return f"{outcome.reason.value}: {outcome.message}" if outcome.reason else ""


def details(outcome: Outcome) -> list[tuple[str, str]]:
    """What is known of a failure, as labels and values."""
    lines = [("chip", printable(outcome.soc))] if outcome.soc else []
    if worst := outcome.mismatch:
        lines.append(("worst", f"{worst.output}{list(worst.index)}"))
        lines += [("expected", worst.expected), ("actual", worst.actual)]
        lines += [("input", printable(f"{name} = {text}")) for name, text in worst.inputs.items()]
        lines.append(("differing", f"{outcome.differing:,} in all"))
    return [*lines, *(("repair", each) for each in outcome.repairs), ("rerun", outcome.rerun)]


def failure_text(outcome: Outcome) -> str:
    lines = (f"{label:<10}{text}" for label, text in details(outcome))
    return "\n".join([outcome.message, *lines])
