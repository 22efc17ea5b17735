/* Phase 2: checks every address against the blocks and the pending work, then queues or captures
 * the plan. */
#include "capture.h"
#include "claims.h"
#include "contexts.h"
#include "executor.h"
#include "streams.h"

enum { INVALID = STATUS_INVALID_PARAMETER, DATA_ALIGNMENT = 32 };

/* All that is needed once the lock is given up. */
typedef struct {
    aclnn_plan *plan;
    aclnn_stream *queue; /* null if the launch was captured */
    void *workspace;
    progress unordered;
    /* The plan's late rewrite, if any, and the tensor that it changes. */
    const aclnn_rewrite *late;
    bound_argument reshaped;
    aclnn_binding *bindings; /* `few`, or allocated for the members of a list */
    aclnn_binding few[MAX_PARAMETERS];
} launch;

typedef struct {
    recording recording;
    aclnn_plan *plan;
    void *workspace;
    aclnn_binding bindings[];
} captured_launch;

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
    if (*found && (*found)->kind != PINNED_BLOCK)
        return 0;
    return FAIL(INVALID, api,
                "%s is at %p, which is %s; allocate it with aclrtMalloc, and move data "
                "with aclrtMemcpy",
                name, address,
                *found ? "pinned host memory" : "host memory, or a block that was freed long ago");
}

static bool is_tiled(int64_t format) {
    return format == ACL_FORMAT_FRACTAL_NZ ||
           (format >= ACL_FORMAT_FRACTAL_NZ_C0_16 && format <= ACL_FORMAT_FRACTAL_NZ_C0_8);
}

static void state_arrangement(const host_executor *executor, int index, use *u) {
    const host_tensor *tensor = handle_peek(TENSOR, executor->arguments[index].tensor);
    if (tensor)
        u->arrangement = is_tiled(tensor->layout.storage_format) ? TILED : PLAIN;
    const aclnn_plan *plan = executor->plan;
    for (int i = 0; i < plan->rewrite_count; i++) {
        const aclnn_rewrite *to = &plan->rewrites[i];
        if (to->argument != index || !is_tiled(to->storage_format) ||
            !plan->arguments[index].is_read)
            continue;
        u->arrangement = BECOMES_TILED;
        u->plain_bytes = (int64_t)aclDataTypeSize((aclDataType)to->dtype);
        for (int axis = 0; axis < to->rank; axis++)
            u->plain_bytes *= to->shape[axis];
    }
}

