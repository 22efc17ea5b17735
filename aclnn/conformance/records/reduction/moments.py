from collections.abc import Iterator, Sequence

import numpy as np

from aclnn.conformance.inputs import random_between, random_values
from aclnn.conformance.record import Refusal, Sample
from aclnn.conformance.records.accepted import floats_of
from aclnn.conformance.records.reduction.calls import Calls
from aclnn.conformance.records.terms import C64, F16, F32, F64, I32, Rng, blank
from aclnn.ops.reduction.norms import LinalgVectorNorm, Norm
from aclnn.ops.reduction.variance import Std, StdMeanCorrection, Var, VarCorrection, VarMean
from aclnn.reference.reduction import moments
from aclnn.reference.values import Values
from executor import Chip, DType
from executor.status import INNER_NULLPTR

X = blank(F32, (2, 3))


def norm_samples(call: Calls, chip: Chip, rng: Rng) -> Iterator[Sample]:
    x = Values.of(F32, rng.integers(-9, 9, (6, 7)) / 4)
    for p in 0, 1, 3, 0.5, -1, -2.5, np.inf, -np.inf:
        yield Sample(f"p={p}", call(x, p=Values.of(F64, p)))
    yield Sample("empty-line", call(blank(F32, (2, 0)), p=Values.of(F32, np.inf)))
    yield Sample("wider-out", call(random_values(rng, F16, (3, 9)), dtype=F32))
    if chip is not Chip.A950:
        yield Sample("int-max-is-inf", call(x, p=Values.of(I32, 2**31 - 1)))
        yield Sample("double", call(random_values(rng, F64, (3, 9))))
        integers = random_between(rng, I32, (6, 7), 2**24, 2**26)
        yield Sample("integers", call(integers, p=Values.of(F64, 3)))
        yield Sample("narrower-out", call(x, dtype=F16))


def norm_refusals(call: Calls, chip: Chip) -> Iterator[Refusal]:
    yield Refusal("repeated", call(X, [0, -2]), "twice")
    if call.spec is LinalgVectorNorm:
        yield Refusal("complex", call(blank(C64, (2, 3))), "self is COMPLEX64")
        yield Refusal("out-dtype", call(X, out=blank(F16, [2])), "as the argument dtype says")
        if chip is Chip.A950:
            yield Refusal("narrower-dtype", call(X, dtype=F16), "dtype is FLOAT16")


def spread_samples(call: Calls, chip: Chip, rng: Rng) -> Iterator[Sample]:
    far_from_zero = random_between(rng, F16, (3, 300), 1000, 1010)
    yield Sample("far-from-zero", call(far_from_zero, correction=0, unbiased=False))
    yield Sample("null-dim", call(far_from_zero, (), dim=None))
    yield Sample("one-element", call(random_values(rng, F32, (3, 1))))
    yield Sample("no-freedom", call(Values.of(F32, [[1, 1], [1, 2]]), correction=2))
    yield Sample("empty-line", call(blank(F32, (2, 0))))
    if call.spec is not StdMeanCorrection or chip is Chip.A950:
        yield Sample("wider-out", call(far_from_zero, out=blank(F32, [3])))


def spread_refusals(call: Calls, chip: Chip) -> Iterator[Refusal]:
    yield Refusal("out-dtype", call(X, out=blank(F64, [2])), "is DOUBLE")
    if call.spec in (Std, StdMeanCorrection):
        yield Refusal("late-misfit", call(X, (), out=blank(F32, [2])), "[2]", INNER_NULLPTR)
    if call.spec is StdMeanCorrection and chip is not Chip.A950:
        yield Refusal("mean-dtype", call(X, mean_out=blank(F16, [2])), "meanOut is FLOAT16")


def bf16_only_on_950(chip: Chip) -> Sequence[DType]:
    return floats_of(chip) if chip is Chip.A950 else (F32, F16)


for spec, reference in (Norm, moments.norm), (LinalgVectorNorm, moments.vector_norm):
    norms = Calls(spec, floats_of, checks_self=lambda chip: chip is Chip.A950)
    norms.register(reference, norm_samples, norm_refusals, exact=False)

_BOTH = {"out": None, "mean_out": None}
Calls(Var, floats_of).register(moments.var, spread_samples, spread_refusals, exact=False)
for calls, corrected in (
    (Calls(VarCorrection, floats_of), moments.corrected_var),
    (Calls(VarMean, bf16_only_on_950, _BOTH), moments.corrected_var),
    (Calls(Std, floats_of), moments.std),
    (Calls(StdMeanCorrection, floats_of, _BOTH), moments.std),
):
    calls.register(corrected, spread_samples, spread_refusals, exact=False)
