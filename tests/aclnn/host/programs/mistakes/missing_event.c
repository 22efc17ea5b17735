/* A consumer on another stream than its producer, with no event between them. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    aclrtStream producer = new_stream(), consumer = new_stream();
    aclrtEvent produced;
    MUST(aclrtCreateEvent(&produced));
    /* Keeps the producer busy, so that the consumer would win the race. */
    MUST(aclrtMemsetAsync(allocate(1 << 24), 1 << 24, 0, 1 << 24, producer));
    void *x = allocate(sizeof X);
    MUST(aclrtMemcpyAsync(x, sizeof X, j.x_data, sizeof X, ACL_MEMCPY_DEVICE_TO_DEVICE, producer));
    MUST(aclrtRecordEvent(produced, producer));
    if (!wrong)
        MUST(aclrtStreamWaitEvent(consumer, produced));
    MUST(aclSetRawTensorAddr(j.x, x));
    TRY(run(&j, consumer));
    CHECK(quantized_into(j.out_data));
    return 0;
}
