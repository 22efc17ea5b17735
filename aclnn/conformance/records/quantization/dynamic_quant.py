from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, product

import numpy as np

from aclnn.conformance.inputs import codes_for, edge_values, random_scales, random_values
from aclnn.conformance.record import Record, Refusal, Sample, arguments_of, register
from aclnn.conformance.records.terms import BF16, F16, F32, I8, I32, blank
from aclnn.ops.quantization.dynamic_quant import (
    DynamicQuant,
    DynamicQuantV2,
    DynamicQuantV3,
    DynamicQuantV4,
)
from aclnn.ops.quantization.packing import QUANTIZED
from aclnn.reference.quantization import dynamic_quant as reference
from aclnn.reference.values import Values
from executor import Chip, DType, Spec
from executor.status import INNER, INNER_NULLPTR, PARAM_INVALID, PARAM_NULLPTR
from l0op.quantization.dynamic_quant import MODES, SOURCES, scale_shape

Fields = dict[str, object]


def _fields(
    x: Values,
    y: DType = I8,
    symmetric: bool = True,
    mode: str = "pertoken",
    smooth: Values | None = None,
    ends: Sequence[int] | None = None,
    top: float = 0.0,
) -> Fields:
    scale = blank(F32, scale_shape(x.shape, mode))
    return {
        "x": x,
        "smooth_scales_optional": smooth,
        "group_index_optional": None if ends is None else Values.of(I32, ends),
        "dst_type": y,
        "is_symmetrical": symmetric,
        "quant_mode": mode,
        "dst_type_max": top,
        "y_out": codes_for(y, x.shape),
        "scale_out": scale,
        "offset_out": None if symmetric else scale,
    }


