/* The process-wide choice between the two random streams of Ascend950. */
#include "host.h"

aclnnStatus aclnnSetPytorchRandom(int32_t mode) {
    char text[16];
    snprintf(text, sizeof text, "%" PRId32, mode);
    return report(aclnn_rt_set(__func__, "ACLNN_PYTORCH_RANDOM", text));
}

int32_t aclnnGetPytorchRandom(void) {
    return aclnn_rt_settings()->pytorch_random;
}
