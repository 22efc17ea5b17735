#include "quant_store.h"
#include "shuffle.h"

enum { MOST = 512 };

/* What each column brings. An absent bias is -0, whose addition changes nothing. */
typedef struct {
    uint32_t integer_bias[MOST];
    float scale[MOST], bias[MOST], offset[MOST], lowest[MOST];
} column_tables;

INLINE float row_scale_of(const quant_result *e, int64_t row) {
    float scale = 1.0f;
    const int64_t count = e->params->row_scale_count;
    if (e->row_scale)
        memcpy(&scale, e->row_scale + (row < count ? row : row % count) * 4, sizeof scale);
    return scale;
}

static void load_scales(const quant_result *e, gemm_span columns, column_tables *t) {
    const quant_epilogue *p = e->params;
    const bool is_one = p->scale_count == 1;
    if (p->scale_dtype != DT_SCALE_WORD) {
        load_floats(p->scale_dtype, e->scale, is_one ? 0 : columns.start,
                    is_one ? 1 : columns.count, t->scale);
        if (p->scale_order == SCALE_MERGED)
            t->scale[0] = top_19_bits(((vu32)v_splat(t->scale[0] * row_scale_of(e, 0)))[0]);
        for (int64_t i = 0; is_one && i < columns.count; i += LANES)
            v_store(t->scale + i, v_splat(t->scale[0]));
        return;
    }
    for (int64_t i = 0; i < columns.count; i++) {
        uint64_t word;
        memcpy(&word, e->scale + (is_one ? 0 : columns.start + i) * 8, sizeof word);
        t->scale[i] = top_19_bits((uint32_t)word);
        t->offset[i] = (float)((int32_t)((word >> 37 & 0x1FF) ^ 0x100) - 0x100);
        t->lowest[i] = word >> 46 & 1 ? -128.0f : 0.0f;
    }
    for (int64_t i = 0; p->scale_order == SCALE_AS_FLOAT16 && i < columns.count; i += LANES)
        v_store(t->scale + i, round_to_float16(v_load(t->scale + i)));
}

static void load_tables(const quant_result *e, gemm_span columns, column_tables *t) {
    const int dtype = e->params->bias_dtype;
    for (int64_t i = 0; i < ceil_div(columns.count, BLOCK) * BLOCK; i += LANES) {
        v_store(t->integer_bias + i, v_splat(0));
        v_store(t->bias + i, v_splat(-0.0f));
        v_store(t->scale + i, v_splat(1));
    }
    if (e->bias && dtype == DT_INT32)
        memcpy(t->integer_bias, e->bias + 4 * columns.start, (size_t)(4 * columns.count));
    if (e->bias && dtype != DT_INT32)
        load_floats(dtype, e->bias, columns.start, columns.count, t->bias);
    if (e->scale && e->params->y_dtype != DT_INT32)
        load_scales(e, columns, t);
}

INLINE vf32 clamp(vf32 value, vf32 lowest, vf32 highest) {
    return v_min(v_max(v_zero_nans(value), lowest), highest);
}

/* The result for the LANES columns from i, ready for store_block. */
INLINE vf32 dequantize(int y_dtype, const quant_epilogue *p, const column_tables *t, int64_t i,
                       vf32 y, vf32 row_scale) {
    const vf32 scale = v_load(t->scale + i), bias = v_load(t->bias + i);
    if (y_dtype == DT_UINT8) {
        /* The chip rounds to 9 bits before it adds the offset. */
        const vf32 lowest = v_load(t->lowest + i);
        y = v_rint(clamp((y + bias) * scale, v_splat(-256), v_splat(255))) + v_load(t->offset + i);
        return v_from_i32(v_rint_i32(clamp(y, lowest, lowest + 255)) & 0xFF);
    }
    if (p->scale_order == SCALE_AFTER_BIAS)
        y = (y + bias) * scale * row_scale;
    else if (p->scale_order == SCALE_ROW_FIRST)
        y = y * row_scale * scale + bias;
    else
        y = y * scale * row_scale + bias;
    const vf32 largest = v_splat(largest_of(y_dtype));
    return p->saturate ? clamp(y, -largest, largest) : y;
}

INLINE void store_rows(int y_dtype, const quant_result *e, gemm_span rows, gemm_span columns,
                       quant_sums in, const column_tables *t) {
    const quant_epilogue p = *e->params;
    for (int64_t row = 0; row < rows.count; row++) {
        char *y = e->y + bytes_of(y_dtype, (rows.start + row) * e->n + columns.start);
        const uint32_t excess = in.row_excess ? in.row_excess[row] : 0;
        const vf32 row_scale =
            v_splat(p.scale_order == SCALE_MERGED ? 1.0f : row_scale_of(e, rows.start + row));
        for (int64_t i = 0, at = row * in.row_pitch; i < columns.count;
             i += BLOCK, at += in.panel_pitch) {
            const char *panel = (const char *)in.data + at;
            block values;
            EACH_VECTOR (j) {
                const vf32 sum = in.interleaved ? (vf32)load_in_column_order(panel, j)
                                                : v_load(panel + j * BLOCK);
                const vu32 exact =
                    (vu32)sum - excess + (vu32)v_load(t->integer_bias + i + j * LANES);
                const vf32 real = in.are_integers ? v_from_i32((vi32)exact) : sum;
                values.v[j] = y_dtype == DT_INT32
                                  ? (vf32)exact
                                  : dequantize(y_dtype, &p, t, i + j * LANES, real, row_scale);
            }
            tail rest;
            const bool whole = i + BLOCK <= columns.count;
            char *target = whole ? y + bytes_of(y_dtype, i) : rest.bytes;
            if (y_dtype == DT_INT32) {
                EACH_VECTOR (j)
                    v_store(target + j * BLOCK, values.v[j]);
            } else {
                store_block(y_dtype, target, 0, values);
            }
            if (!whole)
                write_tail(y_dtype, y, i, columns.count - i, &rest);
        }
    }
}

void quant_store(const quant_result *result, gemm_span rows, gemm_span columns,
                 const quant_sums *sums) {
    _Alignas(64) column_tables tables;
    for (int64_t c = 0; c < columns.count; c += MOST) {
        const gemm_span some = {columns.start + c, min_i64(MOST, columns.count - c)};
        quant_sums in = *sums;
        in.data = (const char *)in.data + c / BLOCK * in.panel_pitch;
        load_tables(result, some, &tables);
        switch (result->params->y_dtype) {
        case DT_INT32:
            store_rows(DT_INT32, result, rows, some, in, &tables);
            break;
        case DT_FLOAT:
            store_rows(DT_FLOAT, result, rows, some, in, &tables);
            break;
        case DT_FLOAT16:
            store_rows(DT_FLOAT16, result, rows, some, in, &tables);
            break;
        case DT_BF16:
            store_rows(DT_BF16, result, rows, some, in, &tables);
            break;
        default: /* Each column's scale word says whether its bytes are signed. */
            store_rows(DT_UINT8, result, rows, some, in, &tables);
        }
    }
}
