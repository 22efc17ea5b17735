from collections.abc import Iterator

from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.accepted import refuse_other_dtypes
from aclnn.conformance.records.shape.calls import FLOAT8S, Calls, X, cases, taking
from aclnn.conformance.records.terms import F32, I32, I64, Rng, blank
from aclnn.ops.shape import repeats
from aclnn.reference.shape import moves
from aclnn.reference.values import Values
from executor import Chip
from executor.status import INNER_NULLPTR

Table = dict[str, tuple[object, ...]]
POINT, TWICE = blank(F32, ()), Values.of(I64, [2])
COUNTS = Values.of(I32, [2, 0, 3, 1])


def repeat_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    table: Table = {
        "more-axes": ([2, 3], (2, 1, 3), [2, 2, 9]),
        "0-d": ([], (2, 3), [2, 3]),
        "no-repeats": ([], (), []),
        "rank-8": ([2, 1] * 4, (2,) * 8, [4, 2] * 4),
        "never": ([2, 3], (0, 1), [7]),
    }
    yield from cases(rng, table)


def repeat_refusals(chip: Chip) -> Iterator[Refusal]:
    for counts in (2,), (1, -1), (1,) * 9:
        yield Refusal(str(counts), [X, counts, X], "expected 2 to 8 counts")


def flat_int_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    table: Table = {
        "0-d": ([], 5, 5, [5]),
        "once": ([2, 3], 1, 99, [6]),
        "never": ([2, 3], 0, 0, [0]),
    }
    yield from cases(rng, table)


def flat_int_refusals(chip: Chip) -> Iterator[Refusal]:
    yield Refusal("negative", [X, -1, 12, blank(F32, [12])], "repeats is -1")
    yield Refusal("size", [X, 2, 25, blank(F32, [25])], "outputSize is 25; expected 24")
    yield Refusal("once-misfit", [X, 1, 13, blank(F32, [13])], "[13]", INNER_NULLPTR)


def int_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    table: Table = {
        "rotary-table": ([1, 5, 1, 32], 2, 3, 64, [1, 5, 1, 64]),
        "heads": ([2, 3, 4], 3, -2, 9, [2, 9, 4]),
        "once": ([2, 3], 1, 0, 99, [2, 3]),
        "no-size": ([2, 3], 2, 0, 0, [4, 3]),
    }
    yield from cases(rng, table)


def int_refusals(chip: Chip) -> Iterator[Refusal]:
    yield Refusal("0-d", [POINT, 2, 0, 2, blank(F32, [2])], "has rank 0")
    yield Refusal("dim", [X, 1, 2, 4, X], "dim is 2")
    yield Refusal("size", [X, 2, 0, 7, blank(F32, (7, 4))], "outputSize is 7; expected 6")


def flat_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    table: Table = {
        "counts": ([2, 2], COUNTS, 6, [6]),
        "0-d": ([], Values.of(I32, 3), 3, [3]),
        "empty": ([2, 0], TWICE, 0, [0]),
    }
    yield from cases(rng, table)


def flat_refusals(chip: Chip) -> Iterator[Refusal]:
    out = blank(F32, [24])
    yield from refuse_other_dtypes((I32, I64), lambda counts: [X, counts, 24, out], "repeats")
    yield Refusal("matrix", [X, blank(I64, X.shape), 24, out], "has rank 2")
    yield Refusal("length", [X, COUNTS, 24, out], "repeats has 4 counts; expected 1, or 12")
    yield Refusal("negative-size", [X, TWICE, -1, out], "outputSize is -1")


def along_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    table: Table = {
        "rows": ([2, 4, 3], COUNTS, -2, 6, [2, 6, 3]),
        "one-count": ([3, 2], TWICE, 0, 6, [6, 2]),
    }
    yield from cases(rng, table)


def along_refusals(chip: Chip) -> Iterator[Refusal]:
    yield Refusal("0-d", [POINT, TWICE, 0, 2, blank(F32, [2])], "has rank 0")
    yield Refusal("length", [X, COUNTS, 0, 6, blank(F32, (6, 4))], "expected 1, or 3")


def position_samples(chip: Chip, rng: Rng) -> Iterator[Sample]:
    for dtype in I32, I64:
        counts = rng.integers(0, 5, 40)
        size = int(counts.sum())
        yield Sample(str(dtype), [Values.of(dtype, counts), size, blank(dtype, [size])])
    yield Sample("empty", [blank(I64, [0]), 0, blank(I64, [0])])


def position_refusals(chip: Chip) -> Iterator[Refusal]:
    yield from refuse_other_dtypes((I32, I64), lambda counts: [counts, 6, counts], "repeats")
    yield Refusal("out-dtype", [COUNTS, 6, blank(I64, [6])], "out is INT64")
    yield Refusal("out-shape", [COUNTS, 6, blank(I32, [7])], "as outputSize says")


Calls(
    repeats.Repeat, moves.repeat, taking("B U C BF16", FLOAT8S), lambda x: [x, [2, 3]], (6, 12)
).register(repeat_samples, repeat_refusals)
_DTYPES = taking("B", "U", less="DOUBLE")
Calls(repeats.RepeatInterleaveInt, moves.interleave, _DTYPES, lambda x: [x, 2, 24], [24]).register(
    flat_int_samples, flat_int_refusals
)
Calls(
    repeats.RepeatInterleaveIntWithDim,
    moves.interleave_along,
    _DTYPES,
    lambda x: [x, 3, 1, 12],
    (3, 12),
).register(int_samples, int_refusals)
Calls(repeats.RepeatInterleave, moves.interleave, _DTYPES, lambda x: [x, TWICE, 24], [24]).register(
    flat_samples, flat_refusals
)
Calls(
    repeats.RepeatInterleaveWithDim,
    moves.interleave_along,
    _DTYPES,
    lambda x: [x, COUNTS, 1, 6],
    (3, 6),
).register(along_samples, along_refusals)
register(
    Record(
        repeats.RepeatInterleaveTensor,
        moves.interleave_positions,
        position_samples,
        position_refusals,
    )
)
