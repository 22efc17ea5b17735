/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnDropoutDoMask,
           (const aclTensor *self, const aclTensor *mask, double prob, aclTensor *out),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(mask), FLOAT_ARGUMENT(prob),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnDropoutGenMaskV2,
           (const aclIntArray *shape, double prob, int64_t seed, int64_t offset,
            aclDataType probDataType, aclTensor *out),
           INTS_ARGUMENT(shape), FLOAT_ARGUMENT(prob), INT_ARGUMENT(seed), INT_ARGUMENT(offset),
           INT_ARGUMENT(probDataType), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnDropoutV3,
           (const aclTensor *input, const aclTensor *optionalNoiseShape, double p, int64_t seed,
            int64_t offset, aclTensor *out, aclTensor *maskOut),
           TENSOR_ARGUMENT(input), TENSOR_ARGUMENT(optionalNoiseShape), FLOAT_ARGUMENT(p),
           INT_ARGUMENT(seed), INT_ARGUMENT(offset), TENSOR_ARGUMENT(out),
           TENSOR_ARGUMENT(maskOut));
TWO_PHASES(aclnnInplaceBernoulli,
           (const aclTensor *selfRef, const aclScalar *prob, int64_t seed, int64_t offset),
           TENSOR_ARGUMENT(selfRef), SCALAR_ARGUMENT(prob), INT_ARGUMENT(seed),
           INT_ARGUMENT(offset));
TWO_PHASES(aclnnInplaceBernoulliTensor,
           (const aclTensor *selfRef, const aclTensor *prob, int64_t seed, int64_t offset),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(prob), INT_ARGUMENT(seed),
           INT_ARGUMENT(offset));
TWO_PHASES(aclnnInplaceNormal,
           (const aclTensor *selfRef, float mean, float std, int64_t seed, int64_t offset),
           TENSOR_ARGUMENT(selfRef), FLOAT_ARGUMENT(mean), FLOAT_ARGUMENT(std), INT_ARGUMENT(seed),
           INT_ARGUMENT(offset));
TWO_PHASES(aclnnInplaceNormalTensor,
           (const aclTensor *selfRef, float mean, float std, const aclTensor *seedTensor,
            const aclTensor *offsetTensor, int64_t offset),
           TENSOR_ARGUMENT(selfRef), FLOAT_ARGUMENT(mean), FLOAT_ARGUMENT(std),
           TENSOR_ARGUMENT(seedTensor), TENSOR_ARGUMENT(offsetTensor), INT_ARGUMENT(offset));
TWO_PHASES(aclnnInplaceRandom,
           (const aclTensor *selfRef, int64_t from, int64_t to, int64_t seed, int64_t offset),
           TENSOR_ARGUMENT(selfRef), INT_ARGUMENT(from), INT_ARGUMENT(to), INT_ARGUMENT(seed),
           INT_ARGUMENT(offset));
TWO_PHASES(aclnnInplaceRandomTensor,
           (const aclTensor *selfRef, int64_t from, int64_t to, const aclTensor *seedTensor,
            const aclTensor *offsetTensor, int64_t offset),
           TENSOR_ARGUMENT(selfRef), INT_ARGUMENT(from), INT_ARGUMENT(to),
           TENSOR_ARGUMENT(seedTensor), TENSOR_ARGUMENT(offsetTensor), INT_ARGUMENT(offset));
TWO_PHASES(aclnnInplaceRandomWithoutFromTo,
           (const aclTensor *selfRef, int64_t seed, int64_t offset), TENSOR_ARGUMENT(selfRef),
           INT_ARGUMENT(seed), INT_ARGUMENT(offset));
TWO_PHASES(aclnnInplaceRandomWithoutFromToTensor,
           (const aclTensor *selfRef, const aclTensor *seedTensor, const aclTensor *offsetTensor,
            int64_t offset),
           TENSOR_ARGUMENT(selfRef), TENSOR_ARGUMENT(seedTensor), TENSOR_ARGUMENT(offsetTensor),
           INT_ARGUMENT(offset));
TWO_PHASES(aclnnInplaceUniform,
           (const aclTensor *selfRef, double from, double to, uint64_t seed, uint64_t offset),
           TENSOR_ARGUMENT(selfRef), FLOAT_ARGUMENT(from), FLOAT_ARGUMENT(to), INT_ARGUMENT(seed),
           INT_ARGUMENT(offset));
TWO_PHASES(aclnnInplaceUniformTensor,
           (const aclTensor *selfRef, double from, double to, const aclTensor *seedTensor,
            const aclTensor *offsetTensor, uint64_t offset),
           TENSOR_ARGUMENT(selfRef), FLOAT_ARGUMENT(from), FLOAT_ARGUMENT(to),
           TENSOR_ARGUMENT(seedTensor), TENSOR_ARGUMENT(offsetTensor), INT_ARGUMENT(offset));
TWO_PHASES(aclnnMultinomial,
           (const aclTensor *self, int64_t numsamples, bool replacement, int64_t seed,
            int64_t offset, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(numsamples), BOOL_ARGUMENT(replacement),
           INT_ARGUMENT(seed), INT_ARGUMENT(offset), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMultinomialTensor,
           (const aclTensor *self, int64_t numsamples, bool replacement,
            const aclTensor *seedTensor, const aclTensor *offsetTensor, int64_t offset,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(numsamples), BOOL_ARGUMENT(replacement),
           TENSOR_ARGUMENT(seedTensor), TENSOR_ARGUMENT(offsetTensor), INT_ARGUMENT(offset),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRandperm, (int64_t n, int64_t seed, int64_t offset, aclTensor *out),
           INT_ARGUMENT(n), INT_ARGUMENT(seed), INT_ARGUMENT(offset), TENSOR_ARGUMENT(out));
