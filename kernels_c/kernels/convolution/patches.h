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

/* Room for the elements of GEMM_DEPTH rows of a panel. */
typedef struct {
    _Alignas(64) char bytes[4 * GEMM_DEPTH * GEMM_PANEL];
} gathered;

/* A dense copy of the GEMM_PANEL elements that lie at `offsets` in each row. */
static gemm_matrix gather(gemm_matrix source, int64_t rows, const int64_t offsets[GEMM_PANEL],
                          gathered *room) {
    if (element_size(&source.layout) == 4)
        gather_as(4, &source, rows, offsets, room->bytes);
    else
        gather_as(2, &source, rows, offsets, room->bytes);
    source.data = room->bytes;
    source.layout.row_stride = GEMM_PANEL, source.layout.column_stride = 1;
    return source;
}

/* A row of GEMM_PANEL adjacent elements for each channel. Padding holds some other element of x. */
typedef struct {
    gemm_matrix rows;
    vi32 is_inside[2];
} tap_inputs;

INLINE bool lies_in_x(const convolution_params *p, int64_t offset) {
    return p->x_low <= offset && offset + GEMM_PANEL <= p->x_high;
}

/* They are read where they lie if they can be, and else from `room`. */
static tap_inputs find_tap(const pass *s, const corners *panel, int64_t tap, gemm_span channels,
                           gathered *room) {
    const convolution_params *p = s->p;
    const int64_t down = tap / s->across.taps * s->down.spacing;
    const int64_t across = tap % s->across.taps * s->across.spacing;
    tap_inputs found;
    for (int half = 0; half < 2; half++) {
        const vu32 rows = (vu32)v_load(panel->rows + half * LANES) + (uint32_t)down;
        const vu32 columns = (vu32)v_load(panel->columns + half * LANES) + (uint32_t)across;
        found.is_inside[half] = (rows < (uint32_t)p->axes[0].size) &
                                (columns < (uint32_t)p->axes[1].size) &
                                (vi32)v_load(panel->exists + half * LANES);
    }
    const int64_t stride = p->x_strides[1], channel = channels.start * stride;
    const int64_t shift = down * p->x_strides[2] + across * p->x_strides[3];
    const int64_t first = channel + panel->offsets[0] + shift;
    if (panel->are_adjacent && lies_in_x(p, first) &&
        lies_in_x(p, first + (channels.count - 1) * stride)) {
        found.rows = operand_at(s, p->x_dtype, s->operands[X], first, stride, 1);
        return found;
    }
    int32_t masks[GEMM_PANEL];
    int64_t offsets[GEMM_PANEL];
    memcpy(masks, found.is_inside, sizeof masks);
    for (int c = 0; c < GEMM_PANEL; c++)
        offsets[c] = (panel->offsets[c] + shift) & masks[c];
    const gemm_matrix x = operand_at(s, p->x_dtype, s->operands[X], channel, stride, 0);
    found.rows = gather(x, channels.count, offsets, room);
    return found;
}

INLINE void take_tap_as(reading how, tap_inputs inputs, int64_t channels, const float *weights,
                        float *target, int64_t pitch) {
    const int64_t size = size_read(how);
    const uint32_t unit = hf32_unit(&inputs.rows.layout);
    for (int64_t c = 0; c < channels; c++) {
        const char *row = (const char *)inputs.rows.data + c * inputs.rows.layout.row_stride * size;
        UNROLL for (int half = 0; half < 2; half++) {
            const char *source = row + half * LANES * size;
            float *place = target + c * pitch + half * LANES;
            prefetch_at(source, AHEAD_BYTES);
            const vf32 x = (vf32)((vi32)read_vector(how, unit, source) & inputs.is_inside[half]);
            v_store(place, weights ? v_fused(v_splat(weights[c]), x, v_load(place)) : x);
        }
    }
}

/* Widens each channel's inputs into a row of `target`. */
static void copy_tap(const tap_inputs *inputs, int64_t channels, float *target, int64_t pitch) {
    WITH_READING(&inputs->rows.layout, take_tap_as, *inputs, channels, NULL, target, pitch);
}

/* Adds them, times the channel's weight, to a row of `sums`. */
__attribute__((nonnull)) static void add_tap(const tap_inputs *inputs, int64_t channels,
                                             const float *weights, float *sums, int64_t pitch) {
    WITH_READING(&inputs->rows.layout, take_tap_as, *inputs, channels, weights, sums, pitch);
}
