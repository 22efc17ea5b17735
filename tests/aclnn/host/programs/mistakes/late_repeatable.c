/* Making an executor repeatable after another phase 1. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job(), other = new_job();
    MUST(plan(&j));
    if (wrong)
        MUST(plan(&other));
    return aclSetAclOpExecutorRepeatable(j.executor);
}
