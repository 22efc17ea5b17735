/* What a row quantizer computes before it quantizes: a norm, a gate, or a dequantization. */
#include "kernels/normalization/gates.h"
#include "kernels/normalization/strands.h"
#include "tiles.h"

/* Runs the statement after it for each vector of each row, at index `at` of the tile. The end of a
 * row overshoots into the next one, so results may not replace what they are made from. */
#define EACH_ROW_VECTOR(t)                                                                         \
    for (int64_t row = 0, rows = (t)->rows, columns = (t)->columns; row < rows; row++)             \
        for (int64_t column = 0, at = row * columns; column < columns; column += LANES, at += LANES)

INLINE tile first_row_of(const tile *t) {
    tile row = *t;
    row.rows = 1;
    row.count = t->columns;
    return row;
}

INLINE vf32 round_to(int dtype, vf32 value) {
    return dtype == DT_BF16 ? round_to_bfloat16(value) : round_to_float16(value);
}

/* A tile of x as floats, in `results`; the last buffer is overwritten. */
static void dequantize(tile_reader *reader, const tile *t, float *results) {
    const quantize_rows_params *p = reader->launch->params;
    const char *x = address_of(reader->launch, p->x, t->first);
    if (p->x.dtype != DT_INT32) {
        convert_elements(p->x.dtype, x, DT_FLOAT, results, t->count);
        return;
    }
    const bool has_integer_bias = p->dequant.bias.slot && p->dequant.bias.dtype == DT_INT32;
    const tile one_row = first_row_of(t);
    const float *scales = columns_as(DT_FLOAT, &reader->factors, &one_row);
    const float *bias =
        columns_as(has_integer_bias ? DT_INT32 : DT_FLOAT, &reader->addends, &one_row);
    const char *row_scales = address_of(reader->launch, p->dequant.row_scale, t->row);
    /* Rows that end inside a vector are read from a copy, which has room after it. */
    if (t->columns % LANES)
        x = memcpy(reader->buffers[2], x, 4 * (size_t)t->count);
    EACH_ROW_VECTOR(t) {
        prefetch_stream(x, 4 * at);
        float row_scale = 1;
        if (row_scales)
            memcpy(&row_scale, row_scales + 4 * row, sizeof row_scale);
        vu32 sums = (vu32)v_load(x + 4 * at);
        if (has_integer_bias)
            sums += (vu32)v_load(bias + column);
        const vf32 value = v_from_i32((vi32)sums) * v_load(scales + column) * row_scale;
        v_store(results + at, bias && !has_integer_bias ? value + v_load(bias + column) : value);
    }
}

/* A NaN stays. */
INLINE vf32 gated(gate_stage gate, vf32 a, vf32 b) {
    if (gate.kind == GATE_PLAIN)
        return v_swi_glu(a, b);
    b = v_clamp(b, -gate.limit, gate.limit);
    if (gate.kind == GATE_CLAMPED_OUTPUT)
        return v_min(v_splat(gate.limit), v_silu(a)) * b;
    a = v_min(v_splat(gate.limit), a);
    return a / one_plus_exp(a * -gate.alpha) * (b + gate.bias);
}

INLINE tile tile_of_x(const tile *t, int64_t length, int64_t row, int64_t column, int64_t columns) {
    return (tile){
        row * length + column, t->rows * columns, row, t->rows, column, columns, t->group};
}

