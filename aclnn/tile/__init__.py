"""PyPTO's tile primitives, and its Quant and QuantMM. Refusals have the status 161002."""

from aclnn.tile.primitives import (
    abs,
    amax,
    amin,
    batch_matmul,
    cast,
    matmul,
    mul,
    scalar_div,
    scalar_div_s,
    scalar_max_s,
    scalar_sub,
    scalar_sub_s,
)
from aclnn.tile.program import Program, jit
from aclnn.tile.quantized import quant, quant_mm
from aclnn.tile.trace import Traced
from executor import DType
from l0op.tile import CastMode, SaturationMode

# PyPTO's names for the ACL_* dtypes. Any other way to name a dtype works too.
DT_INT4 = DType.INT4
DT_INT8 = DType.INT8
DT_INT16 = DType.INT16
DT_INT32 = DType.INT32
DT_INT64 = DType.INT64
DT_UINT8 = DType.UINT8
DT_UINT16 = DType.UINT16
DT_UINT32 = DType.UINT32
DT_FP16 = DType.FLOAT16
DT_FP32 = DType.FLOAT
DT_BF16 = DType.BF16
DT_HF8 = DType.HIFLOAT8
DT_FP8E4M3 = DType.FLOAT8_E4M3FN
DT_FP8E5M2 = DType.FLOAT8_E5M2
DT_FP4_E2M1X2 = DType.FLOAT4_E2M1
DT_FP4_E1M2X2 = DType.FLOAT4_E1M2

__all__ = [
    "DT_BF16",
    "DT_FP4_E1M2X2",
    "DT_FP4_E2M1X2",
    "DT_FP8E4M3",
    "DT_FP8E5M2",
    "DT_FP16",
    "DT_FP32",
    "DT_HF8",
    "DT_INT4",
    "DT_INT8",
    "DT_INT16",
    "DT_INT32",
    "DT_INT64",
    "DT_UINT8",
    "DT_UINT16",
    "DT_UINT32",
    "CastMode",
    "Program",
    "SaturationMode",
    "Traced",
    "abs",
    "amax",
    "amin",
    "batch_matmul",
    "cast",
    "jit",
    "matmul",
    "mul",
    "quant",
    "quant_mm",
    "scalar_div",
    "scalar_div_s",
    "scalar_max_s",
    "scalar_sub",
    "scalar_sub_s",
]
