"""The C source of a libcust_opapi.so, whose functions hand their arguments to libaclnn.so."""

import subprocess
from collections.abc import Mapping
from pathlib import Path

from aclnn.host.headers import PHASE_ONE, PHASE_TWO, c_parameters
from aclnn.host.prefix import compile_flags, ensure_prefix, link_flags
from aclnn.packaging.checks import PackageError
from executor import Spec
from executor.parameters import Parameter
from kernels_c.library import default_compiler

# Its own names end in an underscore, so that no parameter in camelCase can hide one.
_PHASES = """\
#include "{header}"

aclnnStatus {api}GetWorkspaceSize({parameters}, {phase_one}) {{
    static aclnn_package_api api_ = {{"{api}", "{origin}", 0}};
    const aclnn_package_argument arguments_[] = {{{arguments}}};
    return aclnn_package_phase_one(&api_, arguments_, {count}, workspaceSize, executor);
}}

aclnnStatus {api}({phase_two}) {{
    return aclnn_package_phase_two("{api}", workspace, workspaceSize, executor, stream);
}}
"""
_MEMBERS = {"INT": "integer", "BOOL": "integer", "FLOAT": "real"}
# nodelete: executors and queued work hold the names in it.
_FLAGS = "-std=c11", "-O1", "-shared", "-fPIC", "-Wl,--no-undefined", "-Wl,-z,nodelete"


def build_library(library: Path, origins: Mapping[type[Spec], str], include: Path) -> None:
    """It has no SONAME, so a host that links it by its path needs no rpath."""
    source = '#include "aclnn_package.h"\n' + "".join(map(_two_phases, origins, origins.values()))
    prefix, compiler = ensure_prefix(), default_compiler()
    command = [*compiler, *_FLAGS, "-iquote", str(include), *compile_flags(prefix), "-xc", "-"]
    command += [*link_flags(prefix), "-o", str(library)]
    try:
        done = subprocess.run(command, input=source, capture_output=True, text=True, cwd=include)
    except FileNotFoundError:
        raise PackageError(
            f"there is no C compiler {compiler[0]}; install one, or set CC"
        ) from None
    if done.returncode:
        raise PackageError(f"the entry points did not compile:\n{done.stderr.strip()}")


def _two_phases(spec: type[Spec], origin: str) -> str:
    return _PHASES.format(
        header=spec.header,
        api=spec.api,
        origin="".join(f"\\{each}" if each in '\\"?' else each for each in origin),
        parameters=c_parameters(spec),
        arguments=", ".join(map(_argument, spec.parameters())),
        count=len(spec.parameters()),
        phase_one=PHASE_ONE,
        phase_two=PHASE_TWO,
    )


def _argument(parameter: Parameter) -> str:
    name, kind = parameter.name, parameter.kind.packer
    return f'{{"{name}", "{kind}", .{_MEMBERS.get(kind, "pointer")} = {name}}}'
