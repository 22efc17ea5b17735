/* Every block is known, so that any address can be told from host memory. This needs the lock. */
#pragma once
#include "pages.h"

/* Past each block: room for the chip's padding of up to 63 bytes, and for the small overruns that
 * working programs have. */
enum { SLACK_BYTES = 64 + 4096 };

typedef enum { DEVICE_BLOCK, PINNED_BLOCK, RESERVATION } block_kind;

typedef struct {
    pages pages;
    size_t size; /* as asked for */
    block_kind kind;
    int32_t device;
    uint64_t device_resets;
    bool is_freed, is_quarantined;
    int holders; /* captured work, and calls that wait: they keep a freed block's content */
    struct lane *lanes;
    struct tiled_range *tiled;
} block;

/* What a descriptor says of its bytes. Copies and fills say nothing. */
typedef enum { UNSTATED, PLAIN, TILED, BECOMES_TILED } arrangement;

/* What a call does to the bytes [low, high) of a block. `name` is static. */
typedef struct {
    block *block;
    int64_t low, high;
    const char *name;
    bool writes, replaces, has_gaps, is_workspace;
    arrangement arrangement;
    int64_t plain_bytes; /* of what BECOMES_TILED, without the padding */
} use;

/* For two uses of one block. */
static inline bool meet(const use *a, const use *b) {
    return a->low < b->high && b->low < a->high;
}

typedef struct {
    size_t count, bytes;
} memory_use;

size_t total_memory(void);
memory_use memory_in_use(void);
/* Counts one allocation against the machine's memory, or fails. */
int32_t charge_memory(const char *api, size_t size);
void refund_memory(size_t size);

/* NULL without memory. */
block *block_open(block_kind kind, size_t size, int32_t device);
void block_close(block *b);
/* The block, alive or lately freed, that holds `address`; NULL for ordinary host memory. */
block *block_at(const void *address);

/* These fail with `status`. */
int32_t check_not_reset(int32_t status, const char *api, const char *name, const block *b);
/* Neither freed, nor lost in a reset. */
int32_t check_alive(int32_t status, const char *api, const char *name, const block *b);
int32_t check_mapped(int32_t status, const char *api, const use *u);
/* Only warns if a use ends a little past its block. */
int32_t check_extent(int32_t status, const char *api, const use *u, const char *advice);
/* Refuses all but the start of a live block of that kind. */
int32_t find_to_free(const char *api, block_kind kind, void *pointer, block **found);
