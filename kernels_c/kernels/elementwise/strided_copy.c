/* Copies one strided view to another, in tiles of the last two axes. */
#include "params/strided_copy.h"
#include "kernels/kernel.h"

enum {
    TILE_BYTES = 65536,
    TRANSPOSED_EDGE_BYTES = 512,
    /* Odd in cache lines, so that the staged rows do not compete for one cache set. */
    STAGED_PITCH = TRANSPOSED_EDGE_BYTES + 64,
};

typedef struct {
    int64_t row, column;
} pitch;

typedef struct {
    const aclnn_launch *launch;
    int64_t rows, columns, tile_rows, tile_columns;
    pitch x, y;
    bool transposes;
} copy_job;

INLINE void copy_elements(int64_t size, const char *x, pitch from, char *y, pitch to, int64_t rows,
                          int64_t columns) {
    for (int64_t r = 0; r < rows; r++)
        for (int64_t c = 0; c < columns; c++)
            memcpy(y + (r * to.row + c * to.column) * size,
                   x + (r * from.row + c * from.column) * size, (size_t)size);
}

typedef uint8_t line __attribute__((vector_size(16)));

#if defined(__clang__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (line){__VA_ARGS__})
#endif
#define FROM(size, at, i) (i / size % 2 * 16 + at + i / size / 2 * size + i % size)
#define FOUR(size, at, i)                                                                          \
    FROM(size, at, i), FROM(size, at, (i + 1)), FROM(size, at, (i + 2)), FROM(size, at, (i + 3))
#define SIXTEEN(size, at)                                                                          \
    FOUR(size, at, 0), FOUR(size, at, 4), FOUR(size, at, 8), FOUR(size, at, 12)
#define ZIP(size) (upper ? SHUFFLE(a, b, SIXTEEN(size, 8)) : SHUFFLE(a, b, SIXTEEN(size, 0)))

/* Alternates the elements of a and b, from their lower or their upper halves. */
INLINE line zip(int size, line a, line b, bool upper) {
    return size == 1 ? ZIP(1) : size == 2 ? ZIP(2) : size == 4 ? ZIP(4) : ZIP(8);
}

/* Transposes a square of 16 bytes a side: log2(n) perfect shuffles of its n lines. */
INLINE void transpose_square(int size, const char *x, char *y) {
    const int n = 16 / size;
    line lines[16], zipped[16];
    UNROLL for (int i = 0; i < n; i++) memcpy(&lines[i], x + i * STAGED_PITCH, 16);
    UNROLL for (int round = 0; round < __builtin_ctz((unsigned)n); round++) {
        UNROLL for (int i = 0; i < n; i++) {
            zipped[i] = zip(size, lines[i / 2], lines[i / 2 + n / 2], i % 2);
        }
        UNROLL for (int i = 0; i < n; i++) lines[i] = zipped[i];
    }
    UNROLL for (int i = 0; i < n; i++) memcpy(y + i * STAGED_PITCH, &lines[i], 16);
}

/* A run this short is over before the hardware has noticed it. */
INLINE void prefetch_edge(const char *run) {
    UNROLL for (uintptr_t at = 0; at <= TRANSPOSED_EDGE_BYTES; at += 64) {
        __builtin_prefetch((const void *)((uintptr_t)run + at));
    }
}

/* Goes through scratch, so that memory sees only long runs whatever the strides. */
INLINE void transpose_tile(int size, const copy_job *job, const char *x, char *y, int64_t rows,
                           int64_t columns, char *scratch) {
    const int n = 16 / size;
    char *staged = scratch, *turned = scratch + TRANSPOSED_EDGE_BYTES * STAGED_PITCH;
    for (int64_t c = 0; c < columns; c++) {
        if (c + 4 < columns)
            prefetch_edge(x + (c + 4) * job->x.column * size);
        memcpy(staged + c * STAGED_PITCH, x + c * job->x.column * size, (size_t)(rows * size));
    }
    for (int64_t r = 0; r < rows; r += n) {
        for (int64_t i = r + n; i < min_i64(r + 2 * n, rows); i++)
            prefetch_edge(y + i * job->y.row * size);
        for (int64_t c = 0; c < columns; c += n)
            transpose_square(size, staged + c * STAGED_PITCH + r * size, turned + c * size);
        for (int64_t i = 0; i < min_i64(n, rows - r); i++)
            memcpy(y + (r + i) * job->y.row * size, turned + i * STAGED_PITCH,
                   (size_t)(columns * size));
    }
}

