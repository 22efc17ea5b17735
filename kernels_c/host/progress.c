#include "progress.h"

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

uint64_t progress_of(const progress *known, const host_stream *stream) {
    const milestone *found = milestone_of(known, stream);
    return found ? found->serial : 0;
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
