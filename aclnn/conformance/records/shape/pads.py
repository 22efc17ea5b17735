from collections.abc import Iterator

from aclnn.conformance.record import Refusal, Sample
from aclnn.conformance.records.shape.calls import FLOAT8S, Calls, X, any_bits, cases, tagged, taking
from aclnn.conformance.records.terms import F32, F64, Rng, blank
from aclnn.ops.shape.pads import ConstantPadNd, ReflectionPad1d
from aclnn.reference.shape import moves
from aclnn.reference.values import Values
from executor import Chip, DType, Format

VALUE = Values.of(F64, 2.7)


def constant_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    table: dict[str, tuple[object, ...]] = {
        "last-axis": ([2, 3, 4], (0, 3), VALUE, [2, 3, 7]),
        "pads-and-crops": ([4, 5, 6], (-1, 2, 3, -2, -1, -1), VALUE, [2, 6, 7]),
        "all-cropped": ([2, 3], (2, -3), VALUE, [2, 2]),
        "cropped-to-nothing": ([2, 3], (-1, -2), VALUE, [2, 0]),
        "empty": ([2, 0], (1, 2), VALUE, [2, 3]),
        "0-d": ([], (), VALUE, []),
    }
    yield from cases(rng, table)
    x, out = any_bits(rng, F32, (1, 2, 3)), blank(F32, (1, 2, 5))
    yield Sample("labelled", [tagged(x, Format.NCL), (1, 1), VALUE, tagged(out, Format.NCL)])


def constant_refusals(chip: Chip) -> Iterator[Refusal]:
    for pad in (1,), (0,) * 6:
        yield Refusal(str(pad), [X, pad, VALUE, X], "expected up to 2 pairs")
    for crop in (-5, 5), (-3, -2):
        yield Refusal(str(crop), [X, crop, VALUE, X], "crops more than the 4")
    yield Refusal("emptied", [X, (-2, -2, 1, 0), VALUE, blank(F32, (4, 0))], "leaves axis 1 empty")
    yield Refusal("formats", [tagged(X, Format.NC), (), VALUE, X], "out has format ND")
    if chip is Chip.A950:
        x = blank(DType.HIFLOAT8, X.shape)
        yield Refusal("narrow-crop", [x, (-1, 1), VALUE, x], "cannot be cropped")


def reflection_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    table: dict[str, tuple[object, ...]] = {
        "widest": ([2, 3, 5], (4, 4), [2, 3, 13]),
        "none": ([2, 1], (0, 0), [2, 1]),
        "crops": ([2, 5], (-3, 4), [2, 6]),
        "only-the-image": ([2, 5], (4, -6), [2, 3]),
        "no-batch": ([0, 3, 5], (1, 1), [0, 3, 7]),
    }
    yield from cases(rng, table)


def reflection_refusals(chip: Chip) -> Iterator[Refusal]:
    for padding in (1,), (0, 4), (-2, -2):
        yield Refusal(str(padding), [X, padding, X], "expected two entries below")
    yield Refusal("vector", [blank(F32, [4]), (0, 0), blank(F32, [4])], "has rank 1")
    yield Refusal("empty", [blank(F32, (0, 4)), (0, 0), blank(F32, (0, 4))], "is empty")
    yield Refusal("formats", [X, (0, 0), tagged(X, Format.NC)], "out has format NC")


_CONSTANT = taking("B U C", f"{FLOAT8S} FLOAT8_E8M0 FLOAT4_E2M1 FLOAT4_E1M2")
Calls(
    ConstantPadNd, moves.constant_pad, _CONSTANT, lambda x: [x, [2, 4, 0, 1], VALUE], (4, 10)
).register(constant_samples, constant_refusals)
_MIRRORED = taking("B", f"C U {FLOAT8S} FLOAT8_E8M0", "C")
Calls(ReflectionPad1d, moves.reflection_pad, _MIRRORED, lambda x: [x, [2, 1]], (3, 7)).register(
    reflection_samples, reflection_refusals
)
