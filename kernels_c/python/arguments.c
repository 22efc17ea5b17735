#include "arguments.h"

enum { SHORT_INT_ARRAY = 1024 };

argument_hooks hooks;

typedef struct {
    char *low, *high;
} extent;

/* False if the strides are no whole elements, or reach absurdly far. */
static bool measure(const Py_buffer *view, extent *bytes, int64_t *strides) {
    int64_t below = 0, above = view->itemsize, reach;
    for (int axis = 0; axis < view->ndim; axis++) {
        int64_t stride = view->strides[axis], *side = stride < 0 ? &below : &above;
        if (__builtin_mul_overflow(stride, view->shape[axis] - 1, &reach) ||
            __builtin_add_overflow(*side, reach, side) || stride & (view->itemsize - 1))
            return false;
        strides[axis] = stride >> __builtin_ctzll((uint64_t)view->itemsize);
    }
    *bytes = (extent){(char *)view->buf + below, (char *)view->buf + above};
    return true;
}

/* NumPy keeps a view inside its base, except behind as_strided, which puts an object that is no
 * array between the two. */
static bool is_plain_view(PyObject *array) {
    while (PyObject_TypeCheck(array, hooks.ndarray)) {
        PyObject *base = PyObject_GetAttr(array, hooks.names[NAME_base]);
        if (!base)
            return false;
        Py_DECREF(base);
        array = base;
    }
    return array == Py_None || !PyObject_HasAttr(array, hooks.names[NAME_base]);
}

PyObject *dtype_number(PyObject *array) {
    PyObject *dtype = PyObject_GetAttr(array, hooks.names[NAME_dtype]);
    PyObject *number = dtype ? PyDict_GetItemWithError(hooks.dtype_numbers, dtype) : NULL;
    Py_XDECREF(dtype);
    return number;
}

/* Gives the borrowed number of the array's dtype, or NULL if `describe` has to judge the array. */
static PyObject *open_array(PyObject *array, Py_buffer *view, int flags) {
    PyObject *number = dtype_number(array);
    if (number && is_plain_view(array) && !PyObject_GetBuffer(array, view, flags))
        return number;
    PyErr_Clear();
    return NULL;
}

PyObject *dense_memory(PyObject *module, PyObject *array) {
    (void)module;
    Py_buffer view;
    if (!Py_IS_TYPE(array, hooks.ndarray) || !open_array(array, &view, PyBUF_C_CONTIGUOUS))
        Py_RETURN_NONE;
    PyObject *memory = Py_BuildValue("NnNO", PyLong_FromVoidPtr(view.buf), view.len,
                                     PyBool_FromLong(view.readonly), array);
    PyBuffer_Release(&view);
    return memory;
}

static bool read_array(aclnn_call *call, aclnn_binding *binding, PyObject *array) {
    Py_buffer view;
    PyObject *number = open_array(array, &view, PyBUF_STRIDES);
    if (!number)
        return false;
    int64_t strides[MAX_RANK];
    extent bytes;
    bool readable = view.ndim <= MAX_RANK && view.len && measure(&view, &bytes, strides);
    if (readable) {
        int shift = __builtin_ctzll((uint64_t)view.itemsize);
        int64_t elements = (bytes.high - bytes.low) >> shift;
        aclnn_descriptor descriptor = {.dtype = PyLong_AsLong(number),
                                       .format = FORMAT_ND,
                                       .storage_format = FORMAT_ND,
                                       .offset = ((char *)view.buf - bytes.low) >> shift,
                                       .rank = view.ndim,
                                       .storage_rank = 1,
                                       .shape = (const int64_t *)view.shape,
                                       .strides = strides,
                                       .storage_shape = &elements};
        aclnn_rt_call_tensor(call, &descriptor);
        *binding = (aclnn_binding){bytes.low, bytes.high - bytes.low, view.readonly};
    }
    PyBuffer_Release(&view);
    return readable;
}

bool read_int(PyObject *value, int64_t *number) {
    int overflow = 1;
    if (PyLong_Check(value))
        *number = PyLong_AsLongLongAndOverflow(value, &overflow);
    return !overflow;
}

