"""A file's text, however it was saved, and the limits on what is read."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TypeVar

from aclnn._installation import require_packages
from aclnn.conformance.case import InvalidCase

require_packages(charset_normalizer="charset-normalizer")

from charset_normalizer import from_bytes  # noqa: E402

MAX_FILE_BYTES = 32 * 2**20
MAX_NESTING = 32
MAX_CASES = 100_000

_Entry = TypeVar("_Entry")

# The likeliest first. Left to itself, the detector takes short names in UTF-8 or GBK for Latin.
_ENCODINGS = {
    "utf_8": 0,
    "gb18030": 1,
    "cp1252": 2,
    **dict.fromkeys(("utf_16", "utf_16_le", "utf_16_be", "utf_32"), 3),
}
# Cases look messy beside prose. Only UTF-16 that is read byte by byte scores more than this.
_MOST_MESS = 2
# What a Chinese input method types for digits and letters, and a no-break space.
_WIDE = re.compile("[\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\xa0]")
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
    readings = from_bytes(data, steps=1, threshold=_MOST_MESS, cp_isolation=[*_ENCODINGS])
    if (decoded := min(readings, key=lambda each: _ENCODINGS[each.encoding], default=None)) is None:
        raise InvalidCase("the file is not text in an encoding that we read; save it as UTF-8")
    text = str(decoded).replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    text = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
    return unicodedata.normalize("NFC", text).rstrip("\x1a\0")


def within_case_limit(entries: Iterable[_Entry]) -> list[_Entry]:
    """Reads no further than the limit."""
    found = list(islice(entries, MAX_CASES + 1))
    require_few_cases(len(found))
    return found


def require_few_cases(count: int) -> None:
    if count > MAX_CASES:
        raise InvalidCase(f"the file is over the limit of {MAX_CASES:,} cases; split it")
