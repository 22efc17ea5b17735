"""The record of Convolution. Each output's size is written out."""

from collections.abc import Iterator, Sequence
from functools import partial

from numpy.random import Generator

from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import floats_of
from aclnn.conformance.records.convolution.tensors import blank, replaced, tensor
from aclnn.conformance.records.matmul.float_operands import mixtures
from aclnn.conformance.records.terms import BF16, F16, F32, NULL, UNIMPLEMENTED
from aclnn.ops.convolution.convolution import Convolution
from aclnn.reference.convolution.convolution import convolution
from executor import Chip, DType, Format

Ints = Sequence[int]
INPUT, WEIGHT, BIAS, OUTPUT_PADDING, OUTPUT = 0, 1, 2, 7, 9


def call(
    rng: Generator | None,
    x: Ints = (2, 4, 5, 6),
    weight: Ints = (3, 4, 3, 3),
    out: Ints = (2, 3, 3, 4),
    *,
    stride: Ints | None = None,
    padding: Ints | None = None,
    dilation: Ints | None = None,
    output_padding: Ints | None = None,
    groups: int = 1,
    dtypes: Sequence[DType | None] = (F32, F32, F32, F32),
    mode: int = 1,
) -> list[object]:
    """An `output_padding` makes it transposed. `dtypes` are of input, weight, bias and output."""
    ones, zeros = (1,) * (len(x) - 2), (0,) * (len(x) - 2)
    *inputs, output = (
        None if dtype is None else tensor(rng, dtype, shape)
        for dtype, shape in zip(dtypes, (x, weight, out[1:2], out), strict=True)
    )
    arrays = stride or ones, padding or zeros, dilation or ones
    return [*inputs, *arrays, output_padding is not None, output_padding, groups, output, mode]


def _shapes(rng: Generator, chip: Chip) -> Iterator[tuple[str, list[object]]]:
    new = partial(call, rng)
    half = floats_of(chip)[-1]
    halves = partial(new, dtypes=(half, half, None, half))
    yield "3 x 3", new((2, 30, 7, 9), (13, 30, 3, 3), (2, 13, 7, 9), padding=(1, 1))
    yield "1 x 1", halves((2, 5, 17, 19), (7, 5, 1, 1), (2, 7, 17, 19))
    yield "strided", halves((1, 3, 12, 15), (5, 3, 3, 2), (1, 5, 5, 5), stride=(2, 3))
    uneven = partial(new, padding=(0, 2, 3, 1), dilation=(2, 1), groups=2)
    yield "four pads", uneven((1, 4, 6, 5), (6, 2, 2, 3), (1, 6, 6, 7))
    yield "line", new((2, 3, 70), (4, 3, 5), (2, 4, 35), stride=(2,), padding=(1, 2))
    yield "long kernel", new((1, 2, 310), (2, 2, 300), (1, 2, 11))
    yield "depthwise", new((2, 19, 9, 17), (19, 1, 3, 3), (2, 19, 9, 17), padding=(1, 1), groups=19)
    yield "multiplier", halves((1, 3, 40), (6, 1, 4), (1, 6, 13), stride=(3,), groups=3)
    yield (
        "only padding",
        new((1, 2, 1, 1), (2, 2, 1, 1), (1, 2, 2, 2), stride=(4, 4), padding=(2, 2)),
    )
    yield "no images", new((0, 4, 5, 6), out=(0, 3, 3, 4))
    up = partial(new, stride=(2, 3), padding=(1, 0), output_padding=(1, 2), groups=2)
    yield "transposed", up((2, 6, 4, 5), (6, 2, 4, 2), (2, 4, 9, 16))
    spread = partial(halves, stride=(4,), dilation=(6,), padding=(3,), output_padding=(5,))
    yield "transposed line", spread((1, 3, 70), (3, 2, 5), (1, 2, 300))
    alone = partial(new, stride=(2, 1), output_padding=(0, 0), groups=3)
    yield "transposed depthwise", alone((1, 3, 4, 5), (3, 1, 3, 2), (1, 3, 9, 6))
    if chip is Chip.A950:
        yield "large", new((1, 8, 50, 52), (20, 8, 3, 3), (1, 20, 48, 50))


def samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    for name, arguments in _shapes(rng, chip):
        yield Sample(name, arguments)
    dtypes = floats_of(chip)
    usual = [(F32, F32, F32, mode) for mode in ((1, 2) if chip is Chip.A310P else range(5))]
    others = [(dtypes[-1], dtypes[-1], F32, mode) for mode in (1, 2)]
    for turn, (x, weight, out, mode) in enumerate([*usual, *others, *mixtures(chip, 19)]):
        if mode < 0:
            continue
        typed = partial(call, rng, dtypes=(x, weight, dtypes[turn % 2], out), mode=mode)
        name = f"{turn}: {x} by {weight} to {out}, mode {mode}"
        yield Sample(name, typed((1, 2, 6), (3, 2, 2), (1, 3, 5)))
        if out is F32:
            yield Sample(
                f"{name}, transposed", typed((1, 2, 6), (2, 3, 2), (1, 3, 7), output_padding=(0,))
            )


def refusals(chip: Chip) -> Iterator[Refusal]:
    new = partial(call, None)
    up = partial(new, (1, 2, 6), (2, 3, 2), (1, 3, 7), output_padding=(0,))
    yield Refusal("null", replaced(new(), WEIGHT, None), "weight is null", NULL)
    yield Refusal("null outputPadding", replaced(up(), OUTPUT_PADDING, None), "outputPadding", NULL)
    lacking = BF16 if chip is Chip.A310P else DType.DOUBLE
    yield Refusal("dtype", new(dtypes=(F16, F16, lacking, F16)), "bias is")
    for mode in -1, 5, *[0, 3] * (chip is Chip.A310P):
        yield Refusal(f"mode {mode}", new(mode=mode), f"cubeMathType is {mode}")
    for at, shape in (INPUT, (2, 4, 5, 6)), (WEIGHT, (3, 4, 3, 3)), (OUTPUT, (2, 3, 3, 4)):
        yield Refusal(
            f"ND at {at}", replaced(new(), at, blank(F32, shape, Format.ND)), "tag it NCHW"
        )
    yield Refusal("no batch", new((4, 5, 6)), "expected rank 3")
    yield Refusal("one stride", new(stride=(1,)), "stride is [1]")
    yield Refusal("dilation", new(dilation=(1, 0)), "dilation is [1, 0]")
    yield Refusal("negative padding", new(padding=(0, -1)), "padding is [0, -1]")
    yield Refusal("huge padding", new(padding=(2**30, 0)), "positions")
    yield Refusal("groups", new(groups=2), "groups is 2")
    yield Refusal("channels", new(weight=(3, 2, 3, 3)), "input has 4 channels")
    yield Refusal("large kernel", new(weight=(3, 4, 6, 3)), "reaches over 6")
    yield Refusal("output", new(out=(2, 3, 5, 6)), "[2, 3, 3, 4]")
    yield Refusal("bias", replaced(new(), BIAS, blank(F32, (4,))), "bias has shape")
    yield Refusal("no channels", new((2, 0, 5, 6), (3, 0, 3, 3)), "is empty")
    yield Refusal("outputPadding", up(output_padding=(1,)), "outputPadding holds 1")
    yield Refusal("two pads, transposed", up(padding=(0, 0)), "padding is [0, 0]")
    if chip is not Chip.A950:
        long = new((1, 1, 1), (1, 1, 257), (1, 1, 257), output_padding=(0,))
        yield Refusal("long kernel, transposed", long, "255")
    cube = 1, 1, 2, 2, 2
    yield Refusal("rank 5", new(cube, cube, (1,) * 5), "three dimensions", UNIMPLEMENTED)


register(Record(Convolution, convolution, samples, refusals))
