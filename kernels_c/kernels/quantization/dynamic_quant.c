/* Dynamic quantization. What shares a scale is measured and then quantized while it is still in
 * cache: by one thread if there is work enough for the others, and else by all of them. */
#include "dynamic_span.h"

enum { X, SMOOTH, GROUP_ENDS, Y, SCALE, OFFSET };

enum {
    LONGEST_PIECE = 65536, /* of a row whose smoothed values are kept between the two passes */
    BATCH_ELEMENTS = 2048, /* short rows are taken together, up to about this many */
    STRIP = 1024,          /* columns that are quantized together, per channel */
};

INLINE bool threads_must_share(const aclnn_launch *launch, int64_t units, int64_t unit_size) {
    return launch->threads > 1 && units < 4 * launch->threads && unit_size > ELEMENTWISE_GRAIN;
}

static void merge_keys(int32_t *low, int32_t *high, int32_t new_low, int32_t new_high) {
    const int order = __ATOMIC_RELAXED;
    int32_t seen = __atomic_load_n(low, order);
    while (new_low < seen && !__atomic_compare_exchange_n(low, &seen, new_low, 1, order, order)) {
    }
    seen = __atomic_load_n(high, order);
    while (new_high > seen &&
           !__atomic_compare_exchange_n(high, &seen, new_high, 1, order, order)) {
    }
}

INLINE span span_of_x(const aclnn_launch *launch, int64_t first, int64_t count) {
    const dynamic_quant_params *p = launch->params;
    const char *x = launch->operands[X];
    return (span){x + float_bytes(p->x_dtype, first), p->x_dtype, count};
}

/* The address of x, `lead` elements after `first` or else far enough to be worth a prefetch. */
INLINE uintptr_t upcoming(const aclnn_launch *launch, int64_t first, int64_t lead) {
    const dynamic_quant_params *p = launch->params;
    int64_t distance = max_i64(float_bytes(p->x_dtype, lead), PREFETCH_BYTES);
    return (uintptr_t)span_of_x(launch, first, 0).data + (uintptr_t)distance;
}

INLINE destination destination_of(const aclnn_launch *launch, int64_t first, int64_t lead) {
    const dynamic_quant_params *p = launch->params;
    char *y = launch->operands[Y];
    return (destination){y + bytes_of(p->y_dtype, first), upcoming(launch, first, lead)};
}

INLINE void write_scales(const aclnn_launch *launch, int64_t index, int64_t count, scaling s) {
    const dynamic_quant_params *p = launch->params;
    memcpy((char *)launch->operands[SCALE] + 4 * index, &s.scale, 4 * (size_t)count);
    if (p->has_offset)
        memcpy((char *)launch->operands[OFFSET] + 4 * index, &s.offset, 4 * (size_t)count);
}

/* Per token and per tensor: each scale covers whole rows. */

typedef struct {
    const aclnn_launch *launch;
    float *products;
    /* A later row is never in an earlier group. */
    int64_t group;
} row_reader;

static int64_t smooth_row_of(row_reader *reader, int64_t row) {
    const dynamic_quant_params *p = reader->launch->params;
    const char *ends = reader->launch->operands[GROUP_ENDS];
    if (!ends)
        return p->smooth_rows == 1 ? 0 : row;
    for (int32_t end; reader->group < p->smooth_rows - 1; reader->group++) {
        memcpy(&end, ends + 4 * reader->group, sizeof end);
        if (row < end)
            break;
    }
    return reader->group;
}

/* As many of the elements [first, end) as one span can hold, and their factors. */
INLINE span next_piece(row_reader *reader, int64_t first, int64_t end, smoothing *smooth) {
    const dynamic_quant_params *p = reader->launch->params;
    const char *factors = reader->launch->operands[SMOOTH];
    int64_t count = end - first;
    if (factors) {
        int64_t row = first / p->row_length, column = first % p->row_length;
        count = min_i64(min_i64(count, p->row_length - column), LONGEST_PIECE);
        factors +=
            float_bytes(p->smooth_dtype, smooth_row_of(reader, row) * p->row_length + column);
    }
    *smooth = (smoothing){factors, p->smooth_dtype, -1};
    return span_of_x(reader->launch, first, count);
}

