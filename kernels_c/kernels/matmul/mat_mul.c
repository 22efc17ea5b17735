/* MatMul and BatchMatMul: the float GEMM on tensors as they lie. */
#include "gemm.h"

static gemm_matrix matrix_of(const aclnn_launch *launch, int operand, int64_t batch) {
    const mat_mul_params *p = launch->params;
    const gemm_layout *layout = operand ? &p->right : &p->left;
    const int64_t *strides = operand ? p->right_strides : p->left_strides;
    int64_t offset = 0;
    for (int axis = GEMM_BATCH_RANK - 1; batch; batch /= p->batch[axis--])
        offset += batch % p->batch[axis] * strides[axis];
    const char *first = launch->operands[operand];
    return (gemm_matrix){first + bytes_of(layout->dtype, offset), *layout};
}

static gemm_matrix locate_left(const void *launch, int64_t batch) {
    return matrix_of(launch, 0, batch);
}

static void read_left(const void *launch, int64_t batch, gemm_span rows, gemm_span depth,
                      float *target, int64_t pitch) {
    const gemm_matrix left = matrix_of(launch, 0, batch);
    gemm_read(&left, rows, depth, target, pitch);
}

static void pack_right(const void *launch, int64_t batch, gemm_span depth, gemm_span columns,
                       float *panels) {
    const gemm_matrix right = matrix_of(launch, 1, batch);
    gemm_pack(&right, depth, columns, panels);
}

static void add_few_rows(const void *launch, int64_t batch, gemm_few_rows *step) {
    const gemm_matrix right = matrix_of(launch, 1, batch);
    gemm_add_few_rows(&right, step);
}

static void finish(const void *context, int64_t batch, gemm_span rows, gemm_span columns,
                   float *sums, int64_t pitch) {
    const aclnn_launch *launch = context;
    const mat_mul_params *p = launch->params;
    char *y = (char *)launch->operands[3] + bytes_of(p->y_dtype, batch * p->m * p->n);
    const gemm_result result = {y, p->n, p->y_dtype, p->y_rounding, {launch->operands[2], p->bias}};
    gemm_store(&result, rows, columns, sums, pitch);
}

KERNEL(mat_mul) {
    const mat_mul_params *p = launch->params;
    gemm_job job = {.batches = 1,
                    .m = p->m,
                    .k = p->k,
                    .n = p->n,
                    .in_order = p->in_order,
                    .context = launch,
                    .read_left = read_left,
                    .pack_right = pack_right,
                    .add_few_rows = add_few_rows,
                    .finish = finish,
                    .locate_left = locate_left,
                    .has_exact_products =
                        p->left.dtype == DT_FLOAT16 && p->right.dtype == DT_FLOAT16};
    for (int axis = 0; axis < GEMM_BATCH_RANK; axis++)
        job.batches *= p->batch[axis];
    gemm_run(launch, &job);
    return NULL;
}
