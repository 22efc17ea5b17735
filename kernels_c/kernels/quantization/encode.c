/* The last stage of a quantizer: from values and their factors to codes. */
#include "steps.h"

/* Runs of BLOCK values or more, with operands for each run or, `by_element`, for each value. */
typedef struct {
    code_rule rule;
    span x;
    step_operands with;
    bool by_element;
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

INLINE vu8 encode_as(int dtype, const encoding *e, block values) {
    if (dtype == DT_HIFLOAT8)
        return encode_hifloat8(values.v, true);
    if (dtype == DT_INT8 || dtype == DT_INT4) {
        if (!e->with.tame)
            return encode_block(dtype, values, true);
        if (dtype == DT_INT8)
            return encode_tame_int8(values);
        /* Counted from the lowest code, so that bytes saturate at both ends. */
        const vu8 biased = v_excess_u8(encode_tame_int8(values) ^ 0x80, (vu8){0} + 120);
        return (biased - v_excess_u8(biased, (vu8){0} + 15)) ^ 8;
    }
    if (!e->with.tame)
        values = zero_nans(values);
    if (dtype == DT_E2M1 || dtype == DT_E1M2)
        return encode_fp4_as(dtype == DT_E2M1 ? E2M1 : E1M2, e->rule.rounding, values);
    return encode_numbers(dtype == DT_E4M3 ? E4M3 : E5M2, values);
}

/* Ways to scale that have loops of their own. */
enum { ANY_WAY, MULTIPLY_EACH, MULTIPLY_RUN, DIVIDE_TAME_RUN };

/* The branches inside the loop always go the same way. */
INLINE void encode_by(int way, int dtype, const encoding *given) {
    const encoding e = *given;
    for (int64_t first = 0, index = 0; first < e.x.count; first += e.with.run, index++) {
        const divisor by = divisor_of(v_splat(e.with.factors[index]));
        const vf32 shift = v_splat(e.with.shifts ? e.with.shifts[index] : -0.0f);
        EACH_BLOCK_OF_RUN(i, first, e.with.run) {
            look_ahead(e.memory, i);
            block values = load_float_block(e.x.dtype, e.x.data, i);
            EACH_VECTOR (k) {
                const int64_t at = i + k * LANES;
                const vf32 value = values.v[k];
                if (way == MULTIPLY_EACH)
                    values.v[k] = value * v_load(e.with.factors + at);
                else if (way == MULTIPLY_RUN)
                    values.v[k] = value * by.value;
                else if (way == DIVIDE_TAME_RUN)
                    values.v[k] = divide_exactly(value, by);
            }
            if (way == ANY_WAY) {
                block factors = {{by.value, by.value, by.value, by.value}};
                block shifts = {{shift, shift, shift, shift}};
                if (e.by_element)
                    factors = load_block(DT_FLOAT, e.with.factors, i);
                if (e.by_element && e.with.shifts)
                    shifts = load_block(DT_FLOAT, e.with.shifts, i);
#define APPLY(step)                                                                                \
    EACH_VECTOR (k)                                                                                \
    values.v[k] = apply_step(step, values.v[k], factors.v[k], shifts.v[k])
                if (e.rule.step == BY_DIVIDING)
                    APPLY(BY_DIVIDING);
                else if (e.rule.step == BY_MULTIPLYING)
                    APPLY(BY_MULTIPLYING);
                else if (dtype == DT_E2M1 || dtype == DT_E1M2)
                    APPLY(BY_DIVIDING_TO_BFLOAT16);
                else if (dtype == DT_INT4)
                    APPLY(BY_MULTIPLYING_TO_FLOAT16);
                else if (dtype == DT_INT8 && e.rule.step == BY_MULTIPLYING_IN_FLOAT16)
                    APPLY(BY_MULTIPLYING_IN_FLOAT16);
                else if (dtype == DT_INT8)
                    APPLY(BY_MULTIPLYING_AND_WRAPPING);
            } else if (way == DIVIDE_TAME_RUN && e.with.shifts) {
                EACH_VECTOR (k)
                    values.v[k] += shift;
            }
            store_codes(dtype, e.y, i, encode_as(dtype, &e, values));
        }
    }
}

/* The commonest case, tame runs of int8, has no branch in its loop. */
INLINE void encode_int8_runs(int x_dtype, bool divides, bool shifts, const encoding *given) {
    const encoding e = *given;
    for (int64_t first = 0, index = 0; first < e.x.count; first += e.with.run, index++) {
        const divisor by = divisor_of(v_splat(e.with.factors[index]));
        const float shift = shifts ? e.with.shifts[index] : 0;
        EACH_BLOCK_OF_RUN(i, first, e.with.run) {
            look_ahead(e.memory, i);
            block values = load_block(x_dtype, e.x.data, i);
            EACH_VECTOR (k) {
                const vf32 value = values.v[k];
                if (shifts)
                    values.v[k] = (divides ? divide_exactly(value, by) : value * by.value) + shift;
                else
                    values.v[k] = divides ? divide_for_int8(value, by) : value * by.value;
            }
            store_codes(DT_INT8, e.y, i, encode_tame_int8(values));
        }
    }
}

INLINE void encode_int8_runs_from(int x_dtype, const encoding *e) {
    const bool by_dividing = divides(e->rule.step);
    if (by_dividing && e->with.shifts)
        encode_int8_runs(x_dtype, true, true, e);
    else if (by_dividing)
        encode_int8_runs(x_dtype, true, false, e);
    else if (e->with.shifts)
        encode_int8_runs(x_dtype, false, true, e);
    else
        encode_int8_runs(x_dtype, false, false, e);
}

OUTLINE void to_int8(const encoding *e) {
    if (!e->with.tame || e->by_element || e->rule.step == BY_MULTIPLYING_IN_FLOAT16)
        encode_by(ANY_WAY, DT_INT8, e);
    else if (e->x.dtype == DT_BF16)
        encode_int8_runs_from(DT_BF16, e);
    else if (e->x.dtype == DT_FLOAT16)
        encode_int8_runs_from(DT_FLOAT16, e);
    else
        encode_int8_runs_from(DT_FLOAT, e);
}

/* MX formats multiply, and the others divide. */
INLINE void encode_to(int dtype, const encoding *e) {
    const bool is_mx = dtype != DT_INT4 && dtype != DT_HIFLOAT8;
    const bool is_fp4 = dtype == DT_E2M1 || dtype == DT_E1M2;
    const int step = e->rule.step;
    if (is_mx && step == BY_MULTIPLYING && !e->with.shifts && e->by_element)
        encode_by(MULTIPLY_EACH, dtype, e);
    else if (is_mx && BLOCK <= 32 && step == BY_MULTIPLYING && !e->with.shifts)
        encode_by(MULTIPLY_RUN, dtype, e);
    else if (DIVISION_IS_SLOW && !is_fp4 && step == BY_DIVIDING && e->with.tame && !e->by_element)
        encode_by(DIVIDE_TAME_RUN, dtype, e);
    else
        encode_by(ANY_WAY, dtype, e);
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

/* All of e.x as one run. */
static void encode_one_run(encoding e) {
    e.with.run = e.x.count;
    if (e.x.count >= BLOCK) {
        encode_whole_runs(&e);
        return;
    }
    tail values = read_tail(e.x.dtype, e.x.data, 0, e.x.count), codes;
    encoding padded = e;
    padded.x = (span){&values, e.x.dtype, BLOCK};
    padded.with.run = BLOCK;
    padded.y = &codes;
    encode_whole_runs(&padded);
    write_tail(e.rule.dtype, e.y, 0, e.x.count, &codes);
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
    encode_one_run(e);
}

void encode_span(const code_rule *rule, span x, const step_operands *with, void *y,
                 lookahead memory) {
    encoding e = {*rule, x, *with, with->run < BLOCK, y, memory};
    if (with->run == 1 || (with->run >= BLOCK && with->run >= x.count)) {
        encode_one_run(e);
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
        encode_one_run(e);
    }
}
