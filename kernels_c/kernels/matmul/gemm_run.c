/* The float GEMM's blocking and threads. An item of work is a rectangle of one result, over all of
 * k, so that how the work is cut changes no sum. */
#include "float/reading.h"

/* The wider an item, the less often the left operand is read. CPUs with AVX-512 have the cache for
 * more, which a short left operand does not repay. */
enum { MOST_COLUMNS = LANES == 16 ? 512 : 256, MOST_ROWS = LANES == 16 ? 684 : 1020 };
enum { SHORT_ROWS = 32, SHORT_COLUMNS = 256, LEFT_PITCH = GEMM_DEPTH + 16 };

/* Multiply-adds that are worth another thread. Fetching a weight costs as much as some rows do. */
enum { GRAIN = 1 << 19, ROWS_FOR_A_FETCH = 7 };

/* The panels stay in the second cache while strips of the left operand pass by. */
typedef struct {
    float panels[GEMM_DEPTH * MOST_COLUMNS];
    float left[GEMM_ROWS * LEFT_PITCH];
    float dots[GEMM_ROWS * (MOST_COLUMNS + 16)];
    float sums[MOST_ROWS * (MOST_COLUMNS + 16) + BLOCK];
} packed_work;

_Static_assert(sizeof(packed_work) <= ACLNN_SCRATCH_BYTES, "it must fit a thread's scratch");
_Static_assert(sizeof(gemm_few_rows) <= ACLNN_SCRATCH_BYTES, "it must fit a thread's scratch");
_Static_assert(MOST_ROWS % GEMM_ROWS == 0, "rounding a height up must not pass the limit");

typedef struct {
    const gemm_job *job;
    bool few_rows;
    int64_t height, width, down, across;
} tiling;

static gemm_update update_at(const gemm_job *job, int64_t start) {
    if (job->in_order)
        return job->has_exact_products && HAS_FMA ? GEMM_CONTINUE : GEMM_IN_ORDER;
    return start && !job->fold ? GEMM_ADD : GEMM_SET;
}

/* A few lines at a time arrive behind the arithmetic; a strip's worth at once would stall it. */
static void multiply_asking(const gemm_matrix *left, gemm_span later, gemm_span depth,
                            const packed_work *work, int64_t rows, int64_t columns, float *sums,
                            int64_t pitch, gemm_update update) {
    const int dtype = left->layout.dtype;
    const int64_t share = ceil_div(later.count * GEMM_PANEL, columns);
    for (int64_t c = 0, r = 0; c < columns; c += GEMM_PANEL) {
        for (const int64_t end = min_i64(r + share, later.count); r < end; r++) {
            const int64_t first = (later.start + r) * left->layout.row_stride + depth.start;
            for (int64_t byte = 0; byte < bytes_of(dtype, depth.count); byte += 64)
                prefetch_to_second_cache(left->data, bytes_of(dtype, first) + byte);
        }
        gemm_multiply(work->left, LEFT_PITCH, work->panels + c * depth.count, rows, depth.count,
                      min_i64(GEMM_PANEL, columns - c), sums + c, pitch, update);
    }
}

static void multiply_packed(const gemm_job *job, int64_t batch, gemm_span rows, gemm_span columns,
                            packed_work *work) {
    const int64_t pitch = ceil_div(columns.count, GEMM_PANEL) * GEMM_PANEL + 16;
    const gemm_matrix left =
        job->locate_left ? job->locate_left(job->context, batch) : (gemm_matrix){0};
    const int64_t at_once = job->fold ? job->fold_depth : GEMM_DEPTH;
    for (int64_t start = 0; start < job->k; start += at_once) {
        const gemm_span depth = {start, min_i64(at_once, job->k - start)};
        job->pack_right(job->context, batch, depth, columns, work->panels);
        for (int64_t r = 0; r < rows.count; r += GEMM_ROWS) {
            const gemm_span strip = part_of(rows, r, GEMM_ROWS);
            float *sums = work->sums + (job->k > at_once ? r * pitch : 0);
            if (job->in_order && !start)
                memset(sums, 0, (size_t)(strip.count * pitch) * sizeof *sums);
            job->read_left(job->context, batch, strip, depth, work->left, LEFT_PITCH);
            /* read_left itself asks for the next strip. */
            const int64_t later = left.layout.column_stride == 1 ? r + 2 * GEMM_ROWS : rows.count;
            multiply_asking(&left, part_of(rows, later, GEMM_ROWS), depth, work, strip.count,
                            columns.count, job->fold ? work->dots : sums, pitch,
                            update_at(job, start));
            if (job->fold)
                job->fold(job->context, batch,
                          &(gemm_fold){strip, depth, columns, work->left, LEFT_PITCH, work->dots,
                                       sums, pitch});
            if (start + depth.count == job->k)
                job->finish(job->context, batch, strip, columns, sums, pitch);
        }
    }
}

