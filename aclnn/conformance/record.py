"""Record: all that the shared tests need to know of one API."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pkgutil import walk_packages

import numpy as np

from aclnn.reference.values import Values
from executor import Chip, DType, Spec
from executor.status import PARAM_INVALID


@dataclass(frozen=True)
class Sample:
    """A call that the chip accepts: its arguments in C order, with `Values` for tensors."""

    name: str
    arguments: Sequence[object]
    #: Whether it is also accepted, with the same result, when its tensors are strided views.
    strided: bool = True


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


_records: dict[str, Record] = {}


def register(record: Record) -> None:
    _records[record.spec.api] = record


def all_records() -> dict[str, Record]:
    """By API: those in aclnn.conformance.records, and any that other modules have registered."""
    package = import_module("aclnn.conformance.records")
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)
    return dict(sorted(_records.items()))


def arguments_of(spec: type[Spec], **fields: object) -> list[object]:
    """The arguments in C order. Fields that the spec lacks are dropped, so versions share cases."""
    return [fields[parameter.field] for parameter in spec.parameters()]
