"""The operator headers under aclnnop/, which are written with the SDK tree."""

import re
import textwrap
from collections.abc import Iterable

from aclnn.api.two_phase import summary_of
from executor import Query, Spec

_HEADER = """\
#ifndef {guard}
#define {guard}

#include "aclnn/aclnn_base.h"
#include "{util}"

#ifdef __cplusplus
extern "C" {{
#endif

{declarations}
#ifdef __cplusplus
}}
#endif

#endif
"""
PHASE_ONE = "uint64_t *workspaceSize, aclOpExecutor **executor"
PHASE_TWO = "void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream"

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

_RANDOM_MODE = """\
/* Mode 1 makes Ascend950 draw random numbers as PyTorch's CUDA kernels do. The default is 0. */
ACLNN_API aclnnStatus aclnnSetPytorchRandom(int32_t mode);
ACLNN_API int32_t aclnnGetPytorchRandom(void);
"""

# Hosts include these, but call nothing from them. We lack their APIs, so they declare nothing.
_INCLUDED_ONLY = ("ger", "grouped_matmul_v3", "recurrent_gated_delta_rule", "sum")


def operator_headers(specs: Iterable[type[Spec]]) -> dict[str, str]:
    """By path under aclnnop/. CANN has each header under level2/ too."""
    declared: dict[str, list[type[Spec]]] = {f"aclnn_{name}.h": [] for name in _INCLUDED_ONLY}
    for spec in specs:
        if spec.header:
            declared.setdefault(spec.header, []).append(spec)
    headers = {name: "\n".join(map(_declarations, members)) for name, members in declared.items()}
    headers["aclnn_set_pytorch_random.h"] = _RANDOM_MODE
    return {
        **{name: _header(name, declarations) for name, declarations in headers.items()},
        **{f"level2/{name}": f'#include "../{name}"\n' for name in headers},
    }


def c_parameters(spec: type[Spec]) -> str:
    declarations = (f"{each.c_type} {each.name}" for each in spec.parameters())
    return ", ".join(declarations).replace("* ", " *")


def package_header(name: str, specs: Iterable[type[Spec]]) -> str:
    """One that lies outside aclnnop/."""
    return _header(name, "\n".join(map(_declarations, specs)), "aclnnop/aclnn_util.h")


def _header(name: str, declarations: str, util: str = "aclnn_util.h") -> str:
    guard = "ACLNN_ACLNNOP_" + re.sub(r"\W", "_", name.upper())
    return _HEADER.format(guard=guard, util=util, declarations=declarations)


def _declarations(spec: type[Spec]) -> str:
    if issubclass(spec, Query):
        return _comment(summary_of(spec)) + _prototype(spec.api, _QUERY_PARAMETERS[spec.api])
    optional = [each.name for each in spec.parameters() if each.optional]
    written = [each.name for each in spec.parameters() if each.role.is_written]
    notes = f"Writes {', '.join(written)}." * bool(written)
    notes += f" May be null: {', '.join(optional)}." * bool(optional)
    return (
        _comment(summary_of(spec), notes)
        + _prototype(f"{spec.api}GetWorkspaceSize", f"{c_parameters(spec)}, {PHASE_ONE}")
        + _prototype(spec.api, PHASE_TWO)
    )


def _prototype(function: str, parameters: str) -> str:
    return f"ACLNN_API aclnnStatus {function}(\n    " + parameters.replace(", ", ",\n    ") + ");\n"


def _comment(*paragraphs: str) -> str:
    safe = (re.sub(r"\*(?=/)|/(?=\*)|\?(?=\?)|\\", r"\g<0> ", text) for text in paragraphs)
    lines = [line for text in safe for line in textwrap.wrap(text, 94)]
    return "/* " + "\n * ".join(lines) + " */\n"
