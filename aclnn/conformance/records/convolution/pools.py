"""Records of the pools. Each output's size is written out."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np
from numpy.random import Generator

from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import floats_of
from aclnn.conformance.records.convolution.tensors import blank, replaced, tensor
from aclnn.conformance.records.terms import BF16, F16, F32, NULL, UNIMPLEMENTED
from aclnn.ops.convolution import average, maximum
from aclnn.reference.convolution import pools
from aclnn.reference.values import Values
from executor import Chip, DType, Format

#: The input's shape, the kernel, the stride, the padding, the ceil mode, and the output's plane.
WINDOWS = (
    ((2, 3, 7, 9), (3,), (2,), (1,), False, (4, 5)),
    ((3, 7, 10), (2, 3), (), (0,), True, (4, 4)),
    # The ceil mode drops a last window that would start in the padding.
    ((1, 2, 5, 6), (2, 3), (2, 2), (1, 1), True, (3, 4)),
    ((1, 2, 4, 5), (4, 5), (1,), (0, 0), False, (1, 1)),
    ((2, 6, 40), (1,), (5, 2), (0,), False, (2, 20)),
    ((0, 2, 4, 4), (2,), (2,), (0,), False, (2, 2)),
    ((1, 5, 70, 61), (3, 2), (2, 1), (1, 0), False, (35, 60)),
)
X, OUT = blank(F16, (1, 2, 4, 6)), blank(F16, (1, 2, 2, 3))


def _result(x: Values, plane: Sequence[int], dtype: DType | None = None) -> Values:
    return blank(x.dtype if dtype is None else dtype, (*x.shape[:-2], *plane), x.format)


def _awkward(rng: Generator, dtype: DType) -> Values:
    """Ties, both zeros, and what is not finite, in a 6 x 8 plane."""
    numbers = [-np.inf] * 5 + [-1, -0.0, 0, 0, 1, np.inf, np.nan]
    return Values(dtype, Values.of(dtype, rng.choice(numbers, (1, 4, 6, 8))).codes, Format.NCHW)


def _refusals(call: Sequence[object], out_at: int) -> Iterator[Refusal]:
    """What every pool refuses. `call` is a good one, of a tensor like X."""
    x, out = call[0], call[out_at]
    assert isinstance(x, Values) and isinstance(out, Values)
    yield Refusal("null", replaced(call, 1, None), "is null", NULL)
    yield Refusal("dtype", replaced(call, 0, blank(DType.DOUBLE, x.shape)), "self is DOUBLE")
    yield Refusal("rank", replaced(call, 0, blank(x.dtype, (4, 6))), "rank 2")
    yield Refusal("no channels", replaced(call, 0, blank(x.dtype, (1, 0, 4, 6))), "only its batch")
    yield Refusal("three entries", replaced(call, 1, (2, 2, 2)), "is [2, 2, 2]")
    for name, wrong, mentions in (
        ("dtype", blank(DType.DOUBLE, out.shape), "out is DOUBLE"),
        ("shape", blank(x.dtype, x.shape), "[1, 2, 2, 3]"),
        ("format", blank(x.dtype, out.shape, Format.ND), "out has format ND"),
    ):
        yield Refusal(f"{name} of out", replaced(call, out_at, wrong), mentions)


def avg_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    usual = 2 if chip is Chip.A310P else 0
    for turn, ((shape, *window, plane), dtype) in enumerate(zip(WINDOWS, cycle(floats_of(chip)))):
        x = tensor(rng, dtype, shape)
        for counts, divisor in (True, 0), (False, -7 * (turn % 3 == 1)):
            arguments = [x, *window, counts, divisor, usual, _result(x, plane)]
            yield Sample(f"{shape}, counting padding: {counts}", arguments)
    for shape, *window, plane in WINDOWS[:5]:
        x = tensor(rng, F32, shape)
        yield Sample(f"{shape} in mode 2", [x, *window, True, 0, 2, _result(x, plane)])
    x = _awkward(rng, F32)
    yield Sample("awkward", [x, (2,), (), (0,), True, True, 0, 1, _result(x, (3, 4))])


def avg_refusals(chip: Chip) -> Iterator[Refusal]:
    call = [X, (2,), (), (0,), False, True, 0, 0, OUT]
    yield from _refusals(call, 8)
    yield Refusal("ND", replaced(call, 0, blank(F16, X.shape, Format.ND)), "tag it NCHW")
    yield Refusal("padding", replaced(call, 3, (2,)), "half the kernel")
    yield Refusal("large kernel", replaced(call, 1, (5,)), "reaches over 5")
    yield Refusal("mode", replaced(call, 7, 5), "cubeMathType is 5")
    for mode in {Chip.A2: (1, 3, 4), Chip.A310P: (0, 3)}.get(chip, ()):
        wide = [blank(F32, X.shape), *call[1:7], mode, blank(F32, OUT.shape)]
        yield Refusal(f"FLOAT in mode {mode}", wide, "pool of FLOAT")


def adaptive_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    planes = [(1, 1), (3, 4), (5, 6), (9, 7), (4, 7), (2, 2), (9, 50)]
    for (shape, *_), plane, dtype in zip(WINDOWS, planes, cycle(floats_of(chip))):
        x = tensor(rng, dtype, shape)
        yield Sample(f"{shape} to {plane}", [x, plane, _result(x, plane)])
    if chip is Chip.A950:
        yield Sample("to nothing", [X, (0, 2), _result(X, (0, 2))])


def adaptive_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from _refusals([X, (2, 3), OUT], 2)
    yield Refusal("ND", [blank(F16, X.shape, Format.ND), (2, 3), OUT], "tag it NCHW")
    if chip is not Chip.A950:
        yield Refusal("to nothing", [X, (0, 2), _result(X, (0, 2))], "outputSize is [0, 2]")


def max_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    dtypes = {Chip.A310P: [F16], Chip.A2: [F32, F16]}.get(chip, [F32, F16, BF16])
    for (shape, kernel, stride, pads, ceil, plane), dtype in zip(WINDOWS, cycle(dtypes)):
        x = tensor(rng, dtype, shape, Format.ND)
        yield Sample(
            f"{shape}", [x, kernel, stride or kernel, 0, pads, (1,), int(ceil), _result(x, plane)]
        )
    integers = [DType[name] for name in ("INT8", "UINT8", "INT16", "UINT16", "INT32", "INT64")]
    for dtype in dtypes + integers * (chip is Chip.A950):
        x = tensor(rng, dtype, (2, 4, 5)) if dtype in integers else _awkward(rng, dtype)
        # The first row of windows holds nothing but padding.
        plane = x.shape[-2] + 1, x.shape[-1] - 1
        yield Sample(
            f"four pads, {dtype}", [x, (2, 3), (), 0, (2, 0, 0, 1), (), 0, _result(x, plane)]
        )


def max_refusals(chip: Chip) -> Iterator[Refusal]:
    call = [X, (2,), (2,), 0, (), (), 0, OUT]
    yield from _refusals(call, 7)
    yield Refusal("autoPad", replaced(call, 3, 1), "autoPad is 1")
    yield Refusal("pads", replaced(call, 4, (2, 0, 1, 0)), "add up")
    yield Refusal("dilations", replaced(call, 5, (1, 2)), "only ones")
    for dtype in {Chip.A2: [BF16, DType.INT32], Chip.A310P: [F32]}.get(chip, []):
        yield Refusal(f"{dtype}", replaced(call, 0, blank(dtype, X.shape)), f"self is {dtype}")


def _mask_for(out: Values, taps: int) -> Values:
    rows = (out.shape[-2] * out.shape[-1] + 15) // 16 + 1
    return _result(out, (taps, 32 * rows), DType.INT8)


def position_samples(as_mask: bool, chip: Chip, rng: Generator) -> Iterator[Sample]:
    dtypes = cycle([F32] if chip is Chip.A310P else floats_of(chip))
    cases: list[Sequence[Any]] = [
        (tensor(rng, next(dtypes), shape), *window) for shape, *window in WINDOWS
    ]
    cases.append((_awkward(rng, F32), (2,), (1,), (0,), False, (5, 7)))
    for turn, (x, kernel, stride, padding, ceil, plane) in enumerate(cases):
        out, indices = _result(x, plane), _result(x, plane, (DType.INT32, DType.INT64)[turn % 2])
        indices = _mask_for(out, kernel[0] * kernel[-1]) if as_mask else indices
        yield Sample(f"{x.shape}", [x, kernel, stride, padding, (1,), ceil, out, indices])
    if chip is Chip.A950:
        x = tensor(rng, F16, (2, 7, 9))
        results = _result(x, (5, 3)), _result(x, (5, 3), DType.INT64)
        yield Sample("dilated", [x, (3,), (1, 2), (1,), (2, 3), False, *results])


def position_refusals(as_mask: bool, chip: Chip) -> Iterator[Refusal]:
    x, out = blank(F32, X.shape), blank(F32, OUT.shape)
    indices = _mask_for(out, 4) if as_mask else blank(DType.INT32, out.shape)
    call = [x, (2,), (), (0,), (1,), False, out, indices]
    if chip is (Chip.A950 if as_mask else Chip.A310P):
        yield Refusal("chip", call, str(chip))
        return
    yield from _refusals(call, 6)
    yield Refusal("padding", replaced(call, 3, (2,)), "half the kernel")
    yield Refusal("dtype of indices", replaced(call, 7, out), "indices is FLOAT")
    yield Refusal("shape of indices", replaced(call, 7, blank(indices.dtype, (9,))), "indices has")
    if chip is not Chip.A950:
        yield Refusal("dilation", replaced(call, 4, (2,)), "only ones")
    if not as_mask:
        last = replaced(call, 0, blank(F32, x.shape, Format.NHWC))
        yield Refusal("channels last", last, "NHWC", UNIMPLEMENTED)


register(Record(average.AvgPool2d, pools.avg_pool, avg_samples, avg_refusals))
register(
    Record(average.AdaptiveAvgPool2d, pools.adaptive_avg_pool, adaptive_samples, adaptive_refusals)
)
register(Record(maximum.MaxPool, pools.max_pool, max_samples, max_refusals, rounds_to=()))
for _spec, _as_mask in (maximum.MaxPool2dWithIndices, False), (maximum.MaxPool2dWithMask, True):
    _calls = partial(position_samples, _as_mask), partial(position_refusals, _as_mask)
    register(Record(_spec, pools.max_pool_with_positions, *_calls, rounds_to=()))
