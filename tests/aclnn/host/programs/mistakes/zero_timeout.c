/* Polling with a timeout of 0. */
#include "../mistake.h"

static int scenario(bool wrong) {
    return aclrtSynchronizeStreamWithTimeout(NULL, wrong ? 0 : 1);
}
