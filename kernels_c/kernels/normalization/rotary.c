/* RotaryPositionEmbedding: y = u * cos + r * sin, where u is a row of x and r is its turned twin.
 */
#include "params/rotary.h"
#include "kernels/elementwise/elements.h"
#include "strands.h"

enum { X, COS, SIN, Y, OPERANDS };

/* With room for a whole vector after any element. */
typedef struct {
    _Alignas(64) float floats[ROTARY_LONGEST_ROW + LANES];
} row_buffer;

/* (a, b) becomes (-b, a), for each two neighbouring parts. */
INLINE void turn_parts(const void *u, float *r, int64_t length, int64_t part) {
    for (int64_t first = 0; first < length; first += 2 * part) {
        for (int64_t i = first; i < first + part; i += LANES)
            put_floats(r, i, -floats_at(u, i + part));
        for (int64_t i = first; i < first + part; i += LANES)
            put_floats(r, i + part, floats_at(u, i));
    }
}

INLINE void turn_pairs(const void *u, float *r, int64_t length) {
    for (int64_t i = 0; i < length; i += LANES) {
        const vu64 pairs = (vu64)floats_at(u, i);
        put_floats(r, i, (vf32)((pairs << 32 | pairs >> 32) ^ 0x80000000));
    }
}

INLINE const float *evens_then_odds(const char *x, float *u, int64_t length) {
    for (int64_t i = 0; i < length / 2; i++) {
        memcpy(u + i, x + 8 * i, 4);
        memcpy(u + length / 2 + i, x + 8 * i + 4, 4);
    }
    return u;
}

static void rotary_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const rotary_params *p = launch->params;
    const int64_t length = p->length, size = bytes_of(p->dtype, 1);
    const int64_t part = length / (p->mode == ROTARY_QUARTER ? 4 : 2);
    const bool is_direct = p->dtype == DT_FLOAT && part % LANES == 0;
    row_buffer *buffers = scratch, *turned = buffers + OPERANDS, *sorted = turned + 1;
    const char *held[Y] = {0};
    int64_t index[3] = {begin / p->sizes[2] / p->sizes[1], begin / p->sizes[2] % p->sizes[1],
                        begin % p->sizes[2]};
    for (int64_t row = begin; row < end; row++) {
        char *rows[OPERANDS];
        void *floats[OPERANDS];
        UNROLL for (int t = 0; t < OPERANDS; t++) {
            const int64_t *strides = p->strides[t];
            const int64_t at =
                index[0] * strides[0] + index[1] * strides[1] + index[2] * strides[2];
            rows[t] = (char *)launch->operands[t] + size * at;
            floats[t] = is_direct ? (void *)rows[t] : buffers[t].floats;
        }
        /* The heads of a token share their cos and sin. */
        for (int t = 0; t < Y && !is_direct; t++) {
            if (held[t] != rows[t])
                convert_elements(p->dtype, rows[t], DT_FLOAT, floats[t], length);
            held[t] = rows[t];
        }
        const void *u = floats[X], *cosines = floats[COS], *sines = floats[SIN];
        void *y = floats[Y];
        float *r = turned->floats;
        if (p->mode == ROTARY_INTERLEAVE_HALF)
            u = evens_then_odds(u, sorted->floats, length);
        if (p->mode == ROTARY_INTERLEAVE)
            turn_pairs(u, r, length);
        else
            turn_parts(u, r, length, part);
        for (int64_t i = 0; i < length; i += LANES)
            put_results(y, i,
                        floats_at(u, i) * floats_at(cosines, i) +
                            floats_at(r, i) * floats_at(sines, i));
        if (!is_direct)
            convert_elements(DT_FLOAT, y, p->dtype, rows[Y], length);
        for (int axis = 2; axis >= 0 && ++index[axis] == p->sizes[axis]; axis--)
            index[axis] = 0;
    }
}

KERNEL(rotary_position_embedding) {
    const rotary_params *p = launch->params;
    const int64_t rows = p->sizes[0] * p->sizes[1] * p->sizes[2];
    launch->parallel_for(rows, ceil_div(ELEMENTWISE_GRAIN, p->length), rotary_task, launch);
    return NULL;
}
