/* The last stage of a quantizer: from values and their factors to codes. */
#include "steps.h"

/* Runs of BLOCK values or more, with operands for each run, each value, or each MX block. */
typedef struct {
    code_rule rule;
    span x;
    step_operands with;
    bool by_element, by_mx_block;
    void *y;
    lookahead memory;
} encoding;

/* As EACH_BLOCK, over the run that starts at `first`. */
#define EACH_BLOCK_OF_RUN(i, first, run)                                                           \
    for (int64_t next = (first), i = next, last = next + (run) - BLOCK; next < last + BLOCK;       \
         next += BLOCK, i = min_i64(next, last))

/* Leaves a number that rounds to nearest as the given one does in another mode. */
INLINE vf32 round_for_fp4(minifloat format, int rounding, vf32 number) {
    if (rounding == ROUND_AWAY)
        return (vf32)((vi32)number | ((number != 0.0f) & 1));
    number = v_max(v_min(number, v_splat(format.largest)), v_splat(-format.largest));
    const vf32 step = binade_in(format, v_abs(number)) * v_power_of_two(-format.mantissa_bits);
    const vf32 steps = number * (vf32)((254 << 23) - (vi32)step);
    if (rounding == ROUND_FLOOR)
        return v_floor(steps) * step;
    return (rounding == ROUND_CEIL ? v_ceil(steps) : v_trunc(steps)) * step;
}

INLINE vu8 encode_fp4_as(minifloat format, int rounding, block numbers) {
    if (rounding == ROUND_AWAY)
        EACH_VECTOR (k)
            numbers.v[k] = round_for_fp4(format, ROUND_AWAY, numbers.v[k]);
    else if (rounding != ROUND_NEAREST)
        EACH_VECTOR (k)
            numbers.v[k] = round_for_fp4(format, rounding, numbers.v[k]);
    return encode_numbers(format, numbers);
}

INLINE vu8 encode_tame_int8(block numbers) {
    vi32 rounded[4];
    EACH_VECTOR (k)
        rounded[k] = v_rint_i32(numbers.v[k]);
    return v_pack_i8(rounded);
}

/* Counted from the lowest code, so that bytes saturate at both ends. */
INLINE vu8 encode_tame_int4(block numbers) {
    const vu8 biased = v_excess_u8(encode_tame_int8(numbers) ^ 0x80, (vu8){0} + 120);
    return (biased - v_excess_u8(biased, (vu8){0} + 15)) ^ 8;
}

INLINE vu8 encode_as(int dtype, bool tame, int rounding, block values) {
    if (dtype == DT_HIFLOAT8 || (!tame && (dtype == DT_INT8 || dtype == DT_INT4)))
        return encode_block(dtype, values, true);
    if (dtype == DT_INT8 || dtype == DT_INT4)
        return dtype == DT_INT8 ? encode_tame_int8(values) : encode_tame_int4(values);
    if (!tame)
        values = zero_nans(values);
    if (dtype == DT_E2M1 || dtype == DT_E1M2)
        return encode_fp4_as(dtype == DT_E2M1 ? E2M1 : E1M2, rounding, values);
    return encode_numbers(dtype == DT_E4M3 ? E4M3 : E5M2, values);
}

INLINE block apply_to_block(int step, block values, block factors, block shifts) {
    EACH_VECTOR (k)
        values.v[k] = apply_step(step, values.v[k], factors.v[k], shifts.v[k]);
    return values;
}

/* Each of the rarer steps goes with one dtype. */
INLINE block apply_any_step(int dtype, int step, block values, block factors, block shifts) {
    if (step == BY_MULTIPLYING)
        return apply_to_block(BY_MULTIPLYING, values, factors, shifts);
    if (dtype == DT_E2M1 || dtype == DT_E1M2)
        return apply_to_block(BY_DIVIDING_TO_BFLOAT16, values, factors, shifts);
    if (dtype == DT_INT4 && step == BY_MULTIPLYING_TO_FLOAT16)
        return apply_to_block(BY_MULTIPLYING_TO_FLOAT16, values, factors, shifts);
    if (dtype == DT_INT8 && step == BY_MULTIPLYING_IN_FLOAT16)
        return apply_to_block(BY_MULTIPLYING_IN_FLOAT16, values, factors, shifts);
    if (dtype == DT_INT8 && step == BY_MULTIPLYING_AND_WRAPPING)
        return apply_to_block(BY_MULTIPLYING_AND_WRAPPING, values, factors, shifts);
    return apply_to_block(BY_DIVIDING, values, factors, shifts);
}

