/* Sums a patch of a few rows. Reading x2 is most of the work, so it is read in the order in
 * which it lies, and goes from memory to the dot step without being packed. */
#ifndef ACLNN_GEMM_FEW_ROWS_H
#define ACLNN_GEMM_FEW_ROWS_H

#include "patch.h"

enum {
    MAX_FEW_ROWS = 16,
    /* Rows that share a load of x2. The others find it in the cache. */
    PASS_ROWS = 2,
    TALL_PASS_ROWS = 4,
    STREAM_DEPTH = 4096,
    STREAM_QUADS = STREAM_DEPTH / 4,
    /* Runs along n are read this many at a time. */
    STREAMS = 8,
    COLUMNS_AHEAD = 512,
    /* NZ's strips need help to reach the memory's speed. These count their stored rows. */
    NZ_ROWS_AHEAD = 128,
    NZ_COLUMNS_AHEAD = 64,
};

typedef struct {
    int32_t rows[MAX_FEW_ROWS * STREAM_QUADS];
    char staged[3 * STREAM_DEPTH * BLOCK];
} few_rows_scratch;

/* An (n, k) weight in ND needs no shuffling, and a step of one instruction no spare registers. */
INLINE bool has_tall_passes(dot_method method, bool transposed, bool nz) {
    return method == DOT_QUADS && transposed && !nz;
}

/* Beyond these rows, packing x2 pays. */
INLINE bool has_few_rows(dot_method method, const patch *p) {
    if (p->rows <= (method == DOT_FLIP ? 6 : method == DOT_QUADS ? 4 : PASS_ROWS))
        return true;
    /* A pass ends by adding across its lanes, which only a long k repays. */
    return has_tall_passes(method, p->x2.transposed, is_nz(p->x2)) &&
           p->rows <= min_i64(MAX_FEW_ROWS, p->k / 32);
}

/* Adds the quad of each row at `a` times the four rows of a (k, n) panel at `source`. */
INLINE void add_quad_row(dot_method method, int rows, const int32_t *a, weights w,
                         const char *source, vi32 tile[PASS_ROWS][4]) {
    vi32 quads[4], parts[MAX_PARTS];
    load_quad_row(w, source, quads);
    EACH_VECTOR (j) {
        expand_weights(method, quads[j], parts);
        UNROLL for (int r = 0; r < rows; r++) {
            const int32_t *quad = a + r * row_parts(method) * STREAM_QUADS;
            tile[r][j] = broadcast_step(method, tile[r][j], quad, STREAM_QUADS, parts);
        }
    }
}

/* STREAMS rows of a (k, n) weight in ND, from side to side. */
INLINE void stream_across(dot_method method, int rows, const int32_t *restrict a, weights w,
                          int64_t columns, vi32 *restrict sums, int64_t pitch) {
    for (const char *source = w.data; source < w.data + columns; source += BLOCK, sums += pitch) {
        vi32 tile[PASS_ROWS][4];
        load_tile(rows, sums, tile);
        /* Near the side, what comes next is the start of the rows below. */
        const bool wraps = w.data + columns - source <= COLUMNS_AHEAD;
        const int64_t ahead = COLUMNS_AHEAD + (wraps ? STREAMS * w.row_pitch - columns : 0);
        UNROLL for (int i = 0; i < STREAMS; i++) prefetch_at(source, i * w.row_pitch + ahead);
        UNROLL for (int q = 0; q < STREAMS / 4; q++)
            add_quad_row(method, rows, a + q, w, source + 4 * q * w.row_pitch, tile);
        store_tile(rows, sums, tile);
    }
}

/* The four stored rows of an NZ weight that lie `ahead` below `source`: two lines of each strip. */
INLINE void prefetch_four_rows(weights w, const char *source, int ahead, int width) {
    UNROLL for (int column = 0; column < width; column += NZ_COLUMNS) {
        prefetch_at(source, stored_offset(w, ahead, column));
        prefetch_at(source, stored_offset(w, ahead + 2, column));
    }
}

/* One panel of a (k, n) weight in NZ, from top to bottom. */
INLINE void stream_down(dot_method method, int rows, const int32_t *a, weights w, int64_t depth,
                        vi32 *sums) {
    vi32 tile[PASS_ROWS][4];
    load_tile(rows, sums, tile);
    for (int64_t q = 0; q < depth / 4; q++) {
        const char *source = w.data + 4 * q * NZ_COLUMNS;
        prefetch_four_rows(w, source, NZ_ROWS_AHEAD, BLOCK);
        add_quad_row(method, rows, a + q, w, source, tile);
    }
    store_tile(rows, sums, tile);
}

/* Adds the lanes of each of four vectors to the sum of one of the columns from `column`. */
INLINE void add_across(vi32 vectors[4], vi32 *sums, int64_t pitch, uint64_t column) {
    typedef uint32_t piece __attribute__((vector_size(PIECE), may_alias));
    interleave(4, vectors);
    const vi32 folded =
        wrapping_add(wrapping_add(vectors[0], vectors[1]), wrapping_add(vectors[2], vectors[3]));
    piece *target =
        (piece *)&sums[column / BLOCK * (uint64_t)pitch + column / 4 % 4] + column % BLOCK / PIECE;
    UNROLL for (int i = 0; i < PIECES; i++) *target += ((const piece *)&folded)[i];
}

