"""`aclnn info`."""

import re
from difflib import get_close_matches
from importlib import resources
from itertools import groupby
from textwrap import fill
from typing import Annotated

import typer

import aclnn
from aclnn.api.settings import current_chip, fuses
from aclnn.api.two_phase import summary_of
from aclnn.ops.catalog import builtin_specs
from executor import Chip, Spec
from executor.parameters import Parameter, Role
from executor.spec import SPECS

_API = "An API, such as aclnnAdd or add."


def info(api: Annotated[str | None, typer.Argument(help=_API, show_default=False)] = None) -> None:
    """Show the settings and the APIs; or one API's parameters, dtypes and known differences."""
    print("\n".join(_overview() if api is None else _description(_spec_named(api))))


def _overview() -> list[str]:
    chip = current_chip()
    lines = [
        f"aclnn            {aclnn.__version__}",
        f"chip             {aclnn.get_soc()}",
        f"instruction set  {aclnn.get_isa()} (this CPU has {', '.join(aclnn.available_isas())})",
        f"threads          {aclnn.get_num_threads()}",
        f"strict           {'yes' if aclnn.is_strict() else 'no'}",
        f"fusion           {'yes' if fuses() else 'no'}",
        "APIs             * is not on this chip; `aclnn info API` tells more",
    ]
    for family, specs in groupby(sorted(builtin_specs(), key=_family), _family):
        names = " ".join(spec.api + "*" * (chip not in spec.chips) for spec in specs)
        lines += ["", family, _indented(names)]
    return lines


def _family(spec: type[Spec]) -> str:
    return SPECS.built_in[spec.api].split(".")[2]


def _spec_named(name: str) -> type[Spec]:
    def plain(api: str) -> str:
        return api.lower().replace("_", "").removeprefix("aclnn").removesuffix("getworkspacesize")

    apis = {plain(api): api for api in SPECS.built_in}
    if plain(name) in apis:
        return SPECS[apis[plain(name)]]
    nearest = [apis[each] for each in get_close_matches(plain(name), apis)]
    hint = f"did you mean {' or '.join(nearest)}?" if nearest else "`aclnn info` lists them"
    typer.echo(f"aclnn info: there is no API {name}; {hint}", err=True)
    raise typer.Exit(2)


def _description(spec: type[Spec]) -> list[str]:
    lines = [spec.api, _indented(summary_of(spec)), "", f"header  aclnnop/{spec.header}"]
    lines += [f"chips   {', '.join(map(str, spec.chips))}", "", "parameters"]
    for parameter in spec.parameters():
        notes = [parameter.role.value] * (parameter.role is not Role.ATTRIBUTE)
        notes += ["may be null"] * parameter.optional
        lines.append(
            f"  {parameter.c_type} {parameter.name}" + f"  ({', '.join(notes)})" * bool(notes)
        )
        lines += _dtypes(spec, parameter)
    return [*lines, "", "known differences from the chip", *_differences(spec)]


def _dtypes(spec: type[Spec], parameter: Parameter) -> list[str]:
    chips: dict[str, list[Chip]] = {}
    for chip in spec.chips if parameter.dtypes else ():
        listed = " ".join(map(str, dict.fromkeys((parameter.dtypes or {}).get(chip, ()))))
        chips.setdefault(listed or "none", []).append(chip)
    return [
        _indented(f"{', '.join(map(str, each))}: {listed}", 6) for listed, each in chips.items()
    ]


def _differences(spec: type[Spec]) -> list[str]:
    """The items of the manual's list that name the API, its Inplace parent or another version."""
    name = re.sub(r"^aclnn(Inplace)?|V\d$", "", spec.api)
    mention = re.compile(rf"\b(aclnn)?(Inplace)?{name}(V\d)?\b")
    page = resources.files("aclnn").joinpath("differences.md").read_text(encoding="utf-8")
    items = (" ".join(item.split()) for item in re.findall(r"(?m)^- .*(?:\n  .*)*", page))
    found = [_indented(item, 2, 4) for item in items if mention.search(item)]
    return found or ["  None that is particular to it. Nothing was compared with a real NPU."]


def _indented(text: str, first: int = 2, others: int = 0) -> str:
    return fill(text, 100, initial_indent=" " * first, subsequent_indent=" " * (others or first))
