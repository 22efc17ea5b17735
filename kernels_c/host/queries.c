/* The one-phase functions. The planner computes; these only hand its answer over. */
#include "descriptors.h"
#include "phases.h"

/* Far beyond any layer's channels. */
enum { MOST_SCALES = 1 << 28 };

static int32_t ask_size(const char *api, const argument *arguments, int count,
                        uint64_t *weightTensorSize) {
    REQUIRE(STATUS_NULL_PARAMETER, api, weightTensorSize);
    aclnn_plan *plan;
    TRY(ask_planner(api, arguments, count, &plan));
    *weightTensorSize = (uint64_t)plan->answer[0];
    aclnn_rt_plan_release(plan);
    return 0;
}

aclnnStatus aclnnCalculateMatmulWeightSize(const aclIntArray *tensorShape,
                                           uint64_t *weightTensorSize) {
    const argument arguments[] = {INTS_ARGUMENT(tensorShape)};
    return ask_size(__func__, arguments, COUNT_OF(arguments), weightTensorSize);
}

aclnnStatus aclnnCalculateMatmulWeightSizeV2(const aclIntArray *tensorShape, aclDataType dataType,
                                             uint64_t *weightTensorSize) {
    const argument arguments[] = {INTS_ARGUMENT(tensorShape), INT_ARGUMENT(dataType)};
    return ask_size(__func__, arguments, COUNT_OF(arguments), weightTensorSize);
}

aclnnStatus aclnnNpuFormatCastCalculateSizeAndFormat(const aclTensor *srcTensor,
                                                     const int dstFormat, int additionalDtype,
                                                     int64_t **dstShape, uint64_t *dstShapeSize,
                                                     int *actualFormat) {
    REQUIRE(STATUS_NULL_PARAMETER, __func__, dstShape);
    REQUIRE(STATUS_NULL_PARAMETER, __func__, dstShapeSize);
    REQUIRE(STATUS_NULL_PARAMETER, __func__, actualFormat);
    const argument arguments[] = {TENSOR_ARGUMENT(srcTensor), INT_ARGUMENT(dstFormat),
                                  INT_ARGUMENT(additionalDtype)};
    aclnn_plan *plan;
    TRY(ask_planner(__func__, arguments, COUNT_OF(arguments), &plan));
    int32_t status =
        hand_over_dims(__func__, plan->answer + 1, plan->answer_length - 1, dstShape, dstShapeSize);
    if (!status)
        *actualFormat = (int)plan->answer[0];
    aclnn_rt_plan_release(plan);
    return status;
}

static int32_t check_floats(const char *api, const char *name, const float *array, uint64_t size,
                            bool is_optional) {
    if (array ? size >= 1 && size <= MOST_SCALES : is_optional && !size)
        return 0;
    return FAIL(STATUS_INVALID_PARAMETER, api,
                "%sArray is %s and %sSize is %" PRIu64 "; expected an array of 1 to %d values%s",
                name, array ? "given" : "null", name, size, MOST_SCALES,
                is_optional ? ", or null and 0" : "");
}

aclnnStatus aclnnTransQuantParam(const float *scaleArray, uint64_t scaleSize,
                                 const float *offsetArray, uint64_t offsetSize,
                                 uint64_t **quantParam, uint64_t *quantParamSize) {
    TRY(check_floats(__func__, "scale", scaleArray, scaleSize, false));
    TRY(check_floats(__func__, "offset", offsetArray, offsetSize, true));
    REQUIRE(STATUS_NULL_PARAMETER, __func__, quantParam);
    REQUIRE(STATUS_NULL_PARAMETER, __func__, quantParamSize);
    const argument arguments[] = {PLAIN_FLOATS_ARGUMENT(scaleArray, scaleSize),
                                  PLAIN_FLOATS_ARGUMENT(offsetArray, offsetSize)};
    aclnn_plan *plan;
    TRY(ask_planner(__func__, arguments, COUNT_OF(arguments), &plan));
    size_t size = (size_t)plan->answer_length * sizeof(uint64_t);
    uint64_t *words = malloc(size);
    if (words) {
        *quantParam = memcpy(words, plan->answer, size);
        *quantParamSize = (uint64_t)plan->answer_length;
    }
    aclnn_rt_plan_release(plan);
    return words ? 0 : FAIL_FOR_MEMORY(__func__);
}
