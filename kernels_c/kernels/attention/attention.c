/* Attention, blocked. A task owns a tile of rows, and passes over the keys in steps. It packs each
 * step once; then a strip of rows is scored, weighted and multiplied by the values in the first
 * cache. Strips and steps are the same on every machine, and so is what they skip. */
#include <inttypes.h>

#include "kernels/report.h"
#include "softmax.h"

enum { STRIP = 12, MOST_ROWS = 43 * STRIP, FEWEST_ROWS = 4 * STRIP };
enum { SCORES_PITCH = STEP_KEYS + STRANDS + 16 };

/* Multiply-adds that are worth another thread. Fetching a key costs as much as some rows do. */
enum { GRAIN = 1 << 19, ROWS_FOR_A_FETCH = 7 };

_Static_assert(STRIP % GEMM_ROWS == 0 && STRANDS % GEMM_PANEL == 0, "strips hold whole tiles");

/* A thread's scratch. `rest` holds the four arrays that a tile points to. */
typedef struct {
    float scores[STRIP * SCORES_PITCH];
    row_state rows[MOST_ROWS];
    _Alignas(64) float rest[];
} workspace;

typedef struct {
    head h;
    workspace *work;
    int64_t rows, query_pitch, totals_pitch;
    /* `totals` are each row's weighted sum of values. */
    float *queries, *totals, *key_panels, *value_panels;
    /* In place of the panels, if the head has so few rows that the cache is read where it lies. */
    gemm_few_rows *few;
    /* The step's keys from the first that any row needs, as columns, and their values, as rows. */
    key_range step;
    gemm_matrix keys, values;
} tile;

typedef struct {
    const aclnn_launch *launch;
    int64_t height, tiles;
} tiling;

static int64_t pitch_for(int64_t size) {
    return ceil_div(size, 64) * 64 + 16;
}

static tile lay_out(head h, int64_t rows, workspace *work) {
    const attention_params *p = h.p;
    tile t = {.h = h, .work = work, .rows = rows, .queries = work->rest};
    t.query_pitch = pitch_for(p->head_size), t.totals_pitch = pitch_for(p->value_size);
    t.totals = t.queries + rows * t.query_pitch;
    t.key_panels = t.totals + rows * t.totals_pitch;
    t.value_panels = t.key_panels + STEP_KEYS * t.query_pitch;
    if (h.sequence->rows * p->group <= GEMM_FEW_ROWS)
        t.few = (gemm_few_rows *)t.key_panels;
    return t;
}

static int64_t most_rows(const attention_params *p) {
    const int64_t floats = (ACLNN_SCRATCH_BYTES - sizeof(workspace)) / sizeof(float);
    const int64_t fit = floats / (pitch_for(p->head_size) + pitch_for(p->value_size)) - STEP_KEYS;
    return min_i64(MOST_ROWS, fit / STRIP * STRIP);
}

/* The scale goes into the queries, which saves a pass over the scores. */
static void start_rows(const tile *t, int64_t first) {
    const attention_params *p = t->h.p;
    for (int64_t r = 0; r < t->rows; r++) {
        const row at = row_of(&t->h, first + r);
        t->work->rows[r] = (row_state){.at = at, .largest = HIDDEN};
        float *query = t->queries + r * t->query_pitch;
        const gemm_matrix source =
            gemm_strided(p->dtype, row_in(&t->h, QUERY, p->dtype, &p->query, at), p->query.position,
                         p->query.channel);
        gemm_read(&source, (gemm_span){0, 1}, (gemm_span){0, p->head_size}, query, 0);
        for (int64_t c = 0; c < p->head_size; c += LANES)
            v_store(query + c, v_load(query + c) * p->scale);
    }
    memset(t->totals, 0, (size_t)(t->rows * t->totals_pitch) * sizeof(float));
}

