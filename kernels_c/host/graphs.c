/* aclmdlRI: capturing a stream's work, and replaying it. */
#include "capture.h"
#include "claims.h"
#include "contexts.h"
#include "waits.h"

enum { INVALID = ACL_ERROR_RT_PARAM_INVALID };

static int32_t check_mode(const char *api, aclmdlRICaptureMode mode) {
    if ((unsigned)mode <= ACL_MODEL_RI_CAPTURE_MODE_RELAXED)
        return 0;
    return FAIL(INVALID, api, "mode is %d; expected an aclmdlRICaptureMode", mode);
}

aclError aclmdlRICaptureBegin(aclrtStream stream, aclmdlRICaptureMode mode) {
    TRY(check_mode(__func__, mode));
    HOLD_LOCK;
    host_stream *found;
    TRY(stream_for_work(__func__, stream, &found));
    TRY(check_capturable(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, __func__, found));
    TRY(check_not_capturing(__func__, found));
    return begin_capture(__func__, found, mode);
}

aclError aclmdlRICaptureGetInfo(aclrtStream stream, aclmdlRICaptureStatus *status,
                                aclmdlRI *modelRI) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, status);
    HOLD_LOCK;
    host_stream *found;
    TRY(find_stream(__func__, stream, &found));
    graph *g = found->capture;
    *status = !g              ? ACL_MODEL_RI_CAPTURE_STATUS_NONE
              : g->spoiled_by ? ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED
                              : ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE;
    if (modelRI)
        *modelRI = g ? g->handle : NULL;
    return 0;
}

aclError aclmdlRICaptureThreadExchangeMode(aclmdlRICaptureMode *mode) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, mode);
    TRY(check_mode(__func__, *mode));
    *mode = exchange_thread_mode(*mode);
    return 0;
}

static int32_t check_may_end(const char *api, const host_stream *stream) {
    const graph *g = stream->capture;
    if (!g)
        return FAIL(ACL_ERROR_RT_STREAM_NOT_CAPTURED, api,
                    "%s is not being captured; call aclmdlRICaptureBegin first", stream->name);
    if (g->origin != stream)
        return FAIL(ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED, api,
                    "the capture began on %s, not on %s; end it there", g->origin->name,
                    stream->name);
    if (g->mode != ACL_MODEL_RI_CAPTURE_MODE_RELAXED && !pthread_equal(g->thread, pthread_self()))
        return FAIL(ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD, api,
                    "another thread began the capture; end it there, or begin it with "
                    "ACL_MODEL_RI_CAPTURE_MODE_RELAXED");
    return 0;
}

static int32_t check_complete(const char *api, const graph *g) {
    if (g->spoiled_by)
        return FAIL(ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED, api,
                    "%s failed during the capture, so there is no graph", g->spoiled_by);
    for (int i = 0; i < g->members.count; i++) {
        milestone last = g->members.milestones[i];
        if (progress_of(&g->origin->follows_in_capture, last.stream) < last.serial)
            return FAIL(ACL_ERROR_RT_STREAM_UNJOINED, api,
                        "%s has captured work that %s does not wait for; join them with an event",
                        last.stream->name, g->origin->name);
    }
    return 0;
}

aclError aclmdlRICaptureEnd(aclrtStream stream, aclmdlRI *modelRI) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, modelRI);
    HOLD_LOCK;
    host_stream *found;
    TRY(stream_for_work(__func__, stream, &found));
    TRY(check_may_end(__func__, found));
    graph *g = found->capture;
    int32_t status = check_complete(__func__, g);
    end_capture(g);
    *modelRI = status ? NULL : g->handle;
    if (status)
        discard_capture(g);
    return status;
}

static int32_t find_graph(const char *api, aclmdlRI modelRI, graph **found) {
    *found = NULL;
    REQUIRE(ACL_ERROR_INVALID_PARAM, api, modelRI);
    TRY(handle_find(ACL_ERROR_RT_INVALID_HANDLE, api, "modelRI", GRAPH, modelRI, found));
    if (!capture_numbered((*found)->number))
        return 0;
    return FAIL(ACL_ERROR_RT_STREAM_CAPTURED, api,
                "modelRI is still being captured; call aclmdlRICaptureEnd first");
}

static int32_t check_still_there(const char *api, const recording *work, const use *u) {
    TRY(check_not_reset(INVALID, api, u->name, u->block));
    TRY(check_mapped(INVALID, api, u));
    if (!u->block->is_freed)
        return 0;
    return WARN(INVALID, "freed-in-graph", api,
                "%s of the captured %s is in a block of %zu bytes that has been freed; keep it "
                "until the graph is destroyed, or capture again",
                u->name, work->api, u->block->size);
}

/* What it adds to `unordered` must be enforced even if it fails. */
static int32_t claim_replay(const char *api, graph *g, host_stream *stream, progress *unordered) {
    TRY(check_not_capturing(api, stream));
    if (stream->device != g->device)
        return FAIL(ACL_ERROR_RT_MODEL_CONTEXT, api,
                    "modelRI was captured on device %d, and stream is on device %d", g->device,
                    stream->device);
    for (const recording *work = g->first; work; work = work->next)
        for (int i = 0; i < work->use_count; i++)
            TRY(check_still_there(api, work, &work->uses[i]));
    for (const recording *work = g->first; work; work = work->next) {
        progress earlier = {0};
        TRY(claim_uses(INVALID, work->api, stream, work->uses, work->use_count, &earlier));
        progress_merge(unordered, &earlier);
        progress_clear(&earlier);
    }
    progress_add(&g->replays, stream, stream->issued);
    return 0;
}

aclError aclmdlRIExecuteAsync(aclmdlRI modelRI, aclrtStream stream) {
    graph *g;
    aclnn_stream *queue;
    progress unordered = {0};
    int32_t refusal;
    {
        HOLD_LOCK;
        host_stream *found;
        TRY(find_graph(__func__, modelRI, &g));
        TRY(stream_for_work(__func__, stream, &found));
        refusal = claim_replay(__func__, g, found, &unordered);
        g->references++;
        aclnn_rt_stream_retain(queue = found->queue);
    }
    int32_t status = enforce_order(__func__, &unordered, queue);
    for (const recording *work = g->first; work && !refusal && !status; work = work->next)
        status = work->submit(work, queue);
    aclnn_rt_stream_release(queue);
    HOLD_LOCK;
    release_graph(g);
    return refusal ? refusal : status;
}

aclError aclmdlRIDestroy(aclmdlRI modelRI) {
    graph *g;
    progress running = {0};
    {
        HOLD_LOCK;
        TRY(find_graph(__func__, modelRI, &g));
        handle_close(modelRI, "was already destroyed; destroy a graph once, after its last replay");
        for (int i = 0; i < g->replays.count; i++)
            if (!is_ordered(g->replays.milestones[i], NULL))
                progress_add(&running, g->replays.milestones[i].stream, 0);
    }
    /* The graph may be all that keeps a freed block. */
    TRY(enforce_order(__func__, &running, NULL));
    HOLD_LOCK;
    release_graph(g);
    return 0;
}
