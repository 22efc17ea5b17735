/* The host waiting for an event that only streams can see. */
#include "../mistake.h"

static int scenario(bool wrong) {
    aclrtEvent event;
    MUST(aclrtCreateEventWithFlag(&event, wrong ? ACL_EVENT_EXTERNAL : ACL_EVENT_SYNC));
    return aclrtSynchronizeEvent(event);
}
