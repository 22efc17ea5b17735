/* What a kernel sees of the runtime. A kernel built outside the package needs only this header:
 * the runtime reaches it through pointers, so there is nothing to link. */
#ifndef ACLNN_KERNEL_H
#define ACLNN_KERNEL_H

#include <stdint.h>

enum { ACLNN_SCRATCH_BYTES = 2097152 };

/* Works on items [begin, end). `scratch` is this thread's own ACLNN_SCRATCH_BYTES, page-aligned. */
typedef void (*aclnn_task_fn)(const void *job, int64_t begin, int64_t end, void *scratch);

typedef struct aclnn_launch {
    const void *params;
    /* Each tensor's first element: inputs (NULL if absent), outputs, scratch tensors. An output
     * never overlaps an input. No alignment is promised. */
    void *const *operands;
    /* The most threads that parallel_for will use. The bytes of a result must not depend on it. */
    int threads;
    /* Covers [0, count) with ranges that start at multiples of `grain`, and waits for them. Give a
     * grain worth about 10 microseconds: up to one grain stays on this thread. Do not nest. */
    void (*parallel_for)(int64_t count, int64_t grain, aclnn_task_fn task, const void *job);
} aclnn_launch;

/* Returns NULL, or a static text that names a fault in the tensors' data. */
typedef const char *(*aclnn_kernel_fn)(const aclnn_launch *launch);

#endif
