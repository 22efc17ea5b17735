/* aclrtEvent. */
#include "device.h"

typedef struct {
    uint32_t flags;
    aclnn_mark *mark;
    /* The work that the mark stands for; its first milestone is the recording stream's. */
    progress covers;
    bool was_reset;
} host_event;

static int32_t find_event(const char *api, const char *name, aclrtEvent handle,
                          host_event **event) {
    *event = NULL;
    if (!handle)
        return FAIL(ACL_ERROR_INVALID_PARAM, api, "%s is null; create it with aclrtCreateEvent",
                    name);
    return handle_find(ACL_ERROR_RT_INVALID_HANDLE, api, name, EVENT, handle, event);
}

static void forget_record(host_event *event) {
    if (event->mark)
        aclnn_rt_mark_release(event->mark);
    progress_clear(&event->covers);
}

static int32_t create_event(const char *api, aclrtEvent *event, uint32_t flags) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, api, event);
    HOLD_LOCK;
    host_context *context;
    TRY(current_context(api, &context));
    host_event *created = calloc(1, sizeof *created);
    void *handle = handle_adopt(api, EVENT, created);
    if (!handle)
        return STATUS_OUT_OF_MEMORY;
    created->flags = flags;
    *event = handle;
    return 0;
}

aclError aclrtCreateEvent(aclrtEvent *event) {
    return create_event(__func__, event, ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE);
}

aclError aclrtCreateEventWithFlag(aclrtEvent *event, uint32_t flag) {
    return create_event(__func__, event, flag);
}

aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flag) {
    return create_event(__func__, event, flag);
}

aclError aclrtDestroyEvent(aclrtEvent event) {
    HOLD_LOCK;
    host_event *found;
    TRY(find_event(__func__, "event", event, &found));
    handle_close(event, "was already destroyed; destroy an event once, after its last use");
    forget_record(found);
    free(found);
    return 0;
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
    host_event *found, record = {0};
    aclnn_stream *queue;
    {
        HOLD_LOCK;
        host_stream *recording;
        TRY(find_event(__func__, "event", event, &found));
        TRY(stream_for_work(__func__, stream, &recording));
        progress_add_stream(&record.covers, recording);
        record.flags = found->flags;
        aclnn_rt_stream_retain(queue = recording->queue);
    }
    int32_t status = record.covers.is_incomplete
                         ? FAIL_FOR_MEMORY(__func__)
                         : report(aclnn_rt_mark_new(__func__, queue, &record.mark));
    aclnn_rt_stream_release(queue);
    HOLD_LOCK;
    if (!status)
        status = find_event(__func__, "event", event, &found);
    forget_record(status ? &record : found);
    if (!status)
        *found = record;
    return status;
}

/* A wait is bound to a record when it is queued, so all that a reset can clear is the time. */
aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
    HOLD_LOCK;
    host_event *found;
    host_stream *resetting;
    TRY(find_event(__func__, "event", event, &found));
    TRY(stream_for_work(__func__, stream, &resetting));
    found->was_reset = true;
    return 0;
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
    aclnn_mark *mark;
    aclnn_stream *queue;
    {
        HOLD_LOCK;
        host_event *found;
        host_stream *waiting;
        TRY(find_event(__func__, "event", event, &found));
        TRY(stream_for_work(__func__, stream, &waiting));
        if (!(found->flags & ACL_EVENT_SYNC))
            return FAIL(ACL_ERROR_RT_PARAM_INVALID, __func__,
                        "event was created with flags %#x; add ACL_EVENT_SYNC so that a stream can "
                        "wait for it",
                        found->flags);
        if (!found->mark)
            return 0;
        progress_merge(&waiting->follows, &found->covers);
        aclnn_rt_mark_retain(mark = found->mark);
        aclnn_rt_stream_retain(queue = waiting->queue);
    }
    int32_t status = report(aclnn_rt_stream_await(__func__, queue, mark));
    aclnn_rt_mark_release(mark);
    aclnn_rt_stream_release(queue);
    return status;
}

static int32_t wait_for_event(const char *api, aclrtEvent event, int32_t timeout_ms,
                              bool reports_faults, bool *reached) {
    progress seen = {0};
    aclnn_mark *mark;
    aclnn_stream *queue;
    {
        HOLD_LOCK;
        host_event *found;
        TRY(find_event(api, "event", event, &found));
        *reached = !found->mark;
        if (*reached)
            return 0;
        progress_merge(&seen, &found->covers);
        aclnn_rt_mark_retain(mark = found->mark);
        queue = found->covers.milestones[0].stream->queue;
    }
    *reached = aclnn_rt_mark_wait(mark, timeout_ms);
    int32_t fault = *reached && reports_faults ? take_fault(api, queue) : 0;
    aclnn_rt_mark_release(mark);
    int32_t misuse = finish_waiting(api, &seen, *reached);
    return fault ? fault : misuse;
}

static int32_t synchronize_event(const char *api, aclrtEvent event, int32_t timeout_ms) {
    bool reached;
    TRY(check_timeout(api, timeout_ms));
    TRY(wait_for_event(api, event, timeout_ms, true, &reached));
    if (reached)
        return 0;
    return FAIL(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT, api, "event was not reached in %d ms", timeout_ms);
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
    return synchronize_event(__func__, event, -1);
}

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t timeout) {
    return synchronize_event(__func__, event, timeout);
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus *status) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, status);
    bool reached;
    TRY(wait_for_event(__func__, event, 0, false, &reached));
    *status = reached ? ACL_EVENT_RECORDED_STATUS_COMPLETE : ACL_EVENT_RECORDED_STATUS_NOT_READY;
    return 0;
}

static int32_t time_of(const char *api, const char *name, aclrtEvent handle, int64_t *ns) {
    host_event *event;
    TRY(find_event(api, name, handle, &event));
    if (!event->mark || event->was_reset)
        return FAIL(ACL_ERROR_RT_INTERNAL_ERROR, api,
                    "%s is not recorded; call aclrtRecordEvent first", name);
    if (!(event->flags & ACL_EVENT_TIME_LINE))
        return FAIL(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, api,
                    "%s keeps no time; create it with ACL_EVENT_TIME_LINE", name);
    *ns = aclnn_rt_mark_time(event->mark);
    if (*ns)
        return 0;
    return FAIL(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, api,
                "%s has not been reached yet; call aclrtSynchronizeEvent first", name);
}

aclError aclrtEventElapsedTime(float *ms, aclrtEvent startEvent, aclrtEvent endEvent) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, ms);
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, endEvent);
    HOLD_LOCK;
    int64_t start = 0, end = 0;
    TRY(time_of(__func__, "startEvent", startEvent, &start));
    TRY(time_of(__func__, "endEvent", endEvent, &end));
    *ms = (float)((double)(end - start) / 1e6);
    return 0;
}
