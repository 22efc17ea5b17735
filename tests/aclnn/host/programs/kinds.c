/* Scalars keep their dtype, and lists may be long, repeated and rebound. */
#include "aclnnop/aclnn_cat.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "harness.h"

enum { MEMBERS = 1500 };
static uint64_t size;
static aclOpExecutor *executor;

/* The same bytes under two dtypes are two calls, and two plans. */
static void scalars(void *workspace) {
    void *data = allocate(8);
    aclTensor *x = vector(1, ACL_INT64, data);
    int64_t bits = 0x4340000000000001;
    const aclDataType dtypes[] = {ACL_INT64, ACL_DOUBLE, ACL_INT8};
    const int64_t expected[] = {bits, (1LL << 53) + 2, 1};
    for (int i = 0; i < 6; i++) {
        aclScalar *value = aclCreateScalar(&bits, dtypes[i % 3]);
        MUST(aclnnInplaceFillScalarGetWorkspaceSize(x, value, &size, &executor));
        MUST(aclnnInplaceFillScalar(workspace, size, executor, NULL) || aclrtSynchronizeDevice());
        CHECK(holds(data, &expected[i % 3], 8));
        MUST(aclDestroyScalar(value));
    }
    MUST(aclDestroyTensor(x) || aclrtFree(data));
}

static void lists(void *workspace) {
    static int32_t spaced[MEMBERS][8], joined[MEMBERS];
    static aclTensor *members[MEMBERS];
    for (int i = 0; i < MEMBERS; i++)
        spaced[i][0] = joined[i] = 3 * i;
    char *data = upload(spaced, sizeof spaced), *out_data = allocate(sizeof joined);
    for (int i = 0; i < MEMBERS; i++)
        members[i] = vector(1, ACL_INT32, data + i * sizeof *spaced);
    aclTensorList *list = aclCreateTensorList((const aclTensor *const *)members, MEMBERS);
    aclTensor *out = vector(MEMBERS, ACL_INT32, out_data);
    MUST(aclnnCatGetWorkspaceSize(list, 0, out, &size, &executor));
    MUST(aclSetAclOpExecutorRepeatable(executor));
    MUST(aclnnCat(workspace, size, executor, NULL) || aclrtSynchronizeDevice());
    CHECK(holds(out_data, joined, sizeof joined));

    MUST(aclSetDynamicInputTensorAddr(executor, 0, MEMBERS - 1, list, data + 2 * sizeof *spaced));
    joined[MEMBERS - 1] = joined[2];
    MUST(aclnnCat(workspace, size, executor, NULL) || aclrtSynchronizeDevice());
    CHECK(holds(out_data, joined, sizeof joined));
    MUST(aclDestroyAclOpExecutor(executor) || aclDestroyTensorList(list) || aclDestroyTensor(out));
    MUST(aclrtFree(data) || aclrtFree(out_data));
}

int main(void) {
    MUST(aclInit(NULL) || aclrtSetDevice(0));
    void *workspace = allocate(1 << 20);
    scalars(workspace);
    lists(workspace);
    MUST(aclrtFree(workspace) || aclrtResetDevice(0) || aclFinalize());
    return 0;
}
