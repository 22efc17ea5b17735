/* Contexts and streams, and what the program has proved about the order of their work.
 *
 * The checks go by that proof, not by how far a stream really got, so a race is reported on every
 * run, however small the tensors. */
#pragma once
#include <sys/queue.h>

#include "host.h"

enum { DEVICE_COUNT = 8, OPTION_COUNT = ACL_OPT_ENABLE_KERNEL_EARLY_START + 1 };

typedef struct host_stream host_stream;

typedef struct {
    host_stream *stream;
    uint64_t serial;
} milestone;

/* A vector clock: for some streams, the work up to a serial. It holds references to them. */
typedef struct {
    milestone *milestones;
    int count;
    bool is_incomplete; /* for lack of memory */
} progress;

/* Streams to wait for, and all the work that has ended once they are idle. */
typedef struct {
    progress streams, implied;
} awaited;

typedef struct {
    void *handle;
    int32_t device;
    host_stream *default_stream;
    int64_t options[OPTION_COUNT];
} host_context;

struct host_stream {
    aclnn_stream *queue;
    void *handle;
    const host_context *context;
    LIST_ENTRY(host_stream) among_open;
    int references;
    char name[24]; /* for messages */
    /* Serials of the latest work submitted, and of the latest that the host has waited for. */
    uint64_t issued, synchronized;
    /* Other streams' work that this one has waited for. */
    progress follows;
    bool is_abandoned; /* destroyed by force, with no wait */
};

/* All of these need the lock, unless they say otherwise. */

/* progress.c */
void stream_release(host_stream *stream);
void progress_add(progress *to, host_stream *stream, uint64_t serial);
void progress_merge(progress *to, const progress *from);
/* Adds all that has been submitted to `stream`, and all that it follows. */
void progress_add_stream(progress *to, host_stream *stream);
void progress_clear(progress *cleared);
/* Whether `earlier` is sure to end before new work on `stream`, or on the host if that is NULL. */
bool is_ordered(milestone earlier, const host_stream *stream);
/* Takes the lock itself. Clears `seen`, having noted it as finished if the host `waited` for it. */
int32_t finish_waiting(const char *api, progress *seen, bool waited);
/* Without the lock. Makes `queue`, or the host if it is NULL, wait for the streams of `unordered`,
 * and clears that. */
int32_t enforce_order(const char *api, progress *unordered, aclnn_stream *queue);

/* contexts.c */
int32_t current_context(const char *api, host_context **context);
/* How often the device has lost its last context, and with it its memory. */
uint64_t device_resets(int32_t device);
int32_t check_device(const char *api, int64_t device);

/* streams.c */
int32_t stream_open(const char *api, const host_context *context, host_stream **stream);
/* The stream that work for `handle` goes to. It must belong to the current context. */
int32_t stream_for_work(const char *api, aclrtStream handle, host_stream **stream);
/* Closes the context's streams, and adds their unfinished work to `pending`. */
void close_streams(const host_context *context, const char *fate, awaited *pending);
int unsynchronized_streams(void);
int32_t check_timeout(const char *api, int32_t timeout_ms);
/* These three, without the lock. */
int32_t wait_for_closed(const char *api, awaited *pending);
int32_t synchronize_stream(const char *api, aclrtStream handle, int32_t timeout_ms);
int32_t take_fault(const char *api, aclnn_stream *queue);
