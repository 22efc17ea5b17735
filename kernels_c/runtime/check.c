/* The checks that need addresses. A plan has none, so they run on every phase 2. */
#include <inttypes.h>
#include <string.h>

#include "internal.h"

typedef struct {
    uintptr_t low, high;
} range;

static range touched(const aclnn_plan *plan, const aclnn_binding *bindings, int index) {
    uintptr_t base = (uintptr_t)bindings[index].base;
    const aclnn_argument *argument = &plan->arguments[index];
    return (range){base + (uintptr_t)argument->low, base + (uintptr_t)argument->high};
}

static bool meet(range a, range b) {
    return a.low < a.high && b.low < b.high && a.low < b.high && b.low < a.high;
}

int32_t aclnn_rt_check_bindings(const aclnn_plan *plan, const aclnn_binding *bindings) {
    for (int i = 0; i < plan->argument_count; i++) {
        const aclnn_argument *argument = &plan->arguments[i];
        const aclnn_binding *binding = &bindings[i];
        if (argument->low == argument->high)
            continue;
        if (!binding->base)
            return aclnn_rt_fail(STATUS_NULL_PARAMETER, plan->api,
                                 "%s is not empty, but its data address is null", argument->name);
        if (binding->capacity >= 0 && (argument->low < 0 || argument->high > binding->capacity))
            return aclnn_rt_fail(
                STATUS_INVALID_PARAMETER, plan->api,
                "%s covers bytes %" PRId64 " to %" PRId64 " of a buffer of %" PRId64
                " bytes; check its shape, and that strides and offset count elements",
                argument->name, argument->low, argument->high, binding->capacity);
        if (argument->is_written && binding->read_only)
            return aclnn_rt_fail(STATUS_INVALID_PARAMETER, plan->api,
                                 "%s is read-only, and this call writes it; pass a writable array",
                                 argument->name);
    }
    return 0;
}

int32_t aclnn_rt_check_workspace(const aclnn_plan *plan, const aclnn_binding *bindings,
                                 const aclnn_binding *workspace, uint64_t claimed_size) {
    const uint64_t needed = (uint64_t)plan->workspace_size;
    if (!workspace->base && claimed_size)
        return aclnn_rt_fail(STATUS_NULL_PARAMETER, plan->api,
                             "workspace is null, but workspaceSize is %" PRIu64
                             "; allocate that many bytes and pass them",
                             claimed_size);
    if (claimed_size < needed)
        return aclnn_rt_fail(STATUS_INVALID_PARAMETER, plan->api,
                             "workspaceSize is %" PRIu64 ", but this executor needs %" PRIu64
                             " bytes; allocate the size that its phase 1 returned",
                             claimed_size, needed);
    if (!needed)
        return 0;
    if (workspace->capacity >= 0 && (uint64_t)workspace->capacity < needed)
        return aclnn_rt_fail(STATUS_INVALID_PARAMETER, plan->api,
                             "workspace holds %" PRId64 " bytes, but this executor needs %" PRIu64
                             "; allocate the size that its phase 1 returned",
                             workspace->capacity, needed);
    if (workspace->read_only)
        return aclnn_rt_fail(STATUS_INVALID_PARAMETER, plan->api,
                             "workspace is read-only; pass a writable buffer");
    range used = {(uintptr_t)workspace->base, (uintptr_t)workspace->base + needed};
    for (int i = 0; bindings && i < plan->argument_count; i++)
        if (meet(used, touched(plan, bindings, i)))
            return aclnn_rt_fail(STATUS_INVALID_PARAMETER, plan->api,
                                 "workspace overlaps %s; give it memory of its own",
                                 plan->arguments[i].name);
    return 0;
}

static bool copies_onto_itself(const aclnn_step *step, const aclnn_binding *bindings) {
    if (!step->is_plain_copy)
        return false;
    const aclnn_operand *from = &step->operands[0], *to = &step->operands[1];
    return from->source >= 0 && to->source >= 0 &&
           (uintptr_t)bindings[from->source].base + (uintptr_t)from->offset ==
               (uintptr_t)bindings[to->source].base + (uintptr_t)to->offset;
}

