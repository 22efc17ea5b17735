"""Records of the two FakeQuant APIs."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from aclnn.conformance.inputs import edge_values, random_between, random_scales, random_values
from aclnn.conformance.record import register
from aclnn.conformance.records.quantization.common import LARGE, Fault, Fields, fault, record
from aclnn.conformance.records.terms import BF16, F16, F32, I8, I32, LATE, blank
from aclnn.ops.quantization.fake_quant import (
    FakeQuantPerChannelAffineCachemask,
    FakeQuantPerTensorAffineCachemask,
)
from aclnn.reference.quantization.fake_quant import per_channel, per_tensor
from aclnn.reference.values import Values
from executor import Chip, DType


def _call(x: Values, scale: Values, zero_point: Values, **changes: object) -> Fields:
    return {
        "x": x,
        "scale": scale,
        "zero_point": zero_point,
        "fake_quant_enabled": 1.0,
        "axis": 0,
        "quant_min": -100,
        "quant_max": 120,
        "out": blank(x.dtype, x.shape),
        "mask": blank(DType.BOOL, x.shape),
    } | changes


def _tensor_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    odd = Values.of(I32, [3])
    for dtype in F32, F16:
        yield f"edges-{dtype}", _call(edge_values(dtype), Values.of(dtype, [[1]]), odd)
    # 45.5 / 7 is a tie, and 45.5 * (1 / 7) is not.
    for shape in (1, 40), (40, 1):
        ties = Values.of(F32, (np.arange(40) * 7 + 3.5).reshape(shape))
        yield f"ties-{shape}", _call(ties, Values.of(F16, 7), odd)
    halves = Values.of(F16, np.arange(2040, 2056, 2))
    yield "mask in float16", _call(halves, Values.of(F16, [1]), odd, quant_max=2052)
    x, scale = random_values(rng, F16, (3, 5)), random_scales(rng, F32, [1])
    for enabled in 0.5, 1.0:
        yield (
            f"cast-{enabled}",
            _call(x, scale, odd, fake_quant_enabled=enabled, out=blank(F32, x.shape)),
        )
    for sizes in (), (0, 3):
        yield f"{sizes}", _call(random_values(rng, F32, sizes), scale, odd)


def _channel_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    for shape, axis, dtype, zeros in (
        ((), -1, F32, I32),
        ((3, 70), 0, F16, F16),
        ((2, 5, 3), -2, F32, F32),
        ((9, 1), 1, F16, I32),
        ((0, 3), 1, F16, I32),
        (LARGE, -1, F32, I32),
    ):
        count = [shape[axis] if shape else 1]
        scale, zero_point = (
            random_scales(rng, dtype, count),
            random_between(rng, zeros, count, -9, 9),
        )
        yield f"{shape}", _call(random_values(rng, dtype, shape), scale, zero_point, axis=axis)


def _faults(chip: Chip) -> Iterator[Fault]:
    yield fault("mask is null", LATE, mask=None)
    yield fault("self is BF16", x=blank(BF16, (1, 4)))
    yield fault("zeroPoint is INT8", zero_point=blank(I8, [1]))
    yield fault("mask is UINT8", mask=blank(DType.UINT8, (1, 4)))
    yield fault("out has shape", out=blank(F32, [4]))
    yield fault("quantMin is 121", quant_min=121)
    yield fault("scale has", scale=blank(F32, [4]))
    yield fault("zeroPoint is FLOAT;", zero_point=blank(F32, [1]), fake_quant_enabled=1.0)
    yield fault("zeroPoint is FLOAT16", LATE, zero_point=blank(F16, [1]), axis=0)
    yield fault("axis is 2", axis=2)


_valid = _call(blank(F32, (1, 4)), blank(F32, [1]), blank(I32, [1]))
register(
    record(FakeQuantPerTensorAffineCachemask, per_tensor, _tensor_calls, _valid, _faults, LATE)
)
register(
    record(FakeQuantPerChannelAffineCachemask, per_channel, _channel_calls, _valid, _faults, LATE)
)
