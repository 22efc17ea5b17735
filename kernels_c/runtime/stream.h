/* A stream runs its tasks in order, on a thread of its own. Tasks are numbered from 1. */
#pragma once
#include "base.h"

typedef struct aclnn_stream aclnn_stream;

typedef struct aclnn_task {
    struct aclnn_task *next;
    /* Does the work and frees the task. A failure is kept for aclnn_rt_stream_take_failure. */
    int32_t (*run)(struct aclnn_task *task);
} aclnn_task;

aclnn_stream *aclnn_rt_stream_new(void);
void aclnn_rt_stream_retain(aclnn_stream *stream);
/* Queued work still runs after the last release. */
void aclnn_rt_stream_release(aclnn_stream *stream);

/* Blocks while the queue is full. `ticket` may be NULL. On failure the task stays the caller's. */
int32_t aclnn_rt_stream_submit(const char *api, aclnn_stream *stream, aclnn_task *task,
                               uint64_t *ticket);
uint64_t aclnn_rt_stream_submitted(aclnn_stream *stream);
uint64_t aclnn_rt_stream_completed(aclnn_stream *stream);
/* Whether task `ticket` ended in time. A negative timeout is no limit. */
bool aclnn_rt_stream_wait(aclnn_stream *stream, uint64_t ticket, int64_t timeout_ms);
/* Waits until every stream is idle. */
void aclnn_rt_finish_all_work(void);
/* The first failure since the last such call, made this thread's latest; 0 if there was none. */
int32_t aclnn_rt_stream_take_failure(aclnn_stream *stream);

/* A point in a stream: what an event stands for once it is recorded. */
typedef struct aclnn_mark aclnn_mark;

int32_t aclnn_rt_mark_new(const char *api, aclnn_stream *stream, aclnn_mark **mark);
void aclnn_rt_mark_retain(aclnn_mark *mark);
void aclnn_rt_mark_release(aclnn_mark *mark);
bool aclnn_rt_mark_wait(aclnn_mark *mark, int64_t timeout_ms);
/* When the stream reached the mark, in nanoseconds; 0 before that. */
int64_t aclnn_rt_mark_time(aclnn_mark *mark);
/* Holds back the stream's later tasks until the mark is reached. */
int32_t aclnn_rt_stream_await(const char *api, aclnn_stream *stream, aclnn_mark *mark);
