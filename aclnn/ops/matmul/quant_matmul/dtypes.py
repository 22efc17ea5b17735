"""The combinations of dtypes that each chip's quantized matmul takes."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from aclnn.ops.matmul.quant_matmul.operands import Operands
from executor import Chip, DType, Tensor, checks, invalid
from executor.chips import DTypesByChip
from l0op.matmul.quant_gemm import WORDS

F32, F16, BF16, I8, I32 = DType.FLOAT, DType.FLOAT16, DType.BF16, DType.INT8, DType.INT32
FP8 = (DType.FLOAT8_E4M3FN, DType.FLOAT8_E5M2)
HIF8 = (DType.HIFLOAT8,)

Choices = Sequence[DType | None]


class Combination(NamedTuple):
    """What each tensor may be; None stands for null. x1 and x2 are each one of `x`."""

    x: Choices
    x2_scale: Choices
    x1_scale: Choices
    out: Choices
    bias: Choices
    x2_offset: Choices
    chips: Collection[Chip]


_ALL, _BIG, _950 = tuple(Chip), (Chip.A950, Chip.A2), (Chip.A950,)
COMBINATIONS = [
    Combination([I8], WORDS, [None], [F16], [None, I32], [None], _ALL),
    Combination([I8], WORDS, [None], [BF16], [None, I32], [None], _950),
    Combination([I8], WORDS, [None], [I8], [None, I32], [None, F32], _ALL),
    Combination([I8], [F32, BF16], [None], [I32], [None, I32], [None], _BIG),
    Combination([I8], [F32, BF16], [None, F32], [BF16], [None, I32, BF16, F32], [None], _BIG),
    Combination([I8], [F32], [F32], [F16], [None, I32, F16, F32], [None], _BIG),
    Combination([I8], [F32], [F32], [F16], [None, I32], [None], [Chip.A310P]),
    Combination(FP8, WORDS, [None], [F16, BF16, F32], [None, F32], [None], _950),
    Combination(FP8, [F32], [F32], [F16, BF16, F32], [None, F32], [None], _950),
    Combination(HIF8, WORDS, [None], [F16, BF16, F32], [None, F32], [None], _950),
    Combination(HIF8, [F32], [F32], [F16, BF16, F32], [None, F32], [None], _950),
]


def _choices(combinations: Sequence[Combination], field: str) -> list[DType | None]:
    return list(dict.fromkeys(each for row in combinations for each in getattr(row, field)))


def dtypes_of(field: str) -> DTypesByChip:
    """Every dtype that one tensor can have, on each chip."""
    rows = {chip: [row for row in COMBINATIONS if chip in row.chips] for chip in Chip}
    return {
        chip: [dtype for dtype in _choices(rows[chip], field) if dtype is not None] for chip in Chip
    }


def check_dtypes(chip: Chip, given: Operands, x1_scale_name: str) -> None:
    """Narrows the combinations tensor by tensor, and blames the first that none of them allows."""
    rows = [row for row in COMBINATIONS if chip in row.chips]
    tensors: list[tuple[str, Tensor | None]] = [
        ("x", given.x1.tensor),
        ("x", given.x2.tensor),
        *((field, getattr(given, field)) for field in Combination._fields[1:-1]),
    ]
    context: list[str] = []
    for field, tensor in tensors:
        name, dtype = (tensor.name, tensor.dtype) if tensor else (x1_scale_name, None)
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
