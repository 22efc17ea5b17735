#pragma once
#include "kernels/reduction/params/walk.h"

/* A thread's scratch has room for twice this many entries, of SORT_ENTRY_BYTES each. */
enum { SORT_ENTRY_BYTES = 16, SORT_LOCAL_ENTRIES = 57344 };

/* The first k of each line's stable order. Operands: x, values, indices, and, if `capacity` is
 * above SORT_LOCAL_ENTRIES, twice that many entries for each group of the walk. */
typedef struct {
    walk walk;
    /* How many candidates are held before all but the best k are dropped. */
    int64_t k, capacity;
    int32_t dtype;
    bool descending;
} sort_params;
