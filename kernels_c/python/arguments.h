/* Turns a call's Python arguments into words and bindings. Plain NumPy arrays, plain torch tensors
 * and simple values are read here; everything else, errors included, is left to `describe`. */
#pragma once
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "runtime/runtime.h"

enum { FORMAT_ND = 2 };

#define EACH_ATTRIBUTE(X)                                                                          \
    X(base)                                                                                        \
    X(data_ptr)                                                                                    \
    X(dtype)                                                                                       \
    X(is_cpu)                                                                                      \
    X(is_neg) X(itemsize) X(nbytes) X(shape) X(storage_offset) X(stride) X(untyped_storage)
#define ENUMERATE(name) NAME_##name,
enum { EACH_ATTRIBUTE(ENUMERATE) NAME_COUNT };

typedef struct {
    PyTypeObject *ndarray;
    PyObject *torch_types;   /* a set of tensor classes, filled by `describe` as it meets them */
    PyObject *dtype_numbers; /* a NumPy or torch dtype -> its aclDataType, filled likewise */
    PyObject *describe;      /* (api, parameter, member, object) -> what read_described takes */
    PyObject *places;        /* api -> its array_places and its list_places */
    PyObject *names[NAME_COUNT];
} argument_hooks;

extern argument_hooks hooks;

typedef struct {
    aclnn_call call;
    /* A bit for each array of numbers, where a NumPy array is no tensor; and each tensor list. */
    uint64_t array_places, list_places;
    aclnn_binding *bindings; /* `few`, or allocated for the members of a list */
    int64_t count;
    PyObject *api;
    PyObject *owners; /* a list of what keeps described tensors' memory alive, or NULL */
    aclnn_binding few[MAX_PARAMETERS];
} arguments;

/* False with an exception set. */
bool intern_names(void);
/* The address, size, read-only flag and owner of a plain, dense NumPy array; else None. */
PyObject *dense_memory(PyObject *module, PyObject *array);
/* Returns -1 with an exception set. Release the arguments in either case. */
int read_arguments(arguments *read, PyObject *api, PyObject *values);
void release_arguments(arguments *read);

/* False, perhaps with an exception set, if `describe` has to judge the tensor. */
bool read_torch_tensor(arguments *read, aclnn_binding *binding, PyObject *tensor);
/* Borrowed; NULL for a dtype that `describe` has yet to meet. */
PyObject *dtype_number(PyObject *array);
bool read_int(PyObject *value, int64_t *number);
/* The number of integers in a list or tuple of them, or -1. */
int64_t read_ints(PyObject *sequence, int64_t *numbers, int64_t limit);
/* Returns -1 with an exception set. */
int keep_owner(arguments *read, PyObject *owner);
