/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnNpuFormatCast, (const aclTensor *srcTensor, aclTensor *dstTensor),
           TENSOR_ARGUMENT(srcTensor), TENSOR_ARGUMENT(dstTensor));
TWO_PHASES(aclnnPermute, (const aclTensor *self, const aclIntArray *dims, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(dims), TENSOR_ARGUMENT(out));
