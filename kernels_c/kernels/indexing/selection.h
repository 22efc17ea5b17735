/* The one walk behind every gather and scatter. It turns indices into offsets a batch at a time,
 * so that what moves the elements knows neither shapes nor indices, and never meets a bad one. */
#ifndef ACLNN_SELECTION_H
#define ACLNN_SELECTION_H

#include "kernels/kernel.h"
#include "params/selection.h"

#define walk_selection FOR_THIS_ISA(walk_selection)
#define copy_runs FOR_THIS_ISA(copy_runs)

enum { BATCH = 256 };

/* Run i starts at `base + offsets[i]`, and its elements lie `stride` bytes apart. */
typedef struct {
    char *base;
    const int64_t *offsets;
    int64_t stride;
} runs;

/* Takes `count` runs of `length` elements of `size` bytes, in order. */
typedef void (*move_fn)(runs to, runs from, int64_t count, int64_t length, int64_t size);

typedef enum { GATHER, SCATTER } direction;

/* Moves all that the launch's selection_params select, and returns what the kernel should. */
const char *walk_selection(const aclnn_launch *launch, direction way, move_fn move);

void copy_runs(runs to, runs from, int64_t count, int64_t length, int64_t size);

INLINE int64_t load_i64(const void *base, int64_t index) {
    int64_t value;
    memcpy(&value, (const char *)base + index * 8, 8);
    return value;
}

INLINE void store_i64(void *base, int64_t index, int64_t value) {
    memcpy((char *)base + index * 8, &value, 8);
}

INLINE int64_t index_at(bool is_64_bit, const char *source) {
    if (is_64_bit)
        return load_i64(source, 0);
    int32_t narrow;
    memcpy(&narrow, source, sizeof narrow);
    return narrow;
}

/* At least the extent if the index is out of range. `wrap` is the extent, or 0. */
INLINE uint64_t position_of(int64_t value, int64_t wrap) {
    return (uint64_t)(value + (value >> 63 & wrap));
}

#endif
