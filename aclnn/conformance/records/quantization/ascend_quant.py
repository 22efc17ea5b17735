from collections.abc import Iterator
from functools import partial
from itertools import cycle, product

import numpy as np

from aclnn.conformance.inputs import codes_for, edge_values, random_scales, random_values
from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.terms import F16, F32, I4, I8, I32, blank
from aclnn.ops.dtypes import ANY_FLOAT
from aclnn.ops.quantization.ascend_quant import AscendQuant, AscendQuantV3
from aclnn.ops.quantization.packing import QUANTIZED
from aclnn.reference.quantization.ascend_quant import ascend_quant, ascend_quant_v3
from aclnn.reference.values import Values
from executor import Chip, DType, Format, Spec
from executor.status import INNER_NULLPTR, NOT_IMPLEMENTED, PARAM_INVALID, PARAM_NULLPTR
from l0op.quantization.ascend_quant import round_modes

# The shapes of x and of scale, and the axis.
_LAST_AXIS = [
    ((8,), (1,), -1), ((8,), (8,), 0), ((5, 24), (1, 1), 1), ((2, 3, 40), (1, 1, 40), 2),
    ((67, 1032), (1032,), -1), ((2, 1, 3, 1, 2, 2, 1, 8), (8,), 7), ((0, 8), (8,), -1),
]  # fmt: skip
_SECOND_LAST_AXIS = [
    ((8, 8), (8,), -2), ((2, 3, 8), (1, 3, 1), 1), ((3, 264), (3, 1), 0), ((4201, 8), (4201,), 0),
]  # fmt: skip


def _fields(x: Values, scale: Values, y: DType, **changes: object) -> dict[str, object]:
    settings = {"offset": None, "sqrt_mode": False, "round_mode": "round", "axis": -1}
    return {
        "x": x,
        "scale": scale,
        "dst_type": y,
        "y": codes_for(y, x.shape),
        **settings,
        **changes,
    }


