/* The float GEMM's epilogue: the bias, and the roundings. */
#include "float/reading.h"

enum { MOST = 256 };

/* `bias` moves on by `bias_step` for each column: 1, or 0 for a block that serves them all. */
INLINE void store_row(int dtype, int rounding, const float *sums, const float *bias,
                      int64_t bias_step, int64_t count, char *y) {
    for (int64_t c = 0; c < count; c += BLOCK) {
        block values = load_block(DT_FLOAT, sums, c);
        if (bias)
            EACH_VECTOR (k)
                values.v[k] += v_load(bias + c * bias_step + k * LANES);
        if (rounding == GEMM_TO_FLOAT16 && dtype != DT_FLOAT16)
            EACH_VECTOR (k)
                values.v[k] = round_to_float16(values.v[k]);
        if (rounding == GEMM_TO_BFLOAT16 && dtype != DT_BF16)
            EACH_VECTOR (k)
                values.v[k] = round_to_bfloat16(values.v[k]);
        tail rest;
        const bool whole = c + BLOCK <= count;
        store_block(dtype, whole ? y + bytes_of(dtype, c) : rest.bytes, 0, values);
        if (!whole)
            write_tail(dtype, y, c, count - c, &rest);
    }
}

void gemm_store(const gemm_result *result, gemm_span rows, gemm_span columns, const float *sums,
                int64_t pitch) {
    float bias_row[MOST + BLOCK];
    const float *bias = result->bias.data ? bias_row : NULL;
    const gemm_layout *bias_layout = &result->bias.layout;
    const int64_t bias_step = bias_layout->column_stride != 0;
    for (int64_t c = 0; c < columns.count; c += MOST) {
        const gemm_span some = part_of(columns, c, MOST);
        for (int64_t r = 0; r < rows.count; r++) {
            if (bias && (!r || bias_layout->row_stride)) {
                const gemm_span wanted = bias_step ? some : (gemm_span){0, BLOCK};
                gemm_read(&result->bias, part_of(rows, r, 1), wanted, bias_row, 0);
                memset(bias_row + wanted.count, 0, BLOCK * sizeof *bias_row);
            }
            const float *row = sums + r * pitch + c;
            const int64_t first = (rows.start + r) * result->row_stride + some.start;
            char *y = (char *)result->data + bytes_of(result->dtype, first);
            if (result->dtype == DT_FLOAT)
                store_row(DT_FLOAT, result->rounding, row, bias, bias_step, some.count, y);
            else if (result->dtype == DT_FLOAT16)
                store_row(DT_FLOAT16, result->rounding, row, bias, bias_step, some.count, y);
            else
                store_row(DT_BF16, result->rounding, row, bias, bias_step, some.count, y);
        }
    }
}
