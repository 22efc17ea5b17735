/* Resetting an event of a kind that has no reset. */
#include "../mistake.h"

static int scenario(bool wrong) {
    aclrtEvent event = new_event();
    if (!wrong)
        MUST(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC));
    return aclrtResetEvent(event, NULL);
}
