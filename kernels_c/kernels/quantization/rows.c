/* The kernel of every quantizer whose scales belong to rows, or to blocks of them. It reads x once:
 * each tile goes from its source through one or two quantizers. */
#include "kernels/report.h"
#include "sharing.h"
#include "tiles.h"

/* One thread's state of a quantizer. */
typedef struct {
    const quantizer *q;
    /* Given scales, or else smoothing factors; and given offsets. */
    column_table factors, shifts;
    /* Of a scale that covers more than a tile. */
    float factor, shift;
    bool has_shift, tame;
} tile_writer;

typedef struct {
    const aclnn_launch *launch;
    tile_walk walk;
    tile_reader reader;
    tile_writer writers[2];
    int count;
    int64_t length;
    float *products;
} worker;

static void start_worker(worker *w, const aclnn_launch *launch, float *scratch) {
    static const float one = 1;
    const quantize_rows_params *p = launch->params;
    w->launch = launch;
    w->length = p->length;
    w->walk = start_walk(launch);
    start_reader(&w->reader, launch, &scratch);
    w->products = take_floats(&scratch, 1);
    w->count = p->quantizers[1].kind == TO_NOTHING ? 1 : 2;
    /* An offset takes long to find, so two rows share the wait if the first cache has room. */
    const quantizer *first = p->quantizers;
    if (p->source == FROM_X && first->kind == BY_LINE && !first->scales.symmetric &&
        !first->smooth.slot && float_bytes(p->x.dtype, p->length) <= 8192)
        w->walk.batch = max_i64(w->walk.batch, 2);
    for (int i = 0; i < w->count; i++) {
        const quantizer *q = &p->quantizers[i];
        const bool is_given = q->kind == BY_GIVEN_SCALES;
        tile_writer *to = &w->writers[i];
        to->q = q;
        to->factors = table_of(launch, is_given ? q->scale : q->smooth, take_floats(&scratch, 1));
        to->shifts = table_of(launch, q->offset, take_floats(&scratch, 1));
        if (is_given && !q->scale.slot) {
            to->factors.operand = (stage_operand){.dtype = DT_FLOAT, .is_one_value = true};
            to->factors.elements = (const char *)&one;
        }
    }
}

static span smoothed(worker *w, tile_writer *to, const tile *t, span x, lookahead memory) {
    return to->factors.elements
               ? multiply_spans(x, columns_of(&to->factors, t), w->products, memory)
               : x;
}

/* Smooths x, and finds the extremes of each `run` of the results. */
static span measured(worker *w, tile_writer *to, const tile *t, span x, int64_t run,
                     lookahead memory, key_ranges *ranges) {
    const bool symmetric = to->q->scales.symmetric;
    if (to->factors.elements && symmetric && run == x.count && run >= BLOCK) {
        vf32 largest;
        x = multiply_and_measure(x, columns_of(&to->factors, t), w->products, memory, &largest);
        measure_runs((span){&largest, DT_FLOAT, LANES}, LANES, true, ranges, nothing_after(x));
        return x;
    }
    x = smoothed(w, to, t, x, memory);
    measure_runs(x, run, symmetric, ranges, to->factors.elements ? nothing_after(x) : memory);
    return x;
}

static void quantize_lines(worker *w, tile_writer *to, const tile *t, span x, lookahead memory) {
    const quantizer *q = to->q;
    key_ranges ranges;
    step_tables tables;
    const lookahead early = to->factors.elements ? take_half(&memory, x.count) : ahead_of(x, 0);
    x = measured(w, to, t, x, t->columns, early, &ranges);
    const step_operands with = choose_scales(q, &ranges, t->rows, t->columns, &tables,
                                             address_of(w->launch, q->scale, t->row),
                                             address_of(w->launch, q->offset, t->row));
    encode_span(&q->codes, x, &with, address_of(w->launch, q->y, t->first), memory);
}

/* Each run of x is a block. Float scales go to `scales`, and MX ones to `codes`. */
static void quantize_runs(const quantizer *q, span x, int64_t run, char *y, char *scales,
                          int32_t *codes, lookahead memory) {
    const int64_t batch = runs_per_batch(run);
    for (int64_t index = 0, first = 0; first < x.count; index += batch, first += batch * run) {
        key_ranges ranges;
        step_tables tables;
        const span part = part_of(x, first, batch * run);
        const int64_t count = ceil_div(part.count, run);
        measure_runs(part, run, true, &ranges, ahead_of(part, 0));
        const step_operands with =
            q->kind == BY_MX_BLOCK
                ? choose_mx_scales(&q->mx, &ranges, count, run, &tables, codes + index)
                : choose_scales(q, &ranges, count, run, &tables, scales + 4 * index, NULL);
        encode_span(&q->codes, part, &with, y + bytes_of(q->codes.dtype, first),
                    advanced(memory, first));
    }
}

