/* Sums a patch of one or two rows. Reading x2 is most of the work, so it is read in the order in
 * which it lies, and goes from memory to the dot step without being packed. */
#ifndef ACLNN_GEMM_FEW_ROWS_H
#define ACLNN_GEMM_FEW_ROWS_H

#include "patch.h"

enum {
    FEW_ROWS = 2,
    STREAM_DEPTH = 4096,
    STREAM_QUADS = STREAM_DEPTH / 4,
    /* Runs that follow n are read this many at a time, which the hardware's prefetcher can follow.
     */
    STREAMS = 8,
    /* A (k, n) weight in NZ is a single stream, which needs help to reach the memory's speed. */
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
    UNROLL for (int r = 0; r < rows; r++) sums[r] = broadcast_step(
        method, sums[r], a + r * row_parts(method) * STREAM_QUADS, STREAM_QUADS, parts);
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

/* Adds the lanes of each of four vectors to the sum of one of the columns from `column`. */
INLINE void add_across(vi32 vectors[4], vi32 *sums, uint64_t column) {
    typedef uint32_t piece __attribute__((vector_size(PIECE), may_alias));
    interleave(4, vectors);
    const vi32 folded =
        wrapping_add(wrapping_add(vectors[0], vectors[1]), wrapping_add(vectors[2], vectors[3]));
    piece *target = (piece *)&sums[column / BLOCK * 4 + column / 4 % 4] + column % BLOCK / PIECE;
    UNROLL for (int i = 0; i < PIECES; i++) *target += ((const piece *)&folded)[i];
}

/* In (n, k) a vector of weights belongs to one column, so it meets a whole vector of x1. */
INLINE void stream_four_columns(dot_method method, int rows, const int32_t *a, weights w, bool nz,
                                int64_t column, int64_t depth, vi32 *sums, int64_t pitch) {
    vi32 tile[FEW_ROWS][4] = {{{0}}}, row[MAX_PARTS], parts[MAX_PARTS];
    const char *source = w.data + column * w.row_pitch;
    const int64_t step = nz ? DEPTH_STEP / NZ_COLUMNS * w.strip_pitch : DEPTH_STEP;
    for (const int32_t *end = a + depth / 4; a < end; a += DEPTH_STEP / 4, source += step) {
        UNROLL for (int at = 0; at < DEPTH_STEP / BLOCK; at++) {
            EACH_VECTOR (i) {
                if (!nz && at == 0) /* the next four columns */
                    prefetch_at(source, (4 + i) * w.row_pitch);
                expand_weights(method, DT_INT8,
                               load_halves(source + i * w.row_pitch + at * BLOCK, w.strip_pitch),
                               parts);
                UNROLL for (int r = 0; r < rows; r++) {
                    UNROLL for (int part = 0; part < row_parts(method); part++) row[part] =
                        ((const vi32 *)(a + (r * row_parts(method) + part) * STREAM_QUADS))[at];
                    tile[r][i] = dot_step(method, tile[r][i], row, parts);
                }
            }
        }
    }
    UNROLL for (int r = 0; r < rows; r++) add_across(tile[r], sums + r * pitch, (uint64_t)column);
}

/* Streams a rectangle of whole panels. Each layout has its own loop, with its pitch as a constant.
 */
INLINE void stream(dot_method method, int rows, const int32_t *a, weights w, int64_t depth,
                   int64_t columns, vi32 *sums, int64_t pitch) {
    if (!is_nz(w) && w.transposed) {
        for (int64_t n = 0; n < columns; n += 4)
            stream_four_columns(method, rows, a, w, false, n, depth, sums, pitch);
    } else if (!is_nz(w)) {
        for (int64_t k = 0; k < depth; k += STREAMS)
            for (int64_t n = 0; n < columns; n += BLOCK)
                stream_panel(method, rows, a + k / 4, weights_from(w, k, n), false, STREAMS,
                             sums + n / LANES, pitch);
    } else if (w.transposed) {
        w.row_pitch = NZ_COLUMNS;
        for (int64_t k = 0; k < depth; k += STREAMS * NZ_COLUMNS)
            for (int64_t n = 0; n < columns; n += 4)
                stream_four_columns(method, rows, a + k / 4, weights_from(w, k, 0), true, n,
                                    min_i64(STREAMS * NZ_COLUMNS, depth - k), sums, pitch);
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
