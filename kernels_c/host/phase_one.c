/* Phase 1: from C arguments to a plan, and an executor that holds it. */
#include "executor.h"

/* Which calls the chip would answer from its cache. A collision only loses a warning. */
enum { REMEMBERED_CALLS = 4096 };
static uint64_t ran_once[REMEMBERED_CALLS];

static _Thread_local uint64_t latest_tensors_key;
static _Thread_local const char *planning_api;

static int32_t put_argument(aclnn_call *call, const argument *given, bound_argument *bound) {
    *bound = (bound_argument){.name = given->name};
    if (given->tag == TAG_INT) {
        aclnn_rt_call_int(call, given->integer);
    } else if (given->tag == TAG_BOOL) {
        aclnn_rt_call_bool(call, given->integer);
    } else if (given->tag == TAG_FLOAT) {
        aclnn_rt_call_float(call, given->real);
    } else if (!given->pointer) {
        aclnn_rt_call_null(call);
    } else if (given->tag == TAG_STRING) {
        aclnn_rt_call_string(call, given->pointer, (int64_t)strlen(given->pointer));
    } else if (given->tag == TAG_FLOATS) {
        aclnn_rt_call_floats(call, given->pointer, given->integer);
    } else if (given->tag == TAG_INTS) {
        host_array *array;
        TRY(handle_find(STATUS_INVALID_PARAMETER, call->api, given->name, INT_ARRAY, given->pointer,
                        &array));
        aclnn_rt_call_ints(call, (const int64_t *)array->items, (int64_t)array->count);
    } else {
        host_tensor *tensor;
        TRY(handle_find(STATUS_INVALID_PARAMETER, call->api, given->name, TENSOR, given->pointer,
                        &tensor));
        aclnn_rt_call_tensor(call, &tensor->layout);
        *bound = (bound_argument){given->name, given->pointer, tensor->revision, tensor->data,
                                  tensor->data};
    }
    return 0;
}

static int32_t put_arguments(aclnn_call *call, const argument *arguments, int count,
                             bound_argument *bound) {
    HOLD_LOCK;
    for (int i = 0; i < count; i++)
        TRY(put_argument(call, &arguments[i], &bound[i]));
    return 0;
}

static int32_t call_planner(const int64_t *words, int64_t length, aclnn_plan **plan) {
    return plan_in_python(planning_api, words, length, plan);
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
    host_executor *executor = malloc(sizeof *executor + (size_t)count * sizeof(bound_argument));
    if (!executor)
        return FAIL_FOR_MEMORY(api);
    *executor = (host_executor){.api = api};
    aclnn_call call;
    aclnn_rt_call_begin(&call, api);
    planning_api = api;
    int32_t status = put_arguments(&call, arguments, count, executor->arguments);
    if (!status)
        status = report(aclnn_rt_plan(&call, call_planner, &executor->plan));
    executor->call_key =
        hash_bytes(call.words, (size_t)call.length * sizeof *call.words) + this_thread();
    aclnn_rt_call_end(&call);
    if (status)
        free(executor);
    else
        *planned = executor;
    return status;
}

aclnnStatus ask_planner(const char *api, const argument *arguments, int count, aclnn_plan **plan) {
    host_executor *executor;
    TRY(plan_call(api, arguments, count, &executor));
    *plan = executor->plan;
    free(executor);
    return 0;
}

static int32_t apply_rewrites(const host_executor *executor) {
    for (int i = 0; i < executor->plan->rewrite_count; i++) {
        const aclnn_rewrite *rewrite = &executor->plan->rewrites[i];
        const bound_argument *bound = &executor->arguments[rewrite->argument];
        host_tensor *tensor;
        TRY(handle_find(STATUS_INVALID_PARAMETER, executor->api, bound->name, TENSOR, bound->tensor,
                        &tensor));
        aclnn_descriptor layout = tensor->layout;
        layout.dtype = rewrite->dtype;
        layout.storage_format = rewrite->storage_format;
        layout.rank = rewrite->rank;
        layout.shape = rewrite->shape;
        layout.strides = rewrite->strides;
        layout.storage_rank = rewrite->storage_rank;
        layout.storage_shape = rewrite->storage_shape;
        if (!set_layout(tensor, &layout))
            return FAIL_FOR_MEMORY(executor->api);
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
    for (int i = 0; i < count; i++)
        planned->tensors_key =
            planned->tensors_key * 1000003 + (uintptr_t)planned->arguments[i].tensor;
    latest_tensors_key = planned->tensors_key;
    HOLD_LOCK;
    planned->chip_would_reuse = ran_once[planned->call_key % REMEMBERED_CALLS] == planned->call_key;
    int32_t status = apply_rewrites(planned);
    aclOpExecutor *handle = status ? NULL : handle_open(EXECUTOR, planned);
    if (!handle) {
        free_executor(planned);
        return status ? status : FAIL_FOR_MEMORY(api);
    }
    *workspaceSize = (uint64_t)planned->plan->workspace_size;
    *executor = handle;
    return 0;
}
