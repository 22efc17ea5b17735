/* Reads x2 where it lies, in any of its four layouts, as quads. The unit is a panel: BLOCK columns
 * of the result, for a depth along k that is a multiple of DEPTH_STEP. */
#ifndef ACLNN_GEMM_WEIGHTS_H
#define ACLNN_GEMM_WEIGHTS_H

#include "kernels/matmul/shuffle.h"

enum { NZ_ROWS = 16, NZ_COLUMNS = 32, DEPTH_STEP = BLOCK > 32 ? BLOCK : 32, CACHE_LINE = 64 };

typedef char strip_row __attribute__((vector_size(NZ_COLUMNS), aligned(1), may_alias));

/* A stored matrix of bytes, (k, n) or transposed (n, k), as strips of NZ_COLUMNS columns. In ND the
 * strips lie side by side, and in FRACTAL_NZ one after another. */
typedef struct {
    const char *data;
    int64_t row_pitch, strip_pitch;
    bool transposed;
} weights;

INLINE weights weights_of(const void *data, int64_t k, int64_t n, bool transposed, bool nz) {
    int64_t rows = transposed ? n : k, columns = transposed ? k : n;
    if (nz)
        return (weights){data, NZ_COLUMNS, ceil_div(rows, NZ_ROWS) * NZ_ROWS * NZ_COLUMNS,
                         transposed};
    return (weights){data, columns, NZ_COLUMNS, transposed};
}

INLINE bool is_nz(weights w) {
    return w.strip_pitch != NZ_COLUMNS;
}

/* Whether memory's long runs follow k. If not, they follow n. */
INLINE bool runs_along_k(weights w) {
    return w.transposed != is_nz(w);
}

INLINE int64_t stored_offset(weights w, int64_t row, int64_t column) {
    uint64_t at = (uint64_t)column;
    return row * w.row_pitch + (int64_t)(at / NZ_COLUMNS) * w.strip_pitch +
           (int64_t)(at % NZ_COLUMNS);
}

/* The matrix that starts at depth k and column n. */
INLINE weights weights_from(weights w, int64_t k, int64_t n) {
    w.data += w.transposed ? stored_offset(w, n, k) : stored_offset(w, k, n);
    return w;
}

INLINE int64_t padded_depth(int64_t depth) {
    return ceil_div(depth, DEPTH_STEP) * DEPTH_STEP;
}

INLINE bool is_ragged(int64_t depth, int64_t width) {
    return depth % DEPTH_STEP || width % BLOCK;
}

/* Copies `depth` x `width` into strips, with zeros up to whole panels. `room` needs thrice that. */
OUTLINE weights stage(weights w, int64_t depth, int64_t width, char *room) {
    const int64_t rows = w.transposed ? width : depth, columns = w.transposed ? depth : width;
    const int64_t all_width = ceil_div(width, BLOCK) * BLOCK;
    const int64_t all_rows = w.transposed ? all_width : padded_depth(depth);
    const int64_t strips = ceil_div(w.transposed ? padded_depth(depth) : all_width, NZ_COLUMNS);
    /* The extra line keeps a row's strips from competing for one cache set. */
    const int64_t pitch = all_rows * NZ_COLUMNS + CACHE_LINE;
    if (is_ragged(depth, width))
        memset(room, 0, (size_t)(strips * pitch));
    for (int64_t row = 0; row < rows; row++) {
        const char *source = w.data + row * w.row_pitch;
        char *target = room + row * NZ_COLUMNS;
        int64_t left = columns;
        for (; left >= NZ_COLUMNS; left -= NZ_COLUMNS, source += w.strip_pitch, target += pitch)
            *(strip_row *)target = *(const strip_row *)source;
        if (left)
            memcpy(target, source, (size_t)left);
    }
    return (weights){room, NZ_COLUMNS, pitch, w.transposed};
}

/* From the four rows at `source` of a (k, n) panel: a quad of each of its four vectors. */
INLINE void load_quad_row(weights panel, const char *source, vi32 quads[4]) {
    EACH_VECTOR (i)
        quads[i] = load_halves(source + i * panel.row_pitch, panel.strip_pitch);
    interleave(1, quads);
}

/* Where vector j starts in an (n, k) panel. */
INLINE const char *vector_start(weights panel, int j) {
    return panel.data + 4 * j * panel.row_pitch;
}

/* From an (n, k) panel: four successive quads of the vector at `source`. */
INLINE void load_quad_column(weights panel, const char *source, vi32 quads[4]) {
    EACH_VECTOR (i)
        quads[i] = load_pieces(source + i * panel.row_pitch, PIECE * panel.row_pitch);
    interleave(4, quads);
}

#endif
