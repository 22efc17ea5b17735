#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { SELECTION_MAX_RANK = 10, SELECTION_MAX_INDICES = 8, SELECTION_NAME_BYTES = 24 };
enum { COMBINE_ASSIGN, COMBINE_ADD, COMBINE_MULTIPLY, COMBINE_MAX, COMBINE_MIN };

/* A tensor of indices into one axis of the table. */
typedef struct {
    int64_t extent, step;
    int64_t strides[SELECTION_MAX_RANK];
    int32_t axis;
    bool is_64_bit, wraps;
    /* Empty if a value out of range is nobody's mistake. */
    char name[SELECTION_NAME_BYTES];
} selection_index;

/* Pairs each element of the `slices`, which have this shape, with one of the `table`: the one at
 * its strides plus a step for each index. The rank is at least 3, and no index varies along the
 * last axis. Strides count bytes. The operands are the source, the indices and the target. */
typedef struct {
    int32_t rank, index_count, dtype, combine;
    int64_t shape[SELECTION_MAX_RANK];
    int64_t table_strides[SELECTION_MAX_RANK], slice_strides[SELECTION_MAX_RANK];
    /* Threads share this axis, along which no two elements can have one target. */
    int32_t split_axis;
    int64_t grain;
    /* Whether a bad index is a fault, and not a warning. */
    bool asserts;
    selection_index indices[SELECTION_MAX_INDICES];
} selection_params;
