/* A descriptor that is destroyed between the phases. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    MUST(plan(&j));
    if (wrong)
        MUST(aclDestroyTensor(j.scales));
    TRY(launch(&j, NULL));
    if (!wrong)
        MUST(aclDestroyTensor(j.scales));
    CHECK(quantized_into(j.out_data));
    return 0;
}
