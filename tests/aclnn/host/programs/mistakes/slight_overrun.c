/* An output that is a few bytes longer than its block. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    MUST(aclSetRawTensorAddr(j.out, allocate(wrong ? 6 : 8)));
    return run(&j, NULL);
}
