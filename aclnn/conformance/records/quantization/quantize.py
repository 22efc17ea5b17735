from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from aclnn.conformance.inputs import edge_values, random_scales, random_values
from aclnn.conformance.placement import Strided
from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.terms import BF16, F16, F32, I8, I32, blank
from aclnn.ops.dtypes import ANY_FLOAT
from aclnn.ops.quantization.quantize import QUANTIZED, ZERO_POINT, Quantize
from aclnn.reference.quantization.quantize import quantize
from aclnn.reference.values import Values
from executor import Chip, DType, Format
from executor.status import PARAM_NULLPTR

# Each way that channels can lie: short and long runs, short and long periods, several threads.
_SHAPES_AND_AXES = [
    ((), 0), ((1,), 0), ((7,), -1), ((5, 3), 1), ((700, 3), 1), ((3, 300), 0), ((4, 5, 6), -2),
    ((2, 3, 257), 1), ((130, 1031), 1), ((523, 259), 0), ((2, 40001), 1), ((9001, 9), 0),
    ((2, 1, 3, 1, 2, 2, 1, 3), 4), ((0, 4), 1), ((4, 0), 1),
]  # fmt: skip


def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    def sample(
        name: str, x: Values, scales: Values, zeros: Values | None, y: DType, axis: int
    ) -> Sample:
        return Sample(name, [x, scales, zeros, y, axis, blank(y, x.shape)])

    one = Values.of(F32, [1])
    for source, y in product(ANY_FLOAT[chip], QUANTIZED[chip]):
        yield sample(f"edges-{source}-{y}", edge_values(source), one, None, y, 0)
    edges = edge_values(F32)
    square = Values(F32, np.tile(edges.codes, (edges.codes.size, 1)))
    for y in QUANTIZED[chip]:
        yield sample(f"edge-scales-{y}", square, edges, None, y, 0)

    for index, (shape, axis) in enumerate(_SHAPES_AND_AXES):
        source, y = (
            ANY_FLOAT[chip][index % len(ANY_FLOAT[chip])],
            QUANTIZED[chip][index % len(QUANTIZED[chip])],
        )
        count = shape[axis] if shape else 1
        zeros = Values.of(I8, rng.integers(-9, 9, count)) if index % 4 else None
        x, scales = random_values(rng, source, shape), random_scales(rng, F32, [count])
        yield sample(f"{_name(shape)}-axis{axis}-{source}-{y}", x, scales, zeros, y, axis)

    for zero_type in ZERO_POINT[chip]:
        for real in [BF16] if zero_type is BF16 else [F32, F16]:
            x, scales = random_values(rng, real, (6, 37)), random_scales(rng, real, [37])
            zeros = random_values(rng, zero_type, [37], spread=9)
            yield sample(f"{real}-scales-{zero_type}-zero-points", x, scales, zeros, I32, 1)

    for axis in -99, -3, 99:
        x = random_values(rng, F32, (3, 5))
        yield sample(
            f"one-scale-axis{axis}", x, Values.of(F16, [-0.75]), Values.of(I32, [3]), I8, axis
        )
    row = random_values(rng, F32, [33]).codes
    broadcast = Strided(F32, np.broadcast_to(row, (5, 33)), strides=(0, 1))
    yield sample("broadcast", broadcast, random_scales(rng, F32, [5]), None, I8, 0)
    labelled = replace(random_values(rng, F16, (1, 2, 3, 4)), format=Format.NCHW)
    yield sample("nchw", labelled, random_scales(rng, F32, [2]), None, I8, 1)


def _name(shape: Sequence[int]) -> str:
    return "x".join(map(str, shape)) or "scalar"


def refusals(chip: Chip) -> Iterator[Refusal]:
    good = {"x": blank(F32, (4, 8)), "scales": blank(F32, [8]), "zero_points": None}
    valid = {**good, "dtype": I8, "axis": 1, "out": blank(I8, (4, 8))}

    def refusal(name: str, mentions: str, **changes: object) -> Refusal:
        return Refusal(name, arguments_of(Quantize, **{**valid, **changes}), mentions)

    for field in "x", "scales", "out":
        null = refusal(f"null-{field}", f"{field} is null", **{field: None})
        yield replace(null, status=PARAM_NULLPTR)
    yield refusal("rank-9", "has rank 9", x=blank(F32, [1] * 9), out=blank(I8, [1] * 9))
    yield refusal("out-shape", "out has shape [8, 4]; expected [4, 8]", out=blank(I8, (8, 4)))
    yield refusal("scalar-scales", "scales [] has rank 0", scales=blank(F32, ()))
    yield refusal("matrix-scales", "scales [1, 8] has rank 2", scales=blank(F32, (1, 8)))
    yield refusal("one-zero-point", "zeroPoints has shape [1]", zero_points=blank(I8, [1]))
    yield refusal("axis-above", "axis is 2; expected -2 to 1", axis=2)
    yield refusal("axis-below", "axis is -3", axis=-3)
    yield refusal("scales-length", "expected 1, or 8 to match axis 1", scales=blank(F32, [5]))
    yield refusal("empty-scales", "scales has 0 elements", scales=blank(F32, [0]))
    yield refusal("scalar-x", "x has no axes", x=blank(F32, ()), out=blank(I8, ()))
    yield refusal("x-dtype", "x is DOUBLE; expected FLOAT", x=blank(DType.DOUBLE, (4, 8)))
    yield refusal("scales-dtype", "scales is INT32", scales=blank(I32, [8]))
    yield refusal("float16-zero-points", "zeroPoints is FLOAT16", zero_points=blank(F16, [8]))
    yield refusal("int4", "dtype is INT4", dtype=DType.INT4, out=blank(DType.INT4, (4, 8)))
    yield refusal("out-dtype", "out is FLOAT", out=blank(F32, (4, 8)))
    yield refusal("out-disagrees", "out is INT32; expected INT8", out=blank(I32, (4, 8)))
    yield refusal("bfloat16-scales-alone", "scales is BF16", scales=blank(BF16, [8]))
    yield refusal("bfloat16-zero-points-alone", "zeroPoints is BF16", zero_points=blank(BF16, [8]))
    blocked = replace(blank(F32, (4, 8)), format=Format.NC1HWC0)
    yield refusal("private-format", "blocked format NC1HWC0", x=blocked)
    if chip is not Chip.A950:
        hint, e4m3 = "Ascend950 would accept", DType.FLOAT8_E4M3FN
        yield refusal("fp8-needs-950", hint, dtype=e4m3, out=blank(e4m3, (4, 8)))
        yield refusal("float-zero-points-need-950", hint, zero_points=blank(F32, [8]))
    if chip is Chip.A310P:
        yield refusal("no-bfloat16", "x is BF16; expected FLOAT or FLOAT16", x=blank(BF16, (4, 8)))


register(Record(Quantize, quantize, samples, refusals, rounds_to=(I8, DType.UINT8, I32)))
