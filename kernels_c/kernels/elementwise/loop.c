/* The loop engine. Threads take tiles of the shape. A tile's transposed sources are first turned
 * into panels that fit L2; then it goes through the program in blocks that fit L1. A block of a
 * dense view is used where it lies, and any other is gathered into, or scattered from, a buffer. */
#include "boxes.h"
#include "operation_registry.h"

enum {
    MAX_VIEWS = LOOP_MAX_SOURCES + 1,
    MAX_VALUES = LOOP_MAX_SOURCES + LOOP_MAX_STEPS,
    BLOCK_BYTES = 24576,
    TILE_ELEMENTS = 32768,
    /* So few elements need neither tiles nor panels. */
    FITS_L1 = 4096,
    PANEL_BYTES = 131072,
    TRANSPOSED_RUN_BYTES = 512,
    /* From this length, rows are worth a run of the program each. */
    LONG_ROW = 256,
    CACHE_LINE = 64,
};

typedef struct {
    int rank, source_count, step_count;
    int64_t shape[LOOP_MAX_RANK], tile[LOOP_MAX_RANK], block_elements;
    /* The sources, then the output. */
    view views[MAX_VIEWS];
    int64_t strides[MAX_VIEWS][LOOP_MAX_RANK];
    bool has_panel[MAX_VIEWS];
    const loop_step *steps;
    operation_fn operations[LOOP_MAX_STEPS];
    int32_t dtypes[MAX_VALUES];
} pass;

/* An operation takes whole vectors. The last one overlaps its neighbour, or else is padded; it is
 * computed first, while an input that is also the output still has its values. */
static void run_operation(operation_fn run, int dtype, const char *inputs[OPERATION_INPUTS],
                          int result_dtype, char *output, int64_t count) {
    if (count % LANES == 0) {
        run(inputs, output, count);
        return;
    }
    const int64_t start = max_i64(count - LANES, 0);
    const char *last[OPERATION_INPUTS];
    _Alignas(64) char padded[OPERATION_INPUTS][16 * LANES], result[16 * LANES];
    for (int i = 0; i < OPERATION_INPUTS; i++)
        if (start) {
            last[i] = inputs[i] + bytes_of(dtype, start);
        } else if (i && inputs[i] == inputs[0]) {
            last[i] = last[0];
        } else {
            memset(padded[i], 0, (size_t)bytes_of(dtype, LANES));
            last[i] = memcpy(padded[i], inputs[i], (size_t)bytes_of(dtype, count));
        }
    run(last, result, LANES);
    run(inputs, output, count - count % LANES);
    memcpy(output + bytes_of(result_dtype, start), result,
           (size_t)bytes_of(result_dtype, count - start));
}

/* A step whose inputs are those of the last block, as a broadcast's are, keeps its result. */
static void run_program(const pass *p, char *const *values, bool *is_new, int64_t count) {
    for (int i = 0; i < p->step_count; i++) {
        const loop_step *step = &p->steps[i];
        const int result = p->source_count + i, dtype = p->dtypes[step->inputs[0]];
        const char *inputs[OPERATION_INPUTS];
        is_new[result] = i == p->step_count - 1;
        for (int k = 0; k < OPERATION_INPUTS; k++) {
            inputs[k] = values[step->inputs[k]];
            is_new[result] |= is_new[step->inputs[k]];
        }
        if (!is_new[result])
            continue;
        if (p->operations[i])
            run_operation(p->operations[i], dtype, inputs, step->dtype, values[result], count);
        else
            convert_elements(dtype, inputs[0], step->dtype, values[result], count);
    }
}

static bool is_dense(int rank, const int64_t *extents, const int64_t *dense, view v) {
    for (int axis = 0; axis < rank; axis++)
        if (extents[axis] > 1 && v.strides[axis] != dense[axis])
            return false;
    return true;
}

/* Long rows with gaps between them are used where they lie, one to a block. Otherwise a block has
 * many rows, if possible so many that they fill whole vectors. */
static void choose_block(const pass *p, const int64_t *tile, const view *views, int64_t *block) {
    const int last = p->rank - 1;
    int64_t limit = p->block_elements;
    for (int v = 0; last && tile[last] >= LONG_ROW && v <= p->source_count; v++) {
        const int64_t *strides = views[v].strides, pitch = strides[last - 1];
        if (strides[last] == 1 && pitch && pitch != tile[last])
            limit = min_i64(limit, tile[last]);
    }
    grow(p->rank, tile, limit, block);
    if (last && block[last - 1] < tile[last - 1] && block[last - 1] > LANES)
        block[last - 1] -= block[last - 1] % LANES;
}

