"""Refuses a spec that cannot become a C function, or that would take the place of one."""

import ctypes
import inspect
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from aclnn.host.headers import operator_headers
from aclnn.ops.catalog import builtin_specs
from executor import Query, Spec
from executor.spec import SPECS
from kernels_c import INCLUDE_DIR, LIBRARY

# Hosts are written in C++ as well.
_KEYWORDS = """
    alignas alignof and asm auto bitand bitor bool break case catch char class compl concept const
    constexpr continue decltype default delete do double else enum explicit export extern false
    float for friend goto if inline int long mutable namespace new noexcept not nullptr operator or
    private protected public register requires restrict return short signed sizeof static struct
    switch template this throw true try typedef typeid typename typeof union unsigned using virtual
    void volatile while xor
"""
_PHASE_ONE_PARAMETERS = "workspaceSize", "executor"


class PackageError(Exception):
    """Nothing was written."""


def check_specs(specs: Sequence[type[Spec]]) -> None:
    headers = {
        *operator_headers(builtin_specs()),
        *(each.name for each in INCLUDE_DIR.rglob("*.h")),
    }
    functions = Counter(name for spec in specs for name in _functions(spec))
    problems = [
        f"{_place(spec)}: {problem}"
        for spec in specs
        for problem in (*_name_problems(spec, functions), *_other_problems(spec, headers))
    ]
    if problems:
        raise PackageError("\n".join(problems))


def _functions(spec: type[Spec]) -> tuple[str, str]:
    return spec.api, f"{spec.api}GetWorkspaceSize"


def _is_identifier(name: str) -> bool:
    return name.isascii() and name.isidentifier() and name not in _KEYWORDS.split()


def _name_problems(spec: type[Spec], functions: Counter[str]) -> Iterator[str]:
    library = ctypes.CDLL(str(LIBRARY))
    if not _is_identifier(spec.api):
        yield f"the API's name, {spec.api!r}, is no C identifier"
    elif spec.api in SPECS.built_in:
        yield f"{spec.api} clashes with aclnn's own API; rename it, as {spec.api}Custom"
    elif spec.api == "main" or any(hasattr(library, name) for name in _functions(spec)):
        yield f"{spec.api} clashes with a function of aclnn or of the C library; rename it"
    elif any(functions[name] > 1 for name in _functions(spec)):
        yield f"{spec.api} clashes with the phase 1 function of another API here; rename it"


def _other_problems(spec: type[Spec], our_headers: Container[str]) -> Iterator[str]:
    if not re.fullmatch(r"\w[\w.-]*\.h", str(spec.header), re.ASCII):
        yield f"the header is {spec.header!r}; expected a file's name, such as aclnn_my_op.h"
    elif spec.header in our_headers:
        yield f"the header {spec.header} clashes with one of aclnn's; give the spec another"
    if issubclass(spec, Query):
        yield f"{spec.api} is a Query, and only two-phase APIs can be packaged"
    try:
        parameters = spec.parameters()
    except TypeError as error:
        yield str(error)
        return
    if not parameters:
        yield f"{spec.api} has no parameters"
    names = [*_PHASE_ONE_PARAMETERS, *(each.name for each in parameters)]
    for each in parameters:
        if not _is_identifier(each.name):
            yield f"the parameter {each.name!r} of {spec.api} is no C identifier"
        elif names.count(each.name) > 1:
            yield f"{spec.api}GetWorkspaceSize would have two parameters named {each.name}"
        if not each.kind.packer:
            yield f"C cannot pass the parameter {each.c_type} {each.name} of {spec.api}"


def _place(spec: type[Spec]) -> str:
    declared = getattr(spec, "twin_of", None) or spec
    try:
        return f"{inspect.getfile(declared)}:{inspect.getsourcelines(declared)[1]}"
    except (OSError, TypeError):  # A class that was made by a call has no source.
        return f"{declared.__module__}.{declared.__name__}"
