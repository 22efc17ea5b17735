/* AMX for so few rows that reading x2 is most of the work. As in few_rows.h, x2 is read in the
 * order in which it lies. k and the columns are multiples of 64. */
#ifndef ACLNN_GEMM_TILE_STREAMS_H
#define ACLNN_GEMM_TILE_STREAMS_H

#include "few_rows.h"
#include "tiles.h"

#ifdef HAS_TILES
enum {
    TILE_BYTES = 4 * TILE_QUADS,
    MOST_SWAPPED_ROWS = 4 * TILE_ROWS,
    SWAPPED_COLUMNS = 1024,
    /* The depth, and a tile for what stream_swapped adds to it. */
    TILE_STREAM_QUADS = STREAM_QUADS + TILE_QUADS,
};

typedef struct {
    int32_t rows[MOST_SWAPPED_ROWS * TILE_STREAM_QUADS];
    vi32 panels[2][4][TILE_QUADS];
    vi32 swapped_sums[MOST_SWAPPED_ROWS / TILE_ROWS][SWAPPED_COLUMNS];
} tile_stream_scratch;

INLINE bool streams_in_tiles(const patch *p) {
    const int64_t most = p->x2.transposed ? MOST_SWAPPED_ROWS : TILE_ROWS;
    return p->rows <= most && p->k % TILE_BYTES == 0 && p->columns % BLOCK == 0;
}

/* The cache lines of a band of rows, in the order of memory. */
typedef struct {
    const char *row;
    int64_t at, width, pitch;
} band_walk;

/* Each step is packed while the one before it is multiplied, so both stay in the first cache. */
INLINE void stream_panel(bool nz, weights w, const int32_t *a, int64_t depth, band_walk *next,
                         vi32 *sums, tile_stream_scratch *room) {
    load_strip(sums);
    for (int64_t step = 0, steps = depth / TILE_BYTES; step <= steps; step++) {
        for (int q = 0; step < steps && q < TILE_QUADS; q++) {
            const char *source = w.data + 4 * (step * TILE_QUADS + q) * w.row_pitch;
            EACH_VECTOR (i) {
                if (nz)
                    prefetch_at(source, stored_offset(w, NZ_ROWS_AHEAD + i / 2 * 2, i % 2 * 32));
                else
                    __builtin_prefetch(next->row + next->at + i * next->pitch, 0, 2);
            }
            if (!nz && (next->at += CACHE_LINE) == next->width)
                next->at = 0, next->row += 4 * next->pitch;
            vi32 quads[4];
            load_quad_row(w, source, quads);
            EACH_VECTOR (j)
                room->panels[step % 2][j][q] = quads[j];
        }
        if (step)
            add_to_strip(a + (step - 1) * TILE_QUADS * TILE_ROWS, room->panels[(step - 1) % 2][0],
                         TILE_QUADS);
    }
    store_strip(sums);
}

/* For a weight that is stored as (k, n). */
INLINE void stream_packing(bool nz, const patch *p, patch_sums *out, tile_stream_scratch *room) {
    weights w = {p->x2.data, nz ? NZ_COLUMNS : p->x2.row_pitch, nz ? p->x2.strip_pitch : NZ_COLUMNS,
                 false};
    const int64_t band = nz ? STREAM_DEPTH : TILE_BYTES;
    for (int64_t start = 0; start < p->k; start += STREAM_DEPTH) {
        const int64_t depth = min_i64(STREAM_DEPTH, p->k - start);
        pack_rows(DOT_TILES, p, start, depth, room->rows, TILE_STREAM_QUADS, out->row_excess);
        for (int64_t k = 0; k < depth; k += band) {
            band_walk next = {weights_from(w, start + k + band, 0).data, 0, p->columns,
                              w.row_pitch};
            for (int64_t n = 0; n < p->columns; n += BLOCK)
                stream_panel(nz, weights_from(w, start + k, n), room->rows + k / 4 * TILE_ROWS,
                             min_i64(band, depth - k), &next, out->sums + n / BLOCK * p->pitch,
                             room);
        }
    }
}

/* x1 as the second operand: [tile of rows][quad][row], after `lead` zeros and before some more. */
static void pack_as_columns(const patch *p, int64_t start, int64_t depth, int64_t lead,
                            int32_t *packed) {
    int32_t row[TILE_STREAM_QUADS] = {0};
    for (int64_t r = 0; r < p->rows; r++) {
        int32_t *target = packed + r / TILE_ROWS * TILE_ROWS * TILE_STREAM_QUADS + r % TILE_ROWS;
        memcpy((char *)row + lead, p->x1 + r * p->k + start, (size_t)depth);
        for (int64_t q = 0; q < padded_depth(lead + depth) / 4; q++)
            target[q * TILE_ROWS] = row[q];
    }
}

