/* Freeing an input that queued work has yet to read. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    MUST(run(&j, NULL));
    if (!wrong)
        MUST(aclrtSynchronizeDevice());
    TRY(aclrtFree(j.x_data));
    CHECK(quantized_into(j.out_data));
    return 0;
}
