/* The one-phase functions, descriptor rewrites, and attributes of each C type. Needs an Atlas A2.
 */
#include "harness.h"

#include "aclnn_npu_format_cast.h"
#include "aclnn_permute.h"
#include "aclnn_trans_matmul_weight.h"
#include "aclnn_trans_quant_param.h"
#include "aclnnop/level2/aclnn_ascend_quant_v3.h"

enum { K = 20, N = 40, PADDED = 32 * 64 };

static void expect_blocked(int64_t *dims, uint64_t count) {
    CHECK(count == 4 && !memcmp(dims, (int64_t[]){2, 2, 16, 32}, 32));
    free(dims);
}

static void queries(void) {
    aclIntArray *shape = aclCreateIntArray((int64_t[]){K, N}, 2);
    uint64_t size, *words;
    int64_t *dims;
    int format;
    MUST(aclnnCalculateMatmulWeightSize(shape, &size));
    EXPECT(size, 32 * 48);
    MUST(aclnnCalculateMatmulWeightSizeV2(shape, ACL_INT8, &size));
    EXPECT(size, PADDED);
    REFUSED(aclnnCalculateMatmulWeightSize(NULL, &size), 161001, "tensorShape is null");
    REFUSED(aclnnCalculateMatmulWeightSize(shape, NULL), 161001, "weightTensorSize is null");

    MUST(aclnnNpuFormatCastCalculateSizeAndFormat(matrix(K, N, ACL_INT8, NULL), 29, -1, &dims,
                                                  &size, &format));
    EXPECT(format, ACL_FORMAT_FRACTAL_NZ);
    expect_blocked(dims, size);
    REFUSED(aclnnNpuFormatCastCalculateSizeAndFormat(NULL, 29, -1, &dims, &size, &format), 161002,
            "null");

    const float scales[] = {1, -2}, offsets[] = {2.5f};
    MUST(aclnnTransQuantParam(scales, 2, offsets, 1, &words, &size));
    CHECK(size == 16 && words[0] == (0x3F800000 | 1ULL << 46 | 3ULL << 37));
    CHECK(words[1] == (0xC0000000 | 1ULL << 46) && words[15] == 0);
    free(words);
    REFUSED(aclnnTransQuantParam(scales, 0, NULL, 0, NULL, &size), 161002, "scaleSize is 0");
    REFUSED(aclnnTransQuantParam(scales, 2, NULL, 1, &words, &size), 161002, "offsetArray is null");
    REFUSED(aclnnTransQuantParam(scales, 2, NULL, 0, NULL, &size), 161001, "quantParam is null");
}

static void convert_weight(void) {
    int8_t plain[PADDED] = {0}, blocked[PADDED] = {0};
    for (int k = 0; k < K; k++)
        for (int n = 0; n < N; n++)
            blocked[n / 32 * 1024 + k * 32 + n % 32] = plain[k * N + n] = (int8_t)(k * 7 + n);
    void *data = upload(plain, PADDED);
    aclTensor *weight = matrix(K, N, ACL_INT8, data);
    uint64_t size, count;
    aclOpExecutor *executor;
    int64_t *dims;
    aclFormat format;
    MUST(aclnnTransMatmulWeightGetWorkspaceSize(weight, &size, &executor));
    MUST(aclGetStorageShape(weight, &dims, &count) || aclGetFormat(weight, &format));
    expect_blocked(dims, count);
    EXPECT(format, ACL_FORMAT_ND);
    /* An in-place tensor is both input 0 and output 0. */
    MUST(aclSetAclOpExecutorRepeatable(executor) ||
         aclSetInputTensorAddr(executor, 0, weight, data));
    MUST(aclSetOutputTensorAddr(executor, 0, weight, data));
    MUST(aclnnTransMatmulWeight(allocate(size), size, executor, NULL) || aclrtSynchronizeDevice());
    CHECK(holds(data, blocked, PADDED));
    REFUSED(aclnnTransMatmulWeightGetWorkspaceSize(weight, &size, &executor), 161002, "FRACTAL_NZ");
}

static void attributes(void) {
    job j = new_job();
    aclIntArray *dims = aclCreateIntArray((int64_t[]){1, 0}, 2);
    void *transposed = allocate(sizeof X);
    MUST(aclnnPermuteGetWorkspaceSize(j.x, dims, matrix(2, 4, ACL_FLOAT, transposed), &j.size,
                                      &j.executor));
    MUST(aclDestroyIntArray(dims) || aclnnPermute(allocate(j.size), j.size, j.executor, NULL));
    /* With sqrtMode, x is multiplied by the scale twice. */
    aclTensor *half = vector(1, ACL_FLOAT, upload(&(float){0.5f}, 4));
    MUST(aclnnAscendQuantV3GetWorkspaceSize(j.x, half, NULL, true, "floor", ACL_INT8, -1, j.out,
                                            &j.size, &j.executor));
    MUST(aclnnAscendQuantV3(allocate(j.size), j.size, j.executor, NULL) ||
         aclrtSynchronizeDevice());
    CHECK(holds(transposed, (float[]){2, 6, -10, 14, 4, 8, -12, 1000}, sizeof X));
    CHECK(holds(j.out_data, (int8_t[]){0, 1, 1, 2, -3, -3, 3, 127}, 8));
}

int main(void) {
    queries();
    MUST(aclrtSetDevice(0));
    convert_weight();
    /* A cache hit must rewrite its descriptor too. */
    convert_weight();
    attributes();
    return 0;
}
