/* Sums a patch of many rows. A slab of x1 is packed to stay in the second-level cache, a panel of
 * x2 to stay in the first, and register tiles run down the slab. */
#ifndef ACLNN_GEMM_BLOCKED_H
#define ACLNN_GEMM_BLOCKED_H

#include "patch.h"

enum {
    MAX_TILE_ROWS = 6,
    PANEL_VECTORS = LANES == 16 ? 256 : 512,
    SLAB_QUADS = MAX_PATCH_ROWS * PANEL_VECTORS / 4,
    PREFETCH_PANELS = 2, /* how far the prefetches run ahead */
    PREFETCH_GROUP = 8,
};

typedef struct {
    vi32 panel[PANEL_VECTORS]; /* [quad][vector][part] */
    int32_t slab[SLAB_QUADS];  /* [panel][row][part][quad] */
    int64_t lines[PANEL_VECTORS];
    char padded[PANEL_VECTORS * BLOCK];
} blocked_scratch;

/* A tile is a panel wide, and as high as the registers allow. */
INLINE int tile_rows(dot_method method) {
#if defined(ACLNN_ISA_avx512) || defined(ACLNN_ISA_neon)
    return method == DOT_QUADS ? MAX_TILE_ROWS : 4;
#else
    (void)method;
    return 2;
#endif
}

INLINE int panel_quads(dot_method method) {
    return PANEL_VECTORS / 4 / weight_parts(method);
}

INLINE int packed_row_size(dot_method method) {
    return row_parts(method) * panel_quads(method);
}

INLINE void pack_panel(dot_method method, int dtype, weights panel, int64_t quad_count,
                       vi32 *packed) {
    const int parts = weight_parts(method);
    vi32 quads[4], *const end = packed + quad_count * 4 * parts;
    if (!panel.transposed) {
        for (const char *source = panel.data; packed < end;
             source += 4 * panel.row_pitch, packed += 4 * parts) {
            load_quad_row(panel, source, quads);
            EACH_VECTOR (j)
                expand_weights(method, dtype, quads[j], packed + j * parts);
        }
        return;
    }
    for (int j = 0; j < 4; j++) {
        const char *source = vector_start(panel, j);
        for (vi32 *target = packed + j * parts; target < end; source += panel.strip_pitch) {
            UNROLL for (int piece = 0; piece < NZ_COLUMNS / PIECE; piece++) {
                load_quad_column(panel, source + piece * PIECE, quads);
                EACH_VECTOR (i) {
                    expand_weights(method, dtype, quads[i], target);
                    target += 4 * parts;
                }
            }
        }
    }
}

/* The micro-kernel: adds to a tile of sums, which stay in registers meanwhile. */
INLINE void sum_tile(dot_method method, int rows, const int32_t *a, const vi32 *b,
                     int64_t quad_count, vi32 *sums, int64_t pitch) {
    const int parts = weight_parts(method);
    vi32 tile[MAX_TILE_ROWS][4];
    UNROLL for (int r = 0; r < rows; r++) {
        EACH_VECTOR (j)
            tile[r][j] = sums[r * pitch + j];
        UNROLL for (int line = 0; line < 4 * BLOCK / CACHE_LINE; line++)
            prefetch_at(sums, (rows + r) * pitch * BLOCK + line * CACHE_LINE);
    }
    for (const int32_t *end = a + quad_count; a < end; a++, b += 4 * parts) {
        UNROLL for (int r = 0; r < rows; r++) {
            const int32_t *row = a + r * packed_row_size(method);
            EACH_VECTOR (j)
                tile[r][j] = dot_step(method, tile[r][j], row, panel_quads(method), b + j * parts);
        }
    }
    UNROLL for (int r = 0; r < rows; r++) {
        EACH_VECTOR (j)
            sums[r * pitch + j] = tile[r][j];
    }
}

/* A later panel's cache lines, of which each tile asks for its share. */
typedef struct {
    const char *panel;
    const int64_t *line, *end;
    int64_t groups;
} prefetcher;

