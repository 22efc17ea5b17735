/* The float GEMM's packers for coded operands. They decode one small tile at a time. */
#ifndef ACLNN_CODED_DECODE_H
#define ACLNN_CODED_DECODE_H

#include "groups.h"

/* A part of an operand, as it is stored. The inner span starts on a run. */
typedef struct {
    gemm_span outer, inner;
    /* Rows of floats, with room for a whole last run. */
    float *target;
    int64_t pitch;
    /* What lies this many bytes on will be wanted next. */
    int64_t ahead;
} tile;

#define EACH_OF_RUN(v) UNROLL for (int v = 0; v < RUN_VECTORS; v++)

INLINE void round_run(int rounding, vf32 run[RUN_VECTORS]) {
    if (rounding == GEMM_TO_FLOAT16)
        EACH_OF_RUN(v) run[v] = round_to_float16(run[v]);
    else if (rounding == GEMM_TO_BFLOAT16)
        EACH_OF_RUN(v) run[v] = round_to_bfloat16(run[v]);
}

OUTLINE void round_to_e4m3(const tile *t) {
    for (int64_t row = 0; row < t->outer.count; row++)
        for (int64_t i = 0; i < t->inner.count; i += LANES) {
            float *values = t->target + row * t->pitch + i;
            v_store(values, decode_minifloat(E4M3, encode_minifloat(E4M3, v_load(values), true)));
        }
}

/* Copies what a row has of its last run, since memory may end there. */
OUTLINE void copy_short_run(int dtype, const char *row, addressing a, gemm_span run, char *copy) {
    memset(copy, 0, RUN);
    for (int64_t i = 0; i < run.count; i += HALF_RUN)
        memcpy(copy + bytes_of(dtype, i), row + byte_at(dtype, a, 0, run.start + i),
               (size_t)bytes_of(dtype, min_i64(HALF_RUN, run.count - i)));
}

/* An integer weight as inference engines store it, which gets a loop with nothing to decide. */
INLINE bool is_usual(const coded_matrix *matrix) {
    const gemm_layout *layout = &matrix->layout->codes;
    return is_dense_along_k(matrix) && !layout->block_width && matrix->scales && !matrix->offsets &&
           layout->rounding == GEMM_TO_FLOAT16;
}

/* Along k, a run has one scale and the tile may have several groups. Else it is the reverse. */
INLINE void decode_as(int dtype, bool usual, const coded_matrix *matrix, tile t, gemm_span groups,
                      const group_numbers *numbers) {
    const gemm_layout *layout = &matrix->layout->codes;
    const addressing a = addressing_of(
        usual ? &(gemm_layout){.row_stride = layout->row_stride, .column_stride = 1} : layout);
    const bool along_k = usual || is_dense_along_k(matrix), has_offsets = !usual && matrix->offsets;
    const int rounding = usual ? GEMM_TO_FLOAT16 : layout->rounding;
    const int sum_rounding = matrix->layout->rounds_sum ? rounding : GEMM_EXACT;
    const int64_t group = matrix->layout->group;
    const int64_t first_end = (groups.start + 1) * group - t.inner.start;
    for (int64_t r = 0; r < t.outer.count; r++) {
        const char *row = matrix->codes + byte_at(dtype, a, t.outer.start + r, 0);
        int64_t at = r * groups.count, end = first_end;
        for (int64_t i = 0; i < t.inner.count; i += RUN) {
            char copy[RUN];
            const char *halves[2] = {copy, copy + bytes_of(dtype, HALF_RUN)};
            if (i + RUN <= t.inner.count) {
                halves[0] = row + byte_at(dtype, a, 0, t.inner.start + i);
                halves[1] = row + byte_at(dtype, a, 0, t.inner.start + i + HALF_RUN);
                prefetch_to_second_cache(halves[0], t.ahead);
            } else {
                copy_short_run(dtype, row, a, part_of(t.inner, i, RUN), copy);
            }
            vf32 run[RUN_VECTORS];
            EACH_OF_RUN(v) {
                const int64_t inside = bytes_of(dtype, v * LANES % HALF_RUN);
                run[v] = widen_codes(dtype, halves[v * LANES / HALF_RUN] + inside);
            }
            if (usual || numbers) {
                if (i == end)
                    at++, end += group;
                if (has_offsets) {
                    EACH_OF_RUN(v) {
                        run[v] += along_k ? v_splat(numbers->offsets[at])
                                          : v_load(numbers->offsets + i + v * LANES);
                    }
                    round_run(sum_rounding, run);
                }
                EACH_OF_RUN(v) {
                    run[v] *= along_k ? v_splat(numbers->scales[at])
                                      : v_load(numbers->scales + i + v * LANES);
                }
                round_run(rounding, run);
            }
            EACH_OF_RUN(v) v_store(t.target + r * t.pitch + i + v * LANES, run[v]);
        }
    }
}

