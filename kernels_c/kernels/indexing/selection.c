#include <inttypes.h>
#include <stdatomic.h>

#include "kernels/report.h"
#include "singles.h"

typedef struct {
    const aclnn_launch *launch;
    direction way;
    move_fn move;
    plane_fn short_cut;
    atomic_bool *met_bad_index;
} selection_job;

/* The offsets of runs that wait to be moved. */
typedef struct {
    int64_t count, length;
    bool has_bad;
    int64_t table[BATCH], slices[BATCH];
    bool is_bad[BATCH];
} batch;

/* Where a row starts in each operand. A row is the runs along the last axis but one. */
typedef struct {
    int64_t table, slices, indices[SELECTION_MAX_INDICES];
} cursor;

INLINE void add_steps(bool is_64_bit, const selection_index *index, const char *source,
                      int64_t stride, int64_t count, batch *b) {
    const int64_t extent = index->extent, wrap = index->wraps ? extent : 0, step = index->step;
    for (int64_t i = 0, at = b->count; i < count; i++, at++) {
        uint64_t position = position_of(index_at(is_64_bit, source + i * stride), wrap);
        if (__builtin_expect(position < (uint64_t)extent, 1))
            b->table[at] += (int64_t)position * step;
        else
            b->is_bad[at] = b->has_bad = true;
    }
}

/* Adds runs [first, first + count) of a row to the batch. */
INLINE void locate(const aclnn_launch *launch, const cursor *row, int64_t first, int64_t count,
                   batch *b) {
    const selection_params *p = launch->params;
    const int axis = p->rank - 2;
    const int64_t table_stride = p->table_strides[axis], slice_stride = p->slice_strides[axis];
    const int64_t table = row->table, slices = row->slices;
    for (int64_t i = first, at = b->count; i < first + count; i++, at++) {
        b->table[at] = table + i * table_stride;
        b->slices[at] = slices + i * slice_stride;
    }
    for (int k = 0; k < p->index_count; k++) {
        const int64_t stride = p->indices[k].strides[axis];
        const char *source = (char *)launch->operands[1 + k] + (row->indices[k] + first * stride);
        if (p->indices[k].is_64_bit)
            add_steps(true, &p->indices[k], source, stride, count, b);
        else
            add_steps(false, &p->indices[k], source, stride, count, b);
    }
    b->count += count;
}

/* Leaves only the good runs in the batch. A gather reads zeros for the others. */
OUTLINE void drop_bad_runs(const selection_job *job, batch *b, runs to, int64_t size) {
    static const int64_t zeros[2];
    const runs nothing = {(char *)zeros, zeros, 0};
    int64_t kept = 0;
    for (int64_t i = 0; i < b->count; i++) {
        if (!b->is_bad[i]) {
            b->table[kept] = b->table[i];
            b->slices[kept++] = b->slices[i];
        } else if (job->way == GATHER) {
            copy_runs((runs){to.base, &b->slices[i], to.stride}, nothing, 1, b->length, size);
        }
        b->is_bad[i] = false;
    }
    b->count = kept;
    b->has_bad = false;
    *job->met_bad_index = true;
}

static void flush(const selection_job *job, batch *b) {
    const selection_params *p = job->launch->params;
    const runs table = {NULL, b->table, p->table_strides[p->rank - 1]};
    const runs slices = {NULL, b->slices, p->slice_strides[p->rank - 1]};
    runs from = job->way == GATHER ? table : slices, to = job->way == GATHER ? slices : table;
    from.base = job->launch->operands[0];
    to.base = job->launch->operands[1 + p->index_count];
    const int64_t size = bytes_of(p->dtype, 1);
    if (b->has_bad)
        drop_bad_runs(job, b, to, size);
    job->move(to, from, b->count, b->length, size);
    b->count = 0;
}

INLINE void advance(const selection_params *p, cursor *row, int axis, int64_t steps) {
    row->table += steps * p->table_strides[axis];
    row->slices += steps * p->slice_strides[axis];
    for (int k = 0; k < p->index_count; k++)
        row->indices[k] += steps * p->indices[k].strides[axis];
}

