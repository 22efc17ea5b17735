/* A copy to a device pointer that is no memory at all, as one freed long ago can be. */
#include "../mistake.h"

static int scenario(bool wrong) {
    void *device = wrong ? (void *)24 : allocate(8);
    TRY(aclrtMemcpy(device, 8, QUANTIZED, 8, ACL_MEMCPY_HOST_TO_DEVICE));
    CHECK(quantized_into(device));
    return 0;
}
