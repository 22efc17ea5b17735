/* What the parts of libaclnn.so share among themselves only. */
#pragma once
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "runtime.h"

__attribute__((format(printf, 3, 4))) __typeof__(aclnn_rt_fail) aclnn_rt_fail;
__attribute__((format(printf, 4, 5))) __typeof__(aclnn_rt_warn) aclnn_rt_warn;
__attribute__((format(printf, 2, 3))) __typeof__(aclnn_rt_log) aclnn_rt_log;

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Returns from the calling function if `call` gives a failing status. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        int32_t tried = (call);                                                                    \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

static inline void free_local_array(void **items) {
    free(*items);
}

/* Declares `count` items that last until the block ends: on the stack, unless a list makes them
 * many. `name` is null without memory. */
#define LOCAL_ARRAY(type, name, count)                                                             \
    type name##_few[MAX_PARAMETERS];                                                               \
    __attribute__((cleanup(free_local_array))) void *name##_many =                                 \
        (count) > MAX_PARAMETERS ? malloc((size_t)(count) * sizeof(type)) : NULL;                  \
    type *name = (count) > MAX_PARAMETERS ? name##_many : name##_few

/* Defines a mutex that no thread holds across a fork. Take no other lock while holding one. */
#define FORK_SAFE_MUTEX(name)                                                                      \
    static pthread_mutex_t name = PTHREAD_MUTEX_INITIALIZER;                                       \
    static void name##_take(void) {                                                                \
        pthread_mutex_lock(&name);                                                                 \
    }                                                                                              \
    static void name##_give(void) {                                                                \
        pthread_mutex_unlock(&name);                                                               \
    }                                                                                              \
    __attribute__((constructor)) static void name##_guard(void) {                                  \
        pthread_atfork(name##_take, name##_give, name##_give);                                     \
    }

/* system.c */
int64_t monotonic_ns(void);
/* 64-byte aligned, on huge pages if it is large; release it with free. */
void *allocate_aligned(size_t size);

typedef struct {
    char *start;
    size_t size;
} loan;

/* Aligned memory for one run; `start` is NULL if there is none. */
loan borrow_memory(size_t size);
void return_memory(loan memory);

/* A detached thread that takes none of the host's signals. */
bool start_thread(void *(*main)(void *), void *argument);
/* Polls for some microseconds: enough to catch back-to-back work, too few to slow another pool. */
bool spin_until(bool (*ready)(void *), void *argument);
/* A count of rings that threads can sleep on. Unlike a condition, it needs no care after a fork. */
typedef _Atomic uint32_t bell;
void ring(bell *b);
/* Sleeps unless the count has moved on from `rings`. False once the deadline has passed. */
bool await_ring(bell *b, uint32_t rings, int64_t deadline_ns);
/* Round to nearest with subnormals kept, whatever the host chose. Returns the mode to restore. */
uint64_t enter_default_fp_mode(void);
void restore_fp_mode(uint64_t mode);

/* diagnostics.c */
void adopt_failure(const aclnn_failure *failure);

/* quota.c. The whole CPUs that control groups allow, or INT_MAX. `root` is "", but for tests. */
int cpu_quota(const char *root);

/* report.c */
int32_t report_kernel_text(const char *api, const char *op_type, const char *text);

/* found_extent.c. Where a kernel on this thread will leave its extent; until then, FOUND_EXTENT. */
int64_t *awaited_extent(void);

/* python_kernel.c */
bool has_python_kernel(const aclnn_plan *plan);
/* Why this process cannot run one, or NULL. */
const char *python_kernel_problem(void);
/* Around a wait for a stream, whose work may need the GIL that this thread's host has kept. */
void *lend_gil(void);
void reclaim_gil(void *lent);

/* trace.c */
bool trace_open(const char *path);
void trace_span(const char *category, const char *name, const char *detail, int64_t start_ns);

/* pool.c */
void *thread_scratch(void);
void parallel_for(int64_t count, int64_t grain, aclnn_task_fn task, const void *job);
void serial_for(int64_t count, int64_t grain, aclnn_task_fn task, const void *job);

/* openmp.c */
bool run_on_openmp_team(void (*work)(void *), void *argument, int threads);

/* stream.c */
bool on_stream_thread(void);
/* Streams that share a fate halt together, and for good, when one that halts on failure fails. */
void stream_share_fate(aclnn_stream *stream, aclnn_stream *leader);
void stream_halt_on_failure(aclnn_stream *stream, bool halts);
int32_t stream_halt_status(aclnn_stream *stream);
/* Whether the task on this thread should skip its work. */
bool on_halted_stream(void);

/* cache.c */
uint64_t hash_bytes(const void *bytes, size_t size);
aclnn_plan *cache_find(const int64_t *words, int64_t length);
void cache_store(aclnn_plan *plan);

/* check.c */
typedef struct {
    bool *inputs_to_copy; /* a flag for each argument, or null if nobody asks */
    bool copies_inputs, needs_one_thread, has_nothing_to_do;
} overlap_remedy;

/* `remedy` starts out zeroed, but for the pointer to its flags. */
int32_t check_overlap(const aclnn_plan *plan, const aclnn_binding *bindings,
                      overlap_remedy *remedy);
