#include "capture.h"

#include "claims.h"

static LIST_HEAD(, graph) captures;
static _Thread_local aclmdlRICaptureMode thread_mode = ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;

aclmdlRICaptureMode exchange_thread_mode(aclmdlRICaptureMode mode) {
    aclmdlRICaptureMode earlier = thread_mode;
    thread_mode = mode;
    return earlier;
}

int32_t check_not_capturing(const char *api, const host_stream *stream) {
    if (!stream->capture)
        return 0;
    return FAIL(ACL_ERROR_RT_STREAM_CAPTURED, api,
                "%s is being captured, so its work does not run; call aclmdlRICaptureEnd first",
                stream->name);
}

int32_t check_capture_modes(const char *api, const char *deed) {
    for (graph *g = LIST_FIRST(&captures); g; g = LIST_NEXT(g, among_captures)) {
        /* The laxer of the two counts. */
        aclmdlRICaptureMode mode = g->mode > thread_mode ? g->mode : thread_mode;
        if (mode == ACL_MODEL_RI_CAPTURE_MODE_RELAXED ||
            (mode != ACL_MODEL_RI_CAPTURE_MODE_GLOBAL && !pthread_equal(g->thread, pthread_self())))
            continue;
        g->spoiled_by = api;
        return FAIL(ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT, api,
                    "%s is being captured, and a replay would not repeat %s; do it outside the "
                    "capture, or on the stream with device or pinned memory",
                    g->origin->name, deed);
    }
    return 0;
}

int32_t join_capture(const char *api, graph *g, host_stream *stream, const progress *earlier) {
    if (stream->capture && stream->capture != g)
        return FAIL(ACL_ERROR_STREAM_CAPTURE_CONFLICT, api,
                    "%s and the event belong to different captures", stream->name);
    progress_add(&g->members, stream, 0);
    if (g->members.is_incomplete)
        return FAIL_FOR_MEMORY(api);
    stream->capture = g;
    progress_merge(&stream->follows_in_capture, earlier);
    return 0;
}

int32_t begin_capture(const char *api, host_stream *stream, aclmdlRICaptureMode mode) {
    static uint64_t numbered;
    graph *g = malloc(sizeof *g);
    if (!g)
        return FAIL_FOR_MEMORY(api);
    *g = (graph){.end = &g->first,
                 .references = 1,
                 .device = stream->device,
                 .number = ++numbered,
                 .origin = stream,
                 .mode = mode,
                 .thread = pthread_self()};
    if (!(g->handle = handle_adopt(api, GRAPH, g)))
        return STATUS_OUT_OF_MEMORY;
    int32_t status = join_capture(api, g, stream, &(progress){0});
    if (status)
        discard_capture(g);
    else
        LIST_INSERT_HEAD(&captures, g, among_captures);
    return status;
}

void end_capture(graph *g) {
    for (int i = 0; i < g->members.count; i++) {
        host_stream *member = g->members.milestones[i].stream;
        member->capture = NULL;
        progress_clear(&member->follows_in_capture);
    }
    progress_clear(&g->members);
    LIST_REMOVE(g, among_captures);
}

graph *capture_numbered(uint64_t number) {
    graph *g = LIST_FIRST(&captures);
    while (g && g->number != number)
        g = LIST_NEXT(g, among_captures);
    return g;
}

static void discard(recording *work) {
    for (int i = 0; i < work->use_count; i++)
        release_block(work->uses[i].block);
    if (work->release)
        work->release(work);
    free(work->uses);
    free(work);
}

void release_graph(graph *g) {
    if (--g->references)
        return;
    for (recording *work = g->first, *next; work; work = next) {
        next = work->next;
        discard(work);
    }
    progress_clear(&g->replays);
    free(g);
}

void discard_capture(graph *g) {
    handle_close(g->handle, "belongs to a capture that failed; capture again");
    release_graph(g);
}

int32_t capture_work(const char *api, host_stream *stream, recording *work, const use *uses,
                     int count) {
    graph *g = stream->capture;
    if (!work || !(work->uses = calloc((size_t)count + 1, sizeof *uses))) {
        if (work)
            discard(work);
        g->spoiled_by = api;
        return FAIL_FOR_MEMORY(api);
    }
    work->api = api;
    for (; work->use_count < count; work->use_count++)
        (work->uses[work->use_count] = uses[work->use_count]).block->holders++;
    *g->end = work;
    g->end = &work->next;
    uint64_t serial = progress_of(&g->members, stream) + 1;
    progress_add(&g->members, stream, serial);
    progress_add(&stream->follows_in_capture, stream, serial);
    return 0;
}
