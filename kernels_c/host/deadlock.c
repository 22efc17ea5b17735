/* With TASK_QUEUE_ENABLE=2, torch_npu calls phase 1 on its queue's thread, and waits for that
 * thread in places where it holds the GIL. The planner needs the GIL. */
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

int32_t check_queue_mode(const char *api) {
    if (!is_set_to("TASK_QUEUE_ENABLE", "2") || is_set_to("ASCEND_LAUNCH_BLOCKING", "1"))
        return 0;
    void *wheel = dlopen("libtorch_npu.so", RTLD_LAZY | RTLD_NOLOAD);
    if (!wheel)
        return 0;
    dlclose(wheel);
    return refuse(ACL_ERROR_FEATURE_UNSUPPORTED, api);
}

int32_t check_planning_thread(const char *api) {
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    return strcmp(name, "acl_thread") ? 0 : refuse(STATUS_RUNTIME_ERROR, api);
}