/* The tile has at most MOST_NUMBERS scales. Unless k is its inner axis, it lies in one group. */
static void decode(const coded_matrix *matrix, const tile *t) {
    const bool along_k = is_dense_along_k(matrix);
    const gemm_span groups = groups_of(matrix->layout, along_k ? t->inner : t->outer);
    _Alignas(64) group_numbers room;
    const group_numbers *numbers = matrix->scales || matrix->offsets ? &room : NULL;
    if (numbers)
        read_numbers(matrix, along_k ? t->outer : t->inner, groups, &room);
    switch (matrix->layout->codes.dtype) {
    case DT_INT8:
        if (is_usual(matrix))
            decode_as(DT_INT8, true, matrix, *t, groups, numbers);
        else
            decode_as(DT_INT8, false, matrix, *t, groups, numbers);
        break;
    case DT_INT4:
        if (is_usual(matrix))
            decode_as(DT_INT4, true, matrix, *t, groups, numbers);
        else
            decode_as(DT_INT4, false, matrix, *t, groups, numbers);
        break;
    case DT_E2M1:
        decode_as(DT_E2M1, false, matrix, *t, groups, numbers);
        break;
    case DT_E4M3:
        decode_as(DT_E4M3, false, matrix, *t, groups, numbers);
        break;
    case DT_E5M2:
        decode_as(DT_E5M2, false, matrix, *t, groups, numbers);
        break;
    default:
        decode_as(DT_HIFLOAT8, false, matrix, *t, groups, numbers);
    }
    if (matrix->layout->to_e4m3)
        round_to_e4m3(t);
}

/* The bytes from an element to the one that is some lines, or some whole blocks of k, further. */
INLINE int64_t bytes_ahead(const coded_matrix *matrix, int64_t lines, int64_t depth) {
    const gemm_layout *layout = &matrix->layout->codes;
    const bool along_k = is_dense_along_k(matrix);
    return byte_at(layout->dtype, addressing_of(layout), along_k ? lines : depth,
                   along_k ? depth : lines);
}

/* As gemm_read, for at most GEMM_ROWS lines. Each row of `target` has room for whole runs. */
static void coded_read(const coded_matrix *matrix, gemm_span lines, gemm_span depth, float *target,
                       int64_t pitch) {
    if (is_dense_along_k(matrix)) {
        decode(matrix, &(tile){lines, depth, target, pitch, bytes_ahead(matrix, lines.count, 0)});
        return;
    }
    float swapped[RUN][2 * RUN];
    const int64_t lead = lines.start % RUN;
    const gemm_span inner = {lines.start - lead, lead + lines.count};
    for (int64_t d = 0; d < depth.count; d += RUN) {
        const gemm_span some = part_of(depth, d, RUN);
        decode(matrix, &(tile){some, inner, swapped[0], 2 * RUN, 64});
        for (int64_t line = 0; line < lines.count; line++)
            for (int64_t i = 0; i < some.count; i++)
                target[line * pitch + d + i] = swapped[i][lead + line];
    }
}

/* As gemm_pack, with the lines for columns. */
static void coded_pack(const coded_matrix *matrix, gemm_span depth, gemm_span lines,
                       float *panels) {
    enum { OUTER = RUN, INNER = 4 * RUN, PITCH = INNER + 16 };
    _Alignas(64) float values[OUTER * PITCH];
    const bool along_k = is_dense_along_k(matrix);
    const gemm_matrix decoded =
        gemm_strided(DT_FLOAT, values, along_k ? 1 : PITCH, along_k ? PITCH : 1);
    const int64_t width = along_k ? OUTER : INNER, height = along_k ? INNER : OUTER;
    const int64_t ahead = bytes_ahead(matrix, 0, GEMM_DEPTH);
    /* Panels may be narrower than a run, and so start inside one. */
    for (int64_t c = along_k ? 0 : -(lines.start % RUN); c < lines.count; c += width) {
        const gemm_span across = part_of(lines, c, width);
        for (int64_t d = 0; d < depth.count; d += height) {
            const gemm_span down = part_of(depth, d, height);
            decode(matrix,
                   &(tile){along_k ? across : down, along_k ? down : across, values, PITCH, ahead});
            for (int64_t i = max_i64(0, -c); i < across.count; i += GEMM_PANEL)
                gemm_pack(&decoded, (gemm_span){0, down.count},
                          (gemm_span){i, min_i64(GEMM_PANEL, across.count - i)},
                          panels + (c + i) * depth.count + d * GEMM_PANEL);
        }
    }
}

#endif
