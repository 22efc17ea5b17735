/* aclrtStream. */
#include "streams.h"

#include "capture.h"
#include "contexts.h"

static int32_t create_stream(const char *api, aclrtStream *stream) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, api, stream);
    HOLD_LOCK;
    host_context *context;
    host_stream *opened;
    TRY(current_context(api, &context));
    TRY(open_stream(api, context, &opened));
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
        TRY(find_stream(api, handle, &stream));
        TRY(check_not_capturing(api, stream));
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

/* Despite its name, it covers only the current context. */
static int32_t synchronize_device(const char *api, int32_t timeout_ms) {
    TRY(check_timeout(api, timeout_ms));
    awaited work = {0};
    {
        HOLD_LOCK;
        host_context *context;
        TRY(current_context(api, &context));
        host_stream *first = LIST_FIRST(&context->streams);
        for (host_stream *stream = first; stream; stream = LIST_NEXT(stream, among_open))
            TRY(check_not_capturing(api, stream));
        for (host_stream *stream = first; stream; stream = LIST_NEXT(stream, among_open))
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
        TRY(find_stream(__func__, stream, &found));
        TRY(check_not_capturing(__func__, found));
        int32_t halt = stream_halt_status(found->queue);
        if (halt)
            TRY(WARN(halt, "halted", __func__,
                     "a task failed under ACL_STOP_ON_FAILURE, so later work is dropped, not "
                     "completed; call aclrtSynchronizeStream to learn the cause"));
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
    if (found->stops_on_failure && !mode)
        TRY(WARN(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "failure-mode", __func__,
                 "the chip cannot take a stream back from ACL_STOP_ON_FAILURE; create another"));
    stream_halt_on_failure(found->queue, found->stops_on_failure = mode);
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
        TRY(check_not_capturing(api, found));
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
