# Generated from the specs by `make generate`; do not edit.
"""The module of each built-in API, and of each public function that is written by hand."""

APIS = {
    "aclnnAscendAntiQuant": "aclnn.ops.quantization.ascend_anti_quant",
    "aclnnAscendQuant": "aclnn.ops.quantization.ascend_quant",
    "aclnnAscendQuantV3": "aclnn.ops.quantization.ascend_quant",
    "aclnnCalculateMatmulWeightSize": "aclnn.ops.matmul.trans_matmul_weight",
    "aclnnCalculateMatmulWeightSizeV2": "aclnn.ops.matmul.trans_matmul_weight",
    "aclnnCast": "aclnn.ops.elementwise.cast",
    "aclnnDynamicQuant": "aclnn.ops.quantization.dynamic_quant",
    "aclnnDynamicQuantV2": "aclnn.ops.quantization.dynamic_quant",
    "aclnnDynamicQuantV3": "aclnn.ops.quantization.dynamic_quant",
    "aclnnDynamicQuantV4": "aclnn.ops.quantization.dynamic_quant",
    "aclnnNpuFormatCast": "aclnn.ops.shape.npu_format_cast",
    "aclnnNpuFormatCastCalculateSizeAndFormat": "aclnn.ops.shape.npu_format_cast",
    "aclnnPermute": "aclnn.ops.shape.permute",
    "aclnnQuantMatmulV3": "aclnn.ops.matmul.quant_matmul.specs",
    "aclnnQuantMatmulV4": "aclnn.ops.matmul.quant_matmul.specs",
    "aclnnQuantMatmulV5": "aclnn.ops.matmul.quant_matmul.specs",
    "aclnnQuantMatmulWeightNz": "aclnn.ops.matmul.quant_matmul.specs",
    "aclnnQuantize": "aclnn.ops.quantization.quantize",
    "aclnnTransMatmulWeight": "aclnn.ops.matmul.trans_matmul_weight",
    "aclnnTransQuantParam": "aclnn.ops.quantization.trans_quant_param",
    "aclnnTransQuantParamV2": "aclnn.ops.quantization.trans_quant_param",
    "aclnnTransQuantParamV3": "aclnn.ops.quantization.trans_quant_param",
}

FUNCTIONS = {
    "aclnnCalculateMatmulWeightSize": "aclnn.ops.matmul.trans_matmul_weight",
    "aclnnCalculateMatmulWeightSizeV2": "aclnn.ops.matmul.trans_matmul_weight",
    "aclnnNpuFormatCastCalculateSizeAndFormat": "aclnn.ops.shape.npu_format_cast",
    "aclnnTransQuantParam": "aclnn.ops.quantization.trans_quant_param",
    "ascend_anti_quant": "aclnn.ops.quantization.ascend_anti_quant",
    "ascend_quant": "aclnn.ops.quantization.ascend_quant",
    "cast": "aclnn.ops.elementwise.cast",
    "dynamic_quant": "aclnn.ops.quantization.dynamic_quant",
    "npu_format_cast": "aclnn.ops.shape.npu_format_cast",
    "permute": "aclnn.ops.shape.permute",
    "quant_matmul": "aclnn.ops.matmul.quant_matmul.one_call",
    "quantize": "aclnn.ops.quantization.quantize",
    "trans_matmul_weight": "aclnn.ops.matmul.trans_matmul_weight",
    "trans_quant_param": "aclnn.ops.quantization.trans_quant_param",
}
