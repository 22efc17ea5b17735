/* A few rows times a coded weight that is dense along k: a dot product for each column. */
#ifndef ACLNN_CODED_ALONG_K_H
#define ACLNN_CODED_ALONG_K_H

#include "few_rows.h"

enum { DOTS = LANES == 16 ? 4 : 2, PARTIAL_VECTORS = GEMM_PARTIAL_SUMS / LANES };

/* The cheapest way to unpack 16 codes for a look-up deals their two halves to the lanes in turn. */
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

/* Worked out once for all lines, since the loop has no time to: where a run's codes and its factor
 * lie in their line, and what to ask memory for meanwhile. */
typedef struct {
    int64_t at, ahead, group;
} run_place;

/* Some lines times one left row. `left` and `sums` start where they do. */
typedef struct {
    const char *codes;
    int64_t lines, pitch, groups, runs;
    const run_place *places;
    const factors *factors;
    const float *left;
    float *sums;
} dots;

/* The lines are a multiple of DOTS. */
INLINE void add_dots_as(int dtype, bool has_offset, dots s) {
    for (int64_t c = 0; c < s.lines; c += DOTS) {
        vf32 partial[DOTS][PARTIAL_VECTORS] = {0};
        const char *const first = s.codes + c * s.pitch;
        const float *left = s.left;
        for (int64_t r = 0; r < s.runs; r++, left += RUN) {
            const run_place place =
                dtype == DT_FLOAT ? (run_place){.at = r * 4 * RUN} : s.places[r];
            for (int i = 0; dtype != DT_FLOAT && i < bytes_of(dtype, DOTS * RUN); i += 64)
                prefetch_to_second_cache(first, place.ahead + i / 64 * s.pitch);
            int64_t at = place.at, group = c * s.groups + place.group;
            UNROLL for (int i = 0; i < DOTS; i++, at += s.pitch, group += s.groups) {
                /* Or GCC keeps an address for each vector, in more registers than there are. */
                __asm__("" : "+r"(at), "+r"(group));
                factor f = {0};
                if (dtype != DT_FLOAT)
                    f = factor_at(has_offset, s.factors->upper + group);
                const vf32 table = scaled(has_offset, nibble_values(dtype), f);
                EACH_OF_RUN(v) {
                    const char *source = first + at + bytes_of(dtype, v * LANES);
                    const vf32 weight = dtype == DT_FLOAT ? v_load(source)
                                        : looks_up(dtype)
                                            ? look_up(table, dealt_nibbles(source))
                                            : scaled(has_offset, widen_codes(dtype, source), f);
                    vf32 *sum = &partial[i][v % PARTIAL_VECTORS];
                    *sum = v_fused(v_load(left + v * LANES), weight, *sum);
                }
            }
        }
        UNROLL for (int i = 0; i < DOTS; i++) {
            float totals[GEMM_PARTIAL_SUMS];
            UNROLL for (int v = 0; v < PARTIAL_VECTORS; v++) v_store(
                totals + v * LANES, looks_up(dtype) ? undealt(partial[i][v]) : partial[i][v]);
            s.sums[c + i] += gemm_total(totals);
        }
    }
}

OUTLINE void add_coded_dots(const coded_matrix *matrix, const dots *s) {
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
        memset(room->values + some.count * whole, 0, (size_t)((DOTS - some.count) * whole) * 4);
        for (int64_t r = 0; r < step->rows; r++)
            add_dots_as(DT_FLOAT, false,
                        (dots){.codes = (const char *)room->values,
                               .lines = DOTS,
                               .pitch = 4 * whole,
                               .runs = whole / RUN,
                               .left = step->left[r] + lead,
                               .sums = step->sums[r] + some.start - step->columns.start});
    }
}

/* A pass over DOTS lines takes a cache line or two for each run, so the runs ask for the lines of a
 * later pass in turn. */
static void place_runs(const coded_matrix *matrix, gemm_span depth, run_place *places) {
    enum { AHEAD = 2048 };
    const gemm_layout *layout = &matrix->layout->codes;
    const addressing a = addressing_of(layout);
    const int64_t pass = bytes_ahead(matrix, DOTS, 0), size = matrix->layout->group;
    const int64_t ahead = layout->block_width ? AHEAD / 4 : ceil_div(AHEAD, pass) * pass;
    for (int64_t r = 0, group = 0, inside = depth.start % size; r < depth.count / RUN; r++) {
        const int64_t at = byte_at(layout->dtype, a, 0, depth.start + r * RUN);
        const int64_t line =
            r % 2 * DOTS / 2 + (layout->dtype != DT_INT8 && DOTS > 2) * (r / 2 % 2);
        places[r] = (run_place){at, at + ahead + line * (pass / DOTS), group};
        if ((inside += RUN) == size)
            inside = 0, group++;
    }
}

static void add_whole_runs(const coded_matrix *matrix, gemm_span depth, gemm_few_rows *step,
                           few_rows_room *room) {
    /* So many scales stay in the first cache beside a left row. */
    enum { SCALES_AT_ONCE = 512 };
    const gemm_layout *layout = &matrix->layout->codes;
    const gemm_span groups = groups_of(matrix->layout, depth);
    const int64_t at_once = SCALES_AT_ONCE / groups.count / DOTS * DOTS;
    const int64_t lead = depth.start - step->depth.start;
    const bool deals = looks_up(layout->dtype);
    for (int64_t r = 0; deals && r < step->rows; r++)
        for (int64_t d = 0; d < depth.count; d += LANES)
            v_store(room->dealt_left[r] + d, dealt(v_load(step->left[r] + lead + d)));
    run_place places[GEMM_FEW_DEPTH / RUN];
    place_runs(matrix, depth, places);
    dots s = {.pitch = bytes_ahead(matrix, 1, 0),
              .groups = groups.count,
              .runs = depth.count / RUN,
              .places = places,
              .factors = &room->factors};
    const gemm_span whole = {step->columns.start, step->columns.count / DOTS * DOTS};
    for (int64_t c = 0; c < whole.count; c += at_once) {
        const gemm_span lines = part_of(whole, c, at_once);
        if (!decodes_in_registers(matrix) || !read_factors(matrix, lines, groups, &room->factors)) {
            add_decoded_dots(matrix, lines, depth, step, room);
            continue;
        }
        s.codes = matrix->codes + lines.start * s.pitch, s.lines = lines.count;
        for (int64_t r = 0; r < step->rows; r++) {
            s.left = deals ? room->dealt_left[r] : step->left[r] + lead;
            s.sums = step->sums[r] + c;
            add_coded_dots(matrix, &s);
        }
    }
    add_decoded_dots(matrix, part_of(step->columns, whole.count, DOTS), depth, step, room);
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
