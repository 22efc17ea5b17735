/* The runtime cannot see host code write to a pinned buffer. So it takes a fingerprint when a copy
 * from one is queued, and another when the host has waited for that copy. */
#include "uploads.h"

enum { WATCHED_UPLOADS = 64 };

typedef struct {
    use source;
    milestone when;
    const char *api;
    uint64_t fingerprint;
} upload;

static upload uploads[WATCHED_UPLOADS];
static int count;

static uint64_t fingerprint_of(const use *source) {
    int64_t size = source->high - source->low;
    return hash_bytes(source->block->pages.start + source->low,
                      size < WATCHED_BYTES ? (size_t)size : WATCHED_BYTES);
}

static void drop(int index) {
    stream_release(uploads[index].when.stream);
    memmove(&uploads[index], &uploads[index + 1], (size_t)(--count - index) * sizeof *uploads);
}

static int32_t check_and_drop(const char *api, int index) {
    const upload *u = &uploads[index];
    int32_t status = 0;
    if (fingerprint_of(&u->source) != u->fingerprint)
        status = WARN(ACL_ERROR_RT_PARAM_INVALID, "pinned-reuse", api,
                      "the host changed the %" PRId64
                      " pinned bytes that are src of %s, while that copy "
                      "was pending on %s; synchronize before reusing the buffer",
                      u->source.high - u->source.low, u->api, u->when.stream->name);
    drop(index);
    return status;
}

static bool touches(const upload *u, const use *other) {
    return u->source.block == other->block && meet(&u->source, other);
}

int32_t check_repeated_upload(const char *api, const use *source) {
    for (int i = count - 1; i >= 0; i--)
        if (touches(&uploads[i], source))
            TRY(check_and_drop(api, i));
    return 0;
}

void watch_upload(const char *api, host_stream *stream, const use *source) {
    if (count == WATCHED_UPLOADS)
        drop(0);
    uploads[count++] = (upload){*source, {stream, stream->issued}, api, fingerprint_of(source)};
    stream->references++;
}

void unwatch_uploads(const use *changed) {
    for (int i = count - 1; i >= 0; i--)
        if (touches(&uploads[i], changed))
            drop(i);
}

int32_t check_finished_uploads(const char *api) {
    int32_t status = 0;
    for (int i = count - 1; i >= 0; i--)
        if (uploads[i].when.stream->is_abandoned)
            drop(i);
        else if (is_ordered(uploads[i].when, NULL) && check_and_drop(api, i))
            status = ACL_ERROR_RT_PARAM_INVALID;
    return status;
}
