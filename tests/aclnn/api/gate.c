#include <unistd.h>

#include "aclnn_kernel.h"

/* Waits for its tensor to be set, for a minute at most. */
const char *gate(const aclnn_launch *launch) {
    const volatile int32_t *flag = launch->operands[0];
    for (int waited = 0; !*flag && waited < 60000; waited++)
        usleep(1000);
    return *flag == 1 ? NULL : *flag ? "the flag was 2" : "the flag was never set";
}
