/* aclTensor. */
#include <dlfcn.h>

#include "descriptors.h"

/* Far past any rank that an operator takes: a count beyond it is garbage, and is not followed. */
enum { MOST_DIMS = 4096 };

static int64_t *copy_dims(int64_t *to, const int64_t *from, int64_t count) {
    return count ? memcpy(to, from, (size_t)count * sizeof *to) : to;
}

bool set_layout(host_tensor *tensor, const aclnn_descriptor *layout) {
    int64_t rank = layout->rank;
    int64_t *dims = calloc((size_t)(2 * rank + layout->storage_rank + 1), sizeof *dims);
    if (!dims)
        return false;
    aclnn_descriptor copy = *layout;
    copy.shape = copy_dims(dims, layout->shape, rank);
    copy.strides = copy_dims(dims + rank, layout->strides, layout->strides ? rank : 0);
    copy.storage_shape = copy_dims(dims + 2 * rank, layout->storage_shape, layout->storage_rank);
    uint64_t step = 1;
    for (int64_t i = rank - 1; !layout->strides && i >= 0; i--) {
        dims[rank + i] = (int64_t)step;
        step *= (uint64_t)dims[i];
    }
    free(tensor->dims);
    tensor->dims = dims;
    tensor->layout = copy;
    return true;
}

void free_tensor(host_tensor *tensor) {
    free(tensor->dims);
    free(tensor);
}

static int32_t check_dims(const char *api, const char *name, const int64_t *dims, uint64_t count) {
    if (count && !dims)
        return FAIL(STATUS_NULL_PARAMETER, api, "%s is null, but %sNum is %" PRIu64, name, name,
                    count);
    if (count > MOST_DIMS)
        return FAIL(STATUS_INVALID_PARAMETER, api,
                    "%sNum is %" PRIu64 "; expected the number of "
                    "dimensions",
                    name, count);
    return 0;
}

aclTensor *aclCreateTensor(const int64_t *viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t *stride, int64_t offset, aclFormat format,
                           const int64_t *storageDims, uint64_t storageDimsNum, void *tensorData) {
    if (check_dims(__func__, "viewDims", viewDims, viewDimsNum) ||
        check_dims(__func__, "storageDims", storageDims, storageDimsNum))
        return NULL;
    const aclnn_descriptor layout = {
        dataType, format, format,     offset, (int64_t)viewDimsNum, (int64_t)storageDimsNum,
        viewDims, stride, storageDims};
    host_tensor made = {.data = tensorData};
    host_tensor *tensor = set_layout(&made, &layout) ? malloc(sizeof *tensor) : NULL;
    if (tensor)
        *tensor = made;
    HOLD_LOCK;
    aclTensor *handle = handle_adopt(__func__, TENSOR, tensor);
    if (!handle)
        free(made.dims);
    return handle;
}

static int32_t find_tensor(const char *api, const aclTensor *tensor, host_tensor **found) {
    *found = NULL;
    REQUIRE(STATUS_NULL_PARAMETER, api, tensor);
    return handle_find(STATUS_INVALID_PARAMETER, api, "tensor", TENSOR, tensor, found);
}

static bool same_layout(const host_tensor *first, const host_tensor *second) {
    const aclnn_descriptor *a = &first->layout, *b = &second->layout;
    return !memcmp(a, b, offsetof(aclnn_descriptor, shape)) &&
           !memcmp(first->dims, second->dims,
                   (size_t)(2 * a->rank + a->storage_rank) * sizeof(int64_t));
}

