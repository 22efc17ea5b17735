/* Reads memory and does nothing with it, in one stream or in several. */
#include <string.h>

#include "aclnn_kernel.h"

typedef uint64_t line __attribute__((vector_size(64)));

enum { CHUNK = 1 << 18 };

static void read_chunks(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const int64_t streams = ((const int64_t *)launch->params)[1];
    const int64_t length = (end - begin) * CHUNK / streams;
    const char *first = (const char *)launch->operands[0] + begin * CHUNK;
    line all = {0}, next;
    for (const char *at = first; at < first + length; at += sizeof next)
        for (int64_t stream = 0; stream < streams; stream++) {
            __builtin_prefetch(at + stream * length + 2048 / streams);
            memcpy(&next, at + stream * length, sizeof next);
            all |= next;
        }
    memcpy(scratch, &all, sizeof all);
}

const char *read_bytes(const aclnn_launch *launch) {
    launch->parallel_for(((const int64_t *)launch->params)[0] / CHUNK, 1, read_chunks, launch);
    return NULL;
}
