"""msOpST JSON: an operator type, and tensors whose lists of choices multiply into sub-cases.

The Python functions that a case may name are never imported: our reference judges it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from aclnn.conformance.case import ANY_REFUSAL, Call, Case, InvalidCase, Origin, Reason, Skip
from aclnn.conformance.drafts.draft import Draft, Outline, generator_for
from aclnn.conformance.drafts.kernels import Kernel
from aclnn.conformance.drafts.op_types import NEUTRAL_ATTRIBUTES, kernel_of_type
from aclnn.conformance.drafts.outputs import derive_outputs
from aclnn.conformance.files import fields
from aclnn.conformance.files.msopst_tensors import Choices
from aclnn.conformance.files.text import require_few_cases
from aclnn.conformance.judging.standards import Standard
from aclnn.conformance.options import Options
from aclnn.conformance.record import Record
from executor import kinds
from executor.parameters import Role

_Tensors = Sequence[Outline | None]

_DEFAULT_THRESHOLD = [0.01, 0.05]


def read(file: Path, item: dict[str, Any], unnamed: Case) -> Iterator[Case]:
    op_type = str(item["op"]).strip()
    kernel = kernel_of_type(op_type)
    name = str(item.get("case_name") or unnamed.name).strip()
    case = replace(unnamed, name=name, api=kernel.api if kernel else op_type or unnamed.api)
    try:
        if _is_fuzzed(item):
            raise Skip(Reason.UNSUPPORTED_MODE, "a script makes its values, and none is run")
        if not kernel:
            raise Skip(Reason.UNSUPPORTED_API, f"no API is known for the operator type {op_type}")
        inputs, outputs = (_tensors(file, item, key) for key in ("input_desc", "output_desc"))
        count = _count(inputs, outputs)
        shared = kernel, _attributes(item), _standard(item), _expects_refusal(item)
    except Skip as skip:
        yield replace(case, prepare=skip)
        return
    for at in range(count):
        sub_case = f"{name}/{at + 1}" if count > 1 else name
        prepare = partial(_prepare, file.stem, sub_case, inputs, outputs, at, *shared)
        yield replace(case, name=sub_case, prepare=prepare)


def _is_fuzzed(value: object) -> bool:
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key != "case_name"]
    return any(map(_is_fuzzed, value)) if isinstance(value, list) else value == "fuzz"


def _objects(item: dict[str, Any], key: str) -> list[dict[str, Any]]:
    entries = item.get(key) or []
    if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise fields.wrong(key, entries, "an array of objects")
    return entries


def _tensors(file: Path, item: dict[str, Any], key: str) -> list[Choices]:
    return [Choices(f"{key}[{at}]", each, file) for at, each in enumerate(_objects(item, key))]


def _count(inputs: Sequence[Choices], outputs: Sequence[Choices]) -> int:
    """An output has no range or distribution, so one of its choices serves all of those."""
    present = [each for each in inputs if not each.is_absent]
    if not present:
        raise InvalidCase("input_desc lists no tensor")
    first = present[0]
    for each in *present, *outputs:
        expected = first.layouts if each in outputs else first.count
        if each.count != expected and not each.is_absent:
            raise InvalidCase(
                f"the lists of {each.what} make {each.count} sub-cases, and those of {first.what} "
                f"make {expected}; they must agree"
            )
    require_few_cases(first.count)
    return first.count


def _attributes(item: dict[str, Any]) -> dict[str, object]:
    return {
        fields.plain(str(each.get("name"))): each.get("value") for each in _objects(item, "attr")
    }


def _standard(item: dict[str, Any]) -> Standard:
    given = item.get("error_threshold") or _DEFAULT_THRESHOLD
    if not isinstance(given, list) or len(given) != 2:
        raise fields.wrong("error_threshold", given, "an error and a share, such as [0.01, 0.05]")
    error, share = (fields.limit("error_threshold", each) for each in given)
    return Standard("error_threshold", limits={"error": error, "share": share})


def _expects_refusal(item: dict[str, Any]) -> bool:
    expected = str(item.get("expect") or "success").strip().lower()
    if expected not in ("success", "failed"):
        raise fields.wrong("expect", expected, "success or failed")
    return expected == "failed"


def _prepare(
    file_name: str,
    name: str,
    inputs: Sequence[Choices],
    outputs: Sequence[Choices],
    at: int,
    kernel: Kernel,
    attributes: Mapping[str, object],
    standard: Standard,
    expects_refusal: bool,
    record: Record,
    options: Options,
) -> Call:
    rng = generator_for(options.seed, file_name, name)
    draft = Draft(record.spec, standard, rng, options.max_elements)
    draws = max(each.count // each.layouts for each in inputs)
    _bind(draft, "input_desc", kernel.inputs, [each.input(at) for each in inputs])
    _bind(draft, "output_desc", kernel.outputs, [each.output(at // draws) for each in outputs])
    _bind_attributes(draft, kernel, attributes)
    derive_outputs(draft)
    call = draft.finish()
    return (
        replace(call, origin=Origin.KNOWN_ANSWER, status=ANY_REFUSAL) if expects_refusal else call
    )


def _bind(draft: Draft, key: str, listed: str, tensors: _Tensors) -> None:
    """In the kernel's order if we know it, else in the API's."""
    roles = [Role.OUTPUT] if key == "output_desc" else [Role.INPUT, Role.IN_PLACE]
    names = [name for _, name in Kernel.operands(listed)] or [
        name for name, each in draft.parameters.items() if each.role in roles
    ]
    if (
        names
        and draft.parameters.get(names[0])
        and draft.parameters[names[0]].kind is kinds.TENSOR_LIST
    ):
        draft.bind(names[0], tensors)
        return
    for at, tensor in enumerate(tensors):
        if at < len(names) and names[at] in draft.parameters:
            draft.bind(names[at], tensor)
        elif tensor:
            raise Skip(Reason.UNSUPPORTED_MODE, f"{draft.spec.api} has no tensor for {key}[{at}]")


def _bind_attributes(draft: Draft, kernel: Kernel, attributes: Mapping[str, object]) -> None:
    given = {fields.plain(name): value for name, value in kernel.defaults.items()} | {**attributes}
    for name, parameter in draft.parameters.items():
        if parameter.role is not Role.ATTRIBUTE:
            continue
        spelled = fields.plain(name)
        if parameter.kind is kinds.DTYPE and "dsttype" in given:
            spelled = "dsttype"
        if spelled not in given and not parameter.optional:
            raise InvalidCase(f"attr lacks {name}, which {draft.spec.api} takes")
        draft.bind(name, given.pop(spelled, None))
    for name, value in given.items():
        if name in attributes and NEUTRAL_ATTRIBUTES.get(name) != value:
            raise Skip(Reason.UNSUPPORTED_MODE, f"{draft.spec.api} has no attribute {name}")
