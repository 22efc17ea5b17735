/* aclrtEvent. */
#include "capture.h"
#include "contexts.h"

enum { UNSUPPORTED = ACL_ERROR_RT_FEATURE_NOT_SUPPORT };

/* CANN treats events differently by the function that made them. */
typedef enum { PLAIN_EVENT, FLAGGED_EVENT, EX_EVENT } event_kind;

typedef struct {
    aclnn_mark *mark;
    /* The work that the mark stands for; its first milestone is the recording stream's. */
    progress covers;
    /* If it was recorded in a capture, that one's number. It then has no mark, and covers work of
     * the graph. */
    uint64_t capture;
    bool was_reset;
} record;

typedef struct {
    event_kind kind;
    uint32_t flags;
    record latest;
} host_event;

static int32_t find_event(const char *api, const char *name, aclrtEvent handle,
                          host_event **event) {
    *event = NULL;
    if (!handle)
        return FAIL(ACL_ERROR_INVALID_PARAM, api, "%s is null; create it with aclrtCreateEvent",
                    name);
    return handle_find(ACL_ERROR_RT_INVALID_HANDLE, api, name, EVENT, handle, event);
}

/* For the host to wait for it, or to ask about it. */
static int32_t find_visible_event(const char *api, const char *name, aclrtEvent handle,
                                  host_event **event) {
    TRY(find_event(api, name, handle, event));
    if (capture_numbered((*event)->latest.capture))
        return FAIL(ACL_ERROR_RT_EVENT_CAPTURED, api,
                    "%s was recorded in a capture, so it stands for no running work", name);
    if ((*event)->flags != ACL_EVENT_EXTERNAL)
        return 0;
    return WARN(UNSUPPORTED, "external-event", api,
                "%s has ACL_EVENT_EXTERNAL, so only a stream can wait for it", name);
}

static bool can_hold_a_stream(const host_event *event) {
    return event->flags & (ACL_EVENT_SYNC | ACL_EVENT_EXTERNAL | ACL_EVENT_IPC);
}

static void forget(record *r) {
    if (r->mark)
        aclnn_rt_mark_release(r->mark);
    progress_clear(&r->covers);
    *r = (record){0};
}

static int32_t check_flags(const char *api, event_kind kind, uint32_t flags) {
    const uint32_t known = kind == EX_EVENT ? 0xF | ACL_EVENT_IPC : 0x3F | ACL_EVENT_IPC;
    const uint32_t lone = ACL_EVENT_EXTERNAL | (kind == EX_EVENT ? ACL_EVENT_IPC : 0);
    bool is_one_flag = !(flags & (flags - 1));
    if (flags & known && flags <= known && (is_one_flag || !(flags & lone)))
        return 0;
    return WARN(ACL_ERROR_RT_PARAM_INVALID, "event-flags", api,
                "flag is %#x, which the chip refuses; pass ACL_EVENT_SYNC, ACL_EVENT_TIME_LINE or "
                "both",
                flags);
}

static int32_t create_event(const char *api, aclrtEvent *event, event_kind kind, uint32_t flags) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, api, event);
    TRY(check_flags(api, kind, flags));
    HOLD_LOCK;
    host_context *context;
    TRY(current_context(api, &context));
    host_event *created = calloc(1, sizeof *created);
    void *handle = handle_adopt(api, EVENT, created);
    if (!handle)
        return STATUS_OUT_OF_MEMORY;
    *created = (host_event){.kind = kind, .flags = flags};
    *event = handle;
    return 0;
}

aclError aclrtCreateEvent(aclrtEvent *event) {
    return create_event(__func__, event, PLAIN_EVENT, ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE);
}

aclError aclrtCreateEventWithFlag(aclrtEvent *event, uint32_t flag) {
    return create_event(__func__, event, FLAGGED_EVENT, flag);
}

aclError aclrtCreateEventExWithFlag(aclrtEvent *event, uint32_t flag) {
    return create_event(__func__, event, EX_EVENT, flag);
}

aclError aclrtDestroyEvent(aclrtEvent event) {
    HOLD_LOCK;
    host_event *found;
    TRY(find_event(__func__, "event", event, &found));
    handle_close(event, "was already destroyed; destroy an event once, after its last use");
    forget(&found->latest);
    free(found);
    return 0;
}

static int32_t check_capturable_event(const char *api, const host_event *event) {
    if (event->kind == EX_EVENT)
        return 0;
    return FAIL(UNSUPPORTED, api, "a capture takes only events from aclrtCreateEventExWithFlag");
}

static int32_t record_in_capture(const char *api, host_event *event, const host_stream *stream) {
    TRY(check_capturable_event(api, event));
    forget(&event->latest);
    event->latest.capture = stream->capture->number;
    progress_merge(&event->latest.covers, &stream->follows_in_capture);
    return 0;
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
    host_event *found;
    record made = {0};
    aclnn_stream *queue;
    {
        HOLD_LOCK;
        host_stream *recorder;
        TRY(find_event(__func__, "event", event, &found));
        TRY(stream_for_work(__func__, stream, &recorder));
        if (recorder->capture)
            return record_in_capture(__func__, found, recorder);
        progress_add_stream(&made.covers, recorder);
        aclnn_rt_stream_retain(queue = recorder->queue);
    }
    int32_t status = made.covers.is_incomplete
                         ? FAIL_FOR_MEMORY(__func__)
                         : report(aclnn_rt_mark_new(__func__, queue, &made.mark));
    aclnn_rt_stream_release(queue);
    HOLD_LOCK;
    if (!status)
        status = find_event(__func__, "event", event, &found);
    forget(status ? &made : &found->latest);
    if (!status)
        found->latest = made;
    return status;
}

