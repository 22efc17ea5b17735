#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "selection.h"

enum { COMPACTION_CHUNK = 65536 };

/* The operands are a dense mask of bytes, the dense elements or NULL to give coordinates, the
 * output, the count, and scratch of one int64 for each chunk. */
typedef struct {
    int32_t rank, element_size;
    int64_t shape[SELECTION_MAX_RANK], count;
    /* The results that the output has room for. */
    int64_t capacity;
    /* Coordinates as [rank, count], and not [count, rank]. */
    bool transposes;
} compaction_params;

/* For each mask, the operands are its count and its coordinates, with room for `length` rows. */
typedef struct {
    int32_t mask_count, ranks[SELECTION_MAX_INDICES], items[SELECTION_MAX_INDICES];
    int64_t length;
    /* Whether the masks must select `length` elements, and not merely agree. */
    bool is_exact;
} mask_broadcast_params;
