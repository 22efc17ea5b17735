"""Records of DynamicBlockQuant, GroupQuant and FlatQuant."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle

from numpy.random import Generator

from aclnn.conformance.inputs import codes_for, random_scales, random_values
from aclnn.conformance.record import register
from aclnn.conformance.records.quantization.common import (
    LARGE,
    Fault,
    Fields,
    fault,
    mx_scales,
    record,
)
from aclnn.conformance.records.quantization.dynamic_quant import special_rows
from aclnn.conformance.records.terms import (
    BF16,
    E2M1,
    E4M3,
    E5M2,
    E8M0,
    F16,
    F32,
    HIF8,
    I4,
    I8,
    I32,
    I64,
    LATE,
    NULL,
    TILING,
    UNIMPLEMENTED,
    blank,
)
from aclnn.ops.quantization.block_quant import DynamicBlockQuant, DynamicBlockQuantV2, GroupQuant
from aclnn.ops.quantization.flat_quant import FlatQuant, FlatQuantV2
from aclnn.reference.quantization import block_quant as reference
from aclnn.reference.values import Values
from executor import Chip, DType


def _block_call(x: Values, y: DType = I8, rows: int = 1, columns: int = 128) -> Fields:
    *batch, m, n = x.shape
    return {
        "x": x,
        "min_scale": 0.0,
        "round_mode_optional": "round" if y is HIF8 else None,
        "dst_type": y,
        "row_block_size": rows,
        "col_block_size": columns,
        "dst_type_max": 0.0,
        "y_out": blank(y, x.shape),
        "scale_out": blank(F32, (*batch, -(-m // rows), -(-n // columns))),
    }


def _block_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    targets = cycle([I8, E4M3, HIF8, E5M2] if chip is Chip.A950 else [I8])
    for least in 0.0, 2.0:
        call = _block_call(special_rows(BF16, 16), next(targets))
        yield f"special-{least}", call | {"min_scale": least}
    for shape in (3, 1), (40, 130), (2, 3, 256), (1, 33000), LARGE:
        yield f"{shape}", _block_call(random_values(rng, F16, shape), next(targets))
    yield "empty", _block_call(blank(F16, (0, 8)))
    if chip is Chip.A2:
        yield (
            "any round mode",
            _block_call(random_values(rng, BF16, (2, 8))) | {"round_mode_optional": "x"},
        )
        return
    tiles = [((2, 70, 3), 64, 64), ((130, 200), 128, 192), (LARGE, 64, 192), ((530, 260), 512, 256)]
    for (sizes, rows, columns), source in zip(tiles, cycle([F32, BF16, F16])):
        x = random_values(rng, source, sizes)
        yield f"{sizes}-{rows}", _block_call(x, next(targets), rows, columns)
    yield "special tiles", _block_call(special_rows(F32, 66), E4M3, 64, 64)


def _block_v2_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    x = random_values(rng, BF16, (3, 200))
    yield "as the first", _block_call(x)
    for top in (15.0, 224.0) if chip is Chip.A950 else ():
        yield f"{top}", _block_call(x, HIF8) | {"dst_type_max": top}


def _block_faults(chip: Chip) -> Iterator[Fault]:
    yield fault("scaleOut is null", NULL, scale_out=None)
    yield fault("x is INT8", x=blank(I8, (4, 64)))
    yield fault("yOut is INT4", y_out=blank(I4, (4, 64)))
    yield fault("scaleOut is FLOAT16", scale_out=blank(F16, (4, 1)))
    yield fault("has rank 1", TILING, x=blank(F16, [64]))
    yield fault("rowBlockSize is 32", TILING, row_block_size=32)
    yield fault("colBlockSize is 0", TILING, col_block_size=0)
    yield fault("yOut has shape", TILING, y_out=blank(I8, (64, 4)))
    yield fault("expected [4, 1]", TILING, scale_out=blank(F32, [4]))
    yield fault("dstType is HIFLOAT8", TILING, dst_type=HIF8)
    yield fault("minScale is -1", TILING, min_scale=-1.0)
    yield fault("dstTypeMax is 15", TILING, dst_type_max=15.0)
    if chip is Chip.A950:
        yield fault("roundMode is rint", TILING, dst_type=HIF8, y_out=blank(HIF8, (4, 64)))
    else:
        yield fault("x is FLOAT;", x=blank(F32, (4, 64)))
        yield fault("colBlockSize is 64", TILING, col_block_size=64)


def _group_call(x: Values, scale: Values, ends: Values, offset: Values | None, y: DType) -> Fields:
    inputs = {"x": x, "scale": scale, "group_index": ends, "offset_optional": offset}
    return {**inputs, "dst_type": y, "y": codes_for(y, x.shape)}


def _group_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    groupings: list[tuple[Sequence[int], Sequence[int]]] = [
        ((1, 8), [1]),
        ((9, 6), [0, 2, 2, 9, 9]),
    ]
    groupings += [
        ((700, 1), [1, 300, 700]),
        ((5, 72), [2, 5]),
        ((2, 33000), [1, 2]),
        (LARGE, [9, 67]),
    ]
    kinds = zip(cycle([F16, F32, BF16]), cycle([F32, F16, BF16, F32]), cycle([I32, I4, I8]))
    for at, ((shape, ends), (source, factors, y)) in enumerate(zip(groupings, kinds, strict=False)):
        x, scale = (
            random_values(rng, source, shape, 4),
            random_scales(rng, factors, (len(ends), shape[1])),
        )
        offset = [None, Values.of(factors, 0.5), Values.of(factors, [-3])][at % 3]
        yield f"{shape}", _group_call(x, scale, Values.of([I32, I64][at % 2], ends), offset, y)
    x = special_rows(F32, 8)
    ones, end = Values.of(F32, [[1] * 8]), Values.of(I32, x.shape[:1])
    yield "special", _group_call(x, ones, end, None, I8)
    yield "empty", _group_call(blank(F16, (0, 8)), blank(F16, (0, 8)), blank(I32, [0]), None, I8)


def _group_faults(chip: Chip) -> Iterator[Fault]:
    yield fault("groupIndex is null", NULL, group_index=None)
    yield fault("groupIndex is INT8", group_index=blank(I8, [2]))
    yield fault("offsetOptional is FLOAT16", offset_optional=blank(F16, [1]))
    yield fault("dstType is INT4", dst_type=I4)
    yield fault("has rank 3", x=blank(F16, (1, 4, 8)))
    yield fault("expected [2, 8]", scale=blank(F32, [8]))
    yield fault("has 8 elements", offset_optional=blank(F32, [8]))
    yield fault("expected [4, 1]", dst_type=I32, y=blank(I32, (4, 8)))
    yield fault("groupIndex is empty", LATE, group_index=blank(I32, [0]), scale=blank(F32, (0, 8)))
    yield fault("expected [] or [1]", LATE, offset_optional=blank(F32, (1, 1)))


def _flat_call(x: Values, p1: Values, p2: Values, y: DType, clip: float = 1.0) -> Fields:
    k, m, n = x.shape
    return {
        "x": x,
        "kronecker_p1": p1,
        "kronecker_p2": p2,
        "clip_ratio": clip,
        "dst_type_max": 0.0,
        "out": blank(y, (k, m * n)) if y is E2M1 else codes_for(y, x.shape),
        "quant_scale": mx_scales((k, m * n)) if y is E2M1 else blank(F32, [k]),
    }


def _flat_calls(tops: Sequence[float], chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    def call(dtype: DType, k: int, m: int, n: int, y: DType, clip: float = 1.0) -> Fields:
        x, p1, p2 = (random_values(rng, dtype, shape, 1) for shape in ((k, m, n), (m, m), (n, n)))
        return _flat_call(x, p1, p2, y, clip)

    yield "packed", call(F16, 3, 5, 16, I32, 0.9)
    yield "one row", call(BF16, 2, 1, 6, I4, 1e-5)
    extremes = Values.of(BF16, [[[0.0, 0.0]], [[1e6, 1.0]], [[2e-38, 3e-38]], [[1e-39, 0.0]]])
    one, identity = Values.of(BF16, [[1]]), Values.of(BF16, [[1, 0], [0, 1]])
    yield "extremes", _flat_call(extremes, one, identity, I4)
    for top in tops if chip is Chip.A950 else ():
        yield f"fp4-{top}", call(F16, 3, 7, 10, E2M1, 0.5) | {"dst_type_max": top}
        without_p2 = _flat_call(extremes, one, blank(BF16, (0, 0)), E2M1)
        yield f"fp4 extremes-{top}", without_p2 | {"dst_type_max": top}
    if chip is Chip.A950 and not any(tops):
        yield "long rows", call(BF16, 2, 130, 256, I4)


def _flat_faults(chip: Chip) -> Iterator[Fault]:
    yield fault("kroneckerP2 is null", NULL, kronecker_p2=None)
    yield fault("x is FLOAT;", x=blank(F32, (2, 4, 8)))
    yield fault("kroneckerP1 is BF16", kronecker_p1=blank(BF16, (4, 4)))
    yield fault("out is INT8", out=blank(I8, (2, 4, 8)))
    yield fault("quantScale is FLOAT8_E8M0", quant_scale=blank(E8M0, [2]))
    for shape in (0, 4, 8), (2, 257, 8), (2, 4, 7), (262145, 4, 8):
        yield fault(f"x has shape {list(shape)}", x=blank(F16, shape))
    for clip in 0.0, 1.5:
        yield fault(f"clipRatio is {clip:g}", clip_ratio=clip)
    yield fault("dstTypeMax is 13", dst_type_max=13.0)
    yield fault("kroneckerP1 has shape", kronecker_p1=blank(F16, (8, 8)))
    yield fault("kroneckerP2 has shape", kronecker_p2=blank(F16, (0, 0)))
    yield fault("out has shape", out=blank(I32, (2, 4, 8)))
    yield fault("quantScale has shape", quant_scale=blank(F32, (2, 1)))
    fp4: Fields = {"out": blank(E2M1, (2, 32)), "quant_scale": mx_scales((2, 32))}
    if chip is Chip.A950:
        yield fault("nor [0, 0]", LATE, kronecker_p2=blank(F16, (4, 4)), **fp4)
    else:
        yield fault("out is FLOAT4_E2M1", **fp4)


_valid = _block_call(blank(F16, (4, 64)))
for _spec, _calls in (DynamicBlockQuant, _block_calls), (DynamicBlockQuantV2, _block_v2_calls):
    register(
        record(_spec, reference.dynamic_block_quant, _calls, _valid, _block_faults, UNIMPLEMENTED)
    )

_valid = _group_call(blank(F16, (4, 8)), blank(F32, (2, 8)), blank(I32, [2]), None, I8)
register(
    record(GroupQuant, reference.group_quant, _group_calls, _valid, _group_faults, packs_int4=True)
)

_valid = _flat_call(blank(F16, (2, 4, 8)), blank(F16, (4, 4)), blank(F16, (8, 8)), I32)
for _flat, _tops in (FlatQuant, [0.0]), (FlatQuantV2, [6.0, 8.0]):
    _cases = partial(_flat_calls, _tops), _valid, _flat_faults
    register(record(_flat, reference.flat_quant, *_cases, packs_int4=True))
