"""How cases are run, from the command or from pytest."""

from __future__ import annotations

import re
import shlex
import sys
from dataclasses import dataclass, fields
from importlib import import_module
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


def import_operators(module: str) -> None:
    """Imports a module by its name, from the current folder too, or by its file or folder."""
    path, folder, name = Path(module), Path.cwd(), module
    if module.endswith(".py") or len(path.parts) > 1:
        if not path.exists():
            raise UsageError(f"--import {module} does not exist")
        folder, name = path.resolve().parent, path.resolve().name.removesuffix(".py")
        if "." in name:
            raise UsageError(f"--import {module}: a module's name cannot hold a dot; rename it")
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        loaded = import_module(name)
    except (Exception, SystemExit) as error:
        raise UsageError(f"--import {module}: {type(error).__name__}: {error}") from error
    found = Path(getattr(loaded, "__file__", None) or "").resolve()
    meant = [
        file for file in (folder / f"{name}.py", folder / name / "__init__.py") if file.exists()
    ]
    if meant and found not in map(Path.resolve, meant):
        raise UsageError(f"--import {module}: that name is taken by {loaded!r}; rename yours")