static void run_blocks(const pass *p, const int64_t *tile, const view *views, char *scratch) {
    const int rank = p->rank, output = p->source_count, result = output + p->step_count - 1;
    int64_t block[LOOP_MAX_RANK], extents[LOOP_MAX_RANK], dense[LOOP_MAX_RANK];
    int64_t index[LOOP_MAX_RANK];
    for (int axis = 0; axis < rank; axis++)
        block[axis] = 1, index[axis] = 0;
    choose_block(p, tile, views, block);
    lay_out(rank, block, block[rank - 1], dense);

    char *values[MAX_VALUES];
    for (int v = 0; v <= result; scratch += bytes_of(p->dtypes[v++], p->block_elements))
        values[v] = scratch;
    bool lies_dense[MAX_VIEWS], is_new[MAX_VALUES];
    for (int v = 0; v <= output; v++)
        lies_dense[v] = is_dense(rank, block, dense, views[v]);

    int64_t last_offsets[MAX_VIEWS], last_count = 0;
    do {
        for (int axis = 0; axis < rank; axis++)
            extents[axis] = min_i64(block[axis], tile[axis] - index[axis]);
        const int64_t count = product(rank, extents);
        for (int v = 0; v < output; v++) {
            const view source = moved(views[v], rank, index);
            is_new[v] = count != last_count || source.offset != last_offsets[v];
            last_offsets[v] = source.offset;
            if (lies_dense[v])
                values[v] = first_element(source);
            else if (is_new[v])
                copy_box(rank, extents, source, (view){values[v], 0, source.bits, dense});
        }
        last_count = count;
        const view target = moved(views[output], rank, index);
        if (lies_dense[output])
            values[result] = first_element(target);
        run_program(p, values, is_new, count);
        if (!lies_dense[output])
            copy_box(rank, extents, (view){values[result], 0, target.bits, dense}, target);
    } while (advance(rank, tile, block, index));
}

/* One step on dense views has no use for buffers, and so none for blocks. */
static bool run_unblocked(const pass *p, const int64_t *extents, const view *views) {
    if (p->step_count != 1)
        return false;
    int64_t dense[LOOP_MAX_RANK];
    const int64_t count = lay_out(p->rank, extents, extents[p->rank - 1], dense);
    char *values[MAX_VIEWS];
    bool is_new[MAX_VIEWS];
    for (int v = 0; v <= p->source_count; v++) {
        if (!is_dense(p->rank, extents, dense, views[v]))
            return false;
        values[v] = first_element(views[v]), is_new[v] = true;
    }
    run_program(p, values, is_new, count);
    return true;
}

static void run_box(const pass *p, const int64_t *extents, const view *views, char *scratch) {
    if (!p->step_count)
        copy_box(p->rank, extents, views[0], views[1]);
    else if (!run_unblocked(p, extents, views))
        run_blocks(p, extents, views, scratch);
}

static void run_tile(const pass *p, const int64_t *index, char *scratch) {
    const int rank = p->rank;
    int64_t extents[LOOP_MAX_RANK], panel_strides[MAX_VIEWS][LOOP_MAX_RANK];
    for (int axis = 0; axis < rank; axis++)
        extents[axis] = min_i64(p->tile[axis], p->shape[axis] - index[axis]);
    view views[MAX_VIEWS];
    for (int v = 0; v <= p->source_count; v++) {
        views[v] = moved(p->views[v], rank, index);
        if (!p->has_panel[v])
            continue;
        /* Rows that are an odd number of cache lines apart do not compete for one cache set. */
        const int64_t size = views[v].bits / 8, columns = extents[rank - 1];
        const int64_t pitch = columns + (columns * size % 256 ? 0 : CACHE_LINE / size);
        const view panel = {scratch, 0, views[v].bits, panel_strides[v]};
        const int64_t bytes = lay_out(rank, extents, pitch, panel.strides) * size;
        scratch += ceil_div(bytes, CACHE_LINE) * CACHE_LINE;
        copy_box(rank, extents, views[v], panel);
        views[v] = panel;
    }
    run_box(p, extents, views, scratch);
}

static void run_whole(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)begin, (void)end;
    const pass *p = job;
    run_box(p, p->shape, p->views, scratch);
}

static void run_tiles(const void *job, int64_t begin, int64_t end, void *scratch) {
    const pass *p = job;
    int64_t index[LOOP_MAX_RANK], rest = begin;
    for (int axis = p->rank - 1; axis >= 0; axis--) {
        const int64_t tiles = ceil_div(p->shape[axis], p->tile[axis]);
        index[axis] = rest % tiles * p->tile[axis];
        rest /= tiles;
    }
    for (; begin < end; begin++) {
        run_tile(p, index, scratch);
        advance(p->rank, p->shape, p->tile, index);
    }
}

