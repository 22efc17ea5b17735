"""Ascend's two-phase aclnn operator runtime, on the CPU.

The public names are those that dir() lists. An operator's code loads when it is first used.
"""

from aclnn import _installation  # noqa: F401  (must come before the packages that it checks)

# isort: split
import importlib as _importlib
import types as _types
import typing as _typing

from aclnn.api.apply import apply as apply
from aclnn.api.calls import (
    Executor as Executor,
    call as call,
    get_workspace_size as get_workspace_size,
    launch as launch,
)
from aclnn.api.constants import *  # noqa: F403
from aclnn.api.settings import (
    available_isas as available_isas,
    get_isa as get_isa,
    get_num_threads as get_num_threads,
    get_pytorch_random as get_pytorch_random,
    get_soc as get_soc,
    is_strict as is_strict,
    set_isa as set_isa,
    set_num_threads as set_num_threads,
    set_pytorch_random as set_pytorch_random,
    set_soc as set_soc,
    set_strict as set_strict,
)
from aclnn.api.streams import Event as Event, Stream as Stream
from aclnn.api.tensor import Tensor as Tensor
from aclnn.ops import index as _index
from executor import AclnnError as AclnnError

__version__ = "0.1.0"

if _typing.TYPE_CHECKING:
    from aclnn import tile as tile
    from aclnn._operators import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return [each for each in __dir__() if not each.startswith("_") and each != "tile"]
        if name == "tile":
            return _importlib.import_module("aclnn.tile")
        if name in _index.FUNCTIONS:
            function = getattr(_importlib.import_module(_index.FUNCTIONS[name]), name)
        elif name in _phases():
            function = _importlib.import_module("aclnn.api.two_phase").make_function(name)
        else:
            raise AttributeError(f"module 'aclnn' has no attribute {name!r}")
        return globals().setdefault(name, function)

    def __dir__() -> list[str]:
        """Leaves out the private submodules, which importing them has bound here."""
        names = [n for n, value in globals().items() if not isinstance(value, _types.ModuleType)]
        return sorted({*names, *_index.FUNCTIONS, *_phases(), "tile"})

    def _phases() -> set[str]:
        operators = _index.APIS.keys() - _index.FUNCTIONS.keys()
        return operators | {f"{api}GetWorkspaceSize" for api in operators}
