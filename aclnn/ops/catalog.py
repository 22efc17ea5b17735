"""Everything that the families define. Asking for it imports them all."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from types import ModuleType

from executor import Spec


@cache
def modules() -> list[ModuleType]:
    found = walk_packages([str(Path(__file__).parent)], "aclnn.ops.")
    return [import_module(module.name) for module in found]


def builtin_specs() -> list[type[Spec]]:
    """The APIs that ship with the package, by name, even those that a user has replaced."""
    ours = {module.__name__ for module in modules()}
    specs = {spec for spec in _heirs(Spec) if "api" in vars(spec) and spec.__module__ in ours}
    return sorted(specs, key=lambda spec: spec.api)


def family_of(spec: type[Spec]) -> str:
    return spec.__module__.split(".")[2]


def _heirs(spec: type[Spec]) -> Iterator[type[Spec]]:
    for heir in spec.__subclasses__():
        yield heir
        yield from _heirs(heir)
