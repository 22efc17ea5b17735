/* Assuming that no workspace is needed. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job_with_workspace();
    MUST(plan(&j));
    return wrong ? aclnnQuantize(NULL, 0, j.executor, NULL) : launch(&j, NULL);
}
