/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnCast, (const aclTensor *self, aclDataType dtype, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dtype), TENSOR_ARGUMENT(out));
