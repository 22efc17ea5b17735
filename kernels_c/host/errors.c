/* Each thread's error text and last error, and the host's own lines in the log. */
#include <stdarg.h>
#include <time.h>
#include <unistd.h>

#include "host.h"

enum { HISTORY_BYTES = 4096, LINE_BYTES = MESSAGE_BYTES + 128 };

static _Thread_local char history[HISTORY_BYTES], handed_out[HISTORY_BYTES];
static _Thread_local size_t probe_length; /* of the history's last line, if a probe left it */
static _Thread_local aclError last_error;

static bool is_aclnn_status(int32_t status) {
    return status / 1000 % 100 == 61;
}

static const char *title_of(int32_t status) {
    int family = status / 100000;
    if (!is_aclnn_status(status))
        return family == 1 ? "Invalid_Argument(EE1001)" : "Runtime_Error(EE9999)";
    return family == 1   ? "AclNN_Parameter_Error(EZ1001)"
           : family == 3 ? "AclNN_Runtime_Error(EZ9903)"
                         : "AclNN_Inner_Error(EZ9999)";
}

static void write_line(char *line, int32_t status) {
    const aclnn_failure *failure = aclnn_rt_last_failure();
    struct timespec now;
    struct tm local;
    char date[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(date, sizeof date, "%Y-%m-%d-%H:%M:%S", localtime_r(&now.tv_sec, &local));
    int room = MESSAGE_BYTES - 1 - (int)strlen(failure->api) - (int)strlen(": 161002: ");
    snprintf(line, LINE_BYTES, "[PID: %d] %s.%03d.%03d %s: %s: %d: %.*s\n", (int)getpid(), date,
             (int)(now.tv_nsec / 1000000), (int)(now.tv_nsec / 1000 % 1000), title_of(status),
             failure->api, status, room, failure->message);
}

static void add_to_history(int32_t status, bool is_probe) {
    history[strlen(history) - probe_length] = 0;
    char line[LINE_BYTES];
    write_line(line, status);
    /* The oldest lines make room. */
    const char *kept = history;
    while (strlen(kept) + strlen(line) >= HISTORY_BYTES) {
        const char *end = strchrnul(kept, '\n');
        kept = *end ? end + 1 : end;
    }
    memmove(history, kept, strlen(kept) + 1);
    strcat(history, line);
    probe_length = is_probe ? strlen(line) : 0;
}

int32_t report(int32_t status) {
    if (!status)
        return 0;
    /* CANN keeps only the ACL_ERROR_RT_* codes. */
    if (status / 1000 % 100 == 7)
        last_error = status;
    add_to_history(status, false);
    return status;
}

int32_t report_probe(int32_t status) {
    if (status)
        add_to_history(status, true);
    return status;
}

const char *aclGetRecentErrMsg(void) {
    if (!*history)
        return NULL;
    strcpy(handed_out, history);
    *history = 0;
    probe_length = 0;
    return handed_out;
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel level) {
    if (level != ACL_RT_THREAD_LEVEL)
        return FAIL(ACL_ERROR_INVALID_PARAM, __func__, "level is %d; expected ACL_RT_THREAD_LEVEL",
                    level);
    return last_error;
}

aclError aclrtGetLastError(aclrtLastErrLevel level) {
    aclError error = aclrtPeekAtLastError(level);
    if (level == ACL_RT_THREAD_LEVEL)
        last_error = 0;
    return error;
}

/* Before Ascend950, torch_npu's exception does not name an API that we lack. Only its log does. */
static void name_missing_api(const char *text) {
    const char *api = strstr(text, "aclnn");
    if (api && strstr(text, " not found. Will call acl_op::"))
        fprintf(stderr,
                "aclnn error: %.*s: aclnn lacks this API; `aclnn info` lists those it has\n",
                (int)strcspn(api, " "), api);
}

void aclAppLog(aclLogLevel logLevel, const char *func, const char *file, uint32_t line,
               const char *fmt, ...) {
    if ((unsigned)logLevel > ACL_ERROR || !fmt)
        return;
    char text[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, fmt);
    vsnprintf(text, sizeof text, fmt, arguments);
    va_end(arguments);
    name_missing_api(text);
    aclnn_rt_log((int)logLevel, "%s:%u %s: %s", file ? file : "", line, func ? func : "", text);
}
