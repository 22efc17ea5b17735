from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from aclnn.conformance.inputs import random_between, random_values
from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.accepted import (
    UNSIGNED,
    floats_of,
    plus,
    reals_of,
    refuse_other_dtypes,
)
from aclnn.conformance.records.reduction.calls import awkward
from aclnn.conformance.records.terms import BF16, BOOL, F16, F32, F64, I8, I16, I32, I64, U8, blank
from aclnn.ops.ordering.sort import Argsort, Sort, Topk
from aclnn.reference.ordering.sort import argsort, sort, topk
from aclnn.reference.values import Values
from executor import Chip, DType, Format, Spec
from executor.status import PARAM_NULLPTR

INTEGERS = (I8, U8, I16, I32, I64)
DTYPES: dict[type[Spec], Callable[[Chip], Sequence[DType]]] = {
    Sort: plus(lambda chip: (F32, F16, BF16), *INTEGERS, BOOL, a950=UNSIGNED),
    Argsort: plus(floats_of, *INTEGERS, a950=UNSIGNED),
    Topk: plus(reals_of, a950=UNSIGNED),
}


def call(
    spec: type[Spec], x: Values, dim: int = -1, down: bool = False, k: int = 1, **changes: object
) -> list[object]:
    rank = len(x.shape)
    shape = [max(k, 0) if spec is Topk and a == dim % rank else n for a, n in enumerate(x.shape)]
    fields = {
        **dict.fromkeys(["descending", "largest", "stable", "sorted"], down),
        **dict.fromkeys(["out", "indices_out"], blank(I64, shape)),
        "values_out": blank(x.dtype, shape),
    }
    return arguments_of(spec, **{**fields, **changes}, x=x, dim=dim, k=k)


def samples(spec: type[Spec], chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for turn, dtype in enumerate(DTYPES[spec](chip)):
        x = random_values(rng, dtype, (9, 170))
        yield Sample(str(dtype), call(spec, x, turn % 2, turn % 4 < 2, k=5))
    for down in False, True:
        line = Values(F32, np.tile(awkward(F32, rng).codes.ravel(), 4))
        yield Sample(f"awkward-{down}", call(spec, line, down=down, k=30))
        yield Sample(f"ties-{down}", call(spec, random_between(rng, I32, [400], 0, 3), 0, down, 20))
    yield Sample("0-d", call(spec, random_values(rng, F32, ())))
    yield Sample("empty", call(spec, blank(F32, (0, 3))))
    if chip is Chip.A950:
        yield Sample("split", call(spec, random_values(rng, F32, (5, 20011)), k=50))
    x = random_values(rng, F16, (2, 3))
    if spec is Sort:
        yield Sample("cast", call(spec, x, values_out=blank(F32, x.shape)))
        yield Sample("rank-9", call(spec, random_values(rng, F32, [2] * 9), 4))
    if spec is Topk:
        yield Sample("none", call(spec, x, k=0))
        yield Sample("all", call(spec, x, k=3))


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    x, narrow, misfit = blank(F32, (2, 3)), blank(I32, (2, 3)), blank(I64, [6])
    yield from refuse_other_dtypes(DTYPES[spec](chip), partial(call, spec))
    yield Refusal("null-self", [None, *call(spec, x)[1:]], "self is null", PARAM_NULLPTR)
    yield Refusal("dim", call(spec, x, 2), "dim is 2")
    yield Refusal("int32-indices", call(spec, x, out=narrow, indices_out=narrow), "expected INT64")
    yield Refusal("shape", call(spec, x, out=misfit, indices_out=misfit), "shape [6]")
    if spec is Sort:
        uncast = call(spec, blank(F32, [1]), values_out=blank(F16, [1]))
        yield Refusal("extent-1-cast", uncast, "does not cast", PARAM_NULLPTR)
        if chip is Chip.A950:
            yield Refusal("double", call(spec, x, values_out=blank(F64, x.shape)), "is DOUBLE")
        return
    yield Refusal("rank-9", call(spec, blank(F32, [1] * 9)), "has rank 9")
    if spec is Topk:
        for k in -1, 4:
            yield Refusal(f"k={k}", call(spec, x, k=k), f"k is {k}; expected 0 to 3")
        return
    yield Refusal("blocked", call(spec, replace(x, format=Format.FRACTAL_NZ)), "blocked format")
    if chip is Chip.A2:
        yield Refusal("bf16-extent-1", call(spec, blank(BF16, (2, 1))), "extent above 1")


for spec, reference in (Sort, sort), (Argsort, argsort), (Topk, topk):
    register(Record(spec, reference, partial(samples, spec), partial(refusals, spec), rounds_to=()))
