/* Turns a patch's sums into the result: bias, scales, rounding and the store. */
#ifndef ACLNN_GEMM_EPILOGUE_H
#define ACLNN_GEMM_EPILOGUE_H

#include "kernels/matmul/params/quant_matmul.h"
#include "patch.h"

/* The aclDataType of a scale word: a 19-bit float, a 9-bit offset and a bit for "signed". */
enum { DT_SCALE_WORD = 10 };

/* Each operand of one matrix of the batch, and where the patch starts in it. */
typedef struct {
    const quant_matmul_params *params;
    const char *scale, *bias, *row_scale;
    char *y;
    int64_t first_row, first_column;
} epilogue;

/* What each column brings. An absent bias is -0, whose addition changes nothing. */
typedef struct {
    uint32_t integer_bias[MAX_PATCH_COLUMNS];
    float scale[MAX_PATCH_COLUMNS], bias[MAX_PATCH_COLUMNS];
    float offset[MAX_PATCH_COLUMNS], lowest[MAX_PATCH_COLUMNS];
} column_tables;

INLINE float top_19_bits(uint32_t bits) {
    return ((vf32)v_splat_i32((int32_t)(bits & 0xFFFFE000)))[0];
}

INLINE float row_scale_of(const epilogue *e, int64_t row) {
    float scale = 1.0f;
    if (e->row_scale)
        memcpy(&scale, e->row_scale + row % e->params->row_scale_count * 4, sizeof scale);
    return scale;
}

static void load_scales(const epilogue *e, int64_t columns, column_tables *t) {
    const quant_matmul_params *p = e->params;
    const int64_t first = p->scale_count == 1 ? 0 : e->first_column;
    const int64_t count = p->scale_count == 1 ? 1 : columns;
    if (p->scale_dtype != DT_SCALE_WORD) {
        load_floats(p->scale_dtype, e->scale, first, count, t->scale);
        if (p->scale_order == SCALE_MERGED)
            t->scale[0] = top_19_bits(((vu32)v_splat(t->scale[0] * row_scale_of(e, 0)))[0]);
        for (int64_t i = count; i < columns; i++)
            t->scale[i] = t->scale[0];
        return;
    }
    for (int64_t i = 0; i < columns; i++) {
        uint64_t word;
        memcpy(&word, e->scale + (first + (count > 1 ? i : 0)) * 8, sizeof word);
        t->scale[i] = top_19_bits((uint32_t)word);
        t->offset[i] = (float)((int32_t)((word >> 37 & 0x1FF) ^ 0x100) - 0x100);
        t->lowest[i] = word >> 46 & 1 ? -128.0f : 0.0f;
    }
}

static void load_biases(const epilogue *e, int64_t columns, column_tables *t) {
    const int dtype = e->params->bias_dtype;
    for (int64_t i = 0; i < ceil_div(columns, BLOCK) * BLOCK; i += LANES) {
        v_store(t->integer_bias + i, v_splat(0));
        v_store(t->bias + i, v_splat(-0.0f));
    }
    if (e->bias && dtype == DT_INT32)
        memcpy(t->integer_bias, e->bias + 4 * e->first_column, (size_t)(4 * columns));
    if (e->bias && dtype != DT_INT32)
        load_floats(dtype, e->bias, e->first_column, columns, t->bias);
}

INLINE vf32 clamp(vf32 value, vf32 lowest, vf32 highest) {
    return v_min(v_max(v_zero_nans(value), lowest), highest);
}

/* The result for the LANES columns from i, ready for store_block unless y is int32. */
INLINE vf32 dequantize(int y_dtype, const quant_matmul_params *p, const column_tables *t, int64_t i,
                       vi32 sums, vi32 row_excess, vf32 row_scale) {
    vi32 exact =
        wrapping_add(wrapping_subtract(sums, row_excess), (vi32)v_load(t->integer_bias + i));
    if (y_dtype == DT_INT32)
        return (vf32)exact;
    vf32 y = p->x1_dtype == DT_INT8 ? v_from_i32(exact) : (vf32)sums;
    vf32 scale = v_load(t->scale + i), bias = v_load(t->bias + i);
    if (y_dtype == DT_UINT8) {
        /* The chip rounds to 9 bits before it adds the offset. */
        vf32 lowest = v_load(t->lowest + i);
        y = v_rint(clamp(y * scale, v_splat(-256), v_splat(255))) + v_load(t->offset + i);
        return v_from_i32(v_rint_i32(clamp(y, lowest, lowest + 255)) & 0xFF);
    }
    if (p->scale_dtype == DT_SCALE_WORD)
        y = (y + bias) * scale;
    else if (p->scale_order == SCALE_ROW_FIRST)
        y = y * row_scale * scale + bias;
    else
        y = y * scale * row_scale + bias;
    vf32 largest = v_splat(largest_of(y_dtype));
    return p->saturate ? clamp(y, -largest, largest) : y;
}

INLINE void store_rows(int y_dtype, const epilogue *e, const patch *area, const patch_sums *in,
                       const column_tables *t) {
    const quant_matmul_params p = *e->params;
    const int64_t columns = area->columns, pitch = area->pitch;
    for (int64_t row = 0; row < area->rows; row++) {
        char *y = e->y + bytes_of(y_dtype, (e->first_row + row) * p.n + e->first_column);
        const vi32 *sums = in->sums + 4 * row;
        vi32 excess = v_splat_i32((int32_t)in->row_excess[row]);
        vf32 row_scale =
            v_splat(p.scale_order == SCALE_MERGED ? 1.0f : row_scale_of(e, e->first_row + row));
        for (int64_t i = 0; i < columns; i += BLOCK, sums += pitch) {
            block values;
            EACH_VECTOR (j)
                values.v[j] = dequantize(y_dtype, &p, t, i + j * LANES,
                                         load_in_column_order(sums, j), excess, row_scale);
            tail rest;
            bool whole = i + BLOCK <= columns;
            char *target = whole ? y + bytes_of(y_dtype, i) : rest.bytes;
            if (y_dtype == DT_INT32) {
                EACH_VECTOR (j)
                    v_store(target + j * BLOCK, values.v[j]);
            } else {
                store_block(y_dtype, target, 0, values);
            }
            if (!whole)
                write_tail(y_dtype, y, i, columns - i, &rest);
        }
    }
}

static void store_patch(const epilogue *e, const patch *area, const patch_sums *in,
                        column_tables *t) {
    load_biases(e, area->columns, t);
    if (e->params->y_dtype != DT_INT32)
        load_scales(e, area->columns, t);
    switch (e->params->y_dtype) {
    case DT_INT32:
        store_rows(DT_INT32, e, area, in, t);
        break;
    case DT_FLOAT:
        store_rows(DT_FLOAT, e, area, in, t);
        break;
    case DT_FLOAT16:
        store_rows(DT_FLOAT16, e, area, in, t);
        break;
    case DT_BF16:
        store_rows(DT_BF16, e, area, in, t);
        break;
    default: /* Each column's scale word says whether its bytes are signed. */
        store_rows(DT_UINT8, e, area, in, t);
    }
}

#endif
