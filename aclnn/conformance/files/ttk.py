"""TTK CSV: one call a row, of an API or of a kernel that we run through an API."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from aclnn.conformance.case import Call, Case, InvalidCase, Reason, Skip
from aclnn.conformance.chips import chip_named, modern_name
from aclnn.conformance.drafts.draft import Draft, Outline, generator_for
from aclnn.conformance.drafts.fills import Listed
from aclnn.conformance.drafts.kernels import KERNELS, Kernel
from aclnn.conformance.drafts.rules import rules_for
from aclnn.conformance.files import fields, ttk_columns
from aclnn.conformance.files.table import Row, read_rows
from aclnn.conformance.files.text import within_case_limit
from aclnn.conformance.files.ttk_columns import Operand
from aclnn.conformance.judging.standards import Standard
from aclnn.conformance.options import Options
from aclnn.conformance.record import Record
from executor import Chip, kinds
from executor.parameters import Role

#: By their names in lower case, without underscores.
_Attributes = Mapping[str, object]

_KERNELS = {fields.plain(name): kernel for name, kernel in KERNELS.items()}


def read(file: Path, text: str) -> Iterator[Case]:
    for number, row in enumerate(within_case_limit(read_rows(text, ["api_name", "op_name"])), 1):
        name = row.text("testcase_name") or f"auto_testcase_name_{number}"
        case = Case(name, _api(row), InvalidCase(""), file=file, line=row.line)
        yield fields.or_skipped(case, partial(_parse, file, case, row))


def _api(row: Row) -> str:
    if row.text("api_name") or not row.text("op_name"):
        return fields.api_named(row.text("api_name"))
    kernel = _KERNELS.get(fields.plain(row.text("op_name")))
    return kernel.api if kernel else row.text("op_name")


def _parse(file: Path, case: Case, row: Row) -> Case:
    if row.is_commented_out:
        raise Skip(Reason.DISABLED, "the row starts with #")
    if row.damage:
        raise InvalidCase(row.damage)
    if case.api == fields.UNKNOWN_API:
        raise InvalidCase("the row has neither an api_name nor an op_name")
    if (enabled := row.value("is_enabled")) not in (None, True, False):
        raise fields.wrong("is_enabled", enabled, "True or False")
    if enabled == 0:
        raise Skip(Reason.DISABLED, "is_enabled is false")
    if "." in case.api:
        raise Skip(Reason.UNSUPPORTED_API, f"{case.api} is a framework call, not an API")
    attributes = _attributes(row)
    if row.text("api_name"):
        bind = partial(_bind_api_row, row, ttk_columns.api_tensors(row), attributes)
    else:
        inputs, outputs = ttk_columns.kernel_tensors(row)
        if not (kernel := _KERNELS.get(fields.plain(row.text("op_name")))):
            raise Skip(Reason.UNSUPPORTED_API, f"no API is known for the kernel {case.api}")
        if case.api == "aclnnQuantMatmulV5" and any(map(_is_nz, inputs[1:2])):
            case = replace(case, api="aclnnQuantMatmulWeightNz")
        bind = partial(_bind_kernel_row, row, kernel, inputs, outputs, attributes)
    socs = _socs(row) if row.text("soc_series") else fields.socs_of_path(file)
    return replace(case, prepare=partial(_prepare, file.stem, case.name, bind), socs=socs)


def _prepare(
    file_name: str, name: str, bind: Callable[[Draft], None], record: Record, options: Options
) -> Call:
    rng = generator_for(options.seed, file_name, name)
    draft = Draft(record.spec, Standard("close"), rng, options.max_elements)
    for rule in bind, *rules_for("TTK", record.spec).after_outputs:
        rule(draft)
    return draft.finish()


def _is_nz(operand: Operand) -> bool:
    return isinstance(operand, Outline) and operand.format.is_nz


def _attributes(row: Row) -> _Attributes:
    given = row.value("attributes") or {}
    if not isinstance(given, dict):
        raise fields.wrong("attributes", given, "a dict, such as {'axis': 1}")
    return {fields.plain(key): value for key, value in given.items()}


def _socs(row: Row) -> list[str] | None:
    """A leading minus excludes a chip."""
    given = row.value("soc_series") or ()
    names = [str(each).strip() for each in (given if isinstance(given, tuple) else [given])]
    excluded = {chip_named(name[1:]) for name in names if name.startswith("-")}
    wanted = [modern_name(name) for name in names if not name.startswith("-")]
    return [
        name
        for name in wanted or [chip.value for chip in Chip]
        if not chip_named(name) or chip_named(name) not in excluded
    ]


def _bind_api_row(
    row: Row, tensors: Sequence[Operand], attributes: _Attributes, draft: Draft
) -> None:
    names = [name for name, each in draft.parameters.items() if each.role is not Role.ATTRIBUTE]
    if len(tensors) != len(names):
        expected = f"{draft.spec.api} has {len(names)}: {', '.join(names)}"
        raise InvalidCase(f"tensor_view_shapes lists {len(tensors)} tensors; {expected}")
    for name, tensor in zip(names, tensors, strict=True):
        _bind_tensor(draft, name, tensor, attributes.get(fields.plain(name)))
    _bind_attributes(draft, {**attributes, **_scalars(row, attributes, draft)})
    outputs = sum(each.role.is_written for each in draft.parameters.values())
    draft.standard = Standard("close", ttk_columns.tolerances(row, outputs))


def _scalars(row: Row, attributes: _Attributes, draft: Draft) -> _Attributes:
    """Those that have a dtype. An attribute gives the value in place of a draw."""
    names = [name for name, each in draft.parameters.items() if each.kind is kinds.SCALAR]
    found = {}
    for name, scalar in zip(names, ttk_columns.api_scalars(row, len(names)), strict=False):
        if (given := attributes.get(fields.plain(name))) is not None:
            scalar = replace(scalar, fill=Listed([fields.number(name, given)]))
        found[fields.plain(name)] = scalar
    return found


def _bind_kernel_row(
    row: Row,
    kernel: Kernel,
    inputs: Sequence[Operand],
    outputs: Sequence[Operand],
    attributes: _Attributes,
    draft: Draft,
) -> None:
    for kind, listed, tensors in ("in", kernel.inputs, inputs), ("out", kernel.outputs, outputs):
        operands = Kernel.operands(listed)
        if len(tensors) > len(operands):
            raise InvalidCase(f"{kind}put_shapes lists {len(tensors)} tensors; expected {listed}")
        for (kernel_name, name), tensor in zip(operands, tensors, strict=False):
            if name in draft.parameters:
                _bind_tensor(draft, name, tensor, attributes.get(fields.plain(kernel_name)))
            elif tensor:
                raise Skip(Reason.UNSUPPORTED_MODE, f"{draft.spec.api} does not take {name}")
    given = {fields.plain(name): value for name, value in kernel.defaults.items()} | {**attributes}
    given |= {f"{name}optional": value for name, value in given.items()}
    if "dsttype" in given:
        given.setdefault("dtype", given["dsttype"])
    if given.get("groupsize") == -1:
        given["groupsize"] = 0
    _bind_attributes(draft, given)
    draft.extras.update(given)
    if draft.arguments.get("isSymmetrical"):
        draft.repair("offsetOut", None, "is made null, the quantization being symmetric")
    draft.standard = Standard("close", ttk_columns.tolerances(row, len(outputs)))


def _bind_tensor(draft: Draft, name: str, tensor: Operand, values: object) -> None:
    if isinstance(tensor, Outline) and draft.parameters[name].role is Role.OUTPUT:
        tensor = replace(tensor, fill=None)
    elif isinstance(tensor, Outline) and values is not None:
        tensor = replace(
            tensor, fill=Listed([fields.number(name, each) for each in fields.flat(values)])
        )
    draft.bind(name, tensor)


def _bind_attributes(draft: Draft, attributes: _Attributes) -> None:
    for name, parameter in draft.parameters.items():
        if parameter.role is Role.ATTRIBUTE:
            if fields.plain(name) not in attributes:
                raise InvalidCase(f"attributes lacks {name}, which {draft.spec.api} takes")
            draft.bind(name, attributes[fields.plain(name)])
