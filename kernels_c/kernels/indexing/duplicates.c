/* Finds the elements of a selection that have one target, without visiting the whole table. */
#include "selection.h"

/* Keys are odd, so that none is the 0 that a bad index gets. */
static void store_keys(runs to, runs from, int64_t count, int64_t length, int64_t size) {
    (void)size;
    for (int64_t i = 0; i < count; i++)
        for (int64_t j = 0; j < length; j++)
            store_i64(to.base + to.offsets[i] + j * to.stride, 0,
                      (from.offsets[i] + j * from.stride) * 2 + 1);
}

/* A gather of the targets' offsets in a dense table, not of their elements. Then each becomes the
 * number of the last with that offset. The scratch is a hash table of two int64 for each slot. */
KERNEL(last_duplicates) {
    const selection_params *p = launch->params;
    void *keys = launch->operands[1 + p->index_count],
         *slots = launch->operands[2 + p->index_count];
    walk_selection(launch, GATHER, store_keys);
    int64_t count = 1;
    for (int axis = 0; axis < p->rank; axis++)
        count *= p->shape[axis];
    const int bits = 65 - __builtin_clzll((uint64_t)count);
    memset(slots, 0xFF, (size_t)16 << bits);
    for (int64_t i = count - 1; i >= 0; i--) {
        const int64_t key = load_i64(keys, i);
        int64_t slot = (int64_t)((uint64_t)key * 0x9E3779B97F4A7C15u >> (64 - bits));
        while (load_i64(slots, 2 * slot) != key && load_i64(slots, 2 * slot) != -1)
            slot = (slot + 1) & (((int64_t)1 << bits) - 1);
        if (load_i64(slots, 2 * slot) == -1) {
            store_i64(slots, 2 * slot, key);
            store_i64(slots, 2 * slot + 1, i);
        }
        store_i64(keys, i, load_i64(slots, 2 * slot + 1));
    }
    return NULL;
}