def samples(spec: type[Spec], chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    def sample(name: str, x: Values, scale: Values, y: DType, **changes: object) -> Sample:
        return Sample(name, arguments_of(spec, **_fields(x, scale, y, **changes)))

    sources, targets = cycle(ANY_FLOAT[chip]), cycle(QUANTIZED[chip])
    for y in QUANTIZED[chip]:
        for mode, source in product(round_modes(y), ANY_FLOAT[chip] if y is not I32 else [F32]):
            x = Values(source, np.tile(edge_values(source).codes, 4))
            yield sample(
                f"edges-{source}-{y}-{mode}", x, Values.of(source, [1]), y, round_mode=mode
            )
        edges = edge_values(F32)
        x = Values(F32, np.tile(edges.codes[:, None], (1, 4 * edges.codes.size)))
        scale = Values(F32, np.tile(edges.codes, 4))
        yield sample(f"edge-scales-sqrt-{y}", x, scale, y, sqrt_mode=True)

    layouts = _LAST_AXIS + _SECOND_LAST_AXIS * (spec is AscendQuantV3 and chip is not Chip.A310P)
    for index, (shape, scale_shape, axis) in enumerate(layouts):
        for source, y in dict.fromkeys([(next(sources), I8), (next(sources), next(targets))]):
            x = random_values(rng, source, shape, spread=2 if y in (I4, I32) else 30)
            scale = random_scales(rng, source, scale_shape)
            offset = random_values(rng, source, scale_shape, spread=2) if index % 3 else None
            name = f"{shape}-{scale_shape}-{source}-{y}"
            yield sample(name, x, scale, y, offset=offset, axis=axis, sqrt_mode=index % 2 == 1)

    for narrow in ANY_FLOAT[chip][1:]:
        scale, offset = (random_scales(rng, narrow, [37]) for _ in range(2))
        yield sample(f"{narrow}-scale", random_values(rng, F32, (3, 37)), scale, I8, offset=offset)
    if spec is AscendQuant:
        yield sample("scalar", Values.of(F32, 2.5), Values.of(F32, [3]), I8)
    if chip is Chip.A950:
        spread = rng.choice([-1, 1], 4096) * np.exp2(rng.uniform(-25, 17, 4096))
        x = Values.of(F32, np.concatenate([spread, np.exp2(np.arange(-25.0, 17))]))
        yield sample("every-exponent", x, Values.of(F32, [1]), DType.HIFLOAT8, round_mode="hybrid")


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    valid = _fields(blank(F16, (4, 8)), blank(F16, [8]), I8)

    def refusal(mentions: str, status: int = PARAM_INVALID, **changes: object) -> Refusal:
        return Refusal(mentions, arguments_of(spec, **{**valid, **changes}), mentions, status)

    def making(y: DType, mentions: str, shape: tuple[int, ...] = (4, 8), **more: object) -> Refusal:
        return refusal(mentions, PARAM_INVALID, dst_type=y, y=blank(y, shape), **more)

    for field in "x", "scale", "y":
        yield refusal(f"{field} is null", PARAM_NULLPTR, **{field: None})
    if chip not in spec.chips:
        yield refusal("does not have this API")
        return
    yield refusal("x is INT8", x=blank(I8, (4, 8)))
    yield making(DType.UINT8, "y is UINT8")
    yield refusal("scale is DOUBLE", x=blank(F32, (4, 8)), scale=blank(DType.DOUBLE, [8]))
    yield refusal("offset is FLOAT; expected FLOAT16, as scale", offset=blank(F32, [8]))
    yield refusal("scale is FLOAT; expected FLOAT16, as x", scale=blank(F32, [8]))
    yield refusal("dstType is INT4; expected INT8", dst_type=I4)
    yield making(I8, "y has shape [8, 4]", (8, 4))
    yield making(I8, "has rank 9", (1,) * 9, x=blank(F16, [1] * 9))
    yield refusal("scale has shape [4]", scale=blank(F16, [4]))
    yield refusal("scale has shape [4, 8]", scale=blank(F16, (4, 8)))
    yield refusal("offset has shape [1]", offset=blank(F16, [1]))
    for mode in None, "Round", "hybrid":
        yield refusal(f"roundMode is {mode or 'null'}; expected round, floor", round_mode=mode)
    odd_rank = INNER_NULLPTR if spec is AscendQuant else PARAM_INVALID
    yield refusal("[1, 1, 8]", odd_rank, scale=blank(F16, (1, 1, 8)))
    yield refusal("[1, 8]", odd_rank, offset=blank(F16, (1, 8)))
    if spec is AscendQuantV3:
        yield making(I8, "x [] has rank 0", (), x=blank(F16, ()))
        yield refusal("axis is 2", axis=2)
        yield making(I8, "axis is 0", (2, 4, 8), x=blank(F16, (2, 4, 8)), axis=0)
        yield making(I8, "axis is -2", (8,), x=blank(F16, [8]), axis=-2)
    if chip is Chip.A950:
        yield making(DType.FLOAT8_E5M2, "expected round for", round_mode="floor")
        yield making(DType.HIFLOAT8, "expected round or hybrid", round_mode="trunc")
    else:
        yield making(DType.HIFLOAT8, "y is HIFLOAT8")
    if chip is Chip.A310P:
        yield making(I4, "y is INT4")
        if spec is AscendQuantV3:
            yield refusal("axis is 0; expected -1 or 1", axis=0, scale=blank(F16, [4]))
        return
    yield making(I32, "expected [4, 1], since each INT32")
    yield making(I32, "multiple of 8", (4, 1), x=blank(F16, (4, 12)))
    yield making(I4, "multiple of 2", (4, 3), x=blank(F16, (4, 3)))
    if chip is Chip.A2:
        x = Values(F32, np.zeros((1, 16, 64), np.float32), Format.FRACTAL_NZ)
        blocked = _fields(x, Values.of(F32, [1]), I32)
        yield refusal("FRACTAL_NZ", NOT_IMPLEMENTED, **blocked)


for _spec, _reference in (AscendQuant, ascend_quant), (AscendQuantV3, ascend_quant_v3):
    _cases = partial(samples, _spec), partial(refusals, _spec)
    register(Record(_spec, _reference, *_cases, packs_int4=True))