aclnnStatus aclInitTensor(aclTensor *tensor, const int64_t *viewDims, uint64_t viewDimsNum,
                          aclDataType dataType, const int64_t *stride, int64_t offset,
                          aclFormat format, const int64_t *storageDims, uint64_t storageDimsNum,
                          void *tensorData) {
    HOLD_LOCK;
    host_tensor *found;
    TRY(find_tensor(__func__, tensor, &found));
    aclnn_descriptor layout = found->layout;
    layout.dtype = dataType;
    layout.format = layout.storage_format = format;
    layout.offset = offset;
    layout.strides = NULL;
    if (viewDims && viewDimsNum) {
        TRY(check_dims(__func__, "viewDims", viewDims, viewDimsNum));
        layout.shape = viewDims;
        layout.rank = (int64_t)viewDimsNum;
    }
    /* `stride` has viewDimsNum entries, so it says nothing about any other rank. */
    if (viewDimsNum == (uint64_t)layout.rank)
        layout.strides = stride;
    if (storageDims && storageDimsNum) {
        TRY(check_dims(__func__, "storageDims", storageDims, storageDimsNum));
        layout.storage_shape = storageDims;
        layout.storage_rank = (int64_t)storageDimsNum;
    }
    host_tensor changed = {.data = tensorData ? tensorData : found->data};
    if (!set_layout(&changed, &layout))
        return FAIL_FOR_MEMORY(__func__);
    changed.revision = found->revision + !same_layout(&changed, found);
    free(found->dims);
    *found = changed;
    return 0;
}

aclnnStatus aclDestroyTensor(const aclTensor *tensor) {
    if (!tensor)
        return 0;
    HOLD_LOCK;
    host_tensor *found;
    TRY(find_tensor(__func__, tensor, &found));
    handle_close(tensor,
                 "was already destroyed by aclDestroyTensor; destroy it once, after its last use");
    free_tensor(found);
    return 0;
}

/* operator new[] if the process has a C++ runtime, so that sanitizers see a matching pair. */
static void *new_array(size_t size) {
    static const char nothrow;
    void *(*operator_new)(size_t, const void *) = dlsym(RTLD_DEFAULT, "_ZnamRKSt9nothrow_t");
    bool is_cxx = operator_new && dlsym(RTLD_DEFAULT, "__gxx_personality_v0");
    return is_cxx ? operator_new(size, &nothrow) : malloc(size);
}

int32_t hand_over_dims(const char *api, const int64_t *dims, int64_t count, int64_t **copy,
                       uint64_t *copy_count) {
    int64_t *made = new_array((size_t)(count ? count : 1) * sizeof *made);
    if (!made)
        return FAIL_FOR_MEMORY(api);
    *copy = copy_dims(made, dims, count);
    *copy_count = (uint64_t)count;
    return 0;
}

/* A copy of the tensor, whose `dims` the caller frees. */
static int32_t read_tensor(const char *api, const aclTensor *tensor, host_tensor *copy) {
    HOLD_LOCK;
    host_tensor *found;
    TRY(find_tensor(api, tensor, &found));
    return set_layout(copy, &found->layout) ? 0 : FAIL_FOR_MEMORY(api);
}

typedef enum { VIEW_SHAPE, VIEW_STRIDES, STORAGE_SHAPE } which_dims;

static int32_t get_dims(const char *api, const aclTensor *tensor, which_dims which, int64_t **dims,
                        uint64_t *count) {
    REQUIRE(STATUS_NULL_PARAMETER, api, dims);
    REQUIRE(STATUS_NULL_PARAMETER, api, count);
    /* The host's operator new[] and the loader must not run under our lock. */
    host_tensor copy = {0};
    TRY(read_tensor(api, tensor, &copy));
    const aclnn_descriptor *t = &copy.layout;
    const int64_t *arrays[] = {t->shape, t->strides, t->storage_shape};
    int32_t status = hand_over_dims(
        api, arrays[which], which == STORAGE_SHAPE ? t->storage_rank : t->rank, dims, count);
    free(copy.dims);
    return status;
}

aclnnStatus aclGetViewShape(const aclTensor *tensor, int64_t **viewDims, uint64_t *viewDimsNum) {
    return get_dims(__func__, tensor, VIEW_SHAPE, viewDims, viewDimsNum);
}

