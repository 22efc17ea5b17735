"""Which cases a run takes."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from aclnn.conformance.case import Case
from aclnn.conformance.options import UsageError

SUFFIXES = (".json", ".csv", ".tsv")


def case_files(paths: Sequence[Path]) -> list[Path]:
    """Each named file, and the case files at any depth in each named folder, once."""
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise UsageError(f"{path} does not exist")
        found = sorted(_files_under(path)) if path.is_dir() else [path]
        if not found:
            raise UsageError(f"{path} holds no case file ({', '.join(SUFFIXES)})")
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def is_case_file(path: Path) -> bool:
    """Leaves out hidden files, and the lock files of spreadsheets."""
    hidden = path.name.startswith((".", "~$"))
    return path.suffix.lower() in SUFFIXES and not hidden and path.is_file()


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from filter(is_case_file, (Path(parent, name) for name in names))


def matches(expression: str, case: Case) -> bool:
    """`-k`: parts of the API, the file's name or the case's, joined by `and`, `or` and `not`."""
    text = f"{case.api} {case.file.name if case.file else ''}::{case.name}".lower()

    def holds(term: str) -> bool:
        negated = term.startswith("not ")
        return (term.removeprefix("not ").strip() in text) != negated

    return any(
        all(map(holds, re.split(r"\s+and\s+", alternative)))
        for alternative in re.split(r"\s+or\s+", expression.strip().lower())
    )
