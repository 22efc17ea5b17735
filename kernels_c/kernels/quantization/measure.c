/* The stages that come before a scale is known: combining two spans, and finding extremes. */
#include "stages.h"

/* Gives the largest magnitudes of the results. */
INLINE vi32 combine_as(bool adds, int a_dtype, int b_dtype, span a, span b, float *results,
                       lookahead memory) {
    vi32 largest = {0};
    EACH_BLOCK (i, a.count) {
        look_ahead(memory, i);
        const block left = load_float_block(a_dtype, a.data, i);
        const block right = load_float_block(b_dtype, b.data, i);
        EACH_VECTOR (k) {
            const vf32 result = adds ? left.v[k] + right.v[k] : left.v[k] * right.v[k];
            v_store(results + i + k * LANES, result);
            largest = v_max_i32(largest, (vi32)v_abs(result));
        }
    }
    return largest;
}

span multiply_and_measure(span a, span b, float *results, lookahead memory, vf32 *largest) {
    if (a.dtype == DT_BF16 && b.dtype == DT_BF16)
        *largest = (vf32)combine_as(false, DT_BF16, DT_BF16, a, b, results, memory);
    else if (a.dtype == DT_BF16 && b.dtype == DT_FLOAT)
        *largest = (vf32)combine_as(false, DT_BF16, DT_FLOAT, a, b, results, memory);
    else
        *largest = (vf32)combine_as(false, a.dtype, b.dtype, a, b, results, memory);
    return (span){results, DT_FLOAT, a.count};
}

OUTLINE void combine_blocks(bool adds, span a, span b, float *results, lookahead memory) {
    if (adds)
        combine_as(true, a.dtype, b.dtype, a, b, results, memory);
    else
        combine_as(false, a.dtype, b.dtype, a, b, results, memory);
}

static span combine(bool adds, span a, span b, float *results, lookahead memory) {
    if (a.count >= BLOCK) {
        combine_blocks(adds, a, b, results, memory);
    } else {
        const tail left = read_tail(a.dtype, a.data, 0, a.count);
        const tail right = read_tail(b.dtype, b.data, 0, a.count);
        combine_blocks(adds, (span){&left, a.dtype, BLOCK}, (span){&right, b.dtype, BLOCK}, results,
                       memory);
    }
    return (span){results, DT_FLOAT, a.count};
}

span multiply_spans(span a, span b, float *results, lookahead memory) {
    return combine(false, a, b, results, memory);
}

span add_spans(span a, span b, float *results, lookahead memory) {
    return combine(true, a, b, results, memory);
}

/* Keys of 32 bits, or of 16 for floats that are measured without being widened. */
typedef struct {
    vi32 low, high;
} keys;

INLINE keys keys_at(bool halves, bool symmetric, const char *data) {
    const vi32 bits = (vi32)v_load(data);
    vi32 found = bits & (halves ? 0x7FFF7FFF : INT32_MAX);
    if (!symmetric)
        found = halves ? bits ^ (vi32)((vi16)bits >> 15 & INT16_MAX) : flip_negatives(bits);
    return (keys){found, found};
}

INLINE keys merged(bool halves, keys a, keys b) {
    if (!halves)
        return (keys){v_min_i32(a.low, b.low), v_max_i32(a.high, b.high)};
    return (keys){(vi32)v_min_i16((vi16)a.low, (vi16)b.low),
                  (vi32)v_max_i16((vi16)a.high, (vi16)b.high)};
}

/* Of a run that fills a vector at least. */
INLINE keys keys_of_run(bool halves, bool symmetric, const char *data, int64_t bytes,
                        lookahead memory) {
    const int to_index = halves ? 1 : 2;
    const int64_t size = sizeof(vf32), last = bytes - size;
    look_at(memory, last >> to_index);
    keys found = keys_at(halves, symmetric, data + last);
    int64_t at = 0;
#pragma GCC unroll 2
    for (; at + size < last; at += 2 * size) {
        look_ahead(memory, 0);
        memory = advanced(memory, 2 * size >> to_index);
        const keys pair = merged(halves, keys_at(halves, symmetric, data + at),
                                 keys_at(halves, symmetric, data + at + size));
        found = merged(halves, found, pair);
    }
    return at < last ? merged(halves, found, keys_at(halves, symmetric, data + at)) : found;
}

/* Of fewer than LANES floats, after which there is room to read. */
INLINE keys keys_of_short_run(bool symmetric, const char *data, int64_t count) {
    const vi32 inside = lane_numbers() < (int32_t)count;
    const vi32 found = keys_at(false, symmetric, data).high;
    return (keys){v_select_i32(inside, found, v_splat_i32(INT32_MAX)),
                  v_select_i32(inside, found, v_splat_i32(INT32_MIN))};
}

INLINE keys alternate_keys(keys a, keys b, int first) {
    return (keys){alternate_lanes(a.low, b.low, first), alternate_lanes(a.high, b.high, first)};
}

/* The extremes of each two neighbouring lanes of a, and then of b. */
INLINE keys folded(bool halves, keys a, keys b) {
    return merged(halves, alternate_keys(a, b, 0), alternate_keys(a, b, 1));
}

