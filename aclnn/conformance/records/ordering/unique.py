from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.accepted import reals_of, refuse_other_dtypes
from aclnn.conformance.records.terms import BOOL, F16, F32, I32, I64, blank
from aclnn.ops.ordering.unique import Unique, Unique2
from aclnn.reference.ordering import unique
from aclnn.reference.values import Values
from executor import Chip, Spec
from executor.status import PARAM_NULLPTR


def call(spec: type[Spec], x: Values, **changes: object) -> Sequence[object]:
    fields = {
        "x": x,
        **dict.fromkeys(["sorted", "return_inverse", "return_counts"], True),
        "value_out": blank(x.dtype, [x.codes.size]),
        "inverse_out": blank(I64, x.shape),
        "counts_out": blank(I64, [x.codes.size]),
    }
    return arguments_of(spec, **fields | changes)


def samples(spec: type[Spec], chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    inputs = [Values.of(dtype, rng.integers(0, 30, (3, 17))) for dtype in (*reals_of(chip), BOOL)]
    inputs += [Values.of(F32, [np.nan, -0.0, 1, 0, np.nan, -np.inf]), Values.of(F16, 2)]
    for turn, x in enumerate([*inputs, blank(F32, (0, 2))]):
        options = {"return_inverse": turn % 2 == 0, "return_counts": turn % 3 > 0}
        yield Sample(f"{x.dtype}-{list(x.shape)}", call(spec, x, **options), strided=False)


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    x = blank(F32, (2, 3))
    if chip is Chip.A310P:
        yield Refusal("absent", call(spec, x), "does not have")
        return
    yield from refuse_other_dtypes([*reals_of(chip), BOOL], partial(call, spec))
    yield Refusal("null", call(spec, x, inverse_out=None), "inverseOut is null", PARAM_NULLPTR)
    yield Refusal("inverse-dtype", call(spec, x, inverse_out=blank(I32, (2, 3))), "is INT32")
    yield Refusal("inverse-shape", call(spec, x, inverse_out=blank(I64, [6])), "shape [6]")
    yield Refusal("no-room", call(spec, x, value_out=blank(F32, [5])), "expected [6]")
    if spec is Unique2:
        yield Refusal("counts", call(spec, x, counts_out=blank(I64, [5])), "countsOut")


for each, reference in (Unique, unique.unique), (Unique2, unique.unique_with_counts):
    register(Record(each, reference, partial(samples, each), partial(refusals, each), rounds_to=()))
