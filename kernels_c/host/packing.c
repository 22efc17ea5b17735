/* Writes a C caller's arguments as a call's words, and notes which tensors they were. */
#include "executor.h"

enum { INVALID = STATUS_INVALID_PARAMETER };

typedef struct {
    aclnn_call *call;
    bound_argument *next;
} packer;

static int32_t put_tensor(packer *p, const char *name, const aclTensor *handle) {
    host_tensor *tensor;
    TRY(handle_find(INVALID, p->call->api, name, TENSOR, handle, &tensor));
    aclnn_rt_call_tensor(p->call, &tensor->layout);
    p->next[-1] = (bound_argument){name, handle, tensor->revision, tensor->data, tensor->data};
    return 0;
}

static int32_t put_member(packer *p, const char *list, uint64_t index, const aclTensor *handle) {
    *p->next++ = (bound_argument){.name = list};
    if (!handle) {
        aclnn_rt_call_null(p->call);
        return 0;
    }
    if (handle_peek(TENSOR, handle))
        return put_tensor(p, list, handle);
    char name[128];
    snprintf(name, sizeof name, "%s[%" PRIu64 "]", list, index);
    return put_tensor(p, name, handle);
}

static int32_t put_list(packer *p, const argument *given) {
    const host_array *list = handle_peek(TENSOR_LIST, given->pointer);
    aclnn_rt_call_word(p->call, TAG_LIST, (int64_t)list->count);
    for (uint64_t i = 0; i < list->count; i++)
        TRY(put_member(p, given->name, i, ((const aclTensor *const *)list->items)[i]));
    return 0;
}

static int32_t put_array(packer *p, const argument *given, handle_kind kind, size_t item_size) {
    host_array *array;
    TRY(handle_find(INVALID, p->call->api, given->name, kind, given->pointer, &array));
    aclnn_rt_call_bytes(p->call, given->tag, array->items, array->count * item_size);
    return 0;
}

static int32_t put_pointer(packer *p, const argument *given) {
    switch (given->tag) {
    case TAG_TENSOR:
        return put_tensor(p, given->name, given->pointer);
    case TAG_LIST:
        return put_list(p, given);
    case TAG_SCALAR:
        return put_array(p, given, SCALAR, sizeof(aclnn_scalar));
    case TAG_INTS:
        return put_array(p, given, INT_ARRAY, sizeof(int64_t));
    case TAG_BOOLS:
        return put_array(p, given, BOOL_ARRAY, sizeof(bool));
    case TAG_FLOATS:
        if (given->integer < 0)
            return put_array(p, given, FLOAT_ARRAY, sizeof(float));
        aclnn_rt_call_bytes(p->call, TAG_FLOATS, given->pointer,
                            (size_t)given->integer * sizeof(float));
        return 0;
    default:
        aclnn_rt_call_bytes(p->call, TAG_STRING, given->pointer, strlen(given->pointer));
        return 0;
    }
}

static int32_t put_argument(packer *p, const argument *given) {
    *p->next++ = (bound_argument){.name = given->name};
    if (given->tag == TAG_INT || given->tag == TAG_BOOL)
        aclnn_rt_call_word(p->call, given->tag, given->integer);
    else if (given->tag == TAG_FLOAT)
        aclnn_rt_call_bytes(p->call, TAG_FLOAT, &given->real, sizeof given->real);
    else if (!given->pointer)
        aclnn_rt_call_null(p->call);
    else
        return put_pointer(p, given);
    return 0;
}

static int32_t add_members(const char *api, const argument *given, size_t *count) {
    if (given->tag != TAG_LIST || !given->pointer)
        return 0;
    host_array *list;
    TRY(handle_find(INVALID, api, given->name, TENSOR_LIST, given->pointer, &list));
    if (list->count > MAX_LIST_LENGTH)
        return FAIL(INVALID, api, "%s has %" PRIu64 " members; the most is %d, so split the call",
                    given->name, list->count, MAX_LIST_LENGTH);
    *count += list->count;
    return 0;
}

int32_t pack_arguments(aclnn_call *call, const argument *arguments, int count,
                       host_executor **packed) {
    HOLD_LOCK;
    size_t with_members = (size_t)count;
    for (int i = 0; i < count; i++)
        TRY(add_members(call->api, &arguments[i], &with_members));
    host_executor *executor = malloc(sizeof *executor + with_members * sizeof(bound_argument));
    if (!executor)
        return FAIL_FOR_MEMORY(call->api);
    *executor = (host_executor){.api = call->api};
    packer p = {call, executor->arguments};
    int32_t status = 0;
    for (int i = 0; i < count && !status; i++)
        status = put_argument(&p, &arguments[i]);
    if (status)
        free(executor);
    else
        *packed = executor;
    return status;
}
