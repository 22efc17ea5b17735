# Generated from the specs by `make generate`; do not edit.
# ruff: noqa: E501, F401, I001, RUF022, RUF100
from collections.abc import Sequence
from typing import Any

from aclnn.api.arguments import ScalarLike
from aclnn.api.calls import Executor
from aclnn.api.dtypes import DTypeLike
from aclnn.api.streams import Stream
from aclnn.api.tensor import TensorLike
from aclnn.ops.matmul.trans_matmul_weight import aclnnCalculateMatmulWeightSize
from aclnn.ops.matmul.trans_matmul_weight import aclnnCalculateMatmulWeightSizeV2
from aclnn.ops.shape.npu_format_cast import aclnnNpuFormatCastCalculateSizeAndFormat
from aclnn.ops.quantization.trans_quant_param import aclnnTransQuantParam
from aclnn.ops.quantization.ascend_anti_quant import ascend_anti_quant
from aclnn.ops.quantization.ascend_quant import ascend_quant
from aclnn.ops.elementwise.cast import cast
from aclnn.ops.quantization.mx_quant import dynamic_mx_quant
from aclnn.ops.quantization.dynamic_quant import dynamic_quant
from aclnn.ops.shape.npu_format_cast import npu_format_cast
from aclnn.ops.shape.permute import permute
from aclnn.ops.matmul.quant_matmul.one_call import quant_matmul
from aclnn.ops.quantization.quantize import quantize
from aclnn.ops.matmul.trans_matmul_weight import trans_matmul_weight
from aclnn.ops.quantization.trans_quant_param import trans_quant_param
from aclnn.ops.matmul.weight_quant.one_call import weight_quant_matmul

