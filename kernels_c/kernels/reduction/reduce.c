/* Every reduction, as one or two passes that fold each line.
 *
 * A panel of few lines is folded as a matrix with several steps to a row, so that one long line, or
 * three channels, fill the vectors too. Panels' totals are folded in a tree, which keeps long sums
 * accurate. The shape of all this follows from the plan alone. */
#include "terms.h"
#include "walk.h"

enum { BRANCHES = 8, LEVELS = 21, PANEL_BYTES = 16384, FEWEST_ROWS = 8, MOST_ROWS = 64 };

typedef struct {
    _Alignas(64) char bytes[WALK_ROW_BYTES + SPAN];
} row_buffer;

typedef struct {
    panel_buffer loaded, terms, spare, rows;
    row_buffer results[2], centers, steps;
    row_buffer tree[LEVELS][BRANCHES];
} workshop;

_Static_assert(sizeof(workshop) <= ACLNN_SCRATCH_BYTES, "the scratch must hold it");
_Static_assert(WALK_ROW_BYTES / 4 * FEWEST_ROWS <= PANEL_ELEMENTS, "a buffer must hold a panel");

typedef struct {
    const reduce_params *params;
    void *const *operands;
    int pass;
} job;

/* Totals of panels. Level l holds digit l, in base BRANCHES, of their count. */
typedef struct {
    row_buffer (*levels)[BRANCHES];
    fold_fn fold;
    int64_t bytes;
    uint64_t count;
} tree;

INLINE int digit_of(const tree *t, int level) {
    return (int)((t->count >> 3 * level) % BRANCHES);
}

INLINE void fold_level(const tree *t, int level, int rows) {
    const matrix totals = {t->levels[level]->bytes, sizeof(row_buffer), rows, t->bytes};
    t->fold(&totals, t->levels[level + 1][digit_of(t, level + 1)].bytes);
}

INLINE void add_to_tree(tree *t, const matrix *terms) {
    t->fold(terms, t->levels[0][digit_of(t, 0)].bytes);
    for (int level = 0; digit_of(t, level) == BRANCHES - 1; level++)
        fold_level(t, level, BRANCHES);
    t->count++;
}

INLINE const char *total_of(const tree *t) {
    int level = 0;
    for (bool carried = false; t->count >> 3 * level; level++) {
        const int rows = digit_of(t, level) + carried;
        if (rows == 1 && t->count >> 3 * level == 1)
            break;
        if ((carried = rows))
            fold_level(t, level, rows);
    }
    return t->levels[level]->bytes;
}

/* The panel as rows of `spread` steps. The last row may be short, and is then in a buffer. */
INLINE matrix read_matrix(const job *j, panel part, int64_t spread, int64_t rows, workshop *shop) {
    const reduce_params *p = j->params;
    const int type = p->passes[0].type, dtype = p->x_dtype;
    const int64_t lines = part.lines.count, size = bytes_of(type, 1), bytes = spread * lines * size;
    const void *x = j->operands[0];
    if (p->cast_dtype != dtype && p->cast_dtype != type) {
        load_panel(&p->walk, part, dtype, x, p->cast_dtype, shop->terms.bytes, &shop->spare);
        convert_elements(p->cast_dtype, shop->terms.bytes, type, shop->loaded.bytes,
                         part.steps * lines);
        return (matrix){shop->loaded.bytes, bytes, rows, bytes};
    }
    if (dtype == type && bytes >= SPAN && part.steps >= spread) {
        int64_t pitch;
        const char *found = find_panel(&p->walk, part, dtype, x, &pitch);
        if (found && (spread == 1 || pitch == lines))
            return (matrix){found, spread * pitch * size, rows, bytes};
    }
    load_panel(&p->walk, part, dtype, x, type, shop->loaded.bytes, &shop->spare);
    return (matrix){shop->loaded.bytes, bytes, rows, bytes};
}

/* Repeats the first `bytes` of a row until there are `total`, which is a power of two times that.
 */
INLINE void repeat(char *row, int64_t bytes, int64_t total) {
    for (; bytes < total; bytes *= 2)
        memcpy(row + bytes, row, (size_t)bytes);
}

