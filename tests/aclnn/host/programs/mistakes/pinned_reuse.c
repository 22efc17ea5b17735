/* Refilling a pinned buffer that a queued copy has yet to read. */
#include "../mistake.h"

static int scenario(bool wrong) {
    void *pinned, *device = allocate(8);
    MUST(aclrtMallocHost(&pinned, 8));
    memcpy(pinned, QUANTIZED, 8);
    MUST(aclrtMemcpyAsync(device, 8, pinned, 8, ACL_MEMCPY_HOST_TO_DEVICE, NULL));
    if (!wrong)
        MUST(aclrtSynchronizeStream(NULL));
    memset(pinned, 0, 8);
    TRY(aclrtSynchronizeStream(NULL));
    CHECK(quantized_into(device));
    return aclrtFreeHost(pinned);
}
