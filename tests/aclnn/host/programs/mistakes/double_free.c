/* Freeing a block twice, with an allocation in between. */
#include "../mistake.h"

static int scenario(bool wrong) {
    void *first = allocate(100);
    MUST(aclrtFree(first));
    void *second = allocate(100);
    return aclrtFree(wrong ? first : second);
}