static columns columns_of(const reduce_pass *pass, const char *centers, int64_t lines,
                          int64_t spread, workshop *shop) {
    const int64_t bytes = bytes_of(pass->type, lines);
    if (pass->term == TERM_POSITION && spread == 1)
        memset(shop->steps.bytes, 0, (size_t)bytes);
    else if (pass->term == TERM_POSITION)
        for (int64_t step = 0, column = 0; step < spread; step++)
            for (int64_t line = 0; line < lines; line++, column++) {
                if (pass->type == DT_INT32)
                    ((int32_t *)shop->steps.bytes)[column] = (int32_t)step;
                else
                    ((int64_t *)shop->steps.bytes)[column] = step;
            }
    if (spread > 1 && pass->term != TERM_POWER) {
        centers = memcpy(shop->centers.bytes, centers, (size_t)bytes);
        repeat(shop->centers.bytes, bytes, bytes * spread);
    }
    return (columns){centers, shop->steps.bytes, 0, spread};
}

/* Folds the lines of `whole` side by side, down to one row of 1 << shift steps. */
static void fold_to_row(const job *j, const reduce_pass *pass, const panel *given, int shift,
                        const char *centers, char *row, workshop *shop) {
    const panel whole = *given;
    const int64_t size = bytes_of(pass->type, 1), step_bytes = whole.lines.count * size;
    const int64_t spread = 1 << shift, bytes = step_bytes << shift;
    const int64_t most_rows =
        bytes <= PANEL_BYTES / MOST_ROWS ? MOST_ROWS : max_i64(FEWEST_ROWS, PANEL_BYTES / bytes);
    columns c = {0};
    if (pass->term != TERM_ITSELF)
        c = columns_of(pass, centers, whole.lines.count, spread, shop);
    tree t = {shop->tree, FOLDS[pass->type][pass->fold], bytes, 0};
    for (int64_t done = 0; done < whole.steps;) {
        const int64_t left = whole.steps - done;
        const int64_t rows = max_i64(1, min_i64(most_rows, left >> shift));
        const panel part = {whole.lines, whole.first + done, min_i64(left, rows << shift)};
        matrix terms = read_matrix(j, part, spread, rows, shop);
        char *buffer = shop->loaded.bytes;
        if (pass->term != TERM_ITSELF) {
            c.first = part.first;
            terms = terms_of(pass, j->params->passes[0].type, terms, c, buffer = shop->terms.bytes);
        }
        if (left < spread)
            copy_plane(size, identity_of(pass->fold, pass->type), (plane_strides){0, 0},
                       buffer + left * step_bytes, (plane_strides){0, 1}, 1,
                       (spread - left) * whole.lines.count);
        if (part.steps == whole.steps) {
            t.fold(&terms, row);
            return;
        }
        add_to_tree(&t, &terms);
        done += part.steps;
    }
    memcpy(row, total_of(&t), (size_t)bytes);
}

/* Folds each line of `whole` by itself, down to a span in `rows`. */
static void fold_each_line(const job *j, const reduce_pass *pass, panel whole, int shift,
                           const char *centers, char *rows, workshop *shop) {
    const reduce_params *p = j->params;
    const int64_t size = bytes_of(pass->type, 1), bytes = whole.steps * size;
    const int64_t stride = p->walk.kept[p->walk.lane].x_stride;
    panel one = {line_of(&p->walk, whole.lines, 0), whole.first, whole.steps};
    int64_t pitch = 0;
    const char *first = NULL;
    /* A line that is one matrix as it lies would spend half its time in fold_to_row's set-up. */
    if (pass->term == TERM_ITSELF && p->x_dtype == pass->type && p->cast_dtype == pass->type &&
        bytes % SPAN == 0 && bytes <= MOST_ROWS * SPAN)
        first = find_panel(&p->walk, one, p->x_dtype, j->operands[0], &pitch);
    for (int64_t line = 0; line < whole.lines.count; line++, one.lines.x += stride) {
        char *row = rows + line * SPAN;
        if (pitch == 1)
            FOLDS[pass->type][pass->fold](
                &(matrix){first + line * stride * size, SPAN, bytes / SPAN, SPAN}, row);
        else
            fold_to_row(j, pass, &one, shift, centers + line * size, row, shop);
    }
}

