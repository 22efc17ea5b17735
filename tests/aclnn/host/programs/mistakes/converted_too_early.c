/* A weight whose last piece is uploaded after its conversion. */
#include "../mistake.h"
#include "../weight.h"

static int scenario(bool wrong) {
    char *weight = allocate(WEIGHT_BYTES);
    aclTensor *converted;
    MUST(convert(weight, ROWS, &converted));
    if (wrong)
        MUST(aclrtMemset(weight + WEIGHT_BYTES / 2, WEIGHT_BYTES, 2, WEIGHT_BYTES / 2));
    return multiply(converted);
}
