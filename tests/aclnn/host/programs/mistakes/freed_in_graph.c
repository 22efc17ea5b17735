/* Replaying a graph after freeing one of its inputs. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    aclrtStream stream = new_stream();
    aclmdlRI graph = capture(&j, stream);
    if (wrong)
        MUST(aclrtFree(j.x_data));
    for (int i = 0; i < 300; i++)
        MUST(aclrtFree(upload(QUANTIZED, 8)));
    TRY(aclmdlRIExecuteAsync(graph, stream));
    CHECK(quantized_into(j.out_data));
    return aclmdlRIDestroy(graph);
}
