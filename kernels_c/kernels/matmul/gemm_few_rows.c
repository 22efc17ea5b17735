/* The float GEMM for a few rows. Memory is the limit, so the weight is read once, where it lies, in
 * the order in which it lies. Rows after the first find each piece of it in the cache. */
#include "float/reading.h"

/* Of 16 elements: the partial sums, and the width of a FRACTAL_NZ block of 16-bit floats. */
enum { RUN = GEMM_PARTIAL_SUMS, RUN_VECTORS = RUN / LANES };

/* The sums in registers: enough to hide a multiply-add's latency. */
enum { VECTORS = LANES == 16 ? 4 : 8, WIDTH = VECTORS * LANES, RUNS = WIDTH / RUN };

/* There are only a few streams, so each is asked for further ahead than a packer's. */
enum { STREAM_AHEAD_BYTES = 4 * AHEAD_BYTES };

/* Some steps through `count` runs of the weight, from `depth` in the left rows. At each step a run
 * is multiplied by 16 left elements if it lies along k, and else by one. */
typedef struct {
    const char *weight;
    int64_t count, run_bytes, steps, step_bytes, depth;
    /* Whether the runs of one pass are far apart, so that each pass continues the last one's
     * streams. Short rows side by side would hide them from the hardware's prefetcher. */
    bool spread;
    /* 16 for each run and row; they start from zero if `first`. */
    float *sums;
    int64_t sums_pitch;
    bool first;
} sweep;

INLINE void add_pass(reading how, bool along_k, bool in_order, uint32_t unit, const sweep *s,
                     const char *const runs[RUNS], const float *left, float *sums, int64_t gap) {
    vf32 totals[VECTORS] = {0};
    if (!s->first)
        UNROLL for (int v = 0; v < VECTORS; v++) {
            totals[v] = v_load(sums + v / RUN_VECTORS * gap * RUN + v % RUN_VECTORS * LANES);
        }
    for (int64_t step = 0, at = 0; step < s->steps; step++, at += s->step_bytes) {
        UNROLL for (int v = 0; v < VECTORS; v++) {
            const int lane = v % RUN_VECTORS * LANES;
            const char *run = runs[v / RUN_VECTORS] + at;
            if (!lane && along_k)
                prefetch_to_second_cache(run, STREAM_AHEAD_BYTES);
            else if (!lane)
                prefetch_at(run, STREAM_AHEAD_BYTES);
            const vf32 weight = read_vector(how, unit, run + lane * size_read(how));
            const vf32 factor = along_k ? v_load(left + step * RUN + lane) : v_splat(left[step]);
            totals[v] = in_order ? totals[v] + factor * weight : v_fused(factor, weight, totals[v]);
        }
    }
    UNROLL for (int v = 0; v < VECTORS; v++) {
        v_store(sums + v / RUN_VECTORS * gap * RUN + v % RUN_VECTORS * LANES, totals[v]);
    }
}

/* Along k there may be too few runs for whole passes: the last is then read again. */
INLINE void sweep_as(reading how, bool along_k, bool in_order, uint32_t unit, sweep s,
                     const gemm_few_rows *step) {
    const int64_t passes = ceil_div(s.count, RUNS), gap = along_k && s.spread ? passes : 1;
    for (int64_t pass = 0; pass < passes; pass++) {
        const int64_t first = along_k && s.spread ? pass : pass * RUNS;
        const char *runs[RUNS];
        UNROLL for (int i = 0; i < RUNS; i++) {
            const int64_t run = first + i * gap;
            runs[i] = s.weight + (along_k ? min_i64(run, s.count - 1) : run) * s.run_bytes;
        }
        for (int64_t r = 0; r < step->rows; r++)
            add_pass(how, along_k, in_order, unit, &s, runs, step->left[r] + s.depth,
                     s.sums + r * s.sums_pitch + first * RUN, gap);
    }
}

OUTLINE void sweep_along_k(const gemm_layout *layout, const sweep *s, const gemm_few_rows *step){
    WITH_READING(layout, sweep_as, true, false, hf32_unit(layout), *s, step)}

OUTLINE void sweep_along_n(const gemm_layout *layout, const sweep *s, const gemm_few_rows *step) {
    if (!step->in_order)
        WITH_READING(layout, sweep_as, false, false, hf32_unit(layout), *s, step)
    else if (layout->dtype == DT_FLOAT)
        sweep_as(READ_FLOAT, false, true, 0, *s, step);
    else if (layout->dtype == DT_FLOAT16)
        sweep_as(READ_FLOAT16, false, true, 0, *s, step);
    else
        sweep_as(READ_BF16, false, true, 0, *s, step);
}

