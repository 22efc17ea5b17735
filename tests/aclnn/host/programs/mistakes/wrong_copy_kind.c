/* A copy whose kind names the other direction. */
#include "../mistake.h"

static int scenario(bool wrong) {
    void *device = allocate(8);
    TRY(aclrtMemcpy(device, 8, QUANTIZED, 8,
                    wrong ? ACL_MEMCPY_DEVICE_TO_HOST : ACL_MEMCPY_HOST_TO_DEVICE));
    CHECK(quantized_into(device));
    return 0;
}
