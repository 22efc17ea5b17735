"""docs/apis.md: which chip has which API, and the dtypes of each parameter."""

from collections.abc import Iterable, Sequence
from inspect import getdoc

from executor import Chip, Query, Spec
from executor.spec import Parameter

_HEAD = """\
# APIs by chip

<!-- Generated from the specs by `make generate`; do not edit. -->

Ascend910_93 behaves as Ascend910B. A dtype that is listed may still be refused in some
combinations, and the message then says why. `?` marks a tensor that may be null.
"""


def render(specs: Sequence[type[Spec]]) -> str:
    chips = [str(chip) for chip in Chip]
    overview = (
        [spec.api, f"`{spec.header}`", *("yes" if chip in spec.chips else "no" for chip in Chip)]
        for spec in specs
    )
    sections = [_HEAD, _table(["API", "Header under `aclnnop/`", *chips], overview)]
    for spec in specs:
        sections.append(f"## {spec.api}\n\n{_summary(spec)}\n")
        if rows := [_dtype_row(spec, each) for each in spec.parameters() if each.dtypes]:
            sections.append(_table(["Tensor", "Role", *chips], rows))
    return "\n".join(sections)


def _summary(spec: type[Spec]) -> str:
    listed = ", ".join(parameter.name for parameter in spec.parameters())
    phases = "One phase" if issubclass(spec, Query) else "Phase 1"
    return f"{(getdoc(spec) or '').splitlines()[0]}\n\n{phases}: `({listed})`"


def _dtype_row(spec: type[Spec], parameter: Parameter) -> list[str]:
    by_chip = parameter.dtypes or {}
    cells = [" ".join(map(str, by_chip[chip])) if chip in spec.chips else "" for chip in Chip]
    return [
        parameter.name + "?" * parameter.optional,
        parameter.role.value,
        *(c or "-" for c in cells),
    ]


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])
