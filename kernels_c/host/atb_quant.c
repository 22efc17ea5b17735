/* ATB's checks for QUANT_PER_CHANNEL, after aclnn/atb/kinds.py, and its way into phase 2. */
#include "atb_quant.h"

#include "executor.h"

static const atb_tensor *operand(const atb_variant_pack *pack, int which) {
    const atb_tensors *list = which == ATB_Y ? &pack->outputs : &pack->inputs;
    return (list->heap_items ? list->heap_items : list->inline_items) +
           (which == ATB_Y ? 0 : which);
}

/* To ATB, a tensor with no axes has no element. */
int64_t atb_element_count(const atb_tensor *tensor) {
    int64_t count = tensor->rank && tensor->rank <= ATB_MAX_RANK;
    for (uint64_t axis = 0; count && axis < tensor->rank; axis++)
        if (__builtin_mul_overflow(count, tensor->dims[axis], &count) || count < 0)
            return 0;
    return count;
}

static bool ends_with(const atb_tensor *whole, const atb_tensor *part) {
    return part->rank <= whole->rank && !memcmp(whole->dims + (whole->rank - part->rank),
                                                part->dims, part->rank * sizeof *part->dims);
}

static bool same_shape(const atb_tensor *a, const atb_tensor *b) {
    return a->rank == b->rank && ends_with(a, b);
}

static int32_t check_operand(const char *name, const atb_tensor *tensor, aclDataType dtype) {
    if (!tensor->rank || tensor->rank > ATB_MAX_RANK)
        return aclnn_rt_fail(ATB_INVALID_TENSOR_DIM, ATB_API,
                             "%s has rank %" PRIu64 "; expected 1 to %d", name, tensor->rank,
                             ATB_MAX_RANK);
    if (!atb_element_count(tensor))
        return aclnn_rt_fail(ATB_INVALID_TENSOR_SIZE, ATB_API, "%s has no element", name);
    if (tensor->dtype != dtype || tensor->format != ACL_FORMAT_ND)
        return aclnn_rt_fail(ATB_INVALID_TENSOR_INI_MATCH, ATB_API,
                             "%s has the wrong dtype or format; x and scale are both FLOAT16 or "
                             "both BF16, offset and y are INT8, and all are ND",
                             name);
    if (!tensor->device_data)
        return aclnn_rt_fail(ATB_INVALID_PARAM, ATB_API, "%s is not on the device", name);
    return 0;
}

int32_t check_quant_per_channel(const atb_variant_pack *pack) {
    if (pack->inputs.size != 3 || pack->outputs.size != 1)
        return aclnn_rt_fail(ATB_INVALID_IN_TENSOR_NUM, ATB_API, "expected x, scale, offset and y");
    const atb_tensor *x = operand(pack, ATB_X), *scale = operand(pack, ATB_SCALE),
                     *offset = operand(pack, ATB_OFFSET);
    aclDataType half = x->dtype == ACL_BF16 ? ACL_BF16 : ACL_FLOAT16;
    for (int i = 0; i < ATB_OPERANDS; i++)
        if (i != ATB_OFFSET || atb_element_count(offset))
            TRY(check_operand(ATB_OPERAND_NAMES[i], operand(pack, i),
                              i < ATB_OFFSET ? half : ACL_INT8));
    if (atb_element_count(scale) > 1 && !ends_with(x, scale))
        return aclnn_rt_fail(ATB_RT_FAIL, ATB_API,
                             "scale must have one element, or exactly the last axes of x");
    if (atb_element_count(offset) && !same_shape(offset, scale))
        return aclnn_rt_fail(ATB_RT_FAIL, ATB_API,
                             "offset must be empty, or have the shape of scale");
    if (!same_shape(operand(pack, ATB_Y), x))
        return aclnn_rt_fail(ATB_INVALID_TENSOR_DIM, ATB_API, "y must have the shape of x");
    return 0;
}

static aclnn_plan *plan_for(const atb_variant_pack *pack) {
    const atb_tensor *x = operand(pack, ATB_X);
    return plan_quant_per_channel(atb_element_count(x), atb_element_count(operand(pack, ATB_SCALE)),
                                  x->dtype, atb_element_count(operand(pack, ATB_OFFSET)));
}

static aclOpExecutor *executor_for(const atb_variant_pack *pack) {
    host_executor *executor = calloc(1, sizeof *executor + ATB_OPERANDS * sizeof(bound_argument));
    aclnn_plan *plan = executor ? plan_for(pack) : NULL;
    if (!plan) {
        free(executor);
        return NULL;
    }
    executor->api = ATB_API;
    executor->plan = plan;
    for (int i = 0; i < ATB_OPERANDS; i++)
        executor->arguments[i] =
            (bound_argument){.name = ATB_OPERAND_NAMES[i], .base = operand(pack, i)->device_data};
    HOLD_LOCK;
    aclOpExecutor *handle = handle_adopt(ATB_API, EXECUTOR, executor);
    if (!handle)
        aclnn_rt_plan_release(plan);
    return handle;
}

int32_t run_quant_per_channel(const atb_variant_pack *pack, aclrtStream stream) {
    TRY(check_quant_per_channel(pack));
    aclOpExecutor *executor = executor_for(pack);
    if (!executor)
        return aclnn_rt_fail(ATB_OUT_OF_HOST_MEMORY, ATB_API, "the host is out of memory");
    return phase_two(ATB_API, NULL, 0, executor, stream) ? ATB_RT_FAIL : 0;
}