int64_t read_ints(PyObject *sequence, int64_t *numbers, int64_t limit) {
    if (!PyList_Check(sequence) && !PyTuple_Check(sequence))
        return -1;
    int64_t count = PySequence_Fast_GET_SIZE(sequence);
    for (int64_t i = 0; i < count; i++)
        if (i == limit || !read_int(PySequence_Fast_GET_ITEM(sequence, i), &numbers[i]))
            return -1;
    return count;
}

static bool read_simple_value(aclnn_call *call, PyObject *value) {
    int64_t numbers[SHORT_INT_ARRAY], count;
    Py_ssize_t length;
    const char *text;
    if (value == Py_None)
        aclnn_rt_call_null(call);
    else if (PyBool_Check(value))
        aclnn_rt_call_word(call, TAG_BOOL, value == Py_True);
    else if (read_int(value, numbers))
        aclnn_rt_call_word(call, TAG_INT, numbers[0]);
    else if (PyFloat_Check(value))
        aclnn_rt_call_bytes(call, TAG_FLOAT, &(double){PyFloat_AS_DOUBLE(value)}, sizeof(double));
    else if (PyUnicode_Check(value) && (text = PyUnicode_AsUTF8AndSize(value, &length)))
        aclnn_rt_call_bytes(call, TAG_STRING, text, (size_t)length);
    else if ((count = read_ints(value, numbers, SHORT_INT_ARRAY)) >= 0)
        aclnn_rt_call_bytes(call, TAG_INTS, numbers, (size_t)count * sizeof *numbers);
    else
        return false;
    return true;
}

int keep_owner(arguments *read, PyObject *owner) {
    if (!read->owners && !(read->owners = PyList_New(0)))
        return -1;
    return PyList_Append(read->owners, owner);
}

/* `fields` is aclnn.Tensor's: dtype, format, storage format, offset, shape, strides, storage shape,
 * address, capacity, read-only flag, owner. */
static int read_tensor_fields(arguments *read, aclnn_binding *binding, PyObject *fields) {
    int64_t shape[MAX_RANK], strides[MAX_RANK], storage_shape[MAX_RANK];
    aclnn_descriptor d = {.shape = shape, .strides = strides, .storage_shape = storage_shape};
    PyObject *shape_object, *strides_object, *storage_object, *owner;
    uint64_t address;
    int read_only;
    if (!PyArg_ParseTuple(fields, "LLLLOOOKLpO", &d.dtype, &d.format, &d.storage_format, &d.offset,
                          &shape_object, &strides_object, &storage_object, &address,
                          &binding->capacity, &read_only, &owner))
        return -1;
    d.rank = read_ints(shape_object, shape, MAX_RANK);
    d.storage_rank = read_ints(storage_object, storage_shape, MAX_RANK);
    if (d.rank < 0 || d.storage_rank < 0 ||
        read_ints(strides_object, strides, MAX_RANK) != d.rank) {
        PyErr_SetString(PyExc_ValueError, "a tensor's shapes and strides are malformed");
        return -1;
    }
    aclnn_rt_call_tensor(&read->call, &d);
    binding->base = (char *)(uintptr_t)address;
    binding->read_only = read_only;
    return keep_owner(read, owner);
}

static int read_value(arguments *read, Py_ssize_t parameter, Py_ssize_t member, PyObject *value);

static int read_list(arguments *read, Py_ssize_t parameter, PyObject *members) {
    Py_ssize_t length = PyTuple_GET_SIZE(members);
    aclnn_binding *more = PyMem_New(aclnn_binding, (size_t)(read->count + length + MAX_PARAMETERS));
    if (!more)
        return PyErr_NoMemory(), -1;
    memcpy(more, read->bindings, (size_t)read->count * sizeof *more);
    if (read->bindings != read->few)
        PyMem_Free(read->bindings);
    read->bindings = more;
    aclnn_rt_call_word(&read->call, TAG_LIST, length);
    for (Py_ssize_t i = 0; i < length; i++)
        if (read_value(read, parameter, i, PyTuple_GET_ITEM(members, i)))
            return -1;
    /* The caller may change its list while the work is queued. */
    return keep_owner(read, members);
}

