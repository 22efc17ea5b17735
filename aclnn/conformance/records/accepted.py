"""The dtypes that each chip accepts, written out apart from the specs' own lists."""

from collections.abc import Callable, Iterator, Sequence

from aclnn.conformance.record import Refusal
from aclnn.conformance.records.terms import (
    BF16,
    BOOL,
    C64,
    C128,
    F16,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    U8,
    blank,
)
from aclnn.reference.values import Values
from executor import Chip, DType

DTypes = Callable[[Chip], Sequence[DType]]

UNSIGNED = (DType.UINT16, DType.UINT32, DType.UINT64)
EVERY = (F32, F16, BF16, F64, I8, U8, I16, I32, I64, BOOL, C64, C128, *UNSIGNED)
_SETS = {
    "B": "FLOAT FLOAT16 DOUBLE INT8 UINT8 INT16 INT32 INT64 BOOL",
    "U": "UINT16 UINT32 UINT64",
    "C": "COMPLEX64 COMPLEX128",
}


def floats_of(chip: Chip) -> list[DType]:
    return [F32, F16] if chip is Chip.A310P else [F32, F16, BF16]


def reals_of(chip: Chip) -> list[DType]:
    return [*floats_of(chip), F64, I8, U8, I16, I32, I64]


def plus(base: DTypes, *more: DType, a950: Sequence[DType] = ()) -> DTypes:
    return lambda chip: (*base(chip), *more, *(a950 if chip is Chip.A950 else ()))


def dtypes(chip: Chip, names: str, a950: str = "") -> list[DType]:
    """B, U and C stand for the basic, the wide unsigned and the complex dtypes."""
    words = f"{names} {a950 if chip is Chip.A950 else ''}".split()
    words += ["BF16"] * ("B" in words and chip is not Chip.A310P)
    found = [DType[name] for word in words for name in _SETS.get(word, word).split()]
    return list(dict.fromkeys(found))


def refuse_other_dtypes(
    accepted: Sequence[DType], call: Callable[[Values], Sequence[object]], name: str = "self"
) -> Iterator[Refusal]:
    for dtype in EVERY:
        if dtype not in accepted:
            yield Refusal(f"{name}-{dtype}", call(blank(dtype, (2, 3))), f"{name} is {dtype}")