static int32_t locate_tensor(const char *api, const bound_argument *bound,
                             const aclnn_argument *footprint, use *u) {
    *u = (use){
        .name = bound->name, .writes = footprint->is_written, .has_gaps = footprint->has_gaps};
    TRY(find_device_block(api, u->name, bound->base, &u->block));
    int64_t start = bound->base - u->block->pages.start;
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
static int32_t locate_workspace(const launch *l, uint64_t claimed_size, use *u) {
    char *workspace = l->workspace;
    *u = (use){.name = "workspace", .writes = true, .is_workspace = true};
    aclnn_binding binding = {workspace, -1, false};
    if (workspace && l->plan->workspace_size) {
        TRY(find_device_block(l->plan->api, u->name, workspace, &u->block));
        u->low = workspace - u->block->pages.start;
        u->high = u->low + l->plan->workspace_size;
        binding.capacity = u->low < (int64_t)u->block->size ? (int64_t)u->block->size - u->low : 0;
    }
    TRY(report(aclnn_rt_check_workspace(l->plan, NULL, &binding, claimed_size)));
    return u->block ? check_mapped(INVALID, l->plan->api, u) : 0;
}

/* The chip may need no workspace where we do, so working hosts get this wrong. The run then brings
 * its own. */
static int32_t avoid_overlap(launch *l, use *workspace, const use *tensor) {
    if (workspace->block != tensor->block || !meet(workspace, tensor))
        return 0;
    l->workspace = workspace->block = NULL;
    return WARN(INVALID, "workspace-overlap", l->plan->api,
                "workspace overlaps %s; give it memory of its own", tensor->name);
}

/* `uses` has room for the workspace and every argument. */
static int32_t locate_all(const host_executor *executor, launch *l, uint64_t workspace_size,
                          int32_t device, use *uses, int *count) {
    use workspace;
    TRY(locate_workspace(l, workspace_size, &workspace));
    for (int i = 0; i < l->plan->argument_count; i++) {
        const aclnn_argument *footprint = &l->plan->arguments[i];
        if (footprint->low >= footprint->high)
            continue;
        use *u = &uses[(*count)++];
        TRY(locate_tensor(executor->api, &executor->arguments[i], footprint, u));
        TRY(avoid_overlap(l, &workspace, u));
        state_arrangement(executor, i, u);
    }
    if (workspace.block)
        uses[(*count)++] = workspace;
    for (int i = 0; i < *count; i++)
        TRY(check_peer(INVALID, executor->api, device, &uses[i]));
    return 0;
}

static int32_t replay(const recording *work, aclnn_stream *queue) {
    const captured_launch *l = (const captured_launch *)work;
    return report(aclnn_rt_run(l->plan, l->bindings, l->workspace, queue));
}

static void release_plan(recording *work) {
    aclnn_rt_plan_release(((captured_launch *)work)->plan);
}

static recording *record(const launch *l) {
    size_t size = (size_t)l->plan->argument_count * sizeof *l->bindings;
    captured_launch *made = malloc(sizeof *made + size);
    if (!made)
        return NULL;
    *made = (captured_launch){{.submit = replay, .release = release_plan}, l->plan, l->workspace};
    memcpy(made->bindings, l->bindings, size);
    aclnn_rt_plan_retain(l->plan);
    return &made->recording;
}

static int32_t check_launch(const char *api, host_executor *executor, uint64_t workspace_size,
                            aclrtStream stream_handle, launch *l) {
    const aclnn_plan *plan = l->plan = executor->plan;
    host_stream *stream;
    TRY(stream_for_work(api, stream_handle, &stream));
    TRY(report(aclnn_rt_check_api(plan, api)));
    if ((l->late = aclnn_rt_late_rewrite(plan))) {
        TRY(check_not_capturing(api, stream));
        l->reshaped = executor->arguments[l->late->argument];
        TRY(handle_find(INVALID, api, l->reshaped.name, TENSOR, l->reshaped.tensor,
                        &(host_tensor *){NULL}));
    }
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
    int count = 0;
    TRY(locate_all(executor, l, workspace_size, stream->device, uses, &count));
    /* The run would refuse an overlap too, but by then the uses would count as pending. */
    if (aclnn_rt_settings()->strict)
        TRY(report(check_overlap(plan, l->bindings, &(overlap_remedy){0})));
    if (stream->capture)
        return capture_work(executor->api, stream, record(l), uses, count);
    TRY(claim_uses(INVALID, executor->api, stream, uses, count, &l->unordered));
    aclnn_rt_plan_retain(l->plan);
    aclnn_rt_stream_retain(l->queue = stream->queue);
    return 0;
}

static int32_t prepare(const char *api, uint64_t workspace_size, aclOpExecutor *handle,
                       aclrtStream stream, launch *l) {
    HOLD_LOCK;
    host_executor *executor;
    TRY(handle_find(INVALID, api, "executor", EXECUTOR, handle, &executor));
    if (!l->workspace && workspace_size) {
        int32_t status = report(
            aclnn_rt_check_workspace(executor->plan, NULL, &(aclnn_binding){0}, workspace_size));
        close_executor(handle, executor,
                       "was freed by a phase 2 with a null workspace, as even a repeatable one is; "
                       "call phase 1 again");
        return status;
    }
    int32_t status = check_launch(api, executor, workspace_size, stream, l);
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

/* The run is over, but only a synchronization tells its fault, and lets the host read. */
static int32_t give_found_shape(const char *api, const launch *l, aclrtStream stream) {
    aclnn_rewrite rewrite = *l->late;
    const bool is_found = aclnn_rt_complete_rewrite(&rewrite);
    TRY(synchronize_stream(api, stream, -1));
    HOLD_LOCK;
    return is_found ? rewrite_descriptor(api, &l->reshaped, &rewrite) : 0;
}

static int32_t submit(const char *api, launch *l, aclrtStream stream) {
    int32_t status = enforce_order(api, &l->unordered, l->queue);
    if (!status)
        status = report(aclnn_rt_run(l->plan, l->bindings, l->workspace, l->queue));
    if (!status && l->late)
        status = give_found_shape(api, l, stream);
    aclnn_rt_plan_release(l->plan);
    aclnn_rt_stream_release(l->queue);
    return status;
}

aclnnStatus phase_two(const char *api, void *workspace, uint64_t workspaceSize,
                      aclOpExecutor *executor, aclrtStream stream) {
    REQUIRE(STATUS_NULL_PARAMETER, api, executor);
    launch l;
    l.queue = NULL;
    l.workspace = workspace;
    l.unordered = (progress){0};
    l.bindings = l.few;
    int32_t status = prepare(api, workspaceSize, executor, stream, &l);
    if (!status && l.queue)
        status = submit(api, &l, stream);
    if (l.bindings != l.few)
        free(l.bindings);
    return status;
}
