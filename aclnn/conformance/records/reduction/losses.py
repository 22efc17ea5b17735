from collections.abc import Iterator, Sequence

import numpy as np

from aclnn.conformance.inputs import random_between
from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.accepted import floats_of, plus, refuse_other_dtypes
from aclnn.conformance.records.reduction.calls import Calls
from aclnn.conformance.records.terms import BOOL, F16, F32, F64, I8, I16, I32, I64, U8, Rng, blank
from aclnn.ops.reduction.log_sum_exp import LogSumExp
from aclnn.ops.reduction.losses import MseLoss, NllLoss
from aclnn.reference.reduction import losses
from aclnn.reference.values import Values
from executor import Chip
from executor.status import PARAM_NULLPTR

X = blank(F32, (2, 3))


def log_sum_exp_samples(call: Calls, chip: Chip, rng: Rng) -> Iterator[Sample]:
    rows: list[list[float]]
    rows = [[-np.inf, -np.inf], [np.inf, 1], [-np.inf, 2], [1000, 1000], [np.nan, 0]]
    yield Sample("extremes", call(Values.of(F32, rows)))
    yield Sample("empty-line", call(blank(F32, (2, 0))))
    yield Sample("narrow-out", call(random_between(rng, F16, (2, 9), -9, 9), out=blank(F16, [2])))


def log_sum_exp_refusals(call: Calls, chip: Chip) -> Iterator[Refusal]:
    yield Refusal("out-dtype", call(X, out=blank(F64, [2])), "out is DOUBLE")


Calls(LogSumExp, plus(floats_of, I8, U8, I16, I32, I64, BOOL), {"out": F32}).register(
    losses.log_sum_exp, log_sum_exp_samples, log_sum_exp_refusals, exact=False
)


def mse_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    for reduction in range(3):
        for dtype in floats_of(chip):
            x, target = (random_between(rng, dtype, shape, -3, 3) for shape in [(5, 37), (37,)])
            out = blank(dtype, () if reduction else x.shape)
            yield Sample(f"{dtype}-{reduction}", [x, target, reduction, out])
        empty = blank(F32, (0, 3))
        out = blank(F32, () if reduction else empty.shape)
        yield Sample(f"empty-{reduction}", [empty, blank(F16, [3]), reduction, out])


def mse_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from refuse_other_dtypes(floats_of(chip), lambda x: [x, X, 0, X])
    yield Refusal("null", [X, None, 0, X], "target is null", PARAM_NULLPTR)
    yield Refusal("reduction", [X, X, 3, X], "reduction is 3")
    yield Refusal("no-broadcast", [X, blank(F32, [2]), 0, X], "do not broadcast")
    yield Refusal("out-of-one", [X, X, 1, blank(F32, [1])], "expected []")


def nll_call(x: Values, reduction: int = 1, **changes: object) -> Sequence[object]:
    fields = {
        "x": x,
        "target": blank(I64, x.shape[:-1]),
        "weight": blank(x.dtype, x.shape[-1:]),
        "reduction": reduction,
        "ignore_index": -100,
        "out": blank(x.dtype, () if reduction else x.shape[:-1]),
        "total_weight_out": blank(x.dtype, ()),
    }
    return arguments_of(NllLoss, **fields | changes)


def nll_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    for reduction, (kind, ignored) in enumerate([(U8, 2), (I64, -100), (I32, -1)]):
        for dtype, shape in zip(floats_of(chip), [(41, 7), (7,), (1, 7)], strict=False):
            x, weight = (
                random_between(rng, dtype, shape, -9, 0),
                random_between(rng, dtype, [7], 1, 2),
            )
            target = Values.of(kind, rng.choice([ignored, *range(7)], shape[:-1]))
            call = nll_call(x, reduction, target=target, weight=weight, ignore_index=ignored)
            yield Sample(f"{dtype}-{reduction}", call)
        yield Sample(f"empty-{reduction}", nll_call(blank(F32, (0, 3)), reduction))
    hidden = Values.of(F32, [[np.nan, -np.inf]] * 2)
    yield Sample("all-ignored", nll_call(hidden, 2, target=Values.of(I64, [-100, -100])))


def nll_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from refuse_other_dtypes(floats_of(chip), nll_call)
    yield Refusal("null", nll_call(X, weight=None), "weight is null", PARAM_NULLPTR)
    yield Refusal("reduction", nll_call(X, -1), "reduction is -1")
    yield Refusal("rank", nll_call(blank(F32, (2, 3, 4))), "has rank 3")
    yield Refusal("no-classes", nll_call(blank(F32, (2, 0))), "has no classes")
    wrong = {
        "target is INT16": {"target": blank(I16, [2])},
        "expected [2]": {"target": blank(I64, [3])},
        "weight is FLOAT16": {"weight": blank(F16, [3])},
        "expected [3]": {"weight": blank(F32, [2])},
        "out is INT32": {"out": blank(I32, ())},
        "totalWeightOut has shape [2]": {"total_weight_out": blank(F32, [2])},
    }
    for mentions, changes in wrong.items():
        yield Refusal(mentions.replace(" ", "-"), nll_call(X, 1, **changes), mentions)


register(Record(MseLoss, losses.mse_loss, mse_samples, mse_refusals, lambda *_: False, ()))
register(Record(NllLoss, losses.nll_loss, nll_samples, nll_refusals, lambda *_: False, ()))
