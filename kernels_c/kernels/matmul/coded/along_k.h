/* A few rows times a coded weight that is dense along k: a dot product for each column. */
#ifndef ACLNN_CODED_ALONG_K_H
#define ACLNN_CODED_ALONG_K_H

#include "few_rows.h"

enum { DOTS = LANES == 16 ? 4 : 2, PARTIAL_VECTORS = GEMM_PARTIAL_SUMS / LANES };

/* With 16 lanes, one register holds all that a group's 4-bit codes can be worth. Their cheapest
 * unpacking deals the two halves of a vector's codes to its lanes in turn. */
INLINE bool looks_up(int dtype) {
    return LANES == 16 && bytes_of(dtype, 2) == 1;
}

INLINE vf32 look_up(vf32 table, vi32 index) {
#if defined(ACLNN_ISA_avx512)
    return _mm512_permutexvar_ps((__m512i)index, table);
#else
    return (void)index, table;
#endif
}

INLINE vf32 dealt(vf32 natural) {
    return look_up(natural, lane_numbers() % 2 * 8 + lane_numbers() / 2);
}

INLINE vf32 undealt(vf32 values) {
    return look_up(values, lane_numbers() % 8 * 2 + lane_numbers() / 8);
}

INLINE vi32 dealt_nibbles(const char *source) {
    uint64_t codes;
    memcpy(&codes, source, sizeof codes);
    return (vi32)(codes + (vu64){0}) >> (lane_numbers() / 2 * 4);
}

/* The depth is whole runs. Where the lines run out, the last is read again. */
INLINE void add_dots_as(int dtype, bool has_offset, sweep s) {
    const int64_t last = s.depth.start + s.depth.count, pitch = byte_at(dtype, s.addresses, 1, 0);
    const int64_t first_end = (s.depth.start / s.group + 1) * s.group;
    for (int64_t c = 0; c < s.lines.count; c += DOTS) {
        const char *lines[DOTS];
        int64_t first[DOTS];
        UNROLL for (int i = 0; i < DOTS; i++) {
            const int64_t line = min_i64(c + i, s.lines.count - 1);
            lines[i] = s.codes + (s.lines.start + line) * pitch, first[i] = line * s.groups;
        }
        vf32 partial[DOTS][PARTIAL_VECTORS] = {0};
        const float *left = s.left;
        for (int64_t d = s.depth.start, g = 0, end = first_end; d < last; g++, end += s.group) {
            factor f[DOTS];
            vf32 tables[DOTS];
            UNROLL for (int i = 0; dtype != DT_FLOAT && i < DOTS; i++) {
                const int64_t at = first[i] + g;
                f[i] =
                    (factor){v_splat(s.factors->numbers.scales[at]), v_splat(s.factors->lower[at]),
                             v_splat(has_offset ? s.factors->numbers.offsets[at] : 0)};
                if (looks_up(dtype))
                    tables[i] = scaled(has_offset, value_of_nibbles(dtype, lane_numbers()), f[i]);
            }
            do {
                const int64_t at = byte_at(dtype, s.addresses, 0, d);
                UNROLL for (int i = 0; i < DOTS; i++) {
                    if (dtype != DT_FLOAT)
                        prefetch_at(lines[i] + at, s.ahead);
                    EACH_OF_RUN(v) {
                        const char *source = lines[i] + at + bytes_of(dtype, v * LANES);
                        const vf32 weight =
                            dtype == DT_FLOAT ? v_load(source)
                            : looks_up(dtype)
                                ? look_up(tables[i], dealt_nibbles(source))
                                : scaled(has_offset, widen_codes(dtype, source), f[i]);
                        vf32 *sum = &partial[i][v % PARTIAL_VECTORS];
                        *sum = v_fused(v_load(left + v * LANES), weight, *sum);
                    }
                }
                d += RUN, left += RUN;
            } while (d < min_i64(end, last));
        }
        UNROLL for (int i = 0; i < DOTS; i++) {
            float totals[GEMM_PARTIAL_SUMS];
            UNROLL for (int v = 0; v < PARTIAL_VECTORS; v++) v_store(
                totals + v * LANES, looks_up(dtype) ? undealt(partial[i][v]) : partial[i][v]);
            s.sums[c + i] += gemm_total(totals);
        }
    }
}

