/* The micro-kernel on Intel's AMX, whose tile registers hold 16 rows of 64 bytes. It reads the same
 * panels and slabs as the others, but always whole tiles of rows: what follows the last is junk. */
#ifndef ACLNN_GEMM_TILES_H
#define ACLNN_GEMM_TILES_H

#include "kernels/amx.h"
#include "patch.h"
#include "prefetch.h"

/* Older compilers come with assemblers that lack these instructions. */
#if defined(ACLNN_ISA_avx512) && (__GNUC__ >= 11 || __clang_major__ >= 12)
#define HAS_TILES

typedef struct {
    _Alignas(64) uint8_t palette;
    uint8_t reserved[15];
    uint16_t row_bytes[16];
    uint8_t rows[16];
} tile_shapes;

/* Registers 0 to 3 hold sums, 4 and 5 first operands of `depth` bytes, and 6 and 7 second ones. */
INLINE void shape_tiles(uint8_t depth) {
    const tile_shapes shapes = {1,
                                {0},
                                {64, 64, 64, 64, depth, depth, 64, 64},
                                {16, 16, 16, 16, 16, 16, depth / 4, depth / 4}};
    __asm__ volatile("ldtilecfg %0" : : "m"(shapes));
}

/* The host's libraries may count on their own shapes, so give the result to restore_tiles. */
INLINE tile_shapes configure_tiles(void) {
    tile_shapes before;
    __asm__ volatile("sttilecfg %0" : "=m"(before));
    shape_tiles(4 * TILE_QUADS);
    return before;
}

INLINE void restore_tiles(const tile_shapes *before) {
    __asm__ volatile("ldtilecfg %0" : : "m"(*before));
}

#define LOAD_TILE(t, source, pitch)                                                                \
    __asm__ volatile("tileloadd (%0,%1), %%tmm" #t                                                 \
                     :                                                                             \
                     : "r"(source), "r"((int64_t)(pitch))                                          \
                     : "memory")
/* The same, for what is not to stay in the first cache. */
#define STREAM_TILE(t, source, pitch)                                                              \
    __asm__ volatile("tileloaddt1 (%0,%1), %%tmm" #t                                               \
                     :                                                                             \
                     : "r"(source), "r"((int64_t)(pitch))                                          \
                     : "memory")
#define STORE_TILE(t, target, pitch)                                                               \
    __asm__ volatile("tilestored %%tmm" #t ", (%0,%1)"                                             \
                     :                                                                             \
                     : "r"(target), "r"((int64_t)(pitch))                                          \
                     : "memory")
#define ADD_PRODUCTS(sums, a, b)                                                                   \
    __asm__ volatile("tdpbssd %%tmm" #b ", %%tmm" #a ", %%tmm" #sums : :)

enum { SUMS_PITCH = 4 * BLOCK };

/* A strip is one tile of rows of a panel's sums. */
INLINE void load_strip(const vi32 *sums) {
    LOAD_TILE(0, sums, SUMS_PITCH);
    LOAD_TILE(1, sums + 1, SUMS_PITCH);
    LOAD_TILE(2, sums + 2, SUMS_PITCH);
    LOAD_TILE(3, sums + 3, SUMS_PITCH);
}

INLINE void store_strip(vi32 *sums) {
    STORE_TILE(0, sums, SUMS_PITCH);
    STORE_TILE(1, sums + 1, SUMS_PITCH);
    STORE_TILE(2, sums + 2, SUMS_PITCH);
    STORE_TILE(3, sums + 3, SUMS_PITCH);
}

/* One step of TILE_QUADS. The panel's four vectors lie `b_pitch` apart. */
INLINE void add_to_strip(const int32_t *a, const vi32 *b, int64_t b_pitch) {
    LOAD_TILE(4, a, BLOCK);
    LOAD_TILE(5, b, BLOCK);
    ADD_PRODUCTS(0, 4, 5);
    LOAD_TILE(6, b + b_pitch, BLOCK);
    ADD_PRODUCTS(1, 4, 6);
    LOAD_TILE(7, b + 2 * b_pitch, BLOCK);
    ADD_PRODUCTS(2, 4, 7);
    LOAD_TILE(5, b + 3 * b_pitch, BLOCK);
    ADD_PRODUCTS(3, 4, 5);
}

/* Two tiles of rows times half a panel, which stays in the first cache. */
INLINE void sum_square(const int32_t *a, const vi32 *b, int64_t pitch, int64_t quad_count,
                       vi32 *sums, prefetcher *ahead) {
    vi32 *const lower = sums + 4 * TILE_ROWS;
    LOAD_TILE(0, sums, SUMS_PITCH);
    LOAD_TILE(1, sums + 1, SUMS_PITCH);
    LOAD_TILE(2, lower, SUMS_PITCH);
    LOAD_TILE(3, lower + 1, SUMS_PITCH);
    for (int64_t q = 0; q < quad_count; q += TILE_QUADS) {
        STREAM_TILE(4, a + q * TILE_ROWS, BLOCK);
        LOAD_TILE(6, b + q, BLOCK);
        ADD_PRODUCTS(0, 4, 6);
        LOAD_TILE(7, b + pitch + q, BLOCK);
        ADD_PRODUCTS(1, 4, 7);
        STREAM_TILE(5, a + (pitch + q) * TILE_ROWS, BLOCK);
        ADD_PRODUCTS(2, 5, 6);
        ADD_PRODUCTS(3, 5, 7);
        prefetch_share(ahead);
        /* The last eight steps each ask for four rows of the next square's sums. */
        if (quad_count - q <= 8 * TILE_QUADS)
            EACH_VECTOR (r) {
                const int64_t row = 2 * TILE_ROWS + q / TILE_QUADS % 8 * 4 + r;
                prefetch_at(sums, row * SUMS_PITCH), prefetch_at(sums + 1, row * SUMS_PITCH);
            }
    }
    STORE_TILE(0, sums, SUMS_PITCH);
    STORE_TILE(1, sums + 1, SUMS_PITCH);
    STORE_TILE(2, lower, SUMS_PITCH);
    STORE_TILE(3, lower + 1, SUMS_PITCH);
}

/* There is room for `pitch` quads in each row of `a`, and in each vector of `b`. */
INLINE void sum_panel_in_tiles(int64_t rows, const int32_t *a, const vi32 *b, int64_t pitch,
                               int64_t quad_count, vi32 *sums, prefetcher *ahead) {
    const int64_t paired = (rows + TILE_ROWS - 1) / (2 * TILE_ROWS) * 2 * TILE_ROWS;
    for (int half = 0; half < 4; half += 2)
        for (int64_t row = 0; row < paired; row += 2 * TILE_ROWS)
            sum_square(a + row * pitch, b + half * pitch, pitch, quad_count, sums + 4 * row + half,
                       ahead);
    if (paired >= rows)
        return;
    load_strip(sums + 4 * paired);
    for (int64_t q = 0; q < quad_count; q += TILE_QUADS) {
        add_to_strip(a + paired * pitch + q * TILE_ROWS, b + q, pitch);
        prefetch_share(ahead);
    }
    store_strip(sums + 4 * paired);
}
#endif

#endif
