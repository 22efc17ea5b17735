"""The public surface of the aclnn that is imported, as plain data.

`python tests/released/surface.py > tests/released/surface.json` pins a release.
"""

import inspect
import json
import re
import sys
from enum import Enum
from importlib import import_module
from pathlib import Path

import typer
from pydantic import BaseModel

_EXPORTING = ["aclnn.asc", "aclnn.atb", "aclnn.tile", "executor", "l0op"]
_NAMED = {
    "aclnn.conformance.inputs": "codes_for edge_values random_scales random_values",
    "aclnn.conformance.placement": "Stored Strided",
    "aclnn.conformance.record": "Record Refusal Sample arguments_of register",
    "aclnn.reference.values": "Values",
    "executor.checks": "one_of require_dtype require_listed require_plain_format require_rank "
    "require_same_dtype require_same_shape require_shape",
}
_BUILT_IN_ONLY = {"finds_shape", "needs_format_tags", "runs_in_phase_one", "variable", "variables"}
_PROTOTYPE = re.compile(r"\b([aA]cl\w+)\s*\(([^;{}()]*)\)\s*;")
_OTHER_NAME = re.compile(r"\b(?:ACL|ACLNN)_[A-Z0-9_]+\b|\bacl(?:rt|nn)?[A-Z]\w+\b")


def python_names(with_torch):
    """A function's parameters, a number's value, or None for a name that only has to exist."""
    names = {module: import_module(module).__all__ for module in _EXPORTING}
    names |= {module: listed.split() for module, listed in _NAMED.items()}
    names["aclnn"] = _public(import_module("aclnn"))
    if with_torch:
        names["aclnn.torch"] = ["host_view", "stand_in"]
    found = {}
    for module, listed in names.items():
        for name in listed:
            value = getattr(import_module(module), name)
            found[f"{module}.{name}"] = _describe(value)
            for member in _members(value):
                found[f"{module}.{name}.{member}"] = _describe(getattr(value, member))
    return found


def _public(value):
    return [name for name in dir(value) if not name.startswith("_")]


def _members(value):
    if not inspect.isclass(value):
        return []
    ours = [base for base in value.__mro__ if base.__module__.startswith(("aclnn", "executor"))]
    declared = {name for base in ours for name in vars(base) if not name.startswith("model_")}
    return [name for name in _public(value) if name in declared - _BUILT_IN_ONLY]


def _describe(value):
    if isinstance(value, int):
        return int(value)
    if isinstance(value, type(BaseModel)):
        fields = value.model_fields.items()
        return [f"keyword {name}{'' if info.is_required() else '=...'}" for name, info in fields]
    is_plain_class = inspect.isclass(value) and not issubclass(value, Enum)
    if not (inspect.isfunction(value) or inspect.ismethod(value) or is_plain_class):
        return None
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:
        return None
    return [_parameter(each) for each in parameters]


def _parameter(parameter):
    marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": "keyword "}
    default = parameter.default
    shown = repr(default) if isinstance(default, int | float | str | None) else "..."
    suffix = "" if default is parameter.empty else f"={shown}"
    return marks.get(parameter.kind.name, "") + parameter.name + suffix


def c_names(include):
    """The headers, each function's parameter types, and None for a constant or a type."""
    found = {}
    for header in sorted(each for folder in include.iterdir() for each in folder.glob("**/*.h")):
        found[str(header.relative_to(include))] = None
        text = re.sub(r"/\*.*?\*/|#(?:ifndef|define) \w+_H_?\n", "", header.read_text(), flags=re.S)
        found |= {name: None for name in _OTHER_NAME.findall(text) if name not in found}
        for name, parameters in _PROTOTYPE.findall(text):
            types = (re.sub(r"(?<=[ *])\w+$", "", each.strip()) for each in parameters.split(","))
            found[name] = "".join(", ".join(types).split()).replace("const", "const ")
    return found


def flags(app):
    commands = typer.main.get_command(app).commands
    return {
        f"{name} {spelling}": None
        for name, command in commands.items()
        for spelling in ["", *(each for option in command.params for each in option.opts)]
    }


def _lines(section):
    return ",\n".join(f"{json.dumps(key)}: {json.dumps(section[key])}" for key in sorted(section))


if __name__ == "__main__":
    from aclnn.command.main import app
    from aclnn.host.prefix import ensure_prefix

    sections = {
        "python": python_names(with_torch=True),
        "c": c_names(Path(ensure_prefix(), "include")),
        "command": flags(app),
    }
    body = ",\n".join(f'"{name}": {{\n{_lines(each)}\n}}' for name, each in sections.items())
    sys.stdout.write(f"{{\n{body}\n}}\n")
