/* Reads a pinned buffer before the copy that fills it has been waited for, and again after. */
#include <unistd.h>

#include "harness.h"

int main(void) {
    unsigned char *pinned;
    MUST(aclrtSetDevice(0));
    void *device = allocate(8), *other = allocate(8);
    MUST(aclrtMemset(device, 8, 7, 8));
    MUST(aclrtMallocHost((void **)&pinned, 8));
    memset(pinned, 7, 8);
    MUST(aclrtMemcpyAsync(pinned, 8, device, 8, ACL_MEMCPY_DEVICE_TO_HOST, NULL));
    usleep(20000);
    int early = pinned[7];
    MUST(aclrtSynchronizeStream(NULL));
    printf("%d %d\n", early, pinned[7]);

    /* Later work on the stream needs no wait. */
    for (int value = 0; value < 300; value++) {
        MUST(aclrtMemsetAsync(device, 8, value, 8, NULL));
        MUST(aclrtMemcpyAsync(pinned, 8, device, 8, ACL_MEMCPY_DEVICE_TO_HOST, NULL));
        MUST(aclrtMemcpyAsync(other, 8, pinned, 8, ACL_MEMCPY_HOST_TO_DEVICE, NULL));
    }
    MUST(aclrtSynchronizeStream(NULL));
    MUST(aclrtMemcpy(pinned, 8, other, 8, ACL_MEMCPY_DEVICE_TO_HOST));
    CHECK(pinned[0] == 299 % 256);
    return aclrtFreeHost(pinned);
}
