"""Known answers: calls whose input bytes, and output bytes or status, are all given."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from aclnn.conformance.case import Call, Case, InvalidCase, Origin
from aclnn.conformance.drafts.draft import Draft, Outline
from aclnn.conformance.drafts.fills import Bytes
from aclnn.conformance.files import fields
from aclnn.conformance.judging.standards import Standard, Tolerance
from aclnn.conformance.options import Options
from aclnn.conformance.record import Record
from aclnn.reference.bounds import partly
from aclnn.reference.values import Values
from executor.parameters import Parameter, Role

_UNUSED = np.random.default_rng(0)


@dataclass(frozen=True)
class _Entry:
    argument: object
    answer: Values | None = None
    tolerance: Tolerance | None = None
    has_bytes: bool = False
    is_uncompared: bool = False


def read(file: Path, item: dict[str, Any], unnamed: Case) -> Case:
    soc = str(item.get("soc") or "").strip()
    case = replace(
        unnamed,
        name=str(item.get("name") or unnamed.name).strip(),
        api=fields.api_named(item.get("api")),
        socs=[soc] if soc else None,
    )
    return fields.or_skipped(case, lambda: replace(case, prepare=_parse(case, item)))


def _parse(case: Case, item: dict[str, Any]) -> partial[Call]:
    if case.api == fields.UNKNOWN_API:
        raise fields.wrong("api", item.get("api"), "a name, such as aclnnQuantize")
    if not isinstance(item["args"], list):
        raise fields.wrong("args", item["args"], "an array")
    [status] = fields.integers("status", [item.get("status") or 0])
    entries = [_entry(f"args[{index}]", entry) for index, entry in enumerate(item["args"])]
    return partial(_prepare, entries, status)


def _entry(what: str, entry: object) -> _Entry:
    if isinstance(entry, list) and any(isinstance(each, dict) for each in entry):
        members = [_entry(f"{what}[{index}]", each) for index, each in enumerate(entry)]
        has_bytes = all(each.has_bytes or each.argument is None for each in members)
        return _Entry([each.argument for each in members], has_bytes=has_bytes)
    if not isinstance(entry, dict):
        return _Entry(entry, has_bytes=True)
    if "acl_dtype" in entry:
        return _Entry(fields.dtype(what, entry["acl_dtype"]))
    blank = Outline(
        fields.dtype(f"{what}.dtype", entry.get("dtype")),
        fields.shape(f"{what}.shape", entry.get("shape")),
        format=fields.tensor_format(f"{what}.format", entry.get("format")),
    )
    given = _filled(f"{what}.hex", blank, entry["hex"]) if "hex" in entry else None
    answer = _answer(what, blank, entry) if "expect" in entry else None
    if not (given or answer or entry.get("out")):
        raise InvalidCase(f'{what} has none of "hex", "expect" and "out"')
    tolerance = _tolerance(f"{what}.tolerance", entry.get("tolerance"))
    return _Entry(given or blank, answer, tolerance, bool(given), bool(entry.get("out")))


def _filled(what: str, blank: Outline, digits: Any) -> Outline:
    try:
        data = bytes.fromhex(digits)
    except (TypeError, ValueError):
        raise fields.wrong(what, digits, "pairs of hexadecimal digits") from None
    if len(data) != (size := blank.dtype.bytes_for(prod(blank.shape))):
        needed = f"{blank.dtype} {list(blank.shape)} takes {size}"
        raise InvalidCase(f"{what} has {len(data)} bytes; {needed}")
    return replace(blank, fill=Bytes(data))


def _answer(what: str, blank: Outline, entry: dict[str, Any]) -> Values:
    """An element that has ?? for one of its bytes is not compared."""
    shape = fields.shape(f"{what}.expect_shape", entry.get("expect_shape", blank.shape))
    blank, digits = Outline(blank.dtype, shape), entry["expect"]
    blank.require_drawable(what, 2**63)

    def read(unknown: str) -> Values:
        known = digits.replace("??", unknown) if isinstance(digits, str) else digits
        return _filled(f"{what}.expect", blank, known).values(_UNUSED)

    zeros, ones = read("00"), read("ff")
    return partly(zeros, ~zeros.differs_from(ones)) if "??" in digits else zeros


def _tolerance(what: str, given: object) -> Tolerance | None:
    if given is None:
        return None
    if not isinstance(given, dict):
        raise fields.wrong(what, given, 'an object with "abs" and "rel"')
    relative, absolute = (fields.limit(what, given.get(key, 0)) for key in ("rel", "abs"))
    return Tolerance(rtol=relative, share=0, atol=absolute)


def _require_data(parameter: Parameter, entry: _Entry) -> None:
    """Else the case would pass without checking what its author meant it to."""
    if parameter.role.is_written and not (entry.answer or entry.is_uncompared):
        raise InvalidCase(f'{parameter.name} is an output; give it "expect", or "out": true')
    if not parameter.role.is_written and not entry.has_bytes:
        raise InvalidCase(f'{parameter.name} is an input; give it "hex"')


def _prepare(entries: Sequence[_Entry], status: int, record: Record, options: Options) -> Call:
    draft = Draft(record.spec, Standard("binary"), _UNUSED, options.max_elements)
    parameters = record.spec.parameters()
    if len(entries) != len(parameters):
        expected = f"{len(parameters)}: {', '.join(draft.parameters)}"
        raise InvalidCase(f"args has {len(entries)} entries; {record.spec.api} takes {expected}")
    outputs = []
    for parameter, entry in zip(parameters, entries, strict=True):
        draft.bind(parameter.name, entry.argument)
        if parameter.role.is_written:
            outputs.append(entry)
        if entry.answer and parameter.role is Role.INPUT:
            raise InvalidCase(f'{parameter.name} is an input, but it has "expect"')
        if isinstance(entry.argument, Outline | list) and not status:
            _require_data(parameter, entry)
    tolerances = [entry.tolerance for entry in outputs]
    return replace(
        draft.finish(),
        origin=Origin.KNOWN_ANSWER,
        standard=Standard("binary", tolerances if any(tolerances) else ()),
        answers=[entry.answer for entry in outputs],
        status=status,
    )
