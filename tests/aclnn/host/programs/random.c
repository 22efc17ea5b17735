/* The random mode, and a seed and an offset that no cached plan holds. */
#include "aclnnop/aclnn_random.h"
#include "aclnnop/aclnn_set_pytorch_random.h"
#include "harness.h"

static uint64_t size;
static aclOpExecutor *executor;

static int64_t downloaded(const void *data, aclrtStream stream) {
    int64_t value;
    MUST(aclrtSynchronizeStream(stream));
    MUST(aclrtMemcpy(&value, 8, data, 8, ACL_MEMCPY_DEVICE_TO_HOST));
    return value;
}

static void draw(aclTensor *x, int64_t offset, void *workspace, aclrtStream stream) {
    MUST(aclnnInplaceRandomGetWorkspaceSize(x, 0, 1 << 23, 0, offset, &size, &executor));
    MUST(aclnnInplaceRandom(workspace, size, executor, stream));
}

int main(void) {
    MUST(aclInit(NULL) || aclrtSetDevice(0));
    aclrtStream stream = new_stream();
    void *data = allocate(8), *workspace = allocate(65536), *zero = upload(&(int64_t){0}, 8),
         *offset_data = upload(&(int64_t){-3}, 8);
    aclTensor *x = vector(1, ACL_INT64, data), *seed = vector(1, ACL_INT64, zero),
              *offset = vector(1, ACL_INT64, offset_data);
    /* The low 23 bits of Philox's published first word. */
    const int64_t first = 0x6627E8D5 % (1 << 23);

    EXPECT(aclnnGetPytorchRandom(), 0);
    REFUSED(aclnnSetPytorchRandom(2), 161002, "expected 0 or 1");
    MUST(aclnnSetPytorchRandom(1));
    EXPECT(aclnnGetPytorchRandom(), 1);
    draw(x, 4, workspace, stream);
    const int64_t later = downloaded(data, stream);
    CHECK(later != first);

    aclmdlRI by_numbers, by_tensors;
    MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    draw(x, 4, workspace, stream);
    MUST(aclmdlRICaptureEnd(stream, &by_numbers));
    draw(x, 0, workspace, stream);
    EXPECT(downloaded(data, stream), first);
    MUST(aclmdlRIExecuteAsync(by_numbers, stream));
    EXPECT(downloaded(data, stream), later);

    MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    MUST(
        aclnnInplaceRandomTensorGetWorkspaceSize(x, 0, 1 << 23, seed, offset, 3, &size, &executor));
    MUST(aclnnInplaceRandomTensor(workspace, size, executor, stream));
    MUST(aclmdlRICaptureEnd(stream, &by_tensors) || aclmdlRIExecuteAsync(by_tensors, stream));
    EXPECT(downloaded(data, stream), first);
    MUST(aclrtMemcpy(offset_data, 8, &(int64_t){1}, 8, ACL_MEMCPY_HOST_TO_DEVICE));
    MUST(aclmdlRIExecuteAsync(by_tensors, stream));
    EXPECT(downloaded(data, stream), later);

    MUST(aclmdlRIDestroy(by_numbers) || aclmdlRIDestroy(by_tensors));
    MUST(aclDestroyTensor(x) || aclDestroyTensor(seed) || aclDestroyTensor(offset));
    MUST(aclrtFree(data) || aclrtFree(workspace) || aclrtFree(zero) || aclrtFree(offset_data));
    MUST(aclrtDestroyStream(stream) || aclrtResetDevice(0) || aclFinalize());
    return 0;
}
