/* A copy between devices that have no access to each other. */
#include "../mistake.h"

static int scenario(bool wrong) {
    void *src = upload("abc", 3);
    if (!wrong)
        MUST(aclrtDeviceEnablePeerAccess(1, 0));
    MUST(aclrtSetDevice(1));
    void *dst = allocate(3);
    TRY(aclrtMemcpy(dst, 3, src, 3, ACL_MEMCPY_DEVICE_TO_DEVICE));
    CHECK(holds(dst, "abc", 3));
    return 0;
}
