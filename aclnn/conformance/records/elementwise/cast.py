from collections.abc import Iterator
from itertools import product

import numpy as np

from aclnn.conformance.inputs import edge_values, random_values
from aclnn.conformance.placement import Strided
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.elementwise.rows import on_chip, plus
from aclnn.conformance.records.terms import I4, blank
from aclnn.ops.elementwise.cast import Cast
from aclnn.reference.cast import cast
from aclnn.reference.promotion import ALL, C32, C64, F16, F32, I8, I32, UW
from aclnn.reference.values import Values
from executor import FLOAT4S, FLOAT8S, FLOATS, Chip, DType
from executor.status import INNER_NULLPTR, PARAM_NULLPTR

_SOURCES = plus(*ALL, *UW, a950=(C32, *FLOAT8S, *FLOAT4S))
# Each of the first converts to each of the second, and back.
_GROUPS = [
    (ALL + UW, ALL + UW),
    (FLOAT8S + FLOAT4S, FLOATS),
    (FLOAT8S, FLOAT4S),
    ([C32], [F16, C64]),
]


def _pairs(chip: Chip) -> Iterator[tuple[DType, DType]]:
    sources = on_chip(_SOURCES, chip)
    return product(sources, sources + [I4] * (chip is Chip.A950))


def _converts(source: DType, target: DType) -> bool:
    is_grouped = any(
        (source in one and target in other) or (target in one and source in other)
        for one, other in _GROUPS
    )
    return is_grouped or source is target or (source, target) == (I32, I4)


def _awkward(dtype: DType, rng: np.random.Generator) -> Values:
    if dtype in FLOAT8S + FLOAT4S:
        return Values(dtype, np.arange(2**dtype.bits, dtype=np.uint8))
    drawn = random_values(rng, dtype, [70]).codes
    return Values(dtype, np.concatenate([edge_values(dtype).codes, drawn]))


def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for source, target in _pairs(chip):
        if _converts(source, target):
            x = _awkward(source, rng)
            arguments = [x, target, blank(target, x.shape)]
            yield Sample(f"{source}-{target}", arguments, strided=target is not I4)
    for shape in (), (0, 3), (3, 5, 7), (263, 521), (2, 1, 3, 1, 2, 2, 1, 3):
        for source, target in (F32, F16), (F16, F16), (I8, I32):
            x = random_values(rng, source, shape)
            yield Sample(f"{list(shape)}-{source}-{target}", [x, target, blank(target, shape)])


def refusals(chip: Chip) -> Iterator[Refusal]:
    x, out, e8m0 = blank(F32, (2, 4)), blank(F16, (2, 4)), DType.FLOAT8_E8M0
    yield Refusal("null-self", [None, F16, out], "self is null", PARAM_NULLPTR)
    yield Refusal("null-out", [x, F16, None], "out is null", PARAM_NULLPTR)
    yield Refusal("from-int4", [blank(I4, (2, 4)), F16, out], "self is INT4")
    yield Refusal("to-e8m0", [x, e8m0, blank(e8m0, (2, 4))], "dtype is FLOAT8_E8M0")
    yield Refusal("rank-9", [blank(F32, [1] * 9), F16, blank(F16, [1] * 9)], "has rank 9")
    yield Refusal("out-shape", [x, F16, blank(F16, [8])], "out has shape [8]; expected [2, 4]")
    yield Refusal("out-disagrees", [x, I32, out], "out is FLOAT16", INNER_NULLPTR)
    if chip is not Chip.A950:
        hifloat8 = DType.HIFLOAT8
        yield Refusal("fp8-needs-950", [x, hifloat8, blank(hifloat8, (2, 4))], "Ascend950 would")
        return
    stepped = Strided.stepped(blank(I32, (2, 4)))
    yield Refusal("strided-to-int4", [stepped, I4, blank(I4, (2, 4))], "not contiguous")
    yield Refusal("odd-int4", [blank(I32, [3]), I4, blank(I4, [3])], "even last", INNER_NULLPTR)
    for source, target in _pairs(chip):
        if not _converts(source, target):
            arguments = [blank(source, [4]), target, blank(target, [4])]
            yield Refusal(f"{source}-{target}", arguments, "there is no cast", INNER_NULLPTR)


register(Record(Cast, cast, samples, refusals, rounds_to=()))
