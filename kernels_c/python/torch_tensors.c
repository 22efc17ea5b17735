/* Reads a plain torch tensor on the CPU, without linking torch. */
#include "arguments.h"
#include "dlpack.h"

#define ATTRIBUTE(object, name) PyObject_GetAttr(object, hooks.names[NAME_##name])
#define RESULT_OF(object, name) PyObject_CallMethodNoArgs(object, hooks.names[NAME_##name])

/* These two release `value`, and give -1 for NULL. */
static int64_t take_int(PyObject *value) {
    int64_t number;
    bool is_int = value && read_int(value, &number);
    Py_XDECREF(value);
    return is_int ? number : -1;
}

static int64_t take_ints(PyObject *value, int64_t *numbers) {
    int64_t count = value ? read_ints(value, numbers, MAX_RANK) : -1;
    Py_XDECREF(value);
    return count;
}

typedef struct {
    int64_t rank, shape[MAX_RANK], strides[MAX_RANK], element_size, offset;
} torch_layout;

/* The elements that a torch view spans, its strides never being negative; 0 if none or too many. */
static int64_t span_of(const torch_layout *l) {
    int64_t elements = 1, reach;
    for (int axis = 0; axis < l->rank; axis++)
        if (!l->shape[axis] ||
            __builtin_mul_overflow(l->strides[axis], l->shape[axis] - 1, &reach) ||
            __builtin_add_overflow(elements, reach, &elements))
            return 0;
    return elements;
}

/* Newer releases of torch tell in one C call what otherwise takes four through Python. */
static const dlpack_exchange *exchange_of_torch(PyObject *tensor) {
    static const dlpack_exchange *exchange;
    static bool has_looked;
    if (!has_looked) {
        PyObject *capsule = PyObject_GetAttrString(tensor, "__dlpack_c_exchange_api__");
        exchange = capsule ? PyCapsule_GetPointer(capsule, "dlpack_exchange_api") : NULL;
        Py_XDECREF(capsule);
        PyErr_Clear();
        has_looked = true;
    }
    return exchange;
}

static bool read_torch_layout(PyObject *tensor, int64_t storage_start, torch_layout *l) {
    const dlpack_exchange *exchange = exchange_of_torch(tensor);
    dlpack_tensor t;
    if (exchange && exchange->major == 1 && exchange->view && !exchange->view(tensor, &t) &&
        t.rank <= MAX_RANK && (l->element_size = t.bits * t.lanes / 8)) {
        for (l->rank = 0; l->rank < t.rank; l->rank++)
            l->shape[l->rank] = t.shape[l->rank], l->strides[l->rank] = t.strides[l->rank];
        const uint64_t first = (uintptr_t)t.data + t.byte_offset;
        l->offset = (int64_t)(first - (uint64_t)storage_start) / l->element_size;
        return l->offset >= 0;
    }
    PyErr_Clear();
    return (l->rank = take_ints(ATTRIBUTE(tensor, shape), l->shape)) >= 0 &&
           take_ints(RESULT_OF(tensor, stride), l->strides) == l->rank &&
           (l->element_size = take_int(ATTRIBUTE(tensor, itemsize))) > 0 &&
           (l->offset = take_int(RESULT_OF(tensor, storage_offset))) >= 0;
}

bool read_torch_tensor(arguments *read, aclnn_binding *binding, PyObject *tensor) {
    torch_layout l;
    int64_t elements, start, capacity;
    PyObject *number = dtype_number(tensor), *storage = NULL;
    bool readable = number && take_int(ATTRIBUTE(tensor, is_cpu)) == 1 &&
                    take_int(RESULT_OF(tensor, is_neg)) == 0 &&
                    (storage = RESULT_OF(tensor, untyped_storage)) &&
                    (start = take_int(RESULT_OF(storage, data_ptr))) > 0 &&
                    (capacity = take_int(RESULT_OF(storage, nbytes))) > 0 &&
                    read_torch_layout(tensor, start, &l) && (elements = span_of(&l)) &&
                    elements <= capacity / l.element_size - l.offset && !keep_owner(read, storage);
    Py_XDECREF(storage);
    if (readable) {
        const aclnn_descriptor d = {.dtype = PyLong_AsLong(number),
                                    .format = FORMAT_ND,
                                    .storage_format = FORMAT_ND,
                                    .rank = l.rank,
                                    .storage_rank = 1,
                                    .shape = l.shape,
                                    .strides = l.strides,
                                    .storage_shape = &elements};
        aclnn_rt_call_tensor(&read->call, &d);
        char *first = (char *)(uintptr_t)start + l.offset * l.element_size;
        *binding = (aclnn_binding){first, elements * l.element_size, false};
    }
    return readable;
}
