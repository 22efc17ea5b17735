"""Records of AddRmsNormQuant and V2."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from numpy.random import Generator, default_rng

from aclnn.conformance.inputs import awkward_rows, random_between, random_values
from aclnn.conformance.record import register
from aclnn.conformance.records.quantization.common import Fault, Fields, fault, record
from aclnn.conformance.records.terms import (
    BF16,
    E4M3,
    E5M2,
    F16,
    F32,
    HIF8,
    I4,
    I8,
    I32,
    INVALID,
    LATE,
    NULL,
    TILING,
    blank,
)
from aclnn.ops.quantization.norm_quant import AddRmsNormQuant, AddRmsNormQuantV2
from aclnn.reference.quantization import norm_quant as reference
from executor import Chip, DType

#: Around the lengths at which rows are summed and tiled in another way.
SHAPES = (3, 2), (300, 14), (2, 3, 34), (3, 2100), (2, 33000)

_Dtypes = tuple[DType, DType, DType]
_EVERYWHERE: _Dtypes = F16, F32, I32
_DTYPES: dict[Chip, list[_Dtypes]] = {
    Chip.A310P: [_EVERYWHERE],
    Chip.A2: [_EVERYWHERE, (BF16, BF16, BF16)],
    Chip.A950: [
        _EVERYWHERE,
        (BF16, F32, F32),
        (F32, F32, F32),
        (F16, F16, F16),
        (BF16, BF16, BF16),
    ],
}


def norm_inputs(rng: Generator, dtype: DType, shape: Sequence[int], axes: int = 1) -> Fields:
    x1, x2 = (random_values(rng, dtype, shape, 3) for _ in range(2))
    gamma = random_values(rng, dtype, shape[-axes:], 2)
    return {"x1": x1, "x2": x2, "gamma": gamma, "epsilon": 0.01, "x_out": blank(dtype, shape)}


def _call(
    rng: Generator, dtypes: _Dtypes, shape: Sequence[int], y: DType = I8, axes: int = 1
) -> Fields:
    x, scales, zeros = dtypes
    return norm_inputs(rng, x, shape, axes) | {
        "scales1": random_between(rng, scales, shape[-axes:], 0.02, 0.1),
        "scales2_optional": None,
        "zero_points1_optional": random_between(rng, zeros, shape[-axes:], -9, 9),
        "zero_points2_optional": None,
        "beta_optional": None,
        "axis": -1,
        "div_mode": True,
        "y1_out": blank(y, shape),
        "y2_out": blank(y, shape),
        "rms_norm_out": None,
    }


def _first_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    targets = cycle([I8, E4M3, HIF8, E5M2] if chip is Chip.A950 else [I8])
    for shape, dtypes in zip(SHAPES[: 5 if chip is Chip.A950 else 3], cycle(_DTYPES[chip])):
        yield f"{shape}", _call(rng, dtypes, shape, next(targets))
    call = _call(rng, _DTYPES[chip][-1], (5, 3, 12), axes=2)
    scales = random_between(rng, call["scales1"].dtype, (3, 12), 5, 30)
    yield "two outputs", call | {"scales2_optional": scales, "div_mode": False}
    call = _call(rng, _EVERYWHERE, (7, 40))
    unused = {"zero_points2_optional": call["zero_points1_optional"], "y2_out": blank(I8, [1])}
    yield "awkward", call | unused | {"x1": awkward_rows(F16, 40), "x2": blank(F16, (7, 40))}
    yield "empty y2Out", call | {"y2_out": blank(I8, [0])}


def _second_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    for dtypes in _DTYPES[chip][:2]:
        call = _call(rng, dtypes, (9, 40))
        call["beta_optional"] = random_values(rng, dtypes[0], [40], 1)
        yield f"beta {dtypes[0]}", call
    norm_alone = {"beta_optional": None, "x_out": None, "rms_norm_out": call["x_out"]}
    if chip is Chip.A950:
        yield "norm and beta", call | {"rms_norm_out": call["x_out"]}
        yield "gamma as a row", call | norm_alone | {"gamma": random_values(rng, BF16, (1, 40), 2)}
        yield "only zeroPoints2", call | {"zero_points2_optional": call["zero_points1_optional"]}
        return
    call = _call(rng, (F16, F16, I8), (9, 40))
    yield "widened", call
    call |= {"scales1": random_between(rng, F16, [1], 0.02, 0.1)}
    call |= {"zero_points1_optional": random_between(rng, I8, [1], -9, 9)}
    yield "per tensor, beta", call | {"beta_optional": random_values(rng, F16, [40], 1)}
    yield "per tensor, norm", call | norm_alone | {"rms_norm_out": call["x_out"]}


def _shared_faults(chip: Chip) -> Iterator[Fault]:
    yield fault("y2Out is null", NULL, y2_out=None)
    yield fault("x2 is FLOAT;", x2=blank(F32, (4, 32)))
    yield fault("scales1 is BF16", scales1=blank(BF16, [32]))
    yield fault("scales2Optional is FLOAT16", scales2_optional=blank(F16, [32]))
    yield fault("zeroPoints2Optional is FLOAT;", zero_points2_optional=blank(F32, [32]))
    yield fault("y1Out is INT4", y1_out=blank(I4, (4, 32)))
    yield fault("y2Out is HIFLOAT8", y2_out=blank(HIF8, (4, 32)))
    yield fault("scales1 [] has rank 0", scales1=blank(F32, ()))


def _first_faults(chip: Chip) -> Iterator[Fault]:
    yield from _shared_faults(chip)
    yield fault("x2 has shape", TILING, x2=blank(F16, [32]))
    yield fault("the shape of gamma", TILING, gamma=blank(F16, [4]))
    yield fault("scales1 has shape [1]", TILING, scales1=blank(F32, [1]))
    yield fault("as scales1", TILING, zero_points1_optional=blank(I32, (1, 32)))
    yield fault("xOut has shape", LATE, x_out=blank(F16, [128]))
    yield fault("y2Out has shape", LATE, y2_out=blank(I8, [1]), scales2_optional=blank(F32, [32]))


def _second_faults(chip: Chip) -> Iterator[Fault]:
    yield from _shared_faults(chip)
    yield fault("y2Out has shape", y2_out=blank(I8, [1]))
    status = TILING if chip is Chip.A950 else INVALID
    yield fault("betaOptional is FLOAT;", status, beta_optional=blank(F32, [32]))
    yield fault("betaOptional has shape", status, beta_optional=blank(F16, [4]))
    yield fault("scales1 has shape [1]", status, scales1=blank(F32, [1]))
    if chip is Chip.A950:
        yield fault("since it has two axes", gamma=blank(F16, (4, 32)))
    else:
        yield fault("xOut is null", NULL, x_out=None)
        yield fault("rmsNormOut is given", NULL, rms_norm_out=blank(F16, (4, 32)))
    if chip is Chip.A310P:
        yield Fault("32 or more", _call(default_rng(0), _EVERYWHERE, (4, 16)))


_valid = _call(default_rng(0), _EVERYWHERE, (4, 32))
register(record(AddRmsNormQuant, reference.add_rms_norm_quant, _first_calls, _valid, _first_faults))
register(
    record(
        AddRmsNormQuantV2, reference.add_rms_norm_quant_v2, _second_calls, _valid, _second_faults
    )
)
