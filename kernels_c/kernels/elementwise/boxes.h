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
        extents[axis] = min_i64(shape[axis], max_i64(limit / product(rank, extents), 1));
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

/* Copies plane by plane. A plane has the last axis, and the transposed or else the longest one. */
static void copy_box(int rank, const int64_t *extents, view x, view y) {
    const int last = rank - 1;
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
