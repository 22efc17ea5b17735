"""The grammar of a TTK cell: Python's literals, read without Python. Lists become tuples."""

import re
import unicodedata
from collections.abc import Iterator

from aclnn.conformance.case import InvalidCase
from aclnn.conformance.files.text import MAX_NESTING

_TOKEN = re.compile(
    r"""\s*(?:
        float\(\s*["'](?P<spelled>[-+]?(?:inf|infinity|nan))["']\s*\)
      | '(?P<single>[^']*)' | "(?P<double>[^"]*)"
      | (?P<word>[\w.+-]+)
      | (?P<mark>\S)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_CONSTANTS = {"none": None, "null": None, "true": True, "false": False}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# What a spreadsheet's autocorrection makes of quotes and of a minus sign.
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2212", "''\"\"-")
_END = "the end"

#: A mark, or None and a value.
_Token = tuple[str | None, object]


def parse_cell(text: str) -> object:
    """None for an empty cell. Bare words, such as ND, are strings."""
    tokens = [*_tokens(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)), (_END, None)]
    tokens.reverse()
    items, has_comma = _items(tokens, _END, 0)
    return tuple(items) if has_comma else items[0] if items else None


def _tokens(text: str) -> Iterator[_Token]:
    for match in _TOKEN.finditer(text.strip()):
        found = match[match.lastgroup or 0]
        if match.lastgroup == "mark":
            yield found, None
        else:
            yield None, found if match.lastgroup in ("single", "double") else _word(found)


def _word(word: str) -> object:
    if word.lower() in _CONSTANTS:
        return _CONSTANTS[word.lower()]
    for convert in (float,) if word == "-0" or len(word) > 40 else (int, float):
        try:
            return convert(word)
        except ValueError:
            continue
    return word


def _items(tokens: list[_Token], closer: str, depth: int) -> tuple[list[object], bool]:
    """Up to and including `closer`; in a dict they are pairs."""
    items: list[object] = []
    has_comma = False
    while tokens[-1][0] != closer:
        item = _value(tokens, depth)
        if closer == "}":
            _take(tokens, ":")
            item = (str(item), _value(tokens, depth))
        items.append(item)
        if tokens[-1][0] != closer:
            _take(tokens, ",", closer)
            has_comma = True
    tokens.pop()
    return items, has_comma


def _value(tokens: list[_Token], depth: int) -> object:
    mark, value = tokens.pop()
    if mark is None:
        return value
    if mark not in _CLOSERS:
        raise InvalidCase(f"found {mark} where a value should be")
    if depth == MAX_NESTING:
        raise InvalidCase(f"it is nested deeper than the limit of {MAX_NESTING}")
    items, has_comma = _items(tokens, _CLOSERS[mark], depth + 1)
    if mark == "{":
        return dict(item for item in items if isinstance(item, tuple))
    return items[0] if mark == "(" and len(items) == 1 and not has_comma else tuple(items)


def _take(tokens: list[_Token], *expected: str) -> None:
    mark, value = tokens.pop()
    if mark != expected[0]:
        wanted = " or ".join(each if each == _END else repr(each) for each in expected)
        raise InvalidCase(f"found {mark or repr(value):.40} where {wanted} should be")
