/* Exits with work queued and nothing released; with an argument, it finalises first. */
#include "harness.h"

int main(int count, char **arguments) {
    (void)arguments;
    MUST(aclrtSetDevice(0));
    job j = new_job();
    void *large = allocate(1 << 22);
    MUST(plan(&j));
    for (int i = 0; i < 100; i++)
        MUST(aclrtMemsetAsync(large, 1 << 22, i, 1 << 22, NULL));
    return count > 1 ? aclFinalize() : 0;
}
