#include "python_kernel.h"

#include <dlfcn.h>
#include <string.h>

#include "internal.h"

static _Atomic(aclnn_python_fn) run_in_python;
static _Atomic enum { OPEN, FORKED, CLOSED } state;

/* The library links no libpython. These are set before `run_in_python`. */
static struct {
    void *(*running_state)(void), *(*own_state)(void), *(*release_gil)(void);
    void (*take_gil)(void *), (*interrupt)(void);
} py;

const char *python_kernel_problem(void) {
    if (state == FORKED)
        return "a pyasc kernel needs Python, which did not survive this process's fork. Fork "
               "before the first phase 1, or exec";
    return state == CLOSED ? "a pyasc kernel needs Python, which is shutting down" : NULL;
}

static const char *python_kernel(const aclnn_launch *launch) {
    static _Thread_local char problem[MESSAGE_BYTES];
    /* Python's own last exit handlers may still make a call that waits for its result. */
    const char *refusal = state == CLOSED && !on_stream_thread() ? NULL : python_kernel_problem();
    if (refusal)
        return refusal;
    strcpy(problem, "Python did not finish the launch");
    int outcome = run_in_python(launch, problem);
    /* A KeyboardInterrupt cannot cross C, so Python raises it again once we have returned. */
    if (outcome == PYTHON_INTERRUPTED && py.interrupt)
        py.interrupt();
    return outcome == PYTHON_RAN ? NULL : problem;
}

bool has_python_kernel(const aclnn_plan *plan) {
    for (int i = 0; run_in_python && i < plan->step_count; i++)
        if (plan->steps[i].kernels[ISA_PORTABLE] == python_kernel)
            return true;
    return false;
}

void *lend_gil(void) {
    if (!run_in_python || state != OPEN || !py.running_state)
        return NULL;
    void *running = py.running_state();
    return running && running == py.own_state() ? py.release_gil() : NULL;
}

void reclaim_gil(void *lent) {
    if (lent)
        py.take_gil(lent);
}

static bool find(void *slot, const char *name) {
    void *address = dlsym(RTLD_DEFAULT, name);
    memcpy(slot, &address, sizeof address);
    return address;
}

static void note_fork(void) {
    state = FORKED;
}

static void start_up(void) {
    if (find(&py.own_state, "PyGILState_GetThisThreadState") &&
        find(&py.release_gil, "PyEval_SaveThread") && find(&py.take_gil, "PyEval_RestoreThread") &&
        !find(&py.running_state, "PyThreadState_GetUnchecked"))
        find(&py.running_state, "_PyThreadState_UncheckedGet");
    find(&py.interrupt, "PyErr_SetInterrupt");
    pthread_atfork(NULL, NULL, note_fork);
    /* Registered after NumPy's libraries have loaded, so it runs before they are torn down. */
    atexit(aclnn_rt_finish_all_work);
}

aclnn_kernel_fn aclnn_rt_python_open(aclnn_python_fn run) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_up);
    run_in_python = run;
    state = OPEN;
    return python_kernel;
}

void aclnn_rt_python_close(void) {
    aclnn_rt_finish_all_work();
    state = CLOSED;
    /* For a launch that another thread queued in between. */
    aclnn_rt_finish_all_work();
}
