/* Giving a context an option that only the process has. */
#include "../mistake.h"

static int scenario(bool wrong) {
    return (wrong ? aclrtCtxSetSysParamOpt : aclrtSetSysParamOpt)(ACL_OPT_ENABLE_KERNEL_EARLY_START,
                                                                  1);
}
