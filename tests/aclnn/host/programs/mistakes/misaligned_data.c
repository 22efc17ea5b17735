/* Data that does not start on 32 bytes. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    char *out = (char *)allocate(64) + (wrong ? 4 : 32);
    MUST(aclSetRawTensorAddr(j.out, out));
    TRY(run(&j, NULL));
    CHECK(quantized_into(out));
    return 0;
}