aclnnStatus aclGetViewStrides(const aclTensor *tensor, int64_t **stridesValue,
                              uint64_t *stridesNum) {
    return get_dims(__func__, tensor, VIEW_STRIDES, stridesValue, stridesNum);
}

aclnnStatus aclGetStorageShape(const aclTensor *tensor, int64_t **storageDims,
                               uint64_t *storageDimsNum) {
    return get_dims(__func__, tensor, STORAGE_SHAPE, storageDims, storageDimsNum);
}

aclnnStatus aclGetViewOffset(const aclTensor *tensor, int64_t *offset) {
    REQUIRE(STATUS_NULL_PARAMETER, __func__, offset);
    HOLD_LOCK;
    host_tensor *found;
    TRY(find_tensor(__func__, tensor, &found));
    *offset = found->layout.offset;
    return 0;
}

static bool is_known_format(int64_t format) {
    static const aclFormat FORMATS[] = {
        ACL_FORMAT_NCHW,       ACL_FORMAT_NHWC,        ACL_FORMAT_ND,       ACL_FORMAT_NC1HWC0,
        ACL_FORMAT_FRACTAL_Z,  ACL_FORMAT_NC1HWC0_C04, ACL_FORMAT_HWCN,     ACL_FORMAT_NDHWC,
        ACL_FORMAT_FRACTAL_NZ, ACL_FORMAT_NCDHW,       ACL_FORMAT_NDC1HWC0, ACL_FRACTAL_Z_3D,
        ACL_FORMAT_NC,         ACL_FORMAT_NCL};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (format == FORMATS[i])
            return true;
    return format >= ACL_FORMAT_FRACTAL_NZ_C0_16 && format <= ACL_FORMAT_FRACTAL_NZ_C0_8;
}

aclnnStatus aclGetFormat(const aclTensor *tensor, aclFormat *format) {
    REQUIRE(STATUS_NULL_PARAMETER, __func__, format);
    HOLD_LOCK;
    host_tensor *found;
    TRY(find_tensor(__func__, tensor, &found));
    *format = is_known_format(found->layout.format) ? (aclFormat)found->layout.format
                                                    : ACL_FORMAT_UNDEFINED;
    return 0;
}

aclnnStatus aclGetDataType(const aclTensor *tensor, aclDataType *dataType) {
    REQUIRE(STATUS_NULL_PARAMETER, __func__, dataType);
    HOLD_LOCK;
    host_tensor *found;
    TRY(find_tensor(__func__, tensor, &found));
    *dataType =
        is_known_dtype(found->layout.dtype) ? (aclDataType)found->layout.dtype : ACL_DT_UNDEFINED;
    return 0;
}

aclnnStatus aclGetRawTensorAddr(const aclTensor *tensor, void **addr) {
    REQUIRE(STATUS_NULL_PARAMETER, __func__, addr);
    HOLD_LOCK;
    host_tensor *found;
    TRY(find_tensor(__func__, tensor, &found));
    *addr = found->data;
    return 0;
}

aclnnStatus aclSetRawTensorAddr(aclTensor *tensor, void *addr) {
    HOLD_LOCK;
    host_tensor *found;
    TRY(find_tensor(__func__, tensor, &found));
    found->data = addr;
    return 0;
}

aclnnStatus aclDumpOpTensors(const char *opType, const char *opName, aclTensor **tensors,
                             size_t inputTensorNum, size_t outputTensorNum, aclrtStream stream) {
    (void)inputTensorNum, (void)outputTensorNum;
    REQUIRE(STATUS_NULL_PARAMETER, __func__, opType);
    REQUIRE(STATUS_NULL_PARAMETER, __func__, opName);
    REQUIRE(STATUS_NULL_PARAMETER, __func__, tensors);
    REQUIRE(STATUS_NULL_PARAMETER, __func__, stream);
    return 0;
}
