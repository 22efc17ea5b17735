/* Races: work that touches the same bytes as pending work, with nothing to order the two. */
#include "memory.h"

/* Past this many in one block, a stream's oldest uses blur into one. */
enum { EXACT_USES = 64 };

struct pending_use {
    use use;
    milestone when;
    const char *api;
    bool is_blurred;
};

/* The first and last bytes of a view are touched, whatever gaps lie between. */
static bool holds_an_end_of(const use *dense, const use *other) {
    return !dense->has_gaps && (other->low >= dense->low || other->high <= dense->high);
}

/* Views with gaps may interleave without sharing a byte. Those are ordered, but not reported. */
static bool surely_races(const pending_use *earlier, const use *u) {
    const use *e = &earlier->use;
    return !earlier->is_blurred && !earlier->when.stream->is_abandoned &&
           (e->low == u->low || holds_an_end_of(e, u) || holds_an_end_of(u, e));
}

static void remove_use(block *b, int index) {
    stream_release(b->pending[index].when.stream);
    memmove(&b->pending[index], &b->pending[index + 1],
            (size_t)(--b->pending_count - index) * sizeof *b->pending);
}

static void drop_finished(block *b) {
    for (int i = b->pending_count - 1; i >= 0; i--)
        if (is_ordered(b->pending[i].when, NULL))
            remove_use(b, i);
}

void forget_uses(block *b) {
    while (b->pending_count)
        remove_use(b, b->pending_count - 1);
    free(b->pending);
    b->pending = NULL;
}

static const char *verb(const use *u) {
    return u->writes ? "writes" : "reads";
}

static int32_t report_race(int32_t status, const char *api, const host_stream *stream, const use *u,
                           const pending_use *earlier) {
    const char *other = earlier->when.stream->name;
    if (!u->name)
        return WARN(status, "free-in-use", api,
                    "this block of %zu bytes is %s of %s, which is still pending on %s; call "
                    "aclrtSynchronizeStream before freeing it",
                    u->block->size, earlier->use.name, earlier->api, other);
    if (u->is_workspace && earlier->use.is_workspace)
        return FAIL(status, api,
                    "workspace, on %s, is also the workspace of %s, which is still "
                    "pending on %s; give each stream its own, or join them with an event",
                    stream->name, earlier->api, other);
    return WARN(status, "unsynchronized", api,
                "this call %s %s (%" PRId64
                " bytes) on %s, while %s, still pending on %s, %s the same memory as its %s; %s",
                verb(u), u->name, u->high - u->low, stream ? stream->name : "the host",
                earlier->api, other, verb(&earlier->use), earlier->use.name,
                stream ? "join the streams with aclrtRecordEvent and aclrtStreamWaitEvent"
                       : "call aclrtSynchronizeStream first");
}

static int32_t check_use(int32_t status, const char *api, const host_stream *stream, const use *u,
                         progress *unordered) {
    block *b = u->block;
    drop_finished(b);
    for (int i = b->pending_count - 1; i >= 0; i--) {
        const pending_use *earlier = &b->pending[i];
        if (!(u->writes || earlier->use.writes) || !meet(u, &earlier->use) ||
            is_ordered(earlier->when, stream))
            continue;
        if (surely_races(earlier, u))
            TRY(report_race(status, api, stream, u, earlier));
        progress_add(unordered, earlier->when.stream, earlier->when.serial);
    }
    return 0;
}

static void blur_oldest(block *b, const host_stream *stream) {
    pending_use *oldest = NULL;
    for (int i = 0; i < b->pending_count; i++) {
        pending_use *next = &b->pending[i];
        if (next->when.stream != stream)
            continue;
        if (!oldest) {
            oldest = next;
            continue;
        }
        oldest->use.low = next->use.low < oldest->use.low ? next->use.low : oldest->use.low;
        oldest->use.high = next->use.high > oldest->use.high ? next->use.high : oldest->use.high;
        oldest->use.writes |= next->use.writes;
        if (next->when.serial > oldest->when.serial)
            oldest->when = next->when;
        oldest->is_blurred = true;
        remove_use(b, i);
        return;
    }
}

static bool repeats(const pending_use *earlier, const host_stream *stream, const use *u) {
    const use *e = &earlier->use;
    return earlier->when.stream == stream && e->low == u->low && e->high == u->high &&
           e->writes == u->writes && e->has_gaps == u->has_gaps && !earlier->is_blurred;
}

static bool add_use(const char *api, host_stream *stream, const use *u) {
    block *b = u->block;
    pending_use added = {*u, {stream, stream->issued}, api, false};
    for (int i = 0; i < b->pending_count; i++)
        if (repeats(&b->pending[i], stream, u)) {
            b->pending[i] = added;
            return true;
        }
    if (b->pending_count >= EXACT_USES)
        blur_oldest(b, stream);
    pending_use *grown = realloc(b->pending, (size_t)(b->pending_count + 1) * sizeof *grown);
    if (!grown)
        return false;
    b->pending = grown;
    grown[b->pending_count++] = added;
    stream->references++;
    return true;
}

int32_t claim_uses(int32_t status, const char *api, host_stream *stream, const use *uses, int count,
                   progress *unordered) {
    int32_t failure = 0;
    for (int i = 0; i < count && !failure; i++)
        failure = check_use(status, api, stream, &uses[i], unordered);
    if (stream && !failure)
        stream->issued++;
    for (int i = 0; i < count && !failure; i++) {
        if (uses[i].writes && uses[i].block->is_pinned)
            unwatch_uploads(&uses[i]);
        if (stream && !add_use(api, stream, &uses[i]))
            failure = FAIL_FOR_MEMORY(api);
    }
    if (failure)
        progress_clear(unordered);
    return failure;
}

int32_t claim_for_free(const char *api, block *b, progress *unordered) {
    const use everything = {.block = b, .high = INT64_MAX, .writes = true};
    return claim_uses(ACL_ERROR_RT_PARAM_INVALID, api, NULL, &everything, 1, unordered);
}

bool has_pending_write(const use *u) {
    for (int i = 0; i < u->block->pending_count; i++) {
        const pending_use *earlier = &u->block->pending[i];
        if (earlier->use.writes && meet(u, &earlier->use) && !is_ordered(earlier->when, NULL))
            return true;
    }
    return false;
}
