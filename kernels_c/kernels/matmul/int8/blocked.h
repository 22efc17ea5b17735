/* Sums a patch of many rows. A slab of x1 is packed to stay in the second-level cache, a panel of
 * x2 to stay in the first, and register tiles run down the slab. */
#ifndef ACLNN_GEMM_BLOCKED_H
#define ACLNN_GEMM_BLOCKED_H

#include "patch.h"
#include "tiles.h"

enum {
    MAX_TILE_ROWS = 6,
    PANEL_VECTORS = 512,
    /* Work goes in steps of this many quads, each with its share of the prefetches. */
    STEP_QUADS = 4,
    SLAB_QUADS = MAX_PATCH_ROWS * PANEL_VECTORS / 2,
};

typedef struct {
    vi32 panel[2 * PANEL_VECTORS]; /* [quad][vector][part]; for AMX, [vector][quad] */
    int32_t slab[SLAB_QUADS];      /* [panel][row][part][quad] */
    int64_t lines[STRETCH_LINES];
    char staged[3 * STRETCH_BYTES];
} blocked_scratch;

/* A tile is a panel wide, and as high as the registers allow. */
INLINE int tile_rows(dot_method method) {
    if (method == DOT_TILES)
        return 4 * TILE_ROWS; /* as far as the prefetches go: its steps are four times as deep */
    if (LANES == 16)
        return method == DOT_QUADS ? MAX_TILE_ROWS : 4;
    return method == DOT_QUADS ? 4 : 2;
}

/* On x86 a panel is 16 KiB, half of a first-level cache. VNNI's is twice that: its tiles are so
 * quick that loading and storing their sums costs more than the misses. AMX takes half a
 * panel at a time, so its are twice as deep again. */
INLINE int panel_quads(dot_method method) {
    if (method == DOT_TILES)
        return PANEL_VECTORS / 2;
    return PANEL_VECTORS / 4 / weight_parts(method) / (LANES == 16 && method > DOT_TILES ? 2 : 1);
}

INLINE int packed_row_size(dot_method method) {
    return row_parts(method) * panel_quads(method);
}

INLINE void pack_panel(dot_method method, weights panel, int64_t quad_count, vi32 *packed,
                       prefetcher *ahead) {
    const int parts = weight_parts(method);
    const int quad_pitch = method == DOT_TILES ? 1 : 4 * parts;
    const int vector_pitch = method == DOT_TILES ? panel_quads(method) : parts;
    vi32 quads[4], *const end = packed + quad_count * quad_pitch;
    if (!panel.transposed) {
        for (const char *source = panel.data; packed < end;) {
            prefetch_share(ahead);
            for (int q = 0; q < STEP_QUADS; q++, source += 4 * panel.row_pitch) {
                load_quad_row(panel, source, quads);
                EACH_VECTOR (j)
                    expand_weights(method, quads[j], packed + j * vector_pitch);
                packed += quad_pitch;
            }
        }
        return;
    }
    for (int j = 0; j < 4; j++) {
        const char *source = vector_start(panel, j);
        for (vi32 *target = packed; target < end; source += panel.strip_pitch) {
            prefetch_share(ahead);
            UNROLL for (int piece = 0; piece < NZ_COLUMNS / PIECE; piece++) {
                load_quad_column(panel, source + piece * PIECE, quads);
                EACH_VECTOR (i) {
                    expand_weights(method, quads[i], target + j * vector_pitch);
                    target += quad_pitch;
                }
            }
        }
    }
}

/* The micro-kernel: adds to a tile of sums, which stay in registers meanwhile. */
INLINE void sum_tile(dot_method method, int rows, const int32_t *a, const vi32 *b,
                     int64_t quad_count, vi32 *sums, prefetcher *ahead) {
    const int parts = weight_parts(method);
    vi32 tile[MAX_TILE_ROWS][4];
    load_tile(rows, sums, tile);
    for (const int32_t *end = a + quad_count; a < end;
         a += STEP_QUADS, b += 4 * parts * STEP_QUADS) {
        prefetch_share(ahead);
        UNROLL for (int q = 0; q < STEP_QUADS; q++) {
            UNROLL for (int r = 0; r < rows; r++) {
                const int32_t *quad = a + r * packed_row_size(method) + q;
                EACH_VECTOR (j) {
                    tile[r][j] = broadcast_step(method, tile[r][j], quad, panel_quads(method),
                                                b + (4 * q + j) * parts);
                }
            }
        }
    }
    store_tile(rows, sums, tile);
}

