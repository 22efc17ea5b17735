/* How the row quantizers go through their rows: in tiles, which are dense, and small enough that
 * every stage finds the last one's results in the cache. */
#pragma once
#include "params/rows.h"
#include "stages.h"

#define read_tile FOR_THIS_ISA(read_tile)

/* Of a row. */
enum { LONGEST_PIECE = 32768 };

/* Whole rows of one group, or a piece of one row. */
typedef struct {
    int64_t first, count, row, rows, column, columns, group;
} tile;

/* Walks only forwards through the rows. */
typedef struct {
    const aclnn_launch *launch;
    int64_t piece, batch, group, group_end;
} tile_walk;

INLINE int64_t group_entry(const aclnn_launch *launch, int64_t group) {
    const stage_operand index = ((const quantize_rows_params *)launch->params)->groups.index;
    int32_t narrow;
    int64_t wide;
    if (index.dtype == DT_INT64) {
        memcpy(&wide, address_of(launch, index, group), sizeof wide);
        return wide;
    }
    memcpy(&narrow, address_of(launch, index, group), sizeof narrow);
    return narrow;
}

/* The row after `group`, which starts at row `start`. */
INLINE int64_t end_of_group(const aclnn_launch *launch, int64_t group, int64_t start) {
    const quantize_rows_params *p = launch->params;
    const int64_t entry = group_entry(launch, group);
    if (p->groups.kind != GROUP_COUNTS)
        return entry;
    return start + min_i64(max_i64(entry, 0), p->rows - start);
}

/* A piece holds whole pairs of blocks. */
INLINE int64_t piece_length(const quantize_rows_params *p) {
    const int64_t pair = 2 * p->quantizers[0].block;
    return pair ? LONGEST_PIECE / pair * pair : LONGEST_PIECE;
}

INLINE tile_walk start_walk(const aclnn_launch *launch) {
    const quantize_rows_params *p = launch->params;
    return (tile_walk){launch, piece_length(p), runs_per_batch(p->length), -1, 0};
}

/* As many of the elements [first, end) as one tile can hold. */
INLINE tile tile_at(tile_walk *walk, int64_t first, int64_t end) {
    const quantize_rows_params *p = walk->launch->params;
    tile t = {.first = first, .row = first / p->length, .rows = 1, .column = first % p->length};
    while (t.row >= walk->group_end) {
        const bool is_last = ++walk->group >= p->groups.count - 1;
        walk->group_end =
            is_last ? p->rows : end_of_group(walk->launch, walk->group, walk->group_end);
    }
    t.group = walk->group;
    t.columns = min_i64(min_i64(p->length - t.column, end - first), walk->piece);
    if (t.columns == p->length && walk->batch > 1) {
        t.rows = min_i64(min_i64(walk->batch, (end - first) / p->length), walk->group_end - t.row);
        if (p->gate.half_rows)
            t.rows = min_i64(t.rows, p->gate.half_rows - t.row % p->gate.half_rows);
    }
    t.count = t.rows * t.columns;
    return t;
}

/* Room in a thread's scratch for `tiles` tiles and an overshoot. Fifteen fit. */
INLINE float *take_floats(float **scratch, int tiles) {
    float *taken = *scratch;
    *scratch += tiles * LONGEST_PIECE + 272;
    return taken;
}

/* An operand with a value for each column, as the floats that lie beside a tile's values. */
typedef struct {
    stage_operand operand;
    const char *elements;
    float *floats;
    /* What the floats were made from, and how many there are. */
    const char *held;
    int64_t count;
} column_table;

INLINE column_table table_of(const aclnn_launch *launch, stage_operand operand, float *floats) {
    return (column_table){operand, address_of(launch, operand, 0), floats, NULL, 0};
}

INLINE const char *first_column(const column_table *table, const tile *t) {
    const stage_operand *operand = &table->operand;
    const int64_t column = operand->has_every_row  ? t->first
                           : operand->is_one_value ? 0
                                                   : t->column;
    return table->elements + bytes_of(operand->dtype, t->group * operand->group_stride + column);
}

/* NULL for an absent operand. With `dtype` INT32, integers stay as they are. */
OUTLINE const float *columns_as(int dtype, column_table *table, const tile *t) {
    if (!table->elements)
        return NULL;
    const char *source = first_column(table, t);
    if (table->held != source || table->count < t->count) {
        const int64_t period = table->operand.is_one_value ? 1 : t->columns;
        convert_elements(table->operand.dtype, source, dtype, table->floats, period);
        repeat(table->floats, period, t->count);
        table->held = source;
        table->count = t->count;
    }
    return table->floats;
}

/* The same of floats, which are left where they are if they need no repeating. */
INLINE span columns_of(column_table *table, const tile *t) {
    if (table->operand.has_every_row || (t->rows == 1 && !table->operand.is_one_value))
        return (span){first_column(table, t), table->operand.dtype, t->count};
    return (span){columns_as(DT_FLOAT, table, t), DT_FLOAT, t->count};
}

/* One thread's state of the source. */
typedef struct {
    const aclnn_launch *launch;
    /* Each has room for two tiles. */
    float *buffers[3];
    column_table factors, addends;
    /* The row whose rstd is known, for the pieces of a long one. */
    int64_t measured_row;
    float rstd[BATCH_RUNS + LANES];
} tile_reader;

INLINE void start_reader(tile_reader *reader, const aclnn_launch *launch, float **scratch) {
    const quantize_rows_params *p = launch->params;
    const bool is_norm = p->source == FROM_RMS_NORM;
    reader->launch = launch;
    for (int i = 0; i < 3; i++)
        reader->buffers[i] = take_floats(scratch, 2);
    reader->factors = table_of(launch, is_norm ? p->norm.gamma : p->dequant.column_scale,
                               take_floats(scratch, 2));
    reader->addends =
        table_of(launch, is_norm ? p->norm.beta : p->dequant.bias, take_floats(scratch, 2));
    reader->measured_row = -1;
}

/* The tile's values, which last until the next is read; and the memory that the next one needs. */
span read_tile(tile_reader *reader, const tile *t, lookahead *memory);
