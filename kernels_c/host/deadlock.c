/* torch_npu waits for its queue's thread in places where it holds the GIL. So that thread must not
 * plan, as it does with TASK_QUEUE_ENABLE=2, nor wait for a stream that runs a pyasc kernel. */
#include <dlfcn.h>
#include <sys/prctl.h>

#include "host.h"

static int32_t refuse(int32_t status, const char *api) {
    return aclnn_rt_fail(status, api,
                         "with TASK_QUEUE_ENABLE=2, torch_npu would deadlock with aclnn's planner; "
                         "set it to 1, which computes the same");
}

static bool is_set_to(const char *variable, const char *value) {
    const char *found = getenv(variable);
    return found && !strcmp(found, value);
}

static bool has_task_queue(void) {
    if (is_set_to("TASK_QUEUE_ENABLE", "0") || is_set_to("ASCEND_LAUNCH_BLOCKING", "1"))
        return false;
    void *wheel = dlopen("libtorch_npu.so", RTLD_LAZY | RTLD_NOLOAD);
    if (wheel)
        dlclose(wheel);
    return wheel;
}

int32_t check_queue_mode(const char *api) {
    bool would_plan = is_set_to("TASK_QUEUE_ENABLE", "2") && has_task_queue();
    return would_plan ? refuse(ACL_ERROR_FEATURE_UNSUPPORTED, api) : 0;
}

int32_t check_python_kernels(const aclnn_plan *plan) {
    if (!has_python_kernel(plan))
        return 0;
    const char *problem = python_kernel_problem();
    if (!problem && has_task_queue())
        problem = "a pyasc kernel needs the GIL, and could deadlock with torch_npu's task queue; "
                  "set TASK_QUEUE_ENABLE=0, which computes the same";
    return problem ? aclnn_rt_fail(STATUS_RUNTIME_ERROR, plan->api, "%s", problem) : 0;
}

int32_t check_planning_thread(const char *api) {
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    return strcmp(name, "acl_thread") ? 0 : refuse(STATUS_RUNTIME_ERROR, api);
}
