/* Going back from ACL_STOP_ON_FAILURE. */
#include "../mistake.h"

static int scenario(bool wrong) {
    aclrtStream stream = new_stream();
    MUST(aclrtSetStreamFailureMode(stream, ACL_STOP_ON_FAILURE));
    return aclrtSetStreamFailureMode(stream, wrong ? ACL_CONTINUE_ON_FAILURE : ACL_STOP_ON_FAILURE);
}