/* Two tiles of the weight's columns, times one or two of x1's rows. */
INLINE void add_swapped_square(weights w, int64_t depth, const int32_t *b, bool has_two,
                               vi32 *sums) {
    const int64_t step = is_nz(w) ? NZ_COLUMNS : TILE_BYTES;
    const int64_t stride = is_nz(w) ? w.strip_pitch : TILE_BYTES, lower = TILE_ROWS * w.row_pitch;
    LOAD_TILE(0, sums, BLOCK);
    LOAD_TILE(1, sums + TILE_ROWS, BLOCK);
    if (has_two) {
        LOAD_TILE(2, sums + SWAPPED_COLUMNS, BLOCK);
        LOAD_TILE(3, sums + SWAPPED_COLUMNS + TILE_ROWS, BLOCK);
    }
    for (int64_t k = 0, at = 0; k < depth; k += step, at += stride) {
        /* A strip's runs are too short for the hardware to follow. */
        for (int line = 0; is_nz(w) && line < TILE_ROWS; line++)
            __builtin_prefetch(w.data + at + 2 * lower + line * CACHE_LINE, 0, 2);
        STREAM_TILE(4, w.data + at, w.row_pitch);
        LOAD_TILE(6, b + k / 4 * TILE_ROWS, BLOCK);
        ADD_PRODUCTS(0, 4, 6);
        STREAM_TILE(5, w.data + at + lower, w.row_pitch);
        ADD_PRODUCTS(1, 5, 6);
        if (has_two) {
            LOAD_TILE(7, b + (k / 4 + TILE_STREAM_QUADS) * TILE_ROWS, BLOCK);
            ADD_PRODUCTS(2, 4, 7);
            ADD_PRODUCTS(3, 5, 7);
        }
    }
    STORE_TILE(0, sums, BLOCK);
    STORE_TILE(1, sums + TILE_ROWS, BLOCK);
    if (has_two) {
        STORE_TILE(2, sums + SWAPPED_COLUMNS, BLOCK);
        STORE_TILE(3, sums + SWAPPED_COLUMNS + TILE_ROWS, BLOCK);
    }
}

/* Adds sums[tile of rows][column][row] to the patch's, whose columns interleaving has dealt. */
static void add_swapped_sums(const patch *p, int64_t columns, const tile_stream_scratch *room,
                             vi32 *sums) {
    for (int64_t r = 0; r < p->rows; r += 4)
        for (int64_t c = 0; c < columns; c += BLOCK)
            EACH_VECTOR (j) {
                const vi32 *found = room->swapped_sums[r / TILE_ROWS] + c + 4 * j;
                vi32 four[4];
                EACH_VECTOR (i)
                    four[i] =
                        load_pieces((const char *)(found + i) + r % TILE_ROWS * 4, PIECE * BLOCK);
                interleave(4, four);
                vi32 *target = sums + c / BLOCK * p->pitch + 4 * r + j;
                EACH_VECTOR (i)
                    target[4 * i] = wrapping_add(target[4 * i], four[i]);
            }
}

/* A weight that is stored as (n, k) already is a first operand, so the two swap roles. */
static void stream_swapped(const patch *p, patch_sums *out, tile_stream_scratch *room) {
    const weights w = p->x2;
    /* Loads that straddle cache lines take twice as long, so each row starts where its first line
     * does. The bytes that this adds at both ends meet zeros, and lie in lines that are read
     * anyway. */
    const int64_t lead = is_nz(w) ? 0 : (int64_t)((uintptr_t)w.data % CACHE_LINE);
    const int64_t band = is_nz(w) ? STREAMS * NZ_COLUMNS : 2 * STREAM_DEPTH;
    if (is_nz(w))
        shape_tiles(NZ_COLUMNS);
    for (int64_t start = 0; start < p->k; start += STREAM_DEPTH) {
        const int64_t depth = padded_depth(lead + min_i64(STREAM_DEPTH, p->k - start));
        pack_as_columns(p, start, min_i64(STREAM_DEPTH, p->k - start), lead, room->rows);
        for (int64_t first = 0; first < p->columns; first += SWAPPED_COLUMNS) {
            const int64_t columns = min_i64(SWAPPED_COLUMNS, p->columns - first);
            for (int64_t r = 0; r < p->rows; r += TILE_ROWS)
                memset(room->swapped_sums[r / TILE_ROWS], 0, (size_t)columns * BLOCK);
            for (int64_t k = 0; k < depth; k += band)
                for (int64_t n = 0; n < columns; n += 2 * TILE_ROWS)
                    for (int64_t r = 0; r < p->rows; r += 2 * TILE_ROWS) {
                        weights part = weights_from(w, start + k, first + n);
                        part.data -= lead;
                        add_swapped_square(part, min_i64(band, depth - k),
                                           room->rows + r * TILE_STREAM_QUADS + k / 4 * TILE_ROWS,
                                           r + TILE_ROWS < p->rows,
                                           room->swapped_sums[r / TILE_ROWS] + n);
                    }
            add_swapped_sums(p, columns, room, out->sums + first / BLOCK * p->pitch);
        }
    }
}

static void stream_in_tiles(const patch *p, patch_sums *out, tile_stream_scratch *room) {
    if (p->x2.transposed)
        stream_swapped(p, out, room);
    else if (is_nz(p->x2))
        stream_packing(true, p, out, room);
    else
        stream_packing(false, p, out, room);
}
#endif

#endif
