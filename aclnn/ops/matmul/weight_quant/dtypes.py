"""The dtypes that each chip's weight-only matmul takes."""

from collections.abc import Sequence

from aclnn.ops.dtypes import BF16, E8M0, F16, F32, FP4, I8, I32
from aclnn.ops.matmul.weight_quant.operands import Operands
from executor import Chip, DType, Tensor, by_chip, checks, invalid
from executor.dtypes import HALVES
from l0op.matmul.epilogue import WORDS

_INTEGERS = I8, DType.INT4, I32
X = by_chip(a950=HALVES, a2=HALVES, a310p=[F16])
WEIGHT = by_chip(
    a950=(*_INTEGERS, DType.FLOAT8_E4M3FN, DType.HIFLOAT8, FP4, F32), a2=_INTEGERS, a310p=[I8]
)
SCALE = by_chip(a950=(*HALVES, E8M0, DType.UINT8), a2=(*HALVES, *WORDS), a310p=[F16])
OFFSET = by_chip(a950=HALVES, a2=(*HALVES, I32), a310p=[F16])
QUANT_SCALE, QUANT_OFFSET = by_chip(a2=WORDS), by_chip(a2=[F32])
BIAS = by_chip(a950=(*HALVES, F32), a2=(F16, F32), a310p=[F16])
Y = by_chip(a950=HALVES, a2=(*HALVES, I8), a310p=[F16])


def check_dtypes(chip: Chip, given: Operands) -> None:
    x, weight, scale = given.x.tensor, given.weight.tensor, given.scale
    checks.require_dtype(x, X[chip])
    checks.require_dtype(weight, WEIGHT[chip])
    scales = [x.dtype]
    if given.weight.dtype is FP4:
        scales += [E8M0, DType.UINT8] if given.weight.is_carrier else [E8M0]
    if chip is Chip.A2 and (x.dtype, weight.dtype) == (F16, I8) and not given.quant_scale:
        scales += WORDS
    _require(scale, scales, x, weight)
    if given.offset and given.weight.dtype.is_float:
        raise invalid(f"{given.offset.name} is given; expected null with a {weight.dtype} weight")
    _require(given.offset, [I32 if scale.dtype in WORDS else x.dtype], scale)
    _require(given.bias, _biases(chip, given), x, weight)
    checks.require_dtype(given.quant_scale, WORDS)
    checks.require_dtype(given.quant_offset, [F32])
    _require(given.y, [I8 if given.quant_scale else x.dtype], given.quant_scale or x)


def _biases(chip: Chip, given: Operands) -> list[DType]:
    dtype, weight = given.x.dtype, given.weight
    if dtype is F16 or weight.dtype.is_float:
        return [dtype]
    return [F32] if chip is Chip.A2 or (weight.is_nz and weight.dtype is I8) else [BF16, F32]


def _require(tensor: Tensor | None, allowed: Sequence[DType], *beside: Tensor) -> None:
    if tensor and tensor.dtype not in allowed:
        reason = ", ".join(f"{each.name} {each.dtype}" for each in beside)
        raise invalid(
            f"{tensor.name} is {tensor.dtype}; expected {checks.one_of(allowed)}, with {reason}"
        )