/* Lane i gets the extremes of all the lanes of runs[i]. */
INLINE keys fold_each(bool halves, keys runs[LANES]) {
    UNROLL for (int left = LANES / 2; left; left /= 2) {
        UNROLL for (int i = 0; i < left; i++) runs[i] =
            folded(halves, runs[2 * i], runs[2 * i + 1]);
    }
    return runs[0];
}

/* From the key of a 16-bit float, in the upper half of each lane. */
INLINE vi32 widen_keys(int dtype, vi32 halves) {
    const vu32 bits = (vu32)flip_negatives(halves) >> 16;
    if (dtype == DT_BF16)
        return flip_negatives((vi32)(bits << 16));
    uint16_t floats[LANES];
    v_store_u16(floats, (vi32)bits);
    return flip_negatives((vi32)v_load_f16(floats));
}

/* Every lane gets the extremes of them all. */
INLINE keys fold_one(bool halves, keys run) {
    UNROLL for (int left = LANES / 2; left; left /= 2) run = folded(halves, run, run);
    return run;
}

INLINE void measure_as(bool halves, bool symmetric, span x, int64_t run, int64_t runs, int32_t *low,
                       int32_t *high, lookahead memory) {
    const int64_t bytes = run * (halves ? 2 : 4);
    const char *data = x.data;
    for (int64_t done = 0; done < runs; done += LANES) {
        const int64_t count = min_i64(LANES, runs - done);
        keys each[LANES];
        for (int64_t i = 0; i < count; i++, data += bytes, memory = advanced(memory, run)) {
            const keys found = !halves && run < LANES
                                   ? keys_of_short_run(symmetric, data, run)
                                   : keys_of_run(halves, symmetric, data, bytes, memory);
            each[i].high = found.high;
            if (!symmetric)
                each[i].low = found.low;
        }
        for (int64_t i = count; count > 1 && i < LANES; i++)
            each[i] = each[0];
        keys all = count > 1 ? fold_each(halves, each) : fold_one(halves, each[0]);
        if (halves) {
            const keys lower = {(vi32)((vu32)all.low << 16), (vi32)((vu32)all.high << 16)};
            all = merged(true, all, lower);
            all = (keys){widen_keys(x.dtype, all.low), widen_keys(x.dtype, all.high)};
        }
        v_store(high + done, (vf32)all.high);
        if (!symmetric)
            v_store(low + done, (vf32)all.low);
    }
}

/* Floats whose runs_fill_a_vector, with room to read a whole last LANES runs. */
INLINE void measure_packed_runs(bool symmetric, const char *data, int64_t run, int64_t runs,
                                int32_t *low, int32_t *high) {
    for (int64_t done = 0; done < runs; done += LANES) {
        keys each[LANES];
        for (int64_t i = 0; i < run; i++, data += sizeof(vf32))
            each[i] = keys_at(false, symmetric, data);
        for (int64_t left = run / 2; left; left /= 2)
            for (int64_t i = 0; i < left; i++) {
                const keys both = folded(false, each[2 * i], each[2 * i + 1]);
                each[i].high = both.high;
                if (!symmetric)
                    each[i].low = both.low;
            }
        v_store(high + done, (vf32)each[0].high);
        if (!symmetric)
            v_store(low + done, (vf32)each[0].low);
    }
}

static void measure_equal_runs(span x, int64_t run, int64_t runs, bool symmetric, int32_t *low,
                               int32_t *high, lookahead memory) {
    _Alignas(vf32) float widened[BATCH_ROOM];
    if (float_bytes(x.dtype, run) < (int64_t)sizeof(vf32)) {
        convert_elements(x.dtype, x.data, DT_FLOAT, widened, run * runs);
        x = (span){widened, DT_FLOAT, x.count};
    }
    const bool is_packed = run < LANES && x.data == widened && runs_fill_a_vector(run);
    if (is_packed && symmetric)
        measure_packed_runs(true, x.data, run, runs, low, high);
    else if (is_packed)
        measure_packed_runs(false, x.data, run, runs, low, high);
    else if (x.dtype == DT_FLOAT && symmetric)
        measure_as(false, true, x, run, runs, low, high, memory);
    else if (x.dtype == DT_FLOAT)
        measure_as(false, false, x, run, runs, low, high, memory);
    else if (symmetric && run == MX_BLOCK)
        measure_as(true, true, x, MX_BLOCK, runs, low, high, memory);
    else if (symmetric)
        measure_as(true, true, x, run, runs, low, high, memory);
    else
        measure_as(true, false, x, run, runs, low, high, memory);
}

void measure_runs(span x, int64_t run, bool symmetric, key_ranges *ranges, lookahead memory) {
    const int64_t whole = x.count == run ? 1 : x.count / run, rest = x.count - whole * run;
    if (whole)
        measure_equal_runs(x, run, whole, symmetric, ranges->low, ranges->high, memory);
    if (rest)
        measure_equal_runs(part_of(x, whole * run, rest), rest, 1, symmetric, ranges->low + whole,
                           ranges->high + whole, nothing_after(x));
}