/* A wait is bound to a record when it is queued, so all that a reset can clear is the time. */
aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
    HOLD_LOCK;
    host_event *found;
    host_stream *resetting;
    TRY(find_event(__func__, "event", event, &found));
    TRY(stream_for_work(__func__, stream, &resetting));
    if (found->kind == EX_EVENT || !can_hold_a_stream(found))
        TRY(WARN(UNSUPPORTED, "event-reset", __func__,
                 "the chip resets only events from aclrtCreateEventWithFlag with ACL_EVENT_SYNC; "
                 "just record this one again"));
    found->latest.was_reset = true;
    return 0;
}

static int32_t wait_in_capture(const char *api, const host_event *event, host_stream *stream) {
    graph *g = capture_numbered(event->latest.capture);
    if (g) {
        TRY(check_capturable(ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT, api, stream));
        return join_capture(api, g, stream, &event->latest.covers);
    }
    TRY(check_capturable_event(api, event));
    if (!event->latest.mark)
        return 0;
    return FAIL(ACL_ERROR_RT_CAPTURE_DEPENDENCY, api,
                "event was recorded outside the capture of %s, so no replay could wait for it",
                stream->name);
}

static int32_t check_awaitable(const char *api, const host_event *event) {
    if (!can_hold_a_stream(event))
        return FAIL(UNSUPPORTED, api,
                    "event was created with flags %#x; add ACL_EVENT_SYNC so that a stream can "
                    "wait for it",
                    event->flags);
    if (event->kind != PLAIN_EVENT || event->latest.mark)
        return 0;
    return WARN(ACL_ERROR_RT_PARAM_INVALID, "unrecorded-event", api,
                "event was never recorded; call aclrtRecordEvent first, or create it with "
                "aclrtCreateEventExWithFlag");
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
        TRY(check_awaitable(__func__, found));
        if (waiting->capture || capture_numbered(found->latest.capture))
            return wait_in_capture(__func__, found, waiting);
        if (!found->latest.mark)
            return 0;
        progress_merge(&waiting->follows, &found->latest.covers);
        aclnn_rt_mark_retain(mark = found->latest.mark);
        aclnn_rt_stream_retain(queue = waiting->queue);
    }
    int32_t status = report(aclnn_rt_stream_await(__func__, queue, mark));
    aclnn_rt_mark_release(mark);
    aclnn_rt_stream_release(queue);
    return status;
}

static int32_t wait_for_event(const char *api, aclrtEvent event, int32_t timeout_ms, bool is_query,
                              bool *reached) {
    progress seen = {0};
    aclnn_mark *mark;
    aclnn_stream *queue;
    {
        HOLD_LOCK;
        host_event *found;
        TRY(find_visible_event(api, "event", event, &found));
        /* With no record there is nothing to wait for, but only an Ex event says "complete". */
        *reached = !is_query || found->kind == EX_EVENT;
        if (!found->latest.mark)
            return 0;
        progress_merge(&seen, &found->latest.covers);
        aclnn_rt_mark_retain(mark = found->latest.mark);
        queue = found->latest.covers.milestones[0].stream->queue;
    }
    *reached = aclnn_rt_mark_wait(mark, timeout_ms);
    int32_t fault = *reached && !is_query ? take_fault(api, queue) : 0;
    aclnn_rt_mark_release(mark);
    int32_t misuse = finish_waiting(api, &seen, *reached);
    return fault ? fault : misuse;
}

static int32_t synchronize_event(const char *api, aclrtEvent event, int32_t timeout_ms) {
    bool reached;
    TRY(check_timeout(api, timeout_ms));
    TRY(wait_for_event(api, event, timeout_ms, false, &reached));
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
    TRY(wait_for_event(__func__, event, 0, true, &reached));
    *status = reached ? ACL_EVENT_RECORDED_STATUS_COMPLETE : ACL_EVENT_RECORDED_STATUS_NOT_READY;
    return 0;
}

static int32_t time_of(const char *api, const char *name, aclrtEvent handle, int64_t *ns) {
    host_event *event;
    TRY(find_visible_event(api, name, handle, &event));
    if (!event->latest.mark || event->latest.was_reset)
        return FAIL(ACL_ERROR_RT_INTERNAL_ERROR, api,
                    "%s is not recorded; call aclrtRecordEvent first", name);
    if (!(event->flags & ACL_EVENT_TIME_LINE))
        return FAIL(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, api,
                    "%s keeps no time; create it with ACL_EVENT_TIME_LINE", name);
    *ns = aclnn_rt_mark_time(event->latest.mark);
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
