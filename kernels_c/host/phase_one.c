/* Phase 1: from C arguments to a plan, and an executor that holds it. */
#include "executor.h"

/* Which calls the chip would answer from its cache. A collision only loses a warning. */
enum { REMEMBERED_CALLS = 4096 };
static uint64_t ran_once[REMEMBERED_CALLS];

static _Thread_local uint64_t latest_tensors_key;
static _Thread_local const char *planning_api;

static int32_t call_planner(const int64_t *words, int64_t length, aclnn_plan **plan) {
    TRY(check_planning_thread(planning_api));
    return enter_python("ENTRY", planning_api, words, length, plan);
}

static uint64_t this_thread(void) {
    static atomic_ullong threads;
    static _Thread_local uint64_t number;
    if (!number)
        number = ++threads;
    return number;
}

static int32_t plan_call(const char *api, const argument *arguments, int count,
                         host_executor **planned) {
    aclnn_call call;
    aclnn_rt_call_begin(&call, api);
    planning_api = api;
    host_executor *executor = NULL;
    int32_t status = pack_arguments(&call, arguments, count, &executor);
    if (!status)
        status = report(aclnn_rt_plan(&call, call_planner, &executor->plan));
    aclnn_rt_call_end(&call);
    if (status) {
        free(executor);
        return status;
    }
    executor->call_key = executor->plan->hash + this_thread();
    for (int i = 0; i < executor->plan->argument_count; i++) {
        bound_argument *bound = &executor->arguments[i];
        bound->name = executor->plan->arguments[i].name;
        executor->tensors_key = executor->tensors_key * 1000003 + (uintptr_t)bound->tensor;
    }
    *planned = executor;
    return 0;
}

aclnnStatus ask_planner(const char *api, const argument *arguments, int count, aclnn_plan **plan) {
    host_executor *executor;
    TRY(plan_call(api, arguments, count, &executor));
    *plan = executor->plan;
    free(executor);
    return 0;
}

int32_t rewrite_descriptor(const char *api, const bound_argument *bound,
                           const aclnn_rewrite *rewrite) {
    host_tensor *tensor;
    TRY(handle_find(STATUS_INVALID_PARAMETER, api, bound->name, TENSOR, bound->tensor, &tensor));
    aclnn_descriptor layout = tensor->layout;
    layout.dtype = rewrite->dtype;
    layout.storage_format = rewrite->storage_format;
    layout.rank = rewrite->rank;
    layout.shape = rewrite->shape;
    layout.strides = rewrite->strides;
    layout.storage_rank = rewrite->storage_rank;
    layout.storage_shape = rewrite->storage_shape;
    return set_layout(tensor, &layout) ? 0 : FAIL_FOR_MEMORY(api);
}

static int32_t apply_rewrites(const host_executor *executor) {
    for (int i = 0; i < executor->plan->rewrite_count; i++) {
        const aclnn_rewrite *rewrite = &executor->plan->rewrites[i];
        if (rewrite != aclnn_rt_late_rewrite(executor->plan))
            TRY(rewrite_descriptor(executor->api, &executor->arguments[rewrite->argument],
                                   rewrite));
    }
    return 0;
}

static void free_executor(host_executor *executor) {
    aclnn_rt_plan_release(executor->plan);
    free(executor);
}

void close_executor(const aclOpExecutor *handle, host_executor *executor, const char *fate) {
    handle_close(handle, fate);
    free_executor(executor);
}

void note_single_run(const host_executor *executor) {
    if (aclnn_rt_settings()->cache_limit && executor->plan->step_count)
        ran_once[executor->call_key % REMEMBERED_CALLS] = executor->call_key;
}

bool is_latest_on_this_thread(const host_executor *executor) {
    return executor->tensors_key == latest_tensors_key;
}

aclnnStatus phase_one(const char *api, const argument *arguments, int count,
                      uint64_t *workspaceSize, aclOpExecutor **executor) {
    REQUIRE(STATUS_NULL_PARAMETER, api, workspaceSize);
    REQUIRE(STATUS_NULL_PARAMETER, api, executor);
    host_executor *planned;
    TRY(plan_call(api, arguments, count, &planned));
    int32_t status = report(check_python_kernels(planned->plan));
    latest_tensors_key = planned->tensors_key;
    HOLD_LOCK;
    planned->chip_would_reuse = ran_once[planned->call_key % REMEMBERED_CALLS] == planned->call_key;
    status = status ? status : apply_rewrites(planned);
    aclOpExecutor *handle = status ? NULL : handle_open(EXECUTOR, planned);
    if (!handle) {
        free_executor(planned);
        return status ? status : FAIL_FOR_MEMORY(api);
    }
    *workspaceSize = (uint64_t)planned->plan->workspace_size;
    *executor = handle;
    return 0;
}
