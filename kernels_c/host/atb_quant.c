/* The one call that is planned in C: torch_npu runs ATB's Setup on a thread that must not wait for
 * the GIL. It follows aclnn/atb/kinds.py and l0op/quantization/atb_quant.py. */
#include "kernels/quantization/params/atb_quant.h"
#include "atb.h"
#include "executor.h"

enum { X, SCALE, OFFSET, Y, OPERANDS };

static const char API[] = "ElewiseOperation";
static const char *const NAMES[OPERANDS] = {"x", "scale", "offset", "y"};

static const atb_tensor *operand(const atb_variant_pack *pack, int which) {
    const atb_tensors *list = which == Y ? &pack->outputs : &pack->inputs;
    return (list->heap_items ? list->heap_items : list->inline_items) + (which == Y ? 0 : which);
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
        return aclnn_rt_fail(ATB_INVALID_TENSOR_DIM, API,
                             "%s has rank %" PRIu64 "; expected 1 to %d", name, tensor->rank,
                             ATB_MAX_RANK);
    if (!atb_element_count(tensor))
        return aclnn_rt_fail(ATB_INVALID_TENSOR_SIZE, API, "%s has no element", name);
    if (tensor->dtype != dtype || tensor->format != ACL_FORMAT_ND)
        return aclnn_rt_fail(ATB_INVALID_TENSOR_INI_MATCH, API,
                             "%s has the wrong dtype or format; x and scale are both FLOAT16 or "
                             "both BF16, offset and y are INT8, and all are ND",
                             name);
    if (!tensor->device_data)
        return aclnn_rt_fail(ATB_INVALID_PARAM, API, "%s is not on the device", name);
    return 0;
}

int32_t check_quant_per_channel(const atb_variant_pack *pack) {
    if (pack->inputs.size != 3 || pack->outputs.size != 1)
        return aclnn_rt_fail(ATB_INVALID_IN_TENSOR_NUM, API, "expected x, scale, offset and y");
    const atb_tensor *x = operand(pack, X), *scale = operand(pack, SCALE),
                     *offset = operand(pack, OFFSET);
    aclDataType half = x->dtype == ACL_BF16 ? ACL_BF16 : ACL_FLOAT16;
    for (int i = 0; i < OPERANDS; i++)
        if (i != OFFSET || atb_element_count(offset))
            TRY(check_operand(NAMES[i], operand(pack, i), i < OFFSET ? half : ACL_INT8));
    if (atb_element_count(scale) > 1 && !ends_with(x, scale))
        return aclnn_rt_fail(ATB_RT_FAIL, API,
                             "scale must have one element, or exactly the last axes of x");
    if (atb_element_count(offset) && !same_shape(offset, scale))
        return aclnn_rt_fail(ATB_RT_FAIL, API, "offset must be empty, or have the shape of scale");
    if (!same_shape(operand(pack, Y), x))
        return aclnn_rt_fail(ATB_INVALID_TENSOR_DIM, API, "y must have the shape of x");
    return 0;
}

static elewise_quant_params params_for(const atb_variant_pack *pack) {
    const char *narrows = getenv("ASDOPS_QUANT_MIN_NEG_127");
    int64_t count = atb_element_count(operand(pack, X));
    int64_t channels = atb_element_count(operand(pack, SCALE));
    aclDataType half = operand(pack, X)->dtype;
    return (elewise_quant_params){
        .channelwise = {count, channels, channels == 1 ? count : 1, half, half, ACL_INT8, ACL_INT8},
        .lowest = narrows && !strcmp(narrows, "1") ? -127 : -128};
}

/* NULL without memory. */
static aclnn_plan *plan_for(const atb_variant_pack *pack) {
    aclnn_plan *plan = aclnn_rt_plan_new();
    if (!plan)
        return NULL;
    aclnn_argument arguments[OPERANDS];
    aclnn_operand operands[OPERANDS];
    for (int i = 0; i < OPERANDS; i++) {
        const atb_tensor *tensor = operand(pack, i);
        int64_t size = atb_element_count(tensor) * (i < OFFSET ? 2 : 1);
        arguments[i] = (aclnn_argument){.name = NAMES[i],
                                        .member = -1,
                                        .high = size,
                                        .is_input = i != Y,
                                        .is_read = i != Y,
                                        .is_output = i == Y,
                                        .is_written = i == Y};
        operands[i] = (aclnn_operand){size ? i : SOURCE_ABSENT, 0};
    }
    elewise_quant_params params = params_for(pack);
    aclnn_step step = {.op_type = "ElewiseQuantPerChannel",
                       .text = "ElewiseQuantPerChannel",
                       .params = aclnn_rt_plan_keep(plan, &params, sizeof params),
                       .operand_count = OPERANDS,
                       .operands = aclnn_rt_plan_keep(plan, operands, sizeof operands)};
    for (int isa = 0; isa < ISA_COUNT; isa++)
        step.kernels[isa] = aclnn_rt_find_kernel("elewise_quant_per_channel", isa);
    plan->api = API;
    plan->argument_count = OPERANDS;
    plan->arguments = aclnn_rt_plan_keep(plan, arguments, sizeof arguments);
    plan->step_count = 1;
    plan->steps = aclnn_rt_plan_keep(plan, &step, sizeof step);
    if (step.params && step.operands && plan->arguments && plan->steps)
        return plan;
    aclnn_rt_plan_release(plan);
    return NULL;
}

static aclOpExecutor *executor_for(const atb_variant_pack *pack) {
    host_executor *executor = calloc(1, sizeof *executor + OPERANDS * sizeof(bound_argument));
    aclnn_plan *plan = executor ? plan_for(pack) : NULL;
    if (!plan) {
        free(executor);
        return NULL;
    }
    executor->api = API;
    executor->plan = plan;
    for (int i = 0; i < OPERANDS; i++)
        executor->arguments[i] =
            (bound_argument){.name = NAMES[i], .base = operand(pack, i)->device_data};
    HOLD_LOCK;
    aclOpExecutor *handle = handle_adopt(API, EXECUTOR, executor);
    if (!handle)
        aclnn_rt_plan_release(plan);
    return handle;
}

int32_t run_quant_per_channel(const atb_variant_pack *pack, aclrtStream stream) {
    TRY(check_quant_per_channel(pack));
    aclOpExecutor *executor = executor_for(pack);
    if (!executor)
        return aclnn_rt_fail(ATB_OUT_OF_HOST_MEMORY, API, "the host is out of memory");
    return phase_two(API, NULL, 0, executor, stream) ? ATB_RT_FAIL : 0;
}