/* A tensor's fields, a tag with its bytes or with a tuple of members, or a simple value. */
static int read_described(arguments *read, Py_ssize_t parameter, PyObject *described) {
    if (!PyTuple_Check(described))
        return read_simple_value(&read->call, described)
                   ? 0
                   : (PyErr_Format(PyExc_ValueError, "argument %zd cannot be passed", parameter),
                      -1);
    if (PyTuple_GET_SIZE(described) != 2)
        return read_tensor_fields(read, &read->bindings[read->count - 1], described);
    int tag = (int)PyLong_AsLong(PyTuple_GET_ITEM(described, 0));
    PyObject *content = PyTuple_GET_ITEM(described, 1);
    if (tag == TAG_LIST)
        return read_list(read, parameter, content);
    aclnn_rt_call_bytes(&read->call, tag, PyBytes_AS_STRING(content),
                        (size_t)PyBytes_GET_SIZE(content));
    return 0;
}

static bool is_short_sequence(PyObject *value) {
    return (PyList_CheckExact(value) || PyTuple_CheckExact(value)) &&
           PySequence_Fast_GET_SIZE(value) <= MAX_LIST_LENGTH;
}

static int read_value(arguments *read, Py_ssize_t parameter, Py_ssize_t member, PyObject *value) {
    aclnn_binding *binding = &read->bindings[read->count++];
    *binding = (aclnn_binding){NULL, 0, false};
    if (member < 0 && read->list_places >> parameter & 1 && is_short_sequence(value)) {
        PyObject *members = PySequence_Tuple(value);
        int result = members ? read_list(read, parameter, members) : -1;
        Py_XDECREF(members);
        return result;
    }
    bool done =
        Py_IS_TYPE(value, hooks.ndarray)
            ? !(read->array_places >> parameter & 1) && read_array(&read->call, binding, value)
            : (member < 0 || value == Py_None) && read_simple_value(&read->call, value);
    if (!done && PySet_Contains(hooks.torch_types, (PyObject *)Py_TYPE(value)) == 1)
        done = read_torch_tensor(read, binding, value);
    if (done)
        return 0;
    PyErr_Clear();
    PyObject *described =
        PyObject_CallFunction(hooks.describe, "OnnO", read->api, parameter, member, value);
    int result = described ? read_described(read, parameter, described) : -1;
    Py_XDECREF(described);
    return result;
}

bool intern_names(void) {
#define SPELL(name) #name,
    static const char *const spellings[] = {EACH_ATTRIBUTE(SPELL)};
    for (int i = 0; i < NAME_COUNT; i++)
        if (!(hooks.names[i] = PyUnicode_InternFromString(spellings[i])))
            return false;
    return true;
}

/* An unknown API has none, and is refused by the planner. */
static void find_places(arguments *read) {
    PyObject *places = PyObject_GetItem(hooks.places, read->api);
    if (!places)
        PyErr_Clear();
    read->array_places = places ? PyLong_AsUnsignedLongLongMask(PyTuple_GET_ITEM(places, 0)) : 0;
    read->list_places = places ? PyLong_AsUnsignedLongLongMask(PyTuple_GET_ITEM(places, 1)) : 0;
    Py_XDECREF(places);
}

int read_arguments(arguments *read, PyObject *api, PyObject *values) {
    const char *name = PyUnicode_AsUTF8(api);
    aclnn_rt_call_begin(&read->call, name ? name : "");
    read->api = api;
    read->owners = NULL;
    read->bindings = read->few;
    read->count = 0;
    if (!name || !PyTuple_Check(values) || PyTuple_GET_SIZE(values) > MAX_PARAMETERS) {
        PyErr_Format(PyExc_TypeError, "expected a name and at most %d arguments", MAX_PARAMETERS);
        return -1;
    }
    find_places(read);
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(values); i++)
        if (read_value(read, i, -1, PyTuple_GET_ITEM(values, i)))
            return -1;
    return 0;
}

void release_arguments(arguments *read) {
    aclnn_rt_call_end(&read->call);
    Py_XDECREF(read->owners);
    if (read->bindings != read->few)
        PyMem_Free(read->bindings);
}
