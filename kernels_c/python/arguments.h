/* Turns a call's Python arguments into words and bindings. Plain NumPy arrays and simple values
 * are read here; everything else, errors included, is left to the `describe` hook. */
#pragma once
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "runtime/runtime.h"

typedef struct {
    PyTypeObject *ndarray;
    PyObject *dtype_numbers; /* NumPy dtype -> aclDataType, filled by `describe` as it meets them */
    PyObject *describe;      /* (api, index, object) -> a simple value, or a tensor's fields */
    PyObject *dtype_name, *base_name;
} argument_hooks;

extern argument_hooks hooks;

typedef struct {
    aclnn_call call;
    aclnn_binding bindings[MAX_ARGUMENTS];
    PyObject *api;
    PyObject *owners; /* a list of what keeps described tensors' memory alive, or NULL */
} arguments;

/* Returns -1 with an exception set. Release the arguments in either case. */
int read_arguments(arguments *read, PyObject *api, PyObject *values);
void release_arguments(arguments *read);
