/* The kernel of every quantizer whose scales run down the columns of a matrix. */
#include "params/columns.h"
#include "sharing.h"

/* Some columns of one band, from element `first` of x. */
typedef struct {
    const aclnn_launch *launch;
    int64_t first, matrix, band, column, rows, width;
    key_ranges *ranges;
    step_operands with;
} strip;

INLINE int64_t widest_strip(const quantize_columns_params *p) {
    const int64_t block = p->quantizer.block;
    return block ? MOST_SCALES / block * block : MOST_SCALES;
}

static strip strip_at(const aclnn_launch *launch, int64_t index, key_ranges *ranges) {
    const quantize_columns_params *p = launch->params;
    const int64_t widest = widest_strip(p), across = ceil_div(p->length, widest);
    const int64_t bands = ceil_div(p->rows, p->band_rows);
    strip s = {.launch = launch,
               .matrix = index / across / bands,
               .band = index / across % bands,
               .column = index % across * widest,
               .ranges = ranges};
    s.first = (s.matrix * p->rows + s.band * p->band_rows) * p->length + s.column;
    s.rows = min_i64(p->band_rows, p->rows - s.band * p->band_rows);
    s.width = min_i64(widest, p->length - s.column);
    return s;
}

/* How many rows are read as one span: several, if they are whole and short. */
INLINE int64_t rows_together(const strip *s) {
    const quantize_columns_params *p = s->launch->params;
    return s->width == p->length ? BATCH_ELEMENTS / s->width : 1;
}

/* Rows from `row` on, smoothed. `room` is for two batches. */
static span read_rows(const strip *s, int64_t row, int64_t rows, float *room) {
    const quantize_columns_params *p = s->launch->params;
    const stage_operand smooth = p->quantizer.smooth;
    const span x = span_of(s->launch, p->x, s->first + row * p->length, rows * s->width);
    if (!smooth.slot)
        return x;
    load_floats(smooth.dtype, address_of(s->launch, smooth, 0), row, rows, room);
    spread(room, s->width, x.count, room + BATCH_ROOM);
    const span factors = {room + BATCH_ROOM, DT_FLOAT, x.count};
    return multiply_spans(x, factors, room, ahead_of(x, 2 * p->length));
}

/* Of `rows` rows, `stride` apart. Under LANES columns, there must be room to read after them. */
INLINE void widen_ranges(int dtype, bool symmetric, span x, int64_t rows, int64_t stride,
                         int64_t width, lookahead memory, key_ranges *ranges) {
    for (int64_t next = 0; next < width; next += LANES) {
        const int64_t column = max_i64(min_i64(next, width - LANES), 0);
        vi32 low = (vi32)v_load(ranges->low + column), high = (vi32)v_load(ranges->high + column);
        for (int64_t row = 0, at = column; row < rows; row++, at += stride) {
            look_at(memory, at);
            const vi32 bits = (vi32)load_vector(dtype, x.data, at);
            const vi32 keys = symmetric ? bits & INT32_MAX : flip_negatives(bits);
            low = v_min_i32(low, keys);
            high = v_max_i32(high, keys);
        }
        v_store(ranges->high + column, (vf32)high);
        if (!symmetric)
            v_store(ranges->low + column, (vf32)low);
    }
}

INLINE void widen_ranges_from(int dtype, bool symmetric, span x, int64_t rows, int64_t stride,
                              int64_t width, lookahead memory, key_ranges *ranges) {
    if (symmetric)
        widen_ranges(dtype, true, x, rows, stride, width, memory, ranges);
    else
        widen_ranges(dtype, false, x, rows, stride, width, memory, ranges);
}

static void measure_strip(const strip *s, int64_t begin, int64_t end, float *room,
                          key_ranges *ranges) {
    const quantize_columns_params *p = s->launch->params;
    const bool symmetric = p->quantizer.scales.symmetric;
    const bool is_in_place = !p->quantizer.smooth.slot && s->width >= LANES;
    const int64_t step = is_in_place ? max_i64(rows_together(s), 4) : rows_together(s);
    const int64_t stride = is_in_place ? p->length : s->width;
    clear_ranges(ranges, s->width);
    for (int64_t row = begin; row < end; row += step) {
        const int64_t rows = min_i64(step, end - row);
        span x = read_rows(s, row, rows, room);
        const lookahead memory = ahead_of(x, is_in_place ? step * stride : 0);
        if (!is_in_place && x.data != room)
            x.data = memcpy(room, x.data, (size_t)float_bytes(x.dtype, x.count));
        if (x.dtype == DT_BF16)
            widen_ranges_from(DT_BF16, symmetric, x, rows, stride, s->width, memory, ranges);
        else if (x.dtype == DT_FLOAT16)
            widen_ranges_from(DT_FLOAT16, symmetric, x, rows, stride, s->width, memory, ranges);
        else
            widen_ranges_from(DT_FLOAT, symmetric, x, rows, stride, s->width, memory, ranges);
    }
}

