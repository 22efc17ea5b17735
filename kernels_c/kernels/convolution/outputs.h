/* Finishes a convolution's sums: a row for each output channel, over some of a pass's columns. */
#pragma once
#include "pass.h"

/* Channels first, first + step, and so on. */
typedef struct {
    int64_t first, step, count;
} channel_set;

static void add_bias(const pass *s, channel_set channels, int64_t columns, float *sums,
                     int64_t pitch) {
    enum { MOST = 16 };
    const convolution_params *p = s->p;
    const char *first = s->operands[BIAS];
    first += bytes_of(p->bias_dtype, channels.first * p->bias_stride);
    const gemm_matrix bias = gemm_strided(p->bias_dtype, first, 0, channels.step * p->bias_stride);
    float some[MOST];
    for (int64_t r = 0; r < channels.count; r++, sums += pitch) {
        if (r % MOST == 0)
            gemm_read(&bias, (gemm_span){0, 1}, (gemm_span){r, min_i64(MOST, channels.count - r)},
                      some, 0);
        const vf32 term = v_splat(some[r % MOST]);
        for (int64_t c = 0; c < columns; c += LANES)
            v_store(sums + c, v_load(sums + c) + term);
    }
}

/* `count` outputs of each row, which lie `step` elements apart. */
static void store_spaced(const gemm_result *y, int64_t rows, int64_t count, int64_t step,
                         const float *sums, int64_t pitch) {
    const int64_t size = bytes_of(y->dtype, 1);
    tail rounded;
    const gemm_result dense = {.data = rounded.bytes, .dtype = y->dtype, .rounding = y->rounding};
    for (int64_t r = 0; r < rows; r++)
        for (int64_t done = 0; done < count; done += BLOCK) {
            gemm_store(&dense, (gemm_span){0, 1}, (gemm_span){0, BLOCK}, sums + r * pitch + done,
                       0);
            char *target = (char *)y->data + (r * y->row_stride + done * step) * size;
            for (int64_t c = 0; c < min_i64(BLOCK, count - done); c++)
                if (size == 4)
                    memcpy(target + 4 * c * step, rounded.bytes + 4 * c, 4);
                else
                    memcpy(target + 2 * c * step, rounded.bytes + 2 * c, 2);
        }
}

/* A whole BLOCK may be read from any column of `sums`. */
static void store_outputs(const pass *s, channel_set channels, gemm_span columns, float *sums,
                          int64_t pitch) {
    const convolution_params *p = s->p;
    if (s->operands[BIAS])
        add_bias(s, channels, columns.count, sums, pitch);
    const int64_t width = p->axes[1].count, plane = p->axes[0].count * width;
    const bool has_gaps = s->down.output_step > 1 || s->across.output_step > 1;
    for (int64_t done = 0, run; done < columns.count; done += run) {
        const output_place at = place_of(s, columns.start + done);
        const int64_t position = (s->down.first_output + at.row * s->down.output_step) * width +
                                 s->across.first_output + at.column * s->across.output_step;
        const int64_t channel = at.image * p->groups * p->out_channels + channels.first;
        const gemm_result y = {
            .data = (char *)s->operands[Y] + bytes_of(p->y_dtype, channel * plane + position),
            .row_stride = channels.step * plane,
            .dtype = p->y_dtype,
            .rounding = p->y_rounding,
        };
        run = min_i64(columns.count - done,
                      has_gaps ? s->across.count - at.column : plane - position);
        if (s->across.output_step > 1)
            store_spaced(&y, channels.count, run, s->across.output_step, sums + done, pitch);
        else
            gemm_store(&y, (gemm_span){0, channels.count}, (gemm_span){0, run}, sums + done, pitch);
    }
}
