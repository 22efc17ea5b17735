"""The API reference: a page for each family, with each API's parameters and dtypes by chip."""

from collections.abc import Iterable, Mapping, Sequence

from aclnn.api.two_phase import summary_of
from executor import Chip, Query, Spec
from executor.parameters import Parameter

_OVERVIEW = """\
# APIs

Each page gives its APIs' parameters, headers, and dtypes by chip. `aclnn info API` prints the same.
Of the [chips](glossary.md#chips), Ascend910_93 behaves as Ascend910B. A dtype that is listed may
still be refused in some combinations, and the message then says why. `?` marks a parameter that
may be null.

"""


def overview(families: Mapping[str, Sequence[type[Spec]]]) -> str:
    rows = (
        [f"[{family}](apis/{family}.md)", " ".join(spec.api for spec in specs)]
        for family, specs in families.items()
    )
    return _OVERVIEW + _table(["Family", "APIs"], rows)


def family_page(family: str, specs: Sequence[type[Spec]]) -> str:
    twins = {vars(spec).get("twin_of"): spec for spec in specs}
    entries = (
        f"## {spec.api}\n\n{describe(spec)}{_twin_line(twins.get(spec))}"
        for spec in specs
        if not vars(spec).get("twin_of")
    )
    return (
        f"# APIs: {family}\n\nThe [overview](../apis.md) says how to read these.\n\n"
        + "\n".join(entries)
    )


def describe(spec: type[Spec]) -> str:
    phases = "One phase" if issubclass(spec, Query) else "Phase 1"
    text = f"{summary_of(spec)}\n\n{phases}: `({_names(spec)})`, in `aclnnop/{spec.header}`."
    if len(spec.chips) < len(Chip):
        text += f" Only on {' and '.join(map(str, spec.chips))}."
    rows: dict[tuple[str, ...], list[str]] = {}
    for parameter in spec.parameters():
        if parameter.dtypes:
            rows.setdefault(_dtype_cells(spec, parameter), []).append(parameter.name)
    if not rows:
        return f"{text}\n"
    header = ["Tensors", "Dtypes", *(f"Also on {chip}" for chip in Chip)]
    return f"{text}\n\n" + _table(header, ([", ".join(rows[row]), *row] for row in rows))


def _names(spec: type[Spec]) -> str:
    return ", ".join(each.name + "?" * each.optional for each in spec.parameters())


def _twin_line(twin: type[Spec] | None) -> str:
    return f"\nIn place: {twin.api} `({_names(twin)})`.\n" if twin else ""


def _dtype_cells(spec: type[Spec], parameter: Parameter) -> tuple[str, ...]:
    by_chip = {chip: (parameter.dtypes or {}).get(chip, ()) for chip in spec.chips}
    first = next(iter(by_chip.values()), ())
    common = [dtype for dtype in first if all(dtype in each for each in by_chip.values())]
    extras = ([dtype for dtype in by_chip.get(chip, ()) if dtype not in common] for chip in Chip)
    return tuple(" ".join(map(str, dict.fromkeys(dtypes))) for dtypes in (common, *extras))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])