static span read_swiglu(tile_reader *reader, const tile *t) {
    const quantize_rows_params *p = reader->launch->params;
    const gate_stage gate = p->gate;
    const int64_t length = gate.half_rows ? p->length : 2 * p->length;
    const bool is_together = gate.is_interleaved || (!gate.half_rows && t->columns == p->length);
    float *left = reader->buffers[0], *results = reader->buffers[1];
    float *right = left + (is_together ? t->columns : t->count + LANES);
    const int64_t skipped = gate.half_rows ? t->row / gate.half_rows * gate.half_rows : 0;
    const tile first = is_together ? tile_of_x(t, length, t->row, 2 * t->column, 2 * t->columns)
                                   : tile_of_x(t, length, t->row + skipped, t->column, t->columns);
    dequantize(reader, &first, left);
    if (!is_together) {
        const int64_t column = t->column + length - p->length;
        const tile second = tile_of_x(t, length, first.row + gate.half_rows, column, t->columns);
        dequantize(reader, &second, right);
    }
    const char *next = address_of(reader->launch, p->x, first.first + first.count);
    const int64_t size = bytes_of(p->x.dtype, 1);
    const float *gates = gate.activates_left ? left : right;
    const float *values = gate.activates_left ? right : left;
    const int64_t stride = first.columns;
    EACH_ROW_VECTOR(t) {
        const int64_t from = row * stride + column;
        prefetch_at(next, 2 * size * at);
        prefetch_at(next, 2 * size * at + 64);
        vf32 a = v_load(gates + from), b = v_load(values + from);
        if (gate.is_interleaved) {
            const vi32 low = (vi32)v_load(left + 2 * at),
                       high = (vi32)v_load(left + 2 * at + LANES);
            a = (vf32)alternate_lanes(low, high, 0);
            b = (vf32)alternate_lanes(low, high, 1);
        }
        v_store(results + at, gated(gate, a, b));
    }
    return (span){results, DT_FLOAT, t->count};
}

static void write_floats(const aclnn_launch *launch, stage_operand output, int64_t first,
                         const float *floats, int64_t count) {
    if (output.slot)
        convert_elements(DT_FLOAT, floats, output.dtype, address_of(launch, output, first), count);
}

/* Leaves x, or x + addend, in the first buffer. */
static void add_inputs(tile_reader *reader, int64_t first, int64_t count) {
    const quantize_rows_params *p = reader->launch->params;
    const span x = span_of(reader->launch, p->x, first, count);
    float *sums = reader->buffers[0];
    if (p->norm.addend.slot)
        add_spans(x, span_of(reader->launch, p->norm.addend, first, count), sums, ahead_of(x, 0));
    else
        convert_elements(x.dtype, x.data, DT_FLOAT, sums, count);
    for (int64_t i = 0; p->norm.rounds_sum && i < count; i += LANES)
        v_store(sums + i, round_to(x.dtype, v_load(sums + i)));
}

/* In the same order on every instruction set. There must be room to read after the floats. */
static float sum_of_squares(const float *floats, int64_t count) {
    float total = 0;
    if (count < STRANDS / 2) {
        for (int64_t i = 0; i < count; i++)
            total += floats[i] * floats[i];
        return total;
    }
    const int64_t whole = count & -STRANDS;
    strands squares = strands_of(0.0f);
    ADD_UP(squares, whole, floats_at(floats, at) * floats_at(floats, at));
    EACH_STRAND_VECTOR (k) {
        const vi32 inside = lane_numbers() + k * LANES < (int32_t)(count - whole);
        const vf32 value = (vf32)((vi32)floats_at(floats, whole + k * LANES) & inside);
        squares.v[k] += value * value;
    }
    return fold_strands(FOLD_SUM, squares);
}

/* Finds the rstd of the tile's rows, and leaves its own inputs added. */
static void measure_rows(tile_reader *reader, const tile *t) {
    const quantize_rows_params *p = reader->launch->params;
    float *rstd = reader->rstd;
    if (t->columns == p->length) {
        add_inputs(reader, t->first, t->count);
        for (int64_t row = 0; row < t->rows; row++)
            rstd[row] = sum_of_squares(reader->buffers[0] + row * p->length, p->length);
    } else {
        double total = 0;
        for (int64_t column = 0; column < p->length; column += LONGEST_PIECE) {
            const int64_t count = min_i64(LONGEST_PIECE, p->length - column);
            add_inputs(reader, t->row * p->length + column, count);
            total += sum_of_squares(reader->buffers[0], count);
        }
        rstd[0] = (float)total;
        add_inputs(reader, t->first, t->count);
    }
    for (int64_t row = 0; row < t->rows; row += LANES) {
        const vi32 inside = lane_numbers() < (int32_t)(t->rows - row);
        const vf32 mean = (vf32)((vi32)v_load(rstd + row) & inside) * (1.0f / (float)p->length);
        v_store(rstd + row, v_canonical_nans(1.0f / v_sqrt(mean + p->norm.epsilon)));
    }
    write_floats(reader->launch, p->norm.rstd, t->row, rstd, t->rows);
    reader->measured_row = t->row;
}

