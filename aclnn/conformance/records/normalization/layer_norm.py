"""Records of LayerNorm, GroupNorm and BatchNorm."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from math import prod

from numpy.random import Generator

from aclnn.conformance.inputs import awkward_rows, random_between, random_values
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import floats_of
from aclnn.conformance.records.normalization.common import lacking, like, typed_rows
from aclnn.conformance.records.terms import F16, F32, INVALID, LATE, NULL, UNIMPLEMENTED, blank
from aclnn.ops.normalization.batch_norm import BatchNorm
from aclnn.ops.normalization.layer_norm import GroupNorm, LayerNorm
from aclnn.reference.normalization import norms
from aclnn.reference.values import Values
from executor import Chip, Format


def _tagged(shape: tuple[int, ...], tag: Format) -> Values:
    return replace(blank(F32, shape), format=tag)


def layer_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    inputs = [random_between(rng, dtype, shape, -2, 9) for dtype, shape in typed_rows(chip)]
    inputs += [random_between(rng, F32, (4, 50), 1000, 1001), awkward_rows(F32, 40)]
    for x in *inputs, blank(F32, (0, 4)), blank(F16, (3, 0)):
        weight, bias = (random_values(rng, x.dtype, x.shape[-1:], 2) for _ in range(2))
        each_row = blank(F32, (*x.shape[:-1], 1))
        arguments = [x, x.shape[-1:], weight, bias, 0.01, like(x), each_row, each_row]
        yield Sample(f"{x.dtype} {x.shape}", arguments)
    x, wide = random_values(rng, F16, (3, 4, 10), 3), random_values(rng, F32, (4, 10), 2)
    half = blank(F16, (3, 1, 1))
    yield Sample("nothing optional", [x, (10,), None, None, 0.0, like(x), None, None])
    yield Sample("weight and mean", [x, (4, 10), wide, None, 0.01, like(x), half, None])
    yield Sample("bias and rstd", [x, (4, 10), None, wide, 0.01, blank(F32, x.shape), None, half])


def layer_refusals(chip: Chip) -> Iterator[Refusal]:
    x, half, wide = blank(F32, (2, 4)), blank(F16, (4,)), blank(F32, (4,))
    halves, bad = blank(F16, (2, 4)), blank(lacking(chip), (2, 4))
    yield Refusal("null", [x, None, None, None, 0.1, x, None, None], "normalizedShape", NULL)
    yield Refusal("dtype", [bad, (4,), None, None, 0.1, x, None, None], "input is")
    yield Refusal("dtype of out", [x, (4,), None, None, 0.1, bad, None, None], "out is")
    yield Refusal("narrower weight", [x, (4,), half, None, 0.1, x, None, None], "weightOptional is")
    yield Refusal("mixed", [halves, (4,), half, wide, 0.1, x, None, None], "biasOptional is")
    for shape in (), (2,), (1, 2, 4):
        yield Refusal(
            f"over {shape}", [x, shape, None, None, 0.1, x, None, None], "normalizedShape"
        )
    yield Refusal("weight", [x, (4,), x, None, 0.1, x, None, None], "weightOptional has shape")
    yield Refusal("out", [x, (4,), None, None, 0.1, wide, None, None], "out has shape")
    arguments = [x, (4,), None, None, 0.1, x, blank(F32, (2,)), None]
    yield Refusal("mean", arguments, "expected [2, 1]", INVALID if chip is Chip.A950 else LATE)


def group_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    cases = [((2, 6), 3), ((20, 6, 5), 2), ((2, 6, 4, 8), 3), ((3, 4, 3, 7), 1), ((2, 80), 2)]
    cases += [((2, 4, 37), 4), ((2, 4, 0), 2), ((0, 4, 3), 2)]
    if chip is Chip.A950:
        cases.append(((2, 32, 45, 45), 8))
    for (shape, group), dtype in zip(cases, cycle(floats_of(chip))):
        x = random_between(rng, dtype, shape, -2, 9)
        gamma, beta = (random_values(rng, dtype, shape[1:2], 2) for _ in range(2))
        each_group = blank(dtype, (shape[0], group))
        rest = [*shape[:2], prod(shape[2:]), group, 0.01, like(x), each_group, each_group]
        yield Sample(f"{dtype} {shape}", [x, gamma, beta, *rest])
        if len(shape) == 4 and shape[1] < 32:
            yield Sample(f"{dtype} {shape} without weights", [x, None, None, *rest])


def group_refusals(chip: Chip) -> Iterator[Refusal]:
    shape, stats = (2, 4, 3, 1), blank(F32, (2, 2))
    x, last = blank(F32, shape), _tagged(shape, Format.NHWC)
    fields = [each.field for each in GroupNorm.parameters()]
    valid = dict(zip(fields, [x, None, None, 2, 4, 3, 2, 0.1, x, stats, stats], strict=True))

    def refusal(mentions: str, status: int = INVALID, **changes: object) -> Refusal:
        return Refusal(mentions, list({**valid, **changes}.values()), mentions, status)

    yield refusal("meanOut is null", NULL, mean_out=None)
    yield refusal("self is", x=blank(lacking(chip), shape))
    yield refusal("rstdOut is", rstd_out=blank(F16, (2, 2)))
    yield refusal("has rank 1", x=blank(F32, (4,)))
    yield refusal("expected (2, 4, 3)", area=4)
    yield refusal("group is 0", group=0)
    yield refusal("group is 3", group=3)
    yield refusal("eps is 0", eps=0.0)
    yield refusal("gamma has shape", gamma=blank(F32, (2,)))
    yield refusal("meanOut has shape", mean_out=blank(F32, (4,)))
    yield refusal("self has format", x=last, out=last)
    yield refusal("out has format", out=_tagged(shape, Format.NCHW))


def batch_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    cases = [((5, 3), Format.ND), ((2, 3, 40), Format.NCL), ((2, 3, 5, 3), Format.NHWC)]
    cases += [((2, 3, 2, 2, 5), Format.NCDHW), ((2, 3, 1, 2, 2, 3), Format.ND)]
    if chip is Chip.A950:
        cases += [((2, 2, 2, 2, 3), Format.NDHWC), ((4, 3, 110, 110), Format.NCHW)]
    for (shape, tag), dtype in zip(cases, cycle(floats_of(chip))):
        x = replace(random_values(rng, dtype, shape, 3), format=tag)
        given = [random_between(rng, each, (3,), 0.5, 4) for each in (F32, F16, dtype, F32)]
        yield Sample(f"{dtype} {shape}", [x, *given, False, 0.1, 0.01, like(x), None, None])
    x, saved = random_values(rng, F32, (2, 3, 4), 3), blank(F32, (3,))
    for name, each in ("nothing optional", x), ("empty", blank(F32, (0, 3))):
        yield Sample(name, [each, *[None] * 4, False, 0.1, 0.5, like(each), saved, saved])


def batch_refusals(chip: Chip) -> Iterator[Refusal]:
    x = blank(F32, (2, 3))

    def call(x: Values, out: object, weight: object = None, training: bool = False) -> list[object]:
        return [x, weight, None, None, None, training, 0.1, 0.1, out, None, None]

    yield Refusal("null", call(x, None), "output", NULL)
    yield Refusal("dtype", call(x, x, blank(lacking(chip), (3,))), "weight is")
    yield Refusal("rank", call(blank(F32, (3,)), blank(F32, (3,))), "has rank 1")
    yield Refusal("channels", call(x, x, blank(F32, (2,))), "weight has shape [2]; expected [3]")
    yield Refusal("format", call(_tagged((1, 2, 3), Format.NCL), blank(F32, (1, 2, 3))), "format")
    for tag in (Format.ND,) if chip is Chip.A950 else (Format.ND, Format.NDHWC):
        volume = _tagged((1, 2, 2, 2, 2), tag)
        yield Refusal(f"rank 5 as {tag}", call(volume, volume), "tag it")
    yield Refusal("dtype of output", call(x, blank(F16, (2, 3))), "output is", LATE)
    yield Refusal("training", call(x, x, training=True), "training", UNIMPLEMENTED)


register(Record(LayerNorm, norms.layer_norm, layer_samples, layer_refusals))
register(Record(GroupNorm, norms.group_norm, group_samples, group_refusals))
register(Record(BatchNorm, norms.batch_norm, batch_samples, batch_refusals))
