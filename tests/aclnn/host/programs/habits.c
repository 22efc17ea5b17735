/* How llama.cpp's Ascend backend calls the runtime. A card tolerates all of it, so every result
 * must be right, and each fault gets one warning however often it recurs. */
#include "weight.h"

#include "aclnn_cast.h"
#include "aclnn_mul.h"

static aclrtStream stream;
static char *pool;

/* Descriptors die as soon as phase 2 returns, and the workspace is the pool's next free byte. */
static void cast(aclTensor *x, aclDataType dtype, aclTensor *out) {
    uint64_t size;
    aclOpExecutor *executor;
    MUST(aclnnCastGetWorkspaceSize(x, dtype, out, &size, &executor));
    MUST(aclnnCast(size ? pool : NULL, size, executor, stream));
    MUST(aclDestroyTensor(x) || aclDestroyTensor(out));
}

static void start(void) {
    size_t available, total;
    MUST(aclInit(NULL));
    EXPECT(aclInit(NULL), 100002);
    MUST(aclrtSetDevice(0) || aclrtGetMemInfo(ACL_HBM_MEM, &available, &total));
    /* Making a stream sets the device again. */
    MUST(aclrtSetDevice(0));
    stream = new_stream();
    map(pool = reserve(available), GRANULE);
}

/* Converts on the null stream, never synchronizes it, and reads on another. */
static void load_weights(void) {
    enum { WEIGHTS = 300 };
    static int8_t plain[WEIGHT_BYTES];
    for (int i = 0; i < WEIGHT_BYTES; i++)
        plain[i] = (int8_t)(i / 32);
    char *weights = allocate(WEIGHTS * WEIGHT_BYTES);
    for (int i = 0; i < WEIGHTS; i++) {
        char *data = weights + i * WEIGHT_BYTES;
        uint64_t size;
        aclOpExecutor *executor;
        MUST(aclrtMemcpy(data, WEIGHT_BYTES, plain, WEIGHT_BYTES, ACL_MEMCPY_HOST_TO_DEVICE));
        MUST(aclnnTransMatmulWeightGetWorkspaceSize(matrix(ROWS, COLUMNS, ACL_INT8, data), &size,
                                                    &executor));
        void *workspace = allocate(size);
        MUST(aclnnTransMatmulWeight(workspace, size, executor, NULL));
        if (i < 3)
            MUST(aclrtFree(workspace));
    }
    for (int i = WEIGHTS - 1; i >= 0; i--) {
        MUST(aclrtMemcpyAsync(pool, 2, weights + i * WEIGHT_BYTES + 31, 2,
                              ACL_MEMCPY_DEVICE_TO_DEVICE, stream));
        MUST(aclrtSynchronizeStream(stream));
        /* In a tile, a row of 32 is followed by the next row's, not by its own second half. */
        CHECK(holds(pool, (int8_t[]){0, 2}, 2));
    }
}

static void pass_one_view_as_input_and_output(void) {
    aclTensor *x = vector(2, ACL_FLOAT, upload(X, sizeof X));
    uint64_t size;
    aclOpExecutor *executor;
    void *data;
    MUST(aclnnMulGetWorkspaceSize(x, x, x, &size, &executor) || aclGetRawTensorAddr(x, &data));
    MUST(aclnnMul(size ? pool : NULL, size, executor, stream) || aclrtSynchronizeStream(stream));
    CHECK(holds(data, (float[]){4, 16}, 8));
}

static void narrow_sorted_indices(void) {
    void *indices = upload((int64_t[]){1, 0}, 16);
    cast(vector(2, ACL_INT64, indices), ACL_INT32, vector(2, ACL_INT32, pool));
    MUST(aclrtSynchronizeStream(stream));
    CHECK(holds(pool, (int32_t[]){1, 0}, 8));
}

static void grow_a_cache_with_work_queued(void) {
    void *cache = upload(X, sizeof X);
    cast(vector(2, ACL_FLOAT, cache), ACL_INT32, vector(2, ACL_INT32, pool));
    MUST(aclrtFree(cache) || aclrtSynchronizeStream(stream));
    CHECK(holds(pool, (int32_t[]){2, 4}, 8));
}

static void offset_the_pointers(void) {
    job j = new_job();
    cast(vector(2, ACL_FLOAT, (char *)j.x_data + 4), ACL_INT32, vector(2, ACL_INT32, pool));
    MUST(aclSetRawTensorAddr(j.out, pool + 8) || run(&j, stream));
    CHECK(quantized_into(pool + 8) && holds(pool, (int32_t[]){4, 6}, 8));
}

static void leave_the_offset_out_of_the_storage(void) {
    job j = new_job();
    const int64_t two = 2;
    aclTensor *tail =
        aclCreateTensor(&two, 1, ACL_FLOAT, NULL, 6, ACL_FORMAT_ND, &two, 1, j.x_data);
    cast(tail, ACL_INT32, vector(2, ACL_INT32, pool));
    restride_x(&j, 2, 1, 0, 4);
    MUST(run(&j, stream));
    CHECK(quantized_into(j.out_data) && holds(pool, (int32_t[]){14, 1000}, 8));
}

static void release_an_argument_before_taking_the_workspace(void) {
    job j = new_job_with_workspace();
    MUST(aclrtMemcpy(pool, sizeof X, X, sizeof X, ACL_MEMCPY_HOST_TO_DEVICE));
    j.workspace = pool;
    MUST(aclSetRawTensorAddr(j.x, pool) || run(&j, stream) || run(&j, stream));
    MUST(aclrtSynchronizeStream(stream));
    CHECK(holds(j.out_data, (int8_t[]){1, -2, 2, -3, 3, 4, 4, 127}, 8) && holds(pool, X, sizeof X));
}

/* The device is reset before the stream and the pool go. */
static void finish(void) {
    MUST(aclrtSynchronizeDevice() || aclrtResetDevice(0) || aclrtDestroyStream(stream));
    MUST(aclrtUnmapMem(pool) || aclrtReleaseMemAddress(pool));
}

int main(void) {
    start();
    load_weights();
    for (int token = 0; token < 3; token++) {
        pass_one_view_as_input_and_output();
        narrow_sorted_indices();
        grow_a_cache_with_work_queued();
        offset_the_pointers();
        leave_the_offset_out_of_the_storage();
        release_an_argument_before_taking_the_workspace();
    }
    finish();
    return 0;
}
