"""The fields that the formats share. Each raises InvalidCase, naming `what` it was reading."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from aclnn.conformance.case import Case, InvalidCase, Skip
from aclnn.conformance.drafts.binding import dtype_named
from executor import Chip, DType, Format
from executor.spec import SPECS
from executor.tensor import Shape
from kernels_c import lib

UNKNOWN_API = "(unknown)"

_ARCHITECTURES = {"arch35": Chip.A950, "arch22": Chip.A2, "arch20": Chip.A310P}
# Formats that only label ordinary data, and for which ACL has no number.
_OTHER_LABELS = ("NCW", "DHWCN")


def or_skipped(case: Case, read: Callable[[], Case]) -> Case:
    try:
        return read()
    except Skip as skip:
        return replace(case, prepare=skip)


def wrong(what: str, value: object, expected: str) -> InvalidCase:
    found = "missing" if value is None else f"{value!r:.60}"
    return InvalidCase(f"{what} is {found}; expected {expected}")


def plain(name: str) -> str:
    """The same for `sqrt_mode` and `sqrtMode`."""
    return re.sub(r"[\s_-]", "", name).lower()


def api_named(name: object) -> str:
    """In its proper letter case if we have it, and with the prefix that ATK may leave out."""
    if not isinstance(name, str) or not name.strip():
        return UNKNOWN_API
    given = name.strip()
    full = given if given.lower().startswith("aclnn") or "." in given else f"aclnn{given}"
    return next((api for api in SPECS if api.lower() in (given.lower(), full.lower())), full)


def socs_of_path(file: Path) -> list[str] | None:
    """Upstream names the chip by a file's prefix or by its folder."""
    for name in file.name.partition("_")[0], file.absolute().parent.name:
        if name.lower() in _ARCHITECTURES:
            return [_ARCHITECTURES[name.lower()].value]
    return None


def number(what: str, value: object) -> float:
    """Also from text: 1e-6, nan, -inf, true, or 2**-10."""
    text = str(value).strip().lower() if isinstance(value, int | float | str) else ""
    if text in ("true", "false"):
        return float(text == "true")
    with suppress(ValueError, OverflowError, ZeroDivisionError):
        if power := re.fullmatch(r"(\d{1,9}) ?(?:\*\*|\^) ?\(?([-+]?\d{1,4})\)?", text):
            return float(float(power[1]) ** int(power[2]))
        return float(text)
    raise wrong(what, value, "a number")


def flat(values: object) -> list[object]:
    if not isinstance(values, list | tuple):
        return [values]
    return [value for each in values for value in flat(each)]


def limit(what: str, value: object) -> float:
    """A tolerance. NaN would let everything pass."""
    if not (found := number(what, value)) >= 0:
        raise wrong(what, value, "a number of 0 or more")
    return found


def integers(what: str, value: object) -> Shape:
    if not isinstance(value, list | tuple):
        raise wrong(what, value, "a list of integers")
    if len(value) > lib.MAX_RANK:
        raise InvalidCase(f"{what} has {len(value)} entries; the most is {lib.MAX_RANK}")
    numbers = [number(what, each) for each in value]
    if not all(each.is_integer() and abs(each) < 2**63 for each in numbers):
        raise wrong(what, value, "a list of integers")
    return tuple(map(int, numbers))


def shape(what: str, value: object) -> Shape:
    sizes = integers(what, value)
    if min(sizes, default=0) < 0:
        raise wrong(what, value, "sizes of 0 or more")
    return sizes


def dtype(what: str, value: object) -> DType:
    if (found := dtype_named(value)) is None:
        raise wrong(what, value, "a dtype, such as float16")
    return found


def tensor_format(what: str, value: object) -> Format:
    name = str(value or "ND").strip().upper().removeprefix("ACL_FORMAT_")
    name = "ND" if name in _OTHER_LABELS else "FRACTAL_NZ" if name == "NZ" else name
    if name not in Format.__members__:
        raise wrong(what, value, "a format, such as ND or FRACTAL_NZ")
    return Format[name]
