/* Waiting for a plain event that was never recorded. */
#include "../mistake.h"

static int scenario(bool wrong) {
    aclrtEvent event = new_event();
    if (wrong)
        MUST(aclrtCreateEvent(&event));
    return aclrtStreamWaitEvent(NULL, event);
}