static void move_plane(const selection_job *job, cursor row, int64_t rows, int64_t width,
                       batch *b) {
    const selection_params *p = job->launch->params;
    if (job->short_cut) {
        void *const *operands = job->launch->operands;
        char *table = operands[job->way == GATHER ? 0 : 2];
        char *slices = operands[job->way == GATHER ? 2 : 0];
        const char *index = (char *)operands[1] + row.indices[0];
        if (job->short_cut(p, (plane){table + row.table, slices + row.slices, index, rows, width}))
            *job->met_bad_index = true;
        return;
    }
    for (; rows--; advance(p, &row, p->rank - 3, 1))
        for (int64_t first = 0, count; first < width; first += count) {
            count = min_i64(width - first, BATCH - b->count);
            locate(job->launch, &row, first, count, b);
            if (b->count == BATCH)
                flush(job, b);
        }
}

/* Walks a part of the split axis, and all of the others, in row-major order. */
static void selection_task(const void *context, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const selection_job *job = context;
    const selection_params *p = job->launch->params;
    int64_t shape[SELECTION_MAX_RANK], position[SELECTION_MAX_RANK] = {0};
    memcpy(shape, p->shape, sizeof shape);
    shape[p->split_axis] = end - begin;
    cursor row = {0};
    advance(p, &row, p->split_axis, begin);
    batch b;
    b.count = 0, b.length = shape[p->rank - 1], b.has_bad = false;
    memset(b.is_bad, 0, sizeof b.is_bad);
    for (;;) {
        move_plane(job, row, shape[p->rank - 3], shape[p->rank - 2], &b);
        int axis = p->rank - 4;
        for (; axis >= 0 && ++position[axis] == shape[axis]; position[axis--] = 0)
            advance(p, &row, axis, 1 - shape[axis]);
        if (axis < 0)
            break;
        advance(p, &row, axis, 1);
    }
    flush(job, &b);
}

/* The first value out of range along `axis` and the later ones, or NULL. */
static const char *find_bad_value(const selection_params *p, const selection_index *index, int axis,
                                  const char *source) {
    const int64_t stride = index->strides[axis], count = stride ? p->shape[axis] : 1;
    const int64_t wrap = index->wraps ? index->extent : 0;
    for (int64_t i = 0; i < count; i++) {
        const char *at = source + i * stride;
        if (axis < p->rank - 2) {
            if ((at = find_bad_value(p, index, axis + 1, at)))
                return at;
        } else if (position_of(index_at(index->is_64_bit, at), wrap) >= (uint64_t)index->extent) {
            return at;
        }
    }
    return NULL;
}

static const char *report_bad_index(const aclnn_launch *launch, direction way) {
#define FOUND "%s holds %" PRId64 ", but axis %d has extent %" PRId64
#define EXPECTED "; expected %" PRId64 " to %" PRId64
    const selection_params *p = launch->params;
    for (int k = 0; k < p->index_count; k++) {
        const selection_index *index = &p->indices[k];
        const char *bad =
            *index->name ? find_bad_value(p, index, 0, launch->operands[1 + k]) : NULL;
        if (!bad)
            continue;
        const int64_t value = index_at(index->is_64_bit, bad), extent = index->extent;
        const int64_t lowest = index->wraps ? -extent : 0;
        if (p->asserts)
            return kernel_fault(FOUND EXPECTED, index->name, value, index->axis, extent, lowest,
                                extent - 1);
        return kernel_warning("index-range", FOUND EXPECTED ". Such an index %s", index->name,
                              value, index->axis, extent, lowest, extent - 1,
                              way == GATHER ? "reads 0" : "writes nothing");
    }
    return NULL;
}

const char *walk_selection(const aclnn_launch *launch, direction way, move_fn move) {
    const selection_params *p = launch->params;
    const char *fault =
        p->asserts || kernel_warnings_are_faults() ? report_bad_index(launch, way) : NULL;
    if (fault)
        return fault;
    atomic_bool met_bad_index = false;
    const selection_job job = {launch, way, move, short_cut(p, way, move), &met_bad_index};
    const int64_t count = p->shape[p->split_axis];
    /* Cutting an inner axis shortens every pass over memory, so cut it no more than is needed. */
    const int64_t grain = max_i64(p->grain, p->split_axis ? ceil_div(count, launch->threads) : 1);
    launch->parallel_for(count, grain, selection_task, &job);
    return met_bad_index ? report_bad_index(launch, way) : NULL;
}
