/* Making an executor repeatable after an equal call has run without. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    MUST(plan(&j));
    if (!wrong)
        MUST(aclSetAclOpExecutorRepeatable(j.executor));
    MUST(launch(&j, NULL));
    MUST(plan(&j));
    return aclSetAclOpExecutorRepeatable(j.executor);
}
