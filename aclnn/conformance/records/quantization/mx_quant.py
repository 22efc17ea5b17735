"""Records of the MX quantizers and of AntiMxQuant."""

from collections.abc import Iterator
from itertools import cycle, product

import numpy as np
from numpy.random import Generator

from aclnn.conformance.inputs import random_values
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
    E1M2,
    E2M1,
    E4M3,
    E5M2,
    E8M0,
    F16,
    F32,
    HIF8,
    I8,
    I32,
    LATE,
    NULL,
    TILING,
    UNIMPLEMENTED,
    blank,
)
from aclnn.ops.quantization.mx_quant import (
    AntiMxQuant,
    DynamicMxQuant,
    DynamicMxQuantV2,
    DynamicMxQuantV3,
)
from aclnn.reference.quantization.mx_quant import anti_mx_quant, dynamic_mx_quant
from aclnn.reference.values import Values
from executor import Chip, DType

ELEMENTS = E4M3, E2M1, E5M2, E1M2


def _call(x: Values, y: DType, axis: int = -1, blocksize: int = 32, **changes: object) -> Fields:
    return {
        "x": x,
        "axis": axis,
        "round_mode_optional": None,
        "dst_type": y,
        "blocksize": blocksize,
        "scale_alg": 0,
        "dst_type_max": 0.0,
        "max_low_bound": 0.0,
        "y_out": blank(y, x.shape),
        "mxscale_out": mx_scales(x.shape, axis, blocksize),
    } | changes


def _of_any_size(rng: Generator, dtype: DType, shape: tuple[int, ...]) -> Values:
    """Neighbouring blocks get different scales."""
    return Values.of(dtype, rng.normal(0, 1, shape) * 2.0 ** rng.integers(-8, 8, shape))


def _first_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    for source, y in zip((BF16, F16, F32, BF16), ELEMENTS, strict=True):
        x = special_rows(source, 32)
        for mode in ("rint", "round", "floor") if y.bits == 4 else ["rint"]:
            yield f"special-{y}-{mode}", _call(x, y, round_mode_optional=mode)
    yield "special-columns", _call(Values(BF16, x.codes.T), E4M3, 0, scale_alg=1)
    shapes = [((2,), 0, 32), ((300, 6), -1, 32), ((5, 70), 1, 32), ((3, 96), -1, 32)]
    shapes += [((2, 3, 200), -1, 96), ((2, 2100), -1, 1024), ((33000,), 0, 96), (LARGE, -1, 32)]
    shapes += [((70, 2), 0, 32), ((2, 65, 3, 6), 1, 64), ((3, 1030), -2, 32), (LARGE, 0, 32)]
    for (shape, axis, blocksize), y, source in zip(
        shapes, cycle(ELEMENTS), cycle([BF16, F16, F16])
    ):
        yield f"{shape}-{axis}", _call(_of_any_size(rng, source, shape), y, axis, blocksize)
    yield "one column", _call(_of_any_size(rng, F32, (2, 33, 1)), E5M2, 1, scale_alg=1)
    yield "empty, and unchecked", _call(blank(F16, (0, 4)), E4M3, scale_alg=7)


def _second_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    for source, top in product((BF16, F16, F32), (0.0, 7.0, 9.5)):
        x = special_rows(source, 32) if top == 9.5 else _of_any_size(rng, source, (40, 64))
        yield f"{source}-{top}", _call(x, E2M1, scale_alg=2, dst_type_max=top)
    yield "only for alg 2", _call(random_values(rng, F16, (4, 32)), E2M1, dst_type_max=12.0)


def _third_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    for y, bound in (E4M3, 0.0), (E4M3, 1e-4), (E5M2, 300.0):
        yield f"{y}-{bound}", _call(special_rows(BF16, 32), y, scale_alg=1, max_low_bound=bound)


