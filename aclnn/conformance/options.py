"""How cases are run, from the command or from pytest."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass, fields
from pathlib import Path

DEFAULT_MAX_ELEMENTS = 2**24
DEFAULT_TIMEOUT = 60.0


class UsageError(Exception):
    """Nothing can run, because of how the run was asked for."""


@dataclass(frozen=True)
class Options:
    seed: int = 0
    soc: str | None = None
    exact: bool = False
    standard: str | None = None
    max_elements: int = DEFAULT_MAX_ELEMENTS
    fail_invalid: bool = False
    library: Path | None = None
    timeout: float = DEFAULT_TIMEOUT
    imports: tuple[str, ...] = ()

    def rerun_command(self, file: Path | None, name: str) -> str:
        words = ["aclnn", "conform"]
        if file:
            words.append(f"./{file}" if str(file).startswith("-") else str(file))
        words += ["--case", name]
        for field in fields(self):
            value, flag = getattr(self, field.name), "--" + field.name.replace("_", "-")
            if field.name == "imports":
                words += [word for module in value for word in ("--import", module)]
            elif value != field.default:
                words += [flag] if value is True else [flag, str(value)]
        return shlex.join(words)


def element_count(text: str) -> int:
    """A number of elements: 1048576, 2^20 or 2**20."""
    if power := re.fullmatch(r"2(?:\^|\*\*)(\d\d?)", text.strip()):
        return 1 << int(power[1])
    if re.fullmatch(r"\d[\d_]{0,24}", text.strip()):
        return int(text.replace("_", ""))
    raise UsageError(f"--max-elements is {text!r}; expected a count, such as 1048576 or 2^20")
