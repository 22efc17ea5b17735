/* Walks a plan's launcher list. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

typedef struct {
    aclnn_task task;
    aclnn_plan *plan;
    overlap_remedy remedy;
    int isa;
    char *workspace;
    /* The workspace if the caller gave none, then room for the inputs that an output overlaps. */
    loan owned;
    char *copies;
    int64_t *callers_extent; /* null unless the caller waits for one */
    char *bases[];           /* followed by the remedy's flags */
} run;

static size_t copy_size(const run *r, int index) {
    const aclnn_argument *argument = &r->plan->arguments[index];
    size_t size = (size_t)(argument->high - argument->low);
    return r->remedy.inputs_to_copy[index] ? (size + 63) / 64 * 64 : 0;
}

static bool allocate_owned(run *r) {
    size_t workspace_size = r->workspace ? 0 : (size_t)r->plan->workspace_size;
    size_t size = workspace_size;
    for (int i = 0; r->remedy.copies_inputs && i < r->plan->argument_count; i++)
        if (__builtin_add_overflow(size, copy_size(r, i), &size))
            return false;
    if (!size)
        return true;
    r->owned = borrow_memory(size);
    if (!r->owned.start)
        return false;
    r->copies = r->owned.start + workspace_size;
    if (!r->workspace)
        r->workspace = r->owned.start;
    return true;
}

static void copy_overlapped_inputs(run *r) {
    char *copy = r->copies;
    for (int i = 0; i < r->plan->argument_count; i++) {
        const aclnn_argument *input = &r->plan->arguments[i];
        if (!copy_size(r, i))
            continue;
        memcpy(copy, r->bases[i] + input->low, (size_t)(input->high - input->low));
        r->bases[i] = copy - input->low;
        copy += copy_size(r, i);
    }
}

static int32_t launch_step(const run *r, const aclnn_step *step, const aclnn_settings *settings) {
    LOCAL_ARRAY(void *, operands, step->operand_count);
    if (!operands)
        return aclnn_rt_fail(STATUS_OUT_OF_MEMORY, r->plan->api, "no memory for the launch");
    for (int i = 0; i < step->operand_count; i++) {
        int source = step->operands[i].source;
        char *base = source >= 0                  ? r->bases[source]
                     : source == SOURCE_VARIABLES ? (char *)r->plan->variables
                                                  : r->workspace;
        operands[i] = source == SOURCE_ABSENT ? NULL : base + step->operands[i].offset;
    }
    if (step->is_plain_copy && operands[0] == operands[1])
        return 0;
    int threads = r->remedy.needs_one_thread ? 1 : settings->threads;
    aclnn_launch launch = {step->params, operands, threads,
                           threads > 1 ? parallel_for : serial_for};
    if (settings->log_level <= LOG_INFO)
        aclnn_rt_log(LOG_INFO, "%s: launch %s", r->plan->api, step->text);
    int64_t start = settings->tracing ? monotonic_ns() : 0;
    const char *text = step->kernels[r->isa](&launch);
    if (settings->tracing)
        trace_span("launch", step->op_type, step->text, start);
    return text ? report_kernel_text(r->plan->api, step->op_type, text) : 0;
}

static void discard(run *r) {
    aclnn_rt_plan_release(r->plan);
    return_memory(r->owned);
    free(r);
}

static int32_t walk(aclnn_task *task) {
    run *r = (run *)task;
    const aclnn_settings *settings = aclnn_rt_settings();
    int32_t status = 0;
    if (!thread_scratch())
        status = aclnn_rt_fail(STATUS_OUT_OF_MEMORY, r->plan->api, "no memory for thread scratch");
    if (r->remedy.copies_inputs)
        copy_overlapped_inputs(r);
    const int64_t *extent = r->callers_extent ? awaited_extent() : NULL;
    uint64_t fp_mode = enter_default_fp_mode();
    for (int i = 0; i < r->plan->step_count && !status && !on_halted_stream(); i++)
        status = launch_step(r, &r->plan->steps[i], settings);
    restore_fp_mode(fp_mode);
    if (extent)
        *r->callers_extent = *extent;
    discard(r);
    return status;
}

static run *new_run(aclnn_plan *plan, const aclnn_binding *bindings, void *workspace) {
    size_t count = (size_t)plan->argument_count;
    run *r = malloc(sizeof *r + count * (sizeof *r->bases + sizeof(bool)));
    if (!r)
        return NULL;
    *r = (run){
        .task.run = walk, .plan = plan, .isa = aclnn_rt_settings()->isa, .workspace = workspace};
    r->remedy.inputs_to_copy = memset(r->bases + count, 0, count * sizeof(bool));
    for (size_t i = 0; i < count; i++)
        r->bases[i] = bindings[i].base;
    aclnn_rt_plan_retain(plan);
    return r;
}

static int32_t prepare(run *r, const aclnn_binding *bindings) {
    TRY(check_overlap(r->plan, bindings, &r->remedy));
    if (allocate_owned(r))
        return 0;
    return aclnn_rt_fail(STATUS_OUT_OF_MEMORY, r->plan->api,
                         "no memory for a workspace of %" PRId64 " bytes%s",
                         r->plan->workspace_size,
                         r->remedy.copies_inputs ? " and a copy of the overlapped inputs" : "");
}

int32_t aclnn_rt_run(aclnn_plan *plan, const aclnn_binding *bindings, void *workspace,
                     aclnn_stream *stream) {
    if (!plan->step_count)
        return 0;
    run *r = new_run(plan, bindings, workspace);
    if (!r)
        return aclnn_rt_fail(STATUS_OUT_OF_MEMORY, plan->api, "no memory for the launch");
    int32_t status = prepare(r, bindings);
    if (status || r->remedy.has_nothing_to_do) {
        discard(r);
        return status;
    }
    const bool waits = aclnn_rt_late_rewrite(plan);
    r->callers_extent = waits ? awaited_extent() : NULL;
    if (!stream)
        return walk(&r->task);
    uint64_t ticket;
    status = aclnn_rt_stream_submit(plan->api, stream, &r->task, &ticket);
    if (status)
        discard(r);
    else if (waits)
        aclnn_rt_stream_wait(stream, ticket, -1);
    return status;
}
