"""The objects of a JSON array, read one by one so that a broken one costs only itself."""

import json
import re
from collections.abc import Iterator
from typing import Any

from aclnn.conformance.case import InvalidCase
from aclnn.conformance.files.text import MAX_NESTING

_MOST_SYNTAX_ERRORS = 100
_BETWEEN = re.compile(r"(?:[\s,\]]|//[^\n]*){0,1000}")
_FIRST_KEY = re.compile(r'\{\s*("[^"\\]{1,40}")')
_TOO_DEEP = f"is nested deeper than the limit of {MAX_NESTING}"


def _plain_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in pairs}


_DECODER = json.JSONDecoder(object_pairs_hook=_plain_keys, strict=False)


def json_items(text: str) -> Iterator[tuple[int, int, dict[str, Any] | InvalidCase]]:
    """Each after its line and column, with keys in lower case. The array's [ ] may be left out."""
    at = _skip(text, 0)
    at = _skip(text, at + text.startswith("[", at))
    line, line_start, counted, errors = 1, 0, 0, 0
    # The cases of a file all start with the same key, which shows where one follows a broken one.
    key = _FIRST_KEY.search(text)
    opening = re.compile(r"\{\s*" + re.escape(key[1])) if key else None
    while at < len(text):
        line += text.count("\n", counted, at)
        line_start, counted = text.rfind("\n", counted, at) + 1 or line_start, at
        column = at - line_start + 1
        too_deep = f"the item at line {line}, column {column} {_TOO_DEEP}"
        try:
            item, at = _DECODER.raw_decode(text, at)
        except RecursionError:
            raise InvalidCase(too_deep) from None
        except ValueError as error:
            if (errors := errors + 1) > _MOST_SYNTAX_ERRORS:
                raise InvalidCase(f"the file has over {_MOST_SYNTAX_ERRORS} broken items") from None
            following = opening.search(text, at + 1) if opening else None
            at = following.start() if following else len(text)
            yield line, column, InvalidCase(f"this is not JSON: {error}")
            continue
        if _is_too_deep(item):
            raise InvalidCase(too_deep)
        if not isinstance(item, dict):
            if (errors := errors + 1) > _MOST_SYNTAX_ERRORS:
                raise InvalidCase("the file is not an array of cases")
            item = InvalidCase(f"this is {item!r:.60}; expected a case, as an object")
        yield line, column, item
        at = _skip(text, at)


def _skip(text: str, at: int) -> int:
    while (between := _BETWEEN.match(text, at)) and between.end() > at:
        at = between.end()
    return at


def _is_too_deep(item: object) -> bool:
    level = [item]
    for _ in range(MAX_NESTING):
        level = [
            inner
            for each in level
            if isinstance(each, list | dict)
            for inner in (each.values() if isinstance(each, dict) else each)
        ]
    return bool(level)
