/* Fetches a stretch of x2 while the one before it is being used. A panel alone will not do: in ND
 * its lines often fall into one cache set, and such prefetches are dropped. A stretch is several
 * panels, fetched in the order of memory. */
#ifndef ACLNN_GEMM_PREFETCH_H
#define ACLNN_GEMM_PREFETCH_H

#include "weights.h"

enum { STRETCH_BYTES = 65536, STRETCH_LINES = STRETCH_BYTES / CACHE_LINE, PREFETCH_GROUP = 2 };

typedef struct {
    const char *stretch;
    const int64_t *line, *end; /* offsets from `stretch` */
    int64_t groups;            /* in each share */
} prefetcher;

/* Lists the lines of a stretch of `depth` x `width`, to be fetched in `shares`. */
static prefetcher plan_prefetches(weights w, int64_t depth, int64_t width, int64_t shares,
                                  int64_t lines[STRETCH_LINES]) {
    const int64_t rows = w.transposed ? width : depth, columns = w.transposed ? depth : width;
    const int64_t runs = is_nz(w) ? columns / NZ_COLUMNS : rows;
    const int64_t run_pitch = is_nz(w) ? w.strip_pitch : w.row_pitch;
    const int64_t run_bytes = is_nz(w) ? rows * NZ_COLUMNS : columns;
    int64_t count = 0;
    /* A run's first line mostly came with the stretch before it; its last may not have. */
    for (int64_t run = 0; run < runs; run++)
        for (int64_t at = CACHE_LINE - 1; at < run_bytes; at += CACHE_LINE)
            lines[count++] = run * run_pitch + at;
    return (prefetcher){w.data, lines + count, lines + count,
                        ceil_div(count, shares * PREFETCH_GROUP)};
}

/* Shares are small and frequent, since a burst stalls the arithmetic until memory answers. They go
 * to the second-level cache, leaving the first to the panel. */
INLINE void prefetch_share(prefetcher *ahead) {
    for (int64_t group = 0; ahead->line < ahead->end && group < ahead->groups; group++) {
        UNROLL for (int i = 0; i < PREFETCH_GROUP; i++) {
            prefetch_to_second_cache(ahead->stretch, ahead->line[i]);
        }
        ahead->line += PREFETCH_GROUP;
    }
}

#endif
