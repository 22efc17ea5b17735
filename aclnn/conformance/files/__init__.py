"""The readers of case files. Nothing in a file is ever evaluated as code."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from aclnn.conformance.case import Case, InvalidCase, printable
from aclnn.conformance.files import atk, known_answers, msopst, ttk
from aclnn.conformance.files.fields import UNKNOWN_API
from aclnn.conformance.files.json_items import json_items
from aclnn.conformance.files.text import read_text, require_few_cases, within_case_limit

# A JSON case has one of these keys, so counting them is a quick way to count the cases.
_CASE_KEYS = '"inputs"', '"args"', '"input_desc"'


def read_cases(file: Path) -> list[Case]:
    """Whatever is broken, be it the whole file, comes back as an invalid case."""
    try:
        cases = within_case_limit(_cases(file, read_text(file)))
        if not cases:
            raise InvalidCase("the file holds no case")
    except InvalidCase as error:
        cases = [Case("file", UNKNOWN_API, error, file=file)]
    return list(_named_apart(cases))


def _cases(file: Path, text: str) -> Iterator[Case]:
    suffix = file.suffix.lower()
    if suffix in (".csv", ".tsv") or (suffix != ".json" and text.lstrip()[:1] not in "[{"):
        yield from ttk.read(file, text)
        return
    require_few_cases(sum(map(text.count, _CASE_KEYS)))
    for number, (line, column, item) in enumerate(within_case_limit(json_items(text)), 1):
        unnamed = Case(f"item{number}", UNKNOWN_API, InvalidCase(""), None, file, line, column)
        if isinstance(item, InvalidCase):
            yield replace(unnamed, prepare=item)
        elif "op" in item and "inputs" not in item:
            yield from msopst.read(file, item, unnamed)
        else:
            yield (known_answers if "args" in item else atk).read(file, item, unnamed)


def _named_apart(cases: list[Case]) -> Iterator[Case]:
    uses: Counter[str] = Counter()
    for case in cases:
        first = name = printable(case.name[:200])
        while name in uses:
            uses[first] += 1
            name = f"{first}~{uses[first]}"
        uses[name] = 1
        yield replace(case, name=name, api=printable(case.api[:200]))
