/* Reaches the planner on a cache miss: in the interpreter that is running, or in one that we start.
 * The library links no libpython, so Python's functions are looked up by name. */
#include <Python.h>

#include <dlfcn.h>
#include <signal.h>

#include "host.h"

/* clang-format off */
#define FUNCTIONS(X) \
    X(Py_GetVersion) X(Py_IsInitialized) X(Py_PreInitialize) \
    X(Py_InitializeFromConfig) X(PyPreConfig_InitIsolatedConfig) X(PyConfig_InitIsolatedConfig) \
    X(PyConfig_SetBytesString) X(PyConfig_Clear) X(PyStatus_Exception) \
    X(PyEval_SaveThread) X(PyGILState_Ensure) X(PyGILState_Release) \
    X(PyImport_ImportModule) X(PyObject_GetAttrString) X(PyObject_Repr) \
    X(PyLong_AsVoidPtr) X(PyUnicode_AsUTF8) X(PyUnicode_DecodeFSDefault) \
    X(PySys_GetObject) X(PySequence_Contains) X(PyList_Append) \
    X(PyErr_Fetch) X(PyErr_NormalizeException) X(PyErr_Clear) X(PyException_GetCause) \
    X(Py_DecRef) X(PyErr_SetInterrupt)
/* clang-format on */

#define DECLARE(name) __typeof__(name) *name;
static struct {
    FUNCTIONS(DECLARE)
} py;

/* What aclnn/host/planner.py returns in place of a status. */
enum { PLANNER_INTERRUPTED = -1 };

#define COMPLAIN(...) (snprintf(problem, MESSAGE_BYTES, __VA_ARGS__), false)

/* Only the thread that connects writes `py` and `start_problem`; the others wait for it. */
static enum { UNCONNECTED, CONNECTING, CONNECTED, BROKEN, LEFT_IN_PARENT } state;
static bool started_here;
static char start_problem[MESSAGE_BYTES];
static pthread_cond_t state_changed = PTHREAD_COND_INITIALIZER;
FORK_SAFE_MUTEX(state_lock)

/* Python mends itself only after its own os.fork; after a host's, another thread may have held
 * the GIL. */
static void note_fork(void) {
    if (state == CONNECTING || (state == CONNECTED && started_here))
        state = LEFT_IN_PARENT;
}

__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(NULL, NULL, note_fork);
}

static bool find_functions(void *library, char *problem) {
#define LOOK_UP(name) {#name, &py.name},
    const struct {
        const char *name;
        void *slot;
    } wanted[] = {FUNCTIONS(LOOK_UP)};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        void *address = dlsym(library, wanted[i].name);
        if (!address)
            return COMPLAIN("the Python in this process has no %s; use CPython " PY_VERSION,
                            wanted[i].name);
        memcpy(wanted[i].slot, &address, sizeof address);
    }
    int major, minor;
    if (sscanf(py.Py_GetVersion(), "%d.%d", &major, &minor) == 2 && major == PY_MAJOR_VERSION &&
        minor == PY_MINOR_VERSION)
        return true;
    return COMPLAIN("this process has Python %.7s, and aclnn was built for " PY_VERSION
                    "; install aclnn with that Python, and use its library",
                    py.Py_GetVersion());
}

static bool describe_exception(char *problem) {
    PyObject *type, *value, *traceback;
    py.PyErr_Fetch(&type, &value, &traceback);
    py.PyErr_NormalizeException(&type, &value, &traceback);
    /* NumPy wraps what is missing in a page of advice. */
    PyObject *cause = value ? py.PyException_GetCause(value) : NULL;
    PyObject *shown = py.PyObject_Repr(cause ? cause : value);
    const char *text = shown ? py.PyUnicode_AsUTF8(shown) : NULL;
    snprintf(problem, MESSAGE_BYTES,
             "importing aclnn.host.planner raised %.600s. Install aclnn in this "
             "Python, then run `python -m aclnn config --prefix` again",
             text ? text : "an error");
    py.PyErr_Clear();
    PyObject *owned[] = {type, value, traceback, cause, shown};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        py.Py_DecRef(owned[i]);
    return false;
}

static void *address_in(PyObject *module, const char *name) {
    PyObject *number = module ? py.PyObject_GetAttrString(module, name) : NULL;
    void *address = number ? py.PyLong_AsVoidPtr(number) : NULL;
    py.Py_DecRef(number);
    return address;
}

/* Needs the GIL. */
static bool import_planner(const char *entry, aclnn_planner_fn *planner, char *problem) {
    PyObject *module = py.PyImport_ImportModule("aclnn.host.planner");
    *planner = (aclnn_planner_fn)address_in(module, entry);
    void *settings = *planner ? address_in(module, "RUNTIME") : NULL;
    py.Py_DecRef(module);
    if (!settings)
        return describe_exception(problem);
    return settings == aclnn_rt_settings() ||
           COMPLAIN("this process has two copies of libaclnn.so; load it through the links in "
                    "`aclnn config --prefix`, and do not copy it");
}

