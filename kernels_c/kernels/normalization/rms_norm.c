/* RmsNorm and AddRmsNorm: x, an optional addend and gamma; then y, and rstd and the sum if wanted.
 */
#include "rms_rows.h"

static void rms_norm_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const rms_norm_params *p = launch->params;
    void *const *operands = launch->operands;
    cursor c = cursor_over(p->shape, scratch, RMS_BUFFERS + 1);
    rms_rows rows = rms_rows_of(&c, p, operands[0], operands[1], operands[2]);
    const line_tensor y = tensor_of(&c, p->dtype, operands[3], take_buffer(&c));
    const line_tensor sum = tensor_of(&c, p->dtype, p->has_sum ? operands[4] : NULL, NULL);
    for (int64_t bundle = begin; bundle < end; bundle++) {
        move_to_bundle(&c, bundle);
        const strands rstd = measure_rms(&c, &rows);
        EACH_PIECE (&c) {
            const void *values = read_rms_input(&c, &rows);
            /* Not in the first pass: the sum may replace an input that is read again. And before
             * y: a host that has no use for the sum may give both the same memory. */
            if (p->has_sum)
                scatter_piece(&c, &sum, values);
            normalize_by_rms(&c, &rows, values, rstd, room_for_piece(&c, &y));
            write_piece(&c, &y);
        }
        if (p->has_rstd)
            write_for_lines(&c, rstd, DT_FLOAT, operands[4 + p->has_sum]);
    }
}

KERNEL(rms_norm) {
    return for_all_bundles(launch, ((const rms_norm_params *)launch->params)->shape, rms_norm_task);
}
