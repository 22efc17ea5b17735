/* What every acl* entry point leans on: errors, the lock, and handles. */
#pragma once
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "acl/acl.h"
#include "aclnn/aclnn_base.h"
#include "runtime/internal.h"

enum { STATUS_INNER_NULL = 561103 };

/* errors.c. If `status` fails, adds the runtime's latest failure to aclGetRecentErrMsg's text.
 * Every status that comes from the runtime goes through here once. */
int32_t report(int32_t status);
/* For an answer that hosts ask for on purpose. It is no last error, and its text lasts only until
 * the next failure. */
int32_t report_probe(int32_t status);

#define FAIL(...) report(aclnn_rt_fail(__VA_ARGS__))
#define PROBE(...) report_probe(aclnn_rt_fail(__VA_ARGS__))
#define WARN(...) report(aclnn_rt_warn(__VA_ARGS__))
#define FAIL_FOR_MEMORY(api) FAIL(STATUS_OUT_OF_MEMORY, api, "the host is out of memory")

/* Returns `status` from the calling function if `pointer` is null. */
#define REQUIRE(status, api, pointer)                                                              \
    TRY((pointer) ? 0 : FAIL(status, api, "%s is null, and it is not optional", #pointer))

/* handles.c. One lock guards every handle, stream clock and block. Never wait, submit to a stream
 * or plan while holding it. */
int lock_host(void);
void unlock_host(int *unused);

/* Holds the lock until the enclosing block ends. */
#define HOLD_LOCK __attribute__((cleanup(unlock_host), unused)) int held = lock_host()

typedef enum {
    TENSOR,
    SCALAR,
    INT_ARRAY,
    FLOAT_ARRAY,
    BOOL_ARRAY,
    TENSOR_LIST,
    SCALAR_LIST,
    EXECUTOR,
    CONTEXT,
    STREAM,
    EVENT,
    PHYSICAL_MEMORY,
    GRAPH,
    KIND_COUNT
} handle_kind;

/* These need the lock. A handle is a number that is never given out twice, not an address. */
void *handle_open(handle_kind kind, void *object);
/* NULL unless the handle is alive and of that kind. */
void *handle_peek(handle_kind kind, const void *handle);
/* The type of a handle that we gave out, alive or not; NULL for any other value. */
const char *handle_type(const void *handle);
/* Stores the object in `*object`, or fails with `status`, saying what the argument `name` is. */
int32_t handle_find(int32_t status, const char *api, const char *name, handle_kind kind,
                    const void *handle, void *object);
/* `fate` is static, and finishes the sentence "x ..." for whoever uses the handle later. */
void handle_close(const void *handle, const char *fate);
/* That end of a sentence, for a handle that was closed. */
const char *handle_fate(const void *handle);
int64_t handle_count(handle_kind kind);
/* The live objects of a kind, one for each call, then NULL. `*cursor` starts at 0. */
void *handle_next(handle_kind kind, uint32_t *cursor);
/* Opens a handle for a new, malloc'ed object. If either is missing: reports, frees, gives NULL. */
void *handle_adopt(const char *api, handle_kind kind, void *object);

/* json.c. The offset of the first byte that breaks the syntax, or -1. The text ends with a NUL. */
int64_t json_error_offset(const char *text, size_t size);
/* Where the value of `key` starts, if `object` is valid text of an object that has it; else NULL.
 */
const char *json_member(const char *object, const char *key);

/* deadlock.c. These refuse, at start-up and at a cache miss, what could wait for the GIL forever.
 */
int32_t check_queue_mode(const char *api);
int32_t check_planning_thread(const char *api);
/* Refuses a plan with a pyasc kernel, in a host that could keep the GIL from it. */
int32_t check_python_kernels(const aclnn_plan *plan);

/* interpreter.c. Calls an entry of aclnn/host/planner.py. */
int32_t enter_python(const char *entry, const char *api, const int64_t *words, int64_t length,
                     aclnn_plan **plan);

/* installation.c: the file that `aclnn config` leaves beside the library. */
typedef struct {
    char *python, *libpython, *search_path;
    char text[16384];
} installation;

/* On failure, says in `problem` (of MESSAGE_BYTES) what is missing and how to mend it. */
bool read_installation(installation *found, char *problem);
