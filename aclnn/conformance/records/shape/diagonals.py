from collections.abc import Iterator

from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import refuse_other_dtypes
from aclnn.conformance.records.shape.calls import Calls, X, cases, tagged, taking
from aclnn.conformance.records.terms import F32, Rng, blank
from aclnn.ops.shape.diagonals import Eye, Tril, Triu
from aclnn.reference.shape import moves
from executor import Chip, Format

_EYE = taking("B", less="DOUBLE")


def triangle_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    diagonals = -(2**63), -5, -4, -1, 0, 6, 7, 2**63 - 1
    yield from cases(rng, {f"diagonal-{k}": ([2, 5, 7], k, [2, 5, 7]) for k in diagonals})
    yield from cases(rng, {f"long-{k}": ([2, 5, 64], k, [2, 5, 64]) for k in (*diagonals, 62)})
    shapes = [1, 9], [9, 1], [3, 0], [270, 300]
    yield from cases(rng, {str(shape): (shape, 0, shape) for shape in shapes})


def triangle_refusals(chip: Chip) -> Iterator[Refusal]:
    yield Refusal("vector", [blank(F32, [3]), 0, blank(F32, [3])], "has rank 1")
    yield Refusal("formats", [X, 0, tagged(X, Format.NC)], "out has format NC")


def triu_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from triangle_refusals(chip)
    yield Refusal("blocked", [tagged(X), 0, tagged(X)], "blocked format")


def eye_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    shapes = (3, 3), (2, 5), (5, 2), (1, 1), (0, 3), (4, 1)
    for turn, dtype in enumerate(_EYE(chip)):
        shape = shapes[turn % len(shapes)]
        yield Sample(str(dtype), [*shape, blank(dtype, shape)])


def eye_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from refuse_other_dtypes(_EYE(chip), lambda out: [*out.shape, out], "out")
    yield Refusal("m-is-not-n", [3, -1, blank(F32, (3, 3))], "m is -1")
    yield Refusal("out-shape", [4, 3, X], "expected [4, 3]")


_TRIANGLES = taking("B U", "COMPLEX32 COMPLEX64")
Calls(Tril, moves.tril, _TRIANGLES, lambda x: [x, 0], X.shape).register(
    triangle_samples, triangle_refusals
)
Calls(Triu, moves.triu, _TRIANGLES, lambda x: [x, 1], X.shape).register(
    triangle_samples, triu_refusals
)
register(Record(Eye, moves.eye, eye_samples, eye_refusals, rounds_to=()))
