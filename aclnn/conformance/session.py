"""One whole run of `aclnn conform`."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from aclnn.conformance.case import Case, Outcome
from aclnn.conformance.files import read_cases
from aclnn.conformance.files.fields import UNKNOWN_API
from aclnn.conformance.options import Options, UsageError
from aclnn.conformance.reports.data import render_json, render_junit
from aclnn.conformance.reports.page import render_html
from aclnn.conformance.reports.saving import save
from aclnn.conformance.reports.summary import Tally
from aclnn.conformance.reports.terminal import Terminal
from aclnn.conformance.runner import Runner
from aclnn.conformance.selection import apis_in_question, case_files, is_case_file, selected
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
    files = case_files(paths)
    _check_reports(reports, files)
    terminal = Terminal(verbose)
    with closing(Runner(options)) as runner:
        cases = [case for file in files for case in read_cases(file)]
        if not paths:
            apis = apis_in_question(keyword, names)
            cases = builtin_cases(options, apis, every_layout=bool(keyword or names))
        outcomes = _run(runner, selected(cases, keyword, names), terminal)
    terminal.conclude(outcomes)
    for flag, file in reports.items():
        try:
            save(file, _RENDERERS[flag](outcomes, options))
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


def _check_reports(reports: Mapping[str, Path], files: Sequence[Path]) -> None:
    """Before the run, so that neither its results nor a case file are lost after it."""
    inputs = {file.resolve() for file in files}
    if len({file.resolve() for file in reports.values()}) < len(reports):
        raise UsageError(f"{' and '.join(reports)} need files of their own")
    for flag, file in reports.items():
        if file.resolve() in inputs or _holds_cases(file):
            raise UsageError(f"{flag} {file} would overwrite a case file; {flag} names a report")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"{flag} {file}: {error.strerror}") from None
        needed = [file] * file.exists() + [file.resolve().parent] * (
            file.is_file() or not file.exists()
        )
        if file.is_dir() or not all(os.access(each, os.W_OK) for each in needed):
            raise UsageError(f"{flag} {file} cannot be written")


def _holds_cases(file: Path) -> bool:
    """`--json cases.json` is easily taken for the way to read a JSON file."""
    return is_case_file(file) and any(case.api != UNKNOWN_API for case in read_cases(file))