/* The branches inside this loop always go the same way. */
INLINE void encode_anything(int dtype, const encoding *given) {
    const encoding e = *given;
    for (int64_t first = 0, index = 0; first < e.x.count; first += e.with.run, index++) {
        const vf32 factor = v_splat(e.with.factors[index]);
        const vf32 shift = v_splat(e.with.shifts ? e.with.shifts[index] : -0.0f);
        EACH_BLOCK_OF_RUN(i, first, e.with.run) {
            look_ahead(e.memory, i);
            /* What follows a strip of columns in y is another strip's. */
            if (!e.by_element)
                prefetch_ahead(dtype, e.y, i);
            block factors = {{factor, factor, factor, factor}};
            block shifts = {{shift, shift, shift, shift}};
            if (e.by_element)
                factors = load_block(DT_FLOAT, e.with.factors, i);
            if (e.by_element && e.with.shifts)
                shifts = load_block(DT_FLOAT, e.with.shifts, i);
            block values = load_float_block(e.x.dtype, e.x.data, i);
            values = apply_any_step(dtype, e.rule.step, values, factors, shifts);
            store_codes(dtype, e.y, i, encode_as(dtype, e.with.tame, e.rule.rounding, values));
        }
    }
}

/* The portable build is a last resort, and quick loops for every dtype would double its build. */
#ifdef ACLNN_ISA_portable
enum { HAS_QUICK_FLOATS = false };
#else
enum { HAS_QUICK_FLOATS = true };
#endif

/* The common ways to scale tame values, which have loops of their own. */
enum { DIVIDED, MULTIPLIED, DIVIDED_AND_SHIFTED, MULTIPLIED_AND_SHIFTED, BY_MX_SCALES };

INLINE vf32 scaled_quickly(int way, int dtype, vf32 value, divisor by, float shift) {
    if (way == DIVIDED && dtype == DT_INT8)
        return divide_for_int8(value, by);
    if (way == DIVIDED)
        return DIVISION_IS_SLOW ? divide_exactly(value, by) : value / by.value;
    if (way == DIVIDED_AND_SHIFTED)
        return divide_exactly(value, by) + shift;
    return way == MULTIPLIED ? value * by.value : value * by.value + shift;
}

INLINE void encode_quickly(int way, int x_dtype, int dtype, const encoding *given) {
    const encoding e = *given;
    for (int64_t first = 0, index = 0; first < e.x.count; first += e.with.run, index++) {
        const divisor by = divisor_of(v_splat(e.with.factors[index]));
        const float shift = e.with.shifts ? e.with.shifts[index] : 0;
        lookahead memory = advanced(e.memory, first);
        EACH_BLOCK_OF_RUN(i, first, e.with.run) {
            look_ahead(memory, 0);
            memory = advanced(memory, BLOCK);
            prefetch_ahead(dtype, e.y, i);
            const float *mx_factors = e.with.factors + (uint64_t)i / MX_BLOCK;
            block values = load_float_block(x_dtype, e.x.data, i);
            EACH_VECTOR (k)
                values.v[k] = way == BY_MX_SCALES
                                  ? values.v[k] * mx_factors[k * LANES / MX_BLOCK]
                                  : scaled_quickly(way, dtype, values.v[k], by, shift);
            store_codes(dtype, e.y, i, encode_as(dtype, true, e.rule.rounding, values));
        }
    }
}

INLINE void encode_from_any_float(int way, int dtype, const encoding *e) {
    if (e->x.dtype == DT_BF16)
        encode_quickly(way, DT_BF16, dtype, e);
    else if (dtype == DT_INT8 && e->x.dtype == DT_FLOAT16)
        encode_quickly(way, DT_FLOAT16, dtype, e);
    else
        encode_quickly(way, dtype == DT_INT8 ? DT_FLOAT : e->x.dtype, dtype, e);
}

