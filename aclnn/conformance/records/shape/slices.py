from collections.abc import Iterator

from aclnn.conformance.record import Refusal, Sample
from aclnn.conformance.records.shape.calls import Calls, X, any_bits, cases, tagged, taking
from aclnn.conformance.records.terms import F32, Rng, blank
from aclnn.ops.shape.slices import Flip, Roll, Slice, SliceV2
from aclnn.reference.shape import moves
from executor import Chip, Format

HUGE = 2**63 - 1
POINT = blank(F32, ())


def slice_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    table: dict[str, tuple[object, ...]] = {
        "wrapped": ([5, 7], 0, -4, -1, 1, [3, 7]),
        "clamped": ([5, 7], -1, -HUGE, HUGE, 3, [5, 3]),
        "huge-step": ([5, 7], 0, 2, 5, HUGE, [1, 7]),
        "backwards": ([5, 7], 1, 5, 2, 1, [5, 0]),
        "empty": ([0, 7], 1, 0, 2, 1, [0, 2]),
    }
    yield from cases(rng, table)
    x, out = any_bits(rng, F32, (2, 3, 9)), blank(F32, (2, 3, 4))
    yield Sample("labelled", [tagged(x, Format.NCL), 2, 1, 5, 1, tagged(out, Format.NCL)])


def slice_refusals(chip: Chip) -> Iterator[Refusal]:
    yield Refusal("0-d", [POINT, 0, 0, 1, 1, POINT], "has rank 0")
    yield Refusal("dim", [X, 2, 0, 4, 1, X], "dim is 2")
    for step in 0, -1:
        yield Refusal(f"step-{step}", [X, 1, 0, 4, step, X], f"is {step}; expected 1 or more")


def many_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    table: dict[str, tuple[object, ...]] = {
        "two-of-three": ([4, 5, 9], (-7, 1), (99, 3), (-1, 0), (3, 1), [2, 5, 3]),
        "no-axes": ([4, 5], (), (), (), (), [4, 5]),
    }
    yield from cases(rng, table)


def many_refusals(chip: Chip) -> Iterator[Refusal]:
    yield Refusal("twice", [X, (0, 0), (4, 4), (1, -1), (1, 1), X], "twice")
    yield Refusal("starts", [X, (), (4,), (1,), (1,), X], "starts has 0 entries")
    yield Refusal("steps", [X, (0,), (4,), (1,), (1, 1), X], "steps has 2 entries")


def flip_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    table: dict[str, tuple[object, ...]] = {
        "two-of-three": ([4, 5, 70], (0, -1), [4, 5, 70]),
        "no-dims": ([4, 5], (), [4, 5]),
        "0-d": ([], (-1,), []),
        "empty": ([2, 0], (1,), [2, 0]),
    }
    yield from cases(rng, table)


def flip_refusals(chip: Chip) -> Iterator[Refusal]:
    yield Refusal("twice", [X, (1, -1), X], "twice")
    yield Refusal("dim", [X, (2,), X], "dim is 2")


def roll_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    table: dict[str, tuple[object, ...]] = {
        "three-axes": ([4, 5, 6], (1, -7, 20), (0, 1, -1), [4, 5, 6]),
        "shifts-add": ([4, 5], (2, 3, 1), (1, -1, 0), [4, 5]),
        "flat": ([4, 5], (-3,), (), [4, 5]),
        "flat-again": ([3, 1, 2], (7,), (), [3, 1, 2]),
        "0-d": ([], (3,), (), []),
        "empty": ([2, 0], (1,), (5,), [2, 0]),
    }
    yield from cases(rng, table)


def roll_refusals(chip: Chip) -> Iterator[Refusal]:
    for shifts, dims in ((1, 2), (0,)), ((1, 2), ()), ((), ()):
        yield Refusal(f"{shifts}-{dims}", [X, shifts, dims, X], "one shift for each dim")
    yield Refusal("0-d", [POINT, (1,), (0,), POINT], "expected no dims")
    yield Refusal("dim", [X, (1,), (2,), X], "dim is 2")


_SLICED = taking("B", less="DOUBLE INT16")
Calls(Slice, moves.slice_one, _SLICED, lambda x: [x, 1, 1, 4, 2], (3, 2)).register(
    slice_samples, slice_refusals
)
Calls(SliceV2, moves.slice_many, _SLICED, lambda x: [x, [1], [3], [0], [1]], (2, 4)).register(
    many_samples, many_refusals
)
Calls(Flip, moves.flip, taking("B C", "U"), lambda x: [x, [1]], X.shape).register(
    flip_samples, flip_refusals
)
_ROLLED = taking(
    "FLOAT FLOAT16 INT8 UINT8 INT32 UINT32 INT64 BOOL", "BF16 INT16 COMPLEX64", "BF16 INT16"
)
Calls(Roll, moves.roll, _ROLLED, lambda x: [x, [1], [1]], X.shape, "x").register(
    roll_samples, roll_refusals
)
