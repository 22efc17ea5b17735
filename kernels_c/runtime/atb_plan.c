/* The one plan that is made in C, after l0op/quantization/atb_quant.py: torch_npu runs ATB's Setup
 * on a thread that must not wait for the GIL. */
#include "atb_plan.h"

#include <string.h>

#include "acl/acl_base_rt.h"
#include "kernels/quantization/params/atb_quant.h"

const char ATB_API[] = "ElewiseOperation";
const char *const ATB_OPERAND_NAMES[ATB_OPERANDS] = {"x", "scale", "offset", "y"};

static elewise_quant_params params_for(int64_t count, int64_t channels, int32_t half) {
    const char *narrows = getenv("ASDOPS_QUANT_MIN_NEG_127");
    return (elewise_quant_params){
        .channelwise = {count, channels, channels == 1 ? count : 1, half, half, ACL_INT8, ACL_INT8},
        .lowest = narrows && !strcmp(narrows, "1") ? -127 : -128};
}

aclnn_plan *plan_quant_per_channel(int64_t count, int64_t channels, int32_t half, bool has_offset) {
    aclnn_plan *plan = aclnn_rt_plan_new();
    if (!plan)
        return NULL;
    const int64_t sizes[ATB_OPERANDS] = {2 * count, 2 * channels, has_offset ? channels : 0, count};
    aclnn_argument arguments[ATB_OPERANDS];
    aclnn_operand operands[ATB_OPERANDS];
    for (int i = 0; i < ATB_OPERANDS; i++) {
        arguments[i] = (aclnn_argument){.name = ATB_OPERAND_NAMES[i],
                                        .member = -1,
                                        .high = sizes[i],
                                        .is_input = i != ATB_Y,
                                        .is_read = i != ATB_Y,
                                        .is_output = i == ATB_Y,
                                        .is_written = i == ATB_Y};
        operands[i] = (aclnn_operand){sizes[i] ? i : SOURCE_ABSENT, 0};
    }
    elewise_quant_params params = params_for(count, channels, half);
    aclnn_step step = {.op_type = "ElewiseQuantPerChannel",
                       .text = "ElewiseQuantPerChannel",
                       .params = aclnn_rt_plan_keep(plan, &params, sizeof params),
                       .operand_count = ATB_OPERANDS,
                       .operands = aclnn_rt_plan_keep(plan, operands, sizeof operands)};
    for (int isa = 0; isa < ISA_COUNT; isa++)
        step.kernels[isa] = aclnn_rt_find_kernel("elewise_quant_per_channel", isa);
    plan->api = ATB_API;
    plan->argument_count = ATB_OPERANDS;
    plan->arguments = aclnn_rt_plan_keep(plan, arguments, sizeof arguments);
    plan->step_count = 1;
    plan->steps = aclnn_rt_plan_keep(plan, &step, sizeof step);
    if (step.params && step.operands && plan->arguments && plan->steps)
        return plan;
    aclnn_rt_plan_release(plan);
    return NULL;
}
