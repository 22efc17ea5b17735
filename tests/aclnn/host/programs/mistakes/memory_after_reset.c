/* Memory from before the device was reset. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    MUST(aclrtResetDevice(0));
    MUST(aclrtSetDevice(0));
    if (!wrong)
        j = new_job();
    return run(&j, NULL);
}
