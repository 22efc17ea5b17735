/* Overwriting an input that queued work has yet to read. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    MUST(run(&j, NULL));
    aclrtStreamStatus status = ACL_STREAM_STATUS_NOT_READY;
    while (!wrong && status != ACL_STREAM_STATUS_COMPLETE)
        MUST(aclrtStreamQuery(NULL, &status));
    TRY(aclrtMemset(j.x_data, sizeof X, 0, sizeof X));
    CHECK(quantized_into(j.out_data));
    return 0;
}
