/* An output that is on another device than the stream. */
#include "../mistake.h"

static int scenario(bool wrong) {
    MUST(aclrtSetDevice(1));
    void *out = allocate(8);
    MUST(aclrtSetDevice(0));
    job j = new_job();
    MUST(aclSetRawTensorAddr(j.out, out) || aclrtDeviceEnablePeerAccess(1, 0));
    if (wrong)
        MUST(aclrtDeviceDisablePeerAccess(1));
    TRY(run(&j, NULL));
    CHECK(quantized_into(out));
    return 0;
}
