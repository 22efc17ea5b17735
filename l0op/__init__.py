"""L0 ops. Each takes the executor last, appends its launches and returns the executor's tensor."""

from l0op.elementwise.cast import cast
from l0op.elementwise.contiguous import contiguous
from l0op.elementwise.tensor_move import tensor_move
from l0op.elementwise.view_copy import view_copy
from l0op.matmul.quant_batch_matmul import quant_batch_matmul_v3
from l0op.quantization.ascend_quant import ascend_anti_quant_v2, ascend_quant_v2
from l0op.quantization.atb_quant import (
    elewise_dequant_per_channel,
    elewise_dynamic_quant,
    elewise_quant,
    elewise_quant_per_channel,
)
from l0op.quantization.dynamic_quant import dynamic_quant, dynamic_quant_v2, tile_quant
from l0op.quantization.quantize import quantize
from l0op.quantization.trans_quant_param import trans_quant_param
from l0op.shape.reshape import reshape
from l0op.shape.trans_data import trans_data
from l0op.shape.transpose import transpose

__all__ = [
    "ascend_anti_quant_v2",
    "ascend_quant_v2",
    "cast",
    "contiguous",
    "dynamic_quant",
    "dynamic_quant_v2",
    "elewise_dequant_per_channel",
    "elewise_dynamic_quant",
    "elewise_quant",
    "elewise_quant_per_channel",
    "quant_batch_matmul_v3",
    "quantize",
    "reshape",
    "tensor_move",
    "tile_quant",
    "trans_data",
    "trans_quant_param",
    "transpose",
    "view_copy",
]
