/* Phase 2 of Nonzero and its kin blocks, and gives the caller's descriptor the result's shape. */
#include "aclnnop/aclnn_embedding.h"
#include "aclnnop/aclnn_masked_select.h"
#include "aclnnop/aclnn_nonzero.h"
#include "aclnnop/aclnn_nonzero_v2.h"
#include "harness.h"

static const float VALUES[] = {0, 1.5f, -0.0f, 4, 0, 2};
static uint64_t size;
static aclOpExecutor *executor;

static bool has(aclnnStatus (*get)(const aclTensor *, int64_t **, uint64_t *), aclTensor *tensor,
                uint64_t rank, int64_t first, int64_t second) {
    int64_t *dims, expected[] = {first, second};
    uint64_t found;
    MUST(get(tensor, &dims, &found));
    bool same = found == rank && !memcmp(dims, expected, rank * sizeof *dims);
    free(dims);
    return same;
}

static void coordinates(aclTensor *x, aclrtStream stream, void *workspace, void *data) {
    aclTensor *rows = matrix(6, 2, ACL_INT64, data), *columns = matrix(2, 6, ACL_INT64, data);
    MUST(aclnnNonzeroGetWorkspaceSize(x, rows, &size, &executor));
    REFUSED(aclSetAclOpExecutorRepeatable(executor), 561000, "depends on the data");
    CHECK(has(aclGetViewShape, rows, 2, 6, 2));
    MUST(aclnnNonzero(workspace, size, executor, stream));
    CHECK(has(aclGetViewShape, rows, 2, 3, 2) && has(aclGetStorageShape, rows, 2, 3, 2));
    CHECK(holds(data, (int64_t[]){0, 1, 1, 0, 1, 2}, 48));

    MUST(aclnnNonzeroV2GetWorkspaceSize(x, columns, &size, &executor));
    MUST(aclnnNonzeroV2(workspace, size, executor, stream));
    CHECK(has(aclGetViewShape, columns, 2, 2, 3) && has(aclGetViewStrides, columns, 2, 3, 1));
    CHECK(holds(data, (int64_t[]){0, 1, 1, 1, 0, 2}, 48));

    aclTensor *small = matrix(2, 2, ACL_INT64, data);
    MUST(aclnnNonzeroGetWorkspaceSize(x, small, &size, &executor));
    REFUSED(aclnnNonzero(workspace, size, executor, stream), 507035, "out has room for 2");
    CHECK(has(aclGetViewShape, small, 2, 2, 2));
    MUST(aclDestroyTensor(rows) || aclDestroyTensor(columns) || aclDestroyTensor(small));
}

/* One plan, from the cache, serves each count. */
static void selections(aclTensor *x, aclrtStream stream, void *workspace, void *data) {
    for (int count = 3; count >= 0; count--) {
        const bool flags[] = {count > 0, count > 1, count > 2};
        void *flag_data = upload(flags, sizeof flags);
        aclTensor *mask = vector(3, ACL_BOOL, flag_data), *out = vector(6, ACL_FLOAT, data);
        MUST(aclnnMaskedSelectGetWorkspaceSize(x, mask, out, &size, &executor));
        MUST(aclnnMaskedSelect(workspace, size, executor, stream));
        CHECK(has(aclGetViewShape, out, 1, 2 * count, 0));
        CHECK(count != 2 || holds(data, (float[]){0, 1.5f, 4, 0}, 16));
        MUST(aclDestroyTensor(mask) || aclDestroyTensor(out) || aclrtFree(flag_data));
    }
}

static void bad_index(aclTensor *x, aclrtStream stream, void *workspace, void *data) {
    void *index_data = upload((int32_t[]){1, 2}, 8);
    aclTensor *index = vector(2, ACL_INT32, index_data), *out = matrix(2, 3, ACL_FLOAT, data);
    MUST(aclnnEmbeddingGetWorkspaceSize(x, index, out, &size, &executor));
    MUST(aclnnEmbedding(workspace, size, executor, stream));
    REFUSED(aclrtSynchronizeStream(stream), 507035, "indices holds 2, but axis 0 has extent 2");
    MUST(aclDestroyTensor(index) || aclDestroyTensor(out) || aclrtFree(index_data));
}

int main(void) {
    MUST(aclInit(NULL) || aclrtSetDevice(0));
    aclrtStream stream = new_stream();
    void *x_data = upload(VALUES, sizeof VALUES), *workspace = allocate(65536),
         *data = allocate(96);
    aclTensor *x = matrix(2, 3, ACL_FLOAT, x_data);
    selections(x, NULL, workspace, data);
    coordinates(x, stream, workspace, data);
    bad_index(x, stream, workspace, data);
    MUST(aclDestroyTensor(x) || aclrtFree(x_data) || aclrtFree(workspace) || aclrtFree(data));
    MUST(aclrtDestroyStream(stream) || aclrtResetDevice(0) || aclFinalize());
    return 0;
}
