/* A descriptor whose layout changes under a repeatable executor. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    restride_x(&j, 2, 1, 0, 8);
    MUST(plan(&j));
    MUST(aclSetAclOpExecutorRepeatable(j.executor));
    restride_x(&j, wrong ? 1 : 2, wrong ? 4 : 1, 0, 8);
    TRY(launch(&j, NULL));
    CHECK(quantized_into(j.out_data));
    return 0;
}
