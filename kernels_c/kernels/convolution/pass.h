/* A pass is an ordinary convolution, whose outputs are numbered through all images: its columns.
 *
 * A transposed convolution is one pass for each remainder of an output's position by the stride.
 * Each uses only the taps that reach those outputs, so that no product is wasted on a gap. */
#pragma once
#include "kernels/matmul/float/reading.h"
#include "params/windows.h"

enum { X, WEIGHT, BIAS, Y };

/* Tap j of output i is the weight's tap first_tap + j * tap_step. It reads the input at origin +
 * i * step + j * spacing, and adds to y at first_output + i * output_step. */
typedef struct {
    int64_t count, taps, origin, step, spacing;
    int64_t first_tap, tap_step, first_output, output_step;
} pass_axis;

typedef struct {
    const convolution_params *p;
    void *const *operands;
    pass_axis down, across;
} pass;

static pass_axis pass_axis_of(const window_axis *w, bool transposed, int64_t remainder) {
    if (!transposed)
        return (pass_axis){w->count, w->kernel, -w->padding, w->stride, w->dilation, 0, 1, 0, 1};
    pass_axis axis = {.count = ceil_div(w->count - remainder, w->stride), .step = 1, .tap_step = 1};
    axis.first_output = remainder, axis.output_step = w->stride;
    for (int64_t k = 0; k < w->kernel; k++) {
        const int64_t reached = remainder + w->padding - k * w->dilation;
        if (reached % w->stride)
            continue;
        if (!axis.taps)
            axis.first_tap = k, axis.origin = reached / w->stride;
        if (++axis.taps == 2)
            axis.tap_step = k - axis.first_tap, axis.spacing = reached / w->stride - axis.origin;
    }
    return axis;
}

INLINE int64_t taps_of(const pass *s) {
    return s->down.taps * s->across.taps;
}

INLINE int64_t columns_of(const pass *s) {
    return s->p->images * s->down.count * s->across.count;
}

/* Within the weights of one pair of channels. */
INLINE int64_t weight_offset(const pass *s, int64_t tap) {
    const int64_t row = s->down.first_tap + tap / s->across.taps * s->down.tap_step;
    const int64_t column = s->across.first_tap + tap % s->across.taps * s->across.tap_step;
    return row * s->p->weight_strides[3] + column * s->p->weight_strides[4];
}

INLINE gemm_matrix operand_at(const pass *s, int dtype, const void *base, int64_t offset,
                              int64_t row_stride, int64_t column_stride) {
    gemm_matrix matrix = gemm_strided(dtype, (const char *)base + bytes_of(dtype, offset),
                                      row_stride, column_stride);
    matrix.layout.rounding = s->p->operand_rounding;
    return matrix;
}

typedef struct {
    int64_t image, row, column;
} output_place;

INLINE output_place place_of(const pass *s, int64_t column) {
    const int64_t line = column / s->across.count;
    return (output_place){line / s->down.count, line % s->down.count, column % s->across.count};
}

INLINE void advance(const pass *s, output_place *at) {
    if (++at->column < s->across.count)
        return;
    at->column = 0;
    if (++at->row == s->down.count)
        at->row = 0, at->image++;
}
