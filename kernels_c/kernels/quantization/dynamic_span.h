/* The inner loops of dynamic quantization: smoothing, measuring and quantizing a run of values. */
#ifndef ACLNN_DYNAMIC_SPAN_H
#define ACLNN_DYNAMIC_SPAN_H

#include "dynamic_scale.h"

/* The last block overlaps the one before it, which is cheaper than a tail. */
#define EACH_BLOCK(i, count)                                                                       \
    for (int64_t next = 0, i = 0; next < (count); next += BLOCK, i = min_i64(next, (count) - BLOCK))

/* Floats of any width. Fewer than BLOCK are followed by copies of the first, up to BLOCK. */
typedef struct {
    const void *data;
    int dtype;
    int64_t count;
} span;

/* The block at element i uses values[i & mask]; a mask of 0 repeats one block. */
typedef struct {
    const void *values;
    int dtype;
    int64_t mask;
} smoothing;

typedef struct {
    const float *factor, *shift;
    int64_t mask;
    bool tame;
} step_operands;

/* Where codes go, and the part of x to fetch meanwhile, so that memory never waits for us. */
typedef struct {
    void *y;
    uintptr_t upcoming;
} destination;

INLINE block load_float_block(int dtype, const void *base, int64_t index) {
    if (dtype == DT_BF16)
        return load_block(DT_BF16, base, index);
    if (dtype == DT_FLOAT16)
        return load_block(DT_FLOAT16, base, index);
    return load_block(DT_FLOAT, base, index);
}

INLINE int64_t float_bytes(int dtype, int64_t count) {
    return dtype == DT_FLOAT ? 4 * count : 2 * count;
}

INLINE void prefetch_floats(int dtype, uintptr_t base, int64_t index) {
    if (dtype == DT_FLOAT)
        prefetch_block(DT_FLOAT, base, index);
    else
        prefetch_block(DT_BF16, base, index);
}

INLINE void fill_block(float *target, vf32 value) {
    EACH_VECTOR (k)
        v_store(target + k * LANES, value);
}

INLINE block multiply_block(span x, smoothing smooth, int64_t i, float *products) {
    prefetch_floats(x.dtype, (uintptr_t)x.data + PREFETCH_BYTES, i);
    block values = load_float_block(x.dtype, x.data, i);
    block factors = load_float_block(smooth.dtype, smooth.values, i & smooth.mask);
    EACH_VECTOR (k) {
        values.v[k] *= factors.v[k];
        v_store(products + i + k * LANES, values.v[k]);
    }
    return values;
}

OUTLINE void multiply_blocks(span x, smoothing smooth, float *products) {
    EACH_BLOCK (i, x.count)
        multiply_block(x, smooth, i, products);
}

OUTLINE void pad_short_span(span x, smoothing smooth, float *products) {
    tail values = read_tail(x.dtype, x.data, 0, x.count), factors;
    if (smooth.values) {
        factors = read_tail(smooth.dtype, smooth.values, 0, x.count);
        smooth.values = factors.bytes;
        multiply_blocks((span){values.bytes, x.dtype, BLOCK}, smooth, products);
    } else {
        store_block(DT_FLOAT, products, 0, load_float_block(x.dtype, values.bytes, 0));
    }
    for (int64_t i = x.count; i < BLOCK; i++)
        products[i] = products[0];
}

/* The span of x times its factors, if it has any: x itself, or else floats in `products`. */
INLINE span smoothed(span x, smoothing smooth, float *products) {
    if (x.count < BLOCK)
        pad_short_span(x, smooth, products);
    else if (smooth.values)
        multiply_blocks(x, smooth, products);
    else
        return x;
    return (span){products, DT_FLOAT, x.count};
}

INLINE vi16 flip_negative_halves(vi16 bits) {
    return bits ^ (bits >> 15 & INT16_MAX);
}

typedef struct {
    vi16 low, high;
} half_range;

