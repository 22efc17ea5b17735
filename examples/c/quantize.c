/* Quantizes a 4 x 2 matrix to int8, with a scale for each column.
 *
 *     cc quantize.c $(aclnn config --cflags --libs) -o quantize && ./quantize
 */
#include "acl/acl.h"
#include "aclnnop/aclnn_quantize.h"

#define CHECK(call)                                                                                \
    do {                                                                                           \
        if (call) {                                                                                \
            fprintf(stderr, "%s", aclGetRecentErrMsg());                                           \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

static void *upload(const void *values, size_t size) {
    void *device;
    CHECK(aclrtMalloc(&device, size, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclrtMemcpy(device, size, values, size, ACL_MEMCPY_HOST_TO_DEVICE));
    return device;
}

static aclTensor *describe(const int64_t *shape, uint64_t rank, aclDataType dtype, void *data) {
    return aclCreateTensor(shape, rank, dtype, NULL, 0, ACL_FORMAT_ND, shape, rank, data);
}

int main(void) {
    aclrtStream stream;
    CHECK(aclInit(NULL));
    CHECK(aclrtSetDevice(0));
    CHECK(aclrtCreateStream(&stream));

    const int64_t matrix[] = {4, 2}, columns[] = {2};
    const float values[] = {1, 2, 3, 4, -5, -6, 700, 8}, steps[] = {0.5f, 2};
    int8_t result[8] = {0};
    void *x_data = upload(values, sizeof values), *scales_data = upload(steps, sizeof steps);
    void *out_data = upload(result, sizeof result);
    aclTensor *x = describe(matrix, 2, ACL_FLOAT, x_data);
    aclTensor *scales = describe(columns, 1, ACL_FLOAT, scales_data);
    aclTensor *out = describe(matrix, 2, ACL_INT8, out_data);

    /* Phase 1 checks and plans. Phase 2 queues the work, and frees the executor. */
    uint64_t size;
    aclOpExecutor *executor;
    void *workspace = NULL;
    CHECK(aclnnQuantizeGetWorkspaceSize(x, scales, NULL, ACL_INT8, 1, out, &size, &executor));
    if (size)
        CHECK(aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST));
    CHECK(aclnnQuantize(workspace, size, executor, stream));
    CHECK(aclrtSynchronizeStream(stream));

    CHECK(aclrtMemcpy(result, sizeof result, out_data, sizeof result, ACL_MEMCPY_DEVICE_TO_HOST));
    for (int row = 0; row < 4; row++)
        printf("%4d %4d\n", result[2 * row], result[2 * row + 1]);

    CHECK(aclDestroyTensor(x) || aclDestroyTensor(scales) || aclDestroyTensor(out));
    CHECK(aclrtFree(x_data) || aclrtFree(scales_data) || aclrtFree(out_data));
    if (workspace)
        CHECK(aclrtFree(workspace));
    CHECK(aclrtDestroyStream(stream));
    CHECK(aclrtResetDevice(0));
    CHECK(aclFinalize());
    return 0;
}
