"""Records of the norms that find their own scales: for each row, or for MX blocks."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from numpy.random import Generator, default_rng

from aclnn.conformance.inputs import awkward_rows, codes_for, random_scales, random_values
from aclnn.conformance.record import register
from aclnn.conformance.records.quantization.common import Fault, Fields, fault, mx_scales, record
from aclnn.conformance.records.quantization.norm_quant import SHAPES, norm_inputs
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
    I4,
    I8,
    I32,
    LATE,
    NULL,
    TILING,
    blank,
)
from aclnn.ops.quantization.norm_dynamic_quant import (
    AddRmsNormDynamicQuant,
    AddRmsNormDynamicQuantV2,
)
from aclnn.ops.quantization.norm_mx_quant import AddRmsNormDynamicMxQuant, RmsNormDynamicMxQuant
from aclnn.reference.quantization import norm_quant as reference
from aclnn.reference.values import Values
from executor import Chip, DType

_AWKWARD: Fields = {"x1": awkward_rows(F16, 40), "x2": blank(F16, (7, 40))}


def _call(
    rng: Generator, dtype: DType, shape: Sequence[int], y: DType = I8, smoothings: int = 0
) -> Fields:
    first, second = (random_scales(rng, dtype, shape[-1:]) for _ in range(2))
    codes, scale = codes_for(y, shape), blank(F32, shape[:-1])
    return norm_inputs(rng, dtype, shape) | {
        "smooth_scale1_optional": first if smoothings else None,
        "smooth_scale2_optional": second if smoothings == 2 else None,
        "beta_optional": None,
        "output_mask": None,
        "y1_out": codes,
        "y2_out": codes if smoothings == 2 else blank(y, [1]),
        "scale1_out": scale,
        "scale2_out": scale,
    }


def _first_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    targets = cycle([E4M3, I8, HIF8, E5M2, I8] if chip is Chip.A950 else [I8])
    shapes = SHAPES if chip is Chip.A950 else [(5,), *SHAPES[:3]]
    for shape, dtype, smoothings in zip(shapes, cycle([F16, BF16]), cycle([1, 2, 0])):
        yield f"{shape}", _call(rng, dtype, shape, next(targets), smoothings)
    for sizes in [6], [2, 3, 1]:
        changes = {"scale1_out": blank(F32, sizes), "scale2_out": blank(F32, [1])}
        yield f"scales {sizes}", _call(rng, F16, (2, 3, 8)) | changes
    yield "awkward", _call(rng, F16, (7, 40)) | _AWKWARD
    yield "infinite gamma", _call(rng, F16, (3, 2)) | {"gamma": Values.of(F16, [1, float("inf")])}
    yield "empty", _call(rng, F16, (0, 8))


def _second_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    beta = {"beta_optional": random_values(rng, BF16, [72], 1)}
    for y in I8, I4, I32:
        yield f"{y}", _call(rng, BF16, (30, 72), y, 2) | beta
    call = _call(rng, BF16, (5, 72), I8, 2) | {"smooth_scale1_optional": None}
    yield "both", call | {"output_mask": (True, True)}
    yield "second", call | {"output_mask": (False, True), "y1_out": None, "scale1_out": None}
    placeholders = {"y2_out": blank(F16, ()), "scale2_out": blank(F32, ())}
    yield "first", _call(rng, BF16, (5, 72)) | {"output_mask": (True, False)} | placeholders


def _shared_faults(chip: Chip) -> Iterator[Fault]:
    yield fault("scale1Out is null", NULL, scale1_out=None)
    yield fault("x1 is FLOAT;", x1=blank(F32, (4, 32)))
    yield fault("smoothScale1Optional is FLOAT;", smooth_scale1_optional=blank(F32, [32]))
    yield fault("y1Out is UINT8", y1_out=blank(DType.UINT8, (4, 32)))
    yield fault("scale1Out is FLOAT16", scale1_out=blank(F16, [4]))
    yield fault("x2 has shape", TILING, x2=blank(F16, [32]))
    yield fault("gamma has shape", TILING, gamma=blank(F16, (1, 32)))
    yield fault("xOut has shape", TILING, x_out=blank(F16, [128]))
    yield fault("expected [4] or [4, 1]", TILING, scale1_out=blank(F32, (1, 4)))
    if chip is Chip.A2:
        yield fault("epsilon is 0", TILING, epsilon=0.0)
    else:
        yield fault("has rank 1", TILING, x1=blank(F16, [32]), x2=blank(F16, [32]))


def _first_faults(chip: Chip) -> Iterator[Fault]:
    yield from _shared_faults(chip)
    yield fault("y2Out is null", NULL, y2_out=None)
    yield fault("y1Out is INT4", y1_out=blank(I4, (4, 32)))
    yield fault("without smoothScale1", TILING, smooth_scale2_optional=blank(F16, [32]))
    yield fault("y1Out has shape", LATE, y1_out=blank(I8, [128]))
    yield fault("though it is unused", LATE, y2_out=blank(I8, [2]))


def _second_faults(chip: Chip) -> Iterator[Fault]:
    yield from _shared_faults(chip)
    smooth, both = blank(F16, [32]), (True, True)
    for mask in (True,), (False, False):
        yield fault(f"outputMask is {list(mask)}", output_mask=mask)
    yield fault("leaves its output out", output_mask=(True, False), smooth_scale2_optional=smooth)
    yield fault("without smoothScale1", smooth_scale2_optional=smooth)
    yield fault("y2Out is null", NULL, output_mask=both, y2_out=None)
    yield fault("y2Out is INT4", output_mask=both, y2_out=blank(I4, (4, 32)))
    yield fault("expected [4, 4]", y1_out=blank(I32, (4, 32)))
    yield fault("y1Out has shape [128]", TILING, y1_out=blank(I8, [128]))
    yield fault("betaOptional is FLOAT;", TILING, beta_optional=blank(F32, [32]))


def _mx_call(
    rng: Generator, dtype: DType, shape: Sequence[int], y: DType, **changes: object
) -> Fields:
    call = (
        norm_inputs(rng, dtype, shape)
        | {
            "beta": None,
            "scale_alg": 0,
            "round_mode": "round" if y is E2M1 else None,
            "dst_type": y,
            "output_rstd": True,
            "y_out": blank(y, shape),
            "mxscale_out": mx_scales(shape),
            "rstd_out": blank(F32, (*shape[:-1], 1)),
        }
        | changes
    )
    return call | {"x": call["x1"]}


def _mx_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    for shape, dtype, y in zip(SHAPES, cycle([F16, BF16]), cycle([E4M3, E2M1, E5M2, E1M2])):
        yield f"{shape}", _mx_call(rng, dtype, shape, y)
    gamma, beta = (random_values(rng, F32, [96], 2) for _ in range(2))
    no_rstd: Fields = {"output_rstd": False, "rstd_out": blank(F32, [0])}
    yield "beta", _mx_call(rng, BF16, [96], E4M3, gamma=gamma, beta=beta, scale_alg=1, **no_rstd)
    yield "awkward", _mx_call(rng, F16, (7, 40), E4M3, **_AWKWARD)
    yield "empty", _mx_call(rng, F16, (0, 8), E4M3, scale_alg=9)


def _mx_faults(chip: Chip) -> Iterator[Fault]:
    yield fault("rstdOut is null", NULL, rstd_out=None)
    yield fault("x is FLOAT;", LATE, x=blank(F32, (4, 32)))
    yield fault("x2 has shape", LATE, x2=blank(F16, [32]))
    yield fault("gamma is BF16", LATE, gamma=blank(BF16, [32]))
    yield fault("beta is FLOAT;", LATE, beta=blank(F32, [32]))
    yield fault("gamma has shape", LATE, gamma=blank(F16, (1, 32)))
    yield fault("yOut is INT8", LATE, y_out=blank(I8, (4, 32)))
    yield fault("roundMode is floor", LATE, round_mode="floor")
    yield fault("scaleAlg is 2", LATE, scale_alg=2, dst_type=E2M1, y_out=blank(E2M1, (4, 32)))
    yield fault("mxscaleOut has shape", LATE, mxscale_out=blank(E8M0, (4, 1)))
    yield fault("rstdOut has shape", LATE, rstd_out=blank(F32, [4]))


_valid = _call(default_rng(0), F16, (4, 32))
_first = reference.add_rms_norm_dynamic_quant, _first_calls, _valid, _first_faults
_second = reference.add_rms_norm_dynamic_quant_v2, _second_calls, _valid, _second_faults
register(record(AddRmsNormDynamicQuant, *_first))
register(record(AddRmsNormDynamicQuantV2, *_second, packs_int4=True))

_mx = _mx_calls, _mx_call(default_rng(0), F16, (4, 32), E4M3), _mx_faults, LATE
register(record(RmsNormDynamicMxQuant, reference.rms_norm_dynamic_mx_quant, *_mx))
register(record(AddRmsNormDynamicMxQuant, reference.add_rms_norm_dynamic_mx_quant, *_mx))