/* Isolated, so that the host's PYTHONHOME, PYTHONPATH, folder and locale play no part. */
static bool initialize(const char *python, char *problem) {
    PyPreConfig early;
    py.PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1;
    PyStatus status = py.Py_PreInitialize(&early);
    PyConfig config;
    py.PyConfig_InitIsolatedConfig(&config);
    /* This Python is never finalised, so nothing would flush what an author's code prints. */
    config.buffered_stdio = 0;
    if (!py.PyStatus_Exception(status))
        status = py.PyConfig_SetBytesString(&config, &config.program_name, python);
    if (!py.PyStatus_Exception(status))
        status = py.Py_InitializeFromConfig(&config);
    py.PyConfig_Clear(&config);
    return !py.PyStatus_Exception(status) ||
           COMPLAIN(
               "%.400s did not start: %.200s. Recreate its environment, and install aclnn there",
               python, status.err_msg ? status.err_msg : "it asked to exit");
}

/* Isolation hides packages that came from `pip install --user` or from PYTHONPATH. */
static void extend_search_path(char *folders) {
    PyObject *search_path = py.PySys_GetObject("path");
    for (char *folder; search_path && (folder = strsep(&folders, ":"));) {
        PyObject *entry = *folder ? py.PyUnicode_DecodeFSDefault(folder) : NULL;
        if (entry && !py.PySequence_Contains(search_path, entry))
            py.PyList_Append(search_path, entry);
        py.Py_DecRef(entry);
        py.PyErr_Clear();
    }
}

static bool start_python(installation *found, char *problem) {
    struct sigaction interrupt;
    sigaction(SIGINT, NULL, &interrupt);
    if (!initialize(found->python, problem))
        return false;
    /* This module takes SIGINT when it is first imported, so get that over with. */
    py.Py_DecRef(py.PyImport_ImportModule("_signal"));
    py.PyErr_Clear();
    sigaction(SIGINT, &interrupt, NULL);
    extend_search_path(found->search_path);
    aclnn_planner_fn planner;
    bool imported = import_planner("ENTRY", &planner, problem);
    py.PyEval_SaveThread();
    return imported;
}

static bool load_libpython(const installation *found, char *problem) {
    if (!*found->libpython)
        return COMPLAIN(
            "%.400s has no shared library, which a C host needs. Install it (on Debian, "
            "libpython%d.%d) or use a Python built with --enable-shared, then run `python -m aclnn "
            "config --prefix` again",
            found->python, PY_MAJOR_VERSION, PY_MINOR_VERSION);
    /* Global, because extension modules expect Python's symbols to be there already. */
    void *library = dlopen(found->libpython, RTLD_NOW | RTLD_GLOBAL);
    if (!library)
        return COMPLAIN(
            "Python's shared library did not load (%.600s). Install it, then run `python -m "
            "aclnn config --prefix` again",
            dlerror());
    return find_functions(library, problem);
}

static bool connect_to_python(char *problem) {
    static installation found;
    bool is_loaded = dlsym(RTLD_DEFAULT, "Py_IsInitialized");
    if (is_loaded && !find_functions(RTLD_DEFAULT, problem))
        return false;
    if (is_loaded && py.Py_IsInitialized())
        return true;
    if (!read_installation(&found, problem) || (!is_loaded && !load_libpython(&found, problem)))
        return false;
    started_here = !py.Py_IsInitialized();
    return !started_here || start_python(&found, problem);
}

/* On a thread of ours: it has a whole stack, and the threads that NumPy starts inherit its mask, so
 * they take none of the host's signals. It never waits for a GIL that a caller may hold. */
static void *connect_main(void *unused) {
    bool connected = connect_to_python(start_problem);
    pthread_mutex_lock(&state_lock);
    state = connected ? CONNECTED : BROKEN;
    pthread_cond_broadcast(&state_changed);
    pthread_mutex_unlock(&state_lock);
    return unused;
}

static const char *connection_problem(void) {
    pthread_mutex_lock(&state_lock);
    if (state == UNCONNECTED && start_thread(connect_main, NULL))
        state = CONNECTING;
    while (state == CONNECTING)
        pthread_cond_wait(&state_changed, &state_lock);
    int reached = state;
    pthread_mutex_unlock(&state_lock);
    switch (reached) {
    case UNCONNECTED:
        return "the system refused a thread";
    case BROKEN:
        return start_problem;
    case LEFT_IN_PARENT:
        return "this process was forked from one that had already planned, so it can run only the "
               "calls that were planned before the fork. Fork before the first phase 1, or exec";
    default:
        return py.Py_IsInitialized() ? NULL
                                     : "this process has finalised its Python; plan before that";
    }
}

int32_t enter_python(const char *entry, const char *api, const int64_t *words, int64_t length,
                     aclnn_plan **plan) {
    char import_problem[MESSAGE_BYTES];
    const char *problem = connection_problem();
    int32_t status = 0;
    if (!problem) {
        aclnn_planner_fn planner;
        PyGILState_STATE gil = py.PyGILState_Ensure();
        if (import_planner(entry, &planner, import_problem))
            status = planner(words, length, plan);
        else
            problem = import_problem;
        /* A KeyboardInterrupt cannot cross C, so Python raises it again once we have returned. */
        if (status == PLANNER_INTERRUPTED) {
            py.PyErr_SetInterrupt();
            status = STATUS_INNER_ERROR;
        }
        py.PyGILState_Release(gil);
    }
    return problem
               ? aclnn_rt_fail(STATUS_RUNTIME_ERROR, api, "the planner cannot start: %s", problem)
               : status;
}