/* A weight that is dense along k: each column has its 16 partial sums. */
static void add_dot_products(const gemm_matrix *weight, gemm_few_rows *step) {
    enum { COLUMNS = 256, PITCH = COLUMNS * RUN + RUN, BLOCKS_AT_ONCE = 8 };
    const gemm_layout *layout = &weight->layout;
    const gemm_matrix swapped = transposed(weight);
    const int64_t size = element_size(layout), steps = step->depth.count / RUN;
    const bool blocked = layout->block_width;
    const int64_t at_once = blocked ? BLOCKS_AT_ONCE : steps;
    float *const partial = step->spare, *const ends = partial + GEMM_FEW_ROWS * PITCH;
    for (int64_t c = 0; c < step->columns.count; c += COLUMNS) {
        const gemm_span columns = part_of(step->columns, c, COLUMNS);
        sweep s = {.count = columns.count, .sums = partial, .sums_pitch = PITCH, .first = true};
        s.run_bytes = layout->column_stride * size;
        s.step_bytes = (blocked ? layout->block_stride : RUN) * size;
        s.spread = !blocked;
        for (int64_t done = 0; done < steps; done += at_once, s.first = false) {
            s.depth = done * RUN, s.steps = min_i64(at_once, steps - done);
            s.weight = element_at(weight, step->depth.start + s.depth, columns.start);
            sweep_along_k(layout, &s, step);
        }
        if (step->depth.count % RUN) {
            memset(ends, 0, (size_t)columns.count * RUN * sizeof *ends);
            gemm_read(&swapped, columns, part_of(step->depth, steps * RUN, RUN), ends, RUN);
            s.weight = (const char *)ends, s.run_bytes = RUN * sizeof *ends;
            s.depth = steps * RUN, s.steps = 1;
            sweep_along_k(&(gemm_layout){.dtype = DT_FLOAT}, &s, step);
        }
        for (int64_t r = 0; r < step->rows; r++)
            for (int64_t i = 0; i < columns.count; i++)
                step->sums[r][c + i] += gemm_total(partial + r * PITCH + i * RUN);
    }
}

/* The first `count` columns of a weight that is dense along n. The sums are the packed ones. */
static void add_scaled_rows(const gemm_matrix *weight, gemm_few_rows *step, int64_t count) {
    enum { ROWS_AT_ONCE = 8 };
    const gemm_layout *layout = &weight->layout;
    const bool blocked = layout->block_width, in_order = step->in_order;
    const int64_t size = element_size(layout), at_once = blocked ? GEMM_DEPTH : ROWS_AT_ONCE;
    sweep s = {.count = count / RUN, .sums_pitch = GEMM_FEW_SUMS_PITCH};
    s.sums = in_order ? (float *)step->sums : step->spare;
    s.run_bytes = (blocked ? layout->block_stride : RUN) * size;
    s.step_bytes = layout->row_stride * size;
    for (int64_t start = 0; start < step->depth.count; start += GEMM_DEPTH) {
        const gemm_span depth = part_of(step->depth, start, GEMM_DEPTH);
        for (int64_t d = 0; d < depth.count; d += at_once) {
            s.weight = element_at(weight, depth.start + d, step->columns.start);
            s.depth = start + d, s.steps = min_i64(at_once, depth.count - d);
            s.first = !in_order && !d;
            sweep_along_n(layout, &s, step);
        }
        for (int64_t r = 0; !in_order && r < step->rows; r++)
            for (int64_t c = 0; c < count; c += LANES)
                v_store(step->sums[r] + c, v_load(step->sums[r] + c) +
                                               v_load(step->spare + r * GEMM_FEW_SUMS_PITCH + c));
    }
}

/* The columns from `first` on of any weight, through one panel that stays in the first cache. */
static void add_panels(const gemm_matrix *weight, gemm_few_rows *step, int64_t first) {
    for (int64_t c = first; c < step->columns.count; c += GEMM_PANEL) {
        const gemm_span columns = part_of(step->columns, c, GEMM_PANEL);
        for (int64_t d = 0; d < step->depth.count; d += GEMM_DEPTH) {
            const gemm_span depth = part_of(step->depth, d, GEMM_DEPTH);
            gemm_pack(weight, depth, columns, step->spare);
            gemm_multiply((float *)step->left + d, GEMM_FEW_LEFT_PITCH, step->spare, step->rows,
                          depth.count, columns.count, (float *)step->sums + c, GEMM_FEW_SUMS_PITCH,
                          step->in_order ? GEMM_IN_ORDER : GEMM_ADD);
        }
    }
}

void gemm_add_few_rows(const gemm_matrix *weight, gemm_few_rows *step) {
    const gemm_layout *layout = &weight->layout;
    const bool has_runs = !layout->block_width || layout->block_width == RUN;
    if (has_runs && layout->row_stride == 1 && !step->in_order) {
        add_dot_products(weight, step);
        return;
    }
    const bool can_sweep = has_runs && layout->column_stride == 1 &&
                           (!step->in_order || layout->rounding == GEMM_EXACT);
    const int64_t swept = can_sweep ? step->columns.count / WIDTH * WIDTH : 0;
    if (swept)
        add_scaled_rows(weight, step, swept);
    add_panels(weight, step, swept);
}
