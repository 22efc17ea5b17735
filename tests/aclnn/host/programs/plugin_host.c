/* Opens the library by the name that it is given, leaves its folder, and prints how phase 1 went.
 */
#include <dlfcn.h>
#include <unistd.h>

#include "acl/acl.h"
#include "aclnnop/aclnn_cast.h"

#define FIND(name) (__extension__(__typeof__(name) *) dlsym(library, #name))

int main(int count, char **arguments) {
    void *library = dlopen(arguments[count - 1], RTLD_NOW | RTLD_LOCAL);
    if (!library || chdir("/"))
        return 1;
    const int64_t length = 8;
    uint64_t size;
    aclOpExecutor *executor;
    aclTensor *x =
        FIND(aclCreateTensor)(&length, 1, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, &length, 1, NULL);
    for (int attempt = 0; attempt < 2; attempt++)
        printf("%d ", FIND(aclnnCastGetWorkspaceSize)(x, ACL_FLOAT, x, &size, &executor));
    const char *text = FIND(aclGetRecentErrMsg)();
    fputs(text ? text : "", stdout);
    return dlclose(library);
}