INLINE half_range widen_halves(half_range range, const char *data, int64_t i, bool symmetric) {
    prefetch_ahead(DT_BF16, data, i);
    vi16 a = (vi16)v_load(data + 2 * i), b = (vi16)v_load(data + 2 * i + sizeof a);
    if (symmetric)
        return (half_range){range.low,
                            v_max_i16(range.high, v_max_i16(a & INT16_MAX, b & INT16_MAX))};
    a = flip_negative_halves(a);
    b = flip_negative_halves(b);
    return (half_range){v_min_i16(range.low, v_min_i16(a, b)),
                        v_max_i16(range.high, v_max_i16(a, b))};
}

/* A block that holds the extremes of some 16-bit floats, found without widening them. */
INLINE block shortlist(span values, bool symmetric) {
    half_range range = {(vi16){0} + INT16_MAX, (vi16){0} + INT16_MIN};
    const int64_t last = values.count - BLOCK;
#pragma GCC unroll 4
    for (int64_t i = 0; i < last; i += BLOCK)
        range = widen_halves(range, values.data, i, symmetric);
    range = widen_halves(range, values.data, last, symmetric);
    vi16 extremes[2] = {flip_negative_halves(range.high),
                        flip_negative_halves(symmetric ? range.high : range.low)};
    return values.dtype == DT_BF16 ? load_block(DT_BF16, extremes, 0)
                                   : load_block(DT_FLOAT16, extremes, 0);
}

INLINE key_range widen_by_block(key_range range, block values, bool symmetric) {
    EACH_VECTOR (k)
        range = widen_range(range, values.v[k], symmetric);
    return range;
}

INLINE key_range measure_as(key_range range, span *x, smoothing smooth, float *products,
                            bool symmetric) {
    if (smooth.values && x->count >= BLOCK) {
        const span source = *x;
        EACH_BLOCK (i, source.count)
            range = widen_by_block(range, multiply_block(source, smooth, i, products), symmetric);
        *x = (span){products, DT_FLOAT, source.count};
        return range;
    }
    const span values = *x = smoothed(*x, smooth, products);
    if (values.dtype != DT_FLOAT)
        return widen_by_block(range, shortlist(values, symmetric), symmetric);
    EACH_BLOCK (i, values.count) {
        prefetch_ahead(DT_FLOAT, values.data, i);
        range = widen_by_block(range, load_block(DT_FLOAT, values.data, i), symmetric);
    }
    return range;
}

/* Replaces x by its smoothed span, and widens the range so that its lanes together cover that. */
INLINE key_range smooth_and_measure(key_range range, span *x, smoothing smooth, float *products,
                                    bool symmetric) {
    return symmetric ? measure_as(range, x, smooth, products, true)
                     : measure_as(range, x, smooth, products, false);
}

/* Not a dtype: int8, of numbers that are known to fit int32. */
enum { TAME_INT8 = -1 };

INLINE void store_tame_int8(void *y, int64_t index, block numbers) {
    vi32 rounded[4];
    EACH_VECTOR (k)
        rounded[k] = v_rint_i32(numbers.v[k]);
    store_codes(DT_INT8, y, index, v_pack_i8(rounded));
}

/* The branches inside the loop always go the same way, and cost little beside most stores. */
INLINE void quantize_blocks(span values, int step, step_operands with, int y_dtype, destination to,
                            int x_dtype) {
    const divisor by = divisor_of(v_load(with.factor));
    EACH_BLOCK (i, values.count) {
        prefetch_floats(x_dtype, to.upcoming, i);
        block numbers = load_float_block(values.dtype, values.data, i);
        const float *factor = with.factor + (i & with.mask), *shift = with.shift + (i & with.mask);
        EACH_VECTOR (k) {
            const vf32 value = numbers.v[k], added = v_load(shift + k * LANES);
            numbers.v[k] = step == DIVIDE_BY_TAME_SCALE
                               ? divide_exactly(value, by) + added
                               : apply_step(step, value, v_load(factor + k * LANES), added);
        }
        if (y_dtype == TAME_INT8)
            store_tame_int8(to.y, i, numbers);
        else
            store_block(y_dtype, to.y, i, numbers);
    }
}

