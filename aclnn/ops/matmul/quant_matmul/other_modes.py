"""Recognises the modes that the chips have and aclnn lacks, so that none is taken for a mistake."""

from aclnn.ops.matmul.quant_matmul.dtypes import FP8, I8, I32
from aclnn.ops.matmul.quant_matmul.operands import Operands
from executor import FLOAT8S, AclnnError, Chip, DType, not_implemented
from executor.status import RUNTIME_ERROR

# An INT32 or FLOAT tensor may carry eight 4-bit elements in each of its own.
_INT4 = (DType.INT4, I32)
_FP4 = (DType.FLOAT4_E2M1, DType.FLOAT)
_SCALE_BLOCK = 128


def refuse_other_modes(chip: Chip, given: Operands, *, is_v5: bool, is_weight_nz: bool) -> None:
    x1, x2 = given.x1.tensor.dtype, given.x2.tensor.dtype
    if x1 in _INT4 and x2 in _INT4 and chip is not Chip.A310P:
        raise not_implemented("INT4 times INT4")
    if not is_v5 and not is_weight_nz:
        return
    if x1 is I8 and x2 in _INT4:
        if chip is Chip.A2:
            raise not_implemented("INT8 times INT4")
        if is_v5 and chip is Chip.A950:
            raise AclnnError(RUNTIME_ERROR, f"x1 is INT8 and x2 is {x2}, which {chip} cannot mix")
    if x1 is DType.FLOAT8_E4M3FN and x2 in _FP4:
        if chip is Chip.A950:
            raise not_implemented("FLOAT8_E4M3FN times FLOAT4_E2M1")
        if is_v5:
            raise AclnnError(RUNTIME_ERROR, f"x1 is {x1} and x2 is {x2}, which {chip} cannot mix")

    scales = [scale for scale in (given.x1_scale, given.x2_scale) if scale]
    if chip is Chip.A950 and [scale.dtype for scale in scales] == [DType.FLOAT8_E8M0] * 2:
        if {x1, x2} <= {*FP8} or x1 is x2 is DType.FLOAT4_E2M1:
            raise not_implemented("MX scales (FLOAT8_E8M0)")
    elif [(scale.dtype, scale.rank > 1) for scale in scales] == [(DType.FLOAT, True)] * 2:
        blocks = sorted(-(-size // _SCALE_BLOCK) for size in (given.k, given.n))
        integers = x1 is x2 is I8 and is_v5 and chip is not Chip.A310P
        floats = x1 in FLOAT8S and x2 in FLOAT8S and chip is Chip.A950
        if (integers or floats) and sorted(given.x2_scale.shape[-2:]) == blocks:
            raise not_implemented("scales for blocks of 128")
