/* The inputs under a convolution's taps, read one panel of columns and one tap at a time. Where the
 * panel's inputs lie, and which are padding, is the same for all channels. */
#pragma once
#include "pass.h"

/* Where the first tap of each of a panel's columns lies. */
typedef struct {
    uint32_t rows[GEMM_PANEL], columns[GEMM_PANEL];
    int32_t exists[GEMM_PANEL];
    int64_t offsets[GEMM_PANEL];
    /* As in a row of a convolution with stride 1, and in all rows if it keeps the width. */
    bool are_adjacent;
} corners;

static void find_corners(const pass *s, gemm_span columns, corners *found) {
    const int64_t *strides = s->p->x_strides;
    *found = (corners){.are_adjacent = true};
    output_place at = place_of(s, columns.start);
    for (int64_t c = 0; c < columns.count; c++, advance(s, &at)) {
        const int64_t row = s->down.origin + at.row * s->down.step;
        const int64_t column = s->across.origin + at.column * s->across.step;
        found->rows[c] = (uint32_t)row, found->columns[c] = (uint32_t)column, found->exists[c] = -1;
        found->offsets[c] = at.image * strides[0] + row * strides[2] + column * strides[3];
        found->are_adjacent &= found->offsets[c] == found->offsets[0] + c;
    }
}

INLINE void gather_as(int size, const gemm_matrix *source, int64_t rows, const int64_t *offsets,
                      char *raw) {
    for (int64_t r = 0; r < rows; r++) {
        const char *row = (const char *)source->data + r * source->layout.row_stride * size;
        UNROLL for (int c = 0; c < GEMM_PANEL; c++, raw += size)
            memcpy(raw, row + offsets[c] * size, (size_t)size);
    }
}

/* As gemm_read, for GEMM_PANEL columns that lie at `offsets` in each row. */
static void gather(gemm_matrix source, int64_t rows, const int64_t offsets[GEMM_PANEL],
                   float *target, int64_t pitch) {
    enum { MOST = 32 };
    _Alignas(64) char raw[4 * MOST * GEMM_PANEL];
    gemm_matrix gathered = {raw, source.layout};
    gathered.layout.row_stride = GEMM_PANEL, gathered.layout.column_stride = 1;
    for (int64_t r = 0; r < rows; r += MOST) {
        const gemm_matrix part = {element_at(&source, r, 0), source.layout};
        const gemm_span some = {0, min_i64(MOST, rows - r)};
        if (element_size(&source.layout) == 4)
            gather_as(4, &part, some.count, offsets, raw);
        else
            gather_as(2, &part, some.count, offsets, raw);
        gemm_read(&gathered, some, (gemm_span){0, GEMM_PANEL}, target + r * pitch, pitch);
    }
}

INLINE bool lies_in_x(const convolution_params *p, int64_t offset) {
    return p->x_low <= offset && offset + GEMM_PANEL <= p->x_high;
}

/* Gives each channel a row of GEMM_PANEL floats, `pitch` apart. */
static void read_tap(const pass *s, const corners *panel, int64_t tap, gemm_span channels,
                     float *target, int64_t pitch) {
    const convolution_params *p = s->p;
    const int64_t down = tap / s->across.taps * s->down.spacing;
    const int64_t across = tap % s->across.taps * s->across.spacing;
    vi32 is_inside[2];
    for (int half = 0; half < 2; half++) {
        const vu32 rows = (vu32)v_load(panel->rows + half * LANES) + (uint32_t)down;
        const vu32 columns = (vu32)v_load(panel->columns + half * LANES) + (uint32_t)across;
        is_inside[half] = (rows < (uint32_t)p->axes[0].size) &
                          (columns < (uint32_t)p->axes[1].size) &
                          (vi32)v_load(panel->exists + half * LANES);
    }
    const int64_t stride = p->x_strides[1], channel = channels.start * stride;
    const int64_t shift = down * p->x_strides[2] + across * p->x_strides[3];
    const int64_t first = channel + panel->offsets[0] + shift;
    /* Padding reads some other element, and is cleared afterwards. */
    if (panel->are_adjacent && lies_in_x(p, first) &&
        lies_in_x(p, first + (channels.count - 1) * stride)) {
        const gemm_matrix x = operand_at(s, p->x_dtype, s->operands[X], first, stride, 1);
        gemm_read(&x, (gemm_span){0, channels.count}, (gemm_span){0, GEMM_PANEL}, target, pitch);
    } else {
        int32_t masks[GEMM_PANEL];
        int64_t offsets[GEMM_PANEL];
        memcpy(masks, is_inside, sizeof masks);
        for (int c = 0; c < GEMM_PANEL; c++)
            offsets[c] = (panel->offsets[c] + shift) & masks[c];
        gather(operand_at(s, p->x_dtype, s->operands[X], channel, stride, 0), channels.count,
               offsets, target, pitch);
    }
    for (int half = 0; half < 2; half++) {
        if (!v_any(~is_inside[half]))
            continue;
        for (int64_t c = 0; c < channels.count; c++) {
            float *values = target + c * pitch + half * LANES;
            v_store(values, (vf32)((vi32)v_load(values) & is_inside[half]));
        }
    }
}
