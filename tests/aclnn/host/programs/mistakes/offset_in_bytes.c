/* An offset that counts bytes, not elements. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    int64_t offset = wrong ? 2048 * sizeof(float) : 2048;
    MUST(aclSetRawTensorAddr(j.x, allocate(2056 * sizeof(float))));
    restride_x(&j, 2, 1, offset, offset + 8);
    return run(&j, NULL);
}
