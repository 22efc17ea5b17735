/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnEmbedding,
           (const aclTensor *weight, const aclTensor *indices, const aclTensor *out),
           TENSOR_ARGUMENT(weight), TENSOR_ARGUMENT(indices), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnGather,
           (const aclTensor *self, const int64_t dim, const aclTensor *index, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), TENSOR_ARGUMENT(index), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnGatherV2,
           (const aclTensor *self, int64_t dim, const aclTensor *index, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), TENSOR_ARGUMENT(index), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnIndex, (const aclTensor *self, const aclTensorList *indices, aclTensor *out),
           TENSOR_ARGUMENT(self), LIST_ARGUMENT(indices), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnIndexAdd,
           (const aclTensor *self, const int64_t dim, const aclTensor *index,
            const aclTensor *source, const aclScalar *alpha, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), TENSOR_ARGUMENT(index),
           TENSOR_ARGUMENT(source), SCALAR_ARGUMENT(alpha), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnIndexCopy,
           (aclTensor * selfRef, int64_t dim, const aclTensor *index, const aclTensor *source,
            aclTensor *outRef),
           TENSOR_ARGUMENT(selfRef), INT_ARGUMENT(dim), TENSOR_ARGUMENT(index),
           TENSOR_ARGUMENT(source), TENSOR_ARGUMENT(outRef));
TWO_PHASES(aclnnIndexFillTensor,
           (const aclTensor *self, int64_t dim, const aclIntArray *index, const aclScalar *value,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), INTS_ARGUMENT(index), SCALAR_ARGUMENT(value),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnIndexPutImpl,
           (aclTensor * selfRef, const aclTensorList *indices, const aclTensor *values,
            const bool accumulate, const bool unsafe),
           TENSOR_ARGUMENT(selfRef), LIST_ARGUMENT(indices), TENSOR_ARGUMENT(values),
           BOOL_ARGUMENT(accumulate), BOOL_ARGUMENT(unsafe));
TWO_PHASES(aclnnIndexSelect,
           (const aclTensor *self, int64_t dim, const aclTensor *index, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), TENSOR_ARGUMENT(index), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnInplaceIndexCopy,
           (aclTensor * selfRef, int64_t dim, const aclTensor *index, const aclTensor *source),
           TENSOR_ARGUMENT(selfRef), INT_ARGUMENT(dim), TENSOR_ARGUMENT(index),
           TENSOR_ARGUMENT(source));
TWO_PHASES(aclnnInplaceIndexFillTensor,
           (aclTensor * selfRef, int64_t dim, const aclIntArray *index, const aclScalar *value),
           TENSOR_ARGUMENT(selfRef), INT_ARGUMENT(dim), INTS_ARGUMENT(index),
           SCALAR_ARGUMENT(value));
TWO_PHASES(aclnnInplaceMaskedScatter,
           (aclTensor * selfRef, const aclTensor *mask, const aclTensor *source),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(mask), TENSOR_ARGUMENT(source));
TWO_PHASES(aclnnInplaceScatter,
           (aclTensor * selfRef, int64_t dim, const aclTensor *index, const aclTensor *src,
            int64_t reduce),
           TENSOR_ARGUMENT(selfRef), INT_ARGUMENT(dim), TENSOR_ARGUMENT(index),
           TENSOR_ARGUMENT(src), INT_ARGUMENT(reduce));
TWO_PHASES(aclnnInplaceScatterValue,
           (aclTensor * selfRef, int64_t dim, const aclTensor *index, const aclScalar *value,
            int64_t reduce),
           TENSOR_ARGUMENT(selfRef), INT_ARGUMENT(dim), TENSOR_ARGUMENT(index),
           SCALAR_ARGUMENT(value), INT_ARGUMENT(reduce));
TWO_PHASES(aclnnMaskedSelect, (const aclTensor *self, const aclTensor *mask, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(mask), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnNonzero, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnNonzeroV2, (const aclTensor *self, aclTensor *out), TENSOR_ARGUMENT(self),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnOneHot,
           (const aclTensor *self, int numClasses, const aclTensor *onValue,
            const aclTensor *offValue, int64_t axis, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(numClasses), TENSOR_ARGUMENT(onValue),
           TENSOR_ARGUMENT(offValue), INT_ARGUMENT(axis), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnScatter,
           (const aclTensor *self, int64_t dim, const aclTensor *index, const aclTensor *src,
            int64_t reduce, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), TENSOR_ARGUMENT(index), TENSOR_ARGUMENT(src),
           INT_ARGUMENT(reduce), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnScatterAdd,
           (const aclTensor *self, int64_t dim, const aclTensor *index, const aclTensor *src,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), TENSOR_ARGUMENT(index), TENSOR_ARGUMENT(src),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnScatterValue,
           (const aclTensor *self, int64_t dim, const aclTensor *index, const aclScalar *value,
            int64_t reduce, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), TENSOR_ARGUMENT(index), SCALAR_ARGUMENT(value),
           INT_ARGUMENT(reduce), TENSOR_ARGUMENT(out));
