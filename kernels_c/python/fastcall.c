/* Both phases for Python callers. Through cffi, reading one array's address costs about as much as
 * a whole warm call does here. Plans and streams cross as addresses. */
#include "arguments.h"

static PyObject *plan_hook;  /* message bytes -> a new plan's address */
static PyObject *error_hook; /* status -> the exception for this thread's latest failure */

static int32_t call_planner(const int64_t *words, int64_t length, aclnn_plan **plan) {
    PyObject *address = PyObject_CallFunction(plan_hook, "y#", words, length * sizeof *words);
    *plan = address ? PyLong_AsVoidPtr(address) : NULL;
    Py_XDECREF(address);
    return *plan ? 0 : STATUS_INNER_ERROR;
}

/* Releases the arguments, and gives `result` or raises the failure. */
static PyObject *finish(arguments *read, int32_t status, PyObject *result) {
    if (status && !PyErr_Occurred()) {
        PyObject *error = PyObject_CallFunction(error_hook, "i", status);
        if (error)
            PyErr_SetObject((PyObject *)Py_TYPE(error), error);
        Py_XDECREF(error);
    }
    release_arguments(read);
    return result;
}

static PyObject *owners_of(const arguments *read) {
    return Py_NewRef(read->owners ? read->owners : Py_None);
}

static int32_t run_without_gil(aclnn_plan *plan, arguments *read, void *workspace, void *stream) {
    PyThreadState *state = PyEval_SaveThread();
    int32_t status = aclnn_rt_run(plan, read->bindings, workspace, stream);
    PyEval_RestoreThread(state);
    return status;
}

static int32_t phase_one(arguments *read, PyObject *api, PyObject *values, aclnn_plan **plan) {
    if (read_arguments(read, api, values))
        return STATUS_INNER_ERROR;
    int32_t status = aclnn_rt_plan(&read->call, call_planner, plan);
    if (!status && (status = aclnn_rt_check_bindings(*plan, read->bindings)))
        aclnn_rt_plan_release(*plan);
    return status;
}

static PyObject *plan(PyObject *module, PyObject *given) {
    (void)module;
    PyObject *api, *values;
    if (!PyArg_ParseTuple(given, "UO", &api, &values))
        return NULL;
    arguments read;
    aclnn_plan *made;
    int32_t status = phase_one(&read, api, values, &made);
    return finish(&read, status, status ? NULL : PyLong_FromVoidPtr(made));
}

static PyObject *message(PyObject *module, PyObject *const *given, Py_ssize_t count) {
    (void)module;
    if (count != 2)
        return PyErr_Format(PyExc_TypeError, "message takes an API and its arguments");
    arguments read;
    if (read_arguments(&read, given[0], given[1]))
        return finish(&read, STATUS_INNER_ERROR, NULL);
    Py_ssize_t size = read.call.length * (Py_ssize_t)sizeof(int64_t);
    return finish(&read, 0,
                  read.call.out_of_memory
                      ? PyErr_NoMemory()
                      : PyBytes_FromStringAndSize((char *)read.call.words, size));
}

static PyObject *call(PyObject *module, PyObject *const *given, Py_ssize_t count) {
    (void)module;
    if (count != 2 && count != 3)
        return PyErr_Format(PyExc_TypeError, "call takes an API, its arguments and a stream");
    void *stream = count == 3 ? PyLong_AsVoidPtr(given[2]) : NULL;
    if (!stream && PyErr_Occurred())
        return NULL;
    arguments read;
    aclnn_plan *made;
    int32_t status = phase_one(&read, given[0], given[1], &made);
    if (!status) {
        status = run_without_gil(made, &read, NULL, stream);
        aclnn_rt_plan_release(made);
    }
    return finish(&read, status, status ? NULL : owners_of(&read));
}

/* Addresses are read afresh: an array may have been rebound or resized since phase 1. */
static int32_t bind(arguments *read, const aclnn_plan *made, PyObject *api, PyObject *values) {
    if (read_arguments(read, api, values))
        return STATUS_INNER_ERROR;
    if (read->count != made->argument_count)
        return aclnn_rt_fail(STATUS_INNER_ERROR, made->api, "the arguments are not the plan's");
    return aclnn_rt_check_bindings(made, read->bindings);
}

static PyObject *run(PyObject *module, PyObject *given) {
    (void)module;
    PyObject *api, *values;
    uintptr_t plan_address, workspace_address, stream;
    aclnn_binding workspace;
    uint64_t size;
    int read_only;
    if (!PyArg_ParseTuple(given, "kUO(kLp)Kk", &plan_address, &api, &values, &workspace_address,
                          &workspace.capacity, &read_only, &size, &stream))
        return NULL;
    aclnn_plan *made = (aclnn_plan *)plan_address;
    workspace.base = (char *)workspace_address;
    workspace.read_only = read_only;
    arguments read;
    int32_t status = bind(&read, made, api, values);
    if (!status)
        status = aclnn_rt_check_workspace(made, read.bindings, &workspace, size);
    if (!status)
        status = run_without_gil(made, &read, workspace.base, (void *)stream);
    return finish(&read, status, status ? NULL : owners_of(&read));
}

static PyObject *check_repeatable(PyObject *module, PyObject *given) {
    (void)module;
    PyObject *api, *values;
    uintptr_t plan_address;
    if (!PyArg_ParseTuple(given, "kUO", &plan_address, &api, &values))
        return NULL;
    arguments read;
    int32_t status = bind(&read, (aclnn_plan *)plan_address, api, values);
    if (!status)
        status = aclnn_rt_check_repeatable((aclnn_plan *)plan_address, read.bindings);
    return finish(&read, status, status ? NULL : Py_NewRef(Py_None));
}

static PyObject *capsule_address(PyObject *module, PyObject *capsule) {
    (void)module;
    void *address = PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));
    return address ? Py_BuildValue("sN", PyCapsule_GetName(capsule), PyLong_FromVoidPtr(address))
                   : NULL;
}

static PyObject *set_hooks(PyObject *module, PyObject *given) {
    (void)module;
    if (!PyArg_ParseTuple(given, "O!O!O!OOOO", &PyType_Type, &hooks.ndarray, &PySet_Type,
                          &hooks.torch_types, &PyDict_Type, &hooks.dtype_numbers, &hooks.describe,
                          &hooks.places, &plan_hook, &error_hook))
        return NULL;
    /* The hooks are borrowed from this tuple, for good. */
    Py_INCREF(given);
    return intern_names() ? Py_NewRef(Py_None) : NULL;
}

static PyMethodDef methods[] = {
    {"set_hooks", set_hooks, METH_VARARGS, NULL},
    {"plan", plan, METH_VARARGS, NULL},
    {"run", run, METH_VARARGS, NULL},
    {"call", (PyCFunction)(void (*)(void))call, METH_FASTCALL, NULL},
    {"message", (PyCFunction)(void (*)(void))message, METH_FASTCALL, NULL},
    {"check_repeatable", check_repeatable, METH_VARARGS, NULL},
    {"capsule_address", capsule_address, METH_O, NULL},
    {"dense_memory", dense_memory, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

PyMODINIT_FUNC PyInit__fastcall(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "kernels_c._fastcall",
                                     .m_size = -1, .m_methods = methods};
    return PyModule_Create(&definition);
}
