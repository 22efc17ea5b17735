/* The handle table. A handle packs a tag, a kind, a slot and that slot's generation, so a stale or
 * foreign one is recognised without being dereferenced. */
#include "host.h"

enum { INDEX_BITS = 26, GENERATION_BITS = 26, KIND_BITS = 4, TAG = 0x4A };
/* A closed slot rests this long, so that it can still tell how its handle ended. */
enum { RESTING_SLOTS = 1024 };

typedef struct {
    void *object;
    const char *fate;
    uint32_t generation, next_free;
    handle_kind kind;
} slot;

typedef struct {
    uint64_t index : INDEX_BITS, generation : GENERATION_BITS, kind : KIND_BITS, tag : 8;
} fields;

typedef union {
    const void *handle;
    fields is;
} packed;

static const char *const KIND_NAMES[KIND_COUNT] = {
    "aclTensor",     "aclScalar",         "aclIntArray",   "aclFloatArray", "aclBoolArray",
    "aclTensorList", "aclScalarList",     "aclOpExecutor", "aclrtContext",  "aclrtStream",
    "aclrtEvent",    "aclrtDrvMemHandle", "aclmdlRI"};

static slot *slots;
static uint32_t slot_count, capacity, first_free, last_free, free_count;
static int64_t alive[KIND_COUNT];

/* Warnings are given under this lock. A fork takes it before theirs, as it is linked later. */
FORK_SAFE_MUTEX(host_lock)

int lock_host(void) {
    return pthread_mutex_lock(&host_lock);
}

void unlock_host(int *unused) {
    (void)unused;
    pthread_mutex_unlock(&host_lock);
}

static slot *take_slot(void) {
    if (free_count > RESTING_SLOTS) {
        slot *oldest = &slots[first_free];
        first_free = oldest->next_free;
        free_count--;
        oldest->generation++;
        return oldest;
    }
    if (slot_count == capacity) {
        uint32_t larger = capacity ? 2 * capacity : 256;
        slot *moved = larger > 1u << INDEX_BITS ? NULL : realloc(slots, larger * sizeof *slots);
        if (!moved)
            return NULL;
        slots = moved;
        capacity = larger;
    }
    slots[slot_count] = (slot){0};
    return &slots[slot_count++];
}

void *handle_open(handle_kind kind, void *object) {
    slot *taken = take_slot();
    if (!taken)
        return NULL;
    taken->object = object;
    taken->kind = kind;
    alive[kind]++;
    return (void *)(packed){.is = {(uint64_t)(taken - slots), taken->generation, kind, TAG}}.handle;
}

void *handle_adopt(const char *api, handle_kind kind, void *object) {
    void *handle = object ? handle_open(kind, object) : NULL;
    if (!handle) {
        free(object);
        FAIL_FOR_MEMORY(api);
    }
    return handle;
}

static bool was_issued(fields is) {
    return is.tag == TAG && is.kind < KIND_COUNT && is.index < slot_count &&
           is.generation <= slots[is.index].generation;
}

const char *handle_type(const void *handle) {
    fields is = (packed){handle}.is;
    return was_issued(is) ? KIND_NAMES[is.kind] : NULL;
}

void *handle_peek(handle_kind kind, const void *handle) {
    fields is = (packed){handle}.is;
    bool current = was_issued(is) && is.kind == kind && is.generation == slots[is.index].generation;
    return current ? slots[is.index].object : NULL;
}

const char *handle_fate(const void *handle) {
    fields is = (packed){handle}.is;
    return is.generation == slots[is.index].generation ? slots[is.index].fate
                                                       : "was destroyed long ago; make a new one";
}

int32_t handle_find(int32_t status, const char *api, const char *name, handle_kind kind,
                    const void *handle, void *object) {
    void *found = handle_peek(kind, handle);
    memcpy(object, &found, sizeof found);
    if (found)
        return 0;
    fields is = (packed){handle}.is;
    if (!was_issued(is))
        return FAIL(status, api,
                    "%s (%p) is not an %s that this library made; check that it was initialised",
                    name, handle, KIND_NAMES[kind]);
    if (is.kind != kind)
        return FAIL(status, api, "%s is an %s; expected an %s. Check the order of the arguments",
                    name, KIND_NAMES[is.kind], KIND_NAMES[kind]);
    return FAIL(status, api, "%s %s", name, handle_fate(handle));
}

void handle_close(const void *handle, const char *fate) {
    fields is = (packed){handle}.is;
    slot *closed = &slots[is.index];
    closed->object = NULL;
    closed->fate = fate;
    alive[is.kind]--;
    if (closed->generation == (1u << GENERATION_BITS) - 1)
        return;
    if (free_count++)
        slots[last_free].next_free = is.index;
    else
        first_free = is.index;
    last_free = is.index;
}

void *handle_next(handle_kind kind, uint32_t *cursor) {
    while (*cursor < slot_count) {
        const slot *next = &slots[(*cursor)++];
        if (next->object && next->kind == kind)
            return next->object;
    }
    return NULL;
}

int64_t handle_count(handle_kind kind) {
    return alive[kind];
}
