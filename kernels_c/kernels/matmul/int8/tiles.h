/* The micro-kernel on Intel's AMX, whose tile registers hold 16 rows of 64 bytes. It reads the same
 * panels and slabs as the others, but always whole tiles of rows: what follows the last is junk. */
#ifndef ACLNN_GEMM_TILES_H
#define ACLNN_GEMM_TILES_H

#include "kernels/amx.h"
#include "prefetch.h"

enum { TILE_ROWS = 16, TILE_QUADS = 16 };

/* Older compilers come with assemblers that lack these instructions. */
#if defined(ACLNN_ISA_avx512) && (__GNUC__ >= 11 || __clang_major__ >= 12)
#define HAS_TILES

typedef struct {
    _Alignas(64) uint8_t palette;
    uint8_t reserved[15];
    uint16_t row_bytes[16];
    uint8_t rows[16];
} tile_shapes;

/* The host's libraries may count on their own shapes, so give the result to restore_tiles. */
INLINE tile_shapes configure_tiles(void) {
    static const tile_shapes ours = {
        1, {0}, {64, 64, 64, 64, 64, 64, 64, 64}, {16, 16, 16, 16, 16, 16, 16, 16}};
    tile_shapes before;
    __asm__ volatile("sttilecfg %0\n\tldtilecfg %1" : "=m"(before) : "m"(ours));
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
#define STORE_TILE(t, target, pitch)                                                               \
    __asm__ volatile("tilestored %%tmm" #t ", (%0,%1)"                                             \
                     :                                                                             \
                     : "r"(target), "r"((int64_t)(pitch))                                          \
                     : "memory")
#define ADD_PRODUCTS(sums, a, b)                                                                   \
    __asm__ volatile("tdpbssd %%tmm" #b ", %%tmm" #a ", %%tmm" #sums : :)

enum { PANEL_PITCH = 4 * BLOCK };

/* Two tiles of rows times half a panel. */
INLINE void sum_square(const int32_t *a, int64_t a_pitch, const vi32 *b, int64_t quad_count,
                       vi32 *sums, prefetcher *ahead) {
    vi32 *const lower = sums + 4 * TILE_ROWS;
    LOAD_TILE(0, sums, PANEL_PITCH);
    LOAD_TILE(1, sums + 1, PANEL_PITCH);
    LOAD_TILE(2, lower, PANEL_PITCH);
    LOAD_TILE(3, lower + 1, PANEL_PITCH);
    for (int64_t q = 0; q < quad_count; q += TILE_QUADS) {
        LOAD_TILE(4, a + q, 4 * a_pitch);
        LOAD_TILE(6, b + 4 * q, PANEL_PITCH);
        ADD_PRODUCTS(0, 4, 6);
        LOAD_TILE(7, b + 4 * q + 1, PANEL_PITCH);
        ADD_PRODUCTS(1, 4, 7);
        LOAD_TILE(5, a + TILE_ROWS * a_pitch + q, 4 * a_pitch);
        ADD_PRODUCTS(2, 5, 6);
        ADD_PRODUCTS(3, 5, 7);
        prefetch_share(ahead);
    }
    STORE_TILE(0, sums, PANEL_PITCH);
    STORE_TILE(1, sums + 1, PANEL_PITCH);
    STORE_TILE(2, lower, PANEL_PITCH);
    STORE_TILE(3, lower + 1, PANEL_PITCH);
}

/* One tile of rows times a whole panel. */
INLINE void sum_strip(const int32_t *a, int64_t a_pitch, const vi32 *b, int64_t quad_count,
                      vi32 *sums, prefetcher *ahead) {
    LOAD_TILE(0, sums, PANEL_PITCH);
    LOAD_TILE(1, sums + 1, PANEL_PITCH);
    LOAD_TILE(2, sums + 2, PANEL_PITCH);
    LOAD_TILE(3, sums + 3, PANEL_PITCH);
    for (int64_t q = 0; q < quad_count; q += TILE_QUADS) {
        LOAD_TILE(4, a + q, 4 * a_pitch);
        LOAD_TILE(5, b + 4 * q, PANEL_PITCH);
        ADD_PRODUCTS(0, 4, 5);
        LOAD_TILE(6, b + 4 * q + 1, PANEL_PITCH);
        ADD_PRODUCTS(1, 4, 6);
        LOAD_TILE(7, b + 4 * q + 2, PANEL_PITCH);
        ADD_PRODUCTS(2, 4, 7);
        LOAD_TILE(5, b + 4 * q + 3, PANEL_PITCH);
        ADD_PRODUCTS(3, 4, 5);
        prefetch_share(ahead);
    }
    STORE_TILE(0, sums, PANEL_PITCH);
    STORE_TILE(1, sums + 1, PANEL_PITCH);
    STORE_TILE(2, sums + 2, PANEL_PITCH);
    STORE_TILE(3, sums + 3, PANEL_PITCH);
}

INLINE void sum_panel_in_tiles(int64_t rows, const int32_t *a, int64_t a_pitch, const vi32 *b,
                               int64_t quad_count, vi32 *sums, prefetcher *ahead) {
    int64_t row = 0;
    for (; row + TILE_ROWS < rows; row += 2 * TILE_ROWS)
        for (int half = 0; half < 4; half += 2)
            sum_square(a + row * a_pitch, a_pitch, b + half, quad_count, sums + 4 * row + half,
                       ahead);
    if (row < rows)
        sum_strip(a + row * a_pitch, a_pitch, b, quad_count, sums + 4 * row, ahead);
}
#endif

#endif
