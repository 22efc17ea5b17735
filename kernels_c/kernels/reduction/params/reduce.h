#pragma once
#include "walk.h"

enum { FOLD_ADD, FOLD_MULTIPLY, FOLD_MAX, FOLD_MIN };

/* What an element x becomes before it is folded. The center is its line's first result. */
enum {
    TERM_ITSELF,
    TERM_POWER,     /* abs(x) ** power; for power 0, whether x is not 0 */
    TERM_DEVIATION, /* (x - center) ** 2 */
    TERM_POSITION,  /* its step if it is the center, else the largest integer */
};

/* One pass over each line, which gives (fold of the terms / divisor) ** (1 / root). */
typedef struct {
    int32_t term, fold, type;
    double divisor;
    float power, root;
    /* The operand that takes the result as y_dtype, or 0 for none. */
    int32_t output, y_dtype;
} reduce_pass;

/* Elements are cast to cast_dtype, and then held as the first pass's type. */
typedef struct {
    walk walk;
    int32_t x_dtype, cast_dtype, pass_count;
    reduce_pass passes[2];
    /* Whether the center is first rounded to cast_dtype. */
    bool rounds_center;
    /* With several segments, threads share a group's steps, and the operand `partials` is bytes
     * [groups][pass_count][segments][partial_bytes]. */
    int64_t segments, segment_steps, partial_bytes;
    int32_t partials;
} reduce_params;
