#include "hazards.h"

/* Past this many in one block, a stream's oldest uses blur into one. */
enum { EXACT_USES = 256 };

typedef struct {
    int64_t low, high;
    uint64_t serial;
    const char *api, *name;
    bool writes, has_gaps, is_workspace;
} past_use;

/* One stream's uses of one block, as a ring. Work on the same stream never has to read it. */
typedef struct lane {
    struct lane *next;
    host_stream *stream;
    past_use blurred, *ring;
    size_t count, capacity; /* all that were added, and a power of two */
} lane;

static past_use *newest(const lane *l, size_t age) {
    return &l->ring[(l->count - 1 - age) & (l->capacity - 1)];
}

/* NULL once the uses are old enough to precede new work on `stream`. */
static const past_use *unordered_use(const lane *l, size_t age, const host_stream *stream) {
    size_t exact = l->count < l->capacity ? l->count : l->capacity;
    const past_use *earlier = age < exact ? newest(l, age) : &l->blurred;
    return age > exact || is_ordered((milestone){l->stream, earlier->serial}, stream) ? NULL
                                                                                      : earlier;
}

static bool collides(const past_use *earlier, const use *u) {
    return (u->writes || earlier->writes) && u->low < earlier->high && earlier->low < u->high;
}

/* Views with gaps may interleave without sharing a byte. Those are ordered, but not reported. The
 * first and last bytes of a view are touched, though, whatever gaps lie between. */
static bool surely_meet(const past_use *e, const use *u) {
    return e->low == u->low || (!e->has_gaps && (u->low >= e->low || u->high <= e->high)) ||
           (!u->has_gaps && (e->low >= u->low || e->high <= u->high));
}

static void remove_lane(lane **link) {
    lane *l = *link;
    *link = l->next;
    stream_release(l->stream);
    free(l->ring);
    free(l);
}

void forget_pending(block *b) {
    while (b->lanes)
        remove_lane(&b->lanes);
}

static const char *verb(bool writes) {
    return writes ? "writes" : "reads";
}

static int32_t report_race(int32_t status, const char *api, const host_stream *stream, const use *u,
                           const past_use *earlier, const char *other) {
    size_t size = (size_t)(u->high - u->low);
    if (!u->name)
        return WARN(status, "free-in-use", api,
                    "this block of %zu bytes is %s of %s, which is still pending on %s; call "
                    "aclrtSynchronizeStream before freeing it",
                    size < u->block->size ? size : u->block->size, earlier->name, earlier->api,
                    other);
    if (u->is_workspace && earlier->is_workspace)
        return FAIL(status, api,
                    "workspace, on %s, is also the workspace of %s, which is still "
                    "pending on %s; give each stream its own, or join them with an event",
                    stream->name, earlier->api, other);
    return WARN(status, "unsynchronized", api,
                "this call %s %s (%zu bytes) on %s, while %s, still pending on %s, %s the same "
                "memory as its %s; %s",
                verb(u->writes), u->name, size, stream ? stream->name : "the host", earlier->api,
                other, verb(earlier->writes), earlier->name,
                stream ? "join the streams with aclrtRecordEvent and aclrtStreamWaitEvent"
                       : "call aclrtSynchronizeStream first");
}

static int32_t check_lane(int32_t status, const char *api, const host_stream *stream, const use *u,
                          const lane *l, conflicts *found) {
    const past_use *earlier;
    for (size_t age = 0; (earlier = unordered_use(l, age, stream)); age++) {
        if (!collides(earlier, u))
            continue;
        bool is_blurred = earlier == &l->blurred;
        bool is_race = !is_blurred && !l->stream->is_abandoned && surely_meet(earlier, u);
        if (is_race)
            TRY(report_race(status, api, stream, u, earlier, l->stream->name));
        progress_add(found->unordered, l->stream, earlier->serial);
        if (is_race || is_blurred)
            progress_add(&found->settled, l->stream, earlier->serial);
    }
    return 0;
}

int32_t check_races(int32_t status, const char *api, const host_stream *stream, const use *u,
                    conflicts *found) {
    for (lane **link = &u->block->lanes; *link;) {
        lane *l = *link;
        if (l->stream != stream && !unordered_use(l, 0, NULL)) {
            remove_lane(link);
            continue;
        }
        if (l->stream != stream)
            TRY(check_lane(status, api, stream, u, l, found));
        link = &l->next;
    }
    return 0;
}

static lane *lane_of(block *b, host_stream *stream) {
    lane *l = b->lanes;
    while (l && l->stream != stream)
        l = l->next;
    if (!l && (l = malloc(sizeof *l))) {
        *l = (lane){.next = b->lanes, .stream = stream};
        b->lanes = l;
        stream->references++;
    }
    return l;
}

static void blur(lane *l, const past_use *oldest) {
    past_use *all = &l->blurred;
    if (all->serial <= l->stream->synchronized)
        *all = *oldest;
    all->low = oldest->low < all->low ? oldest->low : all->low;
    all->high = oldest->high > all->high ? oldest->high : all->high;
    all->writes |= oldest->writes;
    all->serial = oldest->serial;
}

static bool make_room(lane *l) {
    if (!unordered_use(l, 0, NULL))
        l->count = 0;
    if (l->count < l->capacity)
        return true;
    if (l->capacity == EXACT_USES) {
        blur(l, newest(l, EXACT_USES - 1));
        return true;
    }
    size_t larger = l->capacity ? 2 * l->capacity : 2;
    past_use *grown = realloc(l->ring, larger * sizeof *grown);
    if (grown) {
        l->ring = grown;
        l->capacity = larger;
    }
    return grown;
}

bool note_pending(const char *api, host_stream *stream, const use *u) {
    lane *l = lane_of(u->block, stream);
    if (!l || !make_room(l))
        return false;
    l->count++;
    *newest(l, 0) = (past_use){u->low,  u->high,   stream->issued, api,
                               u->name, u->writes, u->has_gaps,    u->is_workspace};
    return true;
}

bool has_pending_conflict(const use *u) {
    const past_use *earlier;
    for (const lane *l = u->block->lanes; l; l = l->next)
        for (size_t age = 0; (earlier = unordered_use(l, age, NULL)); age++)
            if (collides(earlier, u))
                return true;
    return false;
}
