"""Record: all that the shared tests need to know of one API."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import walk_packages
from typing import Any, TypeVar

import numpy as np

from aclnn.reference.values import Values
from executor import Chip, DType, Spec
from executor.parameters import Role
from executor.spec import SPECS
from executor.status import PARAM_INVALID

_LARGE = 20_000
_TWIN_SAMPLES = 6


@dataclass(frozen=True)
class Sample:
    """A call that the chip accepts: its arguments in C order, with `Values` for tensors."""

    name: str
    arguments: Sequence[object]
    #: Whether it is also accepted, with the same result, when its tensors are strided views.
    strided: bool = True

    @property
    def is_large(self) -> bool:
        sizes = (each.codes.size for argument in self.arguments for each in members(argument))
        return max(sizes, default=0) >= _LARGE


@dataclass(frozen=True)
class Refusal:
    """A call that phase 1 refuses. Our message contains `mentions`."""

    name: str
    arguments: Sequence[object]
    mentions: str
    status: int = PARAM_INVALID
    #: Whether it rests on what a C caller does not pass, such as the size of a buffer.
    python_only: bool = False


@dataclass(frozen=True)
class Record:
    """Samples are asked only for the chips that have the API, and refusals for every chip."""

    spec: type[Spec]
    reference: Callable[..., Sequence[Values | None]]
    samples: Callable[[Chip, np.random.Generator], Iterable[Sample]]
    refusals: Callable[[Chip], Iterable[Refusal]]
    #: Called like the reference. False where the API leaves the bits open, as in a sum of floats.
    promises_bits: Callable[..., bool] = lambda *_: True
    #: The integer outputs that are rounded from floats, which case files allow to be 1 off.
    rounds_to: Collection[DType] = (DType.INT8, DType.UINT8, DType.INT4)
    #: Whether an INT32 output holds eight int4 in each element.
    packs_int4: bool = False


_Call = TypeVar("_Call", Sample, Refusal)

_PACKAGE = "aclnn.conformance.records"
_users: dict[str, Record] = {}
_builtin: dict[str, Record] = {}


def register(record: Record) -> None:
    """A user's record wins over a built-in one, whichever is registered first."""
    is_builtin = sys._getframe(1).f_globals.get("__name__", "").startswith(f"{_PACKAGE}.")
    (_builtin if is_builtin else _users)[record.spec.api] = record


def record_of(api: str) -> Record | None:
    """Loads only the API's own family. An Inplace twin's record is derived from its parent's."""
    _load(family_of(api))
    for records in _users, _builtin:
        if api in records:
            return records[api]
        parent = getattr(SPECS.get(api), "twin_of", None)
        if parent and parent.api in records:
            return _twin(records[parent.api], SPECS[api])
    return None


def family_of(api: str) -> str | None:
    """None for an API that is not built in."""
    return SPECS.built_in[api].split(".")[2] if api in SPECS.built_in else None


def all_records() -> dict[str, Record]:
    """By API: those in aclnn.conformance.records, and any that other modules have registered."""
    return {api: record for api in sorted(SPECS) if (record := record_of(api))}


@cache
def _load(family: str | None) -> None:
    """Its records, and its rules for case files."""
    if family and find_spec(name := f"{_PACKAGE}.{family}"):
        for module in walk_packages(import_module(name).__path__, f"{name}."):
            import_module(module.name)


def _twin(parent: Record, spec: type[Spec]) -> Record:
    """The parent's calls whose output is like their first argument, without that output."""
    [at] = [at for at, each in enumerate(parent.spec.parameters()) if each.role is Role.OUTPUT]

    def widened(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda chip, *given: function(chip, *given[:at], given[0], *given[at:])

    def narrowed(calls: Iterable[_Call]) -> list[_Call]:
        return [_without(at, each) for each in calls if _can_be_in_place(at, each.arguments)]

    def samples(chip: Chip, rng: np.random.Generator) -> list[Sample]:
        # The parent has proved the arithmetic.
        found = narrowed(each for each in parent.samples(chip, rng) if not each.is_large)
        return found[:: len(found) // _TWIN_SAMPLES + 1]

    def refusals(chip: Chip) -> list[Refusal]:
        # The twin has other names for its parameters.
        return [replace(each, mentions="") for each in narrowed(parent.refusals(chip))]

    reference, promises_bits = widened(parent.reference), widened(parent.promises_bits)
    return Record(
        spec, reference, samples, refusals, promises_bits, parent.rounds_to, parent.packs_int4
    )


def _without(place: int, call: _Call) -> _Call:
    return replace(call, arguments=[*call.arguments[:place], *call.arguments[place + 1 :]])


def _can_be_in_place(place: int, arguments: Sequence[object]) -> bool:
    first, out = arguments[0], arguments[place]
    if not isinstance(first, Values) or type(out) is not Values:
        return first is None
    return (first.dtype, first.shape, first.format) == (out.dtype, out.shape, out.format)


def members(argument: object) -> list[Values]:
    """The Values in an argument: itself, or those of a list."""
    items = argument if isinstance(argument, list | tuple) else [argument]
    return [item for item in items if isinstance(item, Values)]


def arguments_of(spec: type[Spec], **fields: object) -> list[object]:
    """The arguments in C order. Fields that the spec lacks are dropped, so versions share cases."""
    return [fields[parameter.field] for parameter in spec.parameters()]
