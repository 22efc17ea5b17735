"""Records of the gates and of rotary embedding."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, product

import numpy as np
from numpy.random import Generator

from aclnn.conformance.inputs import awkward_rows, random_values
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import floats_of
from aclnn.conformance.records.normalization.common import LARGE, lacking, like
from aclnn.conformance.records.terms import F16, F32, LATE, NULL, TILING, blank
from aclnn.ops.normalization.gates import GeGlu, GeGluV3, SwiGlu
from aclnn.ops.normalization.rotary import RotaryPositionEmbedding
from aclnn.reference.normalization import gates
from aclnn.reference.values import Values
from executor import Chip


def _inputs(chip: Chip, rng: Generator) -> Iterator[tuple[str, Values, int, Values]]:
    """A name, x, dim and an output."""
    cases = [((3, 64), -1), ((2, 4, 16), 1), ((0, 64), 1)]
    if chip is not Chip.A310P:
        cases += [((2,), 0), ((6, 5), 0), ((9, 74), 1)]
    inputs = [
        (random_values(rng, t, shape, 4), dim) for t in floats_of(chip) for shape, dim in cases
    ]
    for x, dim in *inputs, (awkward_rows(F32, 64), -1):
        half = np.split(x.codes, 2, dim)[0].shape
        yield f"{x.dtype} {x.shape} at {dim}", x, dim, blank(x.dtype, half)


def swi_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    for name, *arguments in _inputs(chip, rng):
        yield Sample(name, arguments)
    if chip is Chip.A950:
        x = random_values(rng, F16, (2 * LARGE[0], LARGE[1]), 4)
        yield Sample("large", [x, 0, blank(F16, LARGE)])


def swi_refusals(chip: Chip) -> Iterator[Refusal]:
    x, out = blank(F32, (3, 32)), blank(F32, (3, 16))
    yield Refusal("null", [x, -1, None], "out", NULL)
    yield Refusal("dtype", [blank(lacking(chip), (3, 32)), -1, out], "x is")
    yield Refusal("dtype of out", [x, -1, blank(F16, (3, 16))], "out is")
    yield Refusal("dim", [x, 2, out], "dim is 2", TILING)
    yield Refusal("odd", [x, 0, out], "odd size", TILING)
    yield Refusal("shape of out", [x, 1, x], "expected [3, 16]", TILING)
    if chip is Chip.A310P:
        yield Refusal("short", [out, 1, blank(F32, (3, 8))], "multiple of 64", TILING)


def ge_v3_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    forms = cycle([(0, False), (1, True), (1, False), (0, True), (1, False)])
    for (name, x, dim, out), form in zip(_inputs(chip, rng), forms, strict=False):
        yield Sample(name, [x, dim, *form, out, out])


def ge_v3_refusals(chip: Chip) -> Iterator[Refusal]:
    x, out = blank(F32, (3, 4)), blank(F32, (3, 2))
    yield Refusal("null", [x, 1, 0, False, out, None], "outGelu", NULL)
    yield Refusal("dtype", [blank(lacking(chip), (3, 4)), 1, 0, False, out, out], "self is")
    yield Refusal("dim", [x, -3, 0, False, out, out], "dim is -3")
    yield Refusal("odd", [x, 0, 0, False, out, out], "odd size")
    yield Refusal("approximate", [x, 1, 2, False, out, out], "approximate is 2")
    yield Refusal("shape of outGelu", [x, 1, 0, False, out, x], "outGelu has shape")


def ge_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    for each in list(ge_v3_samples(chip, rng))[::3]:
        yield replace(each, arguments=[*each.arguments[:3], *each.arguments[4:]])


def ge_refusals(chip: Chip) -> Iterator[Refusal]:
    for each in ge_v3_refusals(chip):
        yield replace(each, arguments=[*each.arguments[:3], *each.arguments[4:]])


def rotary_samples(chip: Chip, rng: Generator) -> Iterator[Sample]:
    shapes: list[tuple[tuple[int, ...], tuple[int, ...]]] = [
        ((2, 3, 2, 64), (1, 3, 1, 64)),
        ((2, 1, 3, 20), (2, 1, 3, 20)),
        ((1, 2, 1, 896), (1, 1, 1, 896)),
    ]
    cases = list(product(shapes, range(4 if chip is Chip.A950 else 2), (F32, floats_of(chip)[-1])))
    cases += [(((3, 2, 2, 2), (3, 1, 2, 2)), 0, F16), (((0, 2, 2, 4), (1, 2, 1, 4)), 1, F16)]
    if chip is Chip.A950:
        cases += [
            (((2, 3, 1024), (2, 1, 1024)), 3, F16),
            (((3, 71, 5, 128), (1, 71, 1, 128)), 0, F32),
        ]
    for (shape, angles), mode, dtype in cases:
        x, cos, sin = (random_values(rng, dtype, each, 1) for each in (shape, angles, angles))
        yield Sample(f"{dtype} {shape} in mode {mode}", [x, cos, sin, mode, like(x)])


def rotary_refusals(chip: Chip) -> Iterator[Refusal]:
    def call(shape: tuple[int, ...], mode: int, angles: tuple[int, ...] = ()) -> list[object]:
        x, cos = blank(F32, shape), blank(F32, angles or shape)
        return [x, cos, cos, mode, x]

    is_950, x = chip is Chip.A950, blank(F32, (1, 2, 2, 4))
    yield Refusal("null", [x, None, x, 0, x], "cos", NULL)
    yield Refusal("dtype", [x, x, blank(F16, x.shape), 0, x], "sin is", LATE)
    yield Refusal("rank", call((2, 4) if is_950 else (2, 2, 4), 0), "has rank", LATE)
    yield Refusal("mode", call(x.shape, 4 if is_950 else 2), "mode is", LATE)
    yield Refusal("odd", call((1, 1, 1, 3), 0), "multiple of 2", LATE)
    yield Refusal("long", call((1, 1, 1, 1026 if is_950 else 898), 0), "up to", LATE)
    for angles in (2, 2, 4), (1, 3, 1, 4), (1, 2, 2, 1):
        yield Refusal(f"cos {angles}", call(x.shape, 0, angles), "cos has shape", LATE)
    if is_950:
        yield Refusal("quarters", call((1, 1, 1, 6), 2), "multiple of 4", LATE)


register(Record(SwiGlu, gates.swi_glu, swi_samples, swi_refusals))
register(Record(GeGlu, gates.ge_glu, ge_samples, ge_refusals))
register(Record(GeGluV3, gates.ge_glu_v3, ge_v3_samples, ge_v3_refusals))
register(Record(RotaryPositionEmbedding, gates.rotary, rotary_samples, rotary_refusals))
