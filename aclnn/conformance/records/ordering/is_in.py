from collections.abc import Iterator
from functools import partial

import numpy as np

from aclnn.conformance.inputs import random_between
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import reals_of, refuse_other_dtypes
from aclnn.conformance.records.terms import BOOL, F16, F32, F64, I32, I64, U8, blank
from aclnn.ops.ordering.is_in import IsInScalarTensor, IsInTensorScalar
from aclnn.reference.ordering import is_in
from aclnn.reference.values import Values
from executor import Chip
from executor.status import PARAM_NULLPTR

ONE = Values.of(I64, 1)


def call(
    each: bool, x: Values | None, scalar: Values | None = ONE, invert: bool = False
) -> list[object]:
    """`each` is for the API that answers for each element of the tensor."""
    out = blank(BOOL, x.shape if x and each else ())
    return [*((x, scalar) if each else (scalar, x)), False, invert, out]


def samples(each: bool, chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    for turn, dtype in enumerate(reals_of(chip)):
        x = Values.of(dtype, random_between(rng, I32, (2, 3), 0, 5).codes)
        yield Sample(str(dtype), call(each, x, ONE, bool(turn % 2)))
    pairs = {
        "rounded-scalar": (Values.of(F16, [0.1, 1]), Values.of(F64, 0.1)),
        "fraction": (Values.of(I32, [1, 2]), Values.of(F32, 1.5)),
        "wrapped": (Values.of(U8, [44, 2]), Values.of(I64, 300)),
        "past-float32": (Values.of(I32, [2**24 + 1]), Values.of(F64, 2**24)),
        "nan": (Values.of(F32, np.nan), Values.of(F32, np.nan)),
        "empty": (blank(F32, [0]), ONE),
    }
    for name, pair in pairs.items():
        yield Sample(name, call(each, *pair))
        yield Sample(f"{name}-inverted", call(each, *pair, invert=True))


def refusals(each: bool, chip: Chip) -> Iterator[Refusal]:
    x = blank(F32, [3])
    tensor, scalar = ("element", "testElement") if each else ("testElements", "element")
    yield from refuse_other_dtypes(reals_of(chip), partial(call, each), tensor)
    yield Refusal("null-scalar", call(each, x, None), f"{scalar} is null", PARAM_NULLPTR)
    yield Refusal("bool-scalar", call(each, x, Values.of(BOOL, True)), f"{scalar} is BOOL")
    yield Refusal("out-dtype", [*call(each, x)[:-1], blank(U8, [3])], "out is UINT8")
    yield Refusal("out-shape", [*call(each, x)[:-1], blank(BOOL, [1])], "shape [1]")


for spec, reference, each in (
    (IsInTensorScalar, is_in.tensor_in_scalar, True),
    (IsInScalarTensor, is_in.scalar_in_tensor, False),
):
    register(Record(spec, reference, partial(samples, each), partial(refusals, each), rounds_to=()))
