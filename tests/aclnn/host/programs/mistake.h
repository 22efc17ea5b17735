/* The main function of each program in mistakes/. A program is its own correct twin: `scenario`
 * makes the mistake only if `wrong` is set, and returns the first status that fails.
 *
 * Each argument, "right" or "wrong", runs it once on a fresh device and prints the outcome. */
#pragma once
#include "harness.h"

static int scenario(bool wrong);

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        MUST(aclrtSetDevice(0));
        int status = scenario(!strcmp(arguments[i], "wrong"));
        printf("%s %d\n%s", arguments[i], status, error_text());
        aclrtResetDeviceForce(0);
        error_text();
    }
    return 0;
}
