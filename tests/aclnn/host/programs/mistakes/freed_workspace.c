/* A workspace that is freed before phase 2. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job_with_workspace();
    MUST(plan(&j));
    MUST(aclrtMemset(j.out_data, 8, 0, 8));
    if (wrong)
        MUST(aclrtFree(j.workspace));
    int status = launch(&j, NULL);
    MUST(aclrtSynchronizeStream(NULL));
    CHECK(holds(j.out_data, (int8_t[8]){0}, 8) == wrong);
    return status;
}