__all__ = [
    "aclnnAbs",
    "aclnnAbsGetWorkspaceSize",
    "aclnnAdaptiveAvgPool2d",
    "aclnnAdaptiveAvgPool2dGetWorkspaceSize",
    "aclnnAdd",
    "aclnnAddGetWorkspaceSize",
    "aclnnAddRmsNorm",
    "aclnnAddRmsNormDynamicMxQuant",
    "aclnnAddRmsNormDynamicMxQuantGetWorkspaceSize",
    "aclnnAddRmsNormDynamicQuant",
    "aclnnAddRmsNormDynamicQuantGetWorkspaceSize",
    "aclnnAddRmsNormDynamicQuantV2",
    "aclnnAddRmsNormDynamicQuantV2GetWorkspaceSize",
    "aclnnAddRmsNormGetWorkspaceSize",
    "aclnnAddRmsNormQuant",
    "aclnnAddRmsNormQuantGetWorkspaceSize",
    "aclnnAddRmsNormQuantV2",
    "aclnnAddRmsNormQuantV2GetWorkspaceSize",
    "aclnnAddcdiv",
    "aclnnAddcdivGetWorkspaceSize",
    "aclnnAddcmul",
    "aclnnAddcmulGetWorkspaceSize",
    "aclnnAddmm",
    "aclnnAddmmGetWorkspaceSize",
    "aclnnAddmmWeightNz",
    "aclnnAddmmWeightNzGetWorkspaceSize",
    "aclnnAdds",
    "aclnnAddsGetWorkspaceSize",
    "aclnnAll",
    "aclnnAllGetWorkspaceSize",
    "aclnnAmax",
    "aclnnAmaxGetWorkspaceSize",
    "aclnnAmin",
    "aclnnAminGetWorkspaceSize",
    "aclnnAntiMxQuant",
    "aclnnAntiMxQuantGetWorkspaceSize",
    "aclnnAny",
    "aclnnAnyGetWorkspaceSize",
    "aclnnArange",
    "aclnnArangeGetWorkspaceSize",
    "aclnnArgMax",
    "aclnnArgMaxGetWorkspaceSize",
    "aclnnArgMin",
    "aclnnArgMinGetWorkspaceSize",
    "aclnnArgsort",
    "aclnnArgsortGetWorkspaceSize",
    "aclnnAscendAntiQuant",
    "aclnnAscendAntiQuantGetWorkspaceSize",
    "aclnnAscendQuant",
    "aclnnAscendQuantGetWorkspaceSize",
    "aclnnAscendQuantV3",
    "aclnnAscendQuantV3GetWorkspaceSize",
    "aclnnAvgPool2d",
    "aclnnAvgPool2dGetWorkspaceSize",
    "aclnnBaddbmm",
    "aclnnBaddbmmGetWorkspaceSize",
    "aclnnBatchMatMul",
    "aclnnBatchMatMulGetWorkspaceSize",
    "aclnnBatchMatMulWeightNz",
    "aclnnBatchMatMulWeightNzGetWorkspaceSize",
    "aclnnBatchNorm",
    "aclnnBatchNormGetWorkspaceSize",
    "aclnnBitwiseAndScalar",
    "aclnnBitwiseAndScalarGetWorkspaceSize",
    "aclnnBitwiseAndTensor",
    "aclnnBitwiseAndTensorGetWorkspaceSize",
    "aclnnBitwiseNot",
    "aclnnBitwiseNotGetWorkspaceSize",
    "aclnnBitwiseOrScalar",
    "aclnnBitwiseOrScalarGetWorkspaceSize",
    "aclnnBitwiseOrTensor",
    "aclnnBitwiseOrTensorGetWorkspaceSize",
    "aclnnBitwiseXorScalar",
    "aclnnBitwiseXorScalarGetWorkspaceSize",
    "aclnnBitwiseXorTensor",
    "aclnnBitwiseXorTensorGetWorkspaceSize",
    "aclnnCalculateMatmulWeightSize",
    "aclnnCalculateMatmulWeightSizeV2",
    "aclnnCast",
    "aclnnCastGetWorkspaceSize",
    "aclnnCat",
    "aclnnCatGetWorkspaceSize",
    "aclnnCeil",
    "aclnnCeilGetWorkspaceSize",
    "aclnnClamp",
    "aclnnClampGetWorkspaceSize",
    "aclnnClampMax",
    "aclnnClampMaxGetWorkspaceSize",
    "aclnnClampMaxTensor",
    "aclnnClampMaxTensorGetWorkspaceSize",
    "aclnnClampMin",
    "aclnnClampMinGetWorkspaceSize",
    "aclnnClampMinTensor",
    "aclnnClampMinTensorGetWorkspaceSize",
    "aclnnClampTensor",
    "aclnnClampTensorGetWorkspaceSize",
    "aclnnConstantPadNd",
    "aclnnConstantPadNdGetWorkspaceSize",
    "aclnnConvertWeightToINT4Pack",
    "aclnnConvertWeightToINT4PackGetWorkspaceSize",
    "aclnnConvolution",
    "aclnnConvolutionGetWorkspaceSize",
    "aclnnCos",
    "aclnnCosGetWorkspaceSize",
    "aclnnCumsum",
    "aclnnCumsumGetWorkspaceSize",
    "aclnnCumsumV2",
    "aclnnCumsumV2GetWorkspaceSize",
    "aclnnDequantBias",
    "aclnnDequantBiasGetWorkspaceSize",
    "aclnnDequantSwigluQuant",
    "aclnnDequantSwigluQuantGetWorkspaceSize",
    "aclnnDequantSwigluQuantV2",
    "aclnnDequantSwigluQuantV2GetWorkspaceSize",
    "aclnnDiv",
    "aclnnDivGetWorkspaceSize",
    "aclnnDivMod",
    "aclnnDivModGetWorkspaceSize",
    "aclnnDivMods",
    "aclnnDivModsGetWorkspaceSize",
    "aclnnDivs",
    "aclnnDivsGetWorkspaceSize",
    "aclnnDot",
    "aclnnDotGetWorkspaceSize",
    "aclnnDropoutDoMask",
    "aclnnDropoutDoMaskGetWorkspaceSize",
    "aclnnDropoutGenMaskV2",
    "aclnnDropoutGenMaskV2GetWorkspaceSize",
    "aclnnDropoutV3",
    "aclnnDropoutV3GetWorkspaceSize",
    "aclnnDynamicBlockQuant",
    "aclnnDynamicBlockQuantGetWorkspaceSize",
    "aclnnDynamicBlockQuantV2",
    "aclnnDynamicBlockQuantV2GetWorkspaceSize",
    "aclnnDynamicMxQuant",
    "aclnnDynamicMxQuantGetWorkspaceSize",
    "aclnnDynamicMxQuantV2",
    "aclnnDynamicMxQuantV2GetWorkspaceSize",
    "aclnnDynamicMxQuantV3",
    "aclnnDynamicMxQuantV3GetWorkspaceSize",
    "aclnnDynamicQuant",
    "aclnnDynamicQuantGetWorkspaceSize",
    "aclnnDynamicQuantV2",
    "aclnnDynamicQuantV2GetWorkspaceSize",
    "aclnnDynamicQuantV3",
    "aclnnDynamicQuantV3GetWorkspaceSize",
    "aclnnDynamicQuantV4",
    "aclnnDynamicQuantV4GetWorkspaceSize",
    "aclnnElu",
    "aclnnEluGetWorkspaceSize",
    "aclnnEmbedding",
    "aclnnEmbeddingGetWorkspaceSize",
    "aclnnEqScalar",
    "aclnnEqScalarGetWorkspaceSize",
    "aclnnEqTensor",
    "aclnnEqTensorGetWorkspaceSize",
    "aclnnEqual",
    "aclnnEqualGetWorkspaceSize",
    "aclnnErf",
    "aclnnErfGetWorkspaceSize",
    "aclnnExp",
    "aclnnExp2",
    "aclnnExp2GetWorkspaceSize",
    "aclnnExpGetWorkspaceSize",
    "aclnnExpm1",
    "aclnnExpm1GetWorkspaceSize",
    "aclnnEye",
    "aclnnEyeGetWorkspaceSize",
    "aclnnFakeQuantPerChannelAffineCachemask",
    "aclnnFakeQuantPerChannelAffineCachemaskGetWorkspaceSize",
    "aclnnFakeQuantPerTensorAffineCachemask",
    "aclnnFakeQuantPerTensorAffineCachemaskGetWorkspaceSize",
    "aclnnFastGelu",
    "aclnnFastGeluGetWorkspaceSize",
    "aclnnFlashAttentionScore",
    "aclnnFlashAttentionScoreGetWorkspaceSize",
    "aclnnFlashAttentionScoreV4",
    "aclnnFlashAttentionScoreV4GetWorkspaceSize",
    "aclnnFlatQuant",
    "aclnnFlatQuantGetWorkspaceSize",
    "aclnnFlatQuantV2",
    "aclnnFlatQuantV2GetWorkspaceSize",
    "aclnnFlip",
    "aclnnFlipGetWorkspaceSize",
    "aclnnFloor",
    "aclnnFloorDivide",
    "aclnnFloorDivideGetWorkspaceSize",
    "aclnnFloorDivides",
    "aclnnFloorDividesGetWorkspaceSize",
    "aclnnFloorGetWorkspaceSize",
    "aclnnFmodScalar",
    "aclnnFmodScalarGetWorkspaceSize",
    "aclnnFmodTensor",
    "aclnnFmodTensorGetWorkspaceSize",
    "aclnnFusedInferAttentionScoreV2",
    "aclnnFusedInferAttentionScoreV2GetWorkspaceSize",
    "aclnnFusedInferAttentionScoreV3",
    "aclnnFusedInferAttentionScoreV3GetWorkspaceSize",
    "aclnnFusedInferAttentionScoreV4",
    "aclnnFusedInferAttentionScoreV4GetWorkspaceSize",
    "aclnnFusedInferAttentionScoreV5",
    "aclnnFusedInferAttentionScoreV5GetWorkspaceSize",
    "aclnnGather",
    "aclnnGatherGetWorkspaceSize",
    "aclnnGatherV2",
    "aclnnGatherV2GetWorkspaceSize",
    "aclnnGeGlu",
    "aclnnGeGluGetWorkspaceSize",
    "aclnnGeGluV3",
    "aclnnGeGluV3GetWorkspaceSize",
    "aclnnGeScalar",
    "aclnnGeScalarGetWorkspaceSize",
    "aclnnGeTensor",
    "aclnnGeTensorGetWorkspaceSize",
    "aclnnGelu",
    "aclnnGeluGetWorkspaceSize",
    "aclnnGeluV2",
    "aclnnGeluV2GetWorkspaceSize",
    "aclnnGroupNorm",
    "aclnnGroupNormGetWorkspaceSize",
    "aclnnGroupQuant",
    "aclnnGroupQuantGetWorkspaceSize",
    "aclnnGtScalar",
    "aclnnGtScalarGetWorkspaceSize",
    "aclnnGtTensor",
    "aclnnGtTensorGetWorkspaceSize",
    "aclnnHardsigmoid",
    "aclnnHardsigmoidGetWorkspaceSize",
    "aclnnHardswish",
    "aclnnHardswishGetWorkspaceSize",
    "aclnnHardtanh",
    "aclnnHardtanhGetWorkspaceSize",
    "aclnnIm2col",
    "aclnnIm2colGetWorkspaceSize",
    "aclnnIndex",
    "aclnnIndexAdd",
    "aclnnIndexAddGetWorkspaceSize",
    "aclnnIndexCopy",
    "aclnnIndexCopyGetWorkspaceSize",
    "aclnnIndexFillTensor",
    "aclnnIndexFillTensorGetWorkspaceSize",
    "aclnnIndexGetWorkspaceSize",
    "aclnnIndexPutImpl",
    "aclnnIndexPutImplGetWorkspaceSize",
    "aclnnIndexSelect",
    "aclnnIndexSelectGetWorkspaceSize",
    "aclnnInplaceAdd",
    "aclnnInplaceAddGetWorkspaceSize",
    "aclnnInplaceAddcdiv",
    "aclnnInplaceAddcdivGetWorkspaceSize",
    "aclnnInplaceAddcmul",
    "aclnnInplaceAddcmulGetWorkspaceSize",
    "aclnnInplaceAddmm",
    "aclnnInplaceAddmmGetWorkspaceSize",
    "aclnnInplaceAdds",
    "aclnnInplaceAddsGetWorkspaceSize",
    "aclnnInplaceBaddbmm",
    "aclnnInplaceBaddbmmGetWorkspaceSize",
    "aclnnInplaceBernoulli",
    "aclnnInplaceBernoulliGetWorkspaceSize",
    "aclnnInplaceBernoulliTensor",
    "aclnnInplaceBernoulliTensorGetWorkspaceSize",
    "aclnnInplaceBitwiseAndScalar",
    "aclnnInplaceBitwiseAndScalarGetWorkspaceSize",
    "aclnnInplaceBitwiseAndTensor",
    "aclnnInplaceBitwiseAndTensorGetWorkspaceSize",
    "aclnnInplaceBitwiseOrScalar",
    "aclnnInplaceBitwiseOrScalarGetWorkspaceSize",
    "aclnnInplaceBitwiseOrTensor",
    "aclnnInplaceBitwiseOrTensorGetWorkspaceSize",
    "aclnnInplaceBitwiseXorScalar",
    "aclnnInplaceBitwiseXorScalarGetWorkspaceSize",
    "aclnnInplaceBitwiseXorTensor",
    "aclnnInplaceBitwiseXorTensorGetWorkspaceSize",
    "aclnnInplaceCeil",
    "aclnnInplaceCeilGetWorkspaceSize",
    "aclnnInplaceClampMax",
    "aclnnInplaceClampMaxGetWorkspaceSize",
    "aclnnInplaceClampMaxTensor",
    "aclnnInplaceClampMaxTensorGetWorkspaceSize",
    "aclnnInplaceClampMinTensor",
    "aclnnInplaceClampMinTensorGetWorkspaceSize",
    "aclnnInplaceCopy",
    "aclnnInplaceCopyGetWorkspaceSize",
    "aclnnInplaceCos",
    "aclnnInplaceCosGetWorkspaceSize",
    "aclnnInplaceDiv",
    "aclnnInplaceDivGetWorkspaceSize",
    "aclnnInplaceDivMod",
    "aclnnInplaceDivModGetWorkspaceSize",
    "aclnnInplaceDivMods",
    "aclnnInplaceDivModsGetWorkspaceSize",
    "aclnnInplaceDivs",
    "aclnnInplaceDivsGetWorkspaceSize",
    "aclnnInplaceElu",
    "aclnnInplaceEluGetWorkspaceSize",
    "aclnnInplaceEqScalar",
    "aclnnInplaceEqScalarGetWorkspaceSize",
    "aclnnInplaceEqTensor",
    "aclnnInplaceEqTensorGetWorkspaceSize",
    "aclnnInplaceErf",
    "aclnnInplaceErfGetWorkspaceSize",
    "aclnnInplaceExp",
    "aclnnInplaceExp2",
    "aclnnInplaceExp2GetWorkspaceSize",
    "aclnnInplaceExpGetWorkspaceSize",
    "aclnnInplaceExpm1",
    "aclnnInplaceExpm1GetWorkspaceSize",
    "aclnnInplaceFillScalar",
    "aclnnInplaceFillScalarGetWorkspaceSize",
    "aclnnInplaceFillTensor",
    "aclnnInplaceFillTensorGetWorkspaceSize",
    "aclnnInplaceFloor",
    "aclnnInplaceFloorDivide",
    "aclnnInplaceFloorDivideGetWorkspaceSize",
    "aclnnInplaceFloorDivides",
    "aclnnInplaceFloorDividesGetWorkspaceSize",
    "aclnnInplaceFloorGetWorkspaceSize",
    "aclnnInplaceFmodScalar",
    "aclnnInplaceFmodScalarGetWorkspaceSize",
    "aclnnInplaceFmodTensor",
    "aclnnInplaceFmodTensorGetWorkspaceSize",
    "aclnnInplaceGeScalar",
    "aclnnInplaceGeScalarGetWorkspaceSize",
    "aclnnInplaceGeTensor",
    "aclnnInplaceGeTensorGetWorkspaceSize",
    "aclnnInplaceGtScalar",
    "aclnnInplaceGtScalarGetWorkspaceSize",
    "aclnnInplaceGtTensor",
    "aclnnInplaceGtTensorGetWorkspaceSize",
    "aclnnInplaceHardsigmoid",
    "aclnnInplaceHardsigmoidGetWorkspaceSize",
    "aclnnInplaceHardswish",
    "aclnnInplaceHardswishGetWorkspaceSize",
    "aclnnInplaceHardtanh",
    "aclnnInplaceHardtanhGetWorkspaceSize",
    "aclnnInplaceIndexCopy",
    "aclnnInplaceIndexCopyGetWorkspaceSize",
    "aclnnInplaceIndexFillTensor",
    "aclnnInplaceIndexFillTensorGetWorkspaceSize",
    "aclnnInplaceLeScalar",
    "aclnnInplaceLeScalarGetWorkspaceSize",
    "aclnnInplaceLeTensor",
    "aclnnInplaceLeTensorGetWorkspaceSize",
    "aclnnInplaceLeakyRelu",
    "aclnnInplaceLeakyReluGetWorkspaceSize",
    "aclnnInplaceLerp",
    "aclnnInplaceLerpGetWorkspaceSize",
    "aclnnInplaceLerps",
    "aclnnInplaceLerpsGetWorkspaceSize",
    "aclnnInplaceLog",
    "aclnnInplaceLog10",
    "aclnnInplaceLog10GetWorkspaceSize",
    "aclnnInplaceLog1p",
    "aclnnInplaceLog1pGetWorkspaceSize",
    "aclnnInplaceLog2",
    "aclnnInplaceLog2GetWorkspaceSize",
    "aclnnInplaceLogGetWorkspaceSize",
    "aclnnInplaceLogicalAnd",
    "aclnnInplaceLogicalAndGetWorkspaceSize",
    "aclnnInplaceLogicalNot",
    "aclnnInplaceLogicalNotGetWorkspaceSize",
    "aclnnInplaceLogicalOr",
    "aclnnInplaceLogicalOrGetWorkspaceSize",
    "aclnnInplaceLtScalar",
    "aclnnInplaceLtScalarGetWorkspaceSize",
    "aclnnInplaceLtTensor",
    "aclnnInplaceLtTensorGetWorkspaceSize",
    "aclnnInplaceMaskedFillScalar",
    "aclnnInplaceMaskedFillScalarGetWorkspaceSize",
    "aclnnInplaceMaskedFillTensor",
    "aclnnInplaceMaskedFillTensorGetWorkspaceSize",
    "aclnnInplaceMaskedScatter",
    "aclnnInplaceMaskedScatterGetWorkspaceSize",
    "aclnnInplaceMul",
    "aclnnInplaceMulGetWorkspaceSize",
    "aclnnInplaceMuls",
    "aclnnInplaceMulsGetWorkspaceSize",
    "aclnnInplaceNanToNum",
    "aclnnInplaceNanToNumGetWorkspaceSize",
    "aclnnInplaceNeScalar",
    "aclnnInplaceNeScalarGetWorkspaceSize",
    "aclnnInplaceNeTensor",
    "aclnnInplaceNeTensorGetWorkspaceSize",
    "aclnnInplaceNeg",
    "aclnnInplaceNegGetWorkspaceSize",
    "aclnnInplaceNormal",
    "aclnnInplaceNormalGetWorkspaceSize",
    "aclnnInplaceNormalTensor",
    "aclnnInplaceNormalTensorGetWorkspaceSize",
    "aclnnInplaceOne",
    "aclnnInplaceOneGetWorkspaceSize",
    "aclnnInplacePowTensorScalar",
    "aclnnInplacePowTensorScalarGetWorkspaceSize",
    "aclnnInplacePowTensorTensor",
    "aclnnInplacePowTensorTensorGetWorkspaceSize",
    "aclnnInplaceRandom",
    "aclnnInplaceRandomGetWorkspaceSize",
    "aclnnInplaceRandomTensor",
    "aclnnInplaceRandomTensorGetWorkspaceSize",
    "aclnnInplaceRandomWithoutFromTo",
    "aclnnInplaceRandomWithoutFromToGetWorkspaceSize",
    "aclnnInplaceRandomWithoutFromToTensor",
    "aclnnInplaceRandomWithoutFromToTensorGetWorkspaceSize",
    "aclnnInplaceReciprocal",
    "aclnnInplaceReciprocalGetWorkspaceSize",
    "aclnnInplaceRelu",
    "aclnnInplaceReluGetWorkspaceSize",
    "aclnnInplaceRemainderTensorScalar",
    "aclnnInplaceRemainderTensorScalarGetWorkspaceSize",
    "aclnnInplaceRemainderTensorTensor",
    "aclnnInplaceRemainderTensorTensorGetWorkspaceSize",
    "aclnnInplaceRound",
    "aclnnInplaceRoundDecimals",
    "aclnnInplaceRoundDecimalsGetWorkspaceSize",
    "aclnnInplaceRoundGetWorkspaceSize",
    "aclnnInplaceRsqrt",
    "aclnnInplaceRsqrtGetWorkspaceSize",
    "aclnnInplaceScatter",
    "aclnnInplaceScatterGetWorkspaceSize",
    "aclnnInplaceScatterValue",
    "aclnnInplaceScatterValueGetWorkspaceSize",
    "aclnnInplaceSigmoid",
    "aclnnInplaceSigmoidGetWorkspaceSize",
    "aclnnInplaceSin",
    "aclnnInplaceSinGetWorkspaceSize",
    "aclnnInplaceSqrt",
    "aclnnInplaceSqrtGetWorkspaceSize",
    "aclnnInplaceSub",
    "aclnnInplaceSubGetWorkspaceSize",
    "aclnnInplaceSubs",
    "aclnnInplaceSubsGetWorkspaceSize",
    "aclnnInplaceTan",
    "aclnnInplaceTanGetWorkspaceSize",
    "aclnnInplaceTanh",
    "aclnnInplaceTanhGetWorkspaceSize",
    "aclnnInplaceThreshold",
    "aclnnInplaceThresholdGetWorkspaceSize",
    "aclnnInplaceTril",
    "aclnnInplaceTrilGetWorkspaceSize",
    "aclnnInplaceTriu",
    "aclnnInplaceTriuGetWorkspaceSize",
    "aclnnInplaceTrunc",
    "aclnnInplaceTruncGetWorkspaceSize",
    "aclnnInplaceUniform",
    "aclnnInplaceUniformGetWorkspaceSize",
    "aclnnInplaceUniformTensor",
    "aclnnInplaceUniformTensorGetWorkspaceSize",
    "aclnnInplaceZero",
    "aclnnInplaceZeroGetWorkspaceSize",
    "aclnnIsClose",
    "aclnnIsCloseGetWorkspaceSize",
    "aclnnIsFinite",
    "aclnnIsFiniteGetWorkspaceSize",
    "aclnnIsInScalarTensor",
    "aclnnIsInScalarTensorGetWorkspaceSize",
    "aclnnIsInTensorScalar",
    "aclnnIsInTensorScalarGetWorkspaceSize",
    "aclnnIsInf",
    "aclnnIsInfGetWorkspaceSize",
    "aclnnIsNegInf",
    "aclnnIsNegInfGetWorkspaceSize",
    "aclnnIsPosInf",
    "aclnnIsPosInfGetWorkspaceSize",
    "aclnnLayerNorm",
    "aclnnLayerNormGetWorkspaceSize",
    "aclnnLeScalar",
    "aclnnLeScalarGetWorkspaceSize",
    "aclnnLeTensor",
    "aclnnLeTensorGetWorkspaceSize",
    "aclnnLeakyRelu",
    "aclnnLeakyReluGetWorkspaceSize",
    "aclnnLeftShift",
    "aclnnLeftShiftGetWorkspaceSize",
    "aclnnLeftShifts",
    "aclnnLeftShiftsGetWorkspaceSize",
    "aclnnLerp",
    "aclnnLerpGetWorkspaceSize",
    "aclnnLerps",
    "aclnnLerpsGetWorkspaceSize",
    "aclnnLinalgVectorNorm",
    "aclnnLinalgVectorNormGetWorkspaceSize",
    "aclnnLinspace",
    "aclnnLinspaceGetWorkspaceSize",
    "aclnnLog",
    "aclnnLog10",
    "aclnnLog10GetWorkspaceSize",
    "aclnnLog1p",
    "aclnnLog1pGetWorkspaceSize",
    "aclnnLog2",
    "aclnnLog2GetWorkspaceSize",
    "aclnnLogGetWorkspaceSize",
    "aclnnLogSoftmax",
    "aclnnLogSoftmaxGetWorkspaceSize",
    "aclnnLogSumExp",
    "aclnnLogSumExpGetWorkspaceSize",
    "aclnnLogicalAnd",
    "aclnnLogicalAndGetWorkspaceSize",
    "aclnnLogicalNot",
    "aclnnLogicalNotGetWorkspaceSize",
    "aclnnLogicalOr",
    "aclnnLogicalOrGetWorkspaceSize",
    "aclnnLogicalXor",
    "aclnnLogicalXorGetWorkspaceSize",
    "aclnnLtScalar",
    "aclnnLtScalarGetWorkspaceSize",
    "aclnnLtTensor",
    "aclnnLtTensorGetWorkspaceSize",
    "aclnnMaskedSelect",
    "aclnnMaskedSelectGetWorkspaceSize",
    "aclnnMatmul",
    "aclnnMatmulGetWorkspaceSize",
    "aclnnMatmulWeightNz",
    "aclnnMatmulWeightNzGetWorkspaceSize",
    "aclnnMax",
    "aclnnMaxDim",
    "aclnnMaxDimGetWorkspaceSize",
    "aclnnMaxGetWorkspaceSize",
    "aclnnMaxPool",
    "aclnnMaxPool2dWithIndices",
    "aclnnMaxPool2dWithIndicesGetWorkspaceSize",
    "aclnnMaxPool2dWithMask",
    "aclnnMaxPool2dWithMaskGetWorkspaceSize",
    "aclnnMaxPoolGetWorkspaceSize",
    "aclnnMaxV2",
    "aclnnMaxV2GetWorkspaceSize",
    "aclnnMaximum",
    "aclnnMaximumGetWorkspaceSize",
    "aclnnMean",
    "aclnnMeanGetWorkspaceSize",
    "aclnnMeanV2",
    "aclnnMeanV2GetWorkspaceSize",
    "aclnnMin",
    "aclnnMinDim",
    "aclnnMinDimGetWorkspaceSize",
    "aclnnMinGetWorkspaceSize",
    "aclnnMinimum",
    "aclnnMinimumGetWorkspaceSize",
    "aclnnMm",
    "aclnnMmGetWorkspaceSize",
    "aclnnMseLoss",
    "aclnnMseLossGetWorkspaceSize",
    "aclnnMul",
    "aclnnMulGetWorkspaceSize",
    "aclnnMuls",
    "aclnnMulsGetWorkspaceSize",
    "aclnnMultinomial",
    "aclnnMultinomialGetWorkspaceSize",
    "aclnnMultinomialTensor",
    "aclnnMultinomialTensorGetWorkspaceSize",
    "aclnnMv",
    "aclnnMvGetWorkspaceSize",
    "aclnnNLLLoss",
    "aclnnNLLLossGetWorkspaceSize",
    "aclnnNanToNum",
    "aclnnNanToNumGetWorkspaceSize",
    "aclnnNeScalar",
    "aclnnNeScalarGetWorkspaceSize",
    "aclnnNeTensor",
    "aclnnNeTensorGetWorkspaceSize",
    "aclnnNeg",
    "aclnnNegGetWorkspaceSize",
    "aclnnNonzero",
    "aclnnNonzeroGetWorkspaceSize",
    "aclnnNonzeroV2",
    "aclnnNonzeroV2GetWorkspaceSize",
    "aclnnNorm",
    "aclnnNormGetWorkspaceSize",
    "aclnnNpuFormatCast",
    "aclnnNpuFormatCastCalculateSizeAndFormat",
    "aclnnNpuFormatCastGetWorkspaceSize",
    "aclnnOneHot",
    "aclnnOneHotGetWorkspaceSize",
    "aclnnPermute",
    "aclnnPermuteGetWorkspaceSize",
    "aclnnPowScalarTensor",
    "aclnnPowScalarTensorGetWorkspaceSize",
    "aclnnPowTensorScalar",
    "aclnnPowTensorScalarGetWorkspaceSize",
    "aclnnPowTensorTensor",
    "aclnnPowTensorTensorGetWorkspaceSize",
    "aclnnProd",
    "aclnnProdDim",
    "aclnnProdDimGetWorkspaceSize",
    "aclnnProdGetWorkspaceSize",
    "aclnnQuantMatmulV3",
    "aclnnQuantMatmulV3GetWorkspaceSize",
    "aclnnQuantMatmulV4",
    "aclnnQuantMatmulV4GetWorkspaceSize",
    "aclnnQuantMatmulV5",
    "aclnnQuantMatmulV5GetWorkspaceSize",
    "aclnnQuantMatmulWeightNz",
    "aclnnQuantMatmulWeightNzGetWorkspaceSize",
    "aclnnQuantize",
    "aclnnQuantizeGetWorkspaceSize",
    "aclnnRandperm",
    "aclnnRandpermGetWorkspaceSize",
    "aclnnReciprocal",
    "aclnnReciprocalGetWorkspaceSize",
    "aclnnReduceSum",
    "aclnnReduceSumGetWorkspaceSize",
    "aclnnReflectionPad1d",
    "aclnnReflectionPad1dGetWorkspaceSize",
    "aclnnRelu",
    "aclnnReluGetWorkspaceSize",
    "aclnnRemainderScalarTensor",
    "aclnnRemainderScalarTensorGetWorkspaceSize",
    "aclnnRemainderTensorScalar",
    "aclnnRemainderTensorScalarGetWorkspaceSize",
    "aclnnRemainderTensorTensor",
    "aclnnRemainderTensorTensorGetWorkspaceSize",
    "aclnnRepeat",
    "aclnnRepeatGetWorkspaceSize",
    "aclnnRepeatInterleave",
    "aclnnRepeatInterleaveGetWorkspaceSize",
    "aclnnRepeatInterleaveInt",
    "aclnnRepeatInterleaveIntGetWorkspaceSize",
    "aclnnRepeatInterleaveIntWithDim",
    "aclnnRepeatInterleaveIntWithDimGetWorkspaceSize",
    "aclnnRepeatInterleaveTensor",
    "aclnnRepeatInterleaveTensorGetWorkspaceSize",
    "aclnnRepeatInterleaveWithDim",
    "aclnnRepeatInterleaveWithDimGetWorkspaceSize",
    "aclnnRightShift",
    "aclnnRightShiftGetWorkspaceSize",
    "aclnnRmsNorm",
    "aclnnRmsNormDynamicMxQuant",
    "aclnnRmsNormDynamicMxQuantGetWorkspaceSize",
    "aclnnRmsNormGetWorkspaceSize",
    "aclnnRoll",
    "aclnnRollGetWorkspaceSize",
    "aclnnRotaryPositionEmbedding",
    "aclnnRotaryPositionEmbeddingGetWorkspaceSize",
    "aclnnRound",
    "aclnnRoundDecimals",
    "aclnnRoundDecimalsGetWorkspaceSize",
    "aclnnRoundGetWorkspaceSize",
    "aclnnRsqrt",
    "aclnnRsqrtGetWorkspaceSize",
    "aclnnRsub",
    "aclnnRsubGetWorkspaceSize",
    "aclnnRsubs",
    "aclnnRsubsGetWorkspaceSize",
    "aclnnSWhere",
    "aclnnSWhereGetWorkspaceSize",
    "aclnnScatter",
    "aclnnScatterAdd",
    "aclnnScatterAddGetWorkspaceSize",
    "aclnnScatterGetWorkspaceSize",
    "aclnnScatterValue",
    "aclnnScatterValueGetWorkspaceSize",
    "aclnnSigmoid",
    "aclnnSigmoidGetWorkspaceSize",
    "aclnnSign",
    "aclnnSignGetWorkspaceSize",
    "aclnnSilu",
    "aclnnSiluGetWorkspaceSize",
    "aclnnSin",
    "aclnnSinGetWorkspaceSize",
    "aclnnSlice",
    "aclnnSliceGetWorkspaceSize",
    "aclnnSliceV2",
    "aclnnSliceV2GetWorkspaceSize",
    "aclnnSoftmax",
    "aclnnSoftmaxCrossEntropyWithLogits",
    "aclnnSoftmaxCrossEntropyWithLogitsGetWorkspaceSize",
    "aclnnSoftmaxGetWorkspaceSize",
    "aclnnSoftplus",
    "aclnnSoftplusGetWorkspaceSize",
    "aclnnSort",
    "aclnnSortGetWorkspaceSize",
    "aclnnSqrt",
    "aclnnSqrtGetWorkspaceSize",
    "aclnnStack",
    "aclnnStackGetWorkspaceSize",
    "aclnnStd",
    "aclnnStdGetWorkspaceSize",
    "aclnnStdMeanCorrection",
    "aclnnStdMeanCorrectionGetWorkspaceSize",
    "aclnnSub",
    "aclnnSubGetWorkspaceSize",
    "aclnnSubs",
    "aclnnSubsGetWorkspaceSize",
    "aclnnSwiGlu",
    "aclnnSwiGluGetWorkspaceSize",
    "aclnnTan",
    "aclnnTanGetWorkspaceSize",
    "aclnnTanh",
    "aclnnTanhGetWorkspaceSize",
    "aclnnThreshold",
    "aclnnThresholdGetWorkspaceSize",
    "aclnnTopk",
    "aclnnTopkGetWorkspaceSize",
    "aclnnTransMatmulWeight",
    "aclnnTransMatmulWeightGetWorkspaceSize",
    "aclnnTransQuantParam",
    "aclnnTransQuantParamV2",
    "aclnnTransQuantParamV2GetWorkspaceSize",
    "aclnnTransQuantParamV3",
    "aclnnTransQuantParamV3GetWorkspaceSize",
    "aclnnTriangularSolve",
    "aclnnTriangularSolveGetWorkspaceSize",
    "aclnnTril",
    "aclnnTrilGetWorkspaceSize",
    "aclnnTriu",
    "aclnnTriuGetWorkspaceSize",
    "aclnnTrunc",
    "aclnnTruncGetWorkspaceSize",
    "aclnnUnique",
    "aclnnUnique2",
    "aclnnUnique2GetWorkspaceSize",
    "aclnnUniqueGetWorkspaceSize",
    "aclnnUpsampleNearest2d",
    "aclnnUpsampleNearest2dGetWorkspaceSize",
    "aclnnUpsampleNearest2dV2",
    "aclnnUpsampleNearest2dV2GetWorkspaceSize",
    "aclnnVar",
    "aclnnVarCorrection",
    "aclnnVarCorrectionGetWorkspaceSize",
    "aclnnVarGetWorkspaceSize",
    "aclnnVarMean",
    "aclnnVarMeanGetWorkspaceSize",
    "aclnnWeightQuantBatchMatmulNz",
    "aclnnWeightQuantBatchMatmulNzGetWorkspaceSize",
    "aclnnWeightQuantBatchMatmulV2",
    "aclnnWeightQuantBatchMatmulV2GetWorkspaceSize",
    "aclnnWeightQuantBatchMatmulV3",
    "aclnnWeightQuantBatchMatmulV3GetWorkspaceSize",
    "aclnnWeightQuantPreprocess",
    "aclnnWeightQuantPreprocessGetWorkspaceSize",
    "ascend_anti_quant",
    "ascend_quant",
    "cast",
    "dynamic_mx_quant",
    "dynamic_quant",
    "npu_format_cast",
    "permute",
    "quant_matmul",
    "quantize",
    "trans_matmul_weight",
    "trans_quant_param",
    "weight_quant_matmul",
]

def aclnnAbsGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = the magnitude of self."

def aclnnAbs(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAbsGetWorkspaceSize planned."""

def aclnnAdaptiveAvgPool2dGetWorkspaceSize(
    self: TensorLike, outputSize: Sequence[int], out: TensorLike
) -> tuple[int, Executor]:
    "out = torch.nn.functional.adaptive_avg_pool2d(self, outputSize)."

def aclnnAdaptiveAvgPool2d(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAdaptiveAvgPool2dGetWorkspaceSize planned."""

def aclnnAddGetWorkspaceSize(
    self: TensorLike, other: TensorLike, alpha: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self + alpha * other."

def aclnnAdd(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddGetWorkspaceSize planned."""

def aclnnAddRmsNormGetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    gamma: TensorLike,
    epsilon: float,
    yOut: TensorLike,
    rstdOut: TensorLike | None,
    xOut: TensorLike | None,
) -> tuple[int, Executor]:
    "xOut = x1 + x2, and yOut and rstdOut are its RmsNorm."

def aclnnAddRmsNorm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddRmsNormGetWorkspaceSize planned."""

def aclnnAddRmsNormDynamicMxQuantGetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    gamma: TensorLike,
    beta: TensorLike | None,
    epsilon: float,
    scaleAlg: int,
    roundMode: str | None,
    dstType: DTypeLike,
    outputRstd: bool,
    yOut: TensorLike,
    xOut: TensorLike,
    mxscaleOut: TensorLike,
    rstdOut: TensorLike | None,
) -> tuple[int, Executor]:
    "xOut = x1 + x2, and the other outputs are its aclnnRmsNormDynamicMxQuant."

def aclnnAddRmsNormDynamicMxQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddRmsNormDynamicMxQuantGetWorkspaceSize planned."""

def aclnnAddRmsNormDynamicQuantGetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    gamma: TensorLike,
    smoothScale1Optional: TensorLike | None,
    smoothScale2Optional: TensorLike | None,
    epsilon: float,
    y1Out: TensorLike,
    y2Out: TensorLike,
    xOut: TensorLike,
    scale1Out: TensorLike,
    scale2Out: TensorLike,
) -> tuple[int, Executor]:
    "xOut = x1 + x2, and each row of its RmsNorm is quantized, after one or two smoothings."

def aclnnAddRmsNormDynamicQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddRmsNormDynamicQuantGetWorkspaceSize planned."""

def aclnnAddRmsNormDynamicQuantV2GetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    gamma: TensorLike,
    smoothScale1Optional: TensorLike | None,
    smoothScale2Optional: TensorLike | None,
    betaOptional: TensorLike | None,
    epsilon: float,
    outputMask: Sequence[bool] | None,
    y1Out: TensorLike | None,
    y2Out: TensorLike | None,
    xOut: TensorLike,
    scale1Out: TensorLike | None,
    scale2Out: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnAddRmsNormDynamicQuant with beta, int4, and a mask that chooses the outputs."

def aclnnAddRmsNormDynamicQuantV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddRmsNormDynamicQuantV2GetWorkspaceSize planned."""

def aclnnAddRmsNormQuantGetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    gamma: TensorLike,
    scales1: TensorLike,
    scales2Optional: TensorLike | None,
    zeroPoints1Optional: TensorLike | None,
    zeroPoints2Optional: TensorLike | None,
    axis: int,
    epsilon: float,
    divMode: bool,
    y1Out: TensorLike,
    y2Out: TensorLike,
    xOut: TensorLike,
) -> tuple[int, Executor]:
    "xOut = x1 + x2, and its RmsNorm is quantized with one or two sets of given scales."

def aclnnAddRmsNormQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddRmsNormQuantGetWorkspaceSize planned."""

def aclnnAddRmsNormQuantV2GetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    gamma: TensorLike,
    scales1: TensorLike,
    scales2Optional: TensorLike | None,
    zeroPoints1Optional: TensorLike | None,
    zeroPoints2Optional: TensorLike | None,
    betaOptional: TensorLike | None,
    axis: int,
    epsilon: float,
    divMode: bool,
    y1Out: TensorLike,
    y2Out: TensorLike,
    xOut: TensorLike | None,
    rmsNormOut: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnAddRmsNormQuant with beta, and with the norm itself as an output."

def aclnnAddRmsNormQuantV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddRmsNormQuantV2GetWorkspaceSize planned."""

def aclnnAddcdivGetWorkspaceSize(
    self: TensorLike, tensor1: TensorLike, tensor2: TensorLike, value: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self + value * tensor1 / tensor2."

def aclnnAddcdiv(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddcdivGetWorkspaceSize planned."""

def aclnnAddcmulGetWorkspaceSize(
    self: TensorLike, tensor1: TensorLike, tensor2: TensorLike, value: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self + value * tensor1 * tensor2."

def aclnnAddcmul(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddcmulGetWorkspaceSize planned."""

def aclnnAddmmGetWorkspaceSize(
    self: TensorLike,
    mat1: TensorLike,
    mat2: TensorLike,
    beta: ScalarLike,
    alpha: ScalarLike,
    out: TensorLike,
    cubeMathType: int,
) -> tuple[int, Executor]:
    "out = beta * self + alpha * (mat1 @ mat2)."

def aclnnAddmm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddmmGetWorkspaceSize planned."""

def aclnnAddmmWeightNzGetWorkspaceSize(
    self: TensorLike,
    mat1: TensorLike,
    mat2: TensorLike,
    beta: ScalarLike,
    alpha: ScalarLike,
    out: TensorLike,
    cubeMathType: int,
) -> tuple[int, Executor]:
    "out = beta * self + alpha * (mat1 @ mat2), for a FRACTAL_NZ mat2."

def aclnnAddmmWeightNz(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddmmWeightNzGetWorkspaceSize planned."""

def aclnnAddsGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, alpha: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self + alpha * other, for a scalar other."

def aclnnAdds(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAddsGetWorkspaceSize planned."""

def aclnnAllGetWorkspaceSize(
    self: TensorLike, dim: Sequence[int], keepdim: bool, out: TensorLike
) -> tuple[int, Executor]:
    "Whether no element of self along `dim` is zero."

def aclnnAll(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAllGetWorkspaceSize planned."""

def aclnnAmaxGetWorkspaceSize(
    self: TensorLike, dim: Sequence[int], keepDim: bool, out: TensorLike
) -> tuple[int, Executor]:
    "The maximum of self along `dim`."

def aclnnAmax(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAmaxGetWorkspaceSize planned."""

def aclnnAminGetWorkspaceSize(
    self: TensorLike, dim: Sequence[int], keepDim: bool, out: TensorLike
) -> tuple[int, Executor]:
    "The minimum of self along `dim`."

def aclnnAmin(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAminGetWorkspaceSize planned."""

def aclnnAntiMxQuantGetWorkspaceSize(
    x: TensorLike, mxscale: TensorLike, axis: int, dstType: DTypeLike, y: TensorLike
) -> tuple[int, Executor]:
    "y = x times the scale of its block of 32 along the last axis."

def aclnnAntiMxQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAntiMxQuantGetWorkspaceSize planned."""

def aclnnAnyGetWorkspaceSize(
    self: TensorLike, dim: Sequence[int], keepdim: bool, out: TensorLike
) -> tuple[int, Executor]:
    "Whether some element of self along `dim` is not zero."

def aclnnAny(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAnyGetWorkspaceSize planned."""

def aclnnArangeGetWorkspaceSize(
    start: ScalarLike, end: ScalarLike, step: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = start, start + step, and so on, up to but without end."

def aclnnArange(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnArangeGetWorkspaceSize planned."""

def aclnnArgMaxGetWorkspaceSize(
    self: TensorLike, dim: int, keepdim: bool, out: TensorLike
) -> tuple[int, Executor]:
    "The index of the first maximum of self along `dim`."

def aclnnArgMax(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnArgMaxGetWorkspaceSize planned."""

def aclnnArgMinGetWorkspaceSize(
    self: TensorLike, dim: int, keepdim: bool, out: TensorLike
) -> tuple[int, Executor]:
    "The index of the first minimum of self along `dim`."

def aclnnArgMin(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnArgMinGetWorkspaceSize planned."""

def aclnnArgsortGetWorkspaceSize(
    self: TensorLike, dim: int, descending: bool, out: TensorLike
) -> tuple[int, Executor]:
    "The indices that put self in order along `dim`."

def aclnnArgsort(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnArgsortGetWorkspaceSize planned."""

def aclnnAscendAntiQuantGetWorkspaceSize(
    x: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    dstType: DTypeLike,
    sqrtMode: bool,
    y: TensorLike,
) -> tuple[int, Executor]:
    "y = (x + offset) * scale, as float16 or bfloat16."

def aclnnAscendAntiQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAscendAntiQuantGetWorkspaceSize planned."""

def aclnnAscendQuantGetWorkspaceSize(
    x: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    sqrtMode: bool,
    roundMode: str | None,
    dstType: DTypeLike,
    y: TensorLike,
) -> tuple[int, Executor]:
    "y = x * scale + offset along the last axis, rounded by roundMode and saturated."

def aclnnAscendQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAscendQuantGetWorkspaceSize planned."""

def aclnnAscendQuantV3GetWorkspaceSize(
    x: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    sqrtMode: bool,
    roundMode: str | None,
    dstType: DTypeLike,
    axis: int,
    y: TensorLike,
) -> tuple[int, Executor]:
    "y = x * scale + offset along one of the last two axes, rounded by roundMode and saturated."

def aclnnAscendQuantV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAscendQuantV3GetWorkspaceSize planned."""

def aclnnAvgPool2dGetWorkspaceSize(
    self: TensorLike,
    kernelSize: Sequence[int],
    strides: Sequence[int],
    paddings: Sequence[int],
    ceilMode: bool,
    countIncludePad: bool,
    divisorOverride: int,
    cubeMathType: int,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = torch.nn.functional.avg_pool2d(self, ...). A divisorOverride of 0 means none."

def aclnnAvgPool2d(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnAvgPool2dGetWorkspaceSize planned."""

def aclnnBaddbmmGetWorkspaceSize(
    self: TensorLike,
    batch1: TensorLike,
    batch2: TensorLike,
    beta: ScalarLike,
    alpha: ScalarLike,
    out: TensorLike,
    cubeMathType: int,
) -> tuple[int, Executor]:
    "out[b] = beta * self[b] + alpha * (batch1[b] @ batch2[b])."

def aclnnBaddbmm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnBaddbmmGetWorkspaceSize planned."""

def aclnnBatchMatMulGetWorkspaceSize(
    self: TensorLike, mat2: TensorLike, out: TensorLike, cubeMathType: int
) -> tuple[int, Executor]:
    "out[b] = self[b] @ mat2[b]. A batch of one broadcasts."

def aclnnBatchMatMul(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnBatchMatMulGetWorkspaceSize planned."""

def aclnnBatchMatMulWeightNzGetWorkspaceSize(
    self: TensorLike, mat2: TensorLike, out: TensorLike, cubeMathType: int
) -> tuple[int, Executor]:
    "out[b] = self[b] @ mat2[b], for FRACTAL_NZ weights."

def aclnnBatchMatMulWeightNz(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnBatchMatMulWeightNzGetWorkspaceSize planned."""

def aclnnBatchNormGetWorkspaceSize(
    input: TensorLike,
    weight: TensorLike | None,
    bias: TensorLike | None,
    runningMean: TensorLike | None,
    runningVar: TensorLike | None,
    training: bool,
    momentum: float,
    eps: float,
    output: TensorLike,
    saveMean: TensorLike | None,
    saveInvstd: TensorLike | None,
) -> tuple[int, Executor]:
    "output = (input - runningMean) / sqrt(runningVar + eps) * weight + bias, by channel."

def aclnnBatchNorm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnBatchNormGetWorkspaceSize planned."""

def aclnnBitwiseAndScalarGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self & other, for a scalar other."

def aclnnBitwiseAndScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnBitwiseAndScalarGetWorkspaceSize planned."""

def aclnnBitwiseAndTensorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self & other."

def aclnnBitwiseAndTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnBitwiseAndTensorGetWorkspaceSize planned."""

def aclnnBitwiseNotGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = ~self."

def aclnnBitwiseNot(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnBitwiseNotGetWorkspaceSize planned."""

def aclnnBitwiseOrScalarGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self | other, for a scalar other."

def aclnnBitwiseOrScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnBitwiseOrScalarGetWorkspaceSize planned."""

def aclnnBitwiseOrTensorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self | other."

def aclnnBitwiseOrTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnBitwiseOrTensorGetWorkspaceSize planned."""

def aclnnBitwiseXorScalarGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self ^ other, for a scalar other."

def aclnnBitwiseXorScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnBitwiseXorScalarGetWorkspaceSize planned."""

def aclnnBitwiseXorTensorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self ^ other."

def aclnnBitwiseXorTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnBitwiseXorTensorGetWorkspaceSize planned."""

def aclnnCastGetWorkspaceSize(
    self: TensorLike, dtype: DTypeLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self as `dtype`. Floats overflow to Inf or NaN; integers truncate, then wrap."

def aclnnCast(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnCastGetWorkspaceSize planned."""

def aclnnCatGetWorkspaceSize(
    tensors: Sequence[TensorLike], dim: int, out: TensorLike
) -> tuple[int, Executor]:
    "The tensors, joined along `dim` in their common dtype. Those of shape [0] are left out."

def aclnnCat(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnCatGetWorkspaceSize planned."""

def aclnnCeilGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = self, rounded up."

def aclnnCeil(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnCeilGetWorkspaceSize planned."""

def aclnnClampGetWorkspaceSize(
    self: TensorLike,
    clipValueMin: ScalarLike | None,
    clipValueMax: ScalarLike | None,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = min(max(self, clipValueMin), clipValueMax). One bound may be null."

def aclnnClamp(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnClampGetWorkspaceSize planned."""

def aclnnClampMaxGetWorkspaceSize(
    self: TensorLike, clipValueMax: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = min(self, clipValueMax)."

def aclnnClampMax(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnClampMaxGetWorkspaceSize planned."""

def aclnnClampMaxTensorGetWorkspaceSize(
    self: TensorLike, max: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "As aclnnClampMax, with a tensor for the bound."

def aclnnClampMaxTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnClampMaxTensorGetWorkspaceSize planned."""

def aclnnClampMinGetWorkspaceSize(
    self: TensorLike, clipValueMin: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = max(self, clipValueMin)."

def aclnnClampMin(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnClampMinGetWorkspaceSize planned."""

def aclnnClampMinTensorGetWorkspaceSize(
    self: TensorLike, clipValueMin: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "As aclnnClampMin, with a tensor for the bound."

def aclnnClampMinTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnClampMinTensorGetWorkspaceSize planned."""

def aclnnClampTensorGetWorkspaceSize(
    self: TensorLike,
    clipValueMin: TensorLike | None,
    clipValueMax: TensorLike | None,
    out: TensorLike,
) -> tuple[int, Executor]:
    "As aclnnClamp, with tensors for bounds."

def aclnnClampTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnClampTensorGetWorkspaceSize planned."""

def aclnnConstantPadNdGetWorkspaceSize(
    self: TensorLike, pad: Sequence[int], value: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "self, padded with `value`. `pad` has a pair for each axis, last first; below 0 it crops."

def aclnnConstantPadNd(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnConstantPadNdGetWorkspaceSize planned."""

def aclnnConvertWeightToINT4PackGetWorkspaceSize(
    weight: TensorLike, weightInt4Pack: TensorLike
) -> tuple[int, Executor]:
    "Packs a weight of one 4-bit value in each element, at once, in phase 1."

def aclnnConvertWeightToINT4Pack(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnConvertWeightToINT4PackGetWorkspaceSize planned."""

def aclnnConvolutionGetWorkspaceSize(
    input: TensorLike,
    weight: TensorLike,
    bias: TensorLike | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    transposed: bool,
    outputPadding: Sequence[int] | None,
    groups: int,
    output: TensorLike,
    cubeMathType: int,
) -> tuple[int, Executor]:
    "output = torch.convolution(input, weight, bias, ...), in one or two dimensions."

def aclnnConvolution(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnConvolutionGetWorkspaceSize planned."""

def aclnnCosGetWorkspaceSize(input: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = cos(input)."

def aclnnCos(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnCosGetWorkspaceSize planned."""

def aclnnCumsumGetWorkspaceSize(
    self: TensorLike, dim: int, dtype: DTypeLike, out: TensorLike
) -> tuple[int, Executor]:
    "The running sums of self, cast to `dtype`, along `dim`."

def aclnnCumsum(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnCumsumGetWorkspaceSize planned."""

def aclnnCumsumV2GetWorkspaceSize(
    self: TensorLike, dim: int, exclusive: bool, reverse: bool, out: TensorLike
) -> tuple[int, Executor]:
    "Running sums along `dim`: without each element itself if `exclusive`; or in `reverse`."

def aclnnCumsumV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnCumsumV2GetWorkspaceSize planned."""

def aclnnDequantBiasGetWorkspaceSize(
    x: TensorLike,
    weightScale: TensorLike,
    activateScaleOptional: TensorLike | None,
    biasOptional: TensorLike | None,
    outputDtype: DTypeLike,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = x * weightScale * activateScale + bias; an INT32 bias is added to x first."

def aclnnDequantBias(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDequantBiasGetWorkspaceSize planned."""

def aclnnDequantSwigluQuantGetWorkspaceSize(
    x: TensorLike,
    weightScaleOptional: TensorLike | None,
    activationScaleOptional: TensorLike | None,
    biasOptional: TensorLike | None,
    quantScaleOptional: TensorLike | None,
    quantOffsetOptional: TensorLike | None,
    groupIndexOptional: TensorLike | None,
    activateLeft: bool,
    quantModeOptional: str | None,
    yOut: TensorLike,
    scaleOut: TensorLike,
) -> tuple[int, Executor]:
    "Dequantizes an INT32 x, takes SwiGLU of its rows, and quantizes that."

def aclnnDequantSwigluQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDequantSwigluQuantGetWorkspaceSize planned."""

def aclnnDequantSwigluQuantV2GetWorkspaceSize(
    x: TensorLike,
    weightScaleOptional: TensorLike | None,
    activationScaleOptional: TensorLike | None,
    biasOptional: TensorLike | None,
    quantScaleOptional: TensorLike | None,
    quantOffsetOptional: TensorLike | None,
    groupIndexOptional: TensorLike | None,
    activateLeft: bool,
    quantModeOptional: str | None,
    dstType: DTypeLike,
    roundModeOptional: str | None,
    activateDim: int,
    swigluMode: int,
    clampLimit: float,
    gluAlpha: float,
    gluBias: float,
    yOut: TensorLike,
    scaleOut: TensorLike,
) -> tuple[int, Executor]:
    "aclnnDequantSwigluQuant with clamped gates, any axis, and 8-bit and 4-bit floats."

def aclnnDequantSwigluQuantV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDequantSwigluQuantV2GetWorkspaceSize planned."""

def aclnnDivGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self / other."

def aclnnDiv(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDivGetWorkspaceSize planned."""

def aclnnDivModGetWorkspaceSize(
    self: TensorLike, other: TensorLike, mode: int, out: TensorLike
) -> tuple[int, Executor]:
    "out = self / other: as it is (mode 0), rounded toward zero (1), or rounded down (2)."

def aclnnDivMod(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDivModGetWorkspaceSize planned."""

def aclnnDivModsGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, mode: int, out: TensorLike
) -> tuple[int, Executor]:
    "As aclnnDivMod, for a scalar other."

def aclnnDivMods(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDivModsGetWorkspaceSize planned."""

def aclnnDivsGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self / other, for a scalar other."

def aclnnDivs(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDivsGetWorkspaceSize planned."""

def aclnnDotGetWorkspaceSize(
    self: TensorLike, tensor: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = the sum of self * tensor, for two vectors."

def aclnnDot(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDotGetWorkspaceSize planned."""

def aclnnDropoutDoMaskGetWorkspaceSize(
    self: TensorLike, mask: TensorLike, prob: float, out: TensorLike
) -> tuple[int, Executor]:
    "out = self / (1 - prob) where the mask's bit is 1, and 0 elsewhere."

def aclnnDropoutDoMask(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDropoutDoMaskGetWorkspaceSize planned."""

def aclnnDropoutGenMaskV2GetWorkspaceSize(
    shape: Sequence[int],
    prob: float,
    seed: int,
    offset: int,
    probDataType: DTypeLike,
    out: TensorLike,
) -> tuple[int, Executor]:
    "A mask for a tensor of that shape, in which each bit is 0 with probability prob."

def aclnnDropoutGenMaskV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDropoutGenMaskV2GetWorkspaceSize planned."""

def aclnnDropoutV3GetWorkspaceSize(
    input: TensorLike,
    optionalNoiseShape: TensorLike | None,
    p: float,
    seed: int,
    offset: int,
    out: TensorLike,
    maskOut: TensorLike,
) -> tuple[int, Executor]:
    "aclnnDropoutGenMaskV2 and aclnnDropoutDoMask in one call."

def aclnnDropoutV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDropoutV3GetWorkspaceSize planned."""

def aclnnDynamicBlockQuantGetWorkspaceSize(
    x: TensorLike,
    minScale: float,
    roundModeOptional: str | None,
    dstType: DTypeLike,
    rowBlockSize: int,
    colBlockSize: int,
    yOut: TensorLike,
    scaleOut: TensorLike,
) -> tuple[int, Executor]:
    "Quantizes each tile of a matrix, with a scale found from its largest magnitude."

def aclnnDynamicBlockQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicBlockQuantGetWorkspaceSize planned."""

def aclnnDynamicBlockQuantV2GetWorkspaceSize(
    x: TensorLike,
    minScale: float,
    roundModeOptional: str | None,
    dstType: DTypeLike,
    rowBlockSize: int,
    colBlockSize: int,
    dstTypeMax: float,
    yOut: TensorLike,
    scaleOut: TensorLike,
) -> tuple[int, Executor]:
    "aclnnDynamicBlockQuant with dstTypeMax, the value that hifloat8 tiles are scaled to reach."

def aclnnDynamicBlockQuantV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicBlockQuantV2GetWorkspaceSize planned."""

def aclnnDynamicMxQuantGetWorkspaceSize(
    x: TensorLike,
    axis: int,
    roundModeOptional: str | None,
    dstType: DTypeLike,
    blocksize: int,
    scaleAlg: int,
    yOut: TensorLike,
    mxscaleOut: TensorLike,
) -> tuple[int, Executor]:
    "Quantizes blocks along `axis` to fp8 or fp4, each with a power of two as its scale."

def aclnnDynamicMxQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicMxQuantGetWorkspaceSize planned."""

def aclnnDynamicMxQuantV2GetWorkspaceSize(
    x: TensorLike,
    axis: int,
    roundModeOptional: str | None,
    dstType: DTypeLike,
    blocksize: int,
    scaleAlg: int,
    dstTypeMax: float,
    yOut: TensorLike,
    mxscaleOut: TensorLike,
) -> tuple[int, Executor]:
    "aclnnDynamicMxQuant with dstTypeMax, the value to which scaleAlg 2 may scale a block."

def aclnnDynamicMxQuantV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicMxQuantV2GetWorkspaceSize planned."""

def aclnnDynamicMxQuantV3GetWorkspaceSize(
    x: TensorLike,
    axis: int,
    roundModeOptional: str | None,
    dstType: DTypeLike,
    blocksize: int,
    scaleAlg: int,
    dstTypeMax: float,
    maxLowBound: float,
    yOut: TensorLike,
    mxscaleOut: TensorLike,
) -> tuple[int, Executor]:
    "aclnnDynamicMxQuantV2 with maxLowBound, the least magnitude that scaleAlg 1 assumes."

def aclnnDynamicMxQuantV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicMxQuantV3GetWorkspaceSize planned."""

def aclnnDynamicQuantGetWorkspaceSize(
    x: TensorLike, smoothScalesOptional: TensorLike | None, yOut: TensorLike, scaleOut: TensorLike
) -> tuple[int, Executor]:
    "Quantizes each row of x symmetrically, with a scale found from its largest magnitude."

def aclnnDynamicQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantGetWorkspaceSize planned."""

def aclnnDynamicQuantV2GetWorkspaceSize(
    x: TensorLike,
    smoothScalesOptional: TensorLike | None,
    groupIndexOptional: TensorLike | None,
    dstType: DTypeLike,
    yOut: TensorLike,
    scaleOut: TensorLike,
    offsetOut: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnDynamicQuant with smoothing by groups of rows; asymmetric if given an offsetOut."

def aclnnDynamicQuantV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantV2GetWorkspaceSize planned."""

def aclnnDynamicQuantV3GetWorkspaceSize(
    x: TensorLike,
    smoothScalesOptional: TensorLike | None,
    groupIndexOptional: TensorLike | None,
    dstType: DTypeLike,
    isSymmetrical: bool,
    quantMode: str | None,
    yOut: TensorLike,
    scaleOut: TensorLike,
    offsetOut: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnDynamicQuantV2 with a scale for each token, for each channel, or for the tensor."

def aclnnDynamicQuantV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantV3GetWorkspaceSize planned."""

def aclnnDynamicQuantV4GetWorkspaceSize(
    x: TensorLike,
    smoothScalesOptional: TensorLike | None,
    groupIndexOptional: TensorLike | None,
    dstType: DTypeLike,
    isSymmetrical: bool,
    quantMode: str | None,
    dstTypeMax: float,
    yOut: TensorLike,
    scaleOut: TensorLike,
    offsetOut: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnDynamicQuantV3 with dstTypeMax, the value that hifloat8 results are scaled to reach."

def aclnnDynamicQuantV4(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnDynamicQuantV4GetWorkspaceSize planned."""

def aclnnEluGetWorkspaceSize(
    self: TensorLike, alpha: ScalarLike, scale: ScalarLike, inputScale: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = scale * (self if self > 0, else alpha * expm1(inputScale * self))."

def aclnnElu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnEluGetWorkspaceSize planned."""

def aclnnEmbeddingGetWorkspaceSize(
    weight: TensorLike, indices: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "The rows of weight that indices lists."

def aclnnEmbedding(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnEmbeddingGetWorkspaceSize planned."""

def aclnnEqScalarGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self == other, for a scalar other."

def aclnnEqScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnEqScalarGetWorkspaceSize planned."""

def aclnnEqTensorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self == other."

def aclnnEqTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnEqTensorGetWorkspaceSize planned."""

def aclnnEqualGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "Whether self and other have one shape, and equal elements once they are promoted."

def aclnnEqual(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnEqualGetWorkspaceSize planned."""

def aclnnErfGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = the error function of self."

def aclnnErf(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnErfGetWorkspaceSize planned."""

def aclnnExpGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = e ** self."

def aclnnExp(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnExpGetWorkspaceSize planned."""

def aclnnExp2GetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = 2 ** self."

def aclnnExp2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnExp2GetWorkspaceSize planned."""

def aclnnExpm1GetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = e ** self - 1."

def aclnnExpm1(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnExpm1GetWorkspaceSize planned."""

def aclnnEyeGetWorkspaceSize(n: int, m: int, out: TensorLike) -> tuple[int, Executor]:
    "An n by m matrix with ones on its diagonal, and zeros elsewhere."

def aclnnEye(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnEyeGetWorkspaceSize planned."""

def aclnnFakeQuantPerChannelAffineCachemaskGetWorkspaceSize(
    self: TensorLike,
    scale: TensorLike,
    zeroPoint: TensorLike,
    axis: int,
    quantMin: int,
    quantMax: int,
    out: TensorLike,
    mask: TensorLike,
) -> tuple[int, Executor]:
    "aclnnFakeQuantPerTensorAffineCachemask with a scale for each index of `axis`."

def aclnnFakeQuantPerChannelAffineCachemask(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFakeQuantPerChannelAffineCachemaskGetWorkspaceSize planned."""

def aclnnFakeQuantPerTensorAffineCachemaskGetWorkspaceSize(
    self: TensorLike,
    scale: TensorLike,
    zeroPoint: TensorLike,
    fakeQuantEnabled: float,
    quantMin: int,
    quantMax: int,
    out: TensorLike,
    mask: TensorLike,
) -> tuple[int, Executor]:
    "out = self, quantized and restored; mask says where its code needed no clamping."

def aclnnFakeQuantPerTensorAffineCachemask(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFakeQuantPerTensorAffineCachemaskGetWorkspaceSize planned."""

def aclnnFastGeluGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = self * sigmoid(1.702 * self)."

def aclnnFastGelu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFastGeluGetWorkspaceSize planned."""

def aclnnFlashAttentionScoreGetWorkspaceSize(
    query: TensorLike,
    key: TensorLike,
    value: TensorLike,
    realShiftOptional: TensorLike | None,
    dropMaskOptional: TensorLike | None,
    paddingMaskOptional: TensorLike | None,
    attenMaskOptional: TensorLike | None,
    prefixOptional: Sequence[int] | None,
    scaleValue: float,
    keepProb: float,
    preTokens: int,
    nextTokens: int,
    headNum: int,
    inputLayout: str | None,
    innerPrecise: int,
    sparseMode: int,
    softmaxMaxOut: TensorLike,
    softmaxSumOut: TensorLike,
    softmaxOutOut: TensorLike | None,
    attentionOutOut: TensorLike,
) -> tuple[int, Executor]:
    "attentionOutOut = softmax((query * key^T + realShift) * scaleValue, masked) * value."

def aclnnFlashAttentionScore(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFlashAttentionScoreGetWorkspaceSize planned."""

def aclnnFlashAttentionScoreV4GetWorkspaceSize(
    query: TensorLike,
    key: TensorLike,
    value: TensorLike,
    realShiftOptional: TensorLike | None,
    dropMaskOptional: TensorLike | None,
    paddingMaskOptional: TensorLike | None,
    attenMaskOptional: TensorLike | None,
    queryRopeOptional: TensorLike | None,
    keyRopeOptional: TensorLike | None,
    dScaleQOptional: TensorLike | None,
    dScaleKOptional: TensorLike | None,
    dScaleVOptional: TensorLike | None,
    sinkOptional: TensorLike | None,
    prefixOptional: Sequence[int] | None,
    actualSeqQLenOptional: Sequence[int] | None,
    actualSeqKvLenOptional: Sequence[int] | None,
    qStartIdxOptional: Sequence[int] | None,
    kvStartIdxOptional: Sequence[int] | None,
    scaleValue: float,
    keepProb: float,
    preTokens: int,
    nextTokens: int,
    headNum: int,
    inputLayout: str | None,
    innerPrecise: int,
    sparseMode: int,
    outDtype: int,
    pseType: int,
    softmaxOutLayout: str | None,
    seed: int,
    offset: int,
    softmaxMaxOut: TensorLike,
    softmaxSumOut: TensorLike,
    softmaxOutOut: TensorLike | None,
    attentionOutOut: TensorLike,
) -> tuple[int, Executor]:
    "aclnnFlashAttentionScore, which with pseType 0 adds realShift after scaling."

def aclnnFlashAttentionScoreV4(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFlashAttentionScoreV4GetWorkspaceSize planned."""

def aclnnFlatQuantGetWorkspaceSize(
    x: TensorLike,
    kroneckerP1: TensorLike,
    kroneckerP2: TensorLike,
    clipRatio: float,
    out: TensorLike,
    quantScale: TensorLike,
) -> tuple[int, Executor]:
    "Quantizes kroneckerP1 @ x[k] @ kroneckerP2 to 4 bits, for each k."

def aclnnFlatQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFlatQuantGetWorkspaceSize planned."""

def aclnnFlatQuantV2GetWorkspaceSize(
    x: TensorLike,
    kroneckerP1: TensorLike,
    kroneckerP2: TensorLike,
    clipRatio: float,
    dstTypeMax: float,
    out: TensorLike,
    quantScale: TensorLike,
) -> tuple[int, Executor]:
    "aclnnFlatQuant with dstTypeMax, which selects scaleAlg 2 of aclnnDynamicMxQuantV2 for fp4."

def aclnnFlatQuantV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFlatQuantV2GetWorkspaceSize planned."""

def aclnnFlipGetWorkspaceSize(
    self: TensorLike, dims: Sequence[int], out: TensorLike
) -> tuple[int, Executor]:
    "self, reversed along each of `dims`."

def aclnnFlip(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFlipGetWorkspaceSize planned."""

def aclnnFloorGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = self, rounded down."

def aclnnFloor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFloorGetWorkspaceSize planned."""

def aclnnFloorDivideGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = floor(self / other)."

def aclnnFloorDivide(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFloorDivideGetWorkspaceSize planned."""

def aclnnFloorDividesGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = floor(self / other), for a scalar other."

def aclnnFloorDivides(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFloorDividesGetWorkspaceSize planned."""

def aclnnFmodScalarGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self modulo the scalar other, with self's sign."

def aclnnFmodScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFmodScalarGetWorkspaceSize planned."""

def aclnnFmodTensorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self modulo other, with self's sign."

def aclnnFmodTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFmodTensorGetWorkspaceSize planned."""

def aclnnFusedInferAttentionScoreV2GetWorkspaceSize(
    query: TensorLike,
    key: Sequence[TensorLike],
    value: Sequence[TensorLike],
    pseShiftOptional: TensorLike | None,
    attenMaskOptional: TensorLike | None,
    actualSeqLengthsOptional: Sequence[int] | None,
    actualSeqLengthsKvOptional: Sequence[int] | None,
    deqScale1Optional: TensorLike | None,
    quantScale1Optional: TensorLike | None,
    deqScale2Optional: TensorLike | None,
    quantScale2Optional: TensorLike | None,
    quantOffset2Optional: TensorLike | None,
    antiquantScaleOptional: TensorLike | None,
    antiquantOffsetOptional: TensorLike | None,
    blockTableOptional: TensorLike | None,
    queryPaddingSizeOptional: TensorLike | None,
    kvPaddingSizeOptional: TensorLike | None,
    keyAntiquantScaleOptional: TensorLike | None,
    keyAntiquantOffsetOptional: TensorLike | None,
    valueAntiquantScaleOptional: TensorLike | None,
    valueAntiquantOffsetOptional: TensorLike | None,
    keySharedPrefixOptional: TensorLike | None,
    valueSharedPrefixOptional: TensorLike | None,
    actualSharedPrefixLenOptional: Sequence[int] | None,
    numHeads: int,
    scaleValue: float,
    preTokens: int,
    nextTokens: int,
    inputLayout: str | None,
    numKeyValueHeads: int,
    sparseMode: int,
    innerPrecise: int,
    blockSize: int,
    antiquantMode: int,
    softmaxLseFlag: bool,
    keyAntiquantMode: int,
    valueAntiquantMode: int,
    attentionOut: TensorLike,
    softmaxLse: TensorLike | None,
) -> tuple[int, Executor]:
    "attentionOut = softmax(query * key^T * scaleValue + pseShift, masked) * value."

def aclnnFusedInferAttentionScoreV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFusedInferAttentionScoreV2GetWorkspaceSize planned."""

def aclnnFusedInferAttentionScoreV3GetWorkspaceSize(
    query: TensorLike,
    key: Sequence[TensorLike],
    value: Sequence[TensorLike],
    pseShiftOptional: TensorLike | None,
    attenMaskOptional: TensorLike | None,
    actualSeqLengthsOptional: Sequence[int] | None,
    actualSeqLengthsKvOptional: Sequence[int] | None,
    deqScale1Optional: TensorLike | None,
    quantScale1Optional: TensorLike | None,
    deqScale2Optional: TensorLike | None,
    quantScale2Optional: TensorLike | None,
    quantOffset2Optional: TensorLike | None,
    antiquantScaleOptional: TensorLike | None,
    antiquantOffsetOptional: TensorLike | None,
    blockTableOptional: TensorLike | None,
    queryPaddingSizeOptional: TensorLike | None,
    kvPaddingSizeOptional: TensorLike | None,
    keyAntiquantScaleOptional: TensorLike | None,
    keyAntiquantOffsetOptional: TensorLike | None,
    valueAntiquantScaleOptional: TensorLike | None,
    valueAntiquantOffsetOptional: TensorLike | None,
    keySharedPrefixOptional: TensorLike | None,
    valueSharedPrefixOptional: TensorLike | None,
    actualSharedPrefixLenOptional: Sequence[int] | None,
    queryRopeOptional: TensorLike | None,
    keyRopeOptional: TensorLike | None,
    keyRopeAntiquantScaleOptional: TensorLike | None,
    numHeads: int,
    scaleValue: float,
    preTokens: int,
    nextTokens: int,
    inputLayout: str | None,
    numKeyValueHeads: int,
    sparseMode: int,
    innerPrecise: int,
    blockSize: int,
    antiquantMode: int,
    softmaxLseFlag: bool,
    keyAntiquantMode: int,
    valueAntiquantMode: int,
    attentionOut: TensorLike,
    softmaxLse: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnFusedInferAttentionScoreV2, with parameters for separate rotary parts of the heads."

def aclnnFusedInferAttentionScoreV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFusedInferAttentionScoreV3GetWorkspaceSize planned."""

def aclnnFusedInferAttentionScoreV4GetWorkspaceSize(
    query: TensorLike,
    key: Sequence[TensorLike],
    value: Sequence[TensorLike],
    pseShiftOptional: TensorLike | None,
    attenMaskOptional: TensorLike | None,
    actualSeqLengthsOptional: Sequence[int] | None,
    actualSeqLengthsKvOptional: Sequence[int] | None,
    deqScale1Optional: TensorLike | None,
    quantScale1Optional: TensorLike | None,
    deqScale2Optional: TensorLike | None,
    quantScale2Optional: TensorLike | None,
    quantOffset2Optional: TensorLike | None,
    antiquantScaleOptional: TensorLike | None,
    antiquantOffsetOptional: TensorLike | None,
    blockTableOptional: TensorLike | None,
    queryPaddingSizeOptional: TensorLike | None,
    kvPaddingSizeOptional: TensorLike | None,
    keyAntiquantScaleOptional: TensorLike | None,
    keyAntiquantOffsetOptional: TensorLike | None,
    valueAntiquantScaleOptional: TensorLike | None,
    valueAntiquantOffsetOptional: TensorLike | None,
    keySharedPrefixOptional: TensorLike | None,
    valueSharedPrefixOptional: TensorLike | None,
    actualSharedPrefixLenOptional: Sequence[int] | None,
    queryRopeOptional: TensorLike | None,
    keyRopeOptional: TensorLike | None,
    keyRopeAntiquantScaleOptional: TensorLike | None,
    dequantScaleQueryOptional: TensorLike | None,
    learnableSinkOptional: TensorLike | None,
    numHeads: int,
    scaleValue: float,
    preTokens: int,
    nextTokens: int,
    inputLayout: str | None,
    numKeyValueHeads: int,
    sparseMode: int,
    innerPrecise: int,
    blockSize: int,
    antiquantMode: int,
    softmaxLseFlag: bool,
    keyAntiquantMode: int,
    valueAntiquantMode: int,
    queryQuantMode: int,
    attentionOut: TensorLike,
    softmaxLse: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnFusedInferAttentionScoreV3, with parameters for a quantized query and a sink."

def aclnnFusedInferAttentionScoreV4(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFusedInferAttentionScoreV4GetWorkspaceSize planned."""

def aclnnFusedInferAttentionScoreV5GetWorkspaceSize(
    query: TensorLike,
    key: Sequence[TensorLike],
    value: Sequence[TensorLike],
    pseShiftOptional: TensorLike | None,
    attenMaskOptional: TensorLike | None,
    actualSeqLengthsOptional: Sequence[int] | None,
    actualSeqLengthsKvOptional: Sequence[int] | None,
    deqScale1Optional: TensorLike | None,
    quantScale1Optional: TensorLike | None,
    deqScale2Optional: TensorLike | None,
    quantScale2Optional: TensorLike | None,
    quantOffset2Optional: TensorLike | None,
    antiquantScaleOptional: TensorLike | None,
    antiquantOffsetOptional: TensorLike | None,
    blockTableOptional: TensorLike | None,
    queryPaddingSizeOptional: TensorLike | None,
    kvPaddingSizeOptional: TensorLike | None,
    keyAntiquantScaleOptional: TensorLike | None,
    keyAntiquantOffsetOptional: TensorLike | None,
    valueAntiquantScaleOptional: TensorLike | None,
    valueAntiquantOffsetOptional: TensorLike | None,
    keySharedPrefixOptional: TensorLike | None,
    valueSharedPrefixOptional: TensorLike | None,
    actualSharedPrefixLenOptional: Sequence[int] | None,
    queryRopeOptional: TensorLike | None,
    keyRopeOptional: TensorLike | None,
    keyRopeAntiquantScaleOptional: TensorLike | None,
    dequantScaleQueryOptional: TensorLike | None,
    learnableSinkOptional: TensorLike | None,
    qStartIdxOptional: Sequence[int] | None,
    kvStartIdxOptional: Sequence[int] | None,
    numHeads: int,
    scaleValue: float,
    preTokens: int,
    nextTokens: int,
    inputLayout: str | None,
    numKeyValueHeads: int,
    sparseMode: int,
    innerPrecise: int,
    blockSize: int,
    antiquantMode: int,
    softmaxLseFlag: bool,
    keyAntiquantMode: int,
    valueAntiquantMode: int,
    queryQuantMode: int,
    pseType: int,
    attentionOut: TensorLike,
    softmaxLse: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnFusedInferAttentionScoreV4, with pseType. The only version that the 950 has."

def aclnnFusedInferAttentionScoreV5(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnFusedInferAttentionScoreV5GetWorkspaceSize planned."""

def aclnnGatherGetWorkspaceSize(
    self: TensorLike, dim: int, index: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "Each element of out is self's at the same place, but for index's value along dim."

def aclnnGather(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGatherGetWorkspaceSize planned."""

def aclnnGatherV2GetWorkspaceSize(
    self: TensorLike, dim: int, index: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "The slices of self along dim that index lists, whose shape replaces that axis."

def aclnnGatherV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGatherV2GetWorkspaceSize planned."""

def aclnnGeGluGetWorkspaceSize(
    self: TensorLike, dim: int, approximate: int, out: TensorLike, outGelu: TensorLike
) -> tuple[int, Executor]:
    "outGelu = gelu(B) and out = A * outGelu, where A and B are the halves of self along `dim`."

def aclnnGeGlu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGeGluGetWorkspaceSize planned."""

def aclnnGeGluV3GetWorkspaceSize(
    self: TensorLike,
    dim: int,
    approximate: int,
    activateLeft: bool,
    out: TensorLike,
    outGelu: TensorLike,
) -> tuple[int, Executor]:
    "aclnnGeGlu, with A and B exchanged if `activateLeft`."

def aclnnGeGluV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGeGluV3GetWorkspaceSize planned."""

def aclnnGeScalarGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self >= other, for a scalar other."

def aclnnGeScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGeScalarGetWorkspaceSize planned."""

def aclnnGeTensorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self >= other."

def aclnnGeTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGeTensorGetWorkspaceSize planned."""

def aclnnGeluGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = GELU of self, in the tanh form, which is not PyTorch's default."

def aclnnGelu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGeluGetWorkspaceSize planned."""

def aclnnGeluV2GetWorkspaceSize(
    x: TensorLike, approximate: int, y: TensorLike
) -> tuple[int, Executor]:
    "y = GELU of x: the tanh form if approximate is 1, else the erf form."

def aclnnGeluV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGeluV2GetWorkspaceSize planned."""

def aclnnGroupNormGetWorkspaceSize(
    self: TensorLike,
    gamma: TensorLike | None,
    beta: TensorLike | None,
    N: int,
    C: int,
    HxW: int,
    group: int,
    eps: float,
    out: TensorLike,
    meanOut: TensorLike,
    rstdOut: TensorLike,
) -> tuple[int, Executor]:
    "LayerNorm over each of `group` runs of channels, with gamma and beta for each channel."

def aclnnGroupNorm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGroupNormGetWorkspaceSize planned."""

def aclnnGroupQuantGetWorkspaceSize(
    x: TensorLike,
    scale: TensorLike,
    groupIndex: TensorLike,
    offsetOptional: TensorLike | None,
    dstType: DTypeLike,
    y: TensorLike,
) -> tuple[int, Executor]:
    "y = x * scale + offset, rounded, where each group of rows has its own row of scales."

def aclnnGroupQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGroupQuantGetWorkspaceSize planned."""

def aclnnGtScalarGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self > other, for a scalar other."

def aclnnGtScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGtScalarGetWorkspaceSize planned."""

def aclnnGtTensorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self > other."

def aclnnGtTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnGtTensorGetWorkspaceSize planned."""

def aclnnHardsigmoidGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = clamp(self / 6 + 0.5, 0, 1)."

def aclnnHardsigmoid(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnHardsigmoidGetWorkspaceSize planned."""

def aclnnHardswishGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = self * clamp(self + 3, 0, 6) / 6."

def aclnnHardswish(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnHardswishGetWorkspaceSize planned."""

def aclnnHardtanhGetWorkspaceSize(
    self: TensorLike, clipValueMin: ScalarLike, clipValueMax: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = min(max(self, clipValueMin), clipValueMax), in self's dtype."

def aclnnHardtanh(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnHardtanhGetWorkspaceSize planned."""

def aclnnIm2colGetWorkspaceSize(
    self: TensorLike,
    kernelSize: Sequence[int],
    dilation: Sequence[int],
    padding: Sequence[int],
    stride: Sequence[int],
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = torch.nn.functional.unfold(self, kernelSize, dilation, padding, stride)."

def aclnnIm2col(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIm2colGetWorkspaceSize planned."""

def aclnnIndexGetWorkspaceSize(
    self: TensorLike, indices: Sequence[TensorLike], out: TensorLike
) -> tuple[int, Executor]:
    "self[indices], as NumPy reads it."

def aclnnIndex(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIndexGetWorkspaceSize planned."""

def aclnnIndexAddGetWorkspaceSize(
    self: TensorLike,
    dim: int,
    index: TensorLike,
    source: TensorLike,
    alpha: ScalarLike,
    out: TensorLike,
) -> tuple[int, Executor]:
    "self, plus alpha times the slices of source at the places along dim that index lists."

def aclnnIndexAdd(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIndexAddGetWorkspaceSize planned."""

def aclnnIndexCopyGetWorkspaceSize(
    selfRef: TensorLike, dim: int, index: TensorLike, source: TensorLike, outRef: TensorLike
) -> tuple[int, Executor]:
    "self, with the slices of source at the places along dim that index lists."

def aclnnIndexCopy(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIndexCopyGetWorkspaceSize planned."""

def aclnnIndexFillTensorGetWorkspaceSize(
    self: TensorLike, dim: int, index: Sequence[int], value: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "self, with value all over the slices along dim that index lists."

def aclnnIndexFillTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIndexFillTensorGetWorkspaceSize planned."""

def aclnnIndexPutImplGetWorkspaceSize(
    selfRef: TensorLike,
    indices: Sequence[TensorLike],
    values: TensorLike,
    accumulate: bool,
    unsafe: bool,
) -> tuple[int, Executor]:
    "selfRef[indices] = values, or with accumulate +=, which counts every duplicate."

def aclnnIndexPutImpl(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIndexPutImplGetWorkspaceSize planned."""

def aclnnIndexSelectGetWorkspaceSize(
    self: TensorLike, dim: int, index: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "The slices of self along dim that a vector of indices lists."

def aclnnIndexSelect(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIndexSelectGetWorkspaceSize planned."""

def aclnnInplaceAddGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike, alpha: ScalarLike
) -> tuple[int, Executor]:
    "aclnnAdd, written over its first argument."

def aclnnInplaceAdd(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceAddGetWorkspaceSize planned."""

def aclnnInplaceAddcdivGetWorkspaceSize(
    selfRef: TensorLike, tensor1: TensorLike, tensor2: TensorLike, value: ScalarLike
) -> tuple[int, Executor]:
    "aclnnAddcdiv, written over its first argument."

def aclnnInplaceAddcdiv(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceAddcdivGetWorkspaceSize planned."""

def aclnnInplaceAddcmulGetWorkspaceSize(
    selfRef: TensorLike, tensor1: TensorLike, tensor2: TensorLike, value: ScalarLike
) -> tuple[int, Executor]:
    "aclnnAddcmul, written over its first argument."

def aclnnInplaceAddcmul(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceAddcmulGetWorkspaceSize planned."""

def aclnnInplaceAddmmGetWorkspaceSize(
    selfRef: TensorLike,
    mat1: TensorLike,
    mat2: TensorLike,
    beta: ScalarLike,
    alpha: ScalarLike,
    cubeMathType: int,
) -> tuple[int, Executor]:
    "aclnnAddmm, written over its first argument."

def aclnnInplaceAddmm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceAddmmGetWorkspaceSize planned."""

def aclnnInplaceAddsGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike, alpha: ScalarLike
) -> tuple[int, Executor]:
    "aclnnAdds, written over its first argument."

def aclnnInplaceAdds(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceAddsGetWorkspaceSize planned."""

def aclnnInplaceBaddbmmGetWorkspaceSize(
    selfRef: TensorLike,
    batch1: TensorLike,
    batch2: TensorLike,
    beta: ScalarLike,
    alpha: ScalarLike,
    cubeMathType: int,
) -> tuple[int, Executor]:
    "aclnnBaddbmm, written over its first argument."

def aclnnInplaceBaddbmm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceBaddbmmGetWorkspaceSize planned."""

def aclnnInplaceBernoulliGetWorkspaceSize(
    selfRef: TensorLike, prob: ScalarLike, seed: int, offset: int
) -> tuple[int, Executor]:
    "Each element of selfRef becomes 1 with probability prob, and else 0."

def aclnnInplaceBernoulli(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceBernoulliGetWorkspaceSize planned."""

def aclnnInplaceBernoulliTensorGetWorkspaceSize(
    selfRef: TensorLike, prob: TensorLike, seed: int, offset: int
) -> tuple[int, Executor]:
    "aclnnInplaceBernoulli, with a probability for each element."

def aclnnInplaceBernoulliTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceBernoulliTensorGetWorkspaceSize planned."""

def aclnnInplaceBitwiseAndScalarGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnBitwiseAndScalar, written over its first argument."

def aclnnInplaceBitwiseAndScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceBitwiseAndScalarGetWorkspaceSize planned."""

def aclnnInplaceBitwiseAndTensorGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnBitwiseAndTensor, written over its first argument."

def aclnnInplaceBitwiseAndTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceBitwiseAndTensorGetWorkspaceSize planned."""

def aclnnInplaceBitwiseOrScalarGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnBitwiseOrScalar, written over its first argument."

def aclnnInplaceBitwiseOrScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceBitwiseOrScalarGetWorkspaceSize planned."""

def aclnnInplaceBitwiseOrTensorGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnBitwiseOrTensor, written over its first argument."

def aclnnInplaceBitwiseOrTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceBitwiseOrTensorGetWorkspaceSize planned."""

def aclnnInplaceBitwiseXorScalarGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnBitwiseXorScalar, written over its first argument."

def aclnnInplaceBitwiseXorScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceBitwiseXorScalarGetWorkspaceSize planned."""

def aclnnInplaceBitwiseXorTensorGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnBitwiseXorTensor, written over its first argument."

def aclnnInplaceBitwiseXorTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceBitwiseXorTensorGetWorkspaceSize planned."""

def aclnnInplaceCeilGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnCeil, written over its first argument."

def aclnnInplaceCeil(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceCeilGetWorkspaceSize planned."""

def aclnnInplaceClampMaxGetWorkspaceSize(
    selfRef: TensorLike, clipValueMax: ScalarLike
) -> tuple[int, Executor]:
    "aclnnClampMax, written over its first argument."

def aclnnInplaceClampMax(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceClampMaxGetWorkspaceSize planned."""

def aclnnInplaceClampMaxTensorGetWorkspaceSize(
    selfRef: TensorLike, max: TensorLike
) -> tuple[int, Executor]:
    "aclnnClampMaxTensor, written over its first argument."

def aclnnInplaceClampMaxTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceClampMaxTensorGetWorkspaceSize planned."""

def aclnnInplaceClampMinTensorGetWorkspaceSize(
    selfRef: TensorLike, clipValueMin: TensorLike
) -> tuple[int, Executor]:
    "aclnnClampMinTensor, written over its first argument."

def aclnnInplaceClampMinTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceClampMinTensorGetWorkspaceSize planned."""

def aclnnInplaceCopyGetWorkspaceSize(selfRef: TensorLike, src: TensorLike) -> tuple[int, Executor]:
    "selfRef = src, cast and broadcast."

def aclnnInplaceCopy(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceCopyGetWorkspaceSize planned."""

def aclnnInplaceCosGetWorkspaceSize(inputRef: TensorLike) -> tuple[int, Executor]:
    "aclnnCos, written over its first argument."

def aclnnInplaceCos(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceCosGetWorkspaceSize planned."""

def aclnnInplaceDivGetWorkspaceSize(selfRef: TensorLike, other: TensorLike) -> tuple[int, Executor]:
    "aclnnDiv, written over its first argument."

def aclnnInplaceDiv(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceDivGetWorkspaceSize planned."""

def aclnnInplaceDivModGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike, mode: int
) -> tuple[int, Executor]:
    "aclnnDivMod, written over its first argument."

def aclnnInplaceDivMod(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceDivModGetWorkspaceSize planned."""

def aclnnInplaceDivModsGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike, mode: int
) -> tuple[int, Executor]:
    "aclnnDivMods, written over its first argument."

def aclnnInplaceDivMods(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceDivModsGetWorkspaceSize planned."""

def aclnnInplaceDivsGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnDivs, written over its first argument."

def aclnnInplaceDivs(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceDivsGetWorkspaceSize planned."""

def aclnnInplaceEluGetWorkspaceSize(
    selfRef: TensorLike, alpha: ScalarLike, scale: ScalarLike, inputScale: ScalarLike
) -> tuple[int, Executor]:
    "aclnnElu, written over its first argument."

def aclnnInplaceElu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceEluGetWorkspaceSize planned."""

def aclnnInplaceEqScalarGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnEqScalar, written over its first argument."

def aclnnInplaceEqScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceEqScalarGetWorkspaceSize planned."""

def aclnnInplaceEqTensorGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnEqTensor, written over its first argument."

def aclnnInplaceEqTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceEqTensorGetWorkspaceSize planned."""

def aclnnInplaceErfGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnErf, written over its first argument."

def aclnnInplaceErf(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceErfGetWorkspaceSize planned."""

def aclnnInplaceExpGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnExp, written over its first argument."

def aclnnInplaceExp(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceExpGetWorkspaceSize planned."""

def aclnnInplaceExp2GetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnExp2, written over its first argument."

def aclnnInplaceExp2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceExp2GetWorkspaceSize planned."""

def aclnnInplaceExpm1GetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnExpm1, written over its first argument."

def aclnnInplaceExpm1(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceExpm1GetWorkspaceSize planned."""

def aclnnInplaceFillScalarGetWorkspaceSize(
    selfRef: TensorLike, value: ScalarLike
) -> tuple[int, Executor]:
    "selfRef = value."

def aclnnInplaceFillScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceFillScalarGetWorkspaceSize planned."""

def aclnnInplaceFillTensorGetWorkspaceSize(
    selfRef: TensorLike, value: TensorLike
) -> tuple[int, Executor]:
    "selfRef = the one element of value."

def aclnnInplaceFillTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceFillTensorGetWorkspaceSize planned."""

def aclnnInplaceFloorGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnFloor, written over its first argument."

def aclnnInplaceFloor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceFloorGetWorkspaceSize planned."""

def aclnnInplaceFloorDivideGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnFloorDivide, written over its first argument."

def aclnnInplaceFloorDivide(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceFloorDivideGetWorkspaceSize planned."""

def aclnnInplaceFloorDividesGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnFloorDivides, written over its first argument."

def aclnnInplaceFloorDivides(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceFloorDividesGetWorkspaceSize planned."""

def aclnnInplaceFmodScalarGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnFmodScalar, written over its first argument."

def aclnnInplaceFmodScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceFmodScalarGetWorkspaceSize planned."""

def aclnnInplaceFmodTensorGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnFmodTensor, written over its first argument."

def aclnnInplaceFmodTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceFmodTensorGetWorkspaceSize planned."""

def aclnnInplaceGeScalarGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnGeScalar, written over its first argument."

def aclnnInplaceGeScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceGeScalarGetWorkspaceSize planned."""

def aclnnInplaceGeTensorGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnGeTensor, written over its first argument."

def aclnnInplaceGeTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceGeTensorGetWorkspaceSize planned."""

def aclnnInplaceGtScalarGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnGtScalar, written over its first argument."

def aclnnInplaceGtScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceGtScalarGetWorkspaceSize planned."""

def aclnnInplaceGtTensorGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnGtTensor, written over its first argument."

def aclnnInplaceGtTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceGtTensorGetWorkspaceSize planned."""

def aclnnInplaceHardsigmoidGetWorkspaceSize(self: TensorLike) -> tuple[int, Executor]:
    "aclnnHardsigmoid, written over its first argument."

def aclnnInplaceHardsigmoid(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceHardsigmoidGetWorkspaceSize planned."""

def aclnnInplaceHardswishGetWorkspaceSize(self: TensorLike) -> tuple[int, Executor]:
    "aclnnHardswish, written over its first argument."

def aclnnInplaceHardswish(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceHardswishGetWorkspaceSize planned."""

def aclnnInplaceHardtanhGetWorkspaceSize(
    selfRef: TensorLike, clipValueMin: ScalarLike, clipValueMax: ScalarLike
) -> tuple[int, Executor]:
    "aclnnHardtanh, written over its first argument."

def aclnnInplaceHardtanh(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceHardtanhGetWorkspaceSize planned."""

def aclnnInplaceIndexCopyGetWorkspaceSize(
    selfRef: TensorLike, dim: int, index: TensorLike, source: TensorLike
) -> tuple[int, Executor]:
    "aclnnIndexCopy, written over its first argument."

def aclnnInplaceIndexCopy(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceIndexCopyGetWorkspaceSize planned."""

def aclnnInplaceIndexFillTensorGetWorkspaceSize(
    selfRef: TensorLike, dim: int, index: Sequence[int], value: ScalarLike
) -> tuple[int, Executor]:
    "aclnnIndexFillTensor, written over its first argument."

def aclnnInplaceIndexFillTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceIndexFillTensorGetWorkspaceSize planned."""

def aclnnInplaceLeScalarGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnLeScalar, written over its first argument."

def aclnnInplaceLeScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLeScalarGetWorkspaceSize planned."""

def aclnnInplaceLeTensorGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnLeTensor, written over its first argument."

def aclnnInplaceLeTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLeTensorGetWorkspaceSize planned."""

def aclnnInplaceLeakyReluGetWorkspaceSize(
    selfRef: TensorLike, negativeSlope: ScalarLike
) -> tuple[int, Executor]:
    "aclnnLeakyRelu, written over its first argument."

def aclnnInplaceLeakyRelu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLeakyReluGetWorkspaceSize planned."""

def aclnnInplaceLerpGetWorkspaceSize(
    selfRef: TensorLike, end: TensorLike, weight: TensorLike
) -> tuple[int, Executor]:
    "aclnnLerp, written over its first argument."

def aclnnInplaceLerp(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLerpGetWorkspaceSize planned."""

def aclnnInplaceLerpsGetWorkspaceSize(
    selfRef: TensorLike, end: TensorLike, weight: ScalarLike
) -> tuple[int, Executor]:
    "aclnnLerps, written over its first argument."

def aclnnInplaceLerps(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLerpsGetWorkspaceSize planned."""

def aclnnInplaceLogGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnLog, written over its first argument."

def aclnnInplaceLog(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLogGetWorkspaceSize planned."""

def aclnnInplaceLog10GetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnLog10, written over its first argument."

def aclnnInplaceLog10(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLog10GetWorkspaceSize planned."""

def aclnnInplaceLog1pGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnLog1p, written over its first argument."

def aclnnInplaceLog1p(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLog1pGetWorkspaceSize planned."""

def aclnnInplaceLog2GetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnLog2, written over its first argument."

def aclnnInplaceLog2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLog2GetWorkspaceSize planned."""

def aclnnInplaceLogicalAndGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnLogicalAnd, written over its first argument."

def aclnnInplaceLogicalAnd(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLogicalAndGetWorkspaceSize planned."""

def aclnnInplaceLogicalNotGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnLogicalNot, written over its first argument."

def aclnnInplaceLogicalNot(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLogicalNotGetWorkspaceSize planned."""

def aclnnInplaceLogicalOrGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnLogicalOr, written over its first argument."

def aclnnInplaceLogicalOr(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLogicalOrGetWorkspaceSize planned."""

def aclnnInplaceLtScalarGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnLtScalar, written over its first argument."

def aclnnInplaceLtScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLtScalarGetWorkspaceSize planned."""

def aclnnInplaceLtTensorGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnLtTensor, written over its first argument."

def aclnnInplaceLtTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceLtTensorGetWorkspaceSize planned."""

def aclnnInplaceMaskedFillScalarGetWorkspaceSize(
    selfRef: TensorLike, mask: TensorLike, value: ScalarLike
) -> tuple[int, Executor]:
    "selfRef = value, where mask is true."

def aclnnInplaceMaskedFillScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceMaskedFillScalarGetWorkspaceSize planned."""

def aclnnInplaceMaskedFillTensorGetWorkspaceSize(
    selfRef: TensorLike, mask: TensorLike, value: TensorLike
) -> tuple[int, Executor]:
    "selfRef = value, a tensor of rank 0, where mask is true."

def aclnnInplaceMaskedFillTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceMaskedFillTensorGetWorkspaceSize planned."""

def aclnnInplaceMaskedScatterGetWorkspaceSize(
    selfRef: TensorLike, mask: TensorLike, source: TensorLike
) -> tuple[int, Executor]:
    "Where mask is true, selfRef takes the elements of source, one after another."

def aclnnInplaceMaskedScatter(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceMaskedScatterGetWorkspaceSize planned."""

def aclnnInplaceMulGetWorkspaceSize(selfRef: TensorLike, other: TensorLike) -> tuple[int, Executor]:
    "aclnnMul, written over its first argument."

def aclnnInplaceMul(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceMulGetWorkspaceSize planned."""

def aclnnInplaceMulsGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnMuls, written over its first argument."

def aclnnInplaceMuls(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceMulsGetWorkspaceSize planned."""

def aclnnInplaceNanToNumGetWorkspaceSize(
    selfRef: TensorLike, nan: float, posinf: float, neginf: float
) -> tuple[int, Executor]:
    "aclnnNanToNum, written over its first argument."

def aclnnInplaceNanToNum(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceNanToNumGetWorkspaceSize planned."""

def aclnnInplaceNeScalarGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnNeScalar, written over its first argument."

def aclnnInplaceNeScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceNeScalarGetWorkspaceSize planned."""

def aclnnInplaceNeTensorGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnNeTensor, written over its first argument."

def aclnnInplaceNeTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceNeTensorGetWorkspaceSize planned."""

def aclnnInplaceNegGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnNeg, written over its first argument."

def aclnnInplaceNeg(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceNegGetWorkspaceSize planned."""

def aclnnInplaceNormalGetWorkspaceSize(
    selfRef: TensorLike, mean: float, std: float, seed: int, offset: int
) -> tuple[int, Executor]:
    "Fills selfRef with normally distributed numbers."

def aclnnInplaceNormal(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceNormalGetWorkspaceSize planned."""

def aclnnInplaceNormalTensorGetWorkspaceSize(
    selfRef: TensorLike,
    mean: float,
    std: float,
    seedTensor: TensorLike,
    offsetTensor: TensorLike,
    offset: int,
) -> tuple[int, Executor]:
    "aclnnInplaceNormal, with the seed in a tensor, and offsetTensor added to the offset."

def aclnnInplaceNormalTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceNormalTensorGetWorkspaceSize planned."""

def aclnnInplaceOneGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "selfRef = 1."

def aclnnInplaceOne(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceOneGetWorkspaceSize planned."""

def aclnnInplacePowTensorScalarGetWorkspaceSize(
    self: TensorLike, exponent: ScalarLike
) -> tuple[int, Executor]:
    "aclnnPowTensorScalar, written over its first argument."

def aclnnInplacePowTensorScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplacePowTensorScalarGetWorkspaceSize planned."""

def aclnnInplacePowTensorTensorGetWorkspaceSize(
    self: TensorLike, exponent: TensorLike
) -> tuple[int, Executor]:
    "aclnnPowTensorTensor, written over its first argument."

def aclnnInplacePowTensorTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplacePowTensorTensorGetWorkspaceSize planned."""

def aclnnInplaceRandomGetWorkspaceSize(
    selfRef: TensorLike, from_: int, to: int, seed: int, offset: int
) -> tuple[int, Executor]:
    "Fills selfRef with whole numbers from `from` up to `to`."

def aclnnInplaceRandom(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceRandomGetWorkspaceSize planned."""

def aclnnInplaceRandomTensorGetWorkspaceSize(
    selfRef: TensorLike,
    from_: int,
    to: int,
    seedTensor: TensorLike,
    offsetTensor: TensorLike,
    offset: int,
) -> tuple[int, Executor]:
    "aclnnInplaceRandom, with the seed in a tensor, and offsetTensor added to the offset."

def aclnnInplaceRandomTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceRandomTensorGetWorkspaceSize planned."""

def aclnnInplaceRandomWithoutFromToGetWorkspaceSize(
    selfRef: TensorLike, seed: int, offset: int
) -> tuple[int, Executor]:
    "Fills selfRef with whole numbers from 0 to the last that its dtype counts to exactly."

def aclnnInplaceRandomWithoutFromTo(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceRandomWithoutFromToGetWorkspaceSize planned."""

def aclnnInplaceRandomWithoutFromToTensorGetWorkspaceSize(
    selfRef: TensorLike, seedTensor: TensorLike, offsetTensor: TensorLike, offset: int
) -> tuple[int, Executor]:
    "aclnnInplaceRandomWithoutFromTo, with the seed and more offset in tensors."

def aclnnInplaceRandomWithoutFromToTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceRandomWithoutFromToTensorGetWorkspaceSize planned."""

def aclnnInplaceReciprocalGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnReciprocal, written over its first argument."

def aclnnInplaceReciprocal(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceReciprocalGetWorkspaceSize planned."""

def aclnnInplaceReluGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnRelu, written over its first argument."

def aclnnInplaceRelu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceReluGetWorkspaceSize planned."""

def aclnnInplaceRemainderTensorScalarGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike
) -> tuple[int, Executor]:
    "aclnnRemainderTensorScalar, written over its first argument."

def aclnnInplaceRemainderTensorScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceRemainderTensorScalarGetWorkspaceSize planned."""

def aclnnInplaceRemainderTensorTensorGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike
) -> tuple[int, Executor]:
    "aclnnRemainderTensorTensor, written over its first argument."

def aclnnInplaceRemainderTensorTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceRemainderTensorTensorGetWorkspaceSize planned."""

def aclnnInplaceRoundGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnRound, written over its first argument."

def aclnnInplaceRound(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceRoundGetWorkspaceSize planned."""

def aclnnInplaceRoundDecimalsGetWorkspaceSize(
    selfRef: TensorLike, decimals: int
) -> tuple[int, Executor]:
    "aclnnRoundDecimals, written over its first argument."

def aclnnInplaceRoundDecimals(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceRoundDecimalsGetWorkspaceSize planned."""

def aclnnInplaceRsqrtGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnRsqrt, written over its first argument."

def aclnnInplaceRsqrt(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceRsqrtGetWorkspaceSize planned."""

def aclnnInplaceScatterGetWorkspaceSize(
    selfRef: TensorLike, dim: int, index: TensorLike, src: TensorLike, reduce: int
) -> tuple[int, Executor]:
    "aclnnScatter, written over its first argument."

def aclnnInplaceScatter(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceScatterGetWorkspaceSize planned."""

def aclnnInplaceScatterValueGetWorkspaceSize(
    selfRef: TensorLike, dim: int, index: TensorLike, value: ScalarLike, reduce: int
) -> tuple[int, Executor]:
    "aclnnScatterValue, written over its first argument."

def aclnnInplaceScatterValue(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceScatterValueGetWorkspaceSize planned."""

def aclnnInplaceSigmoidGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnSigmoid, written over its first argument."

def aclnnInplaceSigmoid(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceSigmoidGetWorkspaceSize planned."""

def aclnnInplaceSinGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnSin, written over its first argument."

def aclnnInplaceSin(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceSinGetWorkspaceSize planned."""

def aclnnInplaceSqrtGetWorkspaceSize(self: TensorLike) -> tuple[int, Executor]:
    "aclnnSqrt, written over its first argument."

def aclnnInplaceSqrt(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceSqrtGetWorkspaceSize planned."""

def aclnnInplaceSubGetWorkspaceSize(
    selfRef: TensorLike, other: TensorLike, alpha: ScalarLike
) -> tuple[int, Executor]:
    "aclnnSub, written over its first argument."

def aclnnInplaceSub(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceSubGetWorkspaceSize planned."""

def aclnnInplaceSubsGetWorkspaceSize(
    selfRef: TensorLike, other: ScalarLike, alpha: ScalarLike
) -> tuple[int, Executor]:
    "aclnnSubs, written over its first argument."

def aclnnInplaceSubs(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceSubsGetWorkspaceSize planned."""

def aclnnInplaceTanGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnTan, written over its first argument."

def aclnnInplaceTan(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceTanGetWorkspaceSize planned."""

def aclnnInplaceTanhGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnTanh, written over its first argument."

def aclnnInplaceTanh(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceTanhGetWorkspaceSize planned."""

def aclnnInplaceThresholdGetWorkspaceSize(
    selfRef: TensorLike, threshold: ScalarLike, value: ScalarLike
) -> tuple[int, Executor]:
    "aclnnThreshold, written over its first argument."

def aclnnInplaceThreshold(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceThresholdGetWorkspaceSize planned."""

def aclnnInplaceTrilGetWorkspaceSize(selfRef: TensorLike, diagonal: int) -> tuple[int, Executor]:
    "aclnnTril, written over its first argument."

def aclnnInplaceTril(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceTrilGetWorkspaceSize planned."""

def aclnnInplaceTriuGetWorkspaceSize(selfRef: TensorLike, diagonal: int) -> tuple[int, Executor]:
    "aclnnTriu, written over its first argument."

def aclnnInplaceTriu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceTriuGetWorkspaceSize planned."""

def aclnnInplaceTruncGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "aclnnTrunc, written over its first argument."

def aclnnInplaceTrunc(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceTruncGetWorkspaceSize planned."""

def aclnnInplaceUniformGetWorkspaceSize(
    selfRef: TensorLike, from_: float, to: float, seed: int, offset: int
) -> tuple[int, Executor]:
    "Fills selfRef with numbers drawn evenly from `from` up to `to`."

def aclnnInplaceUniform(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceUniformGetWorkspaceSize planned."""

def aclnnInplaceUniformTensorGetWorkspaceSize(
    selfRef: TensorLike,
    from_: float,
    to: float,
    seedTensor: TensorLike,
    offsetTensor: TensorLike,
    offset: int,
) -> tuple[int, Executor]:
    "aclnnInplaceUniform, with the seed in a tensor, and offsetTensor added to the offset."

def aclnnInplaceUniformTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceUniformTensorGetWorkspaceSize planned."""

def aclnnInplaceZeroGetWorkspaceSize(selfRef: TensorLike) -> tuple[int, Executor]:
    "selfRef = 0."

def aclnnInplaceZero(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnInplaceZeroGetWorkspaceSize planned."""

def aclnnIsCloseGetWorkspaceSize(
    self: TensorLike, other: TensorLike, rtol: float, atol: float, equalNan: bool, out: TensorLike
) -> tuple[int, Executor]:
    "out = abs(self - other) <= atol + rtol * abs(other), in float32."

def aclnnIsClose(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIsCloseGetWorkspaceSize planned."""

def aclnnIsFiniteGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = whether self is neither infinite nor NaN."

def aclnnIsFinite(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIsFiniteGetWorkspaceSize planned."""

def aclnnIsInScalarTensorGetWorkspaceSize(
    element: ScalarLike, testElements: TensorLike, assumeUnique: bool, invert: bool, out: TensorLike
) -> tuple[int, Executor]:
    "Whether element is among testElements; with `invert`, whether it is not."

def aclnnIsInScalarTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIsInScalarTensorGetWorkspaceSize planned."""

def aclnnIsInTensorScalarGetWorkspaceSize(
    element: TensorLike, testElement: ScalarLike, assumeUnique: bool, invert: bool, out: TensorLike
) -> tuple[int, Executor]:
    "Whether each element is testElement; with `invert`, whether it is not."

def aclnnIsInTensorScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIsInTensorScalarGetWorkspaceSize planned."""

def aclnnIsInfGetWorkspaceSize(x: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = whether x is infinite."

def aclnnIsInf(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIsInfGetWorkspaceSize planned."""

def aclnnIsNegInfGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = whether self is -Inf."

def aclnnIsNegInf(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIsNegInfGetWorkspaceSize planned."""

def aclnnIsPosInfGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = whether self is +Inf."

def aclnnIsPosInf(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnIsPosInfGetWorkspaceSize planned."""

def aclnnLayerNormGetWorkspaceSize(
    input: TensorLike,
    normalizedShape: Sequence[int],
    weightOptional: TensorLike | None,
    biasOptional: TensorLike | None,
    eps: float,
    out: TensorLike,
    meanOutOptional: TensorLike | None,
    rstdOutOptional: TensorLike | None,
) -> tuple[int, Executor]:
    "out = (input - mean) / sqrt(variance + eps) * weight + bias, over the last axes."

def aclnnLayerNorm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLayerNormGetWorkspaceSize planned."""

def aclnnLeScalarGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self <= other, for a scalar other."

def aclnnLeScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLeScalarGetWorkspaceSize planned."""

def aclnnLeTensorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self <= other."

def aclnnLeTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLeTensorGetWorkspaceSize planned."""

def aclnnLeakyReluGetWorkspaceSize(
    self: TensorLike, negativeSlope: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self if self > 0, else negativeSlope * self."

def aclnnLeakyRelu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLeakyReluGetWorkspaceSize planned."""

def aclnnLeftShiftGetWorkspaceSize(
    self: TensorLike, shiftBits: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self << shiftBits, or 0 for a count outside the width."

def aclnnLeftShift(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLeftShiftGetWorkspaceSize planned."""

def aclnnLeftShiftsGetWorkspaceSize(
    self: TensorLike, shiftBits: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self << shiftBits, for a scalar count."

def aclnnLeftShifts(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLeftShiftsGetWorkspaceSize planned."""

def aclnnLerpGetWorkspaceSize(
    self: TensorLike, end: TensorLike, weight: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self + weight * (end - self)."

def aclnnLerp(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLerpGetWorkspaceSize planned."""

def aclnnLerpsGetWorkspaceSize(
    self: TensorLike, end: TensorLike, weight: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self + weight * (end - self), for a scalar weight."

def aclnnLerps(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLerpsGetWorkspaceSize planned."""

def aclnnLinalgVectorNormGetWorkspaceSize(
    self: TensorLike,
    ord: ScalarLike,
    dims: Sequence[int],
    keepDims: bool,
    dtype: DTypeLike,
    out: TensorLike,
) -> tuple[int, Executor]:
    "As aclnnNorm, of self cast to `dtype`."

def aclnnLinalgVectorNorm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLinalgVectorNormGetWorkspaceSize planned."""

def aclnnLinspaceGetWorkspaceSize(
    start: ScalarLike, end: ScalarLike, steps: int, out: TensorLike
) -> tuple[int, Executor]:
    "out = `steps` evenly spaced numbers, from start to end."

def aclnnLinspace(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLinspaceGetWorkspaceSize planned."""

def aclnnLogGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = the natural logarithm of self."

def aclnnLog(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLogGetWorkspaceSize planned."""

def aclnnLog10GetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = the logarithm of self to base 10."

def aclnnLog10(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLog10GetWorkspaceSize planned."""

def aclnnLog1pGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = log(1 + self)."

def aclnnLog1p(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLog1pGetWorkspaceSize planned."""

def aclnnLog2GetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = the logarithm of self to base 2."

def aclnnLog2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLog2GetWorkspaceSize planned."""

def aclnnLogSoftmaxGetWorkspaceSize(
    self: TensorLike, dim: int, out: TensorLike
) -> tuple[int, Executor]:
    "out = self - log(sum(exp(self))) along `dim`, after self is cast to out's dtype."

def aclnnLogSoftmax(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLogSoftmaxGetWorkspaceSize planned."""

def aclnnLogSumExpGetWorkspaceSize(
    self: TensorLike, dim: Sequence[int], keepDim: bool, out: TensorLike
) -> tuple[int, Executor]:
    "log(sum(exp(self))) along `dim`, in float32 and without overflow."

def aclnnLogSumExp(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLogSumExpGetWorkspaceSize planned."""

def aclnnLogicalAndGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self and other."

def aclnnLogicalAnd(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLogicalAndGetWorkspaceSize planned."""

def aclnnLogicalNotGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = not self."

def aclnnLogicalNot(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLogicalNotGetWorkspaceSize planned."""

def aclnnLogicalOrGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self or other."

def aclnnLogicalOr(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLogicalOrGetWorkspaceSize planned."""

def aclnnLogicalXorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self or other, but not both."

def aclnnLogicalXor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLogicalXorGetWorkspaceSize planned."""

def aclnnLtScalarGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self < other, for a scalar other."

def aclnnLtScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLtScalarGetWorkspaceSize planned."""

def aclnnLtTensorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self < other."

def aclnnLtTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnLtTensorGetWorkspaceSize planned."""

def aclnnMaskedSelectGetWorkspaceSize(
    self: TensorLike, mask: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "The elements of self where mask is true, as a vector."

def aclnnMaskedSelect(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMaskedSelectGetWorkspaceSize planned."""

def aclnnMatmulGetWorkspaceSize(
    self: TensorLike, mat2: TensorLike, out: TensorLike, cubeMathType: int
) -> tuple[int, Executor]:
    "out = self @ mat2, for vectors, matrices and batches that broadcast."

def aclnnMatmul(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMatmulGetWorkspaceSize planned."""

def aclnnMatmulWeightNzGetWorkspaceSize(
    self: TensorLike, mat2: TensorLike, out: TensorLike, cubeMathType: int
) -> tuple[int, Executor]:
    "out = self @ mat2, for a matrix and a FRACTAL_NZ weight."

def aclnnMatmulWeightNz(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMatmulWeightNzGetWorkspaceSize planned."""

def aclnnMaxGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "The largest element of self."

def aclnnMax(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMaxGetWorkspaceSize planned."""

def aclnnMaxDimGetWorkspaceSize(
    self: TensorLike, dim: int, keepdim: bool, out: TensorLike, indices: TensorLike
) -> tuple[int, Executor]:
    "The maximum of self along `dim`, and the index of its first occurrence."

def aclnnMaxDim(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMaxDimGetWorkspaceSize planned."""

def aclnnMaxPoolGetWorkspaceSize(
    self: TensorLike,
    kernelShape: Sequence[int],
    strides: Sequence[int],
    autoPad: int,
    pads: Sequence[int],
    dilations: Sequence[int],
    ceilMode: int,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = the maximum of each window. Four pads are (top, left, bottom, right), as in ONNX."

def aclnnMaxPool(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMaxPoolGetWorkspaceSize planned."""

def aclnnMaxPool2dWithIndicesGetWorkspaceSize(
    self: TensorLike,
    kernelSize: Sequence[int],
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    ceilMode: bool,
    out: TensorLike,
    indices: TensorLike,
) -> tuple[int, Executor]:
    "out = the maximum of each window, and indices = its row * width + column."

def aclnnMaxPool2dWithIndices(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMaxPool2dWithIndicesGetWorkspaceSize planned."""

def aclnnMaxPool2dWithMaskGetWorkspaceSize(
    self: TensorLike,
    kernelSize: Sequence[int],
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    ceilMode: bool,
    out: TensorLike,
    indices: TensorLike,
) -> tuple[int, Executor]:
    "out = the maximum of each window. indices is opaque, for the backward operator."

def aclnnMaxPool2dWithMask(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMaxPool2dWithMaskGetWorkspaceSize planned."""

def aclnnMaxV2GetWorkspaceSize(
    self: TensorLike, dims: Sequence[int], keepDims: bool, noopWithEmptyDims: bool, out: TensorLike
) -> tuple[int, Executor]:
    "The maximum of self along `dims`. With no dims and noopWithEmptyDims, a copy."

def aclnnMaxV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMaxV2GetWorkspaceSize planned."""

def aclnnMaximumGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = the larger of self and other, or NaN if either is."

def aclnnMaximum(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMaximumGetWorkspaceSize planned."""

def aclnnMeanGetWorkspaceSize(
    self: TensorLike, dim: Sequence[int], keepDim: bool, dtype: DTypeLike, out: TensorLike
) -> tuple[int, Executor]:
    "The mean of self, cast to `dtype`, along `dim`. That of integers is truncated."

def aclnnMean(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMeanGetWorkspaceSize planned."""

def aclnnMeanV2GetWorkspaceSize(
    self: TensorLike, dim: Sequence[int], keepDim: bool, noopWithEmptyAxes: bool, out: TensorLike
) -> tuple[int, Executor]:
    "The mean of self along `dim`. With no dims and noopWithEmptyAxes, a copy."

def aclnnMeanV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMeanV2GetWorkspaceSize planned."""

def aclnnMinGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "The smallest element of self."

def aclnnMin(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMinGetWorkspaceSize planned."""

def aclnnMinDimGetWorkspaceSize(
    self: TensorLike, dim: int, keepdim: bool, out: TensorLike, indices: TensorLike
) -> tuple[int, Executor]:
    "The minimum of self along `dim`, and the index of its first occurrence."

def aclnnMinDim(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMinDimGetWorkspaceSize planned."""

def aclnnMinimumGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = the smaller of self and other, or NaN if either is."

def aclnnMinimum(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMinimumGetWorkspaceSize planned."""

def aclnnMmGetWorkspaceSize(
    self: TensorLike, mat2: TensorLike, out: TensorLike, cubeMathType: int
) -> tuple[int, Executor]:
    "out = self @ mat2, for two matrices."

def aclnnMm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMmGetWorkspaceSize planned."""

def aclnnMseLossGetWorkspaceSize(
    self: TensorLike, target: TensorLike, reduction: int, out: TensorLike
) -> tuple[int, Executor]:
    "(self - target) ** 2: as it is, its mean or its sum, for a reduction of 0, 1 or 2."

def aclnnMseLoss(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMseLossGetWorkspaceSize planned."""

def aclnnMulGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self * other."

def aclnnMul(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMulGetWorkspaceSize planned."""

def aclnnMulsGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self * other, for a scalar other."

def aclnnMuls(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMulsGetWorkspaceSize planned."""

def aclnnMultinomialGetWorkspaceSize(
    self: TensorLike, numsamples: int, replacement: bool, seed: int, offset: int, out: TensorLike
) -> tuple[int, Executor]:
    "For each row of weights, `numsamples` positions, drawn in proportion to them."

def aclnnMultinomial(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMultinomialGetWorkspaceSize planned."""

def aclnnMultinomialTensorGetWorkspaceSize(
    self: TensorLike,
    numsamples: int,
    replacement: bool,
    seedTensor: TensorLike,
    offsetTensor: TensorLike,
    offset: int,
    out: TensorLike,
) -> tuple[int, Executor]:
    "aclnnMultinomial, with the seed in a tensor, and offsetTensor added to the offset."

def aclnnMultinomialTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMultinomialTensorGetWorkspaceSize planned."""

def aclnnMvGetWorkspaceSize(
    self: TensorLike, vec: TensorLike, out: TensorLike, cubeMathType: int
) -> tuple[int, Executor]:
    "out = self @ vec, for a matrix and a vector."

def aclnnMv(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnMvGetWorkspaceSize planned."""

def aclnnNLLLossGetWorkspaceSize(
    self: TensorLike,
    target: TensorLike,
    weight: TensorLike,
    reduction: int,
    ignoreIndex: int,
    out: TensorLike,
    totalWeightOut: TensorLike,
) -> tuple[int, Executor]:
    "-weight[target] * self[i, target], or 0 at ignoreIndex; a mean is over those weights."

def aclnnNLLLoss(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnNLLLossGetWorkspaceSize planned."""

def aclnnNanToNumGetWorkspaceSize(
    self: TensorLike, nan: float, posinf: float, neginf: float, out: TensorLike
) -> tuple[int, Executor]:
    "out = self, with NaN, +Inf and -Inf replaced."

def aclnnNanToNum(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnNanToNumGetWorkspaceSize planned."""

def aclnnNeScalarGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self != other, for a scalar other."

def aclnnNeScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnNeScalarGetWorkspaceSize planned."""

def aclnnNeTensorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self != other."

def aclnnNeTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnNeTensorGetWorkspaceSize planned."""

def aclnnNegGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = -self."

def aclnnNeg(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnNegGetWorkspaceSize planned."""

def aclnnNonzeroGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "The coordinates of self's nonzero elements, one to a row."

def aclnnNonzero(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnNonzeroGetWorkspaceSize planned."""

def aclnnNonzeroV2GetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "The coordinates of self's nonzero elements, one to a column."

def aclnnNonzeroV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnNonzeroV2GetWorkspaceSize planned."""

def aclnnNormGetWorkspaceSize(
    self: TensorLike, pScalar: ScalarLike, dim: Sequence[int], keepdim: bool, out: TensorLike
) -> tuple[int, Executor]:
    "sum(abs(self) ** p) ** (1 / p) along `dim`, computed in float32."

def aclnnNorm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnNormGetWorkspaceSize planned."""

def aclnnNpuFormatCastGetWorkspaceSize(
    srcTensor: TensorLike, dstTensor: TensorLike
) -> tuple[int, Executor]:
    "Copies srcTensor to dstTensor, from ND to FRACTAL_NZ or back."

def aclnnNpuFormatCast(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnNpuFormatCastGetWorkspaceSize planned."""

def aclnnOneHotGetWorkspaceSize(
    self: TensorLike,
    numClasses: int,
    onValue: TensorLike,
    offValue: TensorLike,
    axis: int,
    out: TensorLike,
) -> tuple[int, Executor]:
    "Along a new axis, onValue at each index of self and offValue elsewhere."

def aclnnOneHot(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnOneHotGetWorkspaceSize planned."""

def aclnnPermuteGetWorkspaceSize(
    self: TensorLike, dims: Sequence[int], out: TensorLike
) -> tuple[int, Executor]:
    "Axis i of out is axis dims[i] of self."

def aclnnPermute(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnPermuteGetWorkspaceSize planned."""

def aclnnPowScalarTensorGetWorkspaceSize(
    self: ScalarLike, exponent: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self ** exponent, for a scalar self."

def aclnnPowScalarTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnPowScalarTensorGetWorkspaceSize planned."""

def aclnnPowTensorScalarGetWorkspaceSize(
    self: TensorLike, exponent: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self ** exponent, for a scalar exponent."

def aclnnPowTensorScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnPowTensorScalarGetWorkspaceSize planned."""

def aclnnPowTensorTensorGetWorkspaceSize(
    self: TensorLike, exponent: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self ** exponent."

def aclnnPowTensorTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnPowTensorTensorGetWorkspaceSize planned."""

def aclnnProdGetWorkspaceSize(
    self: TensorLike, dtype: DTypeLike, out: TensorLike
) -> tuple[int, Executor]:
    "The product of all of self, cast to `dtype`."

def aclnnProd(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnProdGetWorkspaceSize planned."""

def aclnnProdDimGetWorkspaceSize(
    self: TensorLike, dim: int, keepDim: bool, dtype: DTypeLike, out: TensorLike
) -> tuple[int, Executor]:
    "The product of self, cast to `dtype`, along `dim`."

def aclnnProdDim(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnProdDimGetWorkspaceSize planned."""

def aclnnQuantMatmulV3GetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    bias: TensorLike | None,
    transposeX1: bool,
    transposeX2: bool,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = (x1 @ x2 + bias) * scale, for quantized x1 and x2."

def aclnnQuantMatmulV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulV3GetWorkspaceSize planned."""

def aclnnQuantMatmulV4GetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    scale: TensorLike,
    offset: TensorLike | None,
    pertokenScaleOptional: TensorLike | None,
    bias: TensorLike | None,
    transposeX1: bool,
    transposeX2: bool,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = (x1 @ x2) * scale * pertokenScaleOptional, with a bias, for quantized x1 and x2."

def aclnnQuantMatmulV4(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulV4GetWorkspaceSize planned."""

def aclnnQuantMatmulV5GetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    x1Scale: TensorLike | None,
    x2Scale: TensorLike,
    yScale: TensorLike | None,
    x1Offset: TensorLike | None,
    x2Offset: TensorLike | None,
    yOffset: TensorLike | None,
    bias: TensorLike | None,
    transposeX1: bool,
    transposeX2: bool,
    groupSize: int,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = (x1 @ x2) * x2Scale * x1Scale, with a bias, for quantized x1 and x2."

def aclnnQuantMatmulV5(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulV5GetWorkspaceSize planned."""

def aclnnQuantMatmulWeightNzGetWorkspaceSize(
    x1: TensorLike,
    x2: TensorLike,
    x1Scale: TensorLike | None,
    x2Scale: TensorLike,
    yScale: TensorLike | None,
    x1Offset: TensorLike | None,
    x2Offset: TensorLike | None,
    yOffset: TensorLike | None,
    bias: TensorLike | None,
    transposeX1: bool,
    transposeX2: bool,
    groupSize: int,
    out: TensorLike,
) -> tuple[int, Executor]:
    "aclnnQuantMatmulV5 for an x2 in FRACTAL_NZ."

def aclnnQuantMatmulWeightNz(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantMatmulWeightNzGetWorkspaceSize planned."""

def aclnnQuantizeGetWorkspaceSize(
    x: TensorLike,
    scales: TensorLike,
    zeroPoints: TensorLike | None,
    dtype: DTypeLike,
    axis: int,
    out: TensorLike,
) -> tuple[int, Executor]:
    "out = x / scales + zeroPoints along `axis`, rounded to `dtype` and saturated."

def aclnnQuantize(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnQuantizeGetWorkspaceSize planned."""

def aclnnRandpermGetWorkspaceSize(
    n: int, seed: int, offset: int, out: TensorLike
) -> tuple[int, Executor]:
    "The numbers from 0 up to n, in a random order."

def aclnnRandperm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRandpermGetWorkspaceSize planned."""

def aclnnReciprocalGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = 1 / self."

def aclnnReciprocal(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnReciprocalGetWorkspaceSize planned."""

def aclnnReduceSumGetWorkspaceSize(
    self: TensorLike, dims: Sequence[int], keepDims: bool, dtype: DTypeLike, out: TensorLike
) -> tuple[int, Executor]:
    "The sum of self, cast to `dtype`, along `dims`. In BOOL it is whether any is true."

def aclnnReduceSum(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnReduceSumGetWorkspaceSize planned."""

def aclnnReflectionPad1dGetWorkspaceSize(
    self: TensorLike, padding: Sequence[int], out: TensorLike
) -> tuple[int, Executor]:
    "self, padded along its last axis with its mirror image, whose edge is not repeated."

def aclnnReflectionPad1d(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnReflectionPad1dGetWorkspaceSize planned."""

def aclnnReluGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = max(self, 0)."

def aclnnRelu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnReluGetWorkspaceSize planned."""

def aclnnRemainderScalarTensorGetWorkspaceSize(
    self: ScalarLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = the scalar self modulo other, with other's sign."

def aclnnRemainderScalarTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRemainderScalarTensorGetWorkspaceSize planned."""

def aclnnRemainderTensorScalarGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self modulo the scalar other, with other's sign."

def aclnnRemainderTensorScalar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRemainderTensorScalarGetWorkspaceSize planned."""

def aclnnRemainderTensorTensorGetWorkspaceSize(
    self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self modulo other, with other's sign."

def aclnnRemainderTensorTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRemainderTensorTensorGetWorkspaceSize planned."""

def aclnnRepeatGetWorkspaceSize(
    self: TensorLike, repeats: Sequence[int], out: TensorLike
) -> tuple[int, Executor]:
    "self, laid end to end repeats[i] times along axis i. Extra repeats add leading axes."

def aclnnRepeat(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRepeatGetWorkspaceSize planned."""

def aclnnRepeatInterleaveGetWorkspaceSize(
    self: TensorLike, repeats: TensorLike, outputSize: int, out: TensorLike
) -> tuple[int, Executor]:
    "Element i of the flattened self, repeats[i] times. outputSize is their sum."

def aclnnRepeatInterleave(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRepeatInterleaveGetWorkspaceSize planned."""

def aclnnRepeatInterleaveIntGetWorkspaceSize(
    self: TensorLike, repeats: int, outputSize: int, out: TensorLike
) -> tuple[int, Executor]:
    "Each element of the flattened self, `repeats` times. outputSize is the result's length."

def aclnnRepeatInterleaveInt(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRepeatInterleaveIntGetWorkspaceSize planned."""

def aclnnRepeatInterleaveIntWithDimGetWorkspaceSize(
    self: TensorLike, repeats: int, dim: int, outputSize: int, out: TensorLike
) -> tuple[int, Executor]:
    "Each slice of self along `dim`, `repeats` times. outputSize is the result's extent there."

def aclnnRepeatInterleaveIntWithDim(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRepeatInterleaveIntWithDimGetWorkspaceSize planned."""

def aclnnRepeatInterleaveTensorGetWorkspaceSize(
    repeats: TensorLike, outputSize: int, out: TensorLike
) -> tuple[int, Executor]:
    "Each number i from 0 on, repeats[i] times. outputSize is their sum."

def aclnnRepeatInterleaveTensor(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRepeatInterleaveTensorGetWorkspaceSize planned."""

def aclnnRepeatInterleaveWithDimGetWorkspaceSize(
    self: TensorLike, repeats: TensorLike, dim: int, outputSize: int, out: TensorLike
) -> tuple[int, Executor]:
    "Slice i of self along `dim`, repeats[i] times. outputSize is their sum."

def aclnnRepeatInterleaveWithDim(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRepeatInterleaveWithDimGetWorkspaceSize planned."""

def aclnnRightShiftGetWorkspaceSize(
    input: TensorLike, shiftBits: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = input >> shiftBits, with the count clamped to the width."

def aclnnRightShift(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRightShiftGetWorkspaceSize planned."""

def aclnnRmsNormGetWorkspaceSize(
    x: TensorLike, gamma: TensorLike, epsilon: float, yOut: TensorLike, rstdOut: TensorLike
) -> tuple[int, Executor]:
    "yOut = x * rstdOut * gamma, with rstdOut = (mean(x^2) + epsilon)^-0.5 over gamma's axes."

def aclnnRmsNorm(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRmsNormGetWorkspaceSize planned."""

def aclnnRmsNormDynamicMxQuantGetWorkspaceSize(
    x: TensorLike,
    gamma: TensorLike,
    beta: TensorLike | None,
    epsilon: float,
    scaleAlg: int,
    roundMode: str | None,
    dstType: DTypeLike,
    outputRstd: bool,
    yOut: TensorLike,
    mxscaleOut: TensorLike,
    rstdOut: TensorLike | None,
) -> tuple[int, Executor]:
    "aclnnDynamicMxQuant of the RmsNorm of x, plus beta."

def aclnnRmsNormDynamicMxQuant(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRmsNormDynamicMxQuantGetWorkspaceSize planned."""

def aclnnRollGetWorkspaceSize(
    x: TensorLike, shifts: Sequence[int], dims: Sequence[int], out: TensorLike
) -> tuple[int, Executor]:
    "x, rotated by a shift along each of `dims`; without dims, by one shift as if it were flat."

def aclnnRoll(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRollGetWorkspaceSize planned."""

def aclnnRotaryPositionEmbeddingGetWorkspaceSize(
    x: TensorLike, cos: TensorLike, sin: TensorLike, mode: int, out: TensorLike
) -> tuple[int, Executor]:
    "out = x * cos + turned(x) * sin, where `mode` says which elements of a row are pairs."

def aclnnRotaryPositionEmbedding(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRotaryPositionEmbeddingGetWorkspaceSize planned."""

def aclnnRoundGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = self, rounded to the nearest whole number, ties to even."

def aclnnRound(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRoundGetWorkspaceSize planned."""

def aclnnRoundDecimalsGetWorkspaceSize(
    self: TensorLike, decimals: int, out: TensorLike
) -> tuple[int, Executor]:
    "out = self, rounded to `decimals` places, ties to even."

def aclnnRoundDecimals(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRoundDecimalsGetWorkspaceSize planned."""

def aclnnRsqrtGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = 1 / sqrt(self)."

def aclnnRsqrt(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRsqrtGetWorkspaceSize planned."""

def aclnnRsubGetWorkspaceSize(
    self: TensorLike, other: TensorLike, alpha: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = other - alpha * self."

def aclnnRsub(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRsubGetWorkspaceSize planned."""

def aclnnRsubsGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, alpha: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = other - alpha * self, for a scalar other."

def aclnnRsubs(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnRsubsGetWorkspaceSize planned."""

def aclnnSWhereGetWorkspaceSize(
    condition: TensorLike, self: TensorLike, other: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self where condition is true, else other."

def aclnnSWhere(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSWhereGetWorkspaceSize planned."""

def aclnnScatterGetWorkspaceSize(
    self: TensorLike, dim: int, index: TensorLike, src: TensorLike, reduce: int, out: TensorLike
) -> tuple[int, Executor]:
    "self, with each element of src at its own place, but for index's value along dim."

def aclnnScatter(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnScatterGetWorkspaceSize planned."""

def aclnnScatterAddGetWorkspaceSize(
    self: TensorLike, dim: int, index: TensorLike, src: TensorLike, out: TensorLike
) -> tuple[int, Executor]:
    "aclnnScatter that adds."

def aclnnScatterAdd(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnScatterAddGetWorkspaceSize planned."""

def aclnnScatterValueGetWorkspaceSize(
    self: TensorLike, dim: int, index: TensorLike, value: ScalarLike, reduce: int, out: TensorLike
) -> tuple[int, Executor]:
    "aclnnScatter of one value."

def aclnnScatterValue(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnScatterValueGetWorkspaceSize planned."""

def aclnnSigmoidGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = 1 / (1 + exp(-self))."

def aclnnSigmoid(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSigmoidGetWorkspaceSize planned."""

def aclnnSignGetWorkspaceSize(self: TensorLike, result: TensorLike) -> tuple[int, Executor]:
    "result = -1, 0 or 1, by the sign of self; NaN gives 0."

def aclnnSign(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSignGetWorkspaceSize planned."""

def aclnnSiluGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = self * sigmoid(self)."

def aclnnSilu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSiluGetWorkspaceSize planned."""

def aclnnSinGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = sin(self)."

def aclnnSin(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSinGetWorkspaceSize planned."""

def aclnnSliceGetWorkspaceSize(
    self: TensorLike, dim: int, start: int, end: int, step: int, out: TensorLike
) -> tuple[int, Executor]:
    "A copy of self[start:end:step] along `dim`, whose ends wrap and clamp as in Python."

def aclnnSlice(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSliceGetWorkspaceSize planned."""

def aclnnSliceV2GetWorkspaceSize(
    self: TensorLike,
    starts: Sequence[int],
    ends: Sequence[int],
    axes: Sequence[int],
    steps: Sequence[int],
    out: TensorLike,
) -> tuple[int, Executor]:
    "aclnnSlice along each of several axes."

def aclnnSliceV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSliceV2GetWorkspaceSize planned."""

def aclnnSoftmaxGetWorkspaceSize(
    self: TensorLike, dim: int, out: TensorLike
) -> tuple[int, Executor]:
    "out = exp(self) / sum(exp(self)) along `dim`, rounded to self's dtype and then to out's."

def aclnnSoftmax(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSoftmaxGetWorkspaceSize planned."""

def aclnnSoftmaxCrossEntropyWithLogitsGetWorkspaceSize(
    features: TensorLike, labels: TensorLike, loss: TensorLike, backprop: TensorLike
) -> tuple[int, Executor]:
    "For each row, loss = -sum(labels * log_softmax(features)); backprop = softmax - labels."

def aclnnSoftmaxCrossEntropyWithLogits(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSoftmaxCrossEntropyWithLogitsGetWorkspaceSize planned."""

def aclnnSoftplusGetWorkspaceSize(
    self: TensorLike, beta: ScalarLike, threshold: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = log(1 + exp(beta * self)) / beta, or self where beta * self > threshold."

def aclnnSoftplus(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSoftplusGetWorkspaceSize planned."""

def aclnnSortGetWorkspaceSize(
    self: TensorLike,
    stable: bool,
    dim: int,
    descending: bool,
    valuesOut: TensorLike,
    indicesOut: TensorLike,
) -> tuple[int, Executor]:
    "self in order along `dim`, and where each element came from."

def aclnnSort(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSortGetWorkspaceSize planned."""

def aclnnSqrtGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = the square root of self."

def aclnnSqrt(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSqrtGetWorkspaceSize planned."""

def aclnnStackGetWorkspaceSize(
    tensors: Sequence[TensorLike], dim: int, out: TensorLike
) -> tuple[int, Executor]:
    "The tensors, which have one shape, along a new axis `dim` and in their common dtype."

def aclnnStack(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnStackGetWorkspaceSize planned."""

def aclnnStdGetWorkspaceSize(
    self: TensorLike, dim: Sequence[int] | None, correction: int, keepdim: bool, out: TensorLike
) -> tuple[int, Executor]:
    "The square root of aclnnVarCorrection."

def aclnnStd(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnStdGetWorkspaceSize planned."""

def aclnnStdMeanCorrectionGetWorkspaceSize(
    self: TensorLike,
    dim: Sequence[int] | None,
    correction: int,
    keepdim: bool,
    stdOut: TensorLike,
    meanOut: TensorLike,
) -> tuple[int, Executor]:
    "aclnnStd, and the mean."

def aclnnStdMeanCorrection(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnStdMeanCorrectionGetWorkspaceSize planned."""

def aclnnSubGetWorkspaceSize(
    self: TensorLike, other: TensorLike, alpha: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self - alpha * other."

def aclnnSub(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSubGetWorkspaceSize planned."""

def aclnnSubsGetWorkspaceSize(
    self: TensorLike, other: ScalarLike, alpha: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = self - alpha * other, for a scalar other."

def aclnnSubs(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSubsGetWorkspaceSize planned."""

def aclnnSwiGluGetWorkspaceSize(x: TensorLike, dim: int, out: TensorLike) -> tuple[int, Executor]:
    "out = silu(A) * B, where A and B are the halves of x along `dim`."

def aclnnSwiGlu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnSwiGluGetWorkspaceSize planned."""

def aclnnTanGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = tan(self)."

def aclnnTan(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTanGetWorkspaceSize planned."""

def aclnnTanhGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = tanh(self)."

def aclnnTanh(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTanhGetWorkspaceSize planned."""

def aclnnThresholdGetWorkspaceSize(
    self: TensorLike, threshold: ScalarLike, value: ScalarLike, out: TensorLike
) -> tuple[int, Executor]:
    "out = value where self <= threshold, else self."

def aclnnThreshold(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnThresholdGetWorkspaceSize planned."""

def aclnnTopkGetWorkspaceSize(
    self: TensorLike,
    k: int,
    dim: int,
    largest: bool,
    sorted: bool,
    valuesOut: TensorLike,
    indicesOut: TensorLike,
) -> tuple[int, Executor]:
    "The k largest, or smallest, elements of self along `dim`, in order, and their indices."

def aclnnTopk(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTopkGetWorkspaceSize planned."""

def aclnnTransMatmulWeightGetWorkspaceSize(mmWeightRef: TensorLike) -> tuple[int, Executor]:
    "Converts an ND weight to FRACTAL_NZ in place. Its memory must have the padded size."

def aclnnTransMatmulWeight(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTransMatmulWeightGetWorkspaceSize planned."""

def aclnnTransQuantParamV2GetWorkspaceSize(
    scale: TensorLike, offset: TensorLike | None, out: TensorLike
) -> tuple[int, Executor]:
    "out = the scale, truncated to 19 bits, and the rounded offset, in one word each."

def aclnnTransQuantParamV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTransQuantParamV2GetWorkspaceSize planned."""

def aclnnTransQuantParamV3GetWorkspaceSize(
    scale: TensorLike, offset: TensorLike | None, roundMode: int, out: TensorLike
) -> tuple[int, Executor]:
    "As V2, but roundMode 1 rounds the scale to the nearest 19-bit value."

def aclnnTransQuantParamV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTransQuantParamV3GetWorkspaceSize planned."""

def aclnnTriangularSolveGetWorkspaceSize(
    self: TensorLike,
    A: TensorLike,
    upper: bool,
    transpose: bool,
    unitriangular: bool,
    xOut: TensorLike,
    mOut: TensorLike | None,
) -> tuple[int, Executor]:
    "Solves A @ xOut = self for a triangular A. mOut gets a copy of A."

def aclnnTriangularSolve(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTriangularSolveGetWorkspaceSize planned."""

def aclnnTrilGetWorkspaceSize(
    self: TensorLike, diagonal: int, out: TensorLike
) -> tuple[int, Executor]:
    "self with zeros above `diagonal`, in each matrix. 0 is the main diagonal, and 1 is above."

def aclnnTril(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTrilGetWorkspaceSize planned."""

def aclnnTriuGetWorkspaceSize(
    self: TensorLike, diagonal: int, out: TensorLike
) -> tuple[int, Executor]:
    "self with zeros below `diagonal`, in each matrix. 0 is the main diagonal, and 1 is above."

def aclnnTriu(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTriuGetWorkspaceSize planned."""

def aclnnTruncGetWorkspaceSize(self: TensorLike, out: TensorLike) -> tuple[int, Executor]:
    "out = self, rounded toward zero."

def aclnnTrunc(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnTruncGetWorkspaceSize planned."""

def aclnnUniqueGetWorkspaceSize(
    self: TensorLike,
    sorted: bool,
    returnInverse: bool,
    valueOut: TensorLike,
    inverseOut: TensorLike,
) -> tuple[int, Executor]:
    "self's distinct values, ascending; with returnInverse, each element's place among them."

def aclnnUnique(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnUniqueGetWorkspaceSize planned."""

def aclnnUnique2GetWorkspaceSize(
    self: TensorLike,
    sorted: bool,
    returnInverse: bool,
    returnCounts: bool,
    valueOut: TensorLike,
    inverseOut: TensorLike,
    countsOut: TensorLike,
) -> tuple[int, Executor]:
    "aclnnUnique; with returnCounts, also the inverse and how often each value occurs."

def aclnnUnique2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnUnique2GetWorkspaceSize planned."""

def aclnnUpsampleNearest2dGetWorkspaceSize(
    self: TensorLike, outputSize: Sequence[int], out: TensorLike
) -> tuple[int, Executor]:
    "out = torch.nn.functional.interpolate(self, outputSize), in NCHW or NHWC."

def aclnnUpsampleNearest2d(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnUpsampleNearest2dGetWorkspaceSize planned."""

def aclnnUpsampleNearest2dV2GetWorkspaceSize(
    self: TensorLike, outputSize: Sequence[int], scalesH: float, scalesW: float, out: TensorLike
) -> tuple[int, Executor]:
    "aclnnUpsampleNearest2d, with the scale factors that gave outputSize, or zeros."

def aclnnUpsampleNearest2dV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnUpsampleNearest2dV2GetWorkspaceSize planned."""

def aclnnVarGetWorkspaceSize(
    self: TensorLike, dim: Sequence[int] | None, unbiased: bool, keepdim: bool, out: TensorLike
) -> tuple[int, Executor]:
    "The variance of self along `dim`, over n - 1 if `unbiased` and else over n."

def aclnnVar(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnVarGetWorkspaceSize planned."""

def aclnnVarCorrectionGetWorkspaceSize(
    self: TensorLike, dim: Sequence[int] | None, correction: int, keepdim: bool, out: TensorLike
) -> tuple[int, Executor]:
    "The variance of self along `dim`, over n - correction."

def aclnnVarCorrection(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnVarCorrectionGetWorkspaceSize planned."""

def aclnnVarMeanGetWorkspaceSize(
    self: TensorLike,
    dim: Sequence[int] | None,
    correction: int,
    keepdim: bool,
    varOut: TensorLike,
    meanOut: TensorLike,
) -> tuple[int, Executor]:
    "aclnnVarCorrection, and the mean."

def aclnnVarMean(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnVarMeanGetWorkspaceSize planned."""

def aclnnWeightQuantBatchMatmulNzGetWorkspaceSize(
    x: TensorLike,
    weight: TensorLike,
    antiquantScale: TensorLike,
    antiquantOffsetOptional: TensorLike | None,
    quantScaleOptional: TensorLike | None,
    quantOffsetOptional: TensorLike | None,
    biasOptional: TensorLike | None,
    antiquantGroupSize: int,
    y: TensorLike,
) -> tuple[int, Executor]:
    "aclnnWeightQuantBatchMatmulV2 for the 950's FRACTAL_NZ weights."

def aclnnWeightQuantBatchMatmulNz(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnWeightQuantBatchMatmulNzGetWorkspaceSize planned."""

def aclnnWeightQuantBatchMatmulV2GetWorkspaceSize(
    x: TensorLike,
    weight: TensorLike,
    antiquantScale: TensorLike,
    antiquantOffsetOptional: TensorLike | None,
    quantScaleOptional: TensorLike | None,
    quantOffsetOptional: TensorLike | None,
    biasOptional: TensorLike | None,
    antiquantGroupSize: int,
    y: TensorLike,
) -> tuple[int, Executor]:
    "y = x @ ((weight + antiquantOffsetOptional) * antiquantScale) + biasOptional."

def aclnnWeightQuantBatchMatmulV2(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnWeightQuantBatchMatmulV2GetWorkspaceSize planned."""

def aclnnWeightQuantBatchMatmulV3GetWorkspaceSize(
    x: TensorLike,
    weight: TensorLike,
    antiquantScale: TensorLike,
    antiquantOffsetOptional: TensorLike | None,
    quantScaleOptional: TensorLike | None,
    quantOffsetOptional: TensorLike | None,
    biasOptional: TensorLike | None,
    antiquantGroupSize: int,
    innerPrecise: int,
    y: TensorLike,
) -> tuple[int, Executor]:
    "aclnnWeightQuantBatchMatmulV2 with innerPrecise, which does not change the result."

def aclnnWeightQuantBatchMatmulV3(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnWeightQuantBatchMatmulV3GetWorkspaceSize planned."""

def aclnnWeightQuantPreprocessGetWorkspaceSize(
    weight: TensorLike,
    weightScale: TensorLike,
    weightOffsetOptional: TensorLike | None,
    biasOptional: TensorLike | None,
    xDtype: DTypeLike,
    xScaleDtype: DTypeLike,
    kGroupSize: int,
    outWeight: TensorLike,
    outWeightScale: TensorLike,
    outWeightOffsetOptional: TensorLike | None,
    outBiasOptional: TensorLike | None,
) -> tuple[int, Executor]:
    "Lays an MXFP4 weight out in blocks, for aclnnQuantMatmulWeightNz with FLOAT8_E4M3FN."

def aclnnWeightQuantPreprocess(
    workspace: Any, workspaceSize: int, executor: Executor, stream: Stream | None = None
) -> None:
    """Runs what aclnnWeightQuantPreprocessGetWorkspaceSize planned."""
