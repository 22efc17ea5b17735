/* Work after the device's last reset. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    if (!wrong)
        MUST(aclrtSetDevice(0));
    MUST(plan(&j));
    MUST(aclrtResetDevice(0));
    return launch(&j, NULL);
}