typedef struct {
    float factor, shift;
    bool divides, shifts;
} row_step;

INLINE vf32 apply_row_step(row_step step, divisor by, vf32 value) {
    if (step.shifts)
        return (step.divides ? divide_exactly(value, by) : value * step.factor) + step.shift;
    return step.divides ? divide_for_int8(value, by) : value * step.factor;
}

/* The common case, one tame scale and int8, has no branch and keeps its operands in registers. */
INLINE void quantize_row_as(int dtype, span values, row_step step, destination to, int x_dtype) {
    const divisor by = divisor_of(v_splat(step.factor));
    EACH_BLOCK (i, values.count) {
        prefetch_floats(x_dtype, to.upcoming, i);
        block numbers = load_block(dtype, values.data, i);
        EACH_VECTOR (k)
            numbers.v[k] = apply_row_step(step, by, numbers.v[k]);
        store_tame_int8(to.y, i, numbers);
    }
}

INLINE void quantize_row_by(row_step step, span values, destination to, int x_dtype) {
    if (values.dtype == DT_BF16)
        quantize_row_as(DT_BF16, values, step, to, DT_BF16);
    else if (values.dtype == DT_FLOAT16)
        quantize_row_as(DT_FLOAT16, values, step, to, DT_FLOAT16);
    else
        quantize_row_as(DT_FLOAT, values, step, to, x_dtype);
}

INLINE void quantize_row(span values, bool divides, step_operands with, destination to,
                         int x_dtype) {
    if (*with.shift == 0)
        quantize_row_by((row_step){*with.factor, 0, divides, false}, values, to, x_dtype);
    else
        quantize_row_by((row_step){*with.factor, *with.shift, divides, true}, values, to, x_dtype);
}

INLINE void quantize_to_floats(span values, step_operands with, int y_dtype, destination to,
                               int x_dtype) {
    if (DIVISION_IS_SLOW && with.tame && !with.mask)
        quantize_blocks(values, DIVIDE_BY_TAME_SCALE, with, y_dtype, to, x_dtype);
    else
        quantize_blocks(values, DIVIDE, with, y_dtype, to, x_dtype);
}

/* Only the chip that divides has 8-bit floats, or a scale for each column. */
OUTLINE void quantize_whole_blocks(const dynamic_quant_params *p, const span *source,
                                   const step_operands *operands, destination to) {
    const span values = *source;
    const step_operands with = *operands;
    const int step = step_of(p), x_dtype = p->x_dtype;
    switch (p->y_dtype) {
    case DT_INT8:
        if (!with.tame || step == MULTIPLY_IN_FLOAT16)
            quantize_blocks(values, step, with, DT_INT8, to, x_dtype);
        else if (with.mask)
            quantize_blocks(values, DIVIDE, with, TAME_INT8, to, x_dtype);
        else if (step == DIVIDE)
            quantize_row(values, true, with, to, x_dtype);
        else
            quantize_row(values, false, with, to, x_dtype);
        break;
    case DT_INT4:
        quantize_blocks(values, step == DIVIDE ? DIVIDE : MULTIPLY, with, DT_INT4, to, x_dtype);
        break;
    case DT_HIFLOAT8:
        quantize_to_floats(values, with, DT_HIFLOAT8, to, x_dtype);
        break;
    case DT_E4M3:
        quantize_to_floats(values, with, DT_E4M3, to, x_dtype);
        break;
    default:
        quantize_to_floats(values, with, DT_E5M2, to, x_dtype);
    }
}

INLINE void quantize_span(const dynamic_quant_params *p, span values, const step_operands *with,
                          destination to) {
    tail codes;
    bool is_short = values.count < BLOCK;
    quantize_whole_blocks(p, &values, with, is_short ? (destination){&codes, to.upcoming} : to);
    if (is_short)
        write_tail(p->y_dtype, to.y, 0, values.count, &codes);
}

#endif
