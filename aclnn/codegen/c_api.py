"""The operator headers, and the C entry points behind them."""

import subprocess
import sysconfig
import textwrap
from collections.abc import Sequence
from inspect import getdoc
from pathlib import Path

from executor import Query, Spec
from executor.spec import Parameter, Role

HEADERS = "kernels_c/include/aclnnop"
SOURCES = "kernels_c/opapi"
NOTICE = "/* Generated from the specs by `make generate`; do not edit. */\n"

_HEADER = """\
#ifndef {guard}
#define {guard}

#include "aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {{
#endif

{declarations}
#ifdef __cplusplus
}}
#endif

#endif
"""

_PHASE_ONE = (
    "aclnnStatus {api}GetWorkspaceSize({parameters}, uint64_t *workspaceSize, "
    "aclOpExecutor **executor)"
)
_PHASE_TWO = (
    "aclnnStatus {api}(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, "
    "aclrtStream stream)"
)

_ENTRY_POINTS = """
{phase_one} {{
    const argument arguments[] = {{{arguments},}};
    return phase_one("{api}", arguments, COUNT_OF(arguments), workspaceSize, executor);
}}

{phase_two} {{
    return phase_two("{api}", workspace, workspaceSize, executor, stream);
}}
"""

# The macro of kernels_c/host/phases.h for each C type, without its const.
_ARGUMENT_KINDS = {
    "aclTensor*": "TENSOR",
    "aclIntArray*": "INTS",
    "char*": "TEXT",
    "bool": "BOOL",
    **dict.fromkeys(("float", "double"), "FLOAT"),
    **dict.fromkeys(("int", "int8_t", "int32_t", "int64_t", "aclDataType"), "INT"),
}

# Each one-phase function returns its answer in a way of its own: see kernels_c/host/queries.c.
_QUERY_PARAMETERS = {
    "aclnnCalculateMatmulWeightSize": "const aclIntArray *tensorShape, uint64_t *weightTensorSize",
    "aclnnCalculateMatmulWeightSizeV2": (
        "const aclIntArray *tensorShape, aclDataType dataType, uint64_t *weightTensorSize"
    ),
    "aclnnNpuFormatCastCalculateSizeAndFormat": (
        "const aclTensor *srcTensor, const int dstFormat, int additionalDtype, "
        "int64_t **dstShape, uint64_t *dstShapeSize, int *actualFormat"
    ),
    "aclnnTransQuantParam": (
        "const float *scaleArray, uint64_t scaleSize, const float *offsetArray, "
        "uint64_t offsetSize, uint64_t **quantParam, uint64_t *quantParamSize"
    ),
}


def render(specs: Sequence[type[Spec]], root: Path) -> dict[Path, str]:
    headers = root / HEADERS
    files = {}
    for name in sorted({spec.header for spec in specs if spec.header}):
        declared = [spec for spec in specs if spec.header == name]
        files[headers / name] = _formatted(_header(name, declared), root)
        files[headers / "level2" / name] = f'{NOTICE}#include "../{name}"\n'
        if operators := [spec for spec in declared if not issubclass(spec, Query)]:
            source = (root / SOURCES / name).with_suffix(".c")
            files[source] = _formatted(_source(name, operators), root)
    return files


def _header(name: str, specs: Sequence[type[Spec]]) -> str:
    guard = f"ACLNN_ACLNNOP_{name.upper().replace('.', '_')}"
    return _HEADER.format(guard=guard, declarations="\n".join(map(_declarations, specs)))


def _declarations(spec: type[Spec]) -> str:
    summary = (getdoc(spec) or "").partition("\n")[0]
    if issubclass(spec, Query):
        prototype = f"aclnnStatus {spec.api}({_QUERY_PARAMETERS[spec.api]})"
        return f"{_comment(summary)}ACLNN_API {prototype};\n"
    optional = [p.name for p in spec.parameters() if p.optional]
    written = [p.name for p in spec.parameters() if p.role in (Role.OUTPUT, Role.IN_PLACE)]
    notes = f"Writes {', '.join(written)}." * bool(written)
    notes += f" May be null: {', '.join(optional)}." * bool(optional)
    return (
        f"{_comment(summary, notes)}ACLNN_API {_phase_one(spec)};\n"
        f"ACLNN_API {_PHASE_TWO.format(api=spec.api)};\n"
    )


def _comment(*paragraphs: str) -> str:
    lines = [line for text in paragraphs for line in textwrap.wrap(text.replace("*/", "* /"), 94)]
    return "/* " + "\n * ".join(lines) + " */\n"


def _source(header: str, specs: Sequence[type[Spec]]) -> str:
    includes = f'#include "aclnnop/{header}"\n#include "host/phases.h"\n'
    return includes + "".join(
        _ENTRY_POINTS.format(
            api=spec.api,
            phase_one=_phase_one(spec),
            phase_two=_PHASE_TWO.format(api=spec.api),
            arguments=", ".join(_argument(spec, parameter) for parameter in spec.parameters()),
        )
        for spec in specs
    )


def _phase_one(spec: type[Spec]) -> str:
    parameters = ", ".join(f"{p.c_type} {p.name}" for p in spec.parameters())
    return _PHASE_ONE.format(api=spec.api, parameters=parameters)


def _argument(spec: type[Spec], parameter: Parameter) -> str:
    kind = _ARGUMENT_KINDS.get(parameter.c_type.removeprefix("const ").replace(" ", ""))
    if not kind:
        raise TypeError(
            f"{spec.api}: no C entry point can pass {parameter.c_type} {parameter.name}"
        )
    return f"{kind}_ARGUMENT({parameter.name})"


def _formatted(source: str, root: Path) -> str:
    formatter = Path(sysconfig.get_path("scripts"), "clang-format")
    command = [str(formatter), f"--style=file:{root / '.clang-format'}", "--assume-filename=api.c"]
    return subprocess.check_output(command, input=NOTICE + source, text=True)
