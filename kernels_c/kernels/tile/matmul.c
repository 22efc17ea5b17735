/* The tile layer's float matmul. Each sum starts at +0 and takes its float32 products in the order
 * of k, unfused, so no tiling can change it. An item of work is one panel of the result. */
#include "lanes.h"
#include "params/tile.h"

enum { PANEL_ROWS = 120, PANEL_COLUMNS = 256, DEPTH = 256, ROWS = 4, COLUMNS = 2 * LANES };

/* A thread's scratch. `b` is in strips of COLUMNS, so that the inner loop reads it in order. */
typedef struct {
    float a[PANEL_ROWS][DEPTH], b[PANEL_COLUMNS / COLUMNS][DEPTH][COLUMNS];
    float sums[PANEL_ROWS][PANEL_COLUMNS], line[DEPTH + PANEL_COLUMNS];
} panel;
_Static_assert(sizeof(panel) <= ACLNN_SCRATCH_BYTES, "a panel must fit a thread's scratch");

typedef struct {
    int64_t start, count;
} span;

static void pack_a(const tile_matmul_params *p, const char *a, span rows, span depth, panel *to) {
    if (!p->a_transposed)
        for (int64_t r = 0; r < rows.count; r++)
            load_floats(p->dtype, a, (rows.start + r) * p->k + depth.start, depth.count, to->a[r]);
    else
        for (int64_t d = 0; d < depth.count; d++) {
            load_floats(p->dtype, a, (depth.start + d) * p->m + rows.start, rows.count, to->line);
            for (int64_t r = 0; r < rows.count; r++)
                to->a[r][d] = to->line[r];
        }
    for (int64_t r = rows.count; r % ROWS; r++)
        memset(to->a[r], 0, (size_t)depth.count * sizeof(float));
}

static void pack_b(const tile_matmul_params *p, const char *b, span depth, span columns,
                   panel *to) {
    const int64_t strips = ceil_div(columns.count, COLUMNS);
    if (p->b_transposed) {
        memset(to->b[strips - 1], 0, (size_t)depth.count * sizeof to->b[0][0]);
        for (int64_t c = 0; c < columns.count; c++) {
            load_floats(p->dtype, b, (columns.start + c) * p->k + depth.start, depth.count,
                        to->line);
            for (int64_t d = 0; d < depth.count; d++)
                to->b[c / COLUMNS][d][c % COLUMNS] = to->line[d];
        }
        return;
    }
    memset(to->line + columns.count, 0, sizeof to->b[0][0]);
    for (int64_t d = 0; d < depth.count; d++) {
        load_floats(p->dtype, b, (depth.start + d) * p->n + columns.start, columns.count, to->line);
        for (int64_t strip = 0; strip < strips; strip++)
            memcpy(to->b[strip][d], to->line + strip * COLUMNS, sizeof to->b[0][0]);
    }
}

INLINE void add_products(panel *in, int64_t row, int64_t column, int64_t depth) {
    vf32 sums[ROWS][2];
    UNROLL for (int i = 0; i < 2 * ROWS; i++) {
        sums[i / 2][i % 2] = v_load(&in->sums[row + i / 2][column + i % 2 * LANES]);
    }
    for (int64_t d = 0; d < depth; d++) {
        const float *b = in->b[column / COLUMNS][d];
        UNROLL for (int i = 0; i < 2 * ROWS; i++) {
            sums[i / 2][i % 2] += in->a[row + i / 2][d] * v_load(b + i % 2 * LANES);
        }
    }
    UNROLL for (int i = 0; i < 2 * ROWS; i++) {
        v_store(&in->sums[row + i / 2][column + i % 2 * LANES], sums[i / 2][i % 2]);
    }
}

static void multiply_panel(const tile_matmul_params *p, const char *a, const char *b, char *y,
                           span rows, span columns, panel *work) {
    memset(work->sums, 0, (size_t)ceil_div(rows.count, ROWS) * ROWS * sizeof work->sums[0]);
    for (int64_t start = 0; start < p->k; start += DEPTH) {
        span depth = {start, min_i64(DEPTH, p->k - start)};
        pack_a(p, a, rows, depth, work);
        pack_b(p, b, depth, columns, work);
        for (int64_t c = 0; c < columns.count; c += COLUMNS)
            for (int64_t r = 0; r < rows.count; r += ROWS)
                add_products(work, r, c, depth.count);
    }
    for (int64_t r = 0; r < rows.count; r++)
        for (int64_t c = 0; c < columns.count; c += BLOCK)
            store_lanes(p->y_dtype, y, (rows.start + r) * p->n + columns.start + c,
                        columns.count - c, load_block(DT_FLOAT, work->sums[r], c));
}

static void matmul_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const tile_matmul_params *p = launch->params;
    const char *a = launch->operands[0], *b = launch->operands[1];
    char *y = launch->operands[2];
    const int64_t down = ceil_div(p->m, PANEL_ROWS), across = ceil_div(p->n, PANEL_COLUMNS);
    for (int64_t item = begin; item < end; item++) {
        int64_t row = item % down * PANEL_ROWS, column = item / down % across * PANEL_COLUMNS;
        int64_t matrix = item / down / across;
        int64_t outer = matrix / p->batch[1], inner = matrix % p->batch[1];
        int64_t a_at = (outer * p->a_strides[0] + inner * p->a_strides[1]) * p->m * p->k;
        int64_t b_at = (outer * p->b_strides[0] + inner * p->b_strides[1]) * p->k * p->n;
        multiply_panel(p, a + bytes_of(p->dtype, a_at), b + bytes_of(p->dtype, b_at),
                       y + bytes_of(p->y_dtype, matrix * p->m * p->n),
                       (span){row, min_i64(PANEL_ROWS, p->m - row)},
                       (span){column, min_i64(PANEL_COLUMNS, p->n - column)}, scratch);
    }
}

KERNEL(tile_matmul) {
    const tile_matmul_params *p = launch->params;
    int64_t panels = ceil_div(p->m, PANEL_ROWS) * ceil_div(p->n, PANEL_COLUMNS);
    int64_t products = min_i64(p->m, PANEL_ROWS) * min_i64(p->n, PANEL_COLUMNS) * p->k;
    launch->parallel_for(p->batch[0] * p->batch[1] * panels,
                         ceil_div(4 * ELEMENTWISE_GRAIN, products), matmul_task, launch);
    return NULL;
}
