from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from aclnn.conformance.inputs import SPLIT_SIZE, random_between, random_values
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import (
    UNSIGNED,
    floats_of,
    plus,
    reals_of,
    refuse_other_dtypes,
)
from aclnn.conformance.records.reduction.calls import Calls, awkward
from aclnn.conformance.records.terms import BOOL, F16, F32, F64, I32, I64, U8, Rng, blank
from aclnn.ops.reduction import extrema as specs
from aclnn.ops.reduction.truth import All, Any, Equal
from aclnn.reference.reduction import extrema
from aclnn.reference.values import Values
from executor import Chip, DType, Format
from executor.status import INNER_NULLPTR, PARAM_NULLPTR

X, NO_COLUMNS = blank(F32, (2, 3)), blank(F32, (2, 0))
BLOCKED = replace(X, format=Format.FRACTAL_NZ)
with_bool = plus(reals_of, BOOL)
comparable = plus(with_bool, *UNSIGNED)


def special_values(call: Calls, chip: Chip, rng: Rng) -> Iterator[Sample]:
    for dtype in F32, F16, F64:
        if dtype in call.dtypes(chip):
            yield Sample(f"awkward-{dtype}", call(awkward(dtype, rng)))


def extremum_samples(call: Calls, chip: Chip, rng: Rng) -> Iterator[Sample]:
    yield from special_values(call, chip, rng)
    x = random_values(rng, F32, (4, 5))
    if call.spec in (specs.Max, specs.Min):
        yield Sample("cast", call(x, out=blank(I32, [1])))
        yield Sample("empty-out", call(x, out=blank(F32, [0])))
    if call.spec is specs.MaxV2:
        yield Sample("noop", call(x, (), noop_with_empty_dims=True, out=blank(F32, x.shape)))


def along_refusals(call: Calls, chip: Chip) -> Iterator[Refusal]:
    yield Refusal("empty-axis", call(NO_COLUMNS), "no elements along dim -1")
    yield Refusal("out-dtype", call(X, out=blank(F16, [2])), "out is FLOAT16")
    yield Refusal("[1]-is-not-[]", call(X, (), out=blank(F32, [1])), "expected []")


def position_samples(call: Calls, chip: Chip, rng: Rng) -> Iterator[Sample]:
    yield from special_values(call, chip, rng)
    ties, field = random_between(rng, I64, (3, 200), 0, 9), [*call.outputs][-1]
    yield Sample("int32", call(ties, [1], False, **{field: blank(I32, [3])}))
    if call.spec is not specs.ArgMin:
        yield Sample("empty-axis", call(NO_COLUMNS))
        if chip is not Chip.A950:
            yield Sample("float-indices", call(ties, [1], False, **{field: blank(F32, [3])}))


def position_refusals(call: Calls, chip: Chip) -> Iterator[Refusal]:
    field = [*call.outputs][-1]
    as_floats = call(X, [1], False, **{field: blank(F32, [2])})
    if call.spec is specs.ArgMin:
        yield Refusal("float-indices", as_floats, "out is FLOAT")
        yield Refusal("empty-axis", call(NO_COLUMNS), "no elements along dim -1")
        yield Refusal("blocked", call(BLOCKED), "blocked format")
    elif chip is Chip.A950:
        status = INNER_NULLPTR if field == "out" else PARAM_NULLPTR
        yield Refusal("float-indices", as_floats, "expected INT32 or INT64", status)


def truth_samples(call: Calls, chip: Chip, rng: Rng) -> Iterator[Sample]:
    yield from special_values(call, chip, rng)
    mixed = random_between(rng, I32, (40, 2), 0, 1)
    yield Sample("uint8", call(mixed, out=blank(U8, [40])))
    yield Sample("empty-line", call(NO_COLUMNS))
    if call.spec is Any:
        yield Sample("repeated", call(mixed, [1, -1]))


def truth_refusals(call: Calls, chip: Chip) -> Iterator[Refusal]:
    yield Refusal("out-dtype", call(X, out=blank(I32, [2])), "expected BOOL or UINT8")
    if call.spec is All:
        yield Refusal("repeated", call(X, [1, -1]), "twice")
        yield Refusal("blocked", call(BLOCKED), "blocked format")


def equal_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    out, long = blank(BOOL, [1]), random_values(rng, F32, [SPLIT_SIZE])
    for dtype in comparable(chip):
        x, other = (random_values(rng, dtype, (3, 11)) for _ in range(2))
        yield Sample(f"same-{dtype}", [x, x, out])
        yield Sample(f"different-{dtype}", [x, other, out])
    pairs = {
        "zeros": (Values.of(F32, 0.0), Values.of(F16, -0.0)),
        "nan": (Values.of(F32, [np.nan]), Values.of(F32, [np.nan])),
        "promoted": (Values.of(I32, [2049]), Values.of(F16, [2048])),
        "shapes": (blank(F32, [1]), blank(F32, ())),
        "empty": (NO_COLUMNS, NO_COLUMNS),
        "empty-shapes": (NO_COLUMNS, blank(F32, [0])),
        "last-differs": (long, Values.of(F32, np.append(long.codes[:-1], 1e9))),
    }
    for name, pair in pairs.items():
        yield Sample(name, [*pair, out])


def equal_refusals(chip: Chip) -> Iterator[Refusal]:
    out = blank(BOOL, [1])
    yield from refuse_other_dtypes(comparable(chip), lambda x: [x, x, out])
    yield Refusal("null-other", [X, None, out], "other is null", PARAM_NULLPTR)
    yield Refusal("no-promotion", [X, blank(DType.UINT32, X.shape), out], "promote to")
    yield Refusal("0-d-out", [X, X, blank(BOOL, ())], "expected [1]")
    yield Refusal("out-dtype", [X, X, blank(U8, [1])], "out is UINT8")


for largest, overall, along, position, with_position, truth in (
    (True, specs.Max, specs.Amax, specs.ArgMax, specs.MaxDim, All),
    (False, specs.Min, specs.Amin, specs.ArgMin, specs.MinDim, Any),
):
    Calls(overall, with_bool).register(partial(extrema.overall, largest), extremum_samples)
    Calls(along, with_bool).register(
        partial(extrema.along, largest), extremum_samples, along_refusals
    )
    Calls(position, plus(reals_of, a950=[DType.UINT16] * largest), {"out": I64}).register(
        partial(extrema.position, largest), position_samples, position_refusals
    )
    Calls(
        with_position, plus(floats_of, I64, BOOL, a950=[I32]), {"out": None, "indices": I64}
    ).register(partial(extrema.with_position, largest), position_samples, position_refusals)
    Calls(truth, with_bool, {"out": BOOL}).register(
        partial(extrema.truth, largest), truth_samples, truth_refusals
    )
Calls(specs.MaxV2, with_bool).register(extrema.max_v2, extremum_samples, along_refusals)
register(Record(Equal, extrema.equal, equal_samples, equal_refusals, rounds_to=()))