typedef struct {
    int32_t low, high;
} extremes;

/* Leaves the last piece that it read, smoothed, in `piece`. */
static extremes measure_elements(row_reader *reader, int64_t first, int64_t end, span *piece) {
    const dynamic_quant_params *p = reader->launch->params;
    key_range range = empty_range();
    for (; first < end; first += piece->count) {
        smoothing smooth;
        *piece = next_piece(reader, first, end, &smooth);
        range = smooth_and_measure(range, piece, smooth, reader->products, p->symmetric);
    }
    int32_t low = INT32_MAX, high = INT32_MIN;
    for (int lane = 0; lane < LANES; lane++) {
        low = range.low[lane] < low ? range.low[lane] : low;
        high = range.high[lane] > high ? range.high[lane] : high;
    }
    return (extremes){low, high};
}

static void quantize_elements(row_reader *reader, int64_t first, int64_t end,
                              const step_operands *with) {
    for (span piece; first < end; first += piece.count) {
        smoothing smooth;
        piece = next_piece(reader, first, end, &smooth);
        piece = smoothed(piece, smooth, reader->products);
        quantize_span(reader->launch->params, piece, with,
                      destination_of(reader->launch, first, 0));
    }
}

/* The operands of one lane's scale, laid out in `room`. */
INLINE step_operands operands_of(const scaling *s, int64_t lane, float room[2 * BLOCK]) {
    fill_block(room, v_splat(s->factor[lane]));
    fill_block(room + BLOCK, v_splat(s->shift[lane]));
    return (step_operands){room, room + BLOCK, 0, s->tame[lane]};
}

/* Short rows go in batches, one to a lane, or they would each wait for their scale's divisions. */
static void whole_scales_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const dynamic_quant_params *p = launch->params;
    const int64_t size = p->rows_per_scale * p->row_length;
    const int64_t batch = min_i64(ceil_div(BATCH_ELEMENTS, size), LANES);
    const int64_t lead = size <= LONGEST_PIECE ? batch * size : 0;
    row_reader reader = {launch, scratch, 0};
    _Alignas(vf32) float room[2 * BLOCK];
    for (int64_t index = begin; index < end; index += batch) {
        const int64_t count = min_i64(batch, end - index);
        row_reader again = {launch, scratch, reader.group};
        span pieces[LANES];
        key_range ranges = {{0}, {0}};
        for (int64_t lane = 0, first = index * size; lane < count; lane++, first += size) {
            reader.products = (float *)scratch + lane * max_i64(size, BLOCK);
            extremes found = measure_elements(&reader, first, first + size, &pieces[lane]);
            ranges.low[lane] = found.low;
            ranges.high[lane] = found.high;
        }
        const scaling s = scaling_of(p, ranges);
        write_scales(launch, index, count, s);
        for (int64_t lane = 0, first = index * size; lane < count; lane++, first += size) {
            step_operands with = operands_of(&s, lane, room);
            if (pieces[lane].count < size)
                quantize_elements(&again, first, first + size, &with);
            else
                quantize_span(p, pieces[lane], &with, destination_of(launch, first, lead));
        }
    }
}

typedef struct {
    const aclnn_launch *launch;
    int64_t first;
    extremes *found;
    step_operands with;
} shared_scale;

static void measure_share_task(const void *context, int64_t begin, int64_t end, void *scratch) {
    const shared_scale *job = context;
    row_reader reader = {job->launch, scratch, 0};
    span piece;
    extremes found = measure_elements(&reader, job->first + begin, job->first + end, &piece);
    merge_keys(&job->found->low, &job->found->high, found.low, found.high);
}

static void quantize_share_task(const void *context, int64_t begin, int64_t end, void *scratch) {
    const shared_scale *job = context;
    row_reader reader = {job->launch, scratch, 0};
    quantize_elements(&reader, job->first + begin, job->first + end, &job->with);
}

