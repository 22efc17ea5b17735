/* A patch is the rectangle of one result matrix that a thread sums in its scratch. */
#ifndef ACLNN_GEMM_PATCH_H
#define ACLNN_GEMM_PATCH_H

#include "dot.h"
#include "weights.h"

enum {
    MAX_PATCH_ROWS = 512,
    /* Up to here, the time goes to reading x2 more than to using it. */
    SHORT_PATCH_ROWS = 32,
    MAX_PATCH_COLUMNS = 8192,
    MAX_PATCH_SUMS = 512 * 512,
    /* Keeps the panels of sums from competing for one cache set. */
    SUMS_PADDING = CACHE_LINE / BLOCK,
};

enum { TILE_ROWS = 16, TILE_QUADS = 16 };

INLINE int64_t packed_rows(dot_method method, int64_t rows) {
    return method == DOT_TILES ? ceil_div(rows, TILE_ROWS) * TILE_ROWS : rows;
}

typedef struct {
    const char *x1;
    weights x2;
    int64_t rows, k, columns;
    int64_t pitch; /* vectors from one panel's sums to the next */
} patch;

/* Zeros at the start. The true sum is sums[panel][row][vector] - row_excess[row]. */
typedef struct {
    vi32 sums[MAX_PATCH_SUMS / LANES + MAX_PATCH_COLUMNS / BLOCK * SUMS_PADDING];
    uint32_t row_excess[MAX_PATCH_ROWS];
} patch_sums;

/* A tile is a panel's sums for a few rows, held in registers. */
INLINE void load_tile(int rows, const vi32 *sums, vi32 tile[][4]) {
    UNROLL for (int r = 0; r < rows; r++) {
        EACH_VECTOR (j)
            tile[r][j] = sums[4 * r + j];
    }
}

INLINE void store_tile(int rows, vi32 *sums, vi32 tile[][4]) {
    UNROLL for (int r = 0; r < rows; r++) {
        EACH_VECTOR (j)
            sums[4 * r + j] = tile[r][j];
    }
}

/* Expands x1's columns [k, k + depth) to packed[row][part][quad], with `pitch` quads in a part.
 * AMX's order is [tile of rows][tile of quads][row][quad]. */
INLINE void pack_rows(dot_method method, const patch *p, int64_t k, int64_t depth, int32_t *packed,
                      int64_t pitch, uint32_t *row_excess) {
    const int64_t rows = p->rows, row_pitch = p->k;
    const char *source = p->x1 + k;
    for (int64_t row = 0; row < rows; row++, source += row_pitch) {
        vi32 excess = {0};
        for (int64_t i = 0; i < padded_depth(depth); i += BLOCK) {
            vi32 quads = {0}, parts[MAX_PARTS];
            if (i + BLOCK <= depth)
                quads = (vi32)v_load(source + i);
            else if (i < depth)
                quads = (vi32)v_load(read_tail(DT_INT8, source, i, depth - i).bytes);
            prefetch_at(source, i + 4 * row_pitch);
            excess = wrapping_add(excess, expand_row(method, quads, parts));
            UNROLL for (int part = 0; part < row_parts(method); part++) {
                const int64_t inside = row % TILE_ROWS;
                const int64_t at =
                    method == DOT_TILES
                        ? (row - inside) * pitch + i / 4 * TILE_ROWS + inside * TILE_QUADS
                        : (row * row_parts(method) + part) * pitch + i / 4;
                v_store(packed + at, (vf32)parts[part]);
            }
        }
        uint32_t total = 0;
        for (int lane = 0; lane < LANES; lane++)
            total += (uint32_t)excess[lane];
        row_excess[row] += total;
    }
}

#endif
