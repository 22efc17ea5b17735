/* Every quantized matmul but INT8 times INT8 with plain scales, on the float GEMM. No operand is
 * ever decoded whole. */
#include "coded/along_k.h"
#include "coded/folds.h"
#include "coded/in_order.h"

/* float32 holds every partial sum of this many products of 4-bit integers. */
enum { LONGEST_EXACT_SUM = 1 << 18 };

static const char *input_of(const aclnn_launch *launch, int index, int64_t batch) {
    const coded_matmul_params *p = launch->params;
    return batch_input(launch, index, p->batch, p->batch_strides, batch);
}

static coded_matrix x1_of(const aclnn_launch *launch, int64_t batch, bool with_numbers) {
    const coded_matmul_params *p = launch->params;
    return (coded_matrix){&p->x1, input_of(launch, QUANT_X1, batch),
                          with_numbers ? input_of(launch, CODED_X1_SCALES, batch) : NULL, NULL};
}

static coded_matrix x2_of(const aclnn_launch *launch, int64_t batch, bool with_numbers) {
    const coded_matmul_params *p = launch->params;
    return (coded_matrix){&p->x2, input_of(launch, QUANT_X2, batch),
                          with_numbers ? input_of(launch, CODED_X2_SCALES, batch) : NULL,
                          with_numbers ? input_of(launch, CODED_X2_OFFSETS, batch) : NULL};
}

static bool scales_elements(const aclnn_launch *launch) {
    return ((const coded_matmul_params *)launch->params)->summation < SUM_BLOCKS;
}

/* Whether the GEMM must stop after each group. Else `finish` folds the only one, if it must. */
static bool has_folds(const coded_matmul_params *p) {
    if (p->summation == SUM_INTEGERS)
        return p->k > LONGEST_EXACT_SUM;
    return p->summation >= SUM_BLOCKS && p->x2.group <= GEMM_DEPTH;
}

/* Each row of bytes becomes two: its upper halves, and its lower halves less 8. */
static void read_nibbles(const coded_matrix *x1, gemm_span rows, gemm_span depth, float *target,
                         int64_t pitch) {
    coded_read(x1, (gemm_span){rows.start / 2, rows.count / 2}, depth, target, 2 * pitch);
    for (int64_t r = 0; r < rows.count; r += 2)
        for (int64_t d = 0; d < depth.count; d += LANES) {
            const vf32 bytes = v_load(target + r * pitch + d), upper = v_floor(bytes * 0x1p-4f);
            v_store(target + r * pitch + d, upper);
            v_store(target + (r + 1) * pitch + d, bytes - upper * 16 - 8);
        }
}

static gemm_matrix locate_left(const void *launch, int64_t batch) {
    const coded_matrix x1 = x1_of(launch, batch, false);
    return (gemm_matrix){x1.codes, x1.layout->codes};
}

static void read_left(const void *launch, int64_t batch, gemm_span rows, gemm_span depth,
                      float *target, int64_t pitch) {
    const coded_matmul_params *p = ((const aclnn_launch *)launch)->params;
    const coded_matrix x1 = x1_of(launch, batch, scales_elements(launch));
    if (bytes_of(p->x1.codes.dtype, 1) == 2)
        gemm_read(&(gemm_matrix){x1.codes, p->x1.codes}, rows, depth, target, pitch);
    else if (p->summation == SUM_NIBBLES)
        read_nibbles(&x1, rows, depth, target, pitch);
    else
        coded_read(&x1, rows, depth, target, pitch);
}

static void pack_right(const void *launch, int64_t batch, gemm_span depth, gemm_span columns,
                       float *panels) {
    const coded_matrix x2 = x2_of(launch, batch, scales_elements(launch));
    coded_pack(&x2, depth, columns, panels);
}

static void add_few_rows(const void *launch, int64_t batch, gemm_few_rows *step) {
    const coded_matrix x2 = x2_of(launch, batch, scales_elements(launch));
    few_rows_room *room = (few_rows_room *)step->spare;
    if (is_dense_along_k(&x2) && !step->in_order)
        add_along_k(&x2, step, room);
    else
        add_in_order(&x2, step, room);
}

static void fold(const void *launch, int64_t batch, const gemm_fold *group) {
    const coded_matmul_params *p = ((const aclnn_launch *)launch)->params;
    const coded_matrix x1 = x1_of(launch, batch, true), x2 = x2_of(launch, batch, true);
    fold_group(p->summation, &x1, &x2, group);
}

static void finish(const void *context, int64_t batch, gemm_span rows, gemm_span columns,
                   float *sums, int64_t pitch) {
    const aclnn_launch *launch = context;
    const coded_matmul_params *p = launch->params;
    if (p->summation >= SUM_INTEGERS && !has_folds(p))
        fold(launch, batch, &(gemm_fold){rows, {0, p->k}, columns, NULL, 0, sums, sums, pitch});
    if (p->summation == SUM_NIBBLES) {
        rows = (gemm_span){rows.start / 2, rows.count / 2};
        for (float *upper = sums; upper < sums + rows.count * 2 * pitch; upper += 2 * pitch)
            for (int64_t c = 0; c < columns.count; c += LANES)
                v_store(upper + c, v_load(upper + c) * 16 + v_load(upper + pitch + c));
        pitch *= 2;
    }
    const quant_result result = {
        .params = &p->epilogue,
        .scale = input_of(launch, QUANT_SCALE, batch),
        .bias = input_of(launch, QUANT_BIAS, batch),
        .row_scale = input_of(launch, QUANT_ROW_SCALE, batch),
        .y = (char *)launch->operands[CODED_INPUTS] +
             bytes_of(p->epilogue.y_dtype, batch * p->m * p->n),
        .n = p->n,
    };
    const quant_sums finished = {.data = sums,
                                 .row_pitch = 4 * pitch,
                                 .panel_pitch = 4 * BLOCK,
                                 .are_integers = p->summation == SUM_INTEGERS};
    quant_store(&result, rows, columns, &finished);
}

KERNEL(coded_matmul) {
    const coded_matmul_params *p = launch->params;
    gemm_job job = {
        .batches = 1,
        .m = p->summation == SUM_NIBBLES ? 2 * p->m : p->m,
        .k = p->k,
        .n = p->n,
        .in_order = p->summation == SUM_IN_ORDER,
        .has_exact_products = p->summation == SUM_IN_ORDER,
        .context = launch,
        .read_left = read_left,
        .pack_right = pack_right,
        .add_few_rows = has_folds(p) ? NULL : add_few_rows,
        .finish = finish,
        .locate_left = p->summation == SUM_NIBBLES ? NULL : locate_left,
        .fold = has_folds(p) ? fold : NULL,
        .fold_depth = min_i64(p->x2.group, GEMM_DEPTH),
    };
    for (int axis = 0; axis < GEMM_BATCH_RANK; axis++)
        job.batches *= p->batch[axis];
    gemm_run(launch, &job);
    return NULL;
}
