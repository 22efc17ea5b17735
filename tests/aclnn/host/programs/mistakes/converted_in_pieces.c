/* A weight that is uploaded in two pieces, and converted after each. */
#include "../mistake.h"
#include "../weight.h"

static int scenario(bool wrong) {
    char *weight = allocate(WEIGHT_BYTES);
    /* The memory held another converted weight before. */
    MUST(convert(weight, ROWS, NULL));
    MUST(aclrtMemset(weight, WEIGHT_BYTES, 1, WEIGHT_BYTES / 2));
    if (wrong)
        TRY(convert(weight, ROWS, NULL));
    MUST(aclrtMemset(weight + WEIGHT_BYTES / 2, WEIGHT_BYTES, 2, WEIGHT_BYTES / 2));
    return convert(weight, ROWS, NULL);
}
