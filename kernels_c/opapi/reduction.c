/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnAll, (const aclTensor *self, const aclIntArray *dim, bool keepdim, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnAmax, (const aclTensor *self, const aclIntArray *dim, bool keepDim, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), BOOL_ARGUMENT(keepDim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnAmin, (const aclTensor *self, const aclIntArray *dim, bool keepDim, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), BOOL_ARGUMENT(keepDim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnAny, (const aclTensor *self, const aclIntArray *dim, bool keepdim, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnArgMax, (const aclTensor *self, int64_t dim, bool keepdim, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnArgMin, (const aclTensor *self, int64_t dim, bool keepdim, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnCumsum, (const aclTensor *self, int64_t dim, aclDataType dtype, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), INT_ARGUMENT(dtype), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnCumsumV2,
           (const aclTensor *self, int64_t dim, bool exclusive, bool reverse, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), BOOL_ARGUMENT(exclusive),
           BOOL_ARGUMENT(reverse), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnEqual, (const aclTensor *self, const aclTensor *other, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(other), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLinalgVectorNorm,
           (const aclTensor *self, const aclScalar *ord, const aclIntArray *dims, bool keepDims,
            const aclDataType dtype, aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(ord), INTS_ARGUMENT(dims),
           BOOL_ARGUMENT(keepDims), INT_ARGUMENT(dtype), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnLogSumExp,
           (const aclTensor *self, const aclIntArray *dim, bool keepDim, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), BOOL_ARGUMENT(keepDim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMax, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMaxDim,
           (const aclTensor *self, int64_t dim, bool keepdim, aclTensor *out, aclTensor *indices),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(out),
           TENSOR_ARGUMENT(indices));
TWO_PHASES(aclnnMaxV2,
           (const aclTensor *self, const aclIntArray *dims, bool keepDims, bool noopWithEmptyDims,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dims), BOOL_ARGUMENT(keepDims),
           BOOL_ARGUMENT(noopWithEmptyDims), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMean,
           (const aclTensor *self, const aclIntArray *dim, bool keepDim, aclDataType dtype,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), BOOL_ARGUMENT(keepDim), INT_ARGUMENT(dtype),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMeanV2,
           (const aclTensor *self, const aclIntArray *dim, bool keepDim, bool noopWithEmptyAxes,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), BOOL_ARGUMENT(keepDim),
           BOOL_ARGUMENT(noopWithEmptyAxes), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMin, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMinDim,
           (const aclTensor *self, int64_t dim, bool keepdim, aclTensor *out, aclTensor *indices),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(out),
           TENSOR_ARGUMENT(indices));
TWO_PHASES(aclnnMseLoss,
           (const aclTensor *self, const aclTensor *target, int64_t reduction, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(target), INT_ARGUMENT(reduction),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnNLLLoss,
           (const aclTensor *self, const aclTensor *target, const aclTensor *weight,
            int64_t reduction, int64_t ignoreIndex, aclTensor *out, aclTensor *totalWeightOut),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(target), TENSOR_ARGUMENT(weight),
           INT_ARGUMENT(reduction), INT_ARGUMENT(ignoreIndex), TENSOR_ARGUMENT(out),
           TENSOR_ARGUMENT(totalWeightOut));
TWO_PHASES(aclnnNorm,
           (const aclTensor *self, const aclScalar *pScalar, const aclIntArray *dim, bool keepdim,
            aclTensor *out),
           TENSOR_ARGUMENT(self), SCALAR_ARGUMENT(pScalar), INTS_ARGUMENT(dim),
           BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnProd, (const aclTensor *self, const aclDataType dtype, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dtype), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnProdDim,
           (const aclTensor *self, int64_t dim, bool keepDim, const aclDataType dtype,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), BOOL_ARGUMENT(keepDim), INT_ARGUMENT(dtype),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnReduceSum,
           (const aclTensor *self, const aclIntArray *dims, bool keepDims, aclDataType dtype,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dims), BOOL_ARGUMENT(keepDims), INT_ARGUMENT(dtype),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnStd,
           (const aclTensor *self, const aclIntArray *dim, const int64_t correction, bool keepdim,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), INT_ARGUMENT(correction),
           BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnStdMeanCorrection,
           (const aclTensor *self, const aclIntArray *dim, int64_t correction, bool keepdim,
            aclTensor *stdOut, aclTensor *meanOut),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), INT_ARGUMENT(correction),
           BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(stdOut), TENSOR_ARGUMENT(meanOut));
TWO_PHASES(aclnnVar,
           (const aclTensor *self, const aclIntArray *dim, bool unbiased, bool keepdim,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), BOOL_ARGUMENT(unbiased),
           BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnVarCorrection,
           (const aclTensor *self, const aclIntArray *dim, int64_t correction, bool keepdim,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), INT_ARGUMENT(correction),
           BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnVarMean,
           (const aclTensor *self, const aclIntArray *dim, int64_t correction, bool keepdim,
            aclTensor *varOut, aclTensor *meanOut),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dim), INT_ARGUMENT(correction),
           BOOL_ARGUMENT(keepdim), TENSOR_ARGUMENT(varOut), TENSOR_ARGUMENT(meanOut));
