/* A tensor whose data has been freed. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    if (wrong)
        MUST(aclrtFree(j.scales_data));
    allocate(sizeof SCALES);
    return run(&j, NULL);
}
