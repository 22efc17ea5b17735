"""A file's text, however it was saved, and the limits on what is read."""

import codecs
import string
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

from aclnn.conformance.case import InvalidCase

MAX_FILE_BYTES = 32 * 2**20
MAX_NESTING = 32
MAX_CASES = 100_000

_Entry = TypeVar("_Entry")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What a Chinese input method types for letters and digits, a no-break space, and a stray BOM.
_PLAIN = {ord(each) + 0xFEE0: each for each in string.ascii_letters + string.digits}
_PLAIN |= {0xA0: " ", 0xFEFF: ""}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_text(file: Path) -> str:
    """With `\\n` for every line end."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidCase(f"the file cannot be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InvalidCase(f"the file is over the limit of {MAX_FILE_BYTES >> 20} MiB; split it")
    if data.startswith(_WORKBOOKS):
        raise InvalidCase("the file is a workbook or an archive; save it as CSV")
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.translate(_PLAIN)).rstrip("\x1a\0")


def within_case_limit(entries: Iterable[_Entry]) -> list[_Entry]:
    """Counts them before they are parsed, which takes far longer."""
    found = list(islice(entries, MAX_CASES + 1))
    if len(found) > MAX_CASES:
        raise InvalidCase(f"the file is over the limit of {MAX_CASES:,} cases; split it")
    return found


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > min(len(data), 4096) // 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    for encoding in "utf-8", "gb18030":
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    return data.decode("cp1252", errors="replace")
