/* The loop engine's geometry: views that share a shape, cut into boxes. */
#ifndef ACLNN_BOXES_H
#define ACLNN_BOXES_H

#include <stdlib.h>

#include "elements.h"
#include "params/loop.h"

/* Elements of `bits` bits, of which the first lies `offset` elements from `base`. */
typedef struct {
    char *base;
    int64_t offset, bits;
    int64_t *strides;
} view;

INLINE char *first_element(view v) {
    return v.base + v.offset * v.bits / 8;
}

INLINE view moved(view v, int rank, const int64_t *index) {
    for (int axis = 0; axis < rank; axis++)
        v.offset += index[axis] * v.strides[axis];
    return v;
}

INLINE int64_t product(int rank, const int64_t *extents) {
    int64_t count = 1;
    for (int axis = 0; axis < rank; axis++)
        count *= extents[axis];
    return count;
}

/* Steps to the next box of `extents` in `shape`; false after the last. */
INLINE bool advance(int rank, const int64_t *shape, const int64_t *extents, int64_t *index) {
    for (int axis = rank - 1; axis >= 0; index[axis--] = 0)
        if ((index[axis] += extents[axis]) < shape[axis])
            return true;
    return false;
}

/* Grows a box within `shape`, from its last axis back, while it has at most `limit` elements. */
static void grow(int rank, const int64_t *shape, int64_t limit, int64_t *extents) {
    for (int axis = rank - 1; axis >= 0; axis--) {
        extents[axis] = 1;
        const int64_t others = product(rank, extents);
        extents[axis] = others * shape[axis] <= limit ? shape[axis] : max_i64(limit / others, 1);
    }
}

/* Row-major strides for a box whose rows lie `pitch` apart. Returns the elements that it spans. */
static int64_t lay_out(int rank, const int64_t *extents, int64_t pitch, int64_t *strides) {
    strides[rank - 1] = 1;
    for (int axis = rank - 2; axis >= 0; pitch *= extents[axis--])
        strides[axis] = pitch;
    return pitch;
}

/* Finds the fewest axes that pair the same elements, in the order that writes the last view in
 * sequence. `given` is the shape, then each view's strides. Returns the new rank, at least 1. */
static int simplify_axes(int rank, const int64_t *given, int view_count, view *views,
                         int64_t *shape) {
    const int64_t *written = given + view_count * rank;
    int order[LOOP_MAX_RANK], count = 0, merged = 0;
    for (int axis = 0; axis < rank; axis++) {
        if (given[axis] == 1)
            continue;
        int at = count++;
        for (; at && labs(written[order[at - 1]]) < labs(written[axis]); at--)
            order[at] = order[at - 1];
        order[at] = axis;
    }
    for (int i = 0; i < count; i++) {
        const int64_t *axis = given + order[i];
        bool joins = merged;
        for (int v = 0; v < view_count && joins; v++)
            joins = views[v].strides[merged - 1] == axis[0] * axis[(v + 1) * rank];
        if (!joins)
            shape[merged++] = 1;
        shape[merged - 1] *= axis[0];
        for (int v = 0; v < view_count; v++)
            views[v].strides[merged - 1] = axis[(v + 1) * rank];
    }
    if (!merged) {
        shape[merged++] = 1;
        for (int v = 0; v < view_count; v++)
            views[v].strides[0] = 1;
    }
    return merged;
}

/* The axis along which a view's elements lie closest together, broadcasts apart. */
static int closest_axis(int rank, const int64_t *strides) {
    int closest = rank - 1;
    for (int axis = 0; axis < rank - 1; axis++)
        if (strides[axis] && labs(strides[axis]) < labs(strides[closest]))
            closest = axis;
    return closest;
}

static void copy_nibbles(view x, plane_strides from, view y, plane_strides to, int64_t rows,
                         int64_t columns) {
    const uint8_t *source = (uint8_t *)x.base;
    uint8_t *target = (uint8_t *)y.base;
    for (int64_t r = 0; r < rows; r++)
        for (int64_t c = 0; c < columns; c++) {
            int64_t read = x.offset + r * from.row + c * from.column;
            int64_t write = y.offset + r * to.row + c * to.column;
            int code = source[read >> 1] >> (read & 1) * 4 & 15, shift = (write & 1) * 4;
            target[write >> 1] = (uint8_t)((target[write >> 1] & ~(15 << shift)) | code << shift);
        }
}

/* The first of the last axes that are too short for planes, and together fit a table; or 0. */
static int first_tabled_axis(int rank, const int64_t *extents, view x, view y) {
    const int last = rank - 1;
    const bool has_runs =
        x.strides[last] == 1 && y.strides[last] == 1 && extents[last] * x.bits >= 64;
    if (rank < 3 || extents[last] >= 8 || x.bits == 4 || has_runs)
        return 0;
    /* A table must be used several times to be worth writing. */
    const int64_t limit = min_i64(TABLE_ELEMENTS, product(rank, extents) / 8);
    int first = last;
    for (int64_t count = extents[last]; first > 1 && (count *= extents[first - 1]) <= limit;)
        first--;
    return first < last ? first : 0;
}

static void copy_box_by_table(int rank, const int64_t *extents, int first, view x, view y) {
    offset_table table;
    table.count = 1, table.from[0] = table.to[0] = 0;
    for (int axis = rank - 1; axis >= first; table.count *= extents[axis--])
        for (int64_t i = table.count; i < table.count * extents[axis]; i++) {
            table.from[i] = table.from[i - table.count] + x.strides[axis];
            table.to[i] = table.to[i - table.count] + y.strides[axis];
        }
    const int down = first - 1;
    int64_t index[LOOP_MAX_RANK], ones[LOOP_MAX_RANK];
    for (int axis = 0; axis < down; axis++)
        index[axis] = 0, ones[axis] = 1;
    do
        copy_by_table(x.bits / 8, first_element(moved(x, down, index)), x.strides[down],
                      first_element(moved(y, down, index)), y.strides[down], extents[down], &table);
    while (advance(down, extents, ones, index));
}

/* Copies plane by plane. A plane has the last axis, and the transposed or else the longest one. */
static void copy_box(int rank, const int64_t *extents, view x, view y) {
    const int last = rank - 1;
    const int first_tabled = first_tabled_axis(rank, extents, x, y);
    if (first_tabled) {
        copy_box_by_table(rank, extents, first_tabled, x, y);
        return;
    }
    int down = closest_axis(rank, x.strides);
    if (down == last || extents[down] < 4) {
        down = 0;
        for (int axis = 1; axis < last; axis++)
            if (extents[axis] >= extents[down] || extents[axis] >= 8)
                down = axis;
    }
    const int64_t rows = down == last ? 1 : extents[down];
    const plane_strides from = {x.strides[down], x.strides[last]};
    const plane_strides to = {y.strides[down], y.strides[last]};
    int64_t index[LOOP_MAX_RANK], plane[LOOP_MAX_RANK];
    for (int axis = 0; axis < last; axis++)
        index[axis] = 0, plane[axis] = axis == down ? rows : 1;
    do {
        const view source = moved(x, last, index), target = moved(y, last, index);
        if (x.bits == 4)
            copy_nibbles(source, from, target, to, rows, extents[last]);
        else
            copy_plane(x.bits / 8, first_element(source), from, first_element(target), to, rows,
                       extents[last]);
    } while (advance(last, extents, plane, index));
}

#endif
