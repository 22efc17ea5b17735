/* Copying a replay's result out with no synchronize. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    aclrtStream stream = new_stream();
    int8_t result[8];
    MUST(aclmdlRIExecuteAsync(capture(&j, stream), stream));
    if (!wrong)
        MUST(aclrtSynchronizeStream(stream));
    TRY(aclrtMemcpy(result, 8, j.out_data, 8, ACL_MEMCPY_DEVICE_TO_HOST));
    CHECK(!memcmp(result, QUANTIZED, 8));
    return 0;
}
