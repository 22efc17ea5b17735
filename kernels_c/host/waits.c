#include "waits.h"

#include "downloads.h"
#include "uploads.h"

void await_stream(awaited *work, host_stream *stream) {
    progress_add(&work->streams, stream, stream->issued);
    progress_add_stream(&work->implied, stream);
}

int32_t finish_waiting(const char *api, progress *seen, bool waited) {
    HOLD_LOCK;
    for (int i = 0; waited && i < seen->count; i++)
        if (!is_ordered(seen->milestones[i], NULL))
            seen->milestones[i].stream->synchronized = seen->milestones[i].serial;
    progress_clear(seen);
    if (!waited)
        return 0;
    release_finished_downloads();
    return check_finished_uploads(api);
}

static int32_t follow(const char *api, aclnn_stream *earlier, aclnn_stream *queue) {
    if (!queue) {
        aclnn_rt_stream_wait(earlier, aclnn_rt_stream_submitted(earlier), -1);
        return 0;
    }
    aclnn_mark *mark;
    TRY(aclnn_rt_mark_new(api, earlier, &mark));
    int32_t status = aclnn_rt_stream_await(api, queue, mark);
    aclnn_rt_mark_release(mark);
    return status;
}

int32_t enforce_order(const char *api, progress *unordered, aclnn_stream *queue) {
    int32_t status = unordered->is_incomplete ? FAIL_FOR_MEMORY(api) : 0;
    for (int i = 0; i < unordered->count && !status; i++)
        status = report(follow(api, unordered->milestones[i].stream->queue, queue));
    if (unordered->count)
        finish_waiting(api, unordered, false);
    return status;
}

int32_t check_timeout(const char *api, int32_t timeout_ms) {
    if (!timeout_ms)
        return WARN(ACL_ERROR_RT_PARAM_INVALID, "zero-timeout", api,
                    "timeout is 0, which the chip refuses; to poll, call aclrtStreamQuery or "
                    "aclrtQueryEventStatus");
    if (timeout_ms >= -1)
        return 0;
    return FAIL(ACL_ERROR_RT_PARAM_INVALID, api,
                "timeout is %d; expected milliseconds, or -1 for no limit", timeout_ms);
}

int32_t take_fault(const char *api, aclnn_stream *queue) {
    TRY(report(aclnn_rt_stream_take_failure(queue)));
    int32_t status = stream_halt_status(queue);
    if (!status)
        return 0;
    return FAIL(status, api,
                "a task failed under ACL_STOP_ON_FAILURE, so this context runs no more "
                "work; destroy it, or reset the device");
}

/* Whether the streams ran all that they had been given, in time. */
static bool wait_for_streams(const progress *streams, int32_t timeout_ms) {
    int64_t deadline = monotonic_ns() / 1000000 + timeout_ms;
    for (int i = 0; i < streams->count; i++) {
        aclnn_stream *queue = streams->milestones[i].stream->queue;
        int64_t left = deadline - monotonic_ns() / 1000000;
        if (!aclnn_rt_stream_wait(queue, aclnn_rt_stream_submitted(queue),
                                  timeout_ms < 0 ? -1
                                  : left < 0     ? 0
                                                 : left))
            return false;
    }
    return true;
}

int32_t synchronize(const char *api, awaited *work, int32_t timeout_ms) {
    int32_t status = work->streams.is_incomplete ? FAIL_FOR_MEMORY(api) : 0;
    bool waited = !status && wait_for_streams(&work->streams, timeout_ms);
    if (!status && !waited)
        status = FAIL(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, api, "work was still running after %d ms",
                      timeout_ms);
    for (int i = 0; i < work->streams.count && !status; i++)
        status = take_fault(api, work->streams.milestones[i].stream->queue);
    finish_waiting(api, &work->streams, false);
    int32_t misuse = finish_waiting(api, &work->implied, waited);
    return status ? status : misuse;
}

int32_t wait_for_closed(const char *api, awaited *work) {
    wait_for_streams(&work->streams, -1);
    finish_waiting(api, &work->streams, false);
    return finish_waiting(api, &work->implied, true);
}
