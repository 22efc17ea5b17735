/* Device and pinned memory, and the queued work that touches it. All of this needs the lock. */
#pragma once
#include "device.h"

typedef struct pending_use pending_use;

typedef struct block {
    char *start;
    size_t size; /* as asked for */
    int32_t device;
    uint64_t device_resets;
    bool is_pinned, is_freed;
    pending_use *pending;
    int pending_count;
} block;

/* What a call does to the bytes [low, high) of a block. `name` is static. */
typedef struct {
    block *block;
    int64_t low, high;
    const char *name;
    bool writes, has_gaps, is_workspace;
} use;

/* For two uses of one block. */
static inline bool meet(const use *a, const use *b) {
    return a->low < b->high && b->low < a->high;
}

typedef struct {
    size_t count, bytes;
} memory_use;

/* memory.c */
size_t total_memory(void);
memory_use memory_in_use(void);
/* The block, alive or lately freed, that holds `address`; NULL for ordinary host memory. */
block *block_at(const void *address);
/* Fails with `status` if the block's memory is gone. */
int32_t check_alive(int32_t status, const char *api, const char *name, const block *b);
/* Warns if a use ends a little past its block, and fails if it goes further. */
int32_t check_extent(int32_t status, const char *api, const use *u, const char *advice);

/* hazards.c */
/* Checks uses on `stream`, or on the host if it is NULL, against the work that is pending, then
 * adds them to it. Pass `unordered` to enforce_order before doing the work. */
int32_t claim_uses(int32_t status, const char *api, host_stream *stream, const use *uses, int count,
                   progress *unordered);
int32_t claim_for_free(const char *api, block *b, progress *unordered);
bool has_pending_write(const use *u);
void forget_uses(block *b);

/* uploads.c: host code that changes a pinned buffer while a queued copy still has to read it. */
enum { WATCHED_BYTES = 256 << 10 };
/* Checks any earlier upload from the same bytes. */
int32_t check_repeated_upload(const char *api, const use *source);
void watch_upload(const char *api, host_stream *stream, const use *source);
/* For bytes that the runtime itself is about to change or free. */
void unwatch_uploads(const use *changed);
int32_t check_finished_uploads(const char *api);