/* A row of MX scales has an even length, and a spare one is 0. */
static void store_mx_scales(const int32_t *codes, int64_t rows, int64_t blocks, char *scales) {
    if (blocks % 2 == 0) {
        convert_elements(DT_INT32, codes, DT_UINT8, scales, rows * blocks);
        return;
    }
    for (int64_t row = 0; row < rows; row++) {
        for (int64_t i = 0; i < blocks; i++)
            *scales++ = (char)*codes++;
        *scales++ = 0;
    }
}

static void quantize_blocks(worker *w, const quantizer *q, const tile *t, span x,
                            lookahead memory) {
    const quantize_rows_params *p = w->launch->params;
    const int64_t run = min_i64(q->block, t->columns), blocks = ceil_div(t->columns, run);
    const int64_t in_row = ceil_div(p->length, q->block);
    const int64_t stride = q->kind == BY_MX_BLOCK ? in_row + in_row % 2 : in_row;
    char *scales = address_of(w->launch, q->scale, t->row * stride + t->column / q->block);
    char *y = address_of(w->launch, q->y, t->first);
    _Alignas(vf32) int32_t codes[LONGEST_PIECE / 32 + LANES];
    if (t->rows == 1 || blocks * run == t->columns) {
        quantize_runs(q, x, run, y, scales, codes, memory);
    } else {
        /* Zeros fill each row's last block, so that the blocks lie at even steps. */
        const int64_t length = blocks * run, size = float_bytes(x.dtype, 1);
        const span padded = {w->products, x.dtype, t->rows * length};
        char *padded_y = (char *)(w->products + padded.count);
        memset(w->products, 0, (size_t)(size * padded.count));
        copy_plane(size, x.data, (plane_strides){t->columns, 1}, w->products,
                   (plane_strides){length, 1}, t->rows, t->columns);
        quantize_runs(q, padded, run, padded_y, scales, codes, memory);
        const int64_t bytes = bytes_of(q->y.dtype, t->columns);
        copy_plane(1, padded_y, (plane_strides){bytes_of(q->y.dtype, length), 1}, y,
                   (plane_strides){bytes, 1}, t->rows, bytes);
    }
    if (q->kind == BY_MX_BLOCK)
        store_mx_scales(codes, t->rows, blocks, scales);
}

static void write_tile(worker *w, tile_writer *to, const tile *t, span x, lookahead memory) {
    const quantizer *q = to->q;
    char *y = address_of(w->launch, q->y, t->first);
    if (q->kind == TO_FLOATS) {
        convert_elements(x.dtype, x.data, q->y.dtype, y, x.count);
    } else if (q->kind == BY_GIVEN_SCALES) {
        const step_operands with = {columns_as(DT_FLOAT, &to->factors, t),
                                    columns_as(DT_FLOAT, &to->shifts, t), 1, false};
        encode_span(&q->codes, x, &with, y, memory);
    } else if (q->block) {
        quantize_blocks(w, q, t, x, memory);
    } else if (q->kind == BY_LINE && t->columns == w->length) {
        quantize_lines(w, to, t, x, memory);
    } else {
        const step_operands with = {&to->factor, to->has_shift ? &to->shift : NULL,
                                    max_i64(x.count, BLOCK), to->tame};
        encode_span(&q->codes, smoothed(w, to, t, x, memory), &with, y, memory);
    }
}

/* Widens the first of `into` to cover the elements [first, end). */
static void measure_elements(worker *w, tile_writer *to, int64_t first, int64_t end,
                             key_ranges *into) {
    const bool symmetric = to->q->scales.symmetric;
    for (tile t; first < end; first += t.count) {
        key_ranges found;
        lookahead memory;
        t = tile_at(&w->walk, first, end);
        const span x = read_tile(&w->reader, &t, &memory);
        measured(w, to, &t, x, t.count, memory, &found);
        merge_ranges(into, &found, 1, symmetric);
    }
}

static void choose_one_scale(const aclnn_launch *launch, tile_writer *to, const key_ranges *range,
                             int64_t index) {
    step_tables tables;
    const step_operands with =
        choose_scales(to->q, range, 1, BLOCK, &tables, address_of(launch, to->q->scale, index),
                      address_of(launch, to->q->offset, index));
    to->factor = *with.factors;
    to->has_shift = with.shifts;
    to->shift = with.shifts ? *with.shifts : 0;
    to->tame = with.tame;
}

