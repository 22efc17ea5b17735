/* Vector clocks over streams. */
#include "memory.h"

void stream_release(host_stream *stream) {
    if (--stream->references)
        return;
    aclnn_rt_stream_release(stream->queue);
    free(stream);
}

static milestone *milestone_of(const progress *known, const host_stream *stream) {
    for (int i = 0; i < known->count; i++)
        if (known->milestones[i].stream == stream)
            return &known->milestones[i];
    return NULL;
}

void progress_add(progress *to, host_stream *stream, uint64_t serial) {
    milestone *known = milestone_of(to, stream);
    if (known) {
        known->serial = serial > known->serial ? serial : known->serial;
        return;
    }
    milestone *grown = realloc(to->milestones, (size_t)(to->count + 1) * sizeof *grown);
    if (!grown) {
        to->is_incomplete = true;
        return;
    }
    to->milestones = grown;
    grown[to->count++] = (milestone){stream, serial};
    stream->references++;
}

/* What the host has waited for precedes everything, so no clock needs to keep it. */
static void drop_synchronized(progress *known) {
    for (int i = known->count - 1; i >= 0; i--)
        if (is_ordered(known->milestones[i], NULL)) {
            stream_release(known->milestones[i].stream);
            known->milestones[i] = known->milestones[--known->count];
        }
}

void progress_merge(progress *to, const progress *from) {
    for (int i = 0; i < from->count; i++)
        progress_add(to, from->milestones[i].stream, from->milestones[i].serial);
}

void progress_add_stream(progress *to, host_stream *stream) {
    drop_synchronized(&stream->follows);
    progress_add(to, stream, stream->issued);
    progress_merge(to, &stream->follows);
}

void progress_clear(progress *cleared) {
    for (int i = 0; i < cleared->count; i++)
        stream_release(cleared->milestones[i].stream);
    free(cleared->milestones);
    *cleared = (progress){0};
}

bool is_ordered(milestone earlier, const host_stream *stream) {
    if (earlier.serial <= earlier.stream->synchronized || earlier.stream == stream)
        return true;
    const milestone *followed = stream ? milestone_of(&stream->follows, earlier.stream) : NULL;
    return followed && followed->serial >= earlier.serial;
}

int32_t finish_waiting(const char *api, progress *seen, bool waited) {
    HOLD_LOCK;
    for (int i = 0; waited && i < seen->count; i++)
        if (!is_ordered(seen->milestones[i], NULL))
            seen->milestones[i].stream->synchronized = seen->milestones[i].serial;
    progress_clear(seen);
    return waited ? check_finished_uploads(api) : 0;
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
