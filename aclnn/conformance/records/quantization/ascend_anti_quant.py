from collections.abc import Iterator
from itertools import cycle, product

import numpy as np

from aclnn.conformance.inputs import codes_for, edge_values, random_scales, random_values
from aclnn.conformance.placement import Strided
from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.terms import BF16, F16, F32, I4, I8, I32, blank
from aclnn.ops.quantization.ascend_anti_quant import RESULTS, SCALES, AscendAntiQuant
from aclnn.ops.quantization.packing import QUANTIZED, unpacked_shape
from aclnn.reference import formats
from aclnn.reference.quantization.ascend_quant import ascend_anti_quant
from aclnn.reference.values import Values
from executor import FLOAT8S, Chip, DType
from executor.status import INNER_NULLPTR, PARAM_INVALID, PARAM_NULLPTR

# The shapes of y and of scale.
_LAST_AXIS = [
    ((8,), (1,)),
    ((8, 8), (8,)),
    ((2, 3, 40), (40,)),
    ((67, 1032), (1032,)),
    ((0, 8), (8,)),
]
_ONLY_ON_950 = [((5, 24), ()), ((2, 3, 8), (1, 1, 8)), ((3, 264), (3,)), ((2, 8, 8), (1, 8, 1))]


def _sample(
    name: str, x: Values, scale: Values, offset: Values | None, y: DType, sqrt_mode: bool = False
) -> Sample:
    shape = unpacked_shape(x.shape) if x.dtype is I32 else x.shape
    return Sample(name, [x, scale, offset, y, sqrt_mode, blank(y, shape)])


def samples(chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    edges = edge_values(F32)
    for source, y in product(QUANTIZED[chip], RESULTS[chip]):
        every = formats.from_bytes(source, np.arange(256, dtype=np.uint8))
        yield _sample(f"codes-{source}-{y}", Values(source, every), Values.of(F32, [1]), None, y)
        if source is not I32:
            x = Values(source, np.tile(every[:256:3, None], (1, edges.codes.size)))
            yield _sample(f"edge-scales-{source}-{y}", x, edges, None, y, source not in FLOAT8S)

    sources, results, factors = cycle(QUANTIZED[chip]), cycle(RESULTS[chip]), cycle(SCALES[chip])
    for index, (shape, scale_shape) in enumerate(_LAST_AXIS + _ONLY_ON_950 * (chip is Chip.A950)):
        for turn, source in enumerate([I8, next(sources), next(sources)]):
            is_float = source in FLOAT8S
            factor = F32 if is_float or turn == 0 else next(factors)
            x = random_values(rng, source, codes_for(source, shape).shape)
            scale = random_scales(rng, factor, scale_shape)
            offset = random_values(rng, factor, scale_shape, spread=5) if index % 3 else None
            name, sqrt_mode = f"{shape}-{scale_shape}-{turn}-{source}", index % 2 and not is_float
            yield _sample(name, x, scale, offset, next(results), bool(sqrt_mode))
    for source in {Chip.A950: [I32], Chip.A2: [I8, I32], Chip.A310P: [I8]}[chip]:
        x = random_values(rng, source, ())
        yield _sample(f"scalar-{source}", x, random_scales(rng, F32, [1]), None, F16)


def refusals(chip: Chip) -> Iterator[Refusal]:
    tensors = {"x": blank(I8, (4, 8)), "scale": blank(F32, [8]), "y": blank(F16, (4, 8))}
    valid = {**tensors, "offset": None, "dst_type": F16, "sqrt_mode": False}

    def refusal(mentions: str, status: int = PARAM_INVALID, **changes: object) -> Refusal:
        arguments = arguments_of(AscendAntiQuant, **{**valid, **changes})
        return Refusal(mentions, arguments, mentions, status)

    for field in tensors:
        yield refusal(f"{field} is null", PARAM_NULLPTR, **{field: None})
    yield refusal("x is UINT8", x=blank(DType.UINT8, (4, 8)))
    yield refusal("y is FLOAT", y=blank(F32, (4, 8)), dst_type=F32)
    yield refusal("scale is FLOAT16", scale=blank(F16, [8]))
    yield refusal("offset is BF16; expected FLOAT, as scale", offset=blank(BF16, [8]))
    yield refusal("dstType is BF16; expected FLOAT16", dst_type=BF16)
    yield refusal("y has shape [8, 4]", y=blank(F16, (8, 4)))
    yield refusal("has rank 9", x=blank(I8, [1] * 9), y=blank(F16, [1] * 9))
    yield refusal("offset has shape [1]", offset=blank(F32, [1]))
    fp8 = blank(DType.FLOAT8_E4M3FN, (4, 8))
    if chip is Chip.A950:
        yield refusal("scale is BF16; expected FLOAT", x=fp8, scale=blank(BF16, [8]))
        yield refusal("sqrtMode is true", x=fp8, sqrt_mode=True)
        yield refusal("x [] has rank 0", x=blank(I8, ()), y=blank(F16, ()))
        yield refusal("at least one value", scale=blank(F32, [0]))
        yield refusal("of 1, 8 or 4", x=blank(I32, (4, 1)), scale=blank(F32, [5]))
        for shape in (5,), (4, 8), (1, 5), (1, 1, 8):
            yield refusal(f"{list(shape)}, which does not", INNER_NULLPTR, scale=blank(F32, shape))
    else:
        yield refusal("Ascend950 would accept", x=fp8)
        yield refusal("expected a last dimension of 1 or 8", scale=blank(F32, [4]))
        yield refusal("scale [1, 8] has rank 2", scale=blank(F32, (1, 8)))
    if chip is Chip.A310P:
        yield refusal("x is INT4", x=blank(I4, (4, 8)))
        yield refusal("y is BF16", y=blank(BF16, (4, 8)), dst_type=BF16)
        return
    yield refusal("expected [4, 64], since each INT32", x=blank(I32, (4, 8)))
    yield refusal("multiple of 2", x=blank(I4, (4, 3)), y=blank(F16, (4, 3)))
    yield refusal("is not contiguous", x=Strided.stepped(blank(I4, (4, 8))))


register(Record(AscendAntiQuant, ascend_anti_quant, samples, refusals))
