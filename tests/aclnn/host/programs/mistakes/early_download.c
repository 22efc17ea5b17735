/* Copying a result out with no synchronize. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    int8_t result[8];
    MUST(run(&j, NULL));
    if (!wrong)
        MUST(aclrtSynchronizeStream(NULL));
    TRY(aclrtMemcpy(result, 8, j.out_data, 8, ACL_MEMCPY_DEVICE_TO_HOST));
    CHECK(!memcmp(result, QUANTIZED, 8));
    return 0;
}
