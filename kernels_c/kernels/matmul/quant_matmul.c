/* The matrix product of INT8 operands, with its dequantization. This file shares the result out
 * among threads, in patches, and int8/ sums them. */
#include "int8/blocked.h"
#include "int8/few_rows.h"
#include "quant_store.h"

enum {
    /* Multiply-adds that are worth another thread. */
    GRAIN = 1 << 20,
    /* Reading a weight costs about as much as using it in this many rows. */
    WEIGHT_COST = 4,
    /* Patches start on whole cache lines of x2 and y, and on whole register tiles. */
    COLUMN_STEP = 64,
    ROW_STEP = 12,
    /* Wider patches of many rows save nothing more, and leave too few to share out. */
    BLOCKED_COLUMNS = 1024,
};

typedef union {
    blocked_scratch blocked;
    few_rows_scratch few_rows;
} stage_scratch;

typedef struct {
    patch_sums sums;
    _Alignas(CACHE_LINE) stage_scratch stage;
} matmul_scratch;

_Static_assert(sizeof(matmul_scratch) <= ACLNN_SCRATCH_BYTES,
               "a patch must fit a thread's scratch");

typedef void (*sum_fn)(const patch *, patch_sums *, stage_scratch *);

typedef struct {
    const aclnn_launch *launch;
    sum_fn sum;
    int64_t rows, columns; /* of a patch */
    int64_t down, across;  /* patches in a matrix */
} matmul_job;

static void sum_bytes(const patch *p, patch_sums *out, stage_scratch *room) {
    if (p->rows <= few_rows(FEW_ROWS_DOT))
        sum_few_rows(FEW_ROWS_DOT, p, out, &room->few_rows);
    else
        sum_blocked(MANY_ROWS_DOT, p, out, &room->blocked);
}

#ifdef QUAD_DOT_TARGET
QUAD_DOT_TARGET static void sum_quads(const patch *p, patch_sums *out, stage_scratch *room) {
    if (p->rows <= few_rows(DOT_QUADS))
        sum_few_rows(DOT_QUADS, p, out, &room->few_rows);
    else
        sum_blocked(DOT_QUADS, p, out, &room->blocked);
}
#endif

static sum_fn choose_sum(void) {
#ifdef QUAD_DOT_TARGET
    if (has_quad_dot())
        return sum_quads;
#endif
    return sum_bytes;
}

static const char *input_of(const aclnn_launch *launch, int index, int64_t matrix) {
    const quant_matmul_params *p = launch->params;
    return batch_input(launch, index, p->batch, p->batch_strides, matrix);
}

static void run_patch(const matmul_job *job, int64_t matrix, int64_t row, int64_t column,
                      matmul_scratch *scratch) {
    const aclnn_launch *launch = job->launch;
    const quant_matmul_params *p = launch->params;
    weights x2 =
        weights_of(input_of(launch, QUANT_X2, matrix), p->k, p->n, p->x2_transposed, p->x2_nz);
    const int64_t rows = min_i64(job->rows, p->m - row);
    const patch area = {
        .x1 = input_of(launch, QUANT_X1, matrix) + row * p->k,
        .x2 = weights_from(x2, 0, column),
        .rows = rows,
        .k = p->k,
        .columns = min_i64(job->columns, p->n - column),
        .pitch = 4 * rows + SUMS_PADDING,
    };
    patch_sums *sums = &scratch->sums;
    memset(sums->sums, 0, (size_t)(ceil_div(area.columns, BLOCK) * area.pitch) * sizeof(vi32));
    memset(sums->row_excess, 0, (size_t)rows * sizeof(uint32_t));
    job->sum(&area, sums, &scratch->stage);

    const quant_result result = {
        .params = &p->epilogue,
        .scale = input_of(launch, QUANT_SCALE, matrix),
        .bias = input_of(launch, QUANT_BIAS, matrix),
        .row_scale = input_of(launch, QUANT_ROW_SCALE, matrix),
        .y = (char *)launch->operands[QUANT_INPUTS] +
             bytes_of(p->epilogue.y_dtype, matrix * p->m * p->n),
        .n = p->n,
    };
    const quant_sums finished = {
        .data = sums->sums,
        .row_pitch = 4 * BLOCK,
        .panel_pitch = area.pitch * BLOCK,
        .are_integers = true,
        .interleaved = true,
        .row_excess = sums->row_excess,
    };
    quant_store(&result, (gemm_span){row, rows}, (gemm_span){column, area.columns}, &finished);
}

static void matmul_task(const void *context, int64_t begin, int64_t end, void *scratch) {
    const matmul_job *job = context;
    for (int64_t i = begin; i < end; i++)
        run_patch(job, i / job->down / job->across, i % job->down * job->rows,
                  i / job->down % job->across * job->columns, scratch);
}

/* The size of `count` nearly equal shares of `total`, in whole steps. */
static int64_t share(int64_t total, int64_t count, int64_t step) {
    return min_i64(total, ceil_div(ceil_div(total, count), step) * step);
}

/* Patches are as large as scratch allows, since each packs its rows and columns anew. They shrink,
 * on their longer side, until the threads get nearly equal numbers of them. */
static void shape_patches(matmul_job *job, int64_t matrices, int64_t threads) {
    const quant_matmul_params *p = job->launch->params;
    job->down = ceil_div(p->m, MAX_PATCH_ROWS);
    job->rows = min_i64(share(p->m, job->down, ROW_STEP), MAX_PATCH_ROWS);
    int64_t widest = min_i64(MAX_PATCH_SUMS / job->rows / COLUMN_STEP * COLUMN_STEP,
                             p->m <= SHORT_PATCH_ROWS ? MAX_PATCH_COLUMNS : BLOCKED_COLUMNS);
    job->across = ceil_div(p->n, widest);
    job->columns = share(p->n, job->across, COLUMN_STEP);
    for (int64_t down = job->down, across = job->across;;) {
        job->down = ceil_div(p->m, job->rows);
        job->across = ceil_div(p->n, job->columns);
        int64_t patches = matrices * job->down * job->across;
        if (patches % threads == 0 || patches >= 8 * threads)
            return;
        if (job->columns > max_i64(job->rows, COLUMN_STEP))
            job->columns = share(p->n, ++across, COLUMN_STEP);
        else if (job->rows > 2 * ROW_STEP)
            job->rows = min_i64(share(p->m, ++down, ROW_STEP), job->rows);
        else
            return;
    }
}

KERNEL(quant_matmul) {
    const quant_matmul_params *p = launch->params;
    int64_t matrices = 1;
    for (int axis = 0; axis < GEMM_BATCH_RANK; axis++)
        matrices *= p->batch[axis];
    double grains = (double)matrices * (double)(p->m + WEIGHT_COST) * (double)(p->k * p->n) / GRAIN;
    matmul_job job = {.launch = launch, .sum = choose_sum()};
    shape_patches(&job, matrices,
                  grains < launch->threads ? max_i64(1, (int64_t)grains) : launch->threads);
    int64_t patch_cost = (job.rows + WEIGHT_COST) * job.columns * padded_depth(p->k);
    launch->parallel_for(matrices * job.down * job.across, ceil_div(GRAIN, patch_cost), matmul_task,
                         &job);
    return NULL;
}
