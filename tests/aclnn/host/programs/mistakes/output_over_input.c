/* An output in its input's memory. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    void *out = wrong ? j.x_data : j.out_data;
    MUST(aclSetRawTensorAddr(j.out, out));
    TRY(run(&j, NULL));
    CHECK(quantized_into(out));
    return 0;
}
