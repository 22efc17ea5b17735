/* A copy that ends a little past its block. */
#include "../mistake.h"

static int scenario(bool wrong) {
    return aclrtMemcpy(allocate(wrong ? 24 : sizeof X), sizeof X, X, sizeof X,
                       ACL_MEMCPY_HOST_TO_DEVICE);
}