def special_rows(dtype: DType, length: int) -> Values:
    """Each awkward value alone in a row, then first, in the middle and last among others."""
    edges = edge_values(dtype).floats()
    rows = np.empty((6, edges.size, length), np.float32)
    rows[0], rows[1], rows[2:5] = edges[:, None], 0, np.linspace(-3, 4, length)
    rows[1, :, 1] = rows[2, :, 0] = rows[3, :, length // 2] = rows[4, :, -1] = edges
    # With 127 as the largest, the scale is 1 and these are ties.
    rows[5] = np.arange(edges.size * length).reshape(-1, length) % 254 - 126.5
    rows[5, :, 0] = 127
    return Values.of(dtype, rows.reshape(-1, length))


def _row_cases(
    chip: Chip, rng: np.random.Generator, symmetric: bool
) -> Iterator[tuple[str, Fields]]:
    sources = cycle(SOURCES[chip])
    for y in QUANTIZED[chip]:
        for source in SOURCES[chip] if y is I8 else [next(sources)]:
            x = special_rows(source, 96 if y is I8 else 32)
            yield f"special-{source}-{y}", _fields(x, y, symmetric)
    if chip is Chip.A310P:
        for spread in 100, 1e-4:
            x = random_values(rng, F16, (2, 5, 160), spread)
            yield f"spread-{spread}", _fields(x, I8, symmetric)
        return
    shapes = [(3, 1), (2, 1, 3, 1, 2, 1, 2, 7), (4, 31), (4, 33), (2, 3, 65), (67, 1031)]
    for shape, smoothed in product(shapes, [False, True]):
        source = next(sources) if smoothed else BF16
        smooth = random_scales(rng, source, shape[-1:]) if smoothed else None
        x = random_values(rng, source, shape)
        yield f"{shape}-{smoothed}", _fields(x, I8, symmetric, smooth=smooth)
    x, smooth = random_values(rng, BF16, (5, 70)), random_scales(rng, BF16, [70])
    yield "ragged-int4", _fields(x, DType.INT4, symmetric, smooth=smooth)
    for shape in (0, 8), (3, 0):
        yield f"empty-{shape}", _fields(blank(F16, shape))


def _group_cases(rng: np.random.Generator, mode: str) -> Iterator[tuple[str, Fields]]:
    # The last two stop short of x's 12 rows, which the chip does not check.
    groupings = [[12], [0, 3, 3, 7, 12], [2, 5], [0, 0]]
    for index, ends in enumerate(groupings):
        x, smooth = random_values(rng, F16, (3, 4, 40)), random_scales(rng, F16, (len(ends), 40))
        yield f"groups-{ends}", _fields(x, [I8, I32][index % 2], index < 3, mode, smooth, ends)
    x, smooth = random_values(rng, BF16, (300, 264)), random_scales(rng, BF16, (1024, 264))
    ends = sorted(rng.integers(0, 300, 1024).tolist())
    yield "most-groups", _fields(x, I8, False, mode, smooth, ends)


def _mode_cases(rng: np.random.Generator) -> Iterator[tuple[str, Fields]]:
    targets = cycle(QUANTIZED[Chip.A950])
    for mode, symmetric in product(MODES[1:], [True, False]):
        for shape in (1, 8), (2, 3, 5, 24), (3, 7, 72), (2, 3, 1032):
            for source, smoothed in (F16, symmetric), (BF16, not symmetric):
                length = shape[-2 if mode == "perchannel" else -1]
                smooth = random_scales(rng, source, [length]) if smoothed else None
                x, y = random_values(rng, source, shape), next(targets)
                yield f"{mode}-{symmetric}-{shape}-{y}", _fields(x, y, symmetric, mode, smooth)
            next(targets)
        x = random_values(rng, BF16, (67, 1031))
        yield f"{mode}-{symmetric}-threads", _fields(x, I8, symmetric, mode)
        rows = special_rows(BF16, 8)
        columns = Values(BF16, rows.codes.T)
        yield f"{mode}-{symmetric}-special", _fields(columns, I8, symmetric, mode)
    yield from _group_cases(rng, "pertensor")


def _top_cases(rng: np.random.Generator) -> Iterator[tuple[str, Fields]]:
    for top, mode, symmetric in product([0, 1e-7, 15, 224.5, 32768], MODES, [True, False]):
        x = random_values(rng, F16, (3, 40))
        yield f"{top}-{mode}-{symmetric}", _fields(x, DType.HIFLOAT8, symmetric, mode, top=top)
    yield "only-for-hifloat8", _fields(random_values(rng, F16, (3, 40)), I8, top=15)


def samples(spec: type[Spec], chip: Chip, rng: np.random.Generator) -> Iterator[Sample]:
    """Each version is sampled on what it adds to the one before."""
    if spec is DynamicQuant:
        cases = [*_row_cases(chip, rng, symmetric=True)]
    elif spec is DynamicQuantV2:
        cases = [*_row_cases(chip, rng, symmetric=False)]
        cases += _group_cases(rng, "pertoken") if chip is not Chip.A310P else []
    else:
        cases = [*(_mode_cases if spec is DynamicQuantV3 else _top_cases)(rng)]
    for name, fields in cases:
        yield Sample(name, arguments_of(spec, **fields))


def refusals(spec: type[Spec], chip: Chip) -> Iterator[Refusal]:
    valid = _fields(blank(F16, (4, 32)))

    def refusal(mentions: str, status: int = PARAM_INVALID, **changes: object) -> Iterator[Refusal]:
        """Nothing for a version that lacks one of the changed arguments."""
        if changes.keys() <= spec.model_fields.keys():
            yield Refusal(mentions, arguments_of(spec, **{**valid, **changes}), mentions, status)

    if chip not in spec.chips:
        yield from refusal("Ascend950 would accept", INNER)
        yield from refusal("does not have this API", INNER, x=None)
        return
    for field, name in ("x", "x"), ("y_out", "yOut"), ("scale_out", "scaleOut"):
        yield from refusal(f"{name} is null", PARAM_NULLPTR, **{field: None})
    offset, ends, smooth = blank(F32, [4]), blank(I32, [2]), blank(F16, (2, 32))
    asymmetric: Fields = {"is_symmetrical": False} if "is_symmetrical" in spec.model_fields else {}

    def grouped(
        mentions: str, status: int, ends: Values, smooth: Values = smooth
    ) -> Iterator[Refusal]:
        return refusal(mentions, status, group_index_optional=ends, smooth_scales_optional=smooth)

    yield from refusal("offsetOut is given", is_symmetrical=True, offset_out=offset)
    yield from refusal("offsetOut is null", is_symmetrical=False)
    yield from refusal("quantMode is null", PARAM_NULLPTR, quant_mode=None)
    yield from refusal("quantMode is PerToken; expected pertoken", quant_mode="PerToken")
    yield from refusal("is perchannel", quant_mode="perchannel", group_index_optional=ends)
    yield from refusal("x is FLOAT; expected FLOAT16", x=blank(F32, (4, 32)))
    yield from refusal("is FLOAT; expected FLOAT16, as x", smooth_scales_optional=blank(F32, [32]))
    yield from grouped("groupIndexOptional is INT8", PARAM_INVALID, blank(I8, [2]))
    yield from refusal("yOut is UINT8", y_out=blank(DType.UINT8, (4, 32)))
    yield from refusal("scaleOut is FLOAT16", scale_out=blank(F16, [4]))
    yield from refusal("x [32] has rank 1", x=blank(F16, [32]))
    yield from refusal("has rank 9", x=blank(F16, [1] * 9))
    yield from grouped("[1, 2] has rank 2", PARAM_INVALID, blank(I32, (1, 2)))
    yield from refusal("one for each column", smooth_scales_optional=blank(F16, (1, 32)))
    yield from refusal(
        "[4], one for each row", quant_mode="perchannel", smooth_scales_optional=blank(F16, [32])
    )
    yield from refusal("yOut has shape [32, 4]", y_out=blank(I8, (32, 4)))
    yield from refusal("scaleOut has shape [4, 1]; expected [4]", scale_out=blank(F32, (4, 1)))
    yield from refusal("expected [1], for pertensor", quant_mode="pertensor")
    yield from refusal("expected [32], for perchannel", quant_mode="perchannel")
    for mentions, wrong in ("is FLOAT16", blank(F16, [4])), ("has shape [1]", blank(F32, [1])):
        changes: Fields = {"offset_out": wrong, **asymmetric}
        yield from refusal(f"offsetOut {mentions}", PARAM_INVALID, **changes)
    for top in -1.0, 32769.0:
        yield from refusal(f"dstTypeMax is {top:g}", INNER_NULLPTR, dst_type_max=top)
    if chip is not Chip.A950:
        yield from refusal("Ascend950 would accept", y_out=blank(DType.HIFLOAT8, (4, 32)))
    if chip is Chip.A310P:
        yield from refusal("x is BF16", x=blank(BF16, (4, 32)))
        yield from refusal("yOut is INT32", y_out=blank(I32, (4, 4)))
        ragged = blank(F16, (4, 40))
        yield from refusal("multiple of 32", INNER_NULLPTR, x=ragged, y_out=blank(I8, (4, 40)))
        return
    yield from refusal("expected [4, 4], since each INT32", y_out=blank(I32, (4, 32)))
    yield from refusal("multiple of 8", x=blank(F16, (4, 12)), y_out=blank(I32, (4, 1)))
    yield from refusal("multiple of 2", x=blank(F16, (4, 3)), y_out=blank(DType.INT4, (4, 3)))
    yield from grouped("expected contiguous INT32", INNER_NULLPTR, blank(DType.INT64, [2]))
    for count in 0, 1025:
        yield from grouped("1 to 1024", INNER_NULLPTR, blank(I32, [count]), blank(F16, (count, 32)))
    yield from grouped("expected shape [2, 32]", INNER_NULLPTR, ends, blank(F16, [32]))


for _spec, _reference in (
    (DynamicQuant, reference.dynamic_quant),
    (DynamicQuantV2, reference.dynamic_quant_v2),
    (DynamicQuantV3, reference.dynamic_quant_v3),
    (DynamicQuantV4, reference.dynamic_quant_v4),
):
    _cases = partial(samples, _spec), partial(refusals, _spec)
    register(Record(_spec, _reference, *_cases, packs_int4=True))
