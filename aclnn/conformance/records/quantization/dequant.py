"""Records of DequantBias and DequantSwigluQuant."""

from collections.abc import Iterator, Sequence
from itertools import cycle, product
from math import prod

from numpy.random import Generator

from aclnn.conformance.inputs import edge_values, random_between, random_scales, random_values
from aclnn.conformance.record import register
from aclnn.conformance.records.quantization.common import LARGE, Fault, Fields, fault, record
from aclnn.conformance.records.terms import (
    BF16,
    E1M2,
    E2M1,
    E4M3,
    E5M2,
    F16,
    F32,
    HIF8,
    I4,
    I8,
    I32,
    I64,
    NULL,
    TILING,
    UNIMPLEMENTED,
    blank,
)
from aclnn.ops.quantization.dequant_bias import DequantBias
from aclnn.ops.quantization.swiglu_quant import DequantSwigluQuant, DequantSwigluQuantV2
from aclnn.reference.quantization import dequant as reference
from aclnn.reference.values import Values
from executor import Chip, DType


def _bias_call(x: Values, scale: Values, rows: Values | None, bias: Values | None) -> Fields:
    dtype = F16 if scale.dtype is F32 else BF16
    optional = {"activate_scale_optional": rows, "bias_optional": bias}
    return {
        "x": x,
        "weight_scale": scale,
        **optional,
        "output_dtype": dtype,
        "out": blank(dtype, x.shape),
    }


def _bias_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    shapes = [(1, 1), (300, 5), (3, 64), (2, 33001), LARGE]
    for (m, n), scales, bias in zip(shapes, cycle([F32, BF16]), [F32, I32, F16, BF16, None]):
        x = random_between(rng, I32, (m, n), -9999, 9999)
        rows = random_scales(rng, F32, [m]) if m != 3 else None
        biases = None if bias is None else random_between(rng, bias, [n], -99, 99)
        yield f"{m, n}", _bias_call(x, random_scales(rng, scales, [n]), rows, biases)
    edges = edge_values(F32)
    x, biases = (random_values(rng, I32, shape) for shape in ((4, *edges.shape), edges.shape))
    yield (
        "wraps and overflows",
        _bias_call(x, edges, blank(F32, [0]), biases) | {"output_dtype": BF16},
    )
    yield "empty", _bias_call(blank(I32, (0, 3)), blank(F32, [7]), None, None)


def _bias_faults(chip: Chip) -> Iterator[Fault]:
    yield fault("weightScale is null", NULL, weight_scale=None)
    yield fault("x is INT8", x=blank(I8, (4, 8)))
    yield fault("since weightScale is BF16", weight_scale=blank(BF16, [8]))
    yield fault("activateScaleOptional is FLOAT16", TILING, activate_scale_optional=blank(F16, [4]))
    yield fault("biasOptional is INT8", TILING, bias_optional=blank(I8, [8]))
    yield fault("outputDtype is FLOAT;", TILING, output_dtype=F32)
    yield fault("has rank 3", TILING, x=blank(I32, (1, 4, 8)))
    yield fault("weightScale has shape", TILING, weight_scale=blank(F32, [1]))
    yield fault("one for each row", TILING, activate_scale_optional=blank(F32, (4, 1)))
    yield fault("biasOptional has shape", TILING, bias_optional=blank(F32, [4]))
    if chip is Chip.A2:
        yield fault("25001 rows", TILING, x=blank(I32, (25001, 8)), out=blank(F16, (25001, 8)))


def _swiglu_call(x: Values, y: DType = I8, axis: int = -1, **changes: object) -> Fields:
    shape = list(x.shape)
    shape[axis] //= 2
    optional = "weight_scale activation_scale bias quant_scale quant_offset group_index round_mode"
    return {
        **{f"{name}_optional": None for name in optional.split()},
        "x": x,
        "activate_left": True,
        "quant_mode_optional": "dynamic",
        "dst_type": y,
        "activate_dim": axis,
        "swiglu_mode": 0,
        "clamp_limit": 2.5,
        "glu_alpha": 1.702,
        "glu_bias": 1.0,
        "y_out": blank(y, shape),
        "scale_out": blank(F32, shape[:-1]),
    } | changes