/* The scales of two neighbouring bands alternate, and a spare one is 0. */
static void choose_mx_columns(strip *s, int64_t bands, step_tables *tables) {
    const quantize_columns_params *p = s->launch->params;
    _Alignas(vf32) int32_t codes[MOST_SCALES];
    s->with = choose_mx_scales(&p->quantizer.mx, s->ranges, s->width, 1, tables, codes);
    const int64_t pair = (s->matrix * ceil_div(bands, 2) + s->band / 2) * p->length + s->column;
    char *scales = address_of(s->launch, p->quantizer.scale, 2 * pair + s->band % 2);
    const bool has_spare = s->band == bands - 1 && bands % 2;
    for (int64_t i = 0; i < s->width; i++) {
        scales[2 * i] = (char)codes[i];
        if (has_spare)
            scales[2 * i + 1] = 0;
    }
}

/* Writes the strip's scales, and finds the operands for each of its columns. */
static void choose_strip_scales(strip *s, step_tables *tables) {
    const quantize_columns_params *p = s->launch->params;
    const quantizer *q = &p->quantizer;
    const int64_t bands = ceil_div(p->rows, p->band_rows), block = max_i64(q->block, 1);
    const int64_t index =
        (s->matrix * bands + s->band) * ceil_div(p->length, block) + s->column / block;
    if (q->kind == BY_MX_BLOCK) {
        choose_mx_columns(s, bands, tables);
    } else if (q->kind == BY_BLOCK) {
        key_ranges of_blocks;
        step_tables by_block;
        /* The key of a magnitude is its float. */
        const span columns = {s->ranges->high, DT_FLOAT, s->width};
        measure_runs(columns, block, true, &of_blocks, nothing_after(columns));
        s->with = choose_scales(q, &of_blocks, ceil_div(s->width, block), 1, &by_block,
                                address_of(s->launch, q->scale, index), NULL);
        spread(by_block.factors, block, s->width, tables->factors);
        s->with.factors = tables->factors;
    } else {
        s->with =
            choose_scales(q, s->ranges, s->width, 1, tables, address_of(s->launch, q->scale, index),
                          address_of(s->launch, q->offset, index));
    }
}

static const float *repeated(const float *columns, int64_t width, int64_t rows, float *room) {
    if (!columns || rows == 1)
        return columns;
    repeat(memcpy(room, columns, (size_t)width * sizeof *room), width, rows * width);
    return room;
}

static void encode_strip_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const strip *s = job;
    const quantize_columns_params *p = s->launch->params;
    const int64_t step = min_i64(rows_together(s), end - begin);
    float *room = scratch;
    step_operands with = s->with;
    with.factors = repeated(with.factors, s->width, step, room + 2 * BATCH_ROOM);
    with.shifts = repeated(with.shifts, s->width, step, room + 3 * BATCH_ROOM);
    /* A band that is still in the cache leaves time to ask for the next. */
    const int64_t lead = p->band_rows < p->rows ? p->band_rows : 2 * step;
    for (int64_t row = begin; row < end; row += step) {
        const int64_t first = s->first + row * p->length;
        encode_span(&p->quantizer.codes, read_rows(s, row, min_i64(step, end - row), room), &with,
                    address_of(s->launch, p->quantizer.y, first),
                    ahead_of(span_of(s->launch, p->x, first, 0), lead * p->length));
    }
}

static void whole_strips_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    key_ranges ranges;
    step_tables tables;
    for (int64_t index = begin; index < end; index++) {
        strip s = strip_at(job, index, &ranges);
        measure_strip(&s, 0, s.rows, scratch, &ranges);
        choose_strip_scales(&s, &tables);
        encode_strip_task(&s, 0, s.rows, scratch);
    }
}

static void measure_share_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const strip *s = job;
    const quantize_columns_params *p = s->launch->params;
    key_ranges found;
    measure_strip(s, begin, end, scratch, &found);
    merge_ranges(s->ranges, &found, s->width, p->quantizer.scales.symmetric);
}

KERNEL(quantize_columns) {
    const quantize_columns_params *p = launch->params;
    const int64_t widest = widest_strip(p), size = p->band_rows * min_i64(widest, p->length);
    const int64_t strips =
        p->matrices * ceil_div(p->rows, p->band_rows) * ceil_div(p->length, widest);
    if (!threads_must_share(launch, strips, size)) {
        launch->parallel_for(strips, ceil_div(ELEMENTWISE_GRAIN, size), whole_strips_task, launch);
        return NULL;
    }
    key_ranges ranges;
    step_tables tables;
    for (int64_t index = 0; index < strips; index++) {
        strip s = strip_at(launch, index, &ranges);
        const int64_t grain = ceil_div(ELEMENTWISE_GRAIN, s.width);
        clear_ranges(&ranges, s.width);
        launch->parallel_for(s.rows, grain, measure_share_task, &s);
        choose_strip_scales(&s, &tables);
        launch->parallel_for(s.rows, grain, encode_strip_task, &s);
    }
    return NULL;
}
