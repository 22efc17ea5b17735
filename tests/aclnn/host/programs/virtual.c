/* Virtual memory and peer access, with CANN's codes. */
#include "harness.h"

enum { BAD_ARGUMENT = 100000, INVALID = 107000 };

static void properties(void) {
    aclrtPhysicalMemProp prop = device_memory();
    aclrtDrvMemHandle handle;
    size_t granularity;
    EXPECT(sizeof prop, 32);
    MUST(aclrtMemGetAllocationGranularity(&prop, ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED,
                                          &granularity));
    EXPECT(granularity, 2 << 20);
    MUST(aclrtSetDevice(0));
    REFUSED(aclrtMallocPhysical(&handle, 0, &prop, 0), BAD_ARGUMENT, "size is 0");
    REFUSED(aclrtMallocPhysical(&handle, GRANULE, &prop, 1), BAD_ARGUMENT, "flags is 1");
    REFUSED(aclrtMallocPhysical(&handle, GRANULE, NULL, 0), BAD_ARGUMENT, "prop is null");
    REFUSED(aclrtMallocPhysical(&handle, SIZE_MAX, &prop, 0), 207001, "bytes");
    REFUSED(aclrtMallocPhysical(&handle, (size_t)1 << 45, &prop, 0), 207001, "are left");
    prop.handleType = ACL_MEM_HANDLE_TYPE_POSIX;
    REFUSED(aclrtMallocPhysical(&handle, GRANULE, &prop, 0), BAD_ARGUMENT, "handleType 2");
    prop.memAttr = ACL_DDR_MEM_HUGE;
    REFUSED(
        aclrtMemGetAllocationGranularity(&prop, ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM, &granularity),
        BAD_ARGUMENT, "memAttr");
    prop.location.type = ACL_MEM_LOCATION_TYPE_MANAGED;
    REFUSED(aclrtMallocPhysical(&handle, GRANULE, &prop, 0), BAD_ARGUMENT, "location.type");
}

static void mapping(void) {
    size_t before, after, total;
    void *refused;
    REFUSED(aclrtReserveMemAddress(&refused, GRANULE, 0, NULL, 2), BAD_ARGUMENT, "flags is 2");
    REFUSED(aclrtReserveMemAddress(&refused, GRANULE, 64, NULL, 0), INVALID, "alignment is 64");
    MUST(aclrtGetMemInfo(ACL_HBM_MEM, &before, &total));
    char *start = reserve(4 * GRANULE - 1), *seam = start + 2 * GRANULE;
    aclrtDrvMemHandle first = map(start + GRANULE, GRANULE), second = map(seam, GRANULE);
    MUST(aclrtMemcpy(seam - 2, 4, "abcd", 4, ACL_MEMCPY_HOST_TO_DEVICE));
    REFUSED(aclrtMemset(start + GRANULE - 1, 2, 0, 2), INVALID, "not all of them are mapped");
    REFUSED(aclrtMapMem(start, GRANULE, 0, first, 0), 207000, "mapped already");
    REFUSED(aclrtUnmapMem(seam + 1), INVALID, "no mapping starts");
    REFUSED(aclrtReleaseMemAddress(start), INVALID, "still mapped");
    REFUSED(aclrtFree(start), INVALID, "aclrtReleaseMemAddress");

    /* The content belongs to the handle. */
    MUST(aclrtUnmapMem(seam));
    REFUSED(aclrtMemset(seam, 1, 0, 1), INVALID, "not all of them are mapped");
    REFUSED(aclrtMapMem(start, GRANULE, 0, second, 1), BAD_ARGUMENT, "flags is 1");
    REFUSED(aclrtMapMem(start, 2 * GRANULE, 0, second, 0), INVALID, "the handle's whole");
    REFUSED(aclrtMapMem(start + 4096, GRANULE, 0, second, 0), INVALID, "granularity");
    REFUSED(aclrtMapMem(start + GRANULE, GRANULE, 0, second, 0), INVALID, "mapped already");
    REFUSED(aclrtMapMem(&total, GRANULE, 0, second, 0), INVALID, "no reservation");
    MUST(aclrtMapMem(start, GRANULE, 0, second, 0) || aclrtFreePhysical(first));
    CHECK(holds(start, "cd\xFD", 3) && holds(seam - 2, "ab", 2));
    REFUSED(aclrtFreePhysical(first), INVALID, "already freed");
    MUST(aclrtGetMemInfo(ACL_HBM_MEM, &after, &total));
    EXPECT(before - after, 2 * GRANULE);

    MUST(aclrtUnmapMem(start + GRANULE) || aclrtUnmapMem(start) || aclrtFreePhysical(second));
    MUST(aclrtReleaseMemAddress(start) || aclrtGetMemInfo(ACL_HBM_MEM, &after, &total));
    EXPECT(after, before);
    REFUSED(aclrtReleaseMemAddress(start), INVALID, "aclrtReserveMemAddress");
}

static void peers(void) {
    int32_t can;
    MUST(aclrtDeviceCanAccessPeer(&can, 0, 1));
    EXPECT(can, 1);
    REFUSED(aclrtDeviceCanAccessPeer(&can, 1, 1), BAD_ARGUMENT, "the device itself");
    REFUSED(aclrtDeviceCanAccessPeer(&can, 0, 8), 107001, "8 devices");
    REFUSED(aclrtDeviceEnablePeerAccess(0, 0), BAD_ARGUMENT, "the device itself");
    REFUSED(aclrtDeviceEnablePeerAccess(1, 1), 200006, "flags is 1");
    MUST(aclrtSetDevice(1));
    void *far = allocate(3);
    MUST(aclrtSetDevice(0));
    for (int i = 0; i < 2; i++) {
        MUST(aclrtDeviceEnablePeerAccess(1, 0));
        MUST(aclrtMemcpyAsync(far, 3, upload("abc", 3), 3, ACL_MEMCPY_DEVICE_TO_DEVICE, NULL));
    }
    MUST(aclrtSynchronizeStream(NULL));
    CHECK(holds(far, "abc", 3));
}

int main(void) {
    properties();
    mapping();
    peers();
    return 0;
}
