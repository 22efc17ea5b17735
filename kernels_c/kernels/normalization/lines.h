/* How row-wise kernels go through their lines, so that each is written once for every shape.
 *
 * A kernel takes a bundle of lines as floats in STRANDS strands. Either the bundle is one line,
 * which runs along all the strands, or it has a line in each strand: short lines, and lines that
 * are not the last axis. The kernel makes its passes over a copy in the cache, so memory is read
 * once. Only a bundle that is too long for the scratch comes in several pieces, which each pass
 * reads again. */
#pragma once
#include "kernels/elementwise/elements.h"
#include "params/lines.h"
#include "strands.h"

#define gather_piece FOR_THIS_ISA(gather_piece)
#define scatter_piece FOR_THIS_ISA(scatter_piece)

typedef struct {
    int64_t size, stride;
} line_axis;

/* Up to `width` neighbours on the axis `lanes` make a bundle. */
typedef struct {
    line_axis steps, lanes, others;
    int64_t width, bundles;
} bundling;

INLINE bundling bundling_of(line_shape shape) {
    const line_axis outer = {shape.outer, shape.steps * shape.inner}, inner = {shape.inner, 1};
    const bool is_wide = shape.inner >= STRANDS / 4, along = shape.steps >= STRANDS && !is_wide;
    const bool by_inner = shape.inner > 1 && (along || is_wide || shape.inner >= shape.outer);
    const line_axis lanes = by_inner ? inner : outer, others = by_inner ? outer : inner;
    const int64_t width = along ? 1 : STRANDS;
    return (bundling){{shape.steps, shape.inner},
                      lanes,
                      others,
                      width,
                      others.size * ceil_div(lanes.size, width)};
}

/* Gives `task` ranges of bundles, with the launch as its job. */
INLINE const char *for_all_bundles(const aclnn_launch *launch, line_shape shape,
                                   aclnn_task_fn task) {
    const bundling plan = bundling_of(shape);
    const int64_t grain = ceil_div(ELEMENTWISE_GRAIN, shape.steps * plan.width);
    launch->parallel_for(plan.bundles, grain, task, launch);
    return NULL;
}

/* One thread's place in the tensor. */
typedef struct {
    bundling plan;
    float *free_scratch;
    int64_t capacity, piece_steps;
    /* The bundle: its first element, its first line's index on the lanes' axis, and its size. */
    int64_t start, line, lines;
    /* The piece: its first step, its steps, and its floats with their padding. */
    int64_t first, steps, count;
} cursor;

/* The scratch is divided into `buffers` buffers, each with room for a piece and a vector more. */
INLINE cursor cursor_over(line_shape shape, void *scratch, int buffers) {
    const bundling plan = bundling_of(shape);
    /* An odd number of rows of strands, so that the buffers fall into different cache sets. */
    const int64_t capacity = ((ACLNN_SCRATCH_BYTES / 4 / STRANDS / buffers - 8) | 1) * STRANDS;
    return (cursor){.plan = plan,
                    .free_scratch = scratch,
                    .capacity = capacity,
                    .piece_steps = (capacity - STRANDS) / plan.width};
}

INLINE float *take_buffer(cursor *c) {
    c->free_scratch += c->capacity;
    return c->free_scratch - c->capacity;
}

INLINE bool is_along(const cursor *c) {
    return c->plan.width == 1;
}

INLINE bool is_one_piece(const cursor *c) {
    return c->plan.steps.size <= c->piece_steps;
}

INLINE void move_to_bundle(cursor *c, int64_t index) {
    const bundling *plan = &c->plan;
    int64_t other = 0;
    if (plan->others.size > 1) {
        const int64_t places = ceil_div(plan->lanes.size, plan->width);
        other = index / places;
        index %= places;
    }
    c->line = index * plan->width;
    c->lines = min_i64(plan->width, plan->lanes.size - c->line);
    c->start = other * plan->others.stride + c->line * plan->lanes.stride;
}

INLINE bool move_to_piece(cursor *c, int64_t first) {
    if (first == c->plan.steps.size)
        return false;
    c->first = first;
    c->steps = min_i64(c->piece_steps, c->plan.steps.size - first);
    c->count = (c->steps * c->plan.width + STRANDS - 1) & -STRANDS;
    return true;
}

/* One pass over the bundle. */
#define EACH_PIECE(c) for (int64_t next = 0; move_to_piece(c, next); next += (c)->steps)

/* Gives each strand the result for its whole line. */
INLINE strands for_each_line(const cursor *c, strand_fold how, strands partial) {
    return is_along(c) ? strands_of(fold_strands(how, partial)) : partial;
}

