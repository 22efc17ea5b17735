from collections.abc import Iterator

import numpy as np

from aclnn.conformance.inputs import SPLIT_SIZE
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.elementwise.rows import on_chip
from aclnn.reference.elementwise.selection import arange
from aclnn.reference.promotion import ALL, C64, F16, F32, F64, FD, I8, I32, I64
from aclnn.reference.values import Values
from executor import Chip, DType
from executor.spec import SPECS
from executor.status import PARAM_NULLPTR

_OUTS = (*FD, I32, I64)


def _call(scalars: DType, numbers: tuple[float, ...], out: DType, *shape: int) -> list[Values]:
    return [*(Values.of(scalars, each) for each in numbers), Values.blank(out, shape)]


def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for out in on_chip(_OUTS, chip):
        yield Sample(f"whole-{out}", _call(I64, (-5, 100, 3), out, 35))
        yield Sample(f"down-{out}", _call(I8, (100, -100, -7), out, 29))
    for out in on_chip(FD, chip):
        yield Sample(f"tenths-{out}", _call(F64, (0.3, 7.05, 0.1), out, 68))
    yield Sample("beyond-doubles", _call(I64, (2**60 + 1, 2**60 + 8, 3), I64, 3))
    # These two only warn, so strict mode would refuse them as views.
    yield Sample("short-out", _call(F16, (0, 10, 0.5), F32, 7), strided=False)
    yield Sample("long-out", _call(I32, (0, 5, 1), I32, 9), strided=False)
    yield Sample("empty", _call(F32, (2, 2, 1), F32, 0))
    yield Sample("split", _call(F32, (0, SPLIT_SIZE / 4, 0.25), F32, SPLIT_SIZE))


def refusals(chip: Chip) -> Iterator[Refusal]:
    yield Refusal("null", [None, *_call(F32, (4, 1), F32, 4)], "start is null", PARAM_NULLPTR)
    yield Refusal("complex", _call(C64, (0, 4, 1), F32, 4), "COMPLEX64")
    for step, out in (0, F32), (np.nan, F32), (-1, F64), (0.5, I32):
        yield Refusal(f"step-{step}", _call(F64, (0, 4, step), out, 4), "step")
    for out in ALL:
        if out not in on_chip(_OUTS, chip):
            yield Refusal(f"to-{out}", _call(I64, (0, 4, 1), out, 4), str(out))


register(Record(SPECS["aclnnArange"], arange, samples, refusals, rounds_to=()))
