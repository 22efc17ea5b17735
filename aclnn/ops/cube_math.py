"""cubeMathType: the type in which the chip's matrix unit takes two float operands."""

from executor import Chip, DType, Tensor, invalid
from l0op.matmul.float_gemm import Rounding

KEEP_DTYPE, ALLOW_FP32_DOWN_PRECISION, USE_FP16, USE_HF32, USE_FP32_ADD = range(5)
#: Like KEEP_DTYPE, with a FLOAT product.
FLOAT_PRODUCT = -1

_NAMES = "KEEP_DTYPE", "ALLOW_FP32_DOWN_PRECISION", "USE_FP16", "USE_HF32", "USE_FP32_ADD"


def check_mode(mode: int, first: Tensor, second: Tensor, chip: Chip) -> None:
    has_float = DType.FLOAT in (first.dtype, second.dtype)
    if chip is not Chip.A310P:
        allowed = range(FLOAT_PRODUCT if chip is Chip.A2 else KEEP_DTYPE, USE_FP32_ADD + 1)
    elif has_float:
        allowed = range(ALLOW_FP32_DOWN_PRECISION, USE_FP16 + 1)
    else:
        allowed = range(FLOAT_PRODUCT, USE_HF32 + 1)
    if mode not in allowed:
        named = ", ".join(f"{each} ({_NAMES[each]})" for each in allowed if each >= 0)
        why = f", since {chip} multiplies FLOAT only as FLOAT16"
        why *= chip is Chip.A310P and has_float
        raise invalid(f"cubeMathType is {mode}; expected one of {named}{why}")


def compute_type(mode: int, first: DType, second: DType, chip: Chip) -> DType:
    if first is second and first is not DType.FLOAT:
        return first
    return DType.FLOAT16 if mode == USE_FP16 or chip is Chip.A310P else DType.FLOAT


def operand_rounding(mode: int, compute: DType, chip: Chip) -> Rounding:
    """What takes either operand to `compute`, and on to HF32 if the mode asks for that."""
    if compute is DType.FLOAT and mode in (ALLOW_FP32_DOWN_PRECISION, USE_HF32):
        return Rounding.HF32_10 if chip is Chip.A950 else Rounding.HF32_11
    return Rounding.FLOAT16 if compute is DType.FLOAT16 else Rounding.EXACT
