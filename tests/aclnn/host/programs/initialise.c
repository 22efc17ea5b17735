/* Prints what aclInit says to each file in turn, and the number of devices. */
#include "harness.h"

int main(int count, char **arguments) {
    uint32_t devices;
    for (int i = 1; i < count; i++) {
        printf("%d ", aclInit(arguments[i]));
        aclFinalize();
    }
    MUST(aclrtGetDeviceCount(&devices));
    printf("%u\n", devices);
    return 0;
}