def _faults(chip: Chip) -> Iterator[Fault]:
    fp4: Fields = {"dst_type": E2M1, "y_out": blank(E2M1, (4, 64))}
    yield fault("mxscaleOut is null", NULL, mxscale_out=None)
    yield fault("x is INT32", x=blank(I32, (4, 64)))
    yield fault("yOut is HIFLOAT8", y_out=blank(HIF8, (4, 64)))
    yield fault("mxscaleOut is UINT8", mxscale_out=blank(DType.UINT8, (4, 1, 2)))
    yield fault("has rank 8", TILING, x=blank(F16, [1] * 8))
    yield fault("axis is 2", TILING, axis=2)
    yield fault("dstType is FLOAT8_E5M2", TILING, dst_type=E5M2)
    yield fault("roundMode is round", TILING, round_mode_optional="round")
    yield fault("roundMode is ceil", TILING, round_mode_optional="ceil", **fp4)
    for blocksize in 0, 48, 1056:
        yield fault(f"blocksize is {blocksize}", TILING, blocksize=blocksize)
    yield fault("FLOAT needs blocksize 32", TILING, x=blank(F32, (4, 64)), blocksize=64)
    yield fault("FLOAT with 8", TILING, x=blank(F32, (4, 8)), y_out=blank(E4M3, (4, 8)))
    yield fault("scaleAlg is 2", TILING, scale_alg=2)
    yield fault("scaleAlg is 1", TILING, scale_alg=1, **fp4)
    yield fault("since scaleAlg is 2", TILING, scale_alg=2, blocksize=64, **fp4)
    odd = blank(F16, (4, 63)), blank(E2M1, (4, 63))
    yield fault("even last dimension", TILING, x=odd[0], y_out=odd[1], dst_type=E2M1)
    yield fault("yOut has shape", TILING, y_out=blank(E4M3, (64, 4)))
    yield fault("expected [4, 1, 2]", TILING, mxscale_out=blank(E8M0, (4, 2)))
    yield fault("dstTypeMax is 5", TILING, dst_type_max=5.0)
    yield fault("maxLowBound is 1", TILING, max_low_bound=1.0)
    yield fault("maxLowBound is -1", TILING, max_low_bound=-1.0, scale_alg=1)


def _anti_call(x: Values, scales: Values, y: DType) -> Fields:
    return {"x": x, "mxscale": scales, "axis": -1, "dst_type": y, "y": blank(y, x.shape)}


def _anti_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    extremes = np.array([0, 1, 100, 127, 140, 253, 254, 255], np.uint8)
    for dtype, y in product(ELEMENTS, (F32, F16, BF16)):
        x = Values(dtype, np.resize(np.arange(2**dtype.bits).astype(np.uint8), (8, 256)))
        scales = Values(E8M0, extremes.repeat(8).reshape(8, 4, 2))
        yield f"every code {dtype}-{y}", _anti_call(x, scales, y)
    for shape, dtype in zip([(2,), (40, 6), (2, 3, 70), (33000,), LARGE], cycle(ELEMENTS)):
        scales = Values(E8M0, rng.integers(120, 134, mx_scales(shape).shape, np.uint8))
        yield f"{shape}", _anti_call(random_values(rng, dtype, shape, 2), scales, BF16)
    yield "empty", _anti_call(blank(E4M3, (0, 8)), mx_scales((0, 8)), F16)


def _anti_faults(chip: Chip) -> Iterator[Fault]:
    yield fault("mxscale is null", NULL, mxscale=None)
    yield fault("x is INT8", x=blank(I8, (4, 64)))
    yield fault("mxscale is FLOAT", mxscale=blank(F32, (4, 1, 2)))
    yield fault("dstType is BF16", dst_type=BF16)
    yield fault("y [256] has rank 1", y=blank(F16, [256]))
    yield fault("mxscale [4, 2] has rank 2", mxscale=blank(E8M0, (4, 2)))
    yield fault("axis is -3", axis=-3)
    yield fault("expected the last one", LATE, axis=0)
    yield fault("even last dimension", LATE, x=blank(E2M1, (4, 63)))
    yield fault("expected [4, 1, 2]", LATE, mxscale=blank(E8M0, (4, 2, 1)))
    yield fault("y has shape", LATE, y=blank(F16, (64, 4)))


for _spec, _calls in (
    (DynamicMxQuant, _first_calls),
    (DynamicMxQuantV2, _second_calls),
    (DynamicMxQuantV3, _third_calls),
):
    _valid = _call(blank(F16, (4, 64)), E4M3)
    register(record(_spec, dynamic_mx_quant, _calls, _valid, _faults, UNIMPLEMENTED))

_valid = _anti_call(blank(E4M3, (4, 64)), mx_scales((4, 64)), F16)
register(record(AntiMxQuant, anti_mx_quant, _anti_calls, _valid, _anti_faults, LATE))
