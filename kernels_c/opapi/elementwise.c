/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnAbs, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnAdd,
           (const aclTensor *self, const aclTensor *other, const aclScalar *alpha, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), SCALAR_ARGUMENT(alpha),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnAddcdiv,
           (const aclTensor *self, const aclTensor *tensor1, const aclTensor *tensor2,
            const aclScalar *value, const aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(tensor1), TENSOR_ARGUMENT(tensor2),
           SCALAR_ARGUMENT(value), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnAddcmul,
           (const aclTensor *self, const aclTensor *tensor1, const aclTensor *tensor2,
            const aclScalar *value, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(tensor1), TENSOR_ARGUMENT(tensor2),
           SCALAR_ARGUMENT(value), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnAdds,
           (const aclTensor *self, const aclScalar *other, const aclScalar *alpha, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), SCALAR_ARGUMENT(alpha),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnArange,
           (const aclScalar *start, const aclScalar *end, const aclScalar *step, aclTensor *out),
           SCALAR_ARGUMENT(start), SCALAR_ARGUMENT(end), SCALAR_ARGUMENT(step),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnBitwiseAndScalar, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnBitwiseAndTensor, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnBitwiseNot, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnBitwiseOrScalar, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnBitwiseOrTensor, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnBitwiseXorScalar, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnBitwiseXorTensor, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnCast, (const aclTensor *self, aclDataType dtype, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dtype), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnCeil, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnClamp,
           (const aclTensor *self, const aclScalar *clipValueMin, const aclScalar *clipValueMax,
            aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(clipValueMin), SCALAR_ARGUMENT(clipValueMax),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnClampMax, (const aclTensor *self, const aclScalar *clipValueMax, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(clipValueMax), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnClampMaxTensor, (const aclTensor *self, const aclTensor *max, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(max), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnClampMin, (const aclTensor *self, const aclScalar *clipValueMin, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(clipValueMin), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnClampMinTensor,
           (const aclTensor *self, const aclTensor *clipValueMin, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(clipValueMin), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnClampTensor,
           (const aclTensor *self, const aclTensor *clipValueMin, const aclTensor *clipValueMax,
            aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(clipValueMin), TENSOR_ARGUMENT(clipValueMax),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnCos, (const aclTensor *input, aclTensor *out), TENSOR_ARGUMENT(input),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnDiv, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnDivMod, (const aclTensor *self, const aclTensor *other, int mode, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), INT_ARGUMENT(mode), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnDivMods, (const aclTensor *self, const aclScalar *other, int mode, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), INT_ARGUMENT(mode), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnDivs, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnElu,
           (const aclTensor *self, const aclScalar *alpha, const aclScalar *scale,
            const aclScalar *inputScale, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(alpha), SCALAR_ARGUMENT(scale),
           SCALAR_ARGUMENT(inputScale), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnEqScalar, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnEqTensor, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnErf, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnExp, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnExp2, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnExpm1, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnFastGelu, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnFloor, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnFloorDivide, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnFloorDivides, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnFmodScalar, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnFmodTensor, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnGeScalar, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnGeTensor, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnGelu, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnGeluV2, (const aclTensor *x, int64_t approximate, aclTensor *y), TENSOR_ARGUMENT(x),
           INT_ARGUMENT(approximate), TENSOR_ARGUMENT(y));
TWO_PHASES(aclnnGtScalar, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnGtTensor, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnHardsigmoid, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnHardswish, (const aclTensor *self, const aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnHardtanh,
           (const aclTensor *self, const aclScalar *clipValueMin, const aclScalar *clipValueMax,
            aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(clipValueMin), SCALAR_ARGUMENT(clipValueMax),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnInplaceAdd,
           (const aclTensor *selfRef, const aclTensor *other, const aclScalar *alpha),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other), SCALAR_ARGUMENT(alpha));
TWO_PHASES(aclnnInplaceAddcdiv,
           (const aclTensor *selfRef, const aclTensor *tensor1, const aclTensor *tensor2,
            const aclScalar *value),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(tensor1), TENSOR_ARGUMENT(tensor2),
           SCALAR_ARGUMENT(value));
TWO_PHASES(aclnnInplaceAddcmul,
           (const aclTensor *selfRef, const aclTensor *tensor1, const aclTensor *tensor2,
            const aclScalar *value),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(tensor1), TENSOR_ARGUMENT(tensor2),
           SCALAR_ARGUMENT(value));
TWO_PHASES(aclnnInplaceAdds,
           (const aclTensor *selfRef, const aclScalar *other, const aclScalar *alpha),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other), SCALAR_ARGUMENT(alpha));
TWO_PHASES(aclnnInplaceBitwiseAndScalar, (const aclTensor *selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceBitwiseAndTensor, (const aclTensor *selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceBitwiseOrScalar, (aclTensor * selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceBitwiseOrTensor, (aclTensor * selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceBitwiseXorScalar, (aclTensor * selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceBitwiseXorTensor, (aclTensor * selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceCeil, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceClampMax, (const aclTensor *selfRef, const aclScalar *clipValueMax),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(clipValueMax));
TWO_PHASES(aclnnInplaceClampMaxTensor, (aclTensor * selfRef, const aclTensor *max),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(max));
TWO_PHASES(aclnnInplaceClampMinTensor, (aclTensor * selfRef, const aclTensor *clipValueMin),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(clipValueMin));
TWO_PHASES(aclnnInplaceCopy, (aclTensor * selfRef, const aclTensor *src), TENSOR_ARGUMENT(selfRef),
           TENSOR_ARGUMENT(src));
TWO_PHASES(aclnnInplaceCos, (aclTensor * inputRef), TENSOR_ARGUMENT(inputRef));
TWO_PHASES(aclnnInplaceDiv, (aclTensor * selfRef, const aclTensor *other), TENSOR_ARGUMENT(selfRef),
           TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceDivMod, (aclTensor * selfRef, const aclTensor *other, int mode),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other), INT_ARGUMENT(mode));
TWO_PHASES(aclnnInplaceDivMods, (aclTensor * selfRef, const aclScalar *other, int mode),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other), INT_ARGUMENT(mode));
TWO_PHASES(aclnnInplaceDivs, (aclTensor * selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceElu,
           (aclTensor * selfRef, const aclScalar *alpha, const aclScalar *scale,
            const aclScalar *inputScale),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(alpha), SCALAR_ARGUMENT(scale),
           SCALAR_ARGUMENT(inputScale));
TWO_PHASES(aclnnInplaceEqScalar, (const aclTensor *selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceEqTensor, (const aclTensor *selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceErf, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceExp, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceExp2, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceExpm1, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceFillScalar, (aclTensor * selfRef, const aclScalar *value),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(value));
TWO_PHASES(aclnnInplaceFillTensor, (aclTensor * selfRef, const aclTensor *value),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(value));
TWO_PHASES(aclnnInplaceFloor, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceFloorDivide, (aclTensor * selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceFloorDivides, (aclTensor * selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceFmodScalar, (aclTensor * selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceFmodTensor, (aclTensor * selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceGeScalar, (aclTensor * selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceGeTensor, (aclTensor * selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceGtScalar, (aclTensor * selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceGtTensor, (const aclTensor *selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceHardsigmoid, (const aclTensor *self), TENSOR_ARGUMENT(self));
TWO_PHASES(aclnnInplaceHardswish, (const aclTensor *self), TENSOR_ARGUMENT(self));
TWO_PHASES(aclnnInplaceHardtanh,
           (aclTensor * selfRef, const aclScalar *clipValueMin, const aclScalar *clipValueMax),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(clipValueMin), SCALAR_ARGUMENT(clipValueMax));
TWO_PHASES(aclnnInplaceLeScalar, (aclTensor * selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceLeTensor, (aclTensor * selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceLeakyRelu, (aclTensor * selfRef, const aclScalar *negativeSlope),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(negativeSlope));
TWO_PHASES(aclnnInplaceLerp, (aclTensor * selfRef, const aclTensor *end, const aclTensor *weight),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(end), TENSOR_ARGUMENT(weight));
TWO_PHASES(aclnnInplaceLerps, (aclTensor * selfRef, const aclTensor *end, const aclScalar *weight),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(end), SCALAR_ARGUMENT(weight));
TWO_PHASES(aclnnInplaceLog, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceLog10, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceLog1p, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceLog2, (const aclTensor *selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceLogicalAnd, (aclTensor * selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceLogicalNot, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceLogicalOr, (aclTensor * selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceLtScalar, (const aclTensor *selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceLtTensor, (const aclTensor *selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceMaskedFillScalar,
           (aclTensor * selfRef, const aclTensor *mask, const aclScalar *value),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(mask), SCALAR_ARGUMENT(value));
TWO_PHASES(aclnnInplaceMaskedFillTensor,
           (aclTensor * selfRef, const aclTensor *mask, const aclTensor *value),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(mask), TENSOR_ARGUMENT(value));
TWO_PHASES(aclnnInplaceMul, (aclTensor * selfRef, const aclTensor *other), TENSOR_ARGUMENT(selfRef),
           TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceMuls, (aclTensor * selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceNanToNum, (aclTensor * selfRef, float nan, float posinf, float neginf),
           TENSOR_ARGUMENT(selfRef), FLOAT_ARGUMENT(nan), FLOAT_ARGUMENT(posinf),
           FLOAT_ARGUMENT(neginf));
TWO_PHASES(aclnnInplaceNeScalar, (aclTensor * selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceNeTensor, (aclTensor * selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceNeg, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceOne, (const aclTensor *selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplacePowTensorScalar, (const aclTensor *self, const aclScalar *exponent),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(exponent));
TWO_PHASES(aclnnInplacePowTensorTensor, (const aclTensor *self, const aclTensor *exponent),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(exponent));
TWO_PHASES(aclnnInplaceReciprocal, (const aclTensor *selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceRelu, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceRemainderTensorScalar, (aclTensor * selfRef, const aclScalar *other),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceRemainderTensorTensor, (aclTensor * selfRef, const aclTensor *other),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other));
TWO_PHASES(aclnnInplaceRound, (const aclTensor *selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceRoundDecimals, (aclTensor * selfRef, int64_t decimals),
           TENSOR_ARGUMENT(selfRef), INT_ARGUMENT(decimals));
TWO_PHASES(aclnnInplaceRsqrt, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceSigmoid, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceSin, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceSqrt, (aclTensor * self), TENSOR_ARGUMENT(self));
TWO_PHASES(aclnnInplaceSub, (aclTensor * selfRef, const aclTensor *other, const aclScalar *alpha),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(other), SCALAR_ARGUMENT(alpha));
TWO_PHASES(aclnnInplaceSubs, (aclTensor * selfRef, const aclScalar *other, const aclScalar *alpha),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(other), SCALAR_ARGUMENT(alpha));
TWO_PHASES(aclnnInplaceTan, (const aclTensor *selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceTanh, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceThreshold,
           (aclTensor * selfRef, const aclScalar *threshold, const aclScalar *value),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(threshold), SCALAR_ARGUMENT(value));
TWO_PHASES(aclnnInplaceTrunc, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnInplaceZero, (aclTensor * selfRef), TENSOR_ARGUMENT(selfRef));
TWO_PHASES(aclnnIsClose,
           (const aclTensor *self, const aclTensor *other, double rtol, double atol, bool equalNan,
            aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), FLOAT_ARGUMENT(rtol),
           FLOAT_ARGUMENT(atol), BOOL_ARGUMENT(equalNan), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnIsFinite, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnIsInf, (const aclTensor *x, const aclTensor *out), TENSOR_ARGUMENT(x),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnIsNegInf, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnIsPosInf, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLeScalar, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLeTensor, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLeakyRelu, (const aclTensor *self, const aclScalar *negativeSlope, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(negativeSlope), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLeftShift, (const aclTensor *self, const aclTensor *shiftBits, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(shiftBits), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLeftShifts, (const aclTensor *self, const aclScalar *shiftBits, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(shiftBits), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLerp,
           (const aclTensor *self, const aclTensor *end, const aclTensor *weight, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(end), TENSOR_ARGUMENT(weight),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLerps,
           (const aclTensor *self, const aclTensor *end, const aclScalar *weight, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(end), SCALAR_ARGUMENT(weight),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLinspace,
           (const aclScalar *start, const aclScalar *end, int64_t steps, aclTensor *out),
           SCALAR_ARGUMENT(start), SCALAR_ARGUMENT(end), INT_ARGUMENT(steps), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLog, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLog10, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLog1p, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLog2, (const aclTensor *self, const aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLogicalAnd, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLogicalNot, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLogicalOr, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLogicalXor, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLtScalar, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLtTensor, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMaximum, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMinimum, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMul, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMuls, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnNanToNum,
           (const aclTensor *self, float nan, float posinf, float neginf, aclTensor *out),
           TENSOR_ARGUMENT(self), FLOAT_ARGUMENT(nan), FLOAT_ARGUMENT(posinf),
           FLOAT_ARGUMENT(neginf), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnNeScalar, (const aclTensor *self, const aclScalar *other, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnNeTensor, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnNeg, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnPowScalarTensor,
           (const aclScalar *self, const aclTensor *exponent, const aclTensor *out),
           SCALAR_ARGUMENT(self), TENSOR_ARGUMENT(exponent), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnPowTensorScalar,
           (const aclTensor *self, const aclScalar *exponent, const aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(exponent), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnPowTensorTensor, (const aclTensor *self, const aclTensor *exponent, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(exponent), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnReciprocal, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRelu, (const aclTensor *self, const aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRemainderScalarTensor,
           (const aclScalar *self, const aclTensor *other, aclTensor *out), SCALAR_ARGUMENT(self),
           TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRemainderTensorScalar,
           (const aclTensor *self, const aclScalar *other, aclTensor *out), TENSOR_ARGUMENT(self),
           SCALAR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRemainderTensorTensor,
           (const aclTensor *self, const aclTensor *other, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRightShift, (const aclTensor *input, const aclTensor *shiftBits, aclTensor *out),
           TENSOR_ARGUMENT(input), TENSOR_ARGUMENT(shiftBits), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRound, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRoundDecimals, (const aclTensor *self, int64_t decimals, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(decimals), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRsqrt, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRsub,
           (const aclTensor *self, const aclTensor *other, const aclScalar *alpha, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), SCALAR_ARGUMENT(alpha),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRsubs,
           (const aclTensor *self, const aclScalar *other, const aclScalar *alpha, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), SCALAR_ARGUMENT(alpha),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSWhere,
           (const aclTensor *condition, const aclTensor *self, const aclTensor *other,
            aclTensor *out),
           TENSOR_ARGUMENT(condition), TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSigmoid, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSign, (const aclTensor *self, aclTensor *result), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(result));
TWO_PHASES(aclnnSilu, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSin, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSoftplus,
           (const aclTensor *self, const aclScalar *beta, const aclScalar *threshold,
            aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(beta), SCALAR_ARGUMENT(threshold),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSqrt, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSub,
           (const aclTensor *self, const aclTensor *other, const aclScalar *alpha, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), SCALAR_ARGUMENT(alpha),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSubs,
           (const aclTensor *self, const aclScalar *other, const aclScalar *alpha, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(other), SCALAR_ARGUMENT(alpha),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnTan, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnTanh, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnThreshold,
           (const aclTensor *self, const aclScalar *threshold, const aclScalar *value,
            aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(threshold), SCALAR_ARGUMENT(value),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnTrunc, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
