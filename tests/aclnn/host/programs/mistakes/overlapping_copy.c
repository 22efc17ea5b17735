/* A copy whose ends overlap. */
#include "../mistake.h"

static int scenario(bool wrong) {
    char *data = upload("abcdef", 6), *dst = data + (wrong ? 1 : 3);
    TRY(aclrtMemcpy(dst, 3, data, 3, ACL_MEMCPY_DEVICE_TO_DEVICE));
    CHECK(holds(dst, "abc", 3));
    return 0;
}
