/* Scalars, arrays and lists. */
#include "descriptors.h"

static const char DESTROYED[] = "was already destroyed; destroy it once, after its last use";

static void *create(const char *api, handle_kind kind, const void *items, uint64_t count,
                    size_t item_size) {
    count = items ? count : 0;
    host_array *array =
        count < PTRDIFF_MAX / 2 / item_size ? malloc(sizeof *array + count * item_size) : NULL;
    if (array)
        array->count = count;
    if (array && count)
        memcpy(array->items, items, count * item_size);
    HOLD_LOCK;
    return handle_adopt(api, kind, array);
}

aclScalar *aclCreateScalar(void *value, aclDataType dataType) {
    if (!value) {
        FAIL(STATUS_NULL_PARAMETER, __func__, "value is null; pass the address of one number");
        return NULL;
    }
    if (!is_known_dtype(dataType) || dataType == ACL_INT4 || dataType == ACL_UINT1 ||
        dataType == ACL_COMPLEX32 || dataType == ACL_STRING) {
        FAIL(STATUS_INVALID_PARAMETER, __func__, "dataType is %d, which no scalar can have",
             dataType);
        return NULL;
    }
    aclnn_scalar scalar = {dataType, {0}};
    memcpy(scalar.value, value, dataType >= ACL_HIFLOAT8 ? 1 : aclDataTypeSize(dataType));
    return create(__func__, SCALAR, &scalar, 1, sizeof scalar);
}

aclIntArray *aclCreateIntArray(const int64_t *value, uint64_t size) {
    return create(__func__, INT_ARRAY, value, size, sizeof *value);
}

aclFloatArray *aclCreateFloatArray(const float *value, uint64_t size) {
    return create(__func__, FLOAT_ARRAY, value, size, sizeof *value);
}

aclBoolArray *aclCreateBoolArray(const bool *value, uint64_t size) {
    return create(__func__, BOOL_ARRAY, value, size, sizeof *value);
}

aclTensorList *aclCreateTensorList(const aclTensor *const *value, uint64_t size) {
    return create(__func__, TENSOR_LIST, value, size, sizeof *value);
}

aclScalarList *aclCreateScalarList(const aclScalar *const *value, uint64_t size) {
    return create(__func__, SCALAR_LIST, value, size, sizeof *value);
}

/* A member that is already gone is reported, and the others still go. */
static int32_t destroy_members(const char *api, const host_array *list, handle_kind kind) {
    void *const *members = (void *const *)list->items;
    int32_t status = 0;
    for (uint64_t i = 0; i < list->count; i++) {
        void *member = handle_peek(kind, members[i]);
        if (member) {
            handle_close(members[i], "was already destroyed with its list, which owns its members; "
                                     "destroy only the list");
            if (kind == TENSOR)
                free_tensor(member);
            else
                free(member);
        } else if (members[i] && !status) {
            char name[96];
            snprintf(name, sizeof name, "a list destroys its members, but member %" PRIu64, i);
            status = handle_find(STATUS_INVALID_PARAMETER, api, name, kind, members[i], &member);
        }
    }
    return status;
}

static int32_t destroy(const char *api, handle_kind kind, const void *handle) {
    if (!handle)
        return 0;
    HOLD_LOCK;
    host_array *array;
    TRY(handle_find(STATUS_INVALID_PARAMETER, api, kind == SCALAR ? "scalar" : "array", kind,
                    handle, &array));
    handle_close(handle, DESTROYED);
    int32_t status = kind == TENSOR_LIST   ? destroy_members(api, array, TENSOR)
                     : kind == SCALAR_LIST ? destroy_members(api, array, SCALAR)
                                           : 0;
    free(array);
    return status;
}

static int32_t get_size(const char *api, handle_kind kind, const void *array, uint64_t *size) {
    REQUIRE(STATUS_NULL_PARAMETER, api, array);
    REQUIRE(STATUS_NULL_PARAMETER, api, size);
    HOLD_LOCK;
    host_array *found;
    TRY(handle_find(STATUS_INVALID_PARAMETER, api, "array", kind, array, &found));
    *size = found->count;
    return 0;
}

aclnnStatus aclDestroyScalar(const aclScalar *scalar) {
    return destroy(__func__, SCALAR, scalar);
}

aclnnStatus aclDestroyIntArray(const aclIntArray *array) {
    return destroy(__func__, INT_ARRAY, array);
}

aclnnStatus aclGetIntArraySize(const aclIntArray *array, uint64_t *size) {
    return get_size(__func__, INT_ARRAY, array, size);
}

aclnnStatus aclDestroyFloatArray(const aclFloatArray *array) {
    return destroy(__func__, FLOAT_ARRAY, array);
}

aclnnStatus aclGetFloatArraySize(const aclFloatArray *array, uint64_t *size) {
    return get_size(__func__, FLOAT_ARRAY, array, size);
}

aclnnStatus aclDestroyBoolArray(const aclBoolArray *array) {
    return destroy(__func__, BOOL_ARRAY, array);
}

aclnnStatus aclGetBoolArraySize(const aclBoolArray *array, uint64_t *size) {
    return get_size(__func__, BOOL_ARRAY, array, size);
}

aclnnStatus aclDestroyTensorList(const aclTensorList *array) {
    return destroy(__func__, TENSOR_LIST, array);
}

aclnnStatus aclGetTensorListSize(const aclTensorList *array, uint64_t *size) {
    return get_size(__func__, TENSOR_LIST, array, size);
}

aclnnStatus aclDestroyScalarList(const aclScalarList *array) {
    return destroy(__func__, SCALAR_LIST, array);
}

aclnnStatus aclGetScalarListSize(const aclScalarList *array, uint64_t *size) {
    return get_size(__func__, SCALAR_LIST, array, size);
}
