/* A few rows times a coded weight, with each sum in the order of k. That is the natural one for a
 * weight that is dense along n. */
#ifndef ACLNN_CODED_IN_ORDER_H
#define ACLNN_CODED_IN_ORDER_H

#include "few_rows.h"

/* A part of the weight times one left row. `left` and `sums` start where the part does. */
typedef struct {
    const char *codes;
    addressing addresses;
    gemm_span lines, depth;
    int64_t ahead;
    const factors *factors;
    const float *left;
    float *sums;
} sweep;

/* The lines are whole blocks, and the depth lies in one group. */
INLINE void add_rows_as(int dtype, bool has_offset, sweep s) {
    const int64_t pitch = byte_at(dtype, s.addresses, 1, 0);
    int64_t gaps[4];
    EACH_VECTOR (v)
        gaps[v] = byte_at(dtype, s.addresses, 0, v * LANES);
    for (int64_t c = 0; c < s.lines.count; c += BLOCK) {
        const char *row = s.codes + byte_at(dtype, s.addresses, s.depth.start, s.lines.start + c);
        factor f[4];
        block sums = load_block(DT_FLOAT, s.sums, c);
        EACH_VECTOR (v)
            f[v] = factors_at(has_offset, s.factors->upper + c + v * LANES);
        for (int64_t d = 0; d < s.depth.count; d++) {
            /* A pair of rows covers each cache line of two strips of FRACTAL_NZ. */
            prefetch_to_second_cache(row + d * pitch, s.ahead + (d & 1) * gaps[2]);
            EACH_VECTOR (v) {
                const vf32 code = widen_codes(dtype, row + d * pitch + gaps[v]);
                sums.v[v] = v_fused(v_splat(s.left[d]), scaled(has_offset, code, f[v]), sums.v[v]);
            }
        }
        EACH_VECTOR (v)
            v_store(s.sums + c + v * LANES, sums.v[v]);
    }
}

OUTLINE void add_coded_rows(const coded_matrix *matrix, const sweep *s) {
    WITH_CODES(matrix, add_rows_as, *s);
}

/* Through panels that stay in the first cache, and that follow the weight's long runs. */
static void add_panels(const coded_matrix *matrix, gemm_span lines, gemm_span depth,
                       gemm_few_rows *step, few_rows_room *room) {
    const bool along_k = is_dense_along_k(matrix);
    const int64_t width = along_k ? RUN : 4 * RUN, height = along_k ? 4 * RUN : RUN;
    const int64_t across = ceil_div(lines.count, width), down = ceil_div(depth.count, height);
    for (int64_t i = 0; i < across * down; i++) {
        const gemm_span some = part_of(lines, (along_k ? i / down : i % across) * width, width);
        const gemm_span part = part_of(depth, (along_k ? i % down : i / across) * height, height);
        coded_pack(matrix, part, some, room->values);
        gemm_multiply(step->left[0] + part.start - step->depth.start, GEMM_FEW_LEFT_PITCH,
                      room->values, step->rows, part.count, some.count,
                      step->sums[0] + some.start - step->columns.start, GEMM_FEW_SUMS_PITCH,
                      GEMM_CONTINUE);
    }
}

static void add_group(const coded_matrix *matrix, gemm_span depth, int64_t group,
                      gemm_few_rows *step, few_rows_room *room) {
    const gemm_layout *layout = &matrix->layout->codes;
    gemm_span swept = {step->columns.start, step->columns.count / BLOCK * BLOCK};
    if (swept.count && !read_factors(matrix, swept, (gemm_span){group, 1}, &room->factors))
        swept.count = 0;
    /* Plain rows are so many streams. A block of FRACTAL_NZ is one, and is followed for long. */
    const int64_t at_once = layout->block_width ? GEMM_DEPTH : 8;
    sweep s = {.codes = matrix->codes,
               .addresses = addressing_of(layout),
               .lines = swept,
               .ahead = bytes_ahead(matrix, layout->block_width ? 64 : 0,
                                    layout->block_width ? 0 : at_once),
               .factors = &room->factors};
    for (int64_t d = 0; swept.count && d < depth.count; d += at_once) {
        s.depth = part_of(depth, d, at_once);
        for (int64_t r = 0; r < step->rows; r++) {
            s.left = step->left[r] + s.depth.start - step->depth.start, s.sums = step->sums[r];
            add_coded_rows(matrix, &s);
        }
    }
    add_panels(matrix, part_of(step->columns, swept.count, GEMM_FEW_COLUMNS), depth, step, room);
}

static void add_in_order(const coded_matrix *matrix, gemm_few_rows *step, few_rows_room *room) {
    if (is_dense_along_k(matrix) || !decodes_in_registers(matrix)) {
        add_panels(matrix, step->columns, step->depth, step, room);
        return;
    }
    const int64_t size = matrix->layout->group, end = step->depth.start + step->depth.count;
    for (int64_t start = step->depth.start, group = start / size; start < end;
         start = ++group * size)
        add_group(matrix, (gemm_span){start, min_i64((group + 1) * size, end) - start}, group, step,
                  room);
}

#endif