/* sums += left times right, for all the tile's few rows. */
static void add_in_place(const tile *t, const float *left, int64_t left_pitch,
                         const gemm_matrix *right, int64_t depth, int64_t columns, float *sums,
                         int64_t sums_pitch) {
    gemm_few_rows *few = t->few;
    const size_t width = (size_t)ceil_div(columns, BLOCK) * BLOCK * sizeof(float);
    few->rows = t->rows, few->in_order = false;
    few->depth = (gemm_span){0, depth}, few->columns = (gemm_span){0, columns};
    for (int64_t r = 0; r < t->rows; r++) {
        memcpy(few->left[r], left + r * left_pitch, (size_t)depth * sizeof(float));
        memset(few->left[r] + depth, 0, 16 * sizeof(float));
        memset(few->sums[r], 0, width);
    }
    gemm_add_few_rows(right, few);
    for (int64_t r = 0; r < t->rows; r++)
        for (int64_t c = 0; c < columns; c += LANES) {
            float *sum = sums + r * sums_pitch + c;
            v_store(sum, v_load(sum) + v_load(few->sums[r] + c));
        }
}

static void score(const tile *t, gemm_span strip, key_range keys) {
    const int64_t size = t->h.p->head_size, count = keys.end - keys.first;
    const float *queries = t->queries + strip.start * t->query_pitch;
    float *scores = t->work->scores;
    if (t->few) {
        memset(scores, 0, (size_t)strip.count * SCORES_PITCH * sizeof *scores);
        add_in_place(t, queries, t->query_pitch, &t->keys, size, count, scores, SCORES_PITCH);
        return;
    }
    gemm_multiply(queries, t->query_pitch, t->key_panels + (keys.first - t->step.first) * size,
                  strip.count, size, count, scores, SCORES_PITCH, GEMM_SET);
}

static void add_values(const tile *t, gemm_span strip, key_range keys) {
    const int64_t size = t->h.p->value_size, count = keys.end - keys.first;
    const float *weights = t->work->scores;
    float *totals = t->totals + strip.start * t->totals_pitch;
    if (t->few) {
        add_in_place(t, weights, SCORES_PITCH, &t->values, count, size, totals, t->totals_pitch);
        return;
    }
    const float *panels = t->value_panels + (keys.first - t->step.first) * GEMM_PANEL;
    for (int64_t c = 0; c < size; c += GEMM_PANEL)
        gemm_multiply(weights, SCORES_PITCH, panels + c * (t->step.end - t->step.first),
                      strip.count, count, GEMM_PANEL, totals + c, t->totals_pitch, GEMM_ADD);
}

/* What any of some rows needs of the step from `start`. It begins at a whole panel. */
static key_range needed_by(const tile *t, gemm_span rows, int64_t start) {
    key_range keys = {start, start};
    for (int64_t r = rows.start; r < rows.start + rows.count; r++)
        keys = enclosing(keys, t->work->rows[r].keys);
    if (!is_empty(keys))
        keys.first -= (keys.first - start) % STRANDS;
    return keys;
}

static void attend_strip(const tile *t, gemm_span strip) {
    const key_range keys = needed_by(t, strip, t->step.first);
    if (is_empty(keys))
        return;
    const int64_t count = keys.end - keys.first;
    row_state *const states = t->work->rows + strip.start;
    float *const scores = t->work->scores;
    score(t, strip, keys);
    /* One loop for each stage, so that a row does not wait for its own maximum. */
    for (int64_t r = 0; r < strip.count; r++)
        finish_scores(&t->h, states + r, keys, scores + r * SCORES_PITCH);
    for (int64_t r = 0; r < strip.count; r++)
        raise_maximum(states + r, scores + r * SCORES_PITCH, count,
                      t->totals + (strip.start + r) * t->totals_pitch, t->h.p->value_size);
    for (int64_t r = 0; r < strip.count; r++)
        exponentiate(states + r, scores + r * SCORES_PITCH, count);
    add_values(t, strip, keys);
}

