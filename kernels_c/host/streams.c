/* aclrtStream. */
#include "device.h"

static LIST_HEAD(, host_stream) open_streams;

int32_t stream_open(const char *api, const host_context *context, host_stream **opened) {
    static int numbered;
    aclnn_stream *queue = aclnn_rt_stream_new();
    host_stream *stream = queue ? malloc(sizeof *stream) : NULL;
    void *handle = handle_adopt(api, STREAM, stream);
    if (!handle) {
        if (queue)
            aclnn_rt_stream_release(queue);
        return STATUS_OUT_OF_MEMORY;
    }
    *stream = (host_stream){.queue = queue, .handle = handle, .context = context, .references = 1};
    if (context->default_stream) {
        snprintf(stream->name, sizeof stream->name, "stream %d", ++numbered);
        stream_share_fate(queue, context->default_stream->queue);
    } else {
        strcpy(stream->name, "the default stream");
    }
    LIST_INSERT_HEAD(&open_streams, stream, among_open);
    *opened = stream;
    return 0;
}

static void await_stream(awaited *work, host_stream *stream) {
    progress_add(&work->streams, stream, stream->issued);
    progress_add_stream(&work->implied, stream);
}

static void close_stream(host_stream *stream, const char *fate, awaited *work) {
    if (work)
        await_stream(work, stream);
    stream->is_abandoned = !work;
    handle_close(stream->handle, fate);
    LIST_REMOVE(stream, among_open);
    progress_clear(&stream->follows);
    stream_release(stream);
}

void close_streams(const host_context *context, const char *fate, awaited *work) {
    for (host_stream *stream = LIST_FIRST(&open_streams), *next; stream; stream = next) {
        next = LIST_NEXT(stream, among_open);
        if (stream->context == context)
            close_stream(stream, fate, work);
    }
}

int unsynchronized_streams(void) {
    int count = 0;
    for (host_stream *stream = LIST_FIRST(&open_streams); stream;
         stream = LIST_NEXT(stream, among_open))
        count += stream->issued > stream->synchronized;
    return count;
}

static int32_t find_stream(const char *api, aclrtStream handle, bool any_context,
                           host_stream **stream) {
    host_context *context;
    TRY(current_context(api, &context));
    *stream = context->default_stream;
    if (handle)
        TRY(handle_find(ACL_ERROR_RT_STREAM_CONTEXT, api, "stream", STREAM, handle, stream));
    if (any_context || (*stream)->context == context)
        return 0;
    return FAIL(ACL_ERROR_RT_STREAM_CONTEXT, api,
                "stream belongs to another context (on device %d) than this thread's (on device "
                "%d); call aclrtSetCurrentContext with the one that it was created in",
                (*stream)->context->device, context->device);
}

int32_t stream_for_work(const char *api, aclrtStream handle, host_stream **stream) {
    return find_stream(api, handle, false, stream);
}

int32_t check_timeout(const char *api, int32_t timeout_ms) {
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

static int32_t synchronize(const char *api, awaited *work, int32_t timeout_ms) {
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

static int32_t create_stream(const char *api, aclrtStream *stream) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, api, stream);
    HOLD_LOCK;
    host_context *context;
    host_stream *opened;
    TRY(current_context(api, &context));
    TRY(stream_open(api, context, &opened));
    *stream = opened->handle;
    return 0;
}

aclError aclrtCreateStream(aclrtStream *stream) {
    return create_stream(__func__, stream);
}

aclError aclrtCreateStreamWithConfig(aclrtStream *stream, uint32_t priority, uint32_t flag) {
    (void)priority, (void)flag;
    return create_stream(__func__, stream);
}

int32_t synchronize_stream(const char *api, aclrtStream handle, int32_t timeout_ms) {
    TRY(check_timeout(api, timeout_ms));
    awaited work = {0};
    {
        HOLD_LOCK;
        host_stream *stream;
        TRY(find_stream(api, handle, true, &stream));
        await_stream(&work, stream);
    }
    return synchronize(api, &work, timeout_ms);
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
    return synchronize_stream(__func__, stream, -1);
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout) {
    return synchronize_stream(__func__, stream, timeout);
}

static int32_t synchronize_device(const char *api, int32_t timeout_ms) {
    TRY(check_timeout(api, timeout_ms));
    awaited work = {0};
    {
        HOLD_LOCK;
        host_context *context;
        TRY(current_context(api, &context));
        for (host_stream *stream = LIST_FIRST(&open_streams); stream;
             stream = LIST_NEXT(stream, among_open))
            if (stream->context->device == context->device)
                await_stream(&work, stream);
    }
    return synchronize(api, &work, timeout_ms);
}

aclError aclrtSynchronizeDevice(void) {
    return synchronize_device(__func__, -1);
}

aclError aclrtSynchronizeDeviceWithTimeout(int32_t timeout) {
    return synchronize_device(__func__, timeout);
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus *status) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, status);
    progress seen = {0};
    bool is_idle;
    {
        HOLD_LOCK;
        host_stream *found;
        TRY(find_stream(__func__, stream, true, &found));
        progress_add_stream(&seen, found);
        uint64_t submitted = aclnn_rt_stream_submitted(found->queue);
        is_idle = aclnn_rt_stream_completed(found->queue) >= submitted;
    }
    *status = is_idle ? ACL_STREAM_STATUS_COMPLETE : ACL_STREAM_STATUS_NOT_READY;
    return finish_waiting(__func__, &seen, is_idle);
}

aclError aclrtSetStreamFailureMode(aclrtStream stream, uint64_t mode) {
    if (mode > ACL_STOP_ON_FAILURE)
        return FAIL(ACL_ERROR_RT_PARAM_INVALID, __func__,
                    "mode is %" PRIu64 "; expected ACL_CONTINUE_ON_FAILURE or ACL_STOP_ON_FAILURE",
                    mode);
    HOLD_LOCK;
    host_stream *found;
    TRY(stream_for_work(__func__, stream, &found));
    stream_halt_on_failure(found->queue, mode);
    return 0;
}

static int32_t destroy_stream(const char *api, aclrtStream stream, bool force) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, api, stream);
    awaited work = {0};
    {
        HOLD_LOCK;
        host_stream *found;
        TRY(stream_for_work(api, stream, &found));
        if (found == found->context->default_stream)
            return FAIL(ACL_ERROR_RT_PARAM_INVALID, api,
                        "stream is the context's default one, which ends with its context");
        close_stream(found, "was already destroyed; destroy a stream once, after its last use",
                     force ? NULL : &work);
    }
    return wait_for_closed(api, &work);
}

aclError aclrtDestroyStream(aclrtStream stream) {
    return destroy_stream(__func__, stream, false);
}

aclError aclrtDestroyStreamForce(aclrtStream stream) {
    return destroy_stream(__func__, stream, true);
}