INLINE void copy_tile(int size, const copy_job *job, int64_t x_at, int64_t y_at, int64_t rows,
                      int64_t columns, void *scratch) {
    const char *x = (const char *)job->launch->operands[0] + x_at * size;
    char *y = (char *)job->launch->operands[1] + y_at * size;
    if (job->x.column == 1 && job->y.column == 1 && columns >= 8)
        for (int64_t r = 0; r < rows; r++)
            memcpy(y + r * job->y.row * size, x + r * job->x.row * size, (size_t)(columns * size));
    else if (job->transposes && size <= 8)
        transpose_tile(size, job, x, y, rows, columns, scratch);
    else
        copy_elements(size, x, job->x, y, job->y, rows, columns);
}

static void copy_nibbles(const copy_job *job, int64_t x_at, int64_t y_at, int64_t rows,
                         int64_t columns) {
    const uint8_t *x = job->launch->operands[0];
    uint8_t *y = job->launch->operands[1];
    for (int64_t r = 0; r < rows; r++)
        for (int64_t c = 0; c < columns; c++) {
            int64_t from = x_at + r * job->x.row + c * job->x.column;
            int64_t to = y_at + r * job->y.row + c * job->y.column;
            int code = x[from >> 1] >> (from & 1) * 4 & 15, shift = (to & 1) * 4;
            y[to >> 1] = (uint8_t)((y[to >> 1] & ~(15 << shift)) | code << shift);
        }
}

static void copy_task(const void *context, int64_t begin, int64_t end, void *scratch) {
    const copy_job *job = context;
    const strided_copy_params *p = job->launch->params;
    int64_t across = ceil_div(job->columns, job->tile_columns);
    int64_t down = ceil_div(job->rows, job->tile_rows);
    for (int64_t tile = begin; tile < end; tile++) {
        int64_t column = tile % across * job->tile_columns;
        int64_t row = tile / across % down * job->tile_rows;
        int64_t x_at = row * job->x.row + column * job->x.column;
        int64_t y_at = row * job->y.row + column * job->y.column;
        int64_t outer = tile / across / down;
        for (int axis = p->rank - 3; axis >= 0; outer /= p->shape[axis--]) {
            x_at += outer % p->shape[axis] * p->x_strides[axis];
            y_at += outer % p->shape[axis] * p->y_strides[axis];
        }
        int64_t rows = min_i64(job->tile_rows, job->rows - row);
        int64_t columns = min_i64(job->tile_columns, job->columns - column);
        if (p->element_bits == 4)
            copy_nibbles(job, x_at, y_at, rows, columns);
        else if (p->element_bits == 8)
            copy_tile(1, job, x_at, y_at, rows, columns, scratch);
        else if (p->element_bits == 16)
            copy_tile(2, job, x_at, y_at, rows, columns, scratch);
        else if (p->element_bits == 32)
            copy_tile(4, job, x_at, y_at, rows, columns, scratch);
        else if (p->element_bits == 64)
            copy_tile(8, job, x_at, y_at, rows, columns, scratch);
        else
            copy_tile(16, job, x_at, y_at, rows, columns, scratch);
    }
}

KERNEL(strided_copy) {
    const strided_copy_params *p = launch->params;
    const int last = p->rank - 1;
    const int64_t size = max_i64(p->element_bits / 8, 1);
    copy_job job = {.launch = launch,
                    .rows = p->shape[last - 1],
                    .columns = p->shape[last],
                    .x = {p->x_strides[last - 1], p->x_strides[last]},
                    .y = {p->y_strides[last - 1], p->y_strides[last]}};
    job.transposes = job.x.row == 1 && job.y.column == 1 && min_i64(job.rows, job.columns) >= 8;
    job.tile_columns = (job.transposes ? TRANSPOSED_EDGE_BYTES : TILE_BYTES) / size;
    job.tile_rows = job.transposes ? job.tile_columns
                                   : TILE_BYTES / size / min_i64(job.columns, job.tile_columns);
    int64_t tiles = ceil_div(job.rows, job.tile_rows) * ceil_div(job.columns, job.tile_columns);
    for (int axis = 0; axis < last - 1; axis++)
        tiles *= p->shape[axis];
    int64_t tile_bytes =
        min_i64(job.rows, job.tile_rows) * min_i64(job.columns, job.tile_columns) * size;
    /* Two threads must not share the byte of two nibbles. */
    int64_t grain = p->element_bits == 4 ? tiles : ceil_div(4 * TILE_BYTES, tile_bytes);
    launch->parallel_for(tiles, grain, copy_task, &job);
    return NULL;
}
