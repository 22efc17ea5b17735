"""Imports the module that defines an author's operators."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from aclnn.host import asc_alias
from executor.blame import with_place


class ModuleError(Exception):
    """Its text goes on from the module's name."""


def import_operators(module: str) -> ModuleType:
    """By its name, from the current folder too, or by its file or folder."""
    if not module:
        raise ModuleError("'' names no module")
    path, folder, name = Path(module), Path.cwd(), module
    if module.endswith(".py") or len(path.parts) > 1:
        if not path.exists():
            raise ModuleError(f"{module} does not exist")
        folder, name = path.resolve().parent, path.resolve().name.removesuffix(".py")
        if "." in name:
            raise ModuleError(f"{module}: a module's name cannot hold a dot; rename it")
    try:
        return import_from(folder, name)
    except ModuleError as error:
        raise ModuleError(f"{module}: {error}") from error.__cause__


def import_from(folder: Path, name: str) -> ModuleType:
    """There, `import asc` means ours."""
    asc_alias.install()
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    try:
        loaded = import_module(name)
    except (Exception, SystemExit) as error:
        is_absent = isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(
            f"{error.name}."
        )
        raise ModuleError(error if is_absent else with_place(error)) from error
    found, stem = Path(getattr(loaded, "__file__", None) or "").resolve(), name.replace(".", "/")
    meant = [
        file for file in (folder / f"{stem}.py", folder / stem / "__init__.py") if file.exists()
    ]
    if meant and found not in map(Path.resolve, meant):
        raise ModuleError(f"that name is taken by {loaded!r}; rename yours")
    return loaded
