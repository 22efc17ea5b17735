/* Streams, and what the program has proved about the order of their work. All of this needs the
 * lock.
 *
 * The checks go by that proof, not by how far a stream really got, so a race is reported on every
 * run, however small the tensors. */
#pragma once
#include <sys/queue.h>

#include "host.h"

typedef struct host_stream host_stream;

typedef struct {
    host_stream *stream;
    uint64_t serial;
} milestone;

/* A vector clock: for some streams, the work up to a serial. It holds references to them. */
typedef struct {
    milestone *milestones;
    int count;
    bool is_incomplete; /* for lack of memory */
} progress;

struct host_stream {
    aclnn_stream *queue;
    void *handle;
    const struct host_context *context;
    int32_t device;
    LIST_ENTRY(host_stream) among_open;
    int references;
    char name[24]; /* for messages */
    /* Serials of the latest work submitted, and of the latest that the host has waited for. */
    uint64_t issued, synchronized;
    /* Other streams' work that this one has waited for. */
    progress follows;
    /* The graph that takes this stream's work for now, and the work in it that this one follows. */
    struct graph *capture;
    progress follows_in_capture;
    bool stops_on_failure;
    bool is_abandoned; /* destroyed by force, with no wait */
};

void stream_release(host_stream *stream);
/* 0 if the clock does not know the stream. */
uint64_t progress_of(const progress *known, const host_stream *stream);
void progress_add(progress *to, host_stream *stream, uint64_t serial);
void progress_merge(progress *to, const progress *from);
/* Adds all that has been submitted to `stream`, and all that it follows. */
void progress_add_stream(progress *to, host_stream *stream);
void progress_clear(progress *cleared);

/* Whether `earlier` is sure to end before new work on `stream`, or on the host if that is NULL. */
static inline bool is_ordered(milestone earlier, const host_stream *stream) {
    return earlier.serial <= earlier.stream->synchronized || earlier.stream == stream ||
           (stream && progress_of(&stream->follows, earlier.stream) >= earlier.serial);
}
