/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnCat, (const aclTensorList *tensors, int64_t dim, aclTensor *out),
           LIST_ARGUMENT(tensors), INT_ARGUMENT(dim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnConstantPadNd,
           (const aclTensor *self, const aclIntArray *pad, const aclScalar *value, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(pad), SCALAR_ARGUMENT(value), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnEye, (int64_t n, int64_t m, aclTensor *out), INT_ARGUMENT(n), INT_ARGUMENT(m),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnFlip, (const aclTensor *self, const aclIntArray *dims, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dims), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnInplaceTril, (const aclTensor *selfRef, int64_t diagonal), TENSOR_ARGUMENT(selfRef),
           INT_ARGUMENT(diagonal));
TWO_PHASES(aclnnInplaceTriu, (aclTensor * selfRef, int64_t diagonal), TENSOR_ARGUMENT(selfRef),
           INT_ARGUMENT(diagonal));
TWO_PHASES(aclnnNpuFormatCast, (const aclTensor *srcTensor, aclTensor *dstTensor),
           TENSOR_ARGUMENT(srcTensor), TENSOR_ARGUMENT(dstTensor));
TWO_PHASES(aclnnPermute, (const aclTensor *self, const aclIntArray *dims, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dims), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnReflectionPad1d,
           (const aclTensor *self, const aclIntArray *padding, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(padding), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRepeat, (const aclTensor *self, const aclIntArray *repeats, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(repeats), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRepeatInterleave,
           (const aclTensor *self, const aclTensor *repeats, int64_t outputSize, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(repeats), INT_ARGUMENT(outputSize),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRepeatInterleaveInt,
           (const aclTensor *self, int64_t repeats, int64_t outputSize, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(repeats), INT_ARGUMENT(outputSize),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRepeatInterleaveIntWithDim,
           (const aclTensor *self, int64_t repeats, int64_t dim, int64_t outputSize,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(repeats), INT_ARGUMENT(dim),
           INT_ARGUMENT(outputSize), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRepeatInterleaveTensor,
           (const aclTensor *repeats, int64_t outputSize, aclTensor *out), TENSOR_ARGUMENT(repeats),
           INT_ARGUMENT(outputSize), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRepeatInterleaveWithDim,
           (const aclTensor *self, const aclTensor *repeats, int64_t dim, int64_t outputSize,
            aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(repeats), INT_ARGUMENT(dim),
           INT_ARGUMENT(outputSize), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRoll,
           (const aclTensor *x, const aclIntArray *shifts, const aclIntArray *dims, aclTensor *out),
           TENSOR_ARGUMENT(x), INTS_ARGUMENT(shifts), INTS_ARGUMENT(dims), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSlice,
           (const aclTensor *self, int64_t dim, int64_t start, int64_t end, int64_t step,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), INT_ARGUMENT(start), INT_ARGUMENT(end),
           INT_ARGUMENT(step), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSliceV2,
           (const aclTensor *self, const aclIntArray *starts, const aclIntArray *ends,
            const aclIntArray *axes, const aclIntArray *steps, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(starts), INTS_ARGUMENT(ends), INTS_ARGUMENT(axes),
           INTS_ARGUMENT(steps), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnStack, (const aclTensorList *tensors, int64_t dim, aclTensor *out),
           LIST_ARGUMENT(tensors), INT_ARGUMENT(dim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnTril, (const aclTensor *self, int64_t diagonal, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(diagonal), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnTriu, (const aclTensor *self, int64_t diagonal, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(diagonal), TENSOR_ARGUMENT(out));
