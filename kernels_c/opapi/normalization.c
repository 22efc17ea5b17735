/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnAddRmsNorm,
           (const aclTensor *x1, const aclTensor *x2, const aclTensor *gamma, double epsilon,
            aclTensor *yOut, aclTensor *rstdOut, aclTensor *xOut),
           TENSOR_ARGUMENT(x1), TENSOR_ARGUMENT(x2), TENSOR_ARGUMENT(gamma),
           FLOAT_ARGUMENT(epsilon), TENSOR_ARGUMENT(yOut), TENSOR_ARGUMENT(rstdOut),
           TENSOR_ARGUMENT(xOut));
TWO_PHASES(aclnnBatchNorm,
           (const aclTensor *input, const aclTensor *weight, const aclTensor *bias,
            aclTensor *runningMean, aclTensor *runningVar, bool training, double momentum,
            double eps, aclTensor *output, aclTensor *saveMean, aclTensor *saveInvstd),
           TENSOR_ARGUMENT(input), TENSOR_ARGUMENT(weight), TENSOR_ARGUMENT(bias),
           TENSOR_ARGUMENT(runningMean), TENSOR_ARGUMENT(runningVar), BOOL_ARGUMENT(training),
           FLOAT_ARGUMENT(momentum), FLOAT_ARGUMENT(eps), TENSOR_ARGUMENT(output),
           TENSOR_ARGUMENT(saveMean), TENSOR_ARGUMENT(saveInvstd));
TWO_PHASES(aclnnGeGlu,
           (const aclTensor *self, int64_t dim, int64_t approximate, aclTensor *out,
            aclTensor *outGelu),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), INT_ARGUMENT(approximate),
           TENSOR_ARGUMENT(out), TENSOR_ARGUMENT(outGelu));
TWO_PHASES(aclnnGeGluV3,
           (const aclTensor *self, int64_t dim, int64_t approximate, bool activateLeft,
            aclTensor *out, aclTensor *outGelu),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), INT_ARGUMENT(approximate),
           BOOL_ARGUMENT(activateLeft), TENSOR_ARGUMENT(out), TENSOR_ARGUMENT(outGelu));
TWO_PHASES(aclnnGroupNorm,
           (const aclTensor *self, const aclTensor *gamma, const aclTensor *beta, int64_t N,
            int64_t C, int64_t HxW, int64_t group, double eps, aclTensor *out, aclTensor *meanOut,
            aclTensor *rstdOut),
           TENSOR_ARGUMENT(self), TENSOR_ARGUMENT(gamma), TENSOR_ARGUMENT(beta), INT_ARGUMENT(N),
           INT_ARGUMENT(C), INT_ARGUMENT(HxW), INT_ARGUMENT(group), FLOAT_ARGUMENT(eps),
           TENSOR_ARGUMENT(out), TENSOR_ARGUMENT(meanOut), TENSOR_ARGUMENT(rstdOut));
TWO_PHASES(aclnnLayerNorm,
           (const aclTensor *input, const aclIntArray *normalizedShape,
            const aclTensor *weightOptional, const aclTensor *biasOptional, double eps,
            aclTensor *out, aclTensor *meanOutOptional, aclTensor *rstdOutOptional),
           TENSOR_ARGUMENT(input), INTS_ARGUMENT(normalizedShape), TENSOR_ARGUMENT(weightOptional),
           TENSOR_ARGUMENT(biasOptional), FLOAT_ARGUMENT(eps), TENSOR_ARGUMENT(out),
           TENSOR_ARGUMENT(meanOutOptional), TENSOR_ARGUMENT(rstdOutOptional));
TWO_PHASES(aclnnLogSoftmax, (const aclTensor *self, int64_t dim, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnRmsNorm,
           (const aclTensor *x, const aclTensor *gamma, double epsilon, const aclTensor *yOut,
            const aclTensor *rstdOut),
           TENSOR_ARGUMENT(x), TENSOR_ARGUMENT(gamma), FLOAT_ARGUMENT(epsilon),
           TENSOR_ARGUMENT(yOut), TENSOR_ARGUMENT(rstdOut));
TWO_PHASES(aclnnRotaryPositionEmbedding,
           (const aclTensor *x, const aclTensor *cos, const aclTensor *sin, int64_t mode,
            aclTensor *out),
           TENSOR_ARGUMENT(x), TENSOR_ARGUMENT(cos), TENSOR_ARGUMENT(sin), INT_ARGUMENT(mode),
           TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSoftmax, (const aclTensor *self, int64_t dim, aclTensor *out),
           TENSOR_ARGUMENT(self), INT_ARGUMENT(dim), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnSoftmaxCrossEntropyWithLogits,
           (const aclTensor *features, aclTensor *labels, aclTensor *loss, aclTensor *backprop),
           TENSOR_ARGUMENT(features), TENSOR_ARGUMENT(labels), TENSOR_ARGUMENT(loss),
           TENSOR_ARGUMENT(backprop));
TWO_PHASES(aclnnSwiGlu, (const aclTensor *x, int64_t dim, const aclTensor *out), TENSOR_ARGUMENT(x),
           INT_ARGUMENT(dim), TENSOR_ARGUMENT(out));
