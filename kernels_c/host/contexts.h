/* Contexts, and the streams that they own. This needs the lock. */
#pragma once
#include "waits.h"

enum { OPTION_COUNT = ACL_OPT_ENABLE_KERNEL_EARLY_START + 1, NO_DEVICE = -1 };

typedef struct host_context {
    void *handle;
    int32_t device;
    host_stream *default_stream;
    LIST_HEAD(, host_stream) streams;
    int64_t options[OPTION_COUNT];
    bool has_option[OPTION_COUNT];
} host_context;

/* The device that a thread with no context gets at its first call that needs one, or NO_DEVICE. */
void set_default_device(int32_t device);
int32_t current_context(const char *api, host_context **context);

int32_t open_stream(const char *api, host_context *context, host_stream **stream);
/* Adds its unfinished work to `pending`, or abandons that if `pending` is NULL. */
void close_stream(host_stream *stream, const char *fate, awaited *pending);
/* The stream that `handle` stands for, of any context. */
int32_t find_stream(const char *api, aclrtStream handle, host_stream **stream);
/* The same, but it must belong to the current context. */
int32_t stream_for_work(const char *api, aclrtStream handle, host_stream **stream);
/* Fails with `status` for a default stream. */
int32_t check_capturable(int32_t status, const char *api, const host_stream *stream);
