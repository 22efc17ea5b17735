/* The steps of RmsNorm and AddRmsNorm, for any kernel that starts with one. For each bundle, call
 * measure_rms; then, for each piece, read_rms_input and normalize_by_rms. */
#pragma once
#include "lines.h"

/* The buffers that rms_rows_of takes. */
enum { RMS_BUFFERS = 3 };

typedef struct {
    const rms_norm_params *params;
    line_tensor x, addend, gamma;
} rms_rows;

/* `addend` may be NULL. */
INLINE rms_rows rms_rows_of(cursor *c, const rms_norm_params *p, void *x, void *addend,
                            void *gamma) {
    rms_rows rows = {.params = p};
    rows.x = tensor_of(c, p->dtype, x, take_buffer(c));
    rows.addend = tensor_of(c, p->dtype, addend, take_buffer(c));
    rows.gamma = weights_of(c, p->gamma_dtype, gamma);
    return rows;
}

OUTLINE void round_to_16_bits(int dtype, float *floats, int64_t count) {
    for (int64_t at = 0; at < count; at += LANES) {
        const vf32 value = floats_at(floats, at);
        put_floats(floats, at,
                   dtype == DT_BF16 ? round_to_bfloat16(value) : round_to_float16(value));
    }
}

/* The sum replaces the addend's piece in its buffer. */
OUTLINE void add_pieces(const cursor *c, rms_rows *rows) {
    const void *x = read_piece(c, &rows->x, 0.0f), *addend = read_piece(c, &rows->addend, 0.0f);
    float *sum = rows->addend.buffer;
    const int64_t count = c->count;
    EACH_POSITION (count)
        put_results(sum, at, floats_at(x, at) + floats_at(addend, at));
    if (rows->params->rounds_sum)
        round_to_16_bits(rows->params->dtype, sum, count);
    rows->addend.held = piece_start(c, &rows->addend);
}

/* The piece of x, or of x + addend. */
INLINE const void *read_rms_input(const cursor *c, rms_rows *rows) {
    if (!rows->addend.elements)
        return read_piece(c, &rows->x, 0.0f);
    if (rows->addend.held != piece_start(c, &rows->addend))
        add_pieces(c, rows);
    return rows->addend.buffer;
}

/* The bundle's rstd. */
INLINE strands measure_rms(cursor *c, rms_rows *rows) {
    strands squares = strands_of(0.0f);
    EACH_PIECE (c) {
        const void *values = read_rms_input(c, rows);
        const int64_t count = c->count;
        ADD_UP(squares, count, floats_at(values, at) * floats_at(values, at));
    }
    return reciprocal_root_mean(c, squares, rows->params->epsilon);
}

/* results = values * rstd * gamma, as floats. */
INLINE void normalize_by_rms(const cursor *c, rms_rows *rows, const void *values, strands rstd,
                             void *results) {
    const void *gamma = read_piece(c, &rows->gamma, 0.0f);
    const int64_t count = c->count;
    if (rows->params->rounds_normalized) {
        EACH_POSITION (count)
            put_floats(results, at, floats_at(values, at) * rstd.v[k]);
        round_to_16_bits(rows->params->dtype, results, count);
        values = results;
        rstd = strands_of(1.0f);
    }
    const upcoming next_x = upcoming_of(c, &rows->x, 1);
    EACH_POSITION (count) {
        ask_for(next_x, at, k);
        put_results(results, at, floats_at(values, at) * rstd.v[k] * floats_at(gamma, at));
    }
}
