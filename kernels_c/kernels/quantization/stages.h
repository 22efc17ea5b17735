/* The stages of which the quantizers that find their own scales are made: measure some values,
 * choose their scales, and encode them while they are still in the cache. */
#pragma once
#include "kernels/elementwise/elements.h"
#include "params/stages.h"

#define multiply_spans FOR_THIS_ISA(multiply_spans)
#define multiply_and_measure FOR_THIS_ISA(multiply_and_measure)
#define add_spans FOR_THIS_ISA(add_spans)
#define measure_runs FOR_THIS_ISA(measure_runs)
#define choose_scales FOR_THIS_ISA(choose_scales)
#define choose_mx_scales FOR_THIS_ISA(choose_mx_scales)
#define encode_span FOR_THIS_ISA(encode_span)

enum {
    BATCH_ELEMENTS = 2048, /* short runs are taken together, up to about this many elements */
    BATCH_RUNS = 256,
    MX_BLOCK = 32,
    MOST_SCALES = 1024, /* that are chosen at a time */
    /* Floats for a batch of runs under BLOCK, with room to overshoot. */
    BATCH_ROOM = BATCH_ELEMENTS + 2 * BLOCK,
};

INLINE int64_t runs_per_batch(int64_t run) {
    return min_i64(ceil_div(BATCH_ELEMENTS, run), BATCH_RUNS);
}

INLINE char *address_of(const aclnn_launch *launch, stage_operand operand, int64_t index) {
    if (!operand.slot)
        return NULL;
    return (char *)launch->operands[operand.slot - 1] + bytes_of(operand.dtype, index);
}

/* Floats of 16 or 32 bits. */
typedef struct {
    const void *data;
    int dtype;
    int64_t count;
} span;

INLINE int64_t float_bytes(int dtype, int64_t count) {
    return dtype == DT_FLOAT ? 4 * count : 2 * count;
}

INLINE span span_of(const aclnn_launch *launch, stage_operand operand, int64_t first,
                    int64_t count) {
    return (span){address_of(launch, operand, first), operand.dtype, count};
}

/* Up to `count` of the values from `first` on. */
INLINE span part_of(span whole, int64_t first, int64_t count) {
    return (span){(const char *)whole.data + float_bytes(whole.dtype, first), whole.dtype,
                  min_i64(count, whole.count - first)};
}

INLINE block load_float_block(int dtype, const void *base, int64_t index) {
    if (dtype == DT_BF16)
        return load_block(DT_BF16, base, index);
    if (dtype == DT_FLOAT16)
        return load_block(DT_FLOAT16, base, index);
    return load_block(DT_FLOAT, base, index);
}

/* For a count of BLOCK or more. The last block overlaps, which is cheaper than a tail. */
#define EACH_BLOCK(i, count)                                                                       \
    for (int64_t next = 0, i = 0; next < (count); next += BLOCK, i = min_i64(next, (count) - BLOCK))

/* Memory for a stage to ask for while it computes, so that the next one does not wait. */
typedef struct {
    uintptr_t start;
    /* For each element that the stage handles: up to 4. */
    int64_t bytes;
} lookahead;

/* What lies `lead` elements after the start of x, or else far enough to be worth asking for. */
INLINE lookahead ahead_of(span x, int64_t lead) {
    const int64_t distance = max_i64(float_bytes(x.dtype, lead), PREFETCH_BYTES);
    return (lookahead){(uintptr_t)x.data + (uintptr_t)distance, float_bytes(x.dtype, 1)};
}

INLINE lookahead advanced(lookahead memory, int64_t elements) {
    return (lookahead){memory.start + (uintptr_t)(memory.bytes * elements), memory.bytes};
}

/* Leaves the second half to a later stage over the same `count` elements, so that memory is idle
 * during neither. */
INLINE lookahead take_half(lookahead *memory, int64_t count) {
    const lookahead half = {memory->start, memory->bytes / 2};
    *memory = advanced(half, count);
    return half;
}

/* What is in the cache already. */
INLINE lookahead nothing_after(span x) {
    return (lookahead){(uintptr_t)x.data, 0};
}

INLINE void look_at(lookahead memory, int64_t index) {
    prefetch_at((const void *)memory.start, memory.bytes * index);
}

/* Without a branch: it asks for as many lines as a block of 16-bit floats fills. */
INLINE void look_ahead(lookahead memory, int64_t index) {
    const int lines = (int)ceil_div(2 * BLOCK, 64);
    UNROLL for (int line = 0; line < lines; line++)
        look_at(advanced(memory, index), line * BLOCK / lines);
}