OUTLINE void add_coded_dots(const coded_matrix *matrix, const sweep *s) {
    WITH_CODES(matrix, add_dots_as, *s);
}

static void add_decoded_dots(const coded_matrix *matrix, gemm_span lines, gemm_span depth,
                             gemm_few_rows *step, few_rows_room *room) {
    const int64_t whole = ceil_div(depth.count, RUN) * RUN, lead = depth.start - step->depth.start;
    const size_t padding = (size_t)(whole - depth.count) * sizeof(float);
    for (int64_t r = 0; r < step->rows; r++)
        memset(step->left[r] + lead + depth.count, 0, padding);
    for (int64_t c = 0; c < lines.count; c += DOTS) {
        const gemm_span some = part_of(lines, c, DOTS);
        const int64_t ahead = bytes_ahead(matrix, matrix->layout->codes.block_width ? 32 : DOTS, 0);
        decode(matrix, &(tile){some, depth, room->values, whole, ahead});
        for (int64_t i = 0; i < some.count; i++)
            memset(room->values + i * whole + depth.count, 0, padding);
        const gemm_layout floats = {.row_stride = whole, .column_stride = 1};
        for (int64_t r = 0; r < step->rows; r++)
            add_dots_as(DT_FLOAT, false,
                        (sweep){.codes = (const char *)room->values,
                                .addresses = addressing_of(&floats),
                                .lines = {0, some.count},
                                .depth = {0, whole},
                                .group = whole,
                                .left = step->left[r] + lead,
                                .sums = step->sums[r] + some.start - step->columns.start});
    }
}

static void add_whole_runs(const coded_matrix *matrix, gemm_span depth, gemm_few_rows *step,
                           few_rows_room *room) {
    /* So many scales stay in the first cache beside a left row. */
    enum { SCALES_AT_ONCE = 512, AHEAD = 2048 };
    const gemm_layout *layout = &matrix->layout->codes;
    const gemm_span groups = groups_of(matrix->layout, depth);
    const int64_t at_once = SCALES_AT_ONCE / groups.count / DOTS * DOTS;
    const int64_t lead = depth.start - step->depth.start, pass = bytes_ahead(matrix, DOTS, 0);
    const bool deals = looks_up(layout->dtype);
    for (int64_t r = 0; deals && r < step->rows; r++)
        for (int64_t d = 0; d < depth.count; d += LANES)
            v_store(room->dealt_left[r] + d, dealt(v_load(step->left[r] + lead + d)));
    sweep s = {.codes = matrix->codes,
               .addresses = addressing_of(layout),
               .depth = depth,
               .group = matrix->layout->group,
               .groups = groups.count,
               .ahead = layout->block_width ? AHEAD / 4 : ceil_div(AHEAD, pass) * pass,
               .factors = &room->factors};
    for (int64_t c = 0; c < step->columns.count; c += at_once) {
        s.lines = part_of(step->columns, c, at_once);
        if (!decodes_in_registers(matrix) ||
            !read_factors(matrix, s.lines, groups, &room->factors)) {
            add_decoded_dots(matrix, s.lines, depth, step, room);
            continue;
        }
        for (int64_t r = 0; r < step->rows; r++) {
            s.left = deals ? room->dealt_left[r] : step->left[r] + lead;
            s.sums = step->sums[r] + c;
            add_coded_dots(matrix, &s);
        }
    }
}

static void add_along_k(const coded_matrix *matrix, gemm_few_rows *step, few_rows_room *room) {
    /* Each block of FRACTAL_NZ is a stream of its own, and the cache follows only so many. */
    const int64_t width = matrix->layout->codes.block_width;
    const int64_t at_once = width ? 8 * width : GEMM_FEW_DEPTH;
    const gemm_span whole = {step->depth.start, step->depth.count / RUN * RUN};
    for (int64_t d = 0; d < whole.count; d += at_once)
        add_whole_runs(matrix, part_of(whole, d, at_once), step, room);
    if (whole.count < step->depth.count)
        add_decoded_dots(matrix, step->columns, part_of(step->depth, whole.count, RUN), step, room);
}

#endif
