"""What the records of the block, group and fused quantizers share. A call is its fields."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from aclnn.conformance.record import Record, Refusal, Sample, arguments_of
from aclnn.conformance.records.terms import E8M0, INVALID, blank
from aclnn.reference.values import Values
from executor import Chip, Spec

Fields = dict[str, Any]
#: Shared among threads.
LARGE = 67, 1056


class Fault(NamedTuple):
    mentions: str
    changes: Fields
    status: int = INVALID


def fault(mentions: str, status: int = INVALID, /, **changes: object) -> Fault:
    return Fault(mentions, changes, status)


def record(
    spec: type[Spec],
    reference: Callable[..., Sequence[Values | None]],
    calls: Callable[[Chip, np.random.Generator], Iterable[tuple[str, Fields]]],
    valid: Fields,
    faults: Callable[[Chip], Iterable[Fault]],
    absent: int = INVALID,
    packs_int4: bool = False,
) -> Record:
    """Each fault changes the `valid` call. A version skips those about fields that it lacks.

    `absent` is the status on a chip without the API. A call with the field `warns` is not strict.
    """

    def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
        for name, fields in calls(chip, rng):
            yield Sample(name, arguments_of(spec, **fields), "warns" not in fields)

    def refusals(chip: Chip) -> Iterator[Refusal]:
        found = faults(chip) if chip in spec.chips else [fault("would accept this call", absent)]
        for mentions, changes, status in found:
            if changes.keys() & valid.keys() <= spec.model_fields.keys():
                yield Refusal(mentions, arguments_of(spec, **(valid | changes)), mentions, status)

    return Record(spec, reference, samples, refusals, packs_int4=packs_int4)


def mx_scales(shape: Sequence[int], axis: int = -1, blocksize: int = 32) -> Values:
    sizes = [*shape, 2]
    axis %= len(shape)
    sizes[axis] = (-(-sizes[axis] // blocksize) + 1) // 2
    return blank(E8M0, sizes)