INLINE vi32 lane_numbers(void) {
    vi32 numbers;
    UNROLL for (int i = 0; i < LANES; i++) numbers[i] = i;
    return numbers;
}

/* Every second lane of a and then of b, from lane `first`, which is 0 or 1. */
INLINE vi32 alternate_lanes(vi32 a, vi32 b, int first) {
#ifdef __clang__
    vi32 chosen;
    UNROLL for (int i = 0; i < LANES; i++) chosen[i] =
        (2 * i < LANES ? a : b)[2 * i % LANES + first];
    return chosen;
#else
    return __builtin_shuffle(a, b, lane_numbers() * 2 + first);
#endif
}

INLINE vf32 chosen_lanes(vf32 values, vi32 numbers) {
#ifdef __clang__
    vf32 chosen;
    UNROLL for (int i = 0; i < LANES; i++) chosen[i] = values[numbers[i]];
    return chosen;
#else
    return __builtin_shuffle(values, numbers);
#endif
}

INLINE bool runs_fill_a_vector(int64_t run) {
    return run <= LANES && !(run & (run - 1));
}

/* Writes each value `run` times, for `count` elements and up to a run and a vector more. It may
 * read a vector past the values. */
INLINE void spread(const float *values, int64_t run, int64_t count, float *target) {
    if (runs_fill_a_vector(run)) {
        const int shift = __builtin_ctzll((uint64_t)run);
        for (int64_t i = 0; i < count; i += LANES)
            v_store(target + i,
                    chosen_lanes(v_load(values + (i >> shift)), lane_numbers() >> shift));
        return;
    }
    if (run <= 2 * LANES) {
        for (int64_t first = 0; first < count; first += run, values++) {
            const vf32 value = v_splat(*values);
            v_store(target + first, value);
            if (run > LANES)
                v_store(target + first + LANES, value);
        }
        return;
    }
    for (int64_t first = 0; first < count; first += run, values++) {
        const vf32 value = v_splat(*values);
        for (int64_t i = 0; i < run; i += LANES)
            v_store(target + first + i, value);
    }
}

/* Repeats the first `period` floats until there are `count`. */
INLINE void repeat(float *floats, int64_t period, int64_t count) {
    for (int64_t done = period; done < count; done *= 2)
        memcpy(floats + done, floats, (size_t)min_i64(done, count - done) * sizeof *floats);
}

/* `results` needs room for a BLOCK, and may not be an input. */
span multiply_spans(span a, span b, float *results, lookahead memory);
span add_spans(span a, span b, float *results, lookahead memory);
/* multiply_spans, for a BLOCK or more. The lanes of `largest` get the largest magnitudes. */
span multiply_and_measure(span a, span b, float *results, lookahead memory, vf32 *largest);

/* Extremes as keys; see flip_negatives. A symmetric scale needs only the largest magnitude, which
 * is in `high`. */
typedef struct {
    _Alignas(vf32) int32_t low[MOST_SCALES + LANES];
    int32_t high[MOST_SCALES + LANES];
} key_ranges;

/* The extremes of each `run` values of x; the last run may be shorter. Runs under BLOCK come a
 * batch at a time. */
void measure_runs(span x, int64_t run, bool symmetric, key_ranges *ranges, lookahead memory);

/* A factor and a shift for each `run` values. Tables of runs of 1 need room for a BLOCK. */
typedef struct {
    const float *factors, *shifts; /* the shifts may be NULL */
    int64_t run;
    /* Whether every result is a number, and fits int32, and any divisor is a quick one. */
    bool tame;
} step_operands;

typedef struct {
    _Alignas(vf32) float factors[MOST_SCALES + BLOCK];
    float shifts[MOST_SCALES + BLOCK];
} step_tables;

/* Each writes `count` scales, and gives the operands that encode runs of `run` values with them. */
step_operands choose_scales(const quantizer *q, const key_ranges *ranges, int64_t count,
                            int64_t run, step_tables *tables, char *scales, char *offsets);
/* `codes` needs room for a whole last vector. */
step_operands choose_mx_scales(const mx_rule *rule, const key_ranges *ranges, int64_t count,
                               int64_t run, step_tables *tables, int32_t *codes);

/* Stores the codes of x. Runs from 2 to BLOCK - 1 come a batch at a time. */
void encode_span(const code_rule *rule, span x, const step_operands *with, void *y,
                 lookahead memory);
