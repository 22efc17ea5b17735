/* Phase 2: checks every address against the blocks and the pending work, then queues the plan. */
#include "executor.h"
#include "memory.h"

enum { INVALID = STATUS_INVALID_PARAMETER, DATA_ALIGNMENT = 32 };

/* All that is needed once the lock is given up. */
typedef struct {
    aclnn_plan *plan;
    aclnn_stream *queue;
    progress unordered;
    aclnn_binding *bindings; /* `few`, or allocated for the members of a list */
    aclnn_binding few[MAX_PARAMETERS];
} launch;

static int32_t read_address(const host_executor *executor, bound_argument *bound) {
    const host_tensor *tensor = handle_peek(TENSOR, bound->tensor);
    if (!tensor || tensor->revision != bound->revision)
        return WARN(
            INVALID, "stale-descriptor", executor->api,
            "the descriptor of %s was %s after phase 1, and the chip still reads it; keep it "
            "as it is until %s",
            bound->name, tensor ? "rewritten by aclInitTensor" : "destroyed",
            executor->is_repeatable ? "the executor is destroyed" : "phase 2 returns");
    if (tensor->data == bound->seen)
        return 0;
    if (bound->seen && !executor->is_repeatable)
        TRY(WARN(INVALID, "rebind-one-shot", executor->api,
                 "the address of %s changed after phase 1, and the chip may still use the old one; "
                 "call aclSetAclOpExecutorRepeatable first, or plan again",
                 bound->name));
    bound->base = bound->seen = tensor->data;
    return 0;
}

static int32_t find_device_block(const char *api, const char *name, const void *address,
                                 block **found) {
    *found = block_at(address);
    if (*found)
        TRY(check_alive(INVALID, api, name, *found));
    if (*found && !(*found)->is_pinned)
        return 0;
    return FAIL(INVALID, api,
                "%s is at %p, which is %s; allocate it with aclrtMalloc, and move data "
                "with aclrtMemcpy",
                name, address,
                *found ? "pinned host memory" : "host memory, or a block that was freed long ago");
}

static int32_t locate_tensor(const char *api, const bound_argument *bound,
                             const aclnn_argument *footprint, use *u) {
    *u = (use){
        .name = bound->name, .writes = footprint->is_written, .has_gaps = footprint->has_gaps};
    TRY(find_device_block(api, u->name, bound->base, &u->block));
    int64_t start = bound->base - u->block->start;
    u->low = start + footprint->low;
    u->high = start + footprint->high;
    TRY(check_extent(
        INVALID, api, u,
        "allocate enough for its shape and dtype, and give its offset and strides in elements"));
    if (start % DATA_ALIGNMENT == 0)
        return 0;
    return WARN(INVALID, "misaligned", api,
                "the data of %s starts %" PRId64
                " bytes into its block, and the chip needs a multiple "
                "of 32; pass the block's start as tensorData, with an offset",
                u->name, start);
}

/* Leaves `u->block` null if the plan needs no workspace. */
static int32_t locate_workspace(const launch *l, char *workspace, uint64_t claimed_size, use *u) {
    *u = (use){.name = "workspace", .writes = true, .is_workspace = true};
    aclnn_binding binding = {workspace, -1, false};
    if (workspace && l->plan->workspace_size) {
        TRY(find_device_block(l->plan->api, u->name, workspace, &u->block));
        u->low = workspace - u->block->start;
        u->high = u->low + l->plan->workspace_size;
        binding.capacity = u->low < (int64_t)u->block->size ? (int64_t)u->block->size - u->low : 0;
    }
    return report(aclnn_rt_check_workspace(l->plan, l->bindings, &binding, claimed_size));
}

static int32_t check_launch(const char *api, host_executor *executor, void *workspace,
                            uint64_t workspace_size, aclrtStream stream_handle, launch *l) {
    const aclnn_plan *plan = l->plan = executor->plan;
    host_stream *stream;
    TRY(stream_for_work(api, stream_handle, &stream));
    TRY(report(aclnn_rt_check_api(plan, api)));
    if (plan->argument_count > MAX_PARAMETERS)
        l->bindings = malloc((size_t)plan->argument_count * sizeof *l->bindings);
    LOCAL_ARRAY(use, uses, plan->argument_count + 1);
    if (!l->bindings || !uses)
        return FAIL_FOR_MEMORY(api);
    for (int i = 0; i < plan->argument_count; i++) {
        if (executor->arguments[i].tensor)
            TRY(read_address(executor, &executor->arguments[i]));
        l->bindings[i] = (aclnn_binding){executor->arguments[i].base, -1, false};
    }
    TRY(report(aclnn_rt_check_bindings(plan, l->bindings)));
    TRY(locate_workspace(l, workspace, workspace_size, &uses[0]));
    int count = uses[0].block ? 1 : 0;
    for (int i = 0; i < plan->argument_count; i++)
        if (plan->arguments[i].low < plan->arguments[i].high)
            TRY(locate_tensor(executor->api, &executor->arguments[i], &plan->arguments[i],
                              &uses[count++]));
    /* The run would refuse an overlap too, but by then the uses would count as pending. */
    if (aclnn_rt_settings()->strict)
        TRY(report(check_overlap(plan, l->bindings, &(overlap_remedy){0})));
    TRY(claim_uses(INVALID, executor->api, stream, uses, count, &l->unordered));
    aclnn_rt_plan_retain(l->plan);
    aclnn_rt_stream_retain(l->queue = stream->queue);
    return 0;
}

static int32_t prepare(const char *api, void *workspace, uint64_t workspace_size,
                       aclOpExecutor *handle, aclrtStream stream, launch *l) {
    HOLD_LOCK;
    host_executor *executor;
    TRY(handle_find(INVALID, api, "executor", EXECUTOR, handle, &executor));
    if (!workspace && workspace_size) {
        int32_t status = report(
            aclnn_rt_check_workspace(executor->plan, NULL, &(aclnn_binding){0}, workspace_size));
        close_executor(handle, executor,
                       "was freed by a phase 2 with a null workspace, as even a repeatable one is; "
                       "call phase 1 again");
        return status;
    }
    int32_t status = check_launch(api, executor, workspace, workspace_size, stream, l);
    if (executor->is_repeatable)
        return status;
    if (!status)
        note_single_run(executor);
    close_executor(
        handle, executor,
        "has been through phase 2, which frees it. To run it again or destroy it yourself, "
        "call aclSetAclOpExecutorRepeatable right after phase 1");
    return status;
}

static int32_t submit(const char *api, launch *l, void *workspace) {
    int32_t status = enforce_order(api, &l->unordered, l->queue);
    if (!status)
        status = report(aclnn_rt_run(l->plan, l->bindings, workspace, l->queue));
    aclnn_rt_plan_release(l->plan);
    aclnn_rt_stream_release(l->queue);
    return status;
}

aclnnStatus phase_two(const char *api, void *workspace, uint64_t workspaceSize,
                      aclOpExecutor *executor, aclrtStream stream) {
    REQUIRE(STATUS_NULL_PARAMETER, api, executor);
    launch l;
    l.unordered = (progress){0};
    l.bindings = l.few;
    int32_t status = prepare(api, workspace, workspaceSize, executor, stream, &l);
    if (!status)
        status = submit(api, &l, workspace);
    if (l.bindings != l.few)
        free(l.bindings);
    return status;
}
