from collections.abc import Iterator
from itertools import product

from aclnn.conformance.inputs import random_between, random_values
from aclnn.conformance.record import Refusal, Sample
from aclnn.conformance.records.accepted import plus, reals_of, refuse_other_dtypes
from aclnn.conformance.records.reduction.calls import Calls
from aclnn.conformance.records.terms import BOOL, C64, C128, F16, F32, F64, I8, I32, I64, Rng, blank
from aclnn.ops.reduction.cumsum import Cumsum, CumsumV2
from aclnn.ops.reduction.sums import Mean, MeanV2, Prod, ProdDim, ReduceSum
from aclnn.reference.reduction import sums
from executor import Chip, DType
from executor.status import INNER_NULLPTR

X = blank(F32, (2, 3))
with_complex, every_kind = plus(reals_of, C64, C128), plus(reals_of, BOOL, C64, C128)


def cast_first(call: Calls, chip: Chip, rng: Rng) -> Iterator[Sample]:
    for source, dtype in (I32, I64), (BOOL, I64), (F32, F16), (F16, F32), (F32, I8), (I8, C64):
        x = random_between(rng, source, (5, 3), -3, 3)
        yield Sample(f"{source}-as-{dtype}", call(x, dtype=dtype))


def total_samples(call: Calls, chip: Chip, rng: Rng) -> Iterator[Sample]:
    yield from cast_first(call, chip, rng)
    yield Sample("as-bool", call(random_between(rng, I8, (9, 2), -1, 1), dtype=BOOL))
    yield Sample("into-[1]", call(call.draw(rng, F32, [9]), out=blank(F32, [1])))
    yield Sample("empty-fills-any-shape", call(blank(F32, (2, 0)), out=blank(F32, [5])))


def total_refusals(call: Calls, chip: Chip) -> Iterator[Refusal]:
    yield Refusal("out-dtype", call(X, out=blank(F16, [2])), "as the argument dtype says")
    yield Refusal("empty-complex", call(blank(C64, (2, 0))), "cannot fill a COMPLEX64")
    if call.spec is not ReduceSum:
        yield Refusal("dtype", call(X, dtype=DType.HIFLOAT8), "ReduceProd takes", INNER_NULLPTR)
        return
    yield from refuse_other_dtypes(every_kind(chip), lambda v: call(X, dtype=v.dtype), "dtype")
    yield Refusal("repeated", call(X, [1, -1]), "name an axis of self twice")
    yield Refusal("0-d-misfit", call(blank(F32, ()), out=blank(F32, [2])), "[2]", INNER_NULLPTR)


def mean_samples(call: Calls, chip: Chip, rng: Rng) -> Iterator[Sample]:
    x = random_values(rng, I8, (4, 9))
    yield Sample("empty-line", call(blank(F16, (2, 0))))
    if call.spec is MeanV2:
        yield Sample("noop", call(x, (), noop_with_empty_axes=True, out=blank(I8, x.shape)))
    else:
        yield Sample("three-dtypes", call(x, dtype=F16, out=blank(F64, [4])))


def mean_refusals(call: Calls, chip: Chip) -> Iterator[Refusal]:
    yield Refusal("integer-out", call(X, out=blank(I32, [2])), "out is INT32")
    if call.spec is Mean:
        yield Refusal("integer-dtype", call(X, dtype=I32), "must cast to the next")


def directions(call: Calls, chip: Chip, rng: Rng) -> Iterator[Sample]:
    for exclusive, reverse, dtype in product([False, True], [False, True], [F32, I64]):
        arguments = call(call.draw(rng, dtype, (6, 5)), exclusive=exclusive, reverse=reverse)
        yield Sample(f"{dtype}-{exclusive}-{reverse}", arguments)
    if chip is Chip.A950:
        yield Sample("many-lines", call(call.draw(rng, F32, (131, 1009))))


def scan_refusals(call: Calls, chip: Chip) -> Iterator[Refusal]:
    yield Refusal("out-dtype", call(X, out=blank(F16, X.shape)), "out is FLOAT16")
    if call.spec is Cumsum:
        yield from refuse_other_dtypes(with_complex(chip), lambda v: call(X, dtype=v.dtype), "out")


Calls(ReduceSum, every_kind).register(sums.reduce_sum, total_samples, total_refusals, exact=False)
for spec, reference in (Prod, sums.prod), (ProdDim, sums.prod_dim):
    products = Calls(spec, every_kind, near_one=True)
    products.register(reference, total_samples, total_refusals, exact=False)
Calls(Mean, with_complex).register(sums.mean, mean_samples, mean_refusals, exact=False)
Calls(MeanV2, with_complex).register(sums.mean_v2, mean_samples, mean_refusals, exact=False)
Calls(Cumsum, with_complex, scans=True, checks_self=lambda chip: False).register(
    sums.cumsum, cast_first, scan_refusals, exact=False
)
Calls(CumsumV2, with_complex, scans=True).register(
    sums.cumsum_v2, directions, scan_refusals, exact=False
)
