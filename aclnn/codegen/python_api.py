"""aclnn/api/two_phase.py: a typed function for each phase of each API."""

import subprocess
import sys
from collections.abc import Sequence
from inspect import getdoc

from executor import DType, Query, Spec, Tensor
from executor.spec import Parameter

_HEAD = '''\
"""The two phases of each API. Generated from the specs by `make generate`; do not edit."""

{imports}from typing import Any

from aclnn.api.calls import Executor, get_workspace_size, launch
from aclnn.api.dtypes import DTypeLike
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike

__all__ = {names}
'''

_PHASES = '''

def {api}GetWorkspaceSize({signature}) -> tuple[int, Executor]:
    """{summary}"""
    return get_workspace_size("{api}", {names})


def {api}(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what {api}GetWorkspaceSize planned."""
    launch("{api}", workspace, workspaceSize, executor, stream)
'''

_TYPES: dict[object, str] = {
    Tensor: "TensorLike",
    DType: "DTypeLike",
    tuple[int, ...]: "Sequence[int]",
    **{simple: simple.__name__ for simple in (bool, int, float, str)},
}


def render(specs: Sequence[type[Spec]]) -> str:
    specs = [spec for spec in specs if not issubclass(spec, Query)]
    body = "".join(map(_phases, specs))
    names = sorted(spec.api + phase for spec in specs for phase in ("", "GetWorkspaceSize"))
    imports = "from collections.abc import Sequence\n" * ("Sequence[" in body)
    source = _HEAD.format(imports=imports, names=names) + body
    formatter = [sys.executable, "-m", "ruff", "format", "--isolated", "--line-length=100", "-"]
    return subprocess.check_output(formatter, input=source, text=True)


def _phases(spec: type[Spec]) -> str:
    parameters = spec.parameters()
    return _PHASES.format(
        api=spec.api,
        signature=", ".join(map(_declaration, parameters)),
        summary=(getdoc(spec) or "").partition("\n")[0],
        names=", ".join(parameter.name for parameter in parameters),
    )


def _declaration(parameter: Parameter) -> str:
    return f"{parameter.name}: {_TYPES[parameter.python_type]}{' | None' * parameter.optional}"
