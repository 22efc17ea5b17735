/* The float GEMM, for any kernel: (m, k) times (k, n), summed in float32. It has two levels.
 *
 * gemm_run does a whole product on all threads, and asks its job for each piece of the operands.
 * So an operand may be anything that can be turned into floats: image patches, quantized weights.
 * The other functions are the steps, for those callbacks or for a task with tiles of its own.
 *
 * No sum depends on the tile sizes, which differ by instruction set. */
#ifndef ACLNN_GEMM_H
#define ACLNN_GEMM_H

#include "kernels/kernel.h"
#include "kernels/matmul/params/gemm.h"

#define gemm_read FOR_THIS_ISA(gemm_read)
#define gemm_pack FOR_THIS_ISA(gemm_pack)
#define gemm_multiply FOR_THIS_ISA(gemm_multiply)
#define gemm_store FOR_THIS_ISA(gemm_store)
#define gemm_add_few_rows FOR_THIS_ISA(gemm_add_few_rows)
#define gemm_run FOR_THIS_ISA(gemm_run)

/* The tile of sums that stays in registers. */
#if defined(ACLNN_ISA_avx512) || defined(ACLNN_ISA_neon)
enum { GEMM_ROWS = 12 };
#elif defined(ACLNN_ISA_avx2)
enum { GEMM_ROWS = 6 };
#else
enum { GEMM_ROWS = 4 };
#endif
enum { GEMM_PANEL = 2 * LANES };

/* Products are summed in runs of GEMM_DEPTH, which keeps the error of a long sum small. */
enum { GEMM_DEPTH = 256 };

typedef struct {
    int64_t start, count;
} gemm_span;

typedef struct {
    const void *data;
    gemm_layout layout;
} gemm_matrix;

INLINE gemm_matrix gemm_strided(int dtype, const void *data, int64_t row_stride,
                                int64_t column_stride) {
    return (gemm_matrix){data, {row_stride, column_stride, 0, 0, dtype, GEMM_EXACT}};
}

/* Widens and rounds a part of a matrix into rows of floats, `pitch` apart. */
void gemm_read(const gemm_matrix *matrix, gemm_span rows, gemm_span columns, float *target,
               int64_t pitch);

/* The same into panels: element (d, c) of the part goes to
 * panels[(c / GEMM_PANEL * depth.count + d) * GEMM_PANEL + c % GEMM_PANEL], and zeros fill the last
 * panel. Any depth will do. */
void gemm_pack(const gemm_matrix *matrix, gemm_span depth, gemm_span columns, float *panels);

/* What becomes of a run of products, which are always taken in the order of k. */
typedef enum {
    GEMM_SET,      /* summed from +0 with fused multiply-adds, it replaces the sum */
    GEMM_ADD,      /* summed likewise, it is added to the sum */
    GEMM_CONTINUE, /* each product is fused into the sum itself */
    GEMM_IN_ORDER, /* each product is rounded, and added to the sum itself */
} gemm_update;

/* left (rows, depth) times panels (depth, columns). Each row of `sums` has room for whole panels.
 */
void gemm_multiply(const float *left, int64_t left_pitch, const float *panels, int64_t rows,
                   int64_t depth, int64_t columns, float *sums, int64_t sums_pitch,
                   gemm_update update);

/* Rows of float32, float16 or bfloat16. A bias, if it has data, is a matrix of the same shape with
 * a stride of 0: it joins the sum before `rounding`, which comes before the rounding to `dtype`. */
typedef struct {
    void *data;
    int64_t row_stride;
    int32_t dtype, rounding;
    gemm_matrix bias;
} gemm_result;

/* Finishes a part of the result. Each row of `sums` has room for a whole last BLOCK. */
void gemm_store(const gemm_result *result, gemm_span rows, gemm_span columns, const float *sums,
                int64_t pitch);

/* A step of a product with at most GEMM_FEW_ROWS rows, whose weight is not worth packing. */
enum { GEMM_FEW_DEPTH = 4096, GEMM_FEW_COLUMNS = 2048, GEMM_PARTIAL_SUMS = 16 };
enum { GEMM_FEW_LEFT_PITCH = GEMM_FEW_DEPTH + 16, GEMM_FEW_SUMS_PITCH = GEMM_FEW_COLUMNS + 16 };
typedef struct {
    float left[GEMM_FEW_ROWS][GEMM_FEW_LEFT_PITCH]; /* zeros follow, up to a multiple of 16 */
    float sums[GEMM_FEW_ROWS][GEMM_FEW_SUMS_PITCH]; /* to be added to; at first +0 */
    _Alignas(64) float spare[65536];
    int64_t rows;
    gemm_span depth, columns; /* starting at multiples of GEMM_FEW_DEPTH and of 64 */
    bool in_order;
} gemm_few_rows;

void gemm_add_few_rows(const gemm_matrix *weight, gemm_few_rows *step);

/* Where a weight is dense along k, product d joins partial sum d % 16. This is their total. */
INLINE float gemm_total(const float partial[GEMM_PARTIAL_SUMS]) {
    float __attribute__((vector_size(16))) quarters[4], sum;
    memcpy(quarters, partial, sizeof quarters);
    sum = (quarters[0] + quarters[2]) + (quarters[1] + quarters[3]);
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

/* The dot products of one group of k, for a strip of rows, and the sums that they are to join.
 * Those hold nothing before the first group. */
typedef struct {
    gemm_span rows, depth, columns;
    const float *left;
    int64_t left_pitch;
    const float *dots;
    float *sums;
    int64_t pitch;
} gemm_fold;

/* `batches` products of one shape, with no empty axis. The callbacks run on any thread. */
typedef struct {
    int64_t batches, m, k, n;
    /* Each sum takes its rounded products one by one, however long it is. */
    bool in_order;
    const void *context;
    /* As gemm_read, for at most GEMM_ROWS rows. */
    void (*read_left)(const void *context, int64_t batch, gemm_span rows, gemm_span depth,
                      float *target, int64_t pitch);
    /* As gemm_pack. The spans start at multiples of GEMM_DEPTH and of GEMM_PANEL. */
    void (*pack_right)(const void *context, int64_t batch, gemm_span depth, gemm_span columns,
                       float *panels);
    /* As gemm_add_few_rows, or NULL. It replaces pack_right if m is at most GEMM_FEW_ROWS. */
    void (*add_few_rows)(const void *context, int64_t batch, gemm_few_rows *step);
    /* As gemm_store, once for each element. It may change the sums. */
    void (*finish)(const void *context, int64_t batch, gemm_span rows, gemm_span columns,
                   float *sums, int64_t pitch);
    /* Optional, and not for add_few_rows: it adds up the groups of `fold_depth`, which is a
     * multiple of 32 and at most GEMM_DEPTH. */
    void (*fold)(const void *context, int64_t batch, const gemm_fold *group);
    int64_t fold_depth;
    /* Optional: where read_left's elements lie, so that they can be asked for ahead of it. */
    gemm_matrix (*locate_left)(const void *context, int64_t batch);
    /* Whether no product needs rounding, so that even a sum in order can be fused. */
    bool has_exact_products;
} gemm_job;

void gemm_run(const aclnn_launch *launch, const gemm_job *job);

#endif
