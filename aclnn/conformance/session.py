"""One whole run of `aclnn conform`."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from aclnn.conformance.case import Case, Outcome
from aclnn.conformance.files import read_cases
from aclnn.conformance.options import Options, UsageError
from aclnn.conformance.reports.data import render_json, render_junit
from aclnn.conformance.reports.page import render_html
from aclnn.conformance.reports.summary import Tally
from aclnn.conformance.reports.terminal import Terminal
from aclnn.conformance.runner import Runner
from aclnn.conformance.selection import case_files, matches
from aclnn.conformance.suite import builtin_cases

_RENDERERS: dict[str, Callable[[Sequence[Outcome], Options], str]] = {
    "--json": render_json,
    "--junit": render_junit,
    "--html": render_html,
}


def run_session(
    paths: Sequence[Path],
    options: Options,
    *,
    keyword: str,
    names: Sequence[str],
    reports: Mapping[str, Path],
    verbose: bool,
) -> bool:
    """Whether something ran and nothing failed. `reports` gives a file for some of the flags."""
    files = _apart_from_reports(case_files(paths), reports)
    terminal = Terminal(verbose)
    with closing(Runner(options)) as runner:
        cases = [case for file in files for case in read_cases(file)]
        cases = cases if paths else builtin_cases(options)
        cases = [case for case in cases if matches(keyword, case)]
        outcomes = _run(runner, [c for c in cases if not names or c.name in names], terminal)
    terminal.conclude(outcomes)
    for flag, file in reports.items():
        try:
            file.write_text(_RENDERERS[flag](outcomes, options), encoding="utf-8")
        except OSError as error:
            raise UsageError(f"{flag} {file}: {error.strerror}") from None
    total = Tally.of(outcomes)
    return total.passed > 0 and not total.failed


def _run(runner: Runner, cases: Sequence[Case], terminal: Terminal) -> list[Outcome]:
    outcomes = []
    with terminal.progress as progress:
        task = progress.add_task("", total=len(cases))
        for case in cases:
            progress.update(task, description=case.api)
            outcomes.append(runner.run(case))
            terminal.show(outcomes[-1])
            progress.advance(task)
    return outcomes


def _apart_from_reports(files: Sequence[Path], reports: Mapping[str, Path]) -> list[Path]:
    """Checked before the run, so that neither its results nor a case file are lost after it."""
    inputs = {file.resolve(): file for file in files}
    if len({file.resolve() for file in reports.values()}) < len(reports):
        raise UsageError(f"{' and '.join(reports)} need files of their own")
    for flag, file in reports.items():
        if inputs.pop(file.resolve(), None) and not _is_json_report(file):
            raise UsageError(f"{flag} {file} would overwrite a case file")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"{flag} {file}: {error.strerror}") from None
        if file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
            raise UsageError(f"{flag} {file} cannot be written")
    return list(inputs.values())


def _is_json_report(file: Path) -> bool:
    with file.open("rb") as stream:
        return b'"format_version"' in stream.read(32)
