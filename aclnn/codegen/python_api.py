"""What lets `aclnn` load an operator late, and still show it to editors and type checkers."""

from collections.abc import Sequence

from aclnn.api.two_phase import phase_one_head, phase_two_head
from aclnn.ops.catalog import modules
from executor import Query, Spec

_INDEX = '''\
"""The module of each built-in API, and of each public function that is written by hand."""

APIS = {apis}

FUNCTIONS = {functions}
'''

_STUBS = """\
# ruff: noqa: E501, F401, I001, RUF022, RUF100
from collections.abc import Sequence
from typing import Any

from aclnn.api.arguments import ScalarLike
from aclnn.api.calls import Executor
from aclnn.api.dtypes import DTypeLike
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
{imports}

__all__ = {names}

{heads}
"""


def _functions() -> dict[str, str]:
    """A module under aclnn.ops exports from `aclnn` whatever its `__all__` names."""
    exported = {name: each.__name__ for each in modules() for name in vars(each).get("__all__", ())}
    return dict(sorted(exported.items()))


def index(specs: Sequence[type[Spec]]) -> str:
    return _INDEX.format(apis={spec.api: spec.__module__ for spec in specs}, functions=_functions())


def stubs(specs: Sequence[type[Spec]]) -> str:
    operators = [spec for spec in specs if not issubclass(spec, Query)]
    phases = [spec.api + suffix for spec in operators for suffix in ("", "GetWorkspaceSize")]
    return _STUBS.format(
        imports="\n".join(f"from {module} import {name}" for name, module in _functions().items()),
        names=sorted([*phases, *_functions()]),
        heads="\n".join(phase_one_head(spec) + phase_two_head(spec.api) for spec in operators),
    )
