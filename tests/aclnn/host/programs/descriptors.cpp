// Descriptors, scalars, arrays, lists and number formats, as C++ programs use them.
#include "harness.h"

#include <cmath>
#include <memory>
#include <vector>

#include "aclnn/opdev/float4_e2m1.h"
#include "aclnn/opdev/fp16_t.h"

using Dims = std::vector<int64_t>;
using Owned = std::unique_ptr<aclTensor, aclnnStatus (*)(const aclTensor *)>;

static Dims read(decltype(aclGetViewShape) *getter, const aclTensor *tensor) {
    int64_t *dims = nullptr;
    uint64_t count;
    MUST(getter(tensor, &dims, &count));
    CHECK(dims);
    Dims copy(dims, dims + count);
    delete[] dims;
    return copy;
}

static void tensors() {
    const int64_t shape[] = {2, 3, 4}, strides[] = {1, 2}, stored[] = {99};
    int data;
    Owned owned(aclCreateTensor(shape, 3, aclDataType::ACL_BF16, nullptr, 5,
                                aclFormat::ACL_FORMAT_NCL, stored, 1, &data),
                aclDestroyTensor);
    aclTensor *t = owned.get();
    int64_t offset;
    aclFormat format;
    aclDataType dtype;
    void *address;
    CHECK(read(aclGetViewShape, t) == Dims({2, 3, 4}) && read(aclGetStorageShape, t) == Dims({99}));
    CHECK(read(aclGetViewStrides, t) == Dims({12, 4, 1}));
    MUST(aclGetViewOffset(t, &offset) || aclGetFormat(t, &format) || aclGetDataType(t, &dtype));
    CHECK(offset == 5 && format == 47 && dtype == 27);

    MUST(aclInitTensor(t, shape, 2, aclDataType(5), strides, 0, aclFormat(5), nullptr, 0, nullptr));
    MUST(aclGetFormat(t, &format) || aclGetDataType(t, &dtype) || aclGetRawTensorAddr(t, &address));
    CHECK(format == -1 && dtype == -1 && address == &data);
    CHECK(read(aclGetViewStrides, t) == Dims({1, 2}) && read(aclGetStorageShape, t) == Dims({99}));
    MUST(aclInitTensor(t, nullptr, 0, ACL_INT8, nullptr, 0, ACL_FORMAT_ND, shape, 2, nullptr));
    CHECK(read(aclGetViewShape, t) == Dims({2, 3}) && read(aclGetViewStrides, t) == Dims({3, 1}));
    MUST(aclSetRawTensorAddr(t, nullptr) || aclGetRawTensorAddr(t, &address));
    CHECK(!address);

    Owned scalar(
        aclCreateTensor(nullptr, 0, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, nullptr),
        aclDestroyTensor);
    CHECK(read(aclGetViewShape, scalar.get()).empty());
    REFUSED(aclCreateTensor(nullptr, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, shape, 1, nullptr), 0,
            "viewDims is null");
    REFUSED(aclGetFormat(nullptr, &format), 161001, "tensor is null");
    REFUSED(aclGetFormat(t, nullptr), 161001, "format is null");
    REFUSED(aclDumpOpTensors("a", "b", &t, 1, 0, nullptr), 161001, "stream is null");
    MUST(aclDumpOpTensors("a", "b", &t, 1, 0, &data));
}

static void arrays() {
    const int64_t integers[] = {1, 2, 3};
    const float floats[] = {1, 2};
    const bool flags[] = {true};
    char byte = 1;
    uint64_t sizes[6];
    aclIntArray *ints = aclCreateIntArray(integers, 3), *none = aclCreateIntArray(nullptr, 7);
    aclFloatArray *reals = aclCreateFloatArray(floats, 2);
    aclBoolArray *bools = aclCreateBoolArray(flags, 1);
    const aclScalar *scalars[] = {aclCreateScalar(&byte, ACL_FLOAT4_E2M1), nullptr};
    aclScalarList *list = aclCreateScalarList(scalars, 2);
    aclTensorList *empty = aclCreateTensorList(nullptr, 0);
    MUST(aclGetIntArraySize(ints, sizes) || aclGetIntArraySize(none, sizes + 1));
    MUST(aclGetFloatArraySize(reals, sizes + 2) || aclGetBoolArraySize(bools, sizes + 3));
    MUST(aclGetScalarListSize(list, sizes + 4) || aclGetTensorListSize(empty, sizes + 5));
    CHECK(Dims(sizes, sizes + 6) == Dims({3, 0, 2, 1, 2, 0}) && scalars[0]);
    REFUSED(aclCreateScalar(&byte, ACL_INT4), 0, "no scalar");
    REFUSED(aclCreateScalar(nullptr, ACL_FLOAT), 0, "value is null");
    REFUSED(aclCreateIntArray(integers, UINT64_MAX), 0, "memory");
    REFUSED(aclGetIntArraySize(nullptr, sizes), 161001, "null");
    MUST(aclDestroyIntArray(ints) || aclDestroyIntArray(none) || aclDestroyFloatArray(reals));
    MUST(aclDestroyBoolArray(bools) || aclDestroyScalarList(list) || aclDestroyTensorList(empty));
    REFUSED(aclDestroyScalar(scalars[0]), 161002, "with its list");
    MUST(aclDestroyTensor(nullptr) || aclDestroyScalar(nullptr) || aclDestroyTensorList(nullptr));
}

