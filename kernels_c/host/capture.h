/* Graphs: work that a stream stored instead of running it. This needs the lock.
 *
 * A graph is a list. Streams that join a capture add to the same one, since the order of the calls
 * is an order that all their events allow. */
#pragma once
#include "blocks.h"
#include "progress.h"

/* The head of a malloc'ed piece of work, whose maker sets the two functions. */
typedef struct recording {
    /* Without the lock. */
    int32_t (*submit)(const struct recording *, aclnn_stream *queue);
    void (*release)(struct recording *); /* of what it holds; may be NULL */
    struct recording *next;
    const char *api;
    use *uses;
    int use_count;
} recording;

typedef struct graph {
    recording *first, **end;
    int references;
    int32_t device;
    progress replays;
    /* The rest matters until the capture ends. */
    LIST_ENTRY(graph) among_captures;
    uint64_t number;
    aclmdlRI handle;
    host_stream *origin;
    progress members; /* with how much work each gave */
    aclmdlRICaptureMode mode;
    pthread_t thread;
    const char *spoiled_by;
} graph;

int32_t begin_capture(const char *api, host_stream *stream, aclmdlRICaptureMode mode);
/* Returns the streams to their ordinary work. */
void end_capture(graph *g);
void release_graph(graph *g);
/* For a capture that ended without a graph. */
void discard_capture(graph *g);
/* NULL once that capture has ended. */
graph *capture_numbered(uint64_t number);

/* Takes `work`, which is NULL without memory, even if it fails. */
int32_t capture_work(const char *api, host_stream *stream, recording *work, const use *uses,
                     int count);
/* Makes `stream` part of the capture, after the work in `earlier`. */
int32_t join_capture(const char *api, graph *g, host_stream *stream, const progress *earlier);

int32_t check_not_capturing(const char *api, const host_stream *stream);
/* Returns the mode that this thread had. */
aclmdlRICaptureMode exchange_thread_mode(aclmdlRICaptureMode mode);
/* For a call that acts at once. It fails, and spoils the capture, if one's mode forbids that. */
int32_t check_capture_modes(const char *api, const char *deed);
