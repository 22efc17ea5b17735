/* An event with no flag, and one with a flag that must stand alone. */
#include "../mistake.h"

static int scenario(bool wrong) {
    aclrtEvent event;
    int without = aclrtCreateEventWithFlag(&event, wrong ? 0 : ACL_EVENT_EXTERNAL);
    EXPECT(aclrtCreateEventWithFlag(&event, ACL_EVENT_SYNC | (wrong ? ACL_EVENT_EXTERNAL : 0)),
           without);
    return without;
}
