/* The float GEMM's micro-kernel. */
#include "float/reading.h"

enum { PANEL_BYTES = 4 * GEMM_PANEL };

typedef struct {
    const float *left, *panels;
    float *sums;
    int64_t left_pitch, sums_pitch, depth, columns;
    gemm_update update;
} strip;

/* Only the first `halves` of the panel are multiplied. */
INLINE void multiply_tile(int rows, int halves, bool in_order, const strip *s, const float *panel,
                          float *sums) {
    const int64_t left_pitch = s->left_pitch, pitch = s->sums_pitch;
    const bool continues = in_order || s->update == GEMM_CONTINUE;
    vf32 tile[GEMM_ROWS][2];
    UNROLL for (int r = 0; r < rows; r++) {
        UNROLL for (int byte = 0; byte < PANEL_BYTES; byte += 64)
            prefetch_at(sums + r * pitch, byte);
        UNROLL for (int half = 0; half < 2; half++) {
            tile[r][half] = continues ? v_load(sums + r * pitch + half * LANES) : v_splat(0);
        }
    }
    const float *left = s->left, *end = left + s->depth;
#if HAS_FMA && !defined(__NO_INLINE__)
#pragma GCC unroll 2
#endif
    for (; left < end; left++, panel += GEMM_PANEL) {
        const vf32 right[2] = {v_load(panel), v_load(panel + LANES)};
        UNROLL for (int r = 0; r < rows; r++) {
            const vf32 factor = v_splat(left[r * left_pitch]);
            UNROLL for (int half = 0; half < halves; half++) {
                tile[r][half] = in_order ? tile[r][half] + factor * right[half]
                                         : v_fused(factor, right[half], tile[r][half]);
            }
        }
    }
    const bool adds = !in_order && s->update == GEMM_ADD;
    UNROLL for (int r = 0; r < rows; r++) {
        UNROLL for (int half = 0; half < 2; half++) {
            float *target = sums + r * pitch + half * LANES;
            v_store(target, adds ? v_load(target) + tile[r][half] : tile[r][half]);
        }
    }
}

/* Takes strips of `height` while they fit, and returns how many rows are left. A strip of the left
 * operand stays in the first cache while the panels pass by. */
INLINE int64_t multiply_strips(int height, bool in_order, strip *s, int64_t rows) {
    for (; rows >= height; rows -= height) {
        for (int64_t c = 0; c < s->columns; c += GEMM_PANEL)
            if (height == GEMM_ROWS && !in_order && s->columns - c <= LANES)
                multiply_tile(height, 1, in_order, s, s->panels + c * s->depth, s->sums + c);
            else
                multiply_tile(height, 2, in_order, s, s->panels + c * s->depth, s->sums + c);
        if (rows > height) {
            s->left += height * s->left_pitch;
            s->sums += height * s->sums_pitch;
        }
    }
    return rows;
}

INLINE void multiply_rows(bool in_order, strip *s, int64_t rows) {
    rows = multiply_strips(GEMM_ROWS, in_order, s, rows);
    if (GEMM_ROWS > 4) {
        rows = multiply_strips(4, in_order, s, rows);
        rows = multiply_strips(2, in_order, s, rows);
    }
    multiply_strips(1, in_order, s, rows);
}

void gemm_multiply(const float *left, int64_t left_pitch, const float *panels, int64_t rows,
                   int64_t depth, int64_t columns, float *sums, int64_t sums_pitch,
                   gemm_update update) {
    strip s = {left, panels, sums, left_pitch, sums_pitch, depth, columns, update};
    if (update == GEMM_IN_ORDER)
        multiply_rows(true, &s, rows);
    else
        multiply_rows(false, &s, rows);
}
