"""The two functions of each API, made from its spec when they are first asked for."""

from collections.abc import Callable, Sequence
from inspect import getdoc
from keyword import iskeyword
from typing import Any

from aclnn.api.arguments import ScalarLike
from aclnn.api.calls import Executor, get_workspace_size, launch
from aclnn.api.dtypes import DTypeLike
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from executor import Spec
from executor.parameters import Parameter
from executor.spec import SPECS

PHASE_ONE_SUFFIX = "GetWorkspaceSize"

_PHASE_ONE = """\
def {api}GetWorkspaceSize({signature}) -> tuple[int, Executor]:
    {summary!r}
"""
_PHASE_TWO = '''\
def {api}(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what {api}GetWorkspaceSize planned."""
'''
_SCOPE = {
    "__name__": "aclnn",
    "Any": Any,
    "Sequence": Sequence,
    "Executor": Executor,
    "Stream": Stream,
    "DTypeLike": DTypeLike,
    "ScalarLike": ScalarLike,
    "TensorLike": TensorLike,
    "get_workspace_size": get_workspace_size,
    "launch": launch,
}


def summary_of(spec: type[Spec]) -> str:
    return (getdoc(spec) or "").partition("\n")[0]


def phase_one_head(spec: type[Spec]) -> str:
    """The `def` line and the docstring, which the stubs show too."""
    signature = ", ".join(
        f"{_name(each)}: {each.kind.annotation}{' | None' * each.optional}"
        for each in spec.parameters()
    )
    return _PHASE_ONE.format(api=spec.api, signature=signature, summary=summary_of(spec))


def phase_two_head(api: str) -> str:
    return _PHASE_TWO.format(api=api)


def make_function(name: str) -> Callable[..., Any]:
    """From source, as dataclasses are, so that it has real parameters and costs nothing extra."""
    api = name.removesuffix(PHASE_ONE_SUFFIX)
    if api == name:
        body = f"launch({api!r}, workspace, workspaceSize, executor, stream)"
        source = f"{phase_two_head(api)}    {body}"
    else:
        names = ", ".join(map(_name, SPECS[api].parameters()))
        source = f"{phase_one_head(SPECS[api])}    return get_workspace_size({api!r}, {names})"
    made: dict[str, Callable[..., Any]] = {}
    exec(compile(source, f"<aclnn.{name}>", "exec"), dict(_SCOPE), made)
    return made[name]


def _name(parameter: Parameter) -> str:
    return parameter.name + "_" * iskeyword(parameter.name)