/* A tile is long in the last axis and, if a source is transposed, in that source's closest too. */
static void choose_tile(pass *p) {
    const int last = p->rank - 1;
    int64_t panel_bits = 0, run = 1;
    int across = last;
    p->has_panel[p->source_count] = false;
    for (int v = 0; v < p->source_count; v++) {
        const view *source = &p->views[v];
        const int closest = closest_axis(p->rank, source->strides);
        if (across == last)
            across = closest, run = TRANSPOSED_RUN_BYTES * 8 / source->bits;
        p->has_panel[v] = closest != last && closest == across && source->strides[across] == 1 &&
                          source->bits >= 8 &&
                          min_i64(p->shape[across], p->shape[last]) * source->bits >= 128;
        panel_bits += p->has_panel[v] ? source->bits : 0;
    }
    for (int axis = 0; axis <= last; axis++)
        p->tile[axis] = 1;
    if (across != last)
        p->tile[across] = min_i64(p->shape[across], run);
    grow(p->rank, p->shape, panel_bits ? PANEL_BYTES * 8 / panel_bits : TILE_ELEMENTS, p->tile);
}

/* A copy of 4-bit elements that always travel in pairs is a copy of bytes. */
static void pair_nibbles(pass *p) {
    const int last = p->rank - 1;
    bool in_pairs = p->shape[last] % 2 == 0;
    for (int v = 0; v < 2; v++)
        for (int axis = 0; axis <= last; axis++)
            in_pairs &= axis == last ? p->strides[v][axis] == 1 : p->strides[v][axis] % 2 == 0;
    if (!in_pairs)
        return;
    p->shape[last] /= 2;
    for (int v = 0; v < 2; v++) {
        p->views[v].bits = 8;
        for (int axis = 0; axis < last; axis++)
            p->strides[v][axis] /= 2;
    }
}

static void read_params(const aclnn_launch *launch, pass *p) {
    const loop_params *params = launch->params;
    const loop_source *sources = (const loop_source *)(params + 1);
    p->source_count = params->source_count;
    p->step_count = params->step_count;
    p->steps = (const loop_step *)(sources + p->source_count);
    int operand_count = 0, value_count = 0;
    for (; value_count < p->source_count; value_count++) {
        const loop_source *source = &sources[value_count];
        void *base =
            source->is_constant ? (void *)source->constant : launch->operands[operand_count++];
        p->views[value_count] =
            (view){base, 0, bytes_of(source->dtype, 8), p->strides[value_count]};
        p->dtypes[value_count] = source->dtype;
    }
    for (int i = 0; i < p->step_count; i++) {
        const loop_step *step = &p->steps[i];
        p->operations[i] = step->operation == OPERATION_CAST
                               ? NULL
                               : find_operation(step->operation, FOR_THIS_ISA(BUILD));
        p->dtypes[value_count++] = step->dtype;
    }
    p->views[p->source_count] =
        (view){launch->operands[operand_count], 0, bytes_of(p->dtypes[value_count - 1], 8),
               p->strides[p->source_count]};
    p->rank = simplify_axes(params->rank, (const int64_t *)(p->steps + p->step_count),
                            p->source_count + 1, p->views, p->shape);
    int64_t bits = 0;
    for (int v = 0; v < value_count; v++)
        bits += bytes_of(p->dtypes[v], 8);
    for (p->block_elements = 128; 2 * p->block_elements * bits <= BLOCK_BYTES * 8;)
        p->block_elements *= 2;
}

KERNEL(loop) {
    pass p;
    read_params(launch, &p);
    const bool copies = !p.step_count;
    if (copies && p.views[0].bits == 4)
        pair_nibbles(&p);
    if (product(p.rank, p.shape) <= FITS_L1) {
        launch->parallel_for(1, 1, run_whole, &p);
        return NULL;
    }
    choose_tile(&p);
    int64_t tiles = 1;
    for (int axis = 0; axis < p.rank; axis++)
        tiles *= ceil_div(p.shape[axis], p.tile[axis]);
    const int64_t worth_a_thread = copies ? 2 * PANEL_BYTES * 8 / p.views[0].bits : TILE_ELEMENTS;
    /* Two threads must not share the byte of two nibbles. */
    const int64_t grain =
        copies && p.views[0].bits == 4 ? tiles : ceil_div(worth_a_thread, product(p.rank, p.tile));
    launch->parallel_for(tiles, grain, run_tiles, &p);
    return NULL;
}