/* Ends that stop short of the last row pass: the rows beyond them go to the last group. */
static bool groups_are_in_range(const aclnn_launch *launch) {
    const dynamic_quant_params *p = launch->params;
    const char *ends = launch->operands[GROUP_ENDS];
    int32_t start = 0, end;
    for (int64_t group = 0; ends && group < p->smooth_rows; group++, start = end) {
        memcpy(&end, ends + 4 * group, sizeof end);
        if (end < start || end > p->count / p->row_length)
            return false;
    }
    return true;
}

KERNEL(dynamic_quant_rows) {
    const dynamic_quant_params *p = launch->params;
    if (!groups_are_in_range(launch))
        return "groupIndex has a value that is negative, below the one before it, or past the rows "
               "of x; give each group's end as a running total of rows";
    const int64_t size = p->rows_per_scale * p->row_length, scales = p->count / size;
    if (!threads_must_share(launch, scales, size)) {
        launch->parallel_for(scales, ceil_div(ELEMENTWISE_GRAIN, size), whole_scales_task, launch);
        return NULL;
    }
    for (int64_t index = 0; index < scales; index++) {
        _Alignas(vf32) float room[2 * BLOCK];
        extremes found = {INT32_MAX, INT32_MIN};
        shared_scale job = {.launch = launch, .first = index * size, .found = &found};
        launch->parallel_for(size, ELEMENTWISE_GRAIN, measure_share_task, &job);
        scaling s = scaling_of(p, (key_range){v_splat_i32(found.low), v_splat_i32(found.high)});
        write_scales(launch, index, 1, s);
        job.with = operands_of(&s, 0, room);
        launch->parallel_for(size, ELEMENTWISE_GRAIN / 2, quantize_share_task, &job);
    }
    return NULL;
}

/* Per channel: each scale covers one column of one matrix. */

typedef struct {
    _Alignas(vf32) int32_t low[STRIP];
    int32_t high[STRIP];
    float factor[STRIP], shift[STRIP];
} column_tables;

/* Up to STRIP columns of one matrix, from element `first` and scale number `channel`. */
typedef struct {
    const aclnn_launch *launch;
    int64_t first, channel, width;
    column_tables *tables;
    step_operands with;
} strip;

typedef struct {
    float products[STRIP];
    column_tables tables;
} strip_scratch;

static strip strip_at(const aclnn_launch *launch, int64_t index, column_tables *tables) {
    const dynamic_quant_params *p = launch->params;
    int64_t across = ceil_div(p->row_length, STRIP);
    int64_t matrix = index / across, column = index % across * STRIP;
    return (strip){.launch = launch,
                   .first = matrix * p->rows_per_scale * p->row_length + column,
                   .channel = matrix * p->row_length + column,
                   .width = min_i64(STRIP, p->row_length - column),
                   .tables = tables};
}

static span read_strip_row(const strip *s, int64_t row, float *products) {
    const dynamic_quant_params *p = s->launch->params;
    const void *factors = s->launch->operands[SMOOTH];
    float repeated[BLOCK];
    if (factors) {
        load_floats(p->smooth_dtype, factors, row, 1, repeated);
        fill_block(repeated, v_splat(repeated[0]));
    }
    smoothing smooth = {factors ? repeated : NULL, DT_FLOAT, 0};
    return smoothed(span_of_x(s->launch, s->first + row * p->row_length, s->width), smooth,
                    products);
}

INLINE key_range load_range(const column_tables *tables, int64_t column) {
    return (key_range){(vi32)v_load(tables->low + column), (vi32)v_load(tables->high + column)};
}

INLINE void store_range(column_tables *tables, int64_t column, key_range range, bool symmetric) {
    v_store(tables->high + column, (vf32)range.high);
    if (!symmetric)
        v_store(tables->low + column, (vf32)range.low);
}

static void clear_ranges(column_tables *tables, int64_t width) {
    for (int64_t column = 0; column < max_i64(width, BLOCK); column += LANES)
        store_range(tables, column, empty_range(), false);
}