def _from_sums(
    rng: Generator, shape: Sequence[int], counts: Sequence[int] = (), axis: int = -1
) -> Fields:
    """A dynamic call with every optional tensor that it can have."""
    each = [len(counts)] if counts else []
    call = _swiglu_call(random_between(rng, I32, shape, -999, 999), I8, axis)
    return call | {
        "weight_scale_optional": random_between(rng, F32, (*each, shape[-1]), 0.001, 0.003),
        "activation_scale_optional": random_scales(rng, F32, [prod(shape[:-1])]),
        "bias_optional": random_between(rng, I32 if counts else BF16, (*each, shape[-1]), -2, 2),
        "quant_scale_optional": random_scales(rng, F32, (*each, call["y_out"].shape[-1])),
        "group_index_optional": Values.of(I64, counts) if counts else None,
    }


def _static(rng: Generator, shape: Sequence[int]) -> Fields:
    return {
        "quant_mode_optional": None,
        "quant_scale_optional": random_between(rng, F32, shape, 0.02, 0.1),
        "quant_offset_optional": random_values(rng, F32, shape, 5),
    }


def _swiglu_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    for shape, dtype in zip([(1, 2), (300, 6), (2, 3, 130), (2, 4100)], cycle([F16, BF16])):
        x = random_values(rng, dtype, shape, 2)
        yield f"{shape}", _swiglu_call(x, activate_left=dtype is F16)
        yield f"sums {shape}", _from_sums(rng, shape)
    edges = edge_values(BF16).floats()
    x = Values.of(BF16, [[each, 0, 3, 0] for each in edges] + [[1, 0, each, 0] for each in edges])
    yield "edges", _swiglu_call(x)
    for sizes in [1], [1, 2]:
        yield f"static {sizes}", _swiglu_call(x, **_static(rng, sizes))
    for counts in [12], [0, 5, -2, 7], [3, 4], [9, 2**62, 2**62]:
        yield f"groups {counts}", _from_sums(rng, (3, 4, 64), counts)
    for sizes in [2], [2, 32]:
        yield f"static groups {sizes}", _from_sums(rng, (5, 64), [2, 3]) | _static(rng, sizes)
    yield "empty", _swiglu_call(blank(F16, (0, 8)), quant_mode_optional="any")
    if chip is Chip.A950:
        yield "long rows", _from_sums(rng, (3, 66000), [1, 2])
        yield "no offset", _swiglu_call(x, **_static(rng, [2])) | {"quant_offset_optional": None}
        return
    yield "plain rounding", _swiglu_call(x, quant_mode_optional="STATIC")
    yield "one factor", _swiglu_call(x, quant_scale_optional=Values.of(F32, [3]))
    ignored = blank(F32, [5])
    yield (
        "ignored",
        _swiglu_call(x, bias_optional=ignored, quant_offset_optional=ignored, warns=True),
    )


def _swiglu_v2_calls(chip: Chip, rng: Generator) -> Iterator[tuple[str, Fields]]:
    x = random_values(rng, BF16, (4, 6, 36), 2)
    for mode in range(2 if chip is Chip.A950 else 4):
        changes = {"swiglu_mode": mode, "activate_left": False}
        yield f"mode {mode}", _from_sums(rng, (7, 64), [3, 4]) | changes
    if chip is Chip.A2:
        yield "ignored", _swiglu_call(x, dst_type=E5M2, activate_dim=0, swiglu_mode=1, warns=True)
        return
    targets = [(HIF8, "round"), (E4M3, "rint"), (E5M2, "rint"), (E1M2, "rint")]
    targets += product([E2M1], ["rint", "round", "floor", "ceil", "trunc"])
    for (y, rounding), axis in zip(targets, cycle([-1, 0, 1])):
        yield f"{y}-{rounding}", _swiglu_call(x, y, axis, round_mode_optional=rounding)
    yield "static fp4", _swiglu_call(x, E1M2, round_mode_optional="ceil", **_static(rng, [18]))
    yield "sums on another axis", _from_sums(rng, (3, 4, 5, 7), axis=-3)
    yield "long, interleaved", _from_sums(rng, (1, 66000)) | {"swiglu_mode": 1}