/* In (n, k) a vector of weights belongs to one column, so it meets a whole vector of x1. */
INLINE void stream_four_columns(dot_method method, int rows, const int32_t *a, weights w, bool nz,
                                int64_t column, int64_t depth, vi32 *sums, int64_t pitch) {
    vi32 tile[TALL_PASS_ROWS][4] = {{{0}}}, row[MAX_PARTS], parts[MAX_PARTS];
    const char *source = w.data + column * w.row_pitch;
    const int64_t step = nz ? DEPTH_STEP / NZ_COLUMNS * w.strip_pitch : DEPTH_STEP;
    for (const int32_t *end = a + depth / 4; a < end; a += DEPTH_STEP / 4, source += step) {
        if (nz)
            prefetch_four_rows(w, source, NZ_COLUMNS_AHEAD, DEPTH_STEP);
        UNROLL for (int at = 0; at < DEPTH_STEP / BLOCK; at++) {
            EACH_VECTOR (i) {
                if (!nz && at == 0) /* the next four columns */
                    prefetch_to_second_cache(source, (4 + i) * w.row_pitch);
                const char *weight = source + i * w.row_pitch + at * BLOCK;
                expand_weights(method, load_halves(weight, w.strip_pitch), parts);
                UNROLL for (int r = 0; r < rows; r++) {
                    const int32_t *quads = a + r * row_parts(method) * STREAM_QUADS + at * LANES;
                    UNROLL for (int part = 0; part < row_parts(method); part++) {
                        row[part] = *(const vi32 *)(quads + part * STREAM_QUADS);
                    }
                    tile[r][i] = dot_step(method, tile[r][i], row, parts);
                }
            }
        }
    }
    UNROLL for (int r = 0; r < rows; r++)
        add_across(tile[r], sums + 4 * r, pitch, (uint64_t)column);
}

/* The rows of one pass, times one piece of x2. */
INLINE void stream_piece(dot_method method, int rows, const int32_t *a, weights w, bool nz,
                         int64_t n, int64_t depth, int64_t width, vi32 *sums, int64_t pitch) {
    if (w.transposed)
        stream_four_columns(method, rows, a, w, nz, n, depth, sums, pitch);
    else if (nz)
        stream_down(method, rows, a, weights_from(w, 0, n), depth, sums + n / BLOCK * pitch);
    else
        stream_across(method, rows, a, w, width, sums, pitch);
}

/* Streams a rectangle of whole panels, in pieces that follow its layout. Pass the layout as
 * constants: one loop is left, and one of its pitches is known. */
INLINE void stream(dot_method method, const patch *p, const int32_t *packed, weights w,
                   bool transposed, bool nz, int64_t depth, int64_t width, vi32 *sums) {
    w = (weights){w.data, nz ? NZ_COLUMNS : w.row_pitch, nz ? w.strip_pitch : NZ_COLUMNS,
                  transposed};
    const int64_t down = transposed != nz ? depth : nz ? STREAMS * NZ_COLUMNS : STREAMS;
    const int64_t across = transposed ? 4 : nz ? BLOCK : width, rows = p->rows, pitch = p->pitch;
    for (int64_t k = 0; k < depth; k += down) {
        const weights below = weights_from(w, k, 0);
        const int64_t left = min_i64(down, depth - k);
        for (int64_t n = 0; n < width; n += across) {
            for (int row = 0, height; row < rows; row += height) {
                const int32_t *a = packed + row * row_parts(method) * STREAM_QUADS + k / 4;
                vi32 *target = sums + 4 * row;
                if (has_tall_passes(method, transposed, nz) && rows - row >= TALL_PASS_ROWS)
                    stream_four_columns(method, height = TALL_PASS_ROWS, a, below, nz, n, left,
                                        target, pitch);
                else if (rows - row >= PASS_ROWS)
                    stream_piece(method, height = PASS_ROWS, a, below, nz, n, left, width, target,
                                 pitch);
                else
                    stream_piece(method, height = 1, a, below, nz, n, left, width, target, pitch);
            }
        }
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
        for (int64_t n = 0, width; n < p->columns; n += width) {
            weights w = weights_from(p->x2, k, n);
            const int64_t first_panel = min_i64(BLOCK, p->columns - n), whole = padded_depth(depth);
            width = (p->columns - n) / BLOCK * BLOCK;
            if (is_ragged(depth, first_panel)) {
                w = stage(w, depth, first_panel, room->staged);
                width = BLOCK;
            }
            vi32 *sums = out->sums + n / BLOCK * p->pitch;
            if (w.transposed && is_nz(w))
                stream(method, p, room->rows, w, true, true, whole, width, sums);
            else if (w.transposed)
                stream(method, p, room->rows, w, true, false, whole, width, sums);
            else if (is_nz(w))
                stream(method, p, room->rows, w, false, true, whole, width, sums);
            else
                stream(method, p, room->rows, w, false, false, whole, width, sums);
        }
    }
}

#endif
