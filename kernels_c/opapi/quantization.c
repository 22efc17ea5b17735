/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnAscendAntiQuant,
           (const aclTensor *x, const aclTensor *scale, const aclTensor *offset, int64_t dstType,
            bool sqrtMode, const aclTensor *y),
           TENSOR_ARGUMENT(x), TENSOR_ARGUMENT(scale), TENSOR_ARGUMENT(offset),
           INT_ARGUMENT(dstType), BOOL_ARGUMENT(sqrtMode), TENSOR_ARGUMENT(y));
TWO_PHASES(aclnnAscendQuant,
           (const aclTensor *x, const aclTensor *scale, const aclTensor *offset, bool sqrtMode,
            const char *roundMode, int32_t dstType, const aclTensor *y),
           TENSOR_ARGUMENT(x), TENSOR_ARGUMENT(scale), TENSOR_ARGUMENT(offset),
           BOOL_ARGUMENT(sqrtMode), TEXT_ARGUMENT(roundMode), INT_ARGUMENT(dstType),
           TENSOR_ARGUMENT(y));
TWO_PHASES(aclnnAscendQuantV3,
           (const aclTensor *x, const aclTensor *scale, const aclTensor *offset, bool sqrtMode,
            const char *roundMode, int32_t dstType, int32_t axis, const aclTensor *y),
           TENSOR_ARGUMENT(x), TENSOR_ARGUMENT(scale), TENSOR_ARGUMENT(offset),
           BOOL_ARGUMENT(sqrtMode), TEXT_ARGUMENT(roundMode), INT_ARGUMENT(dstType),
           INT_ARGUMENT(axis), TENSOR_ARGUMENT(y));
TWO_PHASES(aclnnDynamicQuant,
           (const aclTensor *x, const aclTensor *smoothScalesOptional, const aclTensor *yOut,
            const aclTensor *scaleOut),
           TENSOR_ARGUMENT(x), TENSOR_ARGUMENT(smoothScalesOptional), TENSOR_ARGUMENT(yOut),
           TENSOR_ARGUMENT(scaleOut));
TWO_PHASES(aclnnDynamicQuantV2,
           (const aclTensor *x, const aclTensor *smoothScalesOptional,
            const aclTensor *groupIndexOptional, int64_t dstType, const aclTensor *yOut,
            const aclTensor *scaleOut, const aclTensor *offsetOut),
           TENSOR_ARGUMENT(x), TENSOR_ARGUMENT(smoothScalesOptional),
           TENSOR_ARGUMENT(groupIndexOptional), INT_ARGUMENT(dstType), TENSOR_ARGUMENT(yOut),
           TENSOR_ARGUMENT(scaleOut), TENSOR_ARGUMENT(offsetOut));
TWO_PHASES(aclnnDynamicQuantV3,
           (const aclTensor *x, const aclTensor *smoothScalesOptional,
            const aclTensor *groupIndexOptional, int64_t dstType, bool isSymmetrical,
            const char *quantMode, const aclTensor *yOut, const aclTensor *scaleOut,
            const aclTensor *offsetOut),
           TENSOR_ARGUMENT(x), TENSOR_ARGUMENT(smoothScalesOptional),
           TENSOR_ARGUMENT(groupIndexOptional), INT_ARGUMENT(dstType), BOOL_ARGUMENT(isSymmetrical),
           TEXT_ARGUMENT(quantMode), TENSOR_ARGUMENT(yOut), TENSOR_ARGUMENT(scaleOut),
           TENSOR_ARGUMENT(offsetOut));
TWO_PHASES(aclnnDynamicQuantV4,
           (const aclTensor *x, const aclTensor *smoothScalesOptional,
            const aclTensor *groupIndexOptional, int64_t dstType, bool isSymmetrical,
            const char *quantMode, float dstTypeMax, const aclTensor *yOut,
            const aclTensor *scaleOut, const aclTensor *offsetOut),
           TENSOR_ARGUMENT(x), TENSOR_ARGUMENT(smoothScalesOptional),
           TENSOR_ARGUMENT(groupIndexOptional), INT_ARGUMENT(dstType), BOOL_ARGUMENT(isSymmetrical),
           TEXT_ARGUMENT(quantMode), FLOAT_ARGUMENT(dstTypeMax), TENSOR_ARGUMENT(yOut),
           TENSOR_ARGUMENT(scaleOut), TENSOR_ARGUMENT(offsetOut));
TWO_PHASES(aclnnQuantize,
           (const aclTensor *x, const aclTensor *scales, const aclTensor *zeroPoints,
            aclDataType dtype, int32_t axis, aclTensor *out),
           TENSOR_ARGUMENT(x), TENSOR_ARGUMENT(scales), TENSOR_ARGUMENT(zeroPoints),
           INT_ARGUMENT(dtype), INT_ARGUMENT(axis), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnTransQuantParamV2,
           (const aclTensor *scale, const aclTensor *offset, const aclTensor *out),
           TENSOR_ARGUMENT(scale), TENSOR_ARGUMENT(offset), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnTransQuantParamV3,
           (const aclTensor *scale, const aclTensor *offset, int64_t roundMode,
            const aclTensor *out),
           TENSOR_ARGUMENT(scale), TENSOR_ARGUMENT(offset), INT_ARGUMENT(roundMode),
           TENSOR_ARGUMENT(out));