def _swiglu_faults(chip: Chip) -> Iterator[Fault]:
    def floats(*shape: int) -> Values:
        return blank(F32, shape)

    sums: Fields = {"x": blank(I32, (4, 64)), "weight_scale_optional": floats(64)}
    grouped: Fields = {"group_index_optional": blank(I64, [2])}
    static: Fields = {"quant_mode_optional": "static"}
    yield fault("scaleOut is null", NULL, scale_out=None)
    yield fault("x is FLOAT;", x=floats(4, 64))
    yield fault("yOut is INT4", y_out=blank(I4, (4, 32)))
    yield fault("has rank 1", TILING, x=blank(BF16, [64]))
    yield fault("an even size", TILING, x=blank(BF16, (4, 63)))
    yield fault("yOut has shape", TILING, y_out=blank(I8, (4, 64)))
    yield fault("scaleOut has shape", TILING, scale_out=floats(1))
    yield fault("quantModeOptional is Dynamic", TILING, quant_mode_optional="Dynamic", **grouped)
    yield fault("since x is INT32", TILING, x=sums["x"])
    yield fault("expected [2, 64]", TILING, **sums, **grouped)
    yield fault("biasOptional is INT8", TILING, bias_optional=blank(I8, [64]), **sums)
    yield fault("one for each row", TILING, activation_scale_optional=floats(1), **sums)
    yield fault("expected [32]", TILING, quant_scale_optional=floats(64))
    yield fault("quantScaleOptional is FLOAT16", TILING, quant_scale_optional=blank(F16, [32]))
    yield fault("null in the dynamic mode", TILING, quant_offset_optional=floats(2, 32), **grouped)
    yield fault("quantScaleOptional is null", TILING, **static, **grouped)
    sizes: Fields = {"quant_scale_optional": floats(32), "quant_offset_optional": floats(1)}
    yield fault("as quantScaleOptional", TILING, **static, **sizes)
    yield fault("a count or more", TILING, group_index_optional=blank(I64, [0]))
    yield fault("(group, count) pairs", UNIMPLEMENTED, group_index_optional=blank(I64, (3, 2)))
    yield fault("swigluMode is 4", TILING, swiglu_mode=4, **grouped)
    if chip is Chip.A2:
        yield fault("yOut is HIFLOAT8", y_out=blank(HIF8, (4, 32)))
        yield fault("groupIndexOptional is INT32", TILING, group_index_optional=blank(I32, [2]))
        yield fault("INT32 or BF16", TILING, x=blank(F16, (4, 64)), **grouped)
        yield fault("quantOffsetOptional is null", TILING, quant_scale_optional=floats(1), **static)
        return
    yield fault("since x is BF16", TILING, bias_optional=floats(64))
    yield fault("dstType is INT4", TILING, dst_type=I4)
    yield fault("roundMode is floor", TILING, round_mode_optional="floor")
    yield fault("activateDim is 2", TILING, activate_dim=2)
    yield fault("any axis but the last", TILING, activate_dim=0, swiglu_mode=1)
    yield fault("swigluMode is 2", TILING, swiglu_mode=2)
    yield fault("clampLimit is 1e+39", TILING, clamp_limit=1e39)


_valid = _bias_call(blank(I32, (4, 8)), blank(F32, [8]), None, None)
register(
    record(DequantBias, reference.dequant_bias, _bias_calls, _valid, _bias_faults, UNIMPLEMENTED)
)

_refusals = _swiglu_call(blank(BF16, (4, 64))), _swiglu_faults, UNIMPLEMENTED
register(record(DequantSwigluQuant, reference.dequant_swiglu_quant, _swiglu_calls, *_refusals))
register(
    record(DequantSwigluQuantV2, reference.dequant_swiglu_quant_v2, _swiglu_v2_calls, *_refusals)
)
