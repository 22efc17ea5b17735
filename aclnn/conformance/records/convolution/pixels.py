"""Records of Im2col and UpsampleNearest2d."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from numpy.random import Generator

from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import floats_of
from aclnn.conformance.records.convolution.tensors import blank, replaced, tensor
from aclnn.conformance.records.terms import F16, F32, NULL
from aclnn.ops.convolution.pixels import Im2col, UpsampleNearest2d, UpsampleNearest2dV2
from aclnn.reference.convolution import pixels
from executor import Chip, DType, Format

_ON_950 = "DOUBLE BOOL INT8 UINT8 INT16 UINT16 INT32 UINT32 INT64 UINT64 COMPLEX32 COMPLEX64"


def im2col_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    others = [DType[name] for name in _ON_950.split()] * (chip is Chip.A950)
    for dtype in floats_of(chip) + others:
        x, out = tensor(rng, dtype, (2, 3, 5, 6)), blank(dtype, (2, 18, 9))
        yield Sample(f"{dtype}", [x, (2, 3), (2, 1), (0, 1), (1, 2), out])
    x = tensor(rng, F32, (3, 4, 40))
    yield Sample("no batch, cast", [x, (2, 2), (1, 1), (0, 0), (1, 1), blank(F16, (12, 117))])
    yield Sample("wide padding", [x, (1, 3), (1, 1), (2, 5), (3, 7), blank(F32, (9, 21))])
    empty = blank(F32, (0, 1, 2, 2))
    yield Sample("no images", [empty, (2, 2), (1, 1), (0, 0), (1, 1), blank(F32, (0, 4, 1))])


def im2col_refusals(chip: Chip) -> Iterator[Refusal]:
    call = [blank(F16, (2, 3, 4)), (2, 2), (1, 1), (0, 0), (1, 1), blank(F16, (8, 6))]
    lacking = DType.COMPLEX128 if chip is Chip.A950 else DType.INT32
    yield Refusal("null", replaced(call, 4, None), "stride is null", NULL)
    yield Refusal("dtype", replaced(call, 0, blank(lacking, (2, 3, 4))), f"self is {lacking}")
    yield Refusal("no channels", replaced(call, 0, blank(F16, (0, 3, 4))), "only its batch")
    yield Refusal("one entry", replaced(call, 1, (2,)), "kernelSize is [2]")
    yield Refusal("negative padding", replaced(call, 3, (0, -1)), "padding is [0, -1]")
    yield Refusal("no window", replaced(call, 2, (3, 1)), "reaches over 4")
    yield Refusal("out", replaced(call, 5, blank(F16, (1, 8, 6))), "expected [8, 6]")


def upsample_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    dtypes = cycle([*floats_of(chip), DType.DOUBLE, DType.UINT8])
    # In exact arithmetic, 14 to 46 would take another pixel at position 23.
    for size in (6, 28), (2, 5), (7, 46), (3, 14), (1, 1), (100, 90):
        x = tensor(rng, next(dtypes), (2, 3, 3, 14))
        yield Sample(f"to {size}", [x, size, blank(x.dtype, (2, 3, *size))])
    x = tensor(rng, F16, (2, 3, 4, 5), Format.NHWC)
    yield Sample("channels last", [x, (7, 6), blank(F16, (2, 7, 6, 5), Format.NHWC)])
    yield Sample("no images", [blank(F32, (0, 1, 2, 2)), (3, 3), blank(F32, (0, 1, 3, 3))])


def upsample_refusals(chip: Chip) -> Iterator[Refusal]:
    x, out = blank(F16, (1, 2, 3, 4)), blank(F16, (1, 2, 6, 8))
    yield Refusal("null", [x, None, out], "outputSize is null", NULL)
    yield Refusal("dtype", [blank(DType.INT8, x.shape), (6, 8), out], "self is INT8")
    yield Refusal("dtype of out", [x, (6, 8), blank(F32, out.shape)], "out is FLOAT")
    yield Refusal("rank", [blank(F16, (2, 3, 4)), (6, 8), out], "rank 3")
    yield Refusal("ND", [blank(F16, x.shape, Format.ND), (6, 8), out], "NCHW or NHWC")
    yield Refusal("two tags", [x, (6, 8), blank(F16, out.shape, Format.NHWC)], "out has format")
    yield Refusal("to nothing", [x, (0, 8), out], "outputSize is [0, 8]")
    yield Refusal("out", [x, (6, 9), out], "[1, 2, 6, 9]")


def scaled_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    for dtype, size, scales in (
        (F32, (8, 18), (1.7, 1.3)),
        (F16, (5, 28), (1.1, 2.05)),
        (F32, (10, 119), (2.1, 8.5)),
        (F32, (8, 18), (1.7, 0.0)),
        (DType.UINT8, (8, 18), (1.7, 1.3)),
    ):
        x, out = tensor(rng, dtype, (1, 2, 5, 14)), blank(dtype, (1, 2, *size))
        yield Sample(f"{dtype} by {scales}", [x, size, *scales, out])


def scaled_refusals(chip: Chip) -> Iterator[Refusal]:
    for each in upsample_refusals(chip):
        yield replace(each, arguments=[*each.arguments[:2], 2.0, 2.0, each.arguments[2]])


for _spec, _reference, _samples, _refusals in (
    (Im2col, pixels.im2col, im2col_samples, im2col_refusals),
    (UpsampleNearest2d, pixels.upsample_nearest, upsample_samples, upsample_refusals),
    (UpsampleNearest2dV2, pixels.upsample_nearest, scaled_samples, scaled_refusals),
):
    register(Record(_spec, _reference, _samples, _refusals, rounds_to=()))