static void attend_step(tile *t, key_range keys) {
    const attention_params *p = t->h.p;
    const gemm_span all = {0, t->rows};
    for (row_state *state = t->work->rows; state < t->work->rows + t->rows; state++)
        state->keys = worth_scoring(&t->h, state->at, keys);
    t->step = needed_by(t, all, keys.first);
    if (is_empty(t->step))
        return;
    const gemm_matrix key_rows = cache_from(&t->h, KEY, t->step.first);
    t->keys = transposed(&key_rows), t->values = cache_from(&t->h, VALUE, t->step.first);
    if (!t->few) {
        const gemm_span step = {0, t->step.end - t->step.first};
        gemm_pack(&t->keys, (gemm_span){0, p->head_size}, step, t->key_panels);
        gemm_pack(&t->values, step, (gemm_span){0, p->value_size}, t->value_panels);
    }
    for (int64_t r = 0; r < t->rows; r += STRIP)
        attend_strip(t, part_of(all, r, STRIP));
}

static void attend_tile(head h, gemm_span rows, workspace *work) {
    const int64_t keys = h.sequence->keys, page = h.p->page_size ? h.p->page_size : keys;
    tile t = lay_out(h, rows.count, work);
    start_rows(&t, rows.start);
    for (key_range step = {0, 0}; step.end < keys;) {
        step.first = step.end;
        step.end = min_i64(keys, step.first + min_i64(STEP_KEYS, page - step.first % page));
        attend_step(&t, step);
    }
    for (int64_t r = 0; r < t.rows; r++)
        write_row(&h, work->rows + r, t.totals + r * t.totals_pitch);
}

static head head_of(const aclnn_launch *launch, int64_t batch, int64_t key_head) {
    const attention_params *p = launch->params;
    return (head){p, launch->operands, sequences_of(p) + batch % p->sequences, batch, key_head};
}

static void attend_tiles(const void *job, int64_t begin, int64_t end, void *scratch) {
    const tiling *cut = job;
    const attention_params *p = cut->launch->params;
    for (int64_t item = begin; item < end; item++) {
        const int64_t number = item / cut->tiles;
        const head h = head_of(cut->launch, number / p->key_heads, number % p->key_heads);
        /* Under a causal mask the last rows take longest, so they go first. */
        const int64_t first = (cut->tiles - 1 - item % cut->tiles) * cut->height;
        const gemm_span all = {0, h.sequence->rows * p->group};
        if (first < all.count)
            attend_tile(h, part_of(all, first, cut->height), scratch);
    }
}

static const char *report_bad_page(const aclnn_launch *launch) {
    const attention_params *p = launch->params;
    for (int64_t batch = 0; batch < p->batches; batch++) {
        const head h = head_of(launch, batch, 0);
        for (int64_t key = 0; key < h.sequence->keys; key += p->page_size) {
            const int32_t number = page_number(&h, key);
            if (number < 0 || number >= p->pages)
                return kernel_warning("index-range",
                                      "blockTable holds %" PRId32 " at [%" PRId64 ", %" PRId64
                                      "], but the cache has %" PRId64
                                      " blocks. Such a block reads as 0",
                                      number, batch, key / p->page_size, p->pages);
        }
    }
    return NULL;
}

KERNEL(attention) {
    const attention_params *p = launch->params;
    const char *warning = p->page_size ? report_bad_page(launch) : NULL;
    if (warning && kernel_warnings_are_faults())
        return warning;
    int64_t rows = 1, keys = 1;
    for (const attention_sequence *s = sequences_of(p); s < sequences_of(p) + p->sequences; s++)
        rows = max_i64(rows, s->rows * p->group), keys = max_i64(keys, s->keys);
    /* Tiles as tall as the scratch allows, unless that would leave a thread idle for long. */
    const int64_t heads = p->batches * p->key_heads;
    int64_t tiles = ceil_div(rows, most_rows(p));
    while (launch->threads > 1 && heads * tiles < 4 * launch->threads &&
           rows / (tiles + 1) >= FEWEST_ROWS)
        tiles++;
    const int64_t height = ceil_div(ceil_div(rows, tiles), STRIP) * STRIP;
    const int64_t for_a_key =
        (min_i64(rows, height) + ROWS_FOR_A_FETCH) * (p->head_size + p->value_size);
    launch->parallel_for(heads * tiles, max_i64(1, GRAIN / for_a_key / keys), attend_tiles,
                         &(tiling){launch, height, tiles});
    return warning;
}
