"""The samples and refusals of a row. Calls are drawn, and the row tells which are which."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import cycle
from typing import Any, TypeVar

import numpy as np
from numpy.random import Generator

from aclnn.conformance.inputs import SPLIT_SIZE, edge_values, random_between, random_values
from aclnn.conformance.record import Record, Refusal, Sample, register
from aclnn.conformance.records.elementwise.rows import Call, Row, on_chip
from aclnn.reference.cast import converted
from aclnn.reference.elementwise.steps import reference_of
from aclnn.reference.promotion import ALL, C64, C128, CX, F32, F64, FD, I64, REAL, U8, UW, B
from aclnn.reference.values import Values
from executor import Chip, DType, Format
from executor.spec import SPECS
from executor.tensor import Shape

_T = TypeVar("_T")

#: The rows by API, for tests that draw more calls than a record has.
ROWS: dict[str, Row] = {}

_TRIED = (*ALL, *UW, DType.FLOAT8_E4M3FN)
_SCALARS = (0.1, 2, -3, 0.5, 300, 1, 0, -1.5, 7, 3)
_USUAL = (0.1, 1, 2, 1.5, 20)
_ALPHAS = (1, 1, 2, -3, 0.1)
# The first tensor's shape, and the others'.
_SHAPES = [((3, 61),) * 2, ((2, 3, 29), (29,)), ((5, 37), (5, 1)), ((167,), ())]
_TWO_WAY = ((3, 1, 17), (4, 1))
_RANK_8 = ((2, 1, 3, 1, 2, 2, 1, 3), (2, 1, 1, 1))
_ODD_SHAPES = [((), ()), ((2, 0, 3), (1, 3)), _RANK_8]
# They all run on one kernel, so a few of each kind are enough.
_SPLIT = ("Add", "Exp", "LtScalar", "SWhere", "InplaceCopy", "InplaceFillScalar")


def add_rows(*rows: Row) -> None:
    for row in rows:
        api = f"aclnn{row.api}"
        ROWS[api] = row
        reference = reference_of(row.meaning, -1 if row.out else 0)
        calls = partial(_samples, row), partial(_refusals, row)
        register(Record(SPECS[api], reference, *calls, rounds_to=()))


def _pick(rng: Generator, choices: Sequence[_T]) -> _T:
    return choices[int(rng.integers(len(choices)))]


@cache
def _pool(dtype: DType) -> Values:
    """Edge values, arbitrary ones, and enough small ones for ties and equal pairs."""
    rng = np.random.default_rng(0)
    small = random_between(rng, dtype, [60], -6, 6), Values.of(dtype, np.arange(-4, 12))
    parts = edge_values(dtype), random_values(rng, dtype, [20]), *small
    return Values(dtype, np.concatenate([each.codes for each in parts]))


def _tensor(rng: Generator, dtype: DType, shape: Shape) -> Values:
    return Values(dtype, np.resize(rng.permutation(_pool(dtype).codes), shape))


@cache
def _scalar(dtype: DType, number: float) -> Values:
    return converted(Values.of(C128, number + 0.5j * (dtype in CX and number != 1)), dtype)


def _operand(rng: Generator, letter: str, dtype: DType, shape: Shape) -> Values | None:
    if letter in "MC":
        return _tensor(rng, U8 if letter == "C" and rng.integers(2) else B, shape)
    if letter in "TRV":
        return _tensor(
            rng, dtype, shape if letter == "T" else (1,) * rng.integers(1 + (letter == "V"))
        )
    return _scalar(dtype, _pick(rng, {"A": _ALPHAS, "K": _USUAL}.get(letter, _SCALARS)))


def _call(
    row: Row,
    chip: Chip,
    rng: Generator,
    dtypes: Sequence[DType],
    shapes: tuple[Shape, Shape],
    outs: Sequence[DType],
) -> Call:
    """With the first of `outs` that the chip accepts, else with the last."""
    letters, lead = row.operands.upper(), row.operands.upper().index("T")
    given = [
        _operand(rng, letter, dtype, shapes[at != lead])
        for at, (letter, dtype) in enumerate(zip(letters, dtypes, strict=True))
    ]
    if letters != row.operands and (null := rng.integers(len(letters))):
        given[null] = None
    shape = np.broadcast_shapes(*(each.shape for each in given if each))
    arguments = [*given, *_pick(rng, row.attributes)]
    for out in outs if row.out else ():
        if not (call := Call(row, chip, [*arguments, Values.blank(out, shape)])).refusal():
            break
    return call if row.out else Call(row, chip, arguments)


def _uniform(
    row: Row, chip: Chip, rng: Generator, dtype: DType, shapes: tuple[Shape, Shape]
) -> Call:
    """All of one dtype, but for a scalar whose dtype does not count."""
    plain = {"A": dtype if dtype in ALL else I64, "K": dtype if dtype in FD else F32}
    dtypes = [plain.get(letter, dtype) for letter in row.operands.upper()]
    return _call(row, chip, rng, dtypes, shapes, [dtype, F32, B, F64, dtype])


def mixed_call(row: Row, chip: Chip, rng: Generator) -> Call:
    """Of any dtypes in the lists. Scalars are often of those that hosts pass."""
    listed = [each for each in on_chip(row.inputs, chip) if each in ALL]
    anything = on_chip(ALL if C64 in listed else REAL, chip)
    free = [*anything, *[F64, F32, I64] * 4]
    choices = {
        "T": listed,
        "R": listed,
        "L": [each for each in free if each in listed],
        "K": [F32, F64],
    }
    dtypes = [_pick(rng, choices.get(letter, free)) for letter in row.operands.upper()]
    outs = [_pick(rng, [*anything, F32, B]) for _ in range(2)]
    return _call(row, chip, rng, dtypes, _pick(rng, _SHAPES + [_TWO_WAY] * bool(row.out)), outs)


def _drawn(row: Row, chip: Chip, rng: Generator) -> Iterator[tuple[str, Call]]:
    for dtype, shapes in zip(_TRIED, cycle(_SHAPES)):
        yield str(dtype), _uniform(row, chip, rng, dtype, shapes)
    for number in range(3 * len(row.operands) if on_chip(row.inputs, chip) else 0):
        call = mixed_call(row, chip, rng)
        dtypes = [str(each.dtype) for each in call.arguments if isinstance(each, Values)]
        yield "-".join([f"mixed{number}", *dtypes]), call


def _plain_call(row: Row, chip: Chip, rng: Generator, shapes: tuple[Shape, Shape]) -> Call | None:
    """One that the chip accepts, if it has the API at all."""
    calls = (_uniform(row, chip, rng, dtype, shapes) for dtype in on_chip(row.inputs, chip) * 3)
    return next((call for call in calls if not call.refusal()), None)


def _samples(row: Row, chip: Chip, rng: Generator) -> Iterator[Sample]:
    calls = list(_drawn(row, chip, rng))
    shapes = _ODD_SHAPES + [((1,) * 8 + (3,), (3,))] * ("rank" in row.marks)
    shapes += [((SPLIT_SIZE,),) * 2] * (row.api in _SPLIT and chip is Chip.A950)
    calls += [
        (str(list(each[0])), call) for each in shapes if (call := _plain_call(row, chip, rng, each))
    ]
    for name, call in calls:
        if not call.refusal():
            yield Sample(name, call.arguments, strided=_is_same_when_strided(call))


def _is_same_when_strided(call: Call) -> bool:
    """Ascend950 multiplies by a double's reciprocal only if the tensor is contiguous."""
    is_divs = (call.row.api, call.chip) == ("Divs", Chip.A950) and call.arguments[1].dtype is F64
    return not is_divs and len(call.of_kind("T")[0].shape) <= 8


