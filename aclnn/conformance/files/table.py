"""The rows of a CSV file, as spreadsheets and editors save it."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from operator import eq

from aclnn.conformance.case import InvalidCase
from aclnn.conformance.files.cells import parse_cell
from aclnn.conformance.files.fields import plain
from aclnn.conformance.files.text import require_few_cases

_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 50
_MOST_LINES_IN_ROW = 20
_DECIMAL_COMMA = re.compile(r"\d+,\d+(e[-+]?\d+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    """Its columns go by name, in any letter case. An empty cell is as a missing column."""

    line: int
    cells: dict[str, str]
    #: Why the line could not be split into cells.
    damage: str = ""
    is_commented_out: bool = False

    def text(self, column: str) -> str:
        return self.cells.get(plain(column), "")

    def value(self, column: str) -> object:
        text = self.text(column)
        try:
            return parse_cell(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text)
        except InvalidCase as error:
            raise InvalidCase(f"{column} is {text!r:.60}: {error}") from None


def read_rows(text: str, key_columns: Sequence[str]) -> Iterator[Row]:
    """The header is the first line that has one of `key_columns`."""
    lines = text.split("\n")
    at, delimiter, header = _header(lines, key_columns)
    # Splitting the rows takes far longer than counting the lines that are whole ones.
    require_few_cases(sum(_is_whole_row(line, delimiter) for line in lines[at + 1 :]))
    while (at := at + 1) < len(lines):
        if not lines[at].strip(f'{delimiter} \t"'):
            continue
        first, is_comment = at + 1, lines[at].startswith("#")
        try:
            at, cells = (
                (at, _split(lines[at], delimiter)) if is_comment else _record(lines, at, delimiter)
            )
        except csv.Error as error:
            yield Row(first, {}, f"the row is not CSV: {error}")
            continue
        named = zip(header, map(str.strip, cells), strict=False)
        filled = {column: cell for column, cell in named if cell}
        row = Row(first, filled, _torn_cell(header, cells, delimiter), is_comment)
        is_remark = is_comment and (len(cells) < len(header) or not any(map(row.text, key_columns)))
        if not is_remark and not _is_header(cells, header):
            yield row


def _is_whole_row(line: str, delimiter: str) -> bool:
    return line[:1] not in f"#{delimiter}" and delimiter in line and line.count('"') % 2 == 0


def _is_header(cells: Sequence[str], header: Sequence[str]) -> bool:
    return len(cells) == len(header) and all(map(eq, map(plain, cells), header))


def _torn_cell(header: Sequence[str], cells: Sequence[str], delimiter: str) -> str:
    """A tuple typed without quotes falls apart, and shifts the cells after it."""
    for cell in cells[: len(header)] if len(cells) > len(header) else ():
        if cell.startswith(("(", "[", "{")) and sum(map(cell.count, "([{")) > sum(
            map(cell.count, ")]}")
        ):
            advice = f"put a cell that holds {delimiter!r} in double quotes"
            return f"the cell {cell!r:.60} ends early; {advice}"
    return ""


def _split(record: str, delimiter: str, strict: bool = False) -> list[str]:
    reader = csv.reader([record], delimiter=delimiter, skipinitialspace=True, strict=strict)
    return next(reader, [])


def _header(lines: Sequence[str], key_columns: Sequence[str]) -> tuple[int, str, list[str]]:
    for (at, line), delimiter in product(enumerate(lines[:_MOST_TITLE_LINES]), _DELIMITERS):
        with suppress(csv.Error):
            header = list(map(plain, _split(line, delimiter)))
            if len(header) > 1 and any(plain(key) in header for key in key_columns):
                return at, delimiter, header
    columns = " or ".join(key_columns)
    raise InvalidCase(f"none of the first {_MOST_TITLE_LINES} lines is a header with {columns}")


def _record(lines: Sequence[str], at: int, delimiter: str) -> tuple[int, list[str]]:
    """With its last line. A quote that is never closed must not swallow the rows after it."""
    if lines[at].count('"') % 2 == 0:
        return at, _split(lines[at], delimiter)
    for last in range(at, min(at + _MOST_LINES_IN_ROW, len(lines))):
        with suppress(csv.Error):
            return last, _split(" ".join(lines[at : last + 1]), delimiter, strict=True)
    raise csv.Error("a quote is not closed")
