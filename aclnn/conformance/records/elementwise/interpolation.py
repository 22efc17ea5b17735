from collections.abc import Iterator

import numpy as np

from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.elementwise.family import add_rows
from aclnn.conformance.records.elementwise.rows import Call, Row, among, on_chip, plus
from aclnn.reference.elementwise import interpolation
from aclnn.reference.promotion import ALL, C64, F32, F64, FD, FL, I8, I32, I64, IN, U8
from aclnn.reference.values import Values
from executor import Chip, DType
from executor.spec import SPECS
from executor.status import INNER_NULLPTR

_SPACED = plus(*FD, I8, U8, I32, a950=IN, a2=IN)


def _mixes_dtypes(call: Call) -> bool:
    return len({each.dtype for each in call.of_kind("T")}) > 1


add_rows(
    Row("Lerp", interpolation.lerp, "TTT", FL, among(FD), unless=_mixes_dtypes),
    Row("Lerps", interpolation.lerps, "TTK", FL, among(FD), unless=_mixes_dtypes),
)


def _call(start: float, end: float, steps: int, out: DType, scalars: DType = F64) -> list[object]:
    return [Values.of(scalars, start), Values.of(scalars, end), steps, Values.blank(out, [steps])]


def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for out in dict.fromkeys(on_chip(_SPACED, chip)):
        yield Sample(f"up-{out}", _call(0.3, 99.9, 67, out))
        yield Sample(f"down-{out}", _call(90, 0, 7, out, I64))
    for steps in 0, 1, 2:
        yield Sample(f"steps-{steps}", _call(-1, 0.1, steps, F32))


def refusals(chip: Chip) -> Iterator[Refusal]:
    start, end, _, out = _call(0, 1, 4, F32)
    yield Refusal("null", [start, None, 4, out], "end is null", INNER_NULLPTR)
    yield Refusal("complex", _call(0, 1, 4, F32, C64), "start is COMPLEX64")
    yield Refusal("steps", [start, end, -1, out], "steps is -1")
    for dtype in ALL:
        if dtype not in on_chip(_SPACED, chip):
            yield Refusal(f"to-{dtype}", _call(0, 1, 4, dtype), str(dtype))


register(Record(SPECS["aclnnLinspace"], interpolation.linspace, samples, refusals, rounds_to=()))
