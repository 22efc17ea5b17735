/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnQuantMatmulV3,
           (const aclTensor *x1, const aclTensor *x2, const aclTensor *scale,
            const aclTensor *offset, const aclTensor *bias, bool transposeX1, bool transposeX2,
            const aclTensor *out),
           TENSOR_ARGUMENT(x1), TENSOR_ARGUMENT(x2), TENSOR_ARGUMENT(scale),
           TENSOR_ARGUMENT(offset), TENSOR_ARGUMENT(bias), BOOL_ARGUMENT(transposeX1),
           BOOL_ARGUMENT(transposeX2), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnQuantMatmulV4,
           (const aclTensor *x1, const aclTensor *x2, const aclTensor *scale,
            const aclTensor *offset, const aclTensor *pertokenScaleOptional, const aclTensor *bias,
            bool transposeX1, bool transposeX2, const aclTensor *out),
           TENSOR_ARGUMENT(x1), TENSOR_ARGUMENT(x2), TENSOR_ARGUMENT(scale),
           TENSOR_ARGUMENT(offset), TENSOR_ARGUMENT(pertokenScaleOptional), TENSOR_ARGUMENT(bias),
           BOOL_ARGUMENT(transposeX1), BOOL_ARGUMENT(transposeX2), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnQuantMatmulV5,
           (const aclTensor *x1, const aclTensor *x2, const aclTensor *x1Scale,
            const aclTensor *x2Scale, const aclTensor *yScale, const aclTensor *x1Offset,
            const aclTensor *x2Offset, const aclTensor *yOffset, const aclTensor *bias,
            bool transposeX1, bool transposeX2, int64_t groupSize, aclTensor *out),
           TENSOR_ARGUMENT(x1), TENSOR_ARGUMENT(x2), TENSOR_ARGUMENT(x1Scale),
           TENSOR_ARGUMENT(x2Scale), TENSOR_ARGUMENT(yScale), TENSOR_ARGUMENT(x1Offset),
           TENSOR_ARGUMENT(x2Offset), TENSOR_ARGUMENT(yOffset), TENSOR_ARGUMENT(bias),
           BOOL_ARGUMENT(transposeX1), BOOL_ARGUMENT(transposeX2), INT_ARGUMENT(groupSize),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnQuantMatmulWeightNz,
           (const aclTensor *x1, const aclTensor *x2, const aclTensor *x1Scale,
            const aclTensor *x2Scale, const aclTensor *yScale, const aclTensor *x1Offset,
            const aclTensor *x2Offset, const aclTensor *yOffset, const aclTensor *bias,
            bool transposeX1, bool transposeX2, int64_t groupSize, aclTensor *out),
           TENSOR_ARGUMENT(x1), TENSOR_ARGUMENT(x2), TENSOR_ARGUMENT(x1Scale),
           TENSOR_ARGUMENT(x2Scale), TENSOR_ARGUMENT(yScale), TENSOR_ARGUMENT(x1Offset),
           TENSOR_ARGUMENT(x2Offset), TENSOR_ARGUMENT(yOffset), TENSOR_ARGUMENT(bias),
           BOOL_ARGUMENT(transposeX1), BOOL_ARGUMENT(transposeX2), INT_ARGUMENT(groupSize),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnTransMatmulWeight, (aclTensor * mmWeightRef), TENSOR_ARGUMENT(mmWeightRef));
