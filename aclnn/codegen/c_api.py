"""The C entry points of a family, which pack their arguments for kernels_c/host."""

from collections.abc import Sequence

from aclnn.host.headers import c_parameters
from executor import Query, Spec
from executor.parameters import Parameter


def entry_points(specs: Sequence[type[Spec]]) -> str:
    operators = (spec for spec in specs if not issubclass(spec, Query))
    return '#include "host/phases.h"\n\n' + "".join(map(_two_phases, operators))


def _two_phases(spec: type[Spec]) -> str:
    arguments = ", ".join(_argument(spec, parameter) for parameter in spec.parameters())
    macro = "ALL_IN_PHASE_ONE" if spec.runs_in_phase_one else "TWO_PHASES"
    return f"{macro}({spec.api}, ({c_parameters(spec)}), {arguments});\n"


def _argument(spec: type[Spec], parameter: Parameter) -> str:
    if not parameter.kind.packer:
        declaration = f"{parameter.c_type} {parameter.name}"
        raise TypeError(f"{spec.api}: no C entry point can pass {declaration}")
    return f"{parameter.kind.packer}_ARGUMENT({parameter.name})"
