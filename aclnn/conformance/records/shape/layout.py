from collections.abc import Iterator, Sequence
from math import prod

import numpy as np

from aclnn.conformance.placement import Stored, Strided
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.shape.calls import any_bits, tagged
from aclnn.conformance.records.terms import F16, F32, I8, I32, blank
from aclnn.ops.matmul import trans_matmul_weight
from aclnn.ops.shape import npu_format_cast, permute
from aclnn.reference import fractal_nz
from aclnn.reference.shape import layout
from aclnn.reference.values import Values
from executor import Chip, DType, Format
from executor.status import INNER_NULLPTR, NOT_IMPLEMENTED, PARAM_NULLPTR

NZ = Format.FRACTAL_NZ
_RAGGED = [(1, 2), (16, 32), (15, 30), (17, 34), (33, 66), (200, 1400)]
_BATCHED = [(3, 5, 40), (2, 1, 2, 1, 17, 6)]


def permute_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    cases: list[tuple[DType, Sequence[int], Sequence[int]]] = [
        (dtype, (9, 3, 11), (2, -2, 0)) for dtype in permute.DTYPES[chip]
    ]
    cases += [(F32, (), ()), (F32, (5,), (-1,)), (F16, (2, 0, 3), (2, 0, 1)), (I8, (4, 5), (0, 1))]
    cases += [(I8, (530, 521), (1, 0)), (F16, (2, 1, 3, 2, 2, 1, 2, 3), (7, 2, 0, 1, 6, 4, 5, 3))]
    for dtype, shape, dims in cases:
        out = blank(dtype, [shape[dim] for dim in dims])
        yield Sample(f"{dtype}-{list(shape)}", [any_bits(rng, dtype, shape), dims, out])


def permute_refusals(chip: Chip) -> Iterator[Refusal]:
    x, out, swap = blank(F32, (2, 3)), blank(F32, (3, 2)), (1, 0)
    yield Refusal("null-self", [None, swap, out], "self is null", PARAM_NULLPTR)
    yield Refusal("null-dims", [x, None, out], "dims is null", PARAM_NULLPTR)
    yield Refusal("int4", [blank(DType.INT4, (2, 2)), swap, out], "self is INT4")
    yield Refusal("out-dtype", [x, swap, blank(F16, (3, 2))], "out is FLOAT16")
    for dims in (0,), (0, 0), (1, -1), (0, 2), (-3, 0), (0, 1, 2):
        yield Refusal(f"dims-{dims}", [x, dims, out], f"dims is {list(dims)}")
    yield Refusal("rank-9", [blank(F32, [1] * 9), range(9), blank(F32, [1] * 9)], "has rank 9")
    yield Refusal("out-shape", [x, swap, x], "out has shape [2, 3]; expected [3, 2]")
    yield Refusal("empty-self", [blank(F32, (0, 3)), swap, out], "self is empty", INNER_NULLPTR)
    yield Refusal("blocked", [tagged(x), swap, out], "convert it to ND")
    if chip is Chip.A310P:
        square = blank(DType.BF16, (2, 2))
        yield Refusal("bfloat16", [square, swap, square], "self is BF16")


def format_cast_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    cases: list[tuple[DType, Sequence[int], Format]] = [
        (dtype, (2, 19, 70), NZ) for dtype in npu_format_cast.DTYPES[chip]
    ]
    cases += [(I8, shape, NZ) for shape in (*_RAGGED, *_BATCHED, (5, 1), (0, 4))]
    if chip is Chip.A950:
        cases += [(I32, (17, 40), Format.FRACTAL_NZ_C0_16), (F32, (3, 33), Format.FRACTAL_NZ_C0_32)]
    for dtype, shape, format in cases:
        x, out, name = any_bits(rng, dtype, shape), blank(dtype, shape), f"{dtype}-{list(shape)}"
        yield Sample(f"to-nz-{name}", [x, tagged(out, format)], strided=False)
        yield Sample(f"to-nd-{name}", [tagged(x, format), out], strided=False)
    if chip is Chip.A2:
        yield Sample("copy", [any_bits(rng, I8, (3, 20)), blank(I8, (3, 20))], strided=False)
    wide = Stored.within((2, 1, 16, 16), tagged(blank(I32, (3, 20))))
    yield Sample("c0-by-storage-shape", [any_bits(rng, I32, (3, 20)), wide], strided=False)


