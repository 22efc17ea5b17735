/* The walk's short cut for one index that selects single elements. There, a batch's offsets would
 * cost more than the moves, and keep the loads of indices and of elements from overlapping. */
#ifndef ACLNN_SINGLES_H
#define ACLNN_SINGLES_H

#include "selection.h"

/* The first element of each operand, in a plane of the two axes before the last. */
typedef struct {
    char *table, *slices;
    const char *index;
    int64_t rows, width;
} plane;

/* Returns whether an index was out of range. */
typedef bool (*plane_fn)(const selection_params *p, plane at);

typedef enum { READ, WRITE, ADD_FLOAT } action;

INLINE void act(action what, size_t size, char *element, char *slice) {
    if (what == ADD_FLOAT) {
        float a, b;
        memcpy(&a, element, sizeof a);
        memcpy(&b, slice, sizeof b);
        a += b;
        if (__builtin_expect(a != a, 0))
            a = canonical_float(a);
        memcpy(element, &a, sizeof a);
    } else if (what == WRITE) {
        /* Stores miss the cache one after another, and prefetches many at once. */
        __builtin_prefetch(element, 1);
        memmove(element, slice, size);
    } else {
        memmove(slice, element, size);
    }
}

INLINE bool act_on_plane(action what, size_t size, bool is_64_bit, const selection_params *p,
                         plane at) {
    const selection_index *index = p->indices;
    const int row = p->rank - 3, column = p->rank - 2;
    const int64_t extent = index->extent, wrap = index->wraps ? extent : 0, step = index->step;
    const int64_t table_stride = p->table_strides[column], slice_stride = p->slice_strides[column];
    const int64_t index_stride = index->strides[column];
    bool has_bad = false;
    for (int64_t r = 0; r < at.rows; r++) {
        char *table = at.table + r * p->table_strides[row];
        char *slice = at.slices + r * p->slice_strides[row];
        const char *source = at.index + r * index->strides[row];
        for (int64_t left = at.width; left; left--) {
            prefetch_stream(source, 0);
            const uint64_t position = position_of(index_at(is_64_bit, source), wrap);
            if (__builtin_expect(position < (uint64_t)extent, 1)) {
                act(what, size, table + (int64_t)position * step, slice);
            } else {
                has_bad = true;
                if (what == READ)
                    memset(slice, 0, size);
            }
            table += table_stride, slice += slice_stride, source += index_stride;
        }
    }
    return has_bad;
}

#define PLANE_FN(name, what, size)                                                                 \
    static bool name(const selection_params *p, plane at) {                                        \
        return p->indices->is_64_bit ? act_on_plane(what, size, true, p, at)                       \
                                     : act_on_plane(what, size, false, p, at);                     \
    }

PLANE_FN(read_2, READ, 2)
PLANE_FN(read_4, READ, 4)
PLANE_FN(read_8, READ, 8)
PLANE_FN(write_2, WRITE, 2)
PLANE_FN(write_4, WRITE, 4)
PLANE_FN(write_8, WRITE, 8)
PLANE_FN(add_floats, ADD_FLOAT, 4)

/* What does the same as `move` for this selection, or NULL. */
INLINE plane_fn short_cut(const selection_params *p, direction way, move_fn move) {
    static const plane_fn copies[][17] = {
        [GATHER] = {[2] = read_2, [4] = read_4, [8] = read_8},
        [SCATTER] = {[2] = write_2, [4] = write_4, [8] = write_8},
    };
    if (p->index_count > 1 || p->shape[p->rank - 1] > 1)
        return NULL;
    if (move == copy_runs)
        return copies[way][bytes_of(p->dtype, 1)];
    return p->combine == COMBINE_ADD && p->dtype == DT_FLOAT ? add_floats : NULL;
}

#endif
