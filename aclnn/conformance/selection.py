"""Which cases a run takes."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from aclnn.conformance.case import Case, printable
from aclnn.conformance.options import UsageError
from executor.spec import SPECS

SUFFIXES = (".json", ".csv", ".tsv")
_REPORT_START = re.compile(rb'\{\s*"format_version": \d+,\s*"aclnn_version"')


def case_files(paths: Sequence[Path]) -> list[Path]:
    """Each named file, and the case files at any depth in each named folder, once."""
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise UsageError(f"{path} does not exist")
        found = sorted(_files_under(path)) if path.is_dir() else [path]
        if not found:
            raise UsageError(f"{path} holds no case file ({', '.join(SUFFIXES)})")
        # A shell's `*.json` names an earlier run's report too.
        if _is_json_report(path):
            continue
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def is_case_file(path: Path) -> bool:
    """Leaves out hidden files, the lock files of spreadsheets, and our own reports."""
    is_named_so = path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$"))
    return is_named_so and path.is_file() and not _is_json_report(path)


def _is_json_report(path: Path) -> bool:
    # A pipe can be read only once, and the reader says why a file cannot be read.
    if not path.is_file() or not os.access(path, os.R_OK):
        return False
    with path.open("rb") as stream:
        return bool(_REPORT_START.match(stream.read(64)))


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from filter(is_case_file, (Path(parent, name) for name in names))


def selected(cases: Sequence[Case], keyword: str, names: Sequence[str]) -> list[Case]:
    known = {case.name for case in cases}
    if unknown := [name for name in names if name not in known]:
        raise UsageError(f"--case {printable(unknown[0])}: no case has this name; -v lists them")
    return [case for case in cases if _matches(keyword, case) and (not names or case.name in names)]


def apis_in_question(keyword: str, names: Sequence[str]) -> list[str]:
    """The built-in suite need not draw the samples of an API that no selection can match."""
    whole_names = {api.lower().removeprefix("aclnn") for api in SPECS}

    def may_match(api: str, terms: Sequence[str]) -> bool:
        start = f"{api}/"
        prefixes = [term for term in terms if term.startswith("aclnn") and "::" not in term]
        # Of "NLLLoss and mean", either may be the API and the other a part of a sample's name.
        apis = whole_names.intersection(terms)
        is_named = not apis or bool(prefixes) or any(each in api for each in apis)
        return is_named and all(term[: len(start)] in start for term in prefixes)

    named = {name.partition("/")[0] for name in names}
    if names:
        return [api for api in sorted(SPECS) if api in named]
    alternatives = _terms(keyword)
    return [api for api in sorted(SPECS) if any(may_match(api.lower(), t) for t in alternatives)]


def _terms(expression: str) -> list[list[str]]:
    """Of each alternative."""
    alternatives = re.split(r"\s+or\s+", expression.strip().lower())
    return [re.split(r"\s+and\s+", alternative) for alternative in alternatives]


def _matches(expression: str, case: Case) -> bool:
    """`-k`: parts of the API, the file's name or the case's, joined by `and`, `or` and `not`."""
    text = f"{case.api} {case.file.name if case.file else ''}::{case.name}".lower()

    def holds(term: str) -> bool:
        negated = term.startswith("not ")
        return (term.removeprefix("not ").strip() in text) != negated

    return any(all(map(holds, alternative)) for alternative in _terms(expression))
