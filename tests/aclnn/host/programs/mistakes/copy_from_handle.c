/* A copy that is given the descriptor in place of its data. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    float values[8];
    TRY(aclrtMemcpy(values, sizeof values, wrong ? (void *)j.x : j.x_data, sizeof values,
                    ACL_MEMCPY_DEVICE_TO_HOST));
    CHECK(!memcmp(values, X, sizeof X));
    return 0;
}
