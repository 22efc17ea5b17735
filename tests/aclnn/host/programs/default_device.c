/* Prints aclInit's status, the device before and after a call that needs one, and what
 * aclrtGetDevice says once the program has cleaned up. */
#include "harness.h"

int main(int count, char **arguments) {
    int32_t before = -1, after = -1;
    void *block;
    int uninitialised = aclFinalizeReference(NULL);
    EXPECT(uninitialised, getenv("ACLNN_STRICT") ? 100037 : 0);
    printf("%d ", aclInit(arguments[count - 1]));
    aclrtGetDevice(&before);
    if (!aclrtMalloc(&block, 8, ACL_MEM_MALLOC_HUGE_FIRST))
        MUST(aclrtGetDevice(&after) || aclrtResetDevice(after));
    aclFinalize();
    printf("%d %d ", before, after);
    printf("%d", aclrtGetDevice(&after));
    return 0;
}
