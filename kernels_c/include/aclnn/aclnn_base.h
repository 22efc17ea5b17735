/* What every operator header includes. */
#ifndef ACLNN_ACLNN_ACLNN_BASE_H
#define ACLNN_ACLNN_ACLNN_BASE_H

#include "acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Optional; both always succeed. */
aclnnStatus aclnnInit(const char *configPath);
aclnnStatus aclnnFinalize(void);

#ifdef __cplusplus
}
#endif

#endif
