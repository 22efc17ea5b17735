/* Gives the coordinates, or the elements, where a mask is true. Chunks are counted first, so that
 * each thread knows where its results go. */
#include <inttypes.h>

#include "kernels/report.h"
#include "params/compaction.h"
#include "selection.h"

enum { MASK, ELEMENTS, RESULTS, COUNT, CHUNK_STARTS };

static int64_t count_true(const uint8_t *mask, int64_t length) {
    int64_t total = 0, i = 0;
    while (i + BLOCK <= length) {
        vu8 counts = {0};
        for (int step = 0; step < UINT8_MAX && i + BLOCK <= length; step++, i += BLOCK)
            counts -= (vu8)((vu8)v_load(mask + i) != 0);
        for (int lane = 0; lane < BLOCK; lane++)
            total += counts[lane];
    }
    for (; i < length; i++)
        total += mask[i] != 0;
    return total;
}

static void count_task(const void *context, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = context;
    for (int64_t at = begin; at < end; at += COMPACTION_CHUNK) {
        const int64_t length = min_i64(COMPACTION_CHUNK, end - at);
        store_i64(launch->operands[CHUNK_STARTS], at / COMPACTION_CHUNK,
                  count_true((uint8_t *)launch->operands[MASK] + at, length));
    }
}

/* Without a branch on each element, which a random mask would mispredict. */
static int64_t find_true(const uint8_t *mask, int64_t begin, int64_t end, int64_t *positions) {
    int64_t found = 0;
    for (int64_t i = begin; i < end;) {
        if (i + 8 <= end && !load_i64(mask + i, 0)) {
            i += 8;
            continue;
        }
        for (const int64_t stop = min_i64(i + 32, end); i < stop; i++) {
            positions[found] = i;
            found += mask[i] != 0;
        }
    }
    return found;
}

static void store_coordinates(const aclnn_launch *launch, const int64_t *positions, int64_t count,
                              int64_t first) {
    const compaction_params *p = launch->params;
    const int last = p->rank - 1;
    const int64_t width = p->shape[last], pitch = p->transposes ? 1 : p->rank;
    const int64_t axis_pitch = p->transposes ? load_i64(launch->operands[COUNT], 0) : 1;
    void *results = launch->operands[RESULTS];
    int64_t outer[SELECTION_MAX_RANK] = {0}, row_start = 0;
    for (int64_t i = 0; i < count; i++) {
        if (positions[i] - row_start >= width) {
            int64_t rows = (positions[i] - row_start) / width;
            row_start += rows * width;
            for (int axis = last - 1; axis >= 0; axis--) {
                if ((outer[axis] += rows) < p->shape[axis])
                    break;
                rows = outer[axis] / p->shape[axis];
                outer[axis] %= p->shape[axis];
            }
        }
        for (int axis = 0; axis < last; axis++)
            store_i64(results, (first + i) * pitch + axis * axis_pitch, outer[axis]);
        store_i64(results, (first + i) * pitch + last * axis_pitch, positions[i] - row_start);
    }
}

static void store_elements(const aclnn_launch *launch, int64_t *positions, int64_t count,
                           int64_t first) {
    const int64_t size = ((const compaction_params *)launch->params)->element_size;
    int64_t targets[BATCH];
    for (int64_t i = 0; i < count; i++) {
        positions[i] *= size;
        targets[i] = (first + i) * size;
    }
    copy_runs((runs){launch->operands[RESULTS], targets, size},
              (runs){launch->operands[ELEMENTS], positions, size}, count, 1, size);
}

static void store_task(const void *context, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = context;
    int64_t stored = load_i64(launch->operands[CHUNK_STARTS], begin / COMPACTION_CHUNK);
    const int64_t total = load_i64(launch->operands[COUNT], 0);
    for (int64_t at = begin, positions[BATCH]; at < end; at += BATCH) {
        int64_t count = find_true(launch->operands[MASK], at, min_i64(at + BATCH, end), positions);
        /* A host that changes the mask meanwhile must not make us overrun the output. */
        count = min_i64(count, total - stored);
        if (launch->operands[ELEMENTS])
            store_elements(launch, positions, count, stored);
        else
            store_coordinates(launch, positions, count, stored);
        stored += count;
    }
}

KERNEL(compact) {
    const compaction_params *p = launch->params;
    launch->parallel_for(p->count, 8 * COMPACTION_CHUNK, count_task, launch);
    int64_t total = 0;
    for (int64_t chunk = 0; chunk < ceil_div(p->count, COMPACTION_CHUNK); chunk++) {
        const int64_t count = load_i64(launch->operands[CHUNK_STARTS], chunk);
        store_i64(launch->operands[CHUNK_STARTS], chunk, total);
        total += count;
    }
    if (total > p->capacity)
        return kernel_fault("%" PRId64 " elements are not zero, but out has room for %" PRId64
                            "; size it for all %" PRId64,
                            total, p->capacity, p->count);
    store_i64(launch->operands[COUNT], 0, total);
    kernel_found_extent(total);
    launch->parallel_for(p->count, COMPACTION_CHUNK, store_task, launch);
    return NULL;
}

/* Broadcasts the coordinates of masks to one count, and fills the spare rows with -1. */
KERNEL(broadcast_masks) {
    const mask_broadcast_params *p = launch->params;
    int64_t common = p->is_exact ? p->length : 1;
    for (int k = 0; k < p->mask_count && !p->is_exact && common == 1; k++)
        common = load_i64(launch->operands[2 * k], 0);
    for (int k = 0; k < p->mask_count; k++) {
        const int64_t count = load_i64(launch->operands[2 * k], 0), row = 8 * p->ranks[k];
        char *rows = launch->operands[2 * k + 1];
        if (count != common && count != 1)
            return kernel_fault("indices[%d] has %" PRId64 " true elements; expected %" PRId64
                                ", as the other tensors' shapes say",
                                p->items[k], count, common);
        for (int64_t i = count; i < common; i++)
            memcpy(rows + i * row, rows, (size_t)row);
        memset(rows + common * row, 0xFF, (size_t)((p->length - common) * row));
    }
    return NULL;
}
