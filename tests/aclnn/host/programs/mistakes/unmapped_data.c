/* A tensor that runs past the mapped part of a reservation. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    char *start = reserve(2 * GRANULE);
    map(start, GRANULE);
    restride_x(&j, 4, 1, 0, 16);
    if (!wrong)
        map(start + GRANULE, GRANULE);
    MUST(aclSetRawTensorAddr(j.x, start + GRANULE - 32));
    return run(&j, NULL);
}
