/* What a library from `aclnn package` calls. Hosts have no use for it. Packages that were built
 * with a release must keep working, so nothing here may change; add to it instead. */
#ifndef ACLNN_PACKAGE_H
#define ACLNN_PACKAGE_H

#include "aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *api;
    /* JSON, for aclnn/host/packages.py: the module that defines the API, and its parameters. */
    const char *origin;
    int is_loaded;
} aclnn_package_api;

typedef struct {
    const char *name;
    const char *kind; /* a packer of executor/kinds.py, such as "TENSOR" */
    const void *pointer;
    int64_t integer;
    double real;
} aclnn_package_argument;

aclnnStatus aclnn_package_phase_one(aclnn_package_api *api, const aclnn_package_argument *arguments,
                                    int count, uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus aclnn_package_phase_two(const char *api, void *workspace, uint64_t workspaceSize,
                                    aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
