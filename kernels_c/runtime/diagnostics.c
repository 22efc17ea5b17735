/* Failures, warnings and the log. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "internal.h"

static _Thread_local aclnn_failure latest;

void aclnn_rt_log(int level, const char *format, ...) {
    static const char *const names[] = {"DEBUG", "INFO", "WARNING", "ERROR"};
    if (level < aclnn_rt_settings()->log_level)
        return;
    va_list arguments;
    va_start(arguments, format);
    flockfile(stdout);
    printf("[%s] ACLNN(%ld): ", names[level], (long)getpid());
    vprintf(format, arguments);
    putchar('\n');
    fflush(stdout);
    funlockfile(stdout);
    va_end(arguments);
}

int32_t aclnn_rt_fail(int32_t status, const char *api, const char *format, ...) {
    aclnn_failure failure;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure.message, sizeof failure.message, format, arguments);
    va_end(arguments);
    snprintf(failure.api, sizeof failure.api, "%s", api);
    latest = failure;
    aclnn_rt_log(LOG_ERROR, "%s: %d: %s", latest.api, status, latest.message);
    return status;
}

const aclnn_failure *aclnn_rt_last_failure(void) {
    return &latest;
}

void adopt_failure(const aclnn_failure *failure) {
    latest = *failure;
}

typedef struct given_warning {
    struct given_warning *next;
    char kind[64], api[128];
} given_warning;

FORK_SAFE_MUTEX(warnings_lock)

/* These come from how a host builds all its calls, so one warning says it for every API. */
static bool is_habit(const char *kind) {
    return !strcmp(kind, "misaligned") || !strcmp(kind, "storage-shape") ||
           !strcmp(kind, "workspace-overlap");
}

static bool is_first_warning(const char *kind, const char *api) {
    static given_warning *given;
    api = is_habit(kind) ? "" : api;
    pthread_mutex_lock(&warnings_lock);
    given_warning *match = given;
    while (match && (strncmp(match->kind, kind, sizeof match->kind - 1) ||
                     strncmp(match->api, api, sizeof match->api - 1)))
        match = match->next;
    given_warning *added = match ? NULL : malloc(sizeof *added);
    if (added) {
        snprintf(added->kind, sizeof added->kind, "%s", kind);
        snprintf(added->api, sizeof added->api, "%s", api);
        added->next = given;
        given = added;
    }
    pthread_mutex_unlock(&warnings_lock);
    return !match;
}

int32_t aclnn_rt_warn(int32_t status, const char *kind, const char *api, const char *format, ...) {
    bool strict = aclnn_rt_settings()->strict;
    if (!strict && !is_first_warning(kind, api))
        return 0;
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (strict)
        return aclnn_rt_fail(status, api, "%s [%s; an error under ACLNN_STRICT]", message, kind);
    fprintf(stderr, "aclnn warning: %s: %s [%s]\n", api, message, kind);
    aclnn_rt_log(LOG_WARNING, "%s: %s", api, message);
    return 0;
}