static void multiply_few_rows(const gemm_job *job, int64_t batch, gemm_span columns,
                              gemm_few_rows *step) {
    const gemm_span rows = {0, job->m};
    step->rows = job->m, step->columns = columns, step->in_order = job->in_order;
    for (int64_t r = 0; r < job->m; r++)
        memset(step->sums[r], 0, (size_t)ceil_div(columns.count, BLOCK) * BLOCK * sizeof(float));
    for (int64_t start = 0; start < job->k; start += GEMM_FEW_DEPTH) {
        step->depth = (gemm_span){start, min_i64(GEMM_FEW_DEPTH, job->k - start)};
        job->read_left(job->context, batch, rows, step->depth, (float *)step->left,
                       GEMM_FEW_LEFT_PITCH);
        for (int64_t r = 0; r < job->m; r++)
            memset(step->left[r] + step->depth.count, 0, 16 * sizeof(float));
        job->add_few_rows(job->context, batch, step);
    }
    job->finish(job->context, batch, rows, columns, (float *)step->sums, GEMM_FEW_SUMS_PITCH);
}

static void multiply_items(const void *argument, int64_t begin, int64_t end, void *scratch) {
    const tiling *t = argument;
    const gemm_job *job = t->job;
    for (int64_t item = begin; item < end; item++) {
        const int64_t batch = item / t->across / t->down;
        const gemm_span rows =
            part_of((gemm_span){0, job->m}, item / t->across % t->down * t->height, t->height);
        const gemm_span columns =
            part_of((gemm_span){0, job->n}, item % t->across * t->width, t->width);
        if (t->few_rows)
            multiply_few_rows(job, batch, columns, scratch);
        else
            multiply_packed(job, batch, rows, columns, scratch);
    }
}

/* The size, a multiple of `unit`, that cuts `length` into at most `parts`. */
static int64_t share(int64_t length, int64_t parts, int64_t unit) {
    return ceil_div(ceil_div(length, parts), unit) * unit;
}

/* Rectangles as large as the scratch allows, unless that would leave a thread idle for long. */
static tiling cut(const gemm_job *job, int threads) {
    const bool few_rows = job->add_few_rows && job->m <= GEMM_FEW_ROWS;
    const int64_t widest = job->m <= SHORT_ROWS ? SHORT_COLUMNS : MOST_COLUMNS;
    int64_t down = ceil_div(job->m, MOST_ROWS);
    int64_t across = ceil_div(job->n, few_rows ? GEMM_FEW_COLUMNS : widest);
    const double work = (double)job->batches * (job->m + ROWS_FOR_A_FETCH) * job->n * job->k;
    const int64_t busy = work >= (double)threads * GRAIN ? threads : (int64_t)(work / GRAIN) + 1;
    for (int64_t items; (items = job->batches * down * across) % busy && items < 8 * busy;) {
        /* Packing the right operand again costs about twice what reading the left again does. */
        if (!few_rows && job->m / down > 2 * job->n / across)
            down++;
        else
            across++;
    }
    const int64_t height = share(job->m, down, GEMM_ROWS);
    const int64_t width = share(job->n, across, few_rows ? 64 : GEMM_PANEL);
    return (tiling){
        job, few_rows, height, width, ceil_div(job->m, height), ceil_div(job->n, width)};
}

void gemm_run(const aclnn_launch *launch, const gemm_job *job) {
    const tiling t = cut(job, launch->threads);
    const int64_t area = (min_i64(job->m, t.height) + ROWS_FOR_A_FETCH) * t.width;
    const int64_t grain = max_i64(1, GRAIN / area / job->k);
    launch->parallel_for(job->batches * t.down * t.across, grain, multiply_items, &t);
}
