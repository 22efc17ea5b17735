"""Records of the softmax family."""

from collections.abc import Iterator

from numpy.random import Generator

from aclnn.conformance.inputs import awkward_rows, random_between, random_values
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import floats_of
from aclnn.conformance.records.normalization.common import (
    LARGE,
    lacking,
    like,
    typed_rows,
)
from aclnn.conformance.records.terms import F16, F32, F64, LATE, NULL, blank
from aclnn.ops.normalization.softmax import LogSoftmax, Softmax, SoftmaxCrossEntropyWithLogits
from aclnn.reference.normalization import softmax as reference
from executor import Chip, DType


def samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    cases = [(dtype, shape, -1) for dtype, shape in typed_rows(chip)]
    for dtype in F32, F16:
        cases += [(dtype, (2, 70, 41), 1), (dtype, (40, 3), 0), (dtype, (35, 4, 3), -2)]
    cases += [(F32, (), 0), (F32, (0, 3), 1), (F64, (3, 9, 2), 1)]
    if chip is Chip.A950:
        cases.append((F64, (LARGE[0], 300), -1))
    for dtype, shape, dim in cases:
        x = random_values(rng, dtype, shape, 4)
        yield Sample(f"{dtype} {shape} along {dim}", [x, dim, like(x)])
    for dtype, length in zip((F64, *floats_of(chip)), (4, 40, 5, 64), strict=False):
        x = awkward_rows(dtype, length)
        yield Sample(f"{dtype} rows that are not finite", [x, 1, like(x)])
    for dtype, out in (F16, F32), (F32, F16), (F32, F64):
        x = random_values(rng, dtype, (3, 10), 4)
        yield Sample(f"{dtype} to {out}", [x, -1, blank(out, x.shape)])


def refusals(chip: Chip) -> Iterator[Refusal]:
    x, bad = blank(F32, (2, 3)), blank(lacking(chip), (2, 3))
    yield Refusal("null", [None, 0, x], "self", NULL)
    yield Refusal("dtype of self", [bad, 0, x], "self is")
    yield Refusal("dtype of out", [x, 0, bad], "out is")
    yield Refusal("shape", [x, 0, blank(F32, (3, 2))], "out has shape [3, 2]")
    yield Refusal("dim above", [x, 2, x], "dim is 2; expected -2 to 1")
    yield Refusal("dim below", [x, -3, x], "dim is -3")


def softmax_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    yield from samples(chip, rng)
    yield Sample("an empty self skips the checks", [blank(DType.INT32, (0,)), 5, blank(F32, (2,))])


def log_softmax_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from refusals(chip)
    yield Refusal("an empty self is checked", [blank(F32, (0,)), 5, blank(F32, (0,))], "dim is 5")


def cross_entropy_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    inputs = [random_values(rng, dtype, shape[-2:], 4) for dtype, shape in typed_rows(chip)]
    for x in *inputs, awkward_rows(F32, 40), blank(F32, (0, 3)):
        labels = random_between(rng, x.dtype, x.shape, 0, 1)
        yield Sample(f"{x.dtype} {x.shape}", [x, labels, blank(x.dtype, x.shape[:1]), like(x)])


def cross_entropy_refusals(chip: Chip) -> Iterator[Refusal]:
    x, loss, other = blank(F32, (2, 3)), blank(F32, (2,)), blank(F32, (2, 4))
    yield Refusal("null", [x, None, loss, x], "labels", NULL)
    yield Refusal("dtype", [blank(lacking(chip), (2, 3)), x, loss, x], "features is")
    yield Refusal("rank", [x, loss, loss, x], "labels [2] has rank 1")
    yield Refusal("dtype of labels", [x, blank(F16, (2, 3)), loss, x], "labels is", LATE)
    yield Refusal("shape of labels", [x, other, loss, x], "labels has shape", LATE)
    yield Refusal("shape of loss", [x, x, x, x], "loss has shape", LATE)
    yield Refusal("shape of backprop", [x, x, loss, other], "backprop has shape", LATE)


register(Record(Softmax, reference.softmax, softmax_samples, refusals))
register(Record(LogSoftmax, reference.log_softmax, samples, log_softmax_refusals))
register(
    Record(
        SoftmaxCrossEntropyWithLogits,
        reference.cross_entropy,
        cross_entropy_samples,
        cross_entropy_refusals,
    )
)
