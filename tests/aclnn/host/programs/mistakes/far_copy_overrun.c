/* A copy that ends far past its block. */
#include "../mistake.h"

static int scenario(bool wrong) {
    static char host[20000];
    return aclrtMemcpy(host, sizeof host, allocate(wrong ? 5000 : 20000), sizeof host,
                       ACL_MEMCPY_DEVICE_TO_HOST);
}