INLINE prefetcher list_lines(weights w, int64_t depth, int64_t tiles, int64_t *lines) {
    const int64_t rows = w.transposed ? BLOCK : depth, columns = w.transposed ? depth : BLOCK;
    const int64_t row_step = is_nz(w) ? CACHE_LINE / NZ_COLUMNS : 1;
    const int64_t column_step = is_nz(w) ? NZ_COLUMNS : CACHE_LINE;
    int64_t count = 0;
    /* A run's first line mostly came with the run before it; its last may not have. */
    for (int64_t column = 0; column < columns; column += column_step)
        for (int64_t row = 0; row < rows; row += row_step)
            lines[count++] = stored_offset(w, row, column) + CACHE_LINE - 1;
    return (prefetcher){w.data, lines, lines + count, ceil_div(count, tiles * PREFETCH_GROUP)};
}

INLINE void prefetch_share(prefetcher *ahead) {
    for (int64_t group = 0; ahead->line < ahead->end && group < ahead->groups; group++) {
        UNROLL for (int i = 0; i < PREFETCH_GROUP; i++) prefetch_at(ahead->panel, ahead->line[i]);
        ahead->line += PREFETCH_GROUP;
    }
}

INLINE void sum_panel(dot_method method, int64_t rows, const int32_t *a, const vi32 *b,
                      int64_t quad_count, vi32 *sums, int64_t pitch, prefetcher ahead) {
    for (int height; rows > 0;
         rows -= height, a += height * packed_row_size(method), sums += height * pitch) {
        prefetch_share(&ahead);
        if (tile_rows(method) >= 6 && rows >= 6)
            sum_tile(method, height = 6, a, b, quad_count, sums, pitch);
        else if (tile_rows(method) >= 4 && rows >= 4)
            sum_tile(method, height = 4, a, b, quad_count, sums, pitch);
        else if (rows >= 2)
            sum_tile(method, height = 2, a, b, quad_count, sums, pitch);
        else
            sum_tile(method, height = 1, a, b, quad_count, sums, pitch);
    }
}

/* A panel's place. The order is: down the slab's depth, across the patch, on to the next slab. */
typedef struct {
    int64_t slab, n, k;
} cursor;

INLINE cursor advance(cursor at, const patch *p, int64_t panel_depth, int64_t slab_depth) {
    if (at.k + panel_depth < min_i64(at.slab + slab_depth, p->k))
        return (cursor){at.slab, at.n, at.k + panel_depth};
    if (at.n + BLOCK < p->columns)
        return (cursor){at.slab, at.n + BLOCK, at.slab};
    return (cursor){at.slab + slab_depth, 0, at.slab + slab_depth};
}

INLINE void sum_blocked(dot_method method, const patch *p, patch_sums *out, blocked_scratch *room) {
    const int64_t panel_depth = 4 * panel_quads(method);
    /* A deep slab lets the panels follow memory, where it runs along k. */
    const int64_t slab_depth = panel_depth * (runs_along_k(p->x2) ? MAX_PATCH_ROWS / p->rows : 1);
    prefetcher ahead =
        list_lines(p->x2, panel_depth, ceil_div(p->rows, tile_rows(method)), room->lines);
    cursor far = {0};
    for (int i = 0; i < PREFETCH_PANELS; i++)
        far = advance(far, p, panel_depth, slab_depth);

    int32_t *a = room->slab;
    for (cursor at = {0}; at.k < p->k; at = advance(at, p, panel_depth, slab_depth)) {
        const int64_t depth = min_i64(panel_depth, p->k - at.k),
                      quad_count = padded_depth(depth) / 4;
        a = at.k == at.slab ? room->slab : a + p->rows * packed_row_size(method);
        if (at.n == 0)
            pack_rows(method, p, at.k, depth, a, panel_quads(method), out->row_excess);
        weights panel =
            whole_panel(weights_from(p->x2, at.k, at.n), depth, p->columns - at.n, room->padded);
        pack_panel(method, p->x2_dtype, panel, quad_count, room->panel);
        if (far.k < p->k)
            ahead.panel = weights_from(p->x2, far.k, far.n).data;
        far = advance(far, p, panel_depth, slab_depth);
        sum_panel(method, p->rows, a, room->panel, quad_count, out->sums + at.n / LANES, p->pitch,
                  ahead);
    }
}

#endif
