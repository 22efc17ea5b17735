/* Reading a context's option before setting it. */
#include "../mistake.h"

static int scenario(bool wrong) {
    int64_t value;
    if (!wrong)
        MUST(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, 0));
    return aclrtCtxGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value);
}