INLINE void measure_strip_row(span values, uintptr_t next_rows, column_tables *tables,
                              bool symmetric) {
    EACH_BLOCK (i, values.count) {
        prefetch_block(DT_BF16, next_rows, i);
        block numbers = load_float_block(values.dtype, values.data, i);
        EACH_VECTOR (k) {
            key_range range = load_range(tables, i + k * LANES);
            store_range(tables, i + k * LANES, widen_range(range, numbers.v[k], symmetric),
                        symmetric);
        }
    }
}

/* Leaves the ranges of rows [begin, end) in the scratch's tables. */
static void measure_strip(const strip *s, int64_t begin, int64_t end, strip_scratch *own) {
    const dynamic_quant_params *p = s->launch->params;
    clear_ranges(&own->tables, s->width);
    for (int64_t row = begin; row < end; row++) {
        span values = read_strip_row(s, row, own->products);
        uintptr_t next_rows =
            upcoming(s->launch, s->first + row * p->row_length, 2 * p->row_length);
        if (p->symmetric)
            measure_strip_row(values, next_rows, &own->tables, true);
        else
            measure_strip_row(values, next_rows, &own->tables, false);
    }
}

static void measure_strip_share_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const strip *s = job;
    strip_scratch *own = scratch;
    measure_strip(s, begin, end, own);
    for (int64_t i = 0; i < max_i64(s->width, BLOCK); i++)
        merge_keys(s->tables->low + i, s->tables->high + i, own->tables.low[i],
                   own->tables.high[i]);
}

static void choose_column_scales(strip *s) {
    const int64_t padded = max_i64(s->width, BLOCK);
    bool tame = true;
    for (int64_t next = 0; next < padded; next += LANES) {
        int64_t column = min_i64(next, padded - LANES);
        scaling found = scaling_of(s->launch->params, load_range(s->tables, column));
        if (column < s->width)
            write_scales(s->launch, s->channel + column, min_i64(LANES, s->width - column), found);
        v_store(s->tables->factor + column, found.factor);
        v_store(s->tables->shift + column, found.shift);
        for (int lane = 0; lane < LANES; lane++)
            tame &= found.tame[lane] != 0;
    }
    s->with = (step_operands){s->tables->factor, s->tables->shift, -1, tame};
}

static void quantize_strip_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const strip *s = job;
    const dynamic_quant_params *p = s->launch->params;
    strip_scratch *own = scratch;
    for (int64_t row = begin; row < end; row++) {
        destination to =
            destination_of(s->launch, s->first + row * p->row_length, 2 * p->row_length);
        quantize_span(p, read_strip_row(s, row, own->products), &s->with, to);
    }
}

static void whole_strips_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const dynamic_quant_params *p = launch->params;
    strip_scratch *own = scratch;
    for (int64_t index = begin; index < end; index++) {
        strip s = strip_at(launch, index, &own->tables);
        measure_strip(&s, 0, p->rows_per_scale, own);
        choose_column_scales(&s);
        quantize_strip_task(&s, 0, p->rows_per_scale, own);
    }
}

KERNEL(dynamic_quant_columns) {
    const dynamic_quant_params *p = launch->params;
    const int64_t rows = p->rows_per_scale, size = rows * min_i64(STRIP, p->row_length);
    const int64_t strips = p->count / (rows * p->row_length) * ceil_div(p->row_length, STRIP);
    if (!threads_must_share(launch, strips, size)) {
        launch->parallel_for(strips, ceil_div(ELEMENTWISE_GRAIN, size), whole_strips_task, launch);
        return NULL;
    }
    column_tables tables;
    for (int64_t index = 0; index < strips; index++) {
        strip s = strip_at(launch, index, &tables);
        int64_t grain = ceil_div(ELEMENTWISE_GRAIN, s.width);
        clear_ranges(&tables, s.width);
        launch->parallel_for(rows, grain, measure_strip_share_task, &s);
        choose_column_scales(&s);
        launch->parallel_for(rows, grain, quantize_strip_task, &s);
    }
    return NULL;
}
