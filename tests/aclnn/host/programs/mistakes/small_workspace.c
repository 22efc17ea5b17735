/* A workspace block that is smaller than the size that is claimed for it. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job_with_workspace();
    MUST(plan(&j));
    j.workspace = allocate(j.size - wrong);
    return launch(&j, NULL);
}
