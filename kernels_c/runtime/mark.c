/* Marks in streams, and waiting for them. */
#include <stdlib.h>

#include "internal.h"

struct aclnn_mark {
    aclnn_task task;
    atomic_long references;
    aclnn_stream *stream;
    uint64_t ticket;
    _Atomic int64_t time;
};

void aclnn_rt_mark_retain(aclnn_mark *mark) {
    mark->references++;
}

void aclnn_rt_mark_release(aclnn_mark *mark) {
    if (--mark->references)
        return;
    aclnn_rt_stream_release(mark->stream);
    free(mark);
}

static int32_t stamp(aclnn_task *task) {
    aclnn_mark *mark = (aclnn_mark *)task;
    mark->time = monotonic_ns();
    aclnn_rt_mark_release(mark);
    return 0;
}

int32_t aclnn_rt_mark_new(const char *api, aclnn_stream *stream, aclnn_mark **result) {
    aclnn_mark *mark = malloc(sizeof *mark);
    if (!mark)
        return aclnn_rt_fail(STATUS_OUT_OF_MEMORY, api, "no memory for the event");
    *mark = (aclnn_mark){.task.run = stamp, .references = 2, .stream = stream};
    int32_t status = aclnn_rt_stream_submit(api, stream, &mark->task, &mark->ticket);
    if (status) {
        free(mark);
        return status;
    }
    aclnn_rt_stream_retain(stream);
    *result = mark;
    return 0;
}

bool aclnn_rt_mark_wait(aclnn_mark *mark, int64_t timeout_ms) {
    return aclnn_rt_stream_wait(mark->stream, mark->ticket, timeout_ms);
}

int64_t aclnn_rt_mark_time(aclnn_mark *mark) {
    return mark->time;
}

typedef struct {
    aclnn_task task;
    aclnn_mark *mark;
} barrier;

static void free_barrier(barrier *b) {
    aclnn_rt_mark_release(b->mark);
    free(b);
}

static int32_t hold_back(aclnn_task *task) {
    barrier *b = (barrier *)task;
    aclnn_rt_mark_wait(b->mark, -1);
    free_barrier(b);
    return 0;
}

int32_t aclnn_rt_stream_await(const char *api, aclnn_stream *stream, aclnn_mark *mark) {
    barrier *b = malloc(sizeof *b);
    if (!b)
        return aclnn_rt_fail(STATUS_OUT_OF_MEMORY, api, "no memory for the wait");
    *b = (barrier){{NULL, hold_back}, mark};
    aclnn_rt_mark_retain(mark);
    int32_t status = aclnn_rt_stream_submit(api, stream, &b->task, NULL);
    if (status)
        free_barrier(b);
    return status;
}