static span read_rms_norm(tile_reader *reader, const tile *t) {
    const aclnn_launch *launch = reader->launch;
    const quantize_rows_params *p = launch->params;
    if (reader->measured_row == t->row)
        add_inputs(reader, t->first, t->count);
    else
        measure_rows(reader, t);
    float *sums = reader->buffers[0], *normalized = reader->buffers[1];
    write_floats(launch, p->norm.sum, t->first, sums, t->count);
    const tile one_row = first_row_of(t);
    const float *gamma = columns_as(DT_FLOAT, &reader->factors, &one_row), *rstd = reader->rstd;
    const stage_operand other = p->norm.addend.slot ? p->norm.addend : p->x;
    const lookahead memory = ahead_of(span_of(launch, other, t->first, 0), t->count);
    const bool rounds = p->norm.rounds_products;
    EACH_ROW_VECTOR(t) {
        look_at(memory, at);
        const vf32 value = v_load(sums + at) * rstd[row], weight = v_load(gamma + column);
        v_store(normalized + at,
                rounds ? round_to_float16(round_to_float16(value) * weight) : value * weight);
    }
    write_floats(launch, p->norm.normalized, t->first, normalized, t->count);
    span results = {normalized, DT_FLOAT, t->count};
    if (p->norm.beta.slot)
        results = add_spans(results, columns_of(&reader->addends, t), sums, memory);
    if (!p->norm.rounds_result)
        return results;
    convert_elements(DT_FLOAT, results.data, p->x.dtype, reader->buffers[2], t->count);
    return (span){reader->buffers[2], p->x.dtype, t->count};
}

static span read_mx(tile_reader *reader, const tile *t) {
    const quantize_rows_params *p = reader->launch->params;
    const mx_stage mx = p->mx;
    const int64_t stride = 2 * ceil_div(p->length, 2 * MX_BLOCK);
    const uint8_t *codes =
        (uint8_t *)address_of(reader->launch, mx.scales, t->row * stride + t->column / MX_BLOCK);
    float *elements = reader->buffers[0], *results = reader->buffers[1];
    dequantize(reader, t, elements);
    const float largest = largest_of(mx.saturated_dtype);
    EACH_ROW_VECTOR(t) {
        const vf32 scale = decode_e8m0(v_splat_i32(codes[row * stride + column / MX_BLOCK]));
        vf32 value = v_load(elements + at) * scale;
        if (mx.saturated_dtype != DT_FLOAT)
            value = v_clamp(v_zero_nans(value), -largest, largest);
        v_store(results + at,
                mx.drops_sign_of_zero ? round_to(mx.saturated_dtype, value) + 0.0f : value);
    }
    return (span){results, DT_FLOAT, t->count};
}

span read_tile(tile_reader *reader, const tile *t, lookahead *memory) {
    const quantize_rows_params *p = reader->launch->params;
    const span x = span_of(reader->launch, p->x, t->first, t->count);
    if (p->source == FROM_X || p->source == FROM_RMS_NORM) {
        *memory = ahead_of(x, t->columns == p->length ? t->count : 0);
        return p->source == FROM_X ? x : read_rms_norm(reader, t);
    }
    *memory = nothing_after(x);
    if (p->source == FROM_SWIGLU)
        return read_swiglu(reader, t);
    if (p->source == FROM_MX)
        return read_mx(reader, t);
    dequantize(reader, t, reader->buffers[0]);
    return (span){reader->buffers[0], DT_FLOAT, t->count};
}
