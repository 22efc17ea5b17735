/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnAddmm,
           (const aclTensor *self, const aclTensor *mat1, const aclTensor *mat2,
            const aclScalar *beta, const aclScalar *alpha, aclTensor *out, int8_t cubeMathType),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(mat1), TENSOR_ARGUMENT(mat2),
           SCALAR_ARGUMENT(beta), SCALAR_ARGUMENT(alpha), TENSOR_ARGUMENT(out),
           INT_ARGUMENT(cubeMathType));
TWO_PHASES(aclnnAddmmWeightNz,
           (const aclTensor *self, const aclTensor *mat1, const aclTensor *mat2,
            const aclScalar *beta, const aclScalar *alpha, aclTensor *out, int8_t cubeMathType),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(mat1), TENSOR_ARGUMENT(mat2),
           SCALAR_ARGUMENT(beta), SCALAR_ARGUMENT(alpha), TENSOR_ARGUMENT(out),
           INT_ARGUMENT(cubeMathType));
TWO_PHASES(aclnnBaddbmm,
           (const aclTensor *self, const aclTensor *batch1, const aclTensor *batch2,
            const aclScalar *beta, const aclScalar *alpha, aclTensor *out, int8_t cubeMathType),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(batch1), TENSOR_ARGUMENT(batch2),
           SCALAR_ARGUMENT(beta), SCALAR_ARGUMENT(alpha), TENSOR_ARGUMENT(out),
           INT_ARGUMENT(cubeMathType));
TWO_PHASES(aclnnBatchMatMul,
           (const aclTensor *self, const aclTensor *mat2, aclTensor *out, int8_t cubeMathType),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(mat2), TENSOR_ARGUMENT(out),
           INT_ARGUMENT(cubeMathType));
TWO_PHASES(aclnnBatchMatMulWeightNz,
           (const aclTensor *self, const aclTensor *mat2, aclTensor *out, int8_t cubeMathType),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(mat2), TENSOR_ARGUMENT(out),
           INT_ARGUMENT(cubeMathType));
TWO_PHASES(aclnnDot, (const aclTensor *self, const aclTensor *tensor, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(tensor), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnInplaceAddmm,
           (const aclTensor *selfRef, const aclTensor *mat1, const aclTensor *mat2,
            const aclScalar *beta, const aclScalar *alpha, int8_t cubeMathType),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(mat1), TENSOR_ARGUMENT(mat2),
           SCALAR_ARGUMENT(beta), SCALAR_ARGUMENT(alpha), INT_ARGUMENT(cubeMathType));
TWO_PHASES(aclnnInplaceBaddbmm,
           (const aclTensor *selfRef, const aclTensor *batch1, const aclTensor *batch2,
            const aclScalar *beta, const aclScalar *alpha, int8_t cubeMathType),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(batch1), TENSOR_ARGUMENT(batch2),
           SCALAR_ARGUMENT(beta), SCALAR_ARGUMENT(alpha), INT_ARGUMENT(cubeMathType));
TWO_PHASES(aclnnMatmul,
           (const aclTensor *self, const aclTensor *mat2, aclTensor *out, int8_t cubeMathType),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(mat2), TENSOR_ARGUMENT(out),
           INT_ARGUMENT(cubeMathType));
TWO_PHASES(aclnnMatmulWeightNz,
           (const aclTensor *self, const aclTensor *mat2, aclTensor *out, int8_t cubeMathType),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(mat2), TENSOR_ARGUMENT(out),
           INT_ARGUMENT(cubeMathType));
TWO_PHASES(aclnnMm,
           (const aclTensor *self, const aclTensor *mat2, aclTensor *out, int8_t cubeMathType),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(mat2), TENSOR_ARGUMENT(out),
           INT_ARGUMENT(cubeMathType));
TWO_PHASES(aclnnMv,
           (const aclTensor *self, const aclTensor *vec, aclTensor *out, int8_t cubeMathType),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(vec), TENSOR_ARGUMENT(out),
           INT_ARGUMENT(cubeMathType));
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
TWO_PHASES(aclnnTriangularSolve,
           (const aclTensor *self, const aclTensor *A, bool upper, bool transpose,
            bool unitriangular, aclTensor *xOut, aclTensor *mOut),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(A), BOOL_ARGUMENT(upper),
           BOOL_ARGUMENT(transpose), BOOL_ARGUMENT(unitriangular), TENSOR_ARGUMENT(xOut),
           TENSOR_ARGUMENT(mOut));
