/* The positions that RepeatInterleave reads: each of 0, 1, 2... as often as its count says. */
#include <inttypes.h>
#include <string.h>

#include "kernels/kernel.h"
#include "kernels/report.h"
#include "params/repeated_positions.h"

static int64_t count_at(const repeated_positions_params *p, const char *repeats, int64_t i) {
    int32_t narrow;
    int64_t wide;
    if (p->dtype == DT_INT32)
        return memcpy(&narrow, repeats + 4 * i * p->stride, 4), narrow;
    return memcpy(&wide, repeats + 8 * i * p->stride, 8), wide;
}

static void fill(char *y, int64_t begin, int64_t end, int64_t value) {
    for (int64_t at = begin; at < end; at++)
        memcpy(y + 8 * at, &value, 8);
}

KERNEL(repeated_positions) {
    const repeated_positions_params *p = launch->params;
    const char *repeats = launch->operands[0];
    char *y = launch->operands[1];
    int64_t total = 0, first_negative = -1;
    for (int64_t i = 0; i < p->count; i++) {
        const int64_t count = count_at(p, repeats, i), begin = total;
        if (count < 0 && first_negative < 0)
            first_negative = i;
        total += min_i64(max_i64(count, 0), INT64_MAX - total);
        fill(y, begin, min_i64(total, p->size), i);
    }
    fill(y, total, p->size, p->filler);
    if (first_negative >= 0)
        return kernel_warning("repeat-counts",
                              "repeats[%" PRId64 "] is %" PRId64
                              ", which is taken as 0; expected no negative count",
                              first_negative, count_at(p, repeats, first_negative));
    if (total != p->size)
        return kernel_warning("repeat-counts",
                              "the repeats add up to %" PRId64 ", but outputSize is %" PRId64
                              ", so the result is %s; pass their sum",
                              total, p->size, total > p->size ? "cut" : "padded with 0");
    return NULL;
}
