/* Generated from the specs by `make generate`; do not edit. */
#include "host/phases.h"

TWO_PHASES(aclnnAdaptiveAvgPool2d,
           (const aclTensor *self, const aclIntArray *outputSize, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(outputSize), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnAvgPool2d,
           (const aclTensor *self, const aclIntArray *kernelSize, const aclIntArray *strides,
            const aclIntArray *paddings, const bool ceilMode, const bool countIncludePad,
            const int64_t divisorOverride, const int8_t cubeMathType, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(kernelSize), INTS_ARGUMENT(strides),
           INTS_ARGUMENT(paddings), BOOL_ARGUMENT(ceilMode), BOOL_ARGUMENT(countIncludePad),
           INT_ARGUMENT(divisorOverride), INT_ARGUMENT(cubeMathType), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnConvolution,
           (const aclTensor *input, const aclTensor *weight, const aclTensor *bias,
            const aclIntArray *stride, const aclIntArray *padding, const aclIntArray *dilation,
            bool transposed, const aclIntArray *outputPadding, const int64_t groups,
            aclTensor *output, int8_t cubeMathType),
           TENSOR_ARGUMENT(input), TENSOR_ARGUMENT(weight), TENSOR_ARGUMENT(bias),
           INTS_ARGUMENT(stride), INTS_ARGUMENT(padding), INTS_ARGUMENT(dilation),
           BOOL_ARGUMENT(transposed), INTS_ARGUMENT(outputPadding), INT_ARGUMENT(groups),
           TENSOR_ARGUMENT(output), INT_ARGUMENT(cubeMathType));
TWO_PHASES(aclnnIm2col,
           (const aclTensor *self, const aclIntArray *kernelSize, const aclIntArray *dilation,
            const aclIntArray *padding, const aclIntArray *stride, const aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(kernelSize), INTS_ARGUMENT(dilation),
           INTS_ARGUMENT(padding), INTS_ARGUMENT(stride), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMaxPool,
           (const aclTensor *self, const aclIntArray *kernelShape, const aclIntArray *strides,
            const int64_t autoPad, const aclIntArray *pads, const aclIntArray *dilations,
            const int64_t ceilMode, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(kernelShape), INTS_ARGUMENT(strides),
           INT_ARGUMENT(autoPad), INTS_ARGUMENT(pads), INTS_ARGUMENT(dilations),
           INT_ARGUMENT(ceilMode), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnMaxPool2dWithIndices,
           (const aclTensor *self, const aclIntArray *kernelSize, const aclIntArray *stride,
            const aclIntArray *padding, const aclIntArray *dilation, bool ceilMode, aclTensor *out,
            aclTensor *indices),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(kernelSize), INTS_ARGUMENT(stride),
           INTS_ARGUMENT(padding), INTS_ARGUMENT(dilation), BOOL_ARGUMENT(ceilMode),
           TENSOR_ARGUMENT(out), TENSOR_ARGUMENT(indices));
TWO_PHASES(aclnnMaxPool2dWithMask,
           (const aclTensor *self, const aclIntArray *kernelSize, const aclIntArray *stride,
            const aclIntArray *padding, const aclIntArray *dilation, bool ceilMode, aclTensor *out,
            aclTensor *indices),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(kernelSize), INTS_ARGUMENT(stride),
           INTS_ARGUMENT(padding), INTS_ARGUMENT(dilation), BOOL_ARGUMENT(ceilMode),
           TENSOR_ARGUMENT(out), TENSOR_ARGUMENT(indices));
TWO_PHASES(aclnnUpsampleNearest2d,
           (const aclTensor *self, const aclIntArray *outputSize, aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(outputSize), TENSOR_ARGUMENT(out));
TWO_PHASES(aclnnUpsampleNearest2dV2,
           (const aclTensor *self, const aclIntArray *outputSize, float scalesH, float scalesW,
            aclTensor *out),
           TENSOR_ARGUMENT(self), INTS_ARGUMENT(outputSize), FLOAT_ARGUMENT(scalesH),
           FLOAT_ARGUMENT(scalesW), TENSOR_ARGUMENT(out));