OUTLINE void to_int8(const encoding *e) {
    const bool by_dividing = divides(e->rule.step);
    if (!e->with.tame || e->by_element || e->rule.step == BY_MULTIPLYING_IN_FLOAT16)
        encode_anything(DT_INT8, e);
    else if (e->with.shifts && by_dividing)
        encode_from_any_float(DIVIDED_AND_SHIFTED, DT_INT8, e);
    else if (e->with.shifts)
        encode_from_any_float(MULTIPLIED_AND_SHIFTED, DT_INT8, e);
    else if (by_dividing)
        encode_from_any_float(DIVIDED, DT_INT8, e);
    else
        encode_from_any_float(MULTIPLIED, DT_INT8, e);
}

INLINE void encode_to(int dtype, const encoding *e) {
    const bool is_fp4 = dtype == DT_E2M1 || dtype == DT_E1M2;
    const bool is_plain = e->with.tame && !e->by_element && !e->with.shifts;
    if (HAS_QUICK_FLOATS && dtype != DT_INT4 && dtype != DT_HIFLOAT8 && e->by_mx_block)
        encode_from_any_float(BY_MX_SCALES, dtype, e);
    else if (HAS_QUICK_FLOATS && !is_fp4 && is_plain && e->rule.step == BY_DIVIDING)
        encode_from_any_float(DIVIDED, dtype, e);
    else
        encode_anything(dtype, e);
}

#define ENCODER(name, dtype)                                                                       \
    OUTLINE void name(const encoding *e) {                                                         \
        encode_to(dtype, e);                                                                       \
    }

ENCODER(to_int4, DT_INT4)
ENCODER(to_hifloat8, DT_HIFLOAT8)
ENCODER(to_e4m3, DT_E4M3)
ENCODER(to_e5m2, DT_E5M2)
ENCODER(to_e2m1, DT_E2M1)
ENCODER(to_e1m2, DT_E1M2)

static void encode_whole_runs(const encoding *e) {
    static void (*const encoders[])(const encoding *) = {
        [DT_INT8] = to_int8, [DT_INT4] = to_int4, [DT_HIFLOAT8] = to_hifloat8, [DT_E4M3] = to_e4m3,
        [DT_E5M2] = to_e5m2, [DT_E2M1] = to_e2m1, [DT_E1M2] = to_e1m2};
    encoders[e->rule.dtype](e);
}

/* All of e->x as one run. */
static void encode_one_run(encoding *e) {
    const int64_t count = e->with.run = e->x.count;
    if (count >= BLOCK) {
        encode_whole_runs(e);
        return;
    }
    tail values = read_tail(e->x.dtype, e->x.data, 0, count), codes;
    encoding padded = *e;
    padded.x = (span){&values, e->x.dtype, BLOCK};
    padded.with.run = BLOCK;
    padded.y = &codes;
    encode_whole_runs(&padded);
    write_tail(e->rule.dtype, e->y, 0, count, &codes);
}

/* Short runs have their operands laid out for each element. */
OUTLINE void encode_short_runs(encoding e) {
    _Alignas(vf32) float factors[BATCH_ROOM], shifts[BATCH_ROOM];
    spread(e.with.factors, e.with.run, e.x.count, factors);
    e.with.factors = factors;
    if (e.with.shifts) {
        spread(e.with.shifts, e.with.run, e.x.count, shifts);
        e.with.shifts = shifts;
    }
    encode_one_run(&e);
}

void encode_span(const code_rule *rule, span x, const step_operands *with, void *y,
                 lookahead memory) {
    const bool is_mx = HAS_QUICK_FLOATS && with->run == MX_BLOCK && with->tame &&
                       rule->step == BY_MULTIPLYING && rule->dtype != DT_INT8 &&
                       rule->dtype != DT_INT4 && x.count % MX_BLOCK == 0 && x.count >= BLOCK;
    encoding e = {*rule, x, *with, with->run < BLOCK, is_mx, y, memory};
    if (is_mx || with->run == 1 || (with->run >= BLOCK && with->run >= x.count)) {
        encode_one_run(&e);
        return;
    }
    if (e.by_element) {
        encode_short_runs(e);
        return;
    }
    const int64_t runs = x.count / with->run, whole = runs * with->run;
    e.x.count = whole;
    encode_whole_runs(&e);
    if (whole < x.count) {
        e.x = part_of(x, whole, with->run);
        e.y = (char *)y + bytes_of(rule->dtype, whole);
        e.with.factors += runs;
        e.with.shifts = with->shifts ? with->shifts + runs : NULL;
        encode_one_run(&e);
    }
}
