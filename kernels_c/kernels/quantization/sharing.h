/* What shares a scale is measured and encoded by one thread if there is work enough for the others,
 * and else by all of them. */
#pragma once
#include "stages.h"

INLINE bool threads_must_share(const aclnn_launch *launch, int64_t units, int64_t unit_size) {
    return launch->threads > 1 && units < 4 * launch->threads && unit_size > ELEMENTWISE_GRAIN;
}

INLINE void clear_ranges(key_ranges *ranges, int64_t count) {
    for (int64_t i = 0; i < count; i += LANES) {
        v_store(ranges->low + i, (vf32)v_splat_i32(INT32_MAX));
        v_store(ranges->high + i, (vf32)v_splat_i32(INT32_MIN));
    }
}

/* Widens the first `count` ranges, as other threads may be doing too. */
INLINE void merge_ranges(key_ranges *into, const key_ranges *from, int64_t count, bool symmetric) {
    const int order = __ATOMIC_RELAXED;
    for (int64_t i = 0; i < count; i++) {
        int32_t *low = into->low + i, *high = into->high + i, seen = __atomic_load_n(high, order);
        while (from->high[i] > seen &&
               !__atomic_compare_exchange_n(high, &seen, from->high[i], true, order, order)) {
        }
        seen = __atomic_load_n(low, order);
        while (!symmetric && from->low[i] < seen &&
               !__atomic_compare_exchange_n(low, &seen, from->low[i], true, order, order)) {
        }
    }
}
