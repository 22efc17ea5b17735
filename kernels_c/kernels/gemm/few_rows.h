/* Sums a patch of one or two rows. Reading x2 is most of the work, so it is read in the order in
 * which it lies, and goes from memory to the dot step without being packed. */
#ifndef ACLNN_GEMM_FEW_ROWS_H
#define ACLNN_GEMM_FEW_ROWS_H

#include "patch.h"

enum {
    FEW_ROWS = 2,
    STREAM_DEPTH = 4096,
    STREAM_QUADS = STREAM_DEPTH / 4,
    /* ND is read this many rows at a time, which the hardware's prefetcher can follow. */
    STREAMS = 8,
    /* NZ is a single stream, which needs help to reach the memory's speed. */
    NZ_AHEAD = 4096,
};

typedef struct {
    int32_t rows[FEW_ROWS * 2 * STREAM_QUADS];
    char staged[3 * STREAM_DEPTH * BLOCK];
} few_rows_scratch;

INLINE void prefetch_nz(const char *strip, int rows) {
    UNROLL for (int at = 0; at < rows * NZ_COLUMNS; at += CACHE_LINE)
        prefetch_at(strip, NZ_AHEAD + at);
}

/* Adds one vector of quads, times each row's quad at `a`, to that row's sums. */
INLINE void add_to_rows(dot_method method, int rows, const int32_t *a, vi32 quads, vi32 sums[]) {
    vi32 parts[MAX_PARTS];
    expand_weights(method, DT_INT8, quads, parts);
    UNROLL for (int r = 0; r < rows; r++) sums[r] =
        dot_step(method, sums[r], a + r * row_parts(method) * STREAM_QUADS, STREAM_QUADS, parts);
}

INLINE void stream_panel(dot_method method, int rows, const int32_t *a, weights panel, bool nz,
                         int64_t depth, vi32 *sums, int64_t pitch) {
    vi32 quads[4], tile[4][FEW_ROWS];
    EACH_VECTOR (j) {
        UNROLL for (int r = 0; r < rows; r++) tile[j][r] = sums[r * pitch + j];
    }
    const char *source = panel.data;
    for (int64_t q = 0; q < depth / 4; q++, source += 4 * panel.row_pitch) {
        for (int strip = 0; nz && strip * NZ_COLUMNS < BLOCK; strip++)
            prefetch_nz(source + strip * panel.strip_pitch, 4);
        load_quad_row(panel, source, quads);
        EACH_VECTOR (j)
            add_to_rows(method, rows, a + q, quads[j], tile[j]);
    }
    EACH_VECTOR (j) {
        UNROLL for (int r = 0; r < rows; r++) sums[r * pitch + j] = tile[j][r];
    }
}

INLINE void stream_transposed_panel(dot_method method, int rows, const int32_t *a, weights panel,
                                    bool nz, int64_t depth, vi32 *sums, int64_t pitch) {
    vi32 quads[4], tile[FEW_ROWS];
    for (int j = 0; j < 4; j++) {
        if (nz)
            prefetch_nz(panel.data + j * LANES * NZ_COLUMNS, LANES);
        UNROLL for (int r = 0; r < rows; r++) tile[r] = sums[r * pitch + j];
        /* NZ comes one strip at a time, so in both layouts k is contiguous. */
        for (int64_t q = 0; q < depth / 4; q += 4) {
            load_quad_column(panel, vector_start(panel, j) + 4 * q, quads);
            EACH_VECTOR (i)
                add_to_rows(method, rows, a + q + i, quads[i], tile);
        }
        UNROLL for (int r = 0; r < rows; r++) sums[r * pitch + j] = tile[r];
    }
}

/* Streams a rectangle of whole panels. Each layout has its own loop, with its pitch as a constant.
 */
INLINE void stream(dot_method method, int rows, const int32_t *a, weights w, int64_t depth,
                   int64_t columns, vi32 *sums, int64_t pitch) {
    if (!is_nz(w) && w.transposed) {
        for (int64_t n = 0; n < columns; n += BLOCK)
            stream_transposed_panel(method, rows, a, weights_from(w, 0, n), false, depth,
                                    sums + n / LANES, pitch);
    } else if (!is_nz(w)) {
        for (int64_t k = 0; k < depth; k += STREAMS)
            for (int64_t n = 0; n < columns; n += BLOCK)
                stream_panel(method, rows, a + k / 4, weights_from(w, k, n), false, STREAMS,
                             sums + n / LANES, pitch);
    } else if (w.transposed) {
        w.row_pitch = NZ_COLUMNS;
        for (int64_t k = 0; k < depth; k += NZ_COLUMNS)
            for (int64_t n = 0; n < columns; n += BLOCK)
                stream_transposed_panel(method, rows, a + k / 4, weights_from(w, k, n), true,
                                        NZ_COLUMNS, sums + n / LANES, pitch);
    } else {
        w.row_pitch = NZ_COLUMNS;
        for (int64_t n = 0; n < columns; n += BLOCK)
            stream_panel(method, rows, a, weights_from(w, 0, n), true, depth, sums + n / LANES,
                         pitch);
    }
}

INLINE void sum_few_rows(dot_method method, const patch *p, patch_sums *out,
                         few_rows_scratch *room) {
    for (int64_t k = 0, depth; k < p->k; k += depth) {
        depth = min_i64(STREAM_DEPTH, p->k - k);
        /* Leave a ragged end to a round of its own: it has to be copied. */
        if (depth > DEPTH_STEP)
            depth -= depth % DEPTH_STEP;
        pack_rows(method, p, k, depth, room->rows, STREAM_QUADS, out->row_excess);
        for (int64_t n = 0, columns; n < p->columns; n += columns) {
            weights w = weights_from(p->x2, k, n);
            const int64_t width = min_i64(BLOCK, p->columns - n);
            columns = (p->columns - n) / BLOCK * BLOCK;
            if (is_ragged(depth, width)) {
                w = stage(w, depth, width, room->staged);
                columns = BLOCK;
            }
            if (p->rows == 1)
                stream(method, 1, room->rows, w, padded_depth(depth), columns,
                       out->sums + n / LANES, p->pitch);
            else
                stream(method, FEW_ROWS, room->rows, w, padded_depth(depth), columns,
                       out->sums + n / LANES, p->pitch);
        }
    }
}

#endif
