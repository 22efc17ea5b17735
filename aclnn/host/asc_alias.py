"""Makes `import asc` mean `aclnn.asc`, which is loaded only when a program asks for it."""

import importlib
import importlib.abc
import importlib.util
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType


class _Alias(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != "asc":
            return None
        ours = f"aclnn.{name}"
        found = ours in sys.modules or importlib.util.find_spec(ours) is not None
        return ModuleSpec(name, self) if found else None

    def exec_module(self, module: ModuleType) -> None:
        become(module.__name__)


def install() -> None:
    if not any(isinstance(finder, _Alias) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Alias())


def become(name: str) -> None:
    """Swaps the module that is being imported as `name` for ours. Importers get the latter."""
    install()
    del sys.modules[name]
    sys.modules[name] = importlib.import_module(f"aclnn.{name}")
    for key, module in list(sys.modules.items()):
        if f"{key}.".startswith("aclnn.asc."):
            module.__name__ = module.__name__.removeprefix("aclnn.")