static void stale_and_foreign_handles() {
    MUST(aclrtSetDevice(0));
    aclTensor *stale = vector(1, ACL_FLOAT, nullptr);
    MUST(aclDestroyTensor(stale));
    for (int i = 0; i < 5000; i++) {
        Owned fresh(vector(1, ACL_FLOAT, nullptr), aclDestroyTensor);
        CHECK(fresh.get() != stale);
    }
    REFUSED(aclDestroyTensor(stale), 161002, "destroyed long ago");
    aclBoolArray *other = aclCreateBoolArray(nullptr, 0);
    REFUSED(aclDestroyTensor((aclTensor *)other), 161002,
            "is an aclBoolArray; expected an aclTensor");
    uint64_t size;
    aclOpExecutor *executor;
    void *const handles[] = {stale, other, &size, (void *)1, (void *)-1, (char *)other + 999999};
    for (void *h : handles) {
        aclTensor *t = (aclTensor *)h;
        REFUSED(aclnnQuantizeGetWorkspaceSize(t, t, t, ACL_INT8, 0, t, &size, &executor), 161002,
                ": x ");
        REFUSED(aclnnQuantize(nullptr, 0, (aclOpExecutor *)h, nullptr), 161002, "executor");
        CHECK(aclDestroyAclOpExecutor((aclOpExecutor *)h) == 561000 && aclDestroyTensor(t));
        CHECK(aclSetAclOpExecutorRepeatable((aclOpExecutor *)h) && aclSetRawTensorAddr(t, h));
        CHECK(aclSetTensorAddr((aclOpExecutor *)h, 0, t, h) &&
              aclDestroyIntArray((aclIntArray *)h));
        CHECK(aclSetDynamicTensorAddr((aclOpExecutor *)h, 0, 0, (aclTensorList *)h, h));
        CHECK(aclrtSynchronizeStream(h) && aclrtDestroyStream(h) && aclrtSetCurrentContext(h));
        CHECK(aclrtRecordEvent(h, nullptr) && aclrtSynchronizeEvent(h) && aclrtDestroyEvent(h));
        CHECK(aclrtDestroyContext(h) && aclrtFree(h) && aclrtFreeHost(h));
    }
}

static void numbers() {
    for (aclFloat16 code = 0; code < 0x7BFF; code++) {
        float low = aclFloat16ToFloat(code), middle = (low + aclFloat16ToFloat(code + 1)) / 2;
        EXPECT(aclFloatToFloat16(-low), code | 0x8000);
        EXPECT(aclFloatToFloat16(middle), code + code % 2);
        EXPECT(aclFloatToFloat16(std::nextafter(middle, 0.0f)), code);
        EXPECT(aclFloatToFloat16(std::nextafter(middle, 1e9f)), code + 1);
    }
    CHECK(aclFloat16ToFloat(0x3C00) == 1 && aclFloat16ToFloat(1) == 1.0f / (1 << 24));
    CHECK(aclFloat16ToFloat(0x7C00) == 65536 && aclFloat16ToFloat(0x7E00) == 98304);
    CHECK(aclFloatToFloat16(65520) == 0x7BFF && aclFloatToFloat16(NAN) == 0x7BFF);
    CHECK(aclFloatToFloat16(-INFINITY) == 0xFBFF && aclFloatToFloat16(1e-40f) == 0);
    const int sizes[][2] = {{-1, 0}, {0, 4},  {9, 8},  {13, 0}, {17, 16},
                            {27, 2}, {29, 1}, {34, 1}, {40, 8}, {5, 8}};
    for (auto &size : sizes)
        EXPECT(aclDataTypeSize(aclDataType(size[0])), size[1]);
    std::vector<op::fp16_t> halves = {1, 0.5, uint16_t(0x4000)};
    CHECK(sizeof halves[0] == 2 && halves[0].val == 0x3C00 && halves[1] == 0.5 &&
          int(halves[2]) == 2);
    const float codes[][2] = {{0.25f, 0}, {0.75f, 2}, {1.5f, 3}, {5, 6}, {100, 7}, {-3, 13}};
    for (auto &code : codes)
        EXPECT(op::Float4E2M1(code[0]).value, code[1]);
}

int main() {
    tensors();
    arrays();
    stale_and_foreign_handles();
    numbers();
    return OK;
}
