/* An address that was left for later, and never given. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    j.x = matrix(4, 2, ACL_FLOAT, NULL);
    MUST(plan(&j));
    if (!wrong)
        MUST(aclSetRawTensorAddr(j.x, j.x_data));
    TRY(launch(&j, NULL));
    CHECK(quantized_into(j.out_data));
    return 0;
}
