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

/* 64 x 64 weights, packed, with the rows that they multiply and the strip that takes the sums. */
typedef struct {
    const int32_t *a;
    vi32 (*b)[TILE_QUADS], *sums;
    bool is_first, is_last; /* of the squares that add to the strip in turn */
} square;

/* Packs quads `first` and `first + 1`, and moves w below them. */
INLINE void pack_two_quads(bool nz, weights *w, band_walk *ahead, square into, int first) {
    UNROLL for (int q = first; q < first + 2; q++, w->data += 4 * w->row_pitch) {
        /* Or GCC keeps an address for each row, in more registers than there are. */
        __asm__("" : "+r"(w->data));
        EACH_VECTOR (i) {
            if (nz) {
                prefetch_at(w->data, stored_offset(*w, NZ_ROWS_AHEAD + i / 2 * 2, i % 2 * 32));
            } else {
                prefetch_to_second_cache(ahead->row, ahead->at + i * ahead->pitch);
            }
        }
        if (!nz && (ahead->at += CACHE_LINE) == ahead->width)
            ahead->at = 0, ahead->row += 4 * ahead->pitch;
        vi32 quads[4];
        load_quad_row(*w, w->data, quads);
        EACH_VECTOR (j)
            into.b[j][q] = quads[j];
    }
}

/* The tile instructions are spread among the packing, so that memory is never left idle. */
INLINE void pack_and_multiply(bool nz, weights w, band_walk *ahead, square next, square ready) {
#define QUARTER(t, spare)                                                                          \
    if (ready.is_first)                                                                            \
        LOAD_TILE(t, ready.sums + t, SUMS_PITCH);                                                  \
    LOAD_TILE(spare, ready.b[t], BLOCK);                                                           \
    pack_two_quads(nz, &w, ahead, next, 4 * t);                                                    \
    ADD_PRODUCTS(t, 4, spare);                                                                     \
    pack_two_quads(nz, &w, ahead, next, 4 * t + 2);                                                \
    if (ready.is_last)                                                                             \
    STORE_TILE(t, ready.sums + t, SUMS_PITCH)

    LOAD_TILE(4, ready.a, BLOCK);
    QUARTER(0, 5);
    QUARTER(1, 6);
    QUARTER(2, 7);
    QUARTER(3, 5);
#undef QUARTER
}

/* For a weight that is stored as (k, n). Each square is packed while the one before it is
 * multiplied, so both stay in the first cache. */
INLINE void stream_packing(bool nz, const patch *p, patch_sums *out, tile_stream_scratch *room) {
    weights w = {p->x2.data, nz ? NZ_COLUMNS : p->x2.row_pitch, nz ? p->x2.strip_pitch : NZ_COLUMNS,
                 false};
    const int64_t band = nz ? STREAM_DEPTH : TILE_BYTES;
    for (int64_t start = 0; start < p->k; start += STREAM_DEPTH) {
        const int64_t depth = min_i64(STREAM_DEPTH, p->k - start);
        pack_rows(DOT_TILES, p, start, depth, room->rows, TILE_STREAM_QUADS, out->row_excess);
        /* At first nothing is ready, and the products are dropped. */
        square ready = {room->rows, room->panels[1], NULL, false, false};
        for (int64_t top = 0; top < depth; top += band) {
            const int64_t bottom = min_i64(top + band, depth);
            band_walk ahead = {weights_from(w, start + top + band, 0).data, 0, p->columns,
                               w.row_pitch};
            for (int64_t n = 0; n < p->columns; n += BLOCK)
                for (int64_t k = top; k < bottom; k += TILE_BYTES) {
                    const square next = {
                        room->rows + k / 4 * TILE_ROWS, room->panels[ready.b == room->panels[0]],
                        out->sums + n / BLOCK * p->pitch, k == top, k + TILE_BYTES == bottom};
                    pack_and_multiply(nz, weights_from(w, start + k, n), &ahead, next, ready);
                    ready = next;
                }
        }
        if (ready.is_first)
            load_strip(ready.sums);
        add_to_strip(ready.a, ready.b[0], TILE_QUADS);
        store_strip(ready.sums);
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
            prefetch_at(w.data, at + 2 * lower + line * CACHE_LINE);
        LOAD_TILE(4, w.data + at, w.row_pitch);
        LOAD_TILE(6, b + k / 4 * TILE_ROWS, BLOCK);
        ADD_PRODUCTS(0, 4, 6);
        LOAD_TILE(5, w.data + at + lower, w.row_pitch);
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
