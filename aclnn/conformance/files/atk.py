"""ATK JSON: the inputs of a call in order, each with a range to draw from."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from numpy.random import Generator

from aclnn.conformance.case import Call, Case, InvalidCase, Reason, Skip
from aclnn.conformance.drafts.binding import Unbindable, dtype_named
from aclnn.conformance.drafts.draft import Draft, Outline, generator_for
from aclnn.conformance.drafts.fills import Choice, Fill, Normal, Uniform
from aclnn.conformance.drafts.outputs import derive_outputs
from aclnn.conformance.drafts.rules import rules_for
from aclnn.conformance.files import fields
from aclnn.conformance.judging.standards import SINGLE_BM_ERRORS, Standard
from aclnn.conformance.options import Options
from aclnn.conformance.record import Record
from aclnn.reference.cast import converted
from aclnn.reference.values import Values
from executor import DType
from executor.checks import one_of
from executor.parameters import Role

#: Draws an argument: an attribute may have a range too.
_Input = Callable[[Generator], object]

_INTERVAL = re.compile(r"([\[(])([^,]+),([^,]+)([\])])")
_TEXT_TYPES = ("string", "str", "torch_dtype")
_IDENTICAL = ("md5", "equal", "binary_standard_v2")


def read(file: Path, item: dict[str, Any], unnamed: Case) -> Case:
    case = replace(
        unnamed,
        name=str(item.get("id", unnamed.name)).strip().removesuffix(".0"),
        api=fields.api_named(item.get("aclnn_name")),
        socs=fields.socs_of_path(file),
    )
    return fields.or_skipped(case, lambda: replace(case, prepare=_parse(file, case, item)))


def _parse(file: Path, case: Case, item: dict[str, Any]) -> partial[Call]:
    if not isinstance(entries := item.get("inputs"), list):
        raise fields.wrong("inputs", entries, 'an array (or "args", in a known answer)')
    if case.api == fields.UNKNOWN_API:
        if kernel := item.get("kernel_name"):
            raise Skip(Reason.UNSUPPORTED_API, f"the case is for the kernel {kernel}, not an API")
        raise fields.wrong("aclnn_name", item.get("aclnn_name"), "a name, such as aclnnQuantize")
    inputs, extras = [], {}
    for index, entry in enumerate(entries):
        if isinstance(entry, dict) and _word(entry.get("dtype")) == "non_param":
            extras[_word(entry.get("name"))] = next(iter(_listed(entry.get("range_values"))), None)
        else:
            inputs.append(_input(f"inputs[{index}]", entry))
    return partial(_prepare, file.stem, case.name, inputs, extras, _standard(item.get("standard")))


def _prepare(
    file_name: str,
    name: str,
    inputs: Sequence[_Input],
    extras: Mapping[str, object],
    standard: Standard,
    record: Record,
    options: Options,
) -> Call:
    rng, rules = generator_for(options.seed, file_name, name), rules_for("ATK", record.spec)
    draft = Draft(record.spec, standard, rng, options.max_elements)
    draft.extras.update(extras)
    _bind(draft, [draw(rng) for draw in inputs], rules.listings)
    for rule in _null_rank_0_bools, *rules.before_outputs, derive_outputs, *rules.after_outputs:
        if not draft.status:
            rule(draft)
    return draft.finish()


def _bind(draft: Draft, given: Sequence[object], listings: Sequence[Sequence[str]]) -> None:
    """By the first listing that fits. Any case may list the inputs, and then the outputs."""
    outputs = [name for name, each in draft.parameters.items() if each.role is Role.OUTPUT]
    inputs = [name for name in draft.parameters if name not in outputs]

    def fits(names: Sequence[str]) -> bool:
        listed = (value for name, value in zip(names, given, strict=True) if name in outputs)
        return len(names) == len(given) and all(isinstance(each, Outline) for each in listed)

    names = next(filter(fits, [*listings, inputs, inputs + outputs]), None)
    if names is None:
        expected = f"{len(inputs)}: {', '.join(inputs)}"
        raise InvalidCase(f"inputs has {len(given)} entries; {draft.spec.api} takes {expected}")
    for name, value in zip(names, given, strict=True):
        if name not in draft.parameters:
            draft.extras[name] = value
            draft.repairs.append(f"{name} is dropped, being no parameter")
        elif name in outputs and isinstance(value, Outline):
            draft.bind(name, replace(value, fill=None))
        else:
            draft.bind(name, value)


def _null_rank_0_bools(draft: Draft) -> None:
    for name, parameter in draft.parameters.items():
        tensor = draft.optional(name)
        if parameter.optional and tensor and (tensor.dtype, tensor.shape) == (DType.BOOL, ()):
            draft.repair(name, None, "is made null, which a rank-0 bool stands for")


def _word(value: object) -> str:
    return str(value).strip().lower()


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _input(what: str, entry: object) -> _Input:
    if isinstance(entry, list):
        items = [_input(f"{what}[{index}]", each) for index, each in enumerate(entry)]
        if any(isinstance(each, list) for each in entry):
            return lambda _: Unbindable("a list of lists")
        return lambda rng: [draw(rng) for draw in items]
    if not isinstance(entry, dict):
        raise fields.wrong(what, entry, "an object")
    kind, ranged = _word(entry.get("type")), entry.get("range_values")
    if [_word(each) for each in _listed(ranged)] in (["null"], ["default"]):
        return lambda _: None
    if kind.startswith("scalar") and (dtype := dtype_named(entry.get("dtype"))) is not None:
        return _scalar(f"{what}.range_values", dtype, _listed(ranged))
    if kind.startswith(("attr", "scalar")):
        return _attribute(f"{what}.range_values", _word(entry.get("dtype")), _listed(ranged))
    if not kind.startswith("tensor"):
        raise fields.wrong(f"{what}.type", entry.get("type"), "tensor, scalar or attr")
    layouts = _listed(entry.get("format") or entry.get("formate"))
    outline = Outline(
        fields.dtype(f"{what}.dtype", entry.get("dtype")),
        fields.shape(f"{what}.shape", entry.get("shape")),
        _fill(f"{what}.range_values", ranged),
        fields.tensor_format(f"{what}.format", layouts[0]),
    )
    return lambda _: outline


def _fill(what: str, ranged: object) -> Fill:
    values = _listed(ranged)
    if len(values) == 1 and isinstance(normal := values[0], dict):
        mean, deviation = (_numbers(f"{what}.{key}", normal.get(key)) for key in ("mean", "std"))
        return Normal(mean, deviation)
    if len(values) == 1 and (interval := _INTERVAL.fullmatch(_word(values[0]))):
        low, high = _numbers(what, [interval[2], interval[3]])
        excluded = [low] * (interval[1] == "(") + [high] * (interval[4] == ")")
        return Uniform(low, high, excluded)
    numbers = _numbers(what, values)
    if len(numbers) == 2 and repr(numbers[0]) != repr(numbers[1]):
        return Uniform(numbers[0], numbers[1])
    return Choice(numbers)


def _numbers(what: str, values: object) -> list[float]:
    if values == []:
        raise fields.wrong(what, values, "one number or more")
    return [fields.number(what, each) for each in _listed(values)]


def _scalar(what: str, dtype: DType, values: list[Any]) -> _Input:
    """A range is drawn as a tensor's is. A listed value may lie outside the dtype, and wraps."""
    fill = _fill(what, values)
    Outline(dtype, ()).require_drawable(what, 1)
    if not isinstance(fill, Choice):
        return Outline(dtype, (), fill).values

    def draw(rng: Generator) -> Values:
        chosen = values[0] if len(values) == 1 else None
        if isinstance(chosen, int) and abs(chosen) < 2**63:
            return converted(Values.of(DType.INT64, chosen), dtype)
        return converted(Values.of(DType.DOUBLE, rng.choice(fill.numbers)), dtype)

    return draw