/* Leaves each line's total in the workshop's results. */
static void fold_group(const job *j, int index, panel whole, workshop *shop) {
    const walk *w = &j->params->walk;
    const reduce_pass *pass = &j->params->passes[index];
    const int64_t size = bytes_of(pass->type, 1), lines = whole.lines.count, bytes = lines * size;
    const char *centers = shop->results[0].bytes;
    char *results = shop->results[index].bytes, *rows = shop->rows.bytes;
    int shift = 0;
    while ((w->along ? size : bytes) << shift < SPAN && 2 << shift <= whole.steps)
        shift++;
    if (w->along) {
        fold_each_line(j, pass, whole, shift, centers, rows, shop);
        copy_plane(size, rows, (plane_strides){1, SPAN / size}, shop->terms.bytes,
                   (plane_strides){lines, 1}, 1 << shift, lines);
        rows = shop->terms.bytes;
    } else {
        fold_to_row(j, pass, &whole, shift, centers, shift ? rows : results, shop);
    }
    if (w->along || shift)
        FOLDS[pass->type][pass->fold](&(matrix){rows, bytes, 1 << shift, bytes}, results);
}

INLINE char *partials_of(const job *j, int64_t group, int pass) {
    const reduce_params *p = j->params;
    return (char *)j->operands[p->partials] +
           (group * p->pass_count + pass) * p->segments * p->partial_bytes;
}

/* Leaves a pass's results in the workshop. */
static void complete_pass(const job *j, int index, int64_t group, line_group lines,
                          workshop *shop) {
    const reduce_params *p = j->params;
    const reduce_pass *pass = &p->passes[index];
    char *results = shop->results[index].bytes;
    if (p->segments == 1) {
        fold_group(j, index, (panel){lines, 0, p->walk.steps}, shop);
    } else {
        const matrix partials = {partials_of(j, group, index), p->partial_bytes, p->segments,
                                 bytes_of(pass->type, lines.count)};
        FOLDS[pass->type][pass->fold](&partials, results);
    }
    finish(pass, results, lines.count);
    if (!index && p->rounds_center) {
        convert_elements(pass->type, results, p->cast_dtype, shop->spare.bytes, lines.count);
        convert_elements(p->cast_dtype, shop->spare.bytes, pass->type, results, lines.count);
    }
}

static void segment_task(const void *argument, int64_t begin, int64_t end, void *scratch) {
    const job *j = argument;
    const reduce_params *p = j->params;
    workshop *shop = scratch;
    for (int64_t item = begin; item < end; item++) {
        const int64_t group = item % p->walk.groups, segment = item / p->walk.groups;
        const int64_t first = segment * p->segment_steps;
        const line_group lines = group_at(&p->walk, group);
        if (j->pass)
            complete_pass(j, 0, group, lines, shop);
        const panel part = {lines, first, min_i64(p->segment_steps, p->walk.steps - first)};
        fold_group(j, j->pass, part, shop);
        memcpy(partials_of(j, group, j->pass) + segment * p->partial_bytes,
               shop->results[j->pass].bytes, (size_t)p->partial_bytes);
    }
}

static void group_task(const void *argument, int64_t begin, int64_t end, void *scratch) {
    const job *j = argument;
    const reduce_params *p = j->params;
    workshop *shop = scratch;
    for (int64_t group = begin; group < end; group++) {
        const line_group lines = group_at(&p->walk, group);
        for (int index = 0; index < p->pass_count; index++) {
            const reduce_pass *pass = &p->passes[index];
            complete_pass(j, index, group, lines, shop);
            if (pass->output)
                store_panel(&p->walk, (panel){lines, 0, 1}, pass->type, shop->results[index].bytes,
                            pass->y_dtype, j->operands[pass->output], &shop->spare);
        }
    }
}

KERNEL(reduce) {
    const reduce_params *p = launch->params;
    job j = {p, launch->operands, 0};
    for (; p->segments > 1 && j.pass < p->pass_count; j.pass++)
        launch->parallel_for(p->walk.groups * p->segments, 1, segment_task, &j);
    const int64_t grain = p->segments > 1 ? p->walk.groups : walk_grain(&p->walk);
    launch->parallel_for(p->walk.groups, grain, group_task, &j);
    return NULL;
}
