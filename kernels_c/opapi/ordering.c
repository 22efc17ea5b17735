/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnArgsort, (const aclTensor *self, int64_t dim, bool descending, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), BOOL_ARGUMENT(descending),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnIsInScalarTensor,
           (const aclScalar *element, const aclTensor *testElements, bool assumeUnique, bool invert,
            aclTensor *out),
           SCALAR_ARGUMENT(element), TENSOR_ARGUMENT(testElements), BOOL_ARGUMENT(assumeUnique),
           BOOL_ARGUMENT(invert), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnIsInTensorScalar,
           (const aclTensor *element, const aclScalar *testElement, bool assumeUnique, bool invert,
            aclTensor *out),
           TENSOR_ARGUMENT(element), SCALAR_ARGUMENT(testElement), BOOL_ARGUMENT(assumeUnique),
           BOOL_ARGUMENT(invert), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSort,
           (const aclTensor *self, bool stable, int64_t dim, bool descending, aclTensor *valuesOut,
            aclTensor *indicesOut),
           TENSOR_ARGUMENT(self), BOOL_ARGUMENT(stable), INT_ARGUMENT(dim),
           BOOL_ARGUMENT(descending), TENSOR_ARGUMENT(valuesOut), TENSOR_ARGUMENT(indicesOut));
TWO_PHASES(aclnnTopk,
           (const aclTensor *self, int64_t k, int64_t dim, bool largest, bool sorted,
            aclTensor *valuesOut, aclTensor *indicesOut),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(k), INT_ARGUMENT(dim), BOOL_ARGUMENT(largest),
           BOOL_ARGUMENT(sorted), TENSOR_ARGUMENT(valuesOut), TENSOR_ARGUMENT(indicesOut));
TWO_PHASES(aclnnUnique,
           (const aclTensor *self, bool sorted, bool returnInverse, aclTensor *valueOut,
            aclTensor *inverseOut),
           TENSOR_ARGUMENT(self), BOOL_ARGUMENT(sorted), BOOL_ARGUMENT(returnInverse),
           TENSOR_ARGUMENT(valueOut), TENSOR_ARGUMENT(inverseOut));
TWO_PHASES(aclnnUnique2,
           (const aclTensor *self, bool sorted, bool returnInverse, bool returnCounts,
            aclTensor *valueOut, aclTensor *inverseOut, aclTensor *countsOut),
           TENSOR_ARGUMENT(self), BOOL_ARGUMENT(sorted), BOOL_ARGUMENT(returnInverse),
           BOOL_ARGUMENT(returnCounts), TENSOR_ARGUMENT(valueOut), TENSOR_ARGUMENT(inverseOut),
           TENSOR_ARGUMENT(countsOut));
