/* A fresh descriptor that does not say that its weight was converted. */
#include "../mistake.h"
#include "../weight.h"

static int scenario(bool wrong) {
    char *weight = allocate(WEIGHT_BYTES);
    aclTensor *converted;
    MUST(convert(weight, ROWS, &converted));
    return multiply(wrong ? matrix(ROWS, COLUMNS, ACL_INT8, weight) : converted);
}
