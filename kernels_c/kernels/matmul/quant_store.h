/* The quantized matmuls' epilogue: bias, scales, rounding and the store. */
#ifndef ACLNN_QUANT_STORE_H
#define ACLNN_QUANT_STORE_H

#include "gemm.h"
#include "kernels/matmul/params/quant_matmul.h"

#define quant_store FOR_THIS_ISA(quant_store)

/* The aclDataType of a scale word: a 19-bit float, a 9-bit offset and a bit for "signed". */
enum { DT_SCALE_WORD = DT_UINT64 };

INLINE float top_19_bits(uint32_t bits) {
    return ((vf32)v_splat_i32((int32_t)(bits & 0xFFFFE000)))[0];
}

/* The operands of one matrix of the batch. */
typedef struct {
    const quant_epilogue *params;
    const char *scale, *bias, *row_scale;
    char *y;
    int64_t n;
} quant_result;

/* Sums in panels of BLOCK columns, the last of which is whole too. Pitches count bytes. */
typedef struct {
    const void *data;
    int64_t row_pitch, panel_pitch;
    bool are_integers;
    bool interleaved;           /* as shuffle.h leaves them */
    const uint32_t *row_excess; /* to subtract from each row's integers, or NULL */
} quant_sums;

void quant_store(const quant_result *result, gemm_span rows, gemm_span columns,
                 const quant_sums *sums);

/* Where input `index` starts for one matrix of the batch; NULL stays NULL. */
INLINE const char *batch_input(const aclnn_launch *launch, int index, const int64_t batch[],
                               const int64_t strides[][GEMM_BATCH_RANK], int64_t matrix) {
    const char *data = launch->operands[index];
    for (int axis = GEMM_BATCH_RANK - 1; data && matrix; matrix /= batch[axis--])
        data += matrix % batch[axis] * strides[index][axis];
    return data;
}

#endif
