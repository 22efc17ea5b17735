"""A TTK cell: a Python literal, as people and spreadsheets type it. Lists become tuples."""

import ast
import re
import unicodedata
from contextlib import suppress

from aclnn.conformance.case import InvalidCase
from aclnn.conformance.files.text import MAX_NESTING

_ATOM = re.compile(
    r"""float\(\s*["'](?P<spelled>[-+]?(?:inf|infinity|nan))["']\s*\)
      | '(?P<single>[^']*)' | "(?P<double>[^"]*)"
      | (?P<word>[\w.+-]+|\#)""",
    re.VERBOSE | re.IGNORECASE,
)
_CONSTANTS = {"none": None, "null": None, "true": True, "false": False}
# What a spreadsheet's autocorrection makes of quotes and of a minus sign.
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2212", "''\"\"-")
_EXPECTED = "expected numbers, words and texts, in brackets with commas between them"


def parse_cell(text: str) -> object:
    """None for an empty cell. Bare words, such as ND or 910B, are strings."""
    atoms: list[object] = []

    def set_aside(match: re.Match[str]) -> str:
        """So that Python's parser sees only brackets, commas and names of ours."""
        found = match[match.lastgroup or 0]
        atoms.append(found if match.lastgroup in ("single", "double") else _word(found))
        return f" _{len(atoms) - 1} "

    outline = _ATOM.sub(set_aside, unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY))
    outline = " ".join(outline.split())
    try:
        return _value(ast.parse(outline, mode="eval").body, atoms, 0) if outline else None
    except SyntaxError as error:
        raise InvalidCase(f"{error.msg}; {_EXPECTED}") from None
    except (ValueError, RecursionError, MemoryError):
        raise InvalidCase(_EXPECTED) from None


def _word(word: str) -> object:
    if word.lower() in _CONSTANTS:
        return _CONSTANTS[word.lower()]
    for convert in (float,) if word == "-0" or len(word) > 40 else (int, float):
        with suppress(ValueError):
            return convert(word)
    return word


def _value(node: ast.expr | None, atoms: list[object], depth: int) -> object:
    if isinstance(node, ast.Name):
        return atoms[int(node.id[1:])]
    if depth == MAX_NESTING:
        raise InvalidCase(f"it is nested deeper than the limit of {MAX_NESTING}")
    if isinstance(node, ast.Tuple | ast.List):
        return tuple(_value(each, atoms, depth + 1) for each in node.elts)
    if isinstance(node, ast.Dict):
        return {
            str(_value(key, atoms, depth + 1)): _value(value, atoms, depth + 1)
            for key, value in zip(node.keys, node.values, strict=True)
        }
    raise InvalidCase(_EXPECTED)
