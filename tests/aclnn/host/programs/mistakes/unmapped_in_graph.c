/* Replaying a graph after unmapping its output. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    aclrtStream stream = new_stream();
    char *out = reserve(GRANULE);
    map(out, GRANULE);
    MUST(aclSetRawTensorAddr(j.out, out));
    aclmdlRI graph = capture(&j, stream);
    if (wrong)
        MUST(aclrtUnmapMem(out) || aclrtReleaseMemAddress(out));
    return aclmdlRIExecuteAsync(graph, stream);
}
