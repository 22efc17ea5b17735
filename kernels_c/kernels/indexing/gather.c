/* Reads the slices of a table that indices select. */
#include "selection.h"

INLINE void copy_dense(runs to, runs from, int64_t count, int64_t bytes) {
    for (int64_t i = 0; i < count; i++)
        memcpy(to.base + to.offsets[i], from.base + from.offsets[i], (size_t)bytes);
}

INLINE void copy_strided(runs to, runs from, int64_t count, int64_t length, int64_t size) {
    for (int64_t i = 0; i < count; i++) {
        char *target = to.base + to.offsets[i];
        const char *source = from.base + from.offsets[i];
        for (int64_t j = 0; j < length; j++)
            memcpy(target + j * to.stride, source + j * from.stride, (size_t)size);
    }
}

void copy_runs(runs to, runs from, int64_t count, int64_t length, int64_t size) {
#define DENSE(bytes)                                                                               \
    case bytes:                                                                                    \
        copy_dense(to, from, count, bytes);                                                        \
        return;
#define STRIDED(size)                                                                              \
    case size:                                                                                     \
        copy_strided(to, from, count, length, size);                                               \
        return;
    if (length > 1 && (to.stride != size || from.stride != size))
        switch (size) { STRIDED(1) STRIDED(2) STRIDED(4) STRIDED(8) STRIDED(16) }
    switch (length * size) { DENSE(1) DENSE(2) DENSE(4) DENSE(8) DENSE(16) DENSE(32) DENSE(64) }
    copy_dense(to, from, count, length * size);
}

KERNEL(gather) {
    return walk_selection(launch, GATHER, copy_runs);
}

/* The params are a count and that many indices, which the caller gave as a host array. */
KERNEL(host_indices) {
    const char *words = launch->params;
    memcpy(launch->operands[0], words + 8, (size_t)load_i64(words, 0) * 8);
    return NULL;
}
