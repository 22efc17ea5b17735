/* Repeatable executors, and pointing their tensors at other memory. */
#include "executor.h"

typedef enum { INPUTS = 1, OUTPUTS = 2, INPUTS_THEN_OUTPUTS = INPUTS | OUTPUTS } numbering;

static int32_t find_executor(const char *api, const aclOpExecutor *executor,
                             host_executor **found) {
    *found = NULL;
    REQUIRE(STATUS_INNER_NULL, api, executor);
    return handle_find(STATUS_INNER_ERROR, api, "executor", EXECUTOR, executor, found);
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor *executor) {
    HOLD_LOCK;
    host_executor *found;
    TRY(find_executor(__func__, executor, &found));
    if (found->is_repeatable)
        return 0;
    LOCAL_ARRAY(aclnn_binding, bindings, found->plan->argument_count);
    if (!bindings)
        return FAIL_FOR_MEMORY(__func__);
    for (int i = 0; i < found->plan->argument_count; i++)
        bindings[i] = (aclnn_binding){found->arguments[i].base, -1, false};
    TRY(report(aclnn_rt_check_repeatable(found->plan, bindings)));
    if (!is_latest_on_this_thread(found))
        TRY(WARN(STATUS_INNER_ERROR, "late-repeatable", __func__,
                 "this executor of %s is not from this thread's latest phase 1, so the chip would "
                 "refuse; make it repeatable right after its phase 1",
                 found->api));
    if (found->chip_would_reuse)
        TRY(WARN(
            STATUS_INNER_ERROR, "cached-repeatable", __func__,
            "an equal call of %s has already run once on this thread, so the chip would take this "
            "executor from its cache and refuse; make the first one repeatable, and keep it",
            found->api));
    found->is_repeatable = true;
    return 0;
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor *executor) {
    HOLD_LOCK;
    host_executor *found;
    TRY(find_executor(__func__, executor, &found));
    close_executor(executor, found,
                   "was already destroyed by aclDestroyAclOpExecutor; call phase 1 again");
    return 0;
}

/* Which tensor a setter means: by its number among the tensors, or, if `member` is not negative,
 * by the number of its parameter and its place in that list. */
typedef struct {
    numbering scheme;
    size_t index;
    int64_t member;
} position;

typedef struct {
    bound_argument *at_position, *of_tensor;
    size_t count, index_of_tensor;
} census;

static void count_side(host_executor *executor, numbering side, position wanted,
                       const aclTensor *tensor, census *c) {
    const bool by_parameter = wanted.member >= 0;
    for (int i = 0; wanted.scheme & side && i < executor->plan->argument_count; i++) {
        const aclnn_argument *argument = &executor->plan->arguments[i];
        bound_argument *bound = &executor->arguments[i];
        if (!(side == INPUTS ? argument->is_input : argument->is_output))
            continue;
        c->count += by_parameter ? argument->member < 0 : !argument->is_list;
        if (argument->is_list)
            continue;
        if (c->count - 1 == wanted.index &&
            (!by_parameter || argument->member < 0 || argument->member == wanted.member))
            c->at_position = bound;
        if (bound->tensor == tensor && !c->of_tensor) {
            c->of_tensor = bound;
            c->index_of_tensor = c->count - 1;
        }
    }
}

static int32_t check_index(const char *api, host_executor *executor, position wanted,
                           const aclTensor *tensor, bound_argument **target) {
    static const char *const NOUNS[] = {NULL, "input", "output", "tensor"};
    const numbering scheme = wanted.scheme;
    const size_t index = wanted.index;
    census c = {0};
    count_side(executor, INPUTS, wanted, tensor, &c);
    count_side(executor, OUTPUTS, wanted, tensor, &c);
    *target = c.at_position;
    if (*target && (*target)->tensor == tensor)
        return 0;
    if (c.of_tensor) {
        *target = c.of_tensor;
        return WARN(STATUS_INVALID_PARAMETER, "rebind-index", api,
                    "index is %zu, but tensor is %s, which is %s %zu of %s; pass that number",
                    index, c.of_tensor->name, NOUNS[scheme], c.index_of_tensor, executor->api);
    }
    for (int i = 0; i < executor->plan->argument_count; i++)
        if (executor->arguments[i].tensor == tensor) {
            *target = &executor->arguments[i];
            return WARN(STATUS_INVALID_PARAMETER, "rebind-index", api,
                        "tensor is %s, which is not an %s of %s; use aclSet%sTensorAddr",
                        (*target)->name, NOUNS[scheme], executor->api,
                        scheme == INPUTS ? "Output" : "Input");
        }
    if (!*target)
        return FAIL(STATUS_INVALID_PARAMETER, api,
                    "index is %zu, but %s has %zu %ss, numbered from 0", index, executor->api,
                    c.count, NOUNS[scheme]);
    if (!(*target)->tensor)
        return FAIL(STATUS_INVALID_PARAMETER, api,
                    "%s %zu of %s is %s, which was null in phase 1; "
                    "plan again to add it",
                    NOUNS[scheme], index, executor->api, (*target)->name);
    return WARN(
        STATUS_INVALID_PARAMETER, "rebind-foreign", api,
        "tensor is not a descriptor that phase 1 of %s was given, and most operators on the "
        "chip ignore such a call; pass the original descriptor of %s",
        executor->api, (*target)->name);
}

