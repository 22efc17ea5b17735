"""The combinations of dtypes that each chip's quantized matmul takes."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from aclnn.ops.dtypes import BF16, E4M3, E8M0, F16, F32, FP4, I8, I32
from aclnn.ops.matmul.quant_matmul.operands import Operands
from executor import Chip, DType, Tensor, checks, invalid
from executor.chips import DTypesByChip
from l0op.matmul.epilogue import WORDS

FP8, HIF8, INT4 = (E4M3, DType.FLOAT8_E5M2), (DType.HIFLOAT8,), (DType.INT4, I32)

Choices = Sequence[DType | None]


class Combination(NamedTuple):
    """What each tensor may be; None stands for null."""

    chips: Collection[Chip]
    x1: Choices
    x2: Choices
    x2_scale: Choices
    x1_scale: Choices
    out: Choices
    bias: Choices = (None,)
    x2_offset: Choices = (None,)
    y_scale: Choices = (None,)
    y_offset: Choices = (None,)


_ALL, _BIG, _950, _A2 = tuple(Chip), (Chip.A950, Chip.A2), (Chip.A950,), (Chip.A2,)
_FLOATS = [F16, BF16, F32]
PLAIN = [
    Combination(_ALL, [I8], [I8], WORDS, [None], [F16], [None, I32]),
    Combination(_950, [I8], [I8], WORDS, [None], [BF16], [None, I32]),
    Combination(_ALL, [I8], [I8], WORDS, [None], [I8], [None, I32], [None, F32]),
    Combination(_BIG, [I8], [I8], [F32, BF16], [None], [I32], [None, I32]),
    Combination(_BIG, [I8], [I8], [F32, BF16], [None, F32], [BF16], [None, I32, BF16, F32]),
    Combination(_BIG, [I8], [I8], [F32], [F32], [F16], [None, I32, F16, F32]),
    Combination([Chip.A310P], [I8], [I8], [F32], [F32], [F16], [None, I32]),
    *(Combination(_950, x, x, WORDS, [None], _FLOATS, [None, F32]) for x in (FP8, HIF8)),
    *(Combination(_950, x, x, [F32], [F32], _FLOATS, [None, F32]) for x in (FP8, HIF8)),
    Combination(_BIG, INT4, INT4, WORDS, [None], [F16], [None, I32]),
    Combination(_950, INT4, INT4, WORDS, [None], [BF16], [None, I32]),
    Combination(_950, INT4, INT4, WORDS, [None], [I8], [None, I32], [None, F32]),
    Combination(_950, INT4, INT4, [F32, BF16], [None], [BF16], [None, I32, BF16, F32]),
    Combination(_BIG, INT4, INT4, [F32, BF16], [F32], [BF16], [None, I32, BF16, F32]),
    Combination(_BIG, INT4, INT4, [F32], [F32], [F16], [None, I32, F16, F32]),
]
BLOCKS = [
    Combination(_BIG, [I8], [I8], [F32], [F32], [BF16], [None, F32]),
    *(Combination(_950, x, x, [F32], [F32], _FLOATS) for x in (FP8, HIF8)),
]
MX = [Combination(_950, x, x, [E8M0], [E8M0], _FLOATS, [None, F32]) for x in (FP8, [FP4])]
NIBBLES = [Combination(_A2, [I8], [I32], WORDS, [F32], [F16, BF16], y_offset=[F32])]
ASYMMETRIC = [Combination(_BIG, INT4, INT4, [F32], [F32], [F16, BF16], x2_offset=[F16])]
FP4_MX = [
    Combination(_950, [E4M3], [FP4, F32], [E8M0], [E8M0], [y], [None, y]) for y in (F16, BF16)
]
FP4_GROUPS = [
    Combination(_950, [E4M3], [FP4, F32], [y], [None], [y], y_scale=WORDS) for y in (F16, BF16)
]
EVERY_MODE = [*PLAIN, *BLOCKS, *MX, *NIBBLES, *ASYMMETRIC, *FP4_MX, *FP4_GROUPS]


def _choices(combinations: Sequence[Combination], field: str) -> list[DType | None]:
    return list(dict.fromkeys(each for row in combinations for each in getattr(row, field)))


def dtypes_of(field: str, combinations: Sequence[Combination] = EVERY_MODE) -> DTypesByChip:
    """Every dtype that one tensor can have, on each chip."""
    rows = {chip: [row for row in combinations if chip in row.chips] for chip in Chip}
    return {
        chip: [dtype for dtype in _choices(rows[chip], field) if dtype is not None] for chip in Chip
    }


def check_dtypes(
    chip: Chip, combinations: Sequence[Combination], given: Operands, names: Mapping[str, str]
) -> None:
    """Narrows the combinations tensor by tensor, and blames the first that none of them allows."""
    rows = [row for row in combinations if chip in row.chips]
    tensors: list[tuple[str, Tensor | None]] = [
        ("x1", given.x1.tensor),
        ("x2", given.x2.tensor),
        *((field, getattr(given, field)) for field in Combination._fields[3:]),
    ]
    context: list[str] = []
    for field, tensor in tensors:
        name, dtype = names.get(field, "a per-token scale"), tensor.dtype if tensor else None
        allowed = _choices(rows, field)
        if dtype not in allowed:
            expected = checks.one_of(map(_text, allowed))
            reason = f", with {', '.join(context)}" if context else ""
            raise invalid(f"{name} is {_text(dtype)}; expected {expected}{reason}{_hint(given)}")
        rows = [row for row in rows if dtype in getattr(row, field)]
        if tensor or field == "x1_scale":
            context.append(f"{name} {_text(dtype)}")


def _text(dtype: DType | None) -> str:
    return "null" if dtype is None else str(dtype)


def _hint(given: Operands) -> str:
    scale = given.x2_scale
    if scale.dtype is F32 and given.x1_scale is None and given.out.dtype in (F16, I8, F32):
        return f". aclnnTransQuantParamV2 turns {scale.name} into the UINT64 words that this needs"
    return ""