def format_cast_refusals(chip: Chip) -> Iterator[Refusal]:
    x = blank(I8, (4, 40))
    nz = tagged(x)
    yield Refusal("null-src", [None, nz], "srcTensor is null", INNER_NULLPTR)
    yield Refusal("null-dst", [x, None], "dstTensor is null", INNER_NULLPTR)
    if chip is Chip.A310P:
        yield Refusal("chip", [x, nz], "does not have this API")
        return
    yield Refusal("strided", [Strided.transposed(x), nz], "make it contiguous")
    yield Refusal("dtype", [blank(DType.INT64, (4, 40)), nz], "srcTensor is INT64")
    yield Refusal("two-dtypes", [blank(F16, (4, 40)), nz], "dstTensor is INT8")
    if chip is Chip.A950:
        yield Refusal("both-plain", [x, x], "the other FRACTAL_NZ")
    yield Refusal("both-blocked", [nz, nz], "the other FRACTAL_NZ")
    yield Refusal("rank-1", [blank(I8, [4]), nz], "has rank 1")
    short = Stored.within((1, 1, 16, 32), nz)
    yield Refusal("storage-shape", [x, short], "expected [2, 1, 16, 32]", INNER_NULLPTR)
    yield Refusal("small-dst", [nz, blank(I8, (4, 39))], "dstTensor has shape", INNER_NULLPTR)
    image = blank(F16, (1, 16, 2, 2))
    convolution = [tagged(image, Format.NCHW), tagged(image, Format.NC1HWC0)]
    yield Refusal("convolution", convolution, "does not implement", NOT_IMPLEMENTED)


def _with_room(values: Values) -> Values:
    stored = fractal_nz.blocked_shape(values.shape, fractal_nz.block_width(values.dtype))
    return Stored.within((prod(stored),), values)


def weight_samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    cases: list[tuple[DType, Sequence[int]]] = [
        (dtype, (19, 70)) for dtype in trans_matmul_weight.WEIGHTS[chip]
    ]
    cases += [(I8, shape) for shape in (*_RAGGED, *_BATCHED, (5, 1), (0, 4))]
    if chip is Chip.A2:
        cases += [(F16, shape) for shape in _BATCHED]
    for dtype, shape in cases:
        weight = _with_room(any_bits(rng, dtype, shape))
        yield Sample(f"{dtype}-{list(shape)}", [weight], strided=False)


def weight_refusals(chip: Chip) -> Iterator[Refusal]:
    weight = blank(I8, (4, 40))
    yield Refusal("null", [None], "mmWeightRef is null", PARAM_NULLPTR)
    yield Refusal("dtype", [blank(F32, (16, 16))], "mmWeightRef is FLOAT")
    yield Refusal("twice", [tagged(weight)], "converted already")
    yield Refusal("format", [tagged(weight, Format.NCL)], "has format NCL")
    yield Refusal("rank-1", [blank(I8, [4])], "has rank 1")
    yield Refusal("rank-7", [blank(I8, [1] * 7)], "has rank 7")
    yield Refusal("no-room", [weight], "bytes 0 to 1024 of a buffer of 160", python_only=True)
    if chip is not Chip.A2:
        yield Refusal("batches-need-a2", [blank(F16, (2, 16, 16))], "Ascend910B would")
    if chip is Chip.A310P:
        yield Refusal("bfloat16", [blank(DType.BF16, (16, 16))], "mmWeightRef is BF16")


register(Record(permute.Permute, layout.permute, permute_samples, permute_refusals))
register(
    Record(
        npu_format_cast.NpuFormatCast,
        layout.npu_format_cast,
        format_cast_samples,
        format_cast_refusals,
    )
)
register(
    Record(
        trans_matmul_weight.TransMatmulWeight,
        layout.trans_matmul_weight,
        weight_samples,
        weight_refusals,
    )
)