int32_t aclnn_rt_check_repeatable(const aclnn_plan *plan, const aclnn_binding *bindings) {
    const aclnn_rewrite *late = aclnn_rt_late_rewrite(plan);
    if (late)
        return aclnn_rt_fail(STATUS_INNER_ERROR, plan->api,
                             "this executor cannot repeat: the shape of %s depends on the data; "
                             "call phase 1 each time",
                             plan->arguments[late->argument].name);
    for (const aclnn_step *step = plan->steps; step < plan->steps + plan->step_count; step++)
        if (copies_onto_itself(step, bindings))
            return aclnn_rt_fail(STATUS_INNER_ERROR, plan->api,
                                 "this executor cannot repeat: %s and %s have the same address, so "
                                 "the chip plans no copy; give them different addresses in phase 1",
                                 plan->arguments[step->operands[0].source].name,
                                 plan->arguments[step->operands[1].source].name);
    return 0;
}

int32_t aclnn_rt_check_api(const aclnn_plan *plan, const char *api) {
    if (!strcmp(plan->api, api))
        return 0;
    return aclnn_rt_warn(STATUS_INVALID_PARAMETER, "wrong-api", api,
                         "the executor came from %sGetWorkspaceSize, so it is %s that runs; call "
                         "that API's phase 2",
                         plan->api, plan->api);
}

/* Views with gaps may interleave without sharing a byte, like two column ranges of one matrix. */
static int32_t warn_of_overlap(const aclnn_plan *plan, const aclnn_binding *bindings, int written,
                               int other) {
    const aclnn_argument *a = &plan->arguments[written], *b = &plan->arguments[other];
    if ((a->has_gaps || b->has_gaps) &&
        touched(plan, bindings, written).low != touched(plan, bindings, other).low)
        return 0;
    return aclnn_rt_warn(STATUS_INVALID_PARAMETER, "overlap", plan->api,
                         "%s overlaps %s, and on the chip the result would depend on tiling; give "
                         "%s memory of its own",
                         a->name, b->name, a->name);
}

static bool replaces_input(const aclnn_plan *plan, const aclnn_binding *bindings, int written,
                           int other) {
    const aclnn_argument *output = &plan->arguments[written], *input = &plan->arguments[other];
    return output->layout && output->layout == input->layout && !input->is_written &&
           touched(plan, bindings, written).low == touched(plan, bindings, other).low;
}

static void copy_input(overlap_remedy *remedy, int index) {
    remedy->copies_inputs = true;
    if (remedy->inputs_to_copy)
        remedy->inputs_to_copy[index] = true;
}

int32_t check_overlap(const aclnn_plan *plan, const aclnn_binding *bindings,
                      overlap_remedy *remedy) {
    remedy->has_nothing_to_do = plan->step_count == 1 && copies_onto_itself(plan->steps, bindings);
    for (int i = 0; i < plan->argument_count && !remedy->has_nothing_to_do; i++) {
        const aclnn_argument *output = &plan->arguments[i];
        if (!output->is_written)
            continue;
        if (output->overlaps_itself) {
            remedy->needs_one_thread = true;
            TRY(aclnn_rt_warn(STATUS_INVALID_PARAMETER, "overlap", plan->api,
                              "the strides of %s put several elements at one address; an output "
                              "needs an address for each",
                              output->name));
        }
        for (int j = 0; j < plan->argument_count; j++) {
            if (j == i || !meet(touched(plan, bindings, i), touched(plan, bindings, j)))
                continue;
            const aclnn_argument *other = &plan->arguments[j];
            bool is_in_place = replaces_input(plan, bindings, i, j);
            if (!is_in_place)
                TRY(warn_of_overlap(plan, bindings, i, j));
            if (other->is_written)
                remedy->needs_one_thread = true;
            else if (!is_in_place || other->last_read > output->first_write ||
                     output->overlaps_itself)
                copy_input(remedy, j);
        }
    }
    return 0;
}
