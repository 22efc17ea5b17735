/* Host memory as a tensor's data. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    if (wrong)
        MUST(aclSetRawTensorAddr(j.x, (void *)X));
    return run(&j, NULL);
}