def _refusals(row: Row, chip: Chip) -> Iterator[Refusal]:
    rng = np.random.default_rng(0)
    for name, call in _drawn(row, chip, rng):
        if refusal := call.refusal():
            yield Refusal(name, call.arguments, refusal[1], refusal[0])
    if plain := _plain_call(row, chip, rng, ((16, 16),) * 2):
        yield from _malformed(row, plain.arguments)


def _malformed(row: Row, arguments: Sequence[Values]) -> Iterator[Refusal]:
    tensors = [
        at for at, letter in enumerate(row.operands.upper()) if letter in "TMC" and arguments[at]
    ]
    lead, outs = row.operands.upper().index("T"), [len(arguments) - 1] * bool(row.out)

    def changed(places: Sequence[int], **fields: Any) -> list[object]:
        return [
            _blank(each, **fields) if at in places else each for at, each in enumerate(arguments)
        ]

    for at in [at for at, letter in enumerate(row.operands) if letter.isupper()] + outs:
        nulled = [*arguments[:at], None, *arguments[at + 1 :]]
        yield Refusal(f"null-{at}", nulled, "is null", row.null_status)
    if outs:
        yield Refusal("out-shape", changed(outs, shape=(1, 16, 16)), "[1, 16, 16]")
    if others := [at for at in tensors if at != lead]:
        yield Refusal("no-broadcast", changed(others[:1], shape=(3,)), "[3]")
    if "rank" not in row.marks:
        yield Refusal("rank-9", changed(tensors + outs, shape=(1,) * 9), "rank 9")
    if "priv" in row.marks:
        yield Refusal("private", changed(tensors + outs, format=Format.FRACTAL_NZ), "FRACTAL_NZ")
    if "fmt" in row.marks:
        yield Refusal("two-formats", changed([lead], format=Format.NCHW), "NCHW")


def _blank(like: Values, shape: Shape = (16, 16), format: Format = Format.ND) -> Values:
    return replace(Values.blank(like.dtype, shape), format=format)
