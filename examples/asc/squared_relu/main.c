/* A host that knows nothing of Python, and calls the packaged operator as it would on a card. */
#include <stdio.h>

#include "acl/acl.h"
#include "aclnn_squared_relu_custom.h"

#define CHECK(call)                                                                                \
    if (call)                                                                                      \
    return fprintf(stderr, "%s\n", aclGetRecentErrMsg()), 1

int main(void) {
    const int64_t shape[] = {5};
    const float values[] = {-2, -1, 1, 2, 3};
    float result[5];
    void *x_data, *out_data, *workspace = NULL;
    aclrtStream stream;
    CHECK(aclInit(NULL));
    CHECK(aclrtSetDevice(0));
    CHECK(aclrtCreateStream(&stream));
    CHECK(aclrtMalloc(&x_data, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclrtMalloc(&out_data, sizeof result, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclrtMemcpy(x_data, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE));
    aclTensor *x = aclCreateTensor(shape, 1, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, shape, 1, x_data);
    aclTensor *out =
        aclCreateTensor(shape, 1, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, shape, 1, out_data);

    uint64_t size;
    aclOpExecutor *executor;
    CHECK(aclnnSquaredReluCustomGetWorkspaceSize(x, 0.5f, out, &size, &executor));
    CHECK(size && aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclnnSquaredReluCustom(workspace, size, executor, stream));
    CHECK(aclrtSynchronizeStream(stream));
    CHECK(aclrtMemcpy(result, sizeof result, out_data, sizeof result, ACL_MEMCPY_DEVICE_TO_HOST));
    printf("%g %g %g %g %g\n", result[0], result[1], result[2], result[3], result[4]);

    CHECK(aclDestroyTensor(x) || aclDestroyTensor(out));
    CHECK(aclrtFree(x_data) || aclrtFree(out_data) || (workspace && aclrtFree(workspace)));
    CHECK(aclrtDestroyStream(stream) || aclrtResetDevice(0) || aclFinalize());
    return 0;
}