def _attribute(what: str, c_type: str, values: list[Any]) -> _Input:
    if c_type in _TEXT_TYPES and values:
        return lambda rng: str(values[rng.integers(len(values))]).strip()
    if len(values) == 1 and isinstance(values[0], int):
        return lambda _: values[0]
    fill, is_whole = _fill(what, values), "int" in c_type or "bool" in c_type
    if isinstance(fill, Choice):
        return lambda rng: float(rng.choice(fill.numbers))
    return lambda rng: fill(rng, DType.INT64 if is_whole else DType.DOUBLE, ()).item()


def _standard(given: object) -> Standard:
    accuracy = (given.get("acc") if isinstance(given, dict) else given) or "default"
    name, settings = next(iter(accuracy.items())) if isinstance(accuracy, dict) else (accuracy, {})
    if _word(name) not in ("single_bm", "default"):
        return Standard("binary" if _word(name) in _IDENTICAL else "mixed")
    if not isinstance(settings := settings or {}, dict):
        raise fields.wrong(f"standard.acc.{name}", settings, "an object")
    kind = _word(settings.get("type") or "high_performance")
    if kind not in SINGLE_BM_ERRORS:
        raise fields.wrong(f"standard.acc.{name}.type", kind, one_of(SINGLE_BM_ERRORS))
    limits = {
        key: fields.limit(f"standard.acc.{name}.{key}", value)
        for key, value in settings.items()
        if key.endswith(("_error", "_eb")) and value is not None
    }
    return Standard("single_bm", kind=kind, limits=limits)
