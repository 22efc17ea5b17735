/* An output whose shape depends on the data: a kernel finds one extent, and phase 2 waits for it.
 */
#include "internal.h"
#include "kernels/report.h"

static _Thread_local int64_t found;

void kernel_found_extent(int64_t extent) {
    found = extent;
}

int64_t *awaited_extent(void) {
    found = FOUND_EXTENT;
    return &found;
}

const aclnn_rewrite *aclnn_rt_late_rewrite(const aclnn_plan *plan) {
    for (int i = 0; i < plan->rewrite_count; i++)
        for (int axis = 0; axis < plan->rewrites[i].rank; axis++)
            if (plan->rewrites[i].shape[axis] == FOUND_EXTENT)
                return &plan->rewrites[i];
    return NULL;
}

bool aclnn_rt_complete_rewrite(aclnn_rewrite *rewrite) {
    int64_t stride = 1;
    for (int axis = rewrite->rank - 1; axis >= 0; stride *= rewrite->shape[axis--]) {
        if (rewrite->shape[axis] == FOUND_EXTENT)
            rewrite->shape[axis] = rewrite->storage_shape[axis] = found;
        rewrite->strides[axis] = stride;
    }
    return found != FOUND_EXTENT;
}