static int32_t rebind(const char *api, aclOpExecutor *executor, position wanted,
                      const aclTensor *tensor, char *address) {
    host_tensor *descriptor;
    host_executor *found;
    bound_argument *target;
    REQUIRE(STATUS_INNER_NULL, api, tensor);
    TRY(handle_find(STATUS_INVALID_PARAMETER, api, "tensor", TENSOR, tensor, &descriptor));
    descriptor->data = address;
    TRY(find_executor(api, executor, &found));
    TRY(check_index(api, found, wanted, tensor, &target));
    if (!found->is_repeatable)
        TRY(WARN(
            STATUS_INVALID_PARAMETER, "rebind-one-shot", api,
            "this executor of %s is not repeatable, so the chip may keep the old address of %s; "
            "call aclSetAclOpExecutorRepeatable right after phase 1",
            found->api, target->name));
    const host_tensor *original = handle_peek(TENSOR, target->tensor);
    target->base = address;
    target->seen = original ? original->data : NULL;
    return 0;
}

static int32_t rebind_tensor(const char *api, numbering scheme, aclOpExecutor *executor,
                             size_t index, const aclTensor *tensor, void *address) {
    HOLD_LOCK;
    return rebind(api, executor, (position){scheme, index, -1}, tensor, address);
}

static int32_t rebind_member(const char *api, numbering scheme, aclOpExecutor *executor,
                             size_t index, size_t member, const aclTensorList *tensors,
                             void *address) {
    REQUIRE(STATUS_INNER_NULL, api, tensors);
    HOLD_LOCK;
    host_array *list;
    TRY(handle_find(STATUS_INVALID_PARAMETER, api, "tensors", TENSOR_LIST, tensors, &list));
    if (member >= list->count)
        return FAIL(STATUS_INVALID_PARAMETER, api,
                    "relativeIndex is %zu, but the list has %" PRIu64 " members", member,
                    list->count);
    return rebind(api, executor, (position){scheme, index, (int64_t)member},
                  ((const aclTensor **)list->items)[member], address);
}

aclnnStatus aclSetInputTensorAddr(aclOpExecutor *executor, const size_t index, aclTensor *tensor,
                                  void *addr) {
    return rebind_tensor(__func__, INPUTS, executor, index, tensor, addr);
}

aclnnStatus aclSetDynamicInputTensorAddr(aclOpExecutor *executor, size_t irIndex,
                                         const size_t relativeIndex, aclTensorList *tensors,
                                         void *addr) {
    return rebind_member(__func__, INPUTS, executor, irIndex, relativeIndex, tensors, addr);
}

aclnnStatus aclSetOutputTensorAddr(aclOpExecutor *executor, const size_t index, aclTensor *tensor,
                                   void *addr) {
    return rebind_tensor(__func__, OUTPUTS, executor, index, tensor, addr);
}

aclnnStatus aclSetDynamicOutputTensorAddr(aclOpExecutor *executor, size_t irIndex,
                                          const size_t relativeIndex, aclTensorList *tensors,
                                          void *addr) {
    return rebind_member(__func__, OUTPUTS, executor, irIndex, relativeIndex, tensors, addr);
}

aclnnStatus aclSetTensorAddr(aclOpExecutor *executor, const size_t index, aclTensor *tensor,
                             void *addr) {
    return rebind_tensor(__func__, INPUTS_THEN_OUTPUTS, executor, index, tensor, addr);
}

aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor *executor, size_t irIndex,
                                    const size_t relativeIndex, aclTensorList *tensors,
                                    void *addr) {
    return rebind_member(__func__, INPUTS_THEN_OUTPUTS, executor, irIndex, relativeIndex, tensors,
                         addr);
}

#define OLDER_SPELLING(rest) __typeof__(acl##rest) Acl##rest __attribute__((alias("acl" #rest)))
OLDER_SPELLING(SetInputTensorAddr);
OLDER_SPELLING(SetOutputTensorAddr);
OLDER_SPELLING(SetTensorAddr);
OLDER_SPELLING(SetDynamicInputTensorAddr);
OLDER_SPELLING(SetDynamicOutputTensorAddr);
OLDER_SPELLING(SetDynamicTensorAddr);
