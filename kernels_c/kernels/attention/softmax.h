/* A row's softmax, taken over one step of keys after another, and the results that it ends in. */
#pragma once
#include <float.h>

#include "kernels/normalization/strands.h"
#include "operands.h"
#include "vector/math.h"

#define HIDDEN (-__builtin_inff())

enum { STEP_KEYS = 256 };

typedef struct {
    row at;
    /* Of the current step. */
    key_range keys;
    /* The largest score so far, and the sum of exp(score - largest). */
    float largest, sum;
} row_state;

/* `scores` starts at keys.first, and has room for a whole last vector. */
static void add_shifts(const head *h, row r, key_range keys, float *scores) {
    const int dtype = h->p->dtype;
    const int64_t count = keys.end - keys.first;
    float shifts[STEP_KEYS];
    load_floats(dtype, shifts_of(h, r), keys.first, count, shifts);
    const vf32 scale = v_splat(h->p->shift_scale);
    for (int64_t j = 0; j < count; j += LANES) {
        const vf32 shift = v_load(shifts + j);
        v_store(scores + j, v_select(shift == HIDDEN, shift, v_load(scores + j) + shift * scale));
    }
}

static void apply_mask(const head *h, row r, key_range keys, float *scores) {
    const char *mask = mask_of(h, r) + keys.first;
    const int64_t count = keys.end - keys.first;
    int64_t j = 0;
    for (; j + LANES <= count; j += LANES)
        v_store(scores + j,
                v_select(v_load_u8(mask + j) != 0, v_splat(HIDDEN), v_load(scores + j)));
    for (; j < count; j++)
        scores[j] = mask[j] ? HIDDEN : scores[j];
}

/* Turns the products with `scored`, which enclose the row's own keys, into scores. They are filled
 * up to whole STRANDS. */
static void finish_scores(const head *h, const row_state *state, key_range scored, float *scores) {
    const key_range own =
        is_empty(state->keys) ? (key_range){scored.first, scored.first} : state->keys;
    float *const first = scores + (own.first - scored.first);
    if (h->operands[SHIFT] && !is_empty(own))
        add_shifts(h, state->at, own, first);
    if (h->operands[MASK] && !is_empty(own))
        apply_mask(h, state->at, own, first);
    for (float *score = scores; score < first; score++)
        *score = HIDDEN;
    const int64_t filled = ceil_div(scored.end - scored.first, STRANDS) * STRANDS;
    for (int64_t j = own.end - scored.first; j < filled; j += LANES)
        v_store(scores + j, v_splat(HIDDEN));
}

/* Raises the row's maximum to that of `count` more scores, and scales down what it has summed.
 * NaNs are passed over: they reach the result through the sum. */
INLINE void raise_maximum(row_state *state, const float *scores, int64_t count, float *totals,
                          int64_t value_size) {
    strands all = strands_of(state->largest);
    EACH_POSITION (count)
        all.v[k] = v_max(v_load(scores + at), all.v[k]);
    const float largest = fold_strands(FOLD_MAX, all);
    if (state->largest != HIDDEN) {
        const vf32 factor = v_exp_nonpositive(v_splat(state->largest - largest));
        state->sum *= factor[0];
        for (int64_t c = 0; c < value_size; c += LANES)
            v_store(totals + c, v_load(totals + c) * factor);
    }
    state->largest = largest;
}

/* Replaces the scores with their weights. */
INLINE void exponentiate(row_state *state, float *scores, int64_t count) {
    const vf32 largest = v_splat(state->largest == HIDDEN ? 0.0f : state->largest);
    strands sums = strands_of(0.0f);
    EACH_POSITION (count) {
        const vf32 weights = v_exp_nonpositive(v_load(scores + at) - largest);
        v_store(scores + at, weights);
        sums.v[k] += weights;
    }
    state->sum += fold_strands(FOLD_SUM, sums);
}

/* For a row that saw no key. The chip gives each masked key the lowest float as its score, so they
 * share the weight. If only shifts of -Inf hid the keys, the sum stays 0 and the result is NaN. */
static void settle_blind_row(const head *h, row_state *state, float *totals) {
    const attention_params *p = h->p;
    const key_range keys = inside_band(h, state->at, (key_range){0, h->sequence->keys});
    bool gives_zeros = is_empty(keys);
    memset(totals, 0, (size_t)p->value_size * sizeof *totals);
    for (int64_t j = keys.first; h->operands[MASK] && j < keys.end && !gives_zeros; j++) {
        if (!mask_of(h, state->at)[j] || (gives_zeros = p->zeroes_hidden_rows))
            continue;
        float value[ATTENTION_LARGEST_HEAD];
        const gemm_matrix values = cache_from(h, VALUE, j);
        gemm_read(&values, (gemm_span){0, 1}, (gemm_span){0, p->value_size}, value, 0);
        for (int64_t c = 0; c < p->value_size; c++)
            totals[c] += value[c];
        state->sum++;
    }
    if (gives_zeros)
        state->sum = __builtin_inff();
    if (state->sum)
        state->largest = -FLT_MAX;
}

static void write_statistics(const head *h, const row_state *state) {
    const attention_params *p = h->p;
    /* Which zero is the larger would depend on the order. */
    float found[2] = {state->largest + 0.0f, state->sum};
    const bool as_log = p->statistics_kind == ATTENTION_LOG_SUM;
    if (as_log)
        found[0] += v_log(v_splat(state->sum))[0];
    for (int which = 0; which < (as_log ? 1 : 2); which++) {
        char *target = row_in(h, STATISTICS + which, DT_FLOAT, &p->statistics, state->at);
        const float value = canonical_float(found[which]);
        for (int copy = 0; copy < (as_log ? 1 : ATTENTION_REPEATS); copy++)
            memcpy(target + copy * sizeof value, &value, sizeof value);
    }
}

static void write_row(const head *h, row_state *state, float *totals) {
    const attention_params *p = h->p;
    if (state->sum == 0)
        settle_blind_row(h, state, totals);
    for (int64_t c = 0; c < p->value_size; c += LANES)
        v_store(totals + c, v_load(totals + c) / state->sum);
    const gemm_result y = {.data = row_in(h, Y, p->dtype, &p->y, state->at), .dtype = p->dtype};
    gemm_store(&y, (gemm_span){0, 1}, (gemm_span){0, p->value_size}, totals, 0);
    if (p->statistics_kind != ATTENTION_NOTHING)
        write_statistics(h, state);
}
