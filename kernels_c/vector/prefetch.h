/* Asking for memory before it is needed. Addresses are added as numbers, since they may lie beyond
 * any tensor. */
#ifndef ACLNN_PREFETCH_H
#define ACLNN_PREFETCH_H

#include "vector.h"

enum { PREFETCH_BYTES = 2048 };

INLINE void prefetch_at(const void *base, int64_t bytes) {
    __builtin_prefetch((const void *)((uintptr_t)base + (uintptr_t)bytes));
}

/* For what would push the data in use out of the first cache, as a weight does a dot product's
 * other operand. */
INLINE void prefetch_to_second_cache(const void *base, int64_t bytes) {
    __builtin_prefetch((const void *)((uintptr_t)base + (uintptr_t)bytes), 0, 2);
}

/* For a pass that is at byte `at`. Hardware prefetchers stop at each page's end; asking ahead keeps
 * a long pass near the limit. */
INLINE void prefetch_stream(const void *base, int64_t at) {
    prefetch_at(base, at + PREFETCH_BYTES);
}

#endif