/* With `measures`, a long row's scale is found before its first piece. */
static void write_elements(worker *w, int64_t first, int64_t end, bool measures) {
    const int64_t length = w->length;
    for (tile t; first < end; first += t.count) {
        t = tile_at(&w->walk, first, end);
        for (int i = 0; measures && !t.column && t.columns < length && i < w->count; i++) {
            key_ranges range;
            clear_ranges(&range, 1);
            measure_elements(w, &w->writers[i], first, first + length, &range);
            choose_one_scale(w->launch, &w->writers[i], &range, t.row);
        }
        lookahead memory;
        const span x = read_tile(&w->reader, &t, &memory);
        for (int i = 0; i < w->count; i++)
            write_tile(w, &w->writers[i], &t, x, memory);
    }
}

/* Threads take whole rows, or else the pieces of rows that no stage needs whole. */
typedef struct {
    const aclnn_launch *launch;
    int64_t pieces;
} independent_rows;

static void rows_task(const void *context, int64_t begin, int64_t end, void *scratch) {
    const independent_rows *job = context;
    const quantize_rows_params *p = job->launch->params;
    const int64_t pieces = job->pieces, piece = piece_length(p);
    worker w;
    start_worker(&w, job->launch, scratch);
    write_elements(&w, begin / pieces * p->length + begin % pieces * piece,
                   end / pieces * p->length + end % pieces * piece,
                   p->quantizers[0].kind == BY_LINE);
}

/* One scale of x itself, for the elements from `first` on. */
typedef struct {
    const aclnn_launch *launch;
    int64_t first;
    key_ranges *range;
    tile_writer chosen;
} shared_scale;

static void measure_share_task(const void *context, int64_t begin, int64_t end, void *scratch) {
    const shared_scale *job = context;
    worker w;
    start_worker(&w, job->launch, scratch);
    measure_elements(&w, w.writers, job->first + begin, job->first + end, job->range);
}

static void write_share_task(const void *context, int64_t begin, int64_t end, void *scratch) {
    const shared_scale *job = context;
    worker w;
    start_worker(&w, job->launch, scratch);
    const column_table factors = w.writers[0].factors;
    w.writers[0] = job->chosen;
    w.writers[0].factors = factors;
    write_elements(&w, job->first + begin, job->first + end, false);
}

static void share_scales(const aclnn_launch *launch, int64_t scales, int64_t size) {
    const quantize_rows_params *p = launch->params;
    for (int64_t index = 0; index < scales; index++) {
        key_ranges range;
        shared_scale job = {launch, index * size, &range, {.q = p->quantizers}};
        clear_ranges(&range, 1);
        launch->parallel_for(size, ELEMENTWISE_GRAIN, measure_share_task, &job);
        choose_one_scale(launch, &job.chosen, &range, index);
        launch->parallel_for(size, ELEMENTWISE_GRAIN / 2, write_share_task, &job);
    }
}

/* Lowers `rows` to those that are in a group, or names a fault. */
static const char *check_groups(const aclnn_launch *launch, int64_t *rows) {
    const row_groups *groups = &((const quantize_rows_params *)launch->params)->groups;
    int64_t start = 0;
    for (int64_t group = 0, end; group < groups->count; group++, start = end) {
        end = end_of_group(launch, group, start);
        const bool is_short =
            groups->kind == EXACT_GROUP_ENDS && group == groups->count - 1 && end < *rows;
        if (end < start || end > *rows || is_short)
            return kernel_fault(
                "groupIndex[%ld] is %ld; expected %ld to %ld. Give each group's end "
                "as a running total of the rows of x",
                group, end, is_short ? *rows : start, *rows);
    }
    if (groups->count && groups->kind == GROUP_COUNTS)
        *rows = start;
    return NULL;
}

KERNEL(quantize_rows) {
    const quantize_rows_params *p = launch->params;
    const int kind = p->quantizers[0].kind;
    int64_t rows = p->rows;
    const char *fault = check_groups(launch, &rows);
    if (fault || !rows)
        return fault;
    if (kind == BY_TENSOR) {
        share_scales(launch, 1, rows * p->length);
    } else if (kind == BY_LINE && p->source == FROM_X &&
               threads_must_share(launch, rows, p->length)) {
        share_scales(launch, rows, p->length);
    } else {
        const bool needs_whole_rows = kind == BY_LINE || p->source == FROM_RMS_NORM;
        const independent_rows job = {launch,
                                      needs_whole_rows ? 1 : ceil_div(p->length, piece_length(p))};
        launch->parallel_for(rows * job.pieces, ceil_div(ELEMENTWISE_GRAIN * job.pieces, p->length),
                             rows_task, &job);
    }
    return NULL;
}