INLINE strands mean_of_lines(const cursor *c, strands sums) {
    sums = for_each_line(c, FOLD_SUM, sums);
    EACH_STRAND_VECTOR (k)
        sums.v[k] /= (float)c->plan.steps.size;
    return sums;
}

/* 1 / sqrt(the mean of the squares + epsilon). */
INLINE strands reciprocal_root_mean(const cursor *c, strands squares, float epsilon) {
    strands result = mean_of_lines(c, squares);
    EACH_STRAND_VECTOR (k)
        result.v[k] = 1.0f / v_sqrt(result.v[k] + epsilon);
    return result;
}

/* A tensor that is read or written piece by piece. Weights have one element for each step. */
typedef struct {
    int dtype;
    char *elements;
    float *buffer;
    bool is_weights;
    /* Whether its pieces are used where they lie. */
    bool is_direct;
    /* The first element of the piece that the buffer holds. */
    int64_t held;
} line_tensor;

INLINE line_tensor tensor_of(const cursor *c, int dtype, void *elements, float *buffer) {
    const line_axis steps = c->plan.steps;
    const bool is_direct = elements && dtype == DT_FLOAT && is_along(c) && steps.stride == 1 &&
                           !(steps.size % STRANDS);
    return (line_tensor){dtype, elements, buffer, false, is_direct, -1};
}

/* If `elements` is NULL, every weight is the padding that it is read with. */
INLINE line_tensor weights_of(cursor *c, int dtype, void *elements) {
    line_tensor weights = tensor_of(c, dtype, elements, take_buffer(c));
    weights.is_weights = true;
    return weights;
}

INLINE int64_t piece_start(const cursor *c, const line_tensor *t) {
    return t->is_weights ? c->first : c->start + c->first * c->plan.steps.stride;
}

void gather_piece(const cursor *c, const line_tensor *t, float padding);
void scatter_piece(const cursor *c, const line_tensor *t, const void *floats);

/* Overwrites what follows the end of the line in a buffer. */
INLINE void pad_piece(const cursor *c, float *buffer, float padding) {
    for (int64_t at = c->steps * c->plan.width; at < c->count; at += LANES)
        put_floats(buffer, at, v_splat(padding));
}

/* The piece as c->count floats. Choose a `padding` that leaves the pass's result as it is. */
INLINE const void *read_piece(const cursor *c, line_tensor *t, float padding) {
    const int64_t start = piece_start(c, t);
    if (t->is_direct)
        return t->elements + 4 * start;
    if (t->held != start)
        gather_piece(c, t, padding);
    t->held = start;
    pad_piece(c, t->buffer, padding);
    return t->buffer;
}

/* Where to compute the piece, with put_results, before write_piece. */
INLINE void *room_for_piece(const cursor *c, const line_tensor *t) {
    return t->is_direct ? (void *)(t->elements + 4 * piece_start(c, t)) : t->buffer;
}

INLINE void write_piece(const cursor *c, const line_tensor *t) {
    if (!t->is_direct)
        scatter_piece(c, t, t->buffer);
}

/* Stores a number for each of the bundle's lines, which must be rows. */
INLINE void write_for_lines(const cursor *c, strands values, int dtype, void *elements) {
    char *target = (char *)elements + bytes_of(dtype, c->line);
    EACH_STRAND_VECTOR (k)
        values.v[k] = v_canonical_nans(values.v[k]);
    if (is_along(c) && dtype == DT_FLOAT)
        memcpy(target, &values, 4);
    else
        convert_elements(DT_FLOAT, &values, dtype, target, c->lines);
}

/* Memory that a later pass needs. A pass over cached floats asks for it, so that the two overlap.
 * It goes to the second cache, since those floats fill the first. */
typedef struct {
    uintptr_t start, element_bytes;
} upcoming;

/* The same piece, `lines_ahead` rows on. */
INLINE upcoming upcoming_of(const cursor *c, const line_tensor *t, int64_t lines_ahead) {
    const uintptr_t size = t->dtype == DT_FLOAT ? 4 : 2;
    const int64_t start = piece_start(c, t) + lines_ahead * c->plan.steps.size;
    return (upcoming){(uintptr_t)t->elements + size * (uintptr_t)start, size};
}

INLINE void ask_for(upcoming memory, int64_t at, int64_t k) {
    if (k * LANES % 16 == 0)
        prefetch_to_second_cache((const void *)memory.start, memory.element_bytes * at);
}
