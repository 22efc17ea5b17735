/* The matrix product of INT8 operands, with its dequantization. This file shares the result out
 * among threads, in patches, and int8/ sums them. */
#include "int8/blocked.h"
#include "int8/tile_streams.h"
#include "quant_store.h"

enum {
    /* Multiply-adds that are worth another thread. */
    GRAIN = 1 << 20,
    /* Reading a weight costs about as much as using it in this many rows. */
    WEIGHT_COST = 4,
    /* Patches start on whole cache lines of x2 and y, and on whole register tiles. */
    COLUMN_STEP = 64,
    ROW_STEP = 12,
    FEW_COLUMNS = 8,
    /* Wider patches of many rows save nothing more, and leave too few to share out. */
    BLOCKED_COLUMNS = 1024,
};

typedef union {
    blocked_scratch blocked;
    few_rows_scratch few_rows;
#ifdef HAS_TILES
    tile_stream_scratch tile_streams;
#endif
    uint32_t swapped[MAX_PATCH_ROWS * FEW_COLUMNS + BLOCK];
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
    int64_t row_step;      /* patches start at its multiples */
    int64_t whole_rows;    /* `sum` writes a multiple of this many */
    int64_t rows, columns; /* of a patch */
    int64_t down, across;  /* patches in a matrix */
} matmul_job;

/* Then x1 is the operand to stream, and x2's columns serve as the rows. */
static bool has_few_columns(const quant_matmul_params *p) {
    return (p->x2_transposed || p->n == 1) && !p->x2_nz && p->n <= FEW_COLUMNS && p->m > 4 * p->n;
}

static void sum_bytes(const patch *p, patch_sums *out, stage_scratch *room) {
    if (has_few_rows(FEW_ROWS_DOT, p))
        sum_few_rows(FEW_ROWS_DOT, p, out, &room->few_rows);
    else
        sum_blocked(MANY_ROWS_DOT, p, out, &room->blocked);
}

#ifdef QUAD_DOT_TARGET
QUAD_DOT_TARGET static void sum_quads(const patch *p, patch_sums *out, stage_scratch *room) {
    if (has_few_rows(DOT_QUADS, p))
        sum_few_rows(DOT_QUADS, p, out, &room->few_rows);
    else
        sum_blocked(DOT_QUADS, p, out, &room->blocked);
}
#endif

#ifdef HAS_TILES
static void sum_tiles(const patch *p, patch_sums *out, stage_scratch *room) {
    const tile_shapes before = configure_tiles();
    if (streams_in_tiles(p))
        stream_in_tiles(p, out, &room->tile_streams);
    else
        sum_blocked(DOT_TILES, p, out, &room->blocked);
    restore_tiles(&before);
}
#endif

static sum_fn choose_sum(matmul_job *job) {
    job->row_step = ROW_STEP, job->whole_rows = 1;
#ifdef HAS_TILES
    const quant_matmul_params *p = job->launch->params;
    if (p->m > PASS_ROWS && !has_few_columns(p) && kernel_may_use_amx()) {
        job->row_step = 2 * TILE_ROWS, job->whole_rows = TILE_ROWS;
        return sum_tiles;
    }
#endif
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

static int64_t written_rows(const matmul_job *job, int64_t rows) {
    return ceil_div(rows, job->whole_rows) * job->whole_rows;
}

static quant_sums sum_patch(const matmul_job *job, patch area, matmul_scratch *scratch) {
    patch_sums *sums = &scratch->sums;
    area.pitch = 4 * written_rows(job, area.rows) + SUMS_PADDING;
    memset(sums->sums, 0, (size_t)(ceil_div(area.columns, BLOCK) * area.pitch) * sizeof(vi32));
    memset(sums->row_excess, 0, (size_t)area.rows * sizeof(uint32_t));
    job->sum(&area, sums, &scratch->stage);
    return (quant_sums){.data = sums->sums,
                        .row_pitch = 4 * BLOCK,
                        .panel_pitch = area.pitch * BLOCK,
                        .are_integers = true,
                        .interleaved = true,
                        .row_excess = sums->row_excess};
}

static quant_sums sum_swapped(const matmul_job *job, patch area, matmul_scratch *scratch) {
    const weights rows = weights_of(area.x1, area.k, area.rows, true, false);
    const quant_sums found =
        sum_patch(job, (patch){area.x2.data, rows, area.columns, area.k, area.rows, 0}, scratch);
    uint32_t *swapped = scratch->stage.swapped;
    for (int64_t c = 0; c < area.columns; c++)
        for (int64_t r = 0; r < area.rows; r += LANES) {
            const char *panel =
                (const char *)found.data + r / BLOCK * found.panel_pitch + c * found.row_pitch;
            const vu32 sums =
                (vu32)load_in_column_order(panel, (int)(r % BLOCK / LANES)) - found.row_excess[c];
            for (int i = 0; i < LANES; i++)
                swapped[(r + i) * area.columns + c] = sums[i];
        }
    return (quant_sums){swapped, 4 * area.columns, 0, .are_integers = true};
}

static void run_patch(const matmul_job *job, int64_t matrix, int64_t row, int64_t column,
                      matmul_scratch *scratch) {
    const aclnn_launch *launch = job->launch;
    const quant_matmul_params *p = launch->params;
    const weights x2 =
        weights_of(input_of(launch, QUANT_X2, matrix), p->k, p->n, p->x2_transposed, p->x2_nz);
    const patch area = {
        .x1 = input_of(launch, QUANT_X1, matrix) + row * p->k,
        .x2 = weights_from(x2, 0, column),
        .rows = min_i64(job->rows, p->m - row),
        .k = p->k,
        .columns = min_i64(job->columns, p->n - column),
    };
    const quant_sums sums = (has_few_columns(p) ? sum_swapped : sum_patch)(job, area, scratch);
    const quant_result result = {
        .params = &p->epilogue,
        .scale = input_of(launch, QUANT_SCALE, matrix),
        .bias = input_of(launch, QUANT_BIAS, matrix),
        .row_scale = input_of(launch, QUANT_ROW_SCALE, matrix),
        .y = (char *)launch->operands[QUANT_INPUTS] +
             bytes_of(p->epilogue.y_dtype, matrix * p->m * p->n),
        .n = p->n,
    };
    quant_store(&result, (gemm_span){row, area.rows}, (gemm_span){column, area.columns}, &sums);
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
    job->rows = min_i64(share(p->m, job->down, job->row_step), MAX_PATCH_ROWS);
    int64_t widest =
        min_i64(MAX_PATCH_SUMS / written_rows(job, job->rows) / COLUMN_STEP * COLUMN_STEP,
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
        else if (job->rows > 2 * job->row_step)
            job->rows = min_i64(share(p->m, ++down, job->row_step), job->rows);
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
    matmul_job job = {.launch = launch};
    job.sum = choose_sum(&job);
    shape_patches(&job, matrices,
                  grains < launch->threads ? max_i64(1, (int64_t)grains) : launch->threads);
    int64_t patch_cost = (job.rows + WEIGHT_COST) * job.columns * padded_depth(p->k);
    launch->parallel_for(matrices * job.down * job.across, ceil_div(GRAIN, patch_cost), matmul_task,
                         &job);
    return NULL;
}
