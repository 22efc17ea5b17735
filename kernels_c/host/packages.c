/* The two phases for a library from `aclnn package`. An API's first call imports its module. */
#include "aclnn_package.h"
#include "phases.h"

static const struct {
    const char *name;
    int tag;
} kinds[] = {
    {"TENSOR", TAG_TENSOR}, {"LIST", TAG_LIST},   {"SCALAR", TAG_SCALAR}, {"INT", TAG_INT},
    {"BOOL", TAG_BOOL},     {"FLOAT", TAG_FLOAT}, {"TEXT", TAG_STRING},   {"INTS", TAG_INTS},
    {"FLOATS", TAG_FLOATS}, {"BOOLS", TAG_BOOLS},
};

static int32_t load(aclnn_package_api *packaged) {
    if (__atomic_load_n(&packaged->is_loaded, __ATOMIC_ACQUIRE))
        return 0;
    TRY(aclnn_rt_check_settings(packaged->api));
    TRY(check_planning_thread(packaged->api));
    aclnn_call call;
    aclnn_rt_call_begin(&call, packaged->api);
    aclnn_rt_call_bytes(&call, TAG_STRING, packaged->origin, strlen(packaged->origin));
    uint64_t fp_mode = enter_default_fp_mode();
    int32_t status =
        call.out_of_memory
            ? aclnn_rt_fail(STATUS_OUT_OF_MEMORY, call.api, "no memory for the arguments")
            : enter_python("LOADER", call.api, call.words, call.length, NULL);
    restore_fp_mode(fp_mode);
    aclnn_rt_call_end(&call);
    if (!status)
        __atomic_store_n(&packaged->is_loaded, 1, __ATOMIC_RELEASE);
    return status;
}

static int32_t translate(const char *api, const aclnn_package_argument *given, argument *ours) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(given->kind, kinds[i].name))
            continue;
        int64_t integer = kinds[i].tag == TAG_FLOATS ? -1 : given->integer;
        *ours = (argument){given->name, kinds[i].tag, given->pointer, integer, given->real};
        return 0;
    }
    return FAIL(STATUS_RUNTIME_ERROR, api,
                "a newer aclnn made this package; upgrade, or run `aclnn package` again");
}

aclnnStatus aclnn_package_phase_one(aclnn_package_api *api, const aclnn_package_argument *arguments,
                                    int count, uint64_t *workspaceSize, aclOpExecutor **executor) {
    TRY(report(load(api)));
    LOCAL_ARRAY(argument, ours, count);
    if (!ours)
        return FAIL_FOR_MEMORY(api->api);
    for (int i = 0; i < count; i++)
        TRY(translate(api->api, &arguments[i], &ours[i]));
    return phase_one(api->api, ours, count, workspaceSize, executor);
}

aclnnStatus aclnn_package_phase_two(const char *api, void *workspace, uint64_t workspaceSize,
                                    aclOpExecutor *executor, aclrtStream stream) {
    return phase_two(api, workspace, workspaceSize, executor, stream);
}