INLINE void sum_panel(dot_method method, int64_t rows, const int32_t *a, const vi32 *b,
                      int64_t quad_count, vi32 *sums, prefetcher *ahead) {
#ifdef HAS_TILES
    if (method == DOT_TILES) {
        sum_panel_in_tiles(rows, a, b, panel_quads(method), quad_count, sums, ahead);
        return;
    }
#endif
    for (int height; rows > 0;
         rows -= height, a += height * packed_row_size(method), sums += 4 * height) {
        if (tile_rows(method) >= 6 && rows >= 6)
            sum_tile(method, height = 6, a, b, quad_count, sums, ahead);
        else if (tile_rows(method) >= 4 && rows >= 4)
            sum_tile(method, height = 4, a, b, quad_count, sums, ahead);
        else if (rows >= 2)
            sum_tile(method, height = 2, a, b, quad_count, sums, ahead);
        else
            sum_tile(method, height = 1, a, b, quad_count, sums, ahead);
    }
}

/* Where a stretch starts. The order is: down a slab, across the patch, on to the next slab. */
typedef struct {
    int64_t slab, n, k;
} cursor;

typedef struct {
    int64_t slab_depth, depth, width; /* the last two of a stretch */
} blocking;

/* The fewer the rows, the more x2's memory decides. If its runs follow n, a shallow panel leaves
 * the stretch wide, and so the runs long. */
INLINE int64_t panel_depth_of(dot_method method, const patch *p) {
    const int64_t deepest = 4 * panel_quads(method);
    if (runs_along_k(p->x2))
        return deepest;
    return min_i64(deepest, p->rows > 128 ? 512 : p->rows > SHORT_PATCH_ROWS ? 256 : 128);
}

/* Stretches, and slabs too, grow in the direction in which x2 lies in memory. */
INLINE blocking blocking_of(const patch *p, int64_t rows, int64_t panel_depth) {
    const int64_t width = max_i64(BLOCK, NZ_COLUMNS); /* none may start inside a strip */
    const int64_t panels = STRETCH_BYTES / width / panel_depth;
    const int64_t in_slab = runs_along_k(p->x2) ? MAX_PATCH_ROWS / rows : 1;
    const int64_t down = min_i64(min_i64(in_slab, panels), ceil_div(p->k, panel_depth));
    const int64_t across = min_i64(panels / down, ceil_div(p->columns, width));
    return (blocking){in_slab / down * down * panel_depth, down * panel_depth, across * width};
}

INLINE cursor advance(cursor at, const patch *p, blocking sizes) {
    if (at.k + sizes.depth < min_i64(at.slab + sizes.slab_depth, p->k))
        return (cursor){at.slab, at.n, at.k + sizes.depth};
    if (at.n + sizes.width < p->columns)
        return (cursor){at.slab, at.n + sizes.width, at.slab};
    return (cursor){at.slab + sizes.slab_depth, 0, at.slab + sizes.slab_depth};
}

/* Each panel that walks down a (k, n) weight in ND loads its lines anew. Where more than two panels
 * share a line, it is faster to copy the rows first. */
INLINE bool worth_staging(weights w) {
    const bool aligned = ((uintptr_t)w.data | (uintptr_t)w.row_pitch) % BLOCK == 0;
    return !is_nz(w) && !w.transposed && CACHE_LINE / BLOCK + !aligned > 2;
}

INLINE void sum_blocked(dot_method method, const patch *p, patch_sums *out, blocked_scratch *room) {
    const int64_t panel_depth = panel_depth_of(method, p);
    const int64_t rows = packed_rows(method, p->rows);
    const blocking sizes = blocking_of(p, rows, panel_depth);
    /* Each panel is packed, and then passed by each tile. */
    const int64_t passes = 1 + p->rows / tile_rows(method);
    const int64_t steps = sizes.depth / 4 / STEP_QUADS * sizes.width / BLOCK * passes;
    prefetcher ahead = plan_prefetches(p->x2, sizes.depth, sizes.width, steps, room->lines);

    for (cursor at = {0}, next; at.k < p->k; at = next) {
        next = advance(at, p, sizes);
        if (next.k < p->k) {
            ahead.stretch = weights_from(p->x2, next.k, next.n).data;
            ahead.line = room->lines;
        }
        const int64_t depth = min_i64(sizes.depth, p->k - at.k);
        const int64_t width = min_i64(sizes.width, p->columns - at.n);
        weights stretch = weights_from(p->x2, at.k, at.n);
        if (is_ragged(depth, width) || worth_staging(stretch))
            stretch = stage(stretch, depth, width, room->staged);

        for (int64_t n = 0; n < width; n += BLOCK) {
            for (int64_t k = 0; k < depth; k += panel_depth) {
                const int64_t left = min_i64(panel_depth, depth - k);
                const int64_t quad_count = padded_depth(left) / 4;
                int32_t *a = room->slab + (at.k + k - at.slab) / 4 * row_parts(method) * rows;
                if (at.n + n == 0)
                    pack_rows(method, p, at.k + k, left, a, panel_quads(method), out->row_excess);
                pack_panel(method, weights_from(stretch, k, n), quad_count, room->panel, &ahead);
                sum_panel(method, p->rows, a, room->panel, quad_count,
                          out->sums + (at.n + n) / BLOCK * p->pitch, &ahead);
            }
        }
    }
}

#endif
