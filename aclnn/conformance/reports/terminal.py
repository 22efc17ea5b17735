"""The report on standard output, and the progress bar."""

import sys
import textwrap
from collections.abc import Sequence
from io import TextIOWrapper

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
from rich.table import Column, Table

from aclnn.conformance.case import Outcome, Reason, Verdict
from aclnn.conformance.reports import summary

_COLORS = {Verdict.PASSED: "green", Verdict.FAILED: "red", Verdict.SKIPPED: "yellow"}


class Terminal:
    def __init__(self, verbose: bool) -> None:
        self._verbose = verbose
        # Names come from case files, and the terminal's encoding may lack their letters.
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        self._console = Console(markup=False, emoji=False, highlight=False)
        if not self._console.is_terminal:
            self._console.width = 200
        self.progress = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
            console=self._console,
            transient=True,
            disable=not self._console.is_terminal,
        )

    def show(self, outcome: Outcome) -> None:
        """Failures and invalid cases always; the others if verbose."""
        where, color = summary.location(outcome), _COLORS[outcome.verdict]
        if outcome.verdict is Verdict.FAILED:
            self._print(f"FAILED {where}", color)
            self._print(textwrap.indent(summary.failure_text(outcome), "  "))
        elif outcome.reason is Reason.INVALID or (outcome.reason and self._verbose):
            self._print(f"SKIPPED {where}: {summary.skip_text(outcome)}", color)
        elif self._verbose:
            differing = [f"{outcome.differing:,} elements differ"] * bool(outcome.differing)
            notes = [f"PASSED {where} on {outcome.soc}", *differing, *outcome.repairs]
            self._print("; ".join(notes), color)

    def conclude(self, outcomes: Sequence[Outcome]) -> None:
        if repairs := summary.repair_counts(outcomes):
            self._print("\nRepairs", "bold")
        for (api, repair), count in repairs.items():
            self._print(f"  {api}: {repair} ({count} {'case' if count == 1 else 'cases'})")
        counts = (Column(each.value.title(), justify="right") for each in Verdict)
        table = Table(Column("API", no_wrap=True), *counts, "Notes", box=box.SIMPLE_HEAD)
        for api, tally in summary.by_api(outcomes).items():
            numbers = map(str, (tally.passed, tally.failed, tally.skipped))
            table.add_row(api, *numbers, tally.notes, style="red" if tally.failed else None)
        if outcomes:
            self._console.print(table)
        total = summary.Tally.of(outcomes)
        if not total.passed and not total.failed:
            self._print("No case ran.", "yellow")
        self._print(str(total), "green" if total.passed and not total.failed else "red")

    def _print(self, text: str, style: str | None = None) -> None:
        self._console.print(text, style=style, soft_wrap=True)
