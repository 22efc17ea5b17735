/* Streams. Each has a thread while it has work and for a moment after; one lock guards them all,
 * which lets a fork or an exit wait until every stream is idle. */
#include <stdlib.h>

#include "internal.h"

enum { QUEUE_LIMIT = 16384, LINGER_MS = 200 };

struct aclnn_stream {
    atomic_long references;
    aclnn_task *head, **tail;
    _Atomic uint64_t submitted;
    /* The generation in which its thread started; 0 if it has none. */
    uint64_t thread_generation;
    bool busy, sleeping;
    bell work_arrived, progress_made;
    int32_t status;
    aclnn_failure failure;
    /* Holds `halt_status` for all that share its fate. */
    aclnn_stream *leader;
    atomic_int halt_status;
    atomic_bool halts_on_failure;
    /* Away from the fields that the submitter writes. */
    _Atomic uint64_t completed, awaited;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t draining_changed = PTHREAD_COND_INITIALIZER;
/* Only this stream's thread polls for more work: the others would take the cores from it. */
static _Atomic(aclnn_stream *) latest_fed;
/* Forks count here: no thread survives one. */
static uint64_t generation = 1;
static int busy_streams, drainers;
static _Thread_local aclnn_stream *served;

bool on_stream_thread(void) {
    return served;
}

void stream_share_fate(aclnn_stream *stream, aclnn_stream *leader) {
    aclnn_rt_stream_retain(leader);
    stream->leader = leader;
}

void stream_halt_on_failure(aclnn_stream *stream, bool halts) {
    stream->halts_on_failure = halts;
}

int32_t stream_halt_status(aclnn_stream *stream) {
    return stream->leader->halt_status;
}

bool on_halted_stream(void) {
    return served && stream_halt_status(served);
}

/* The lock is held for a few instructions, so a retry is far cheaper than a sleep. */
static void take_lock(void) {
    for (int attempt = 0; attempt < 100; attempt++)
        if (!pthread_mutex_trylock(&lock))
            return;
    pthread_mutex_lock(&lock);
}

static void give_lock(void) {
    pthread_mutex_unlock(&lock);
}

static void lock_when_idle(void) {
    take_lock();
    drainers++;
    void *gil = busy_streams ? lend_gil() : NULL;
    while (busy_streams)
        pthread_cond_wait(&draining_changed, &lock);
    reclaim_gil(gil);
    drainers--;
    pthread_cond_broadcast(&draining_changed);
}

static void restart_in_child(void) {
    generation++;
    drainers = 0;
    pthread_cond_init(&draining_changed, NULL);
    give_lock();
}

void aclnn_rt_finish_all_work(void) {
    lock_when_idle();
    give_lock();
}

/* Late on purpose: the last fork handler runs first, while tasks can still take the other locks. */
static void start_up(void) {
    pthread_atfork(lock_when_idle, give_lock, restart_in_child);
    atexit(aclnn_rt_finish_all_work);
}

aclnn_stream *aclnn_rt_stream_new(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_up);
    aclnn_stream *stream = calloc(1, sizeof *stream);
    if (stream) {
        atomic_init(&stream->references, 1);
        atomic_init(&stream->awaited, UINT64_MAX);
        stream->tail = &stream->head;
        stream->leader = stream;
    }
    return stream;
}

void aclnn_rt_stream_retain(aclnn_stream *stream) {
    stream->references++;
}

void aclnn_rt_stream_release(aclnn_stream *stream) {
    if (--stream->references)
        return;
    if (stream->leader != stream)
        aclnn_rt_stream_release(stream->leader);
    free(stream);
}

static int64_t deadline_after(int64_t ms) {
    return monotonic_ns() + ms * 1000000;
}

static void run_tasks(aclnn_stream *stream, aclnn_task *task) {
    for (aclnn_task *next; task; task = next) {
        next = task->next;
        int32_t status = task->run(task);
        if (status) {
            if (stream->halts_on_failure)
                stream->leader->halt_status = status;
            take_lock();
            if (!stream->status) {
                stream->status = status;
                stream->failure = *aclnn_rt_last_failure();
            }
            give_lock();
        }
        if (++stream->completed >= stream->awaited) {
            stream->awaited = UINT64_MAX;
            ring(&stream->progress_made);
        }
    }
}

static bool should_stop_polling(void *argument) {
    aclnn_stream *stream = argument;
    return stream->submitted != stream->completed || latest_fed != stream;
}

/* Called and left with the lock held. */
static bool await_work(aclnn_stream *stream) {
    stream->busy = false;
    if (!--busy_streams && drainers)
        pthread_cond_broadcast(&draining_changed);
    give_lock();
    spin_until(should_stop_polling, stream);
    int64_t deadline = deadline_after(LINGER_MS);
    take_lock();
    for (bool in_time = true; !stream->head && in_time;) {
        uint32_t rings = stream->work_arrived;
        stream->sleeping = true;
        give_lock();
        in_time = await_ring(&stream->work_arrived, rings, deadline);
        take_lock();
    }
    stream->sleeping = false;
    return stream->head;
}

static void *stream_main(void *argument) {
    aclnn_stream *stream = argument;
    served = stream;
    take_lock();
    while (stream->head || await_work(stream)) {
        aclnn_task *tasks = stream->head;
        stream->head = NULL;
        stream->tail = &stream->head;
        give_lock();
        run_tasks(stream, tasks);
        take_lock();
    }
    stream->thread_generation = 0;
    give_lock();
    aclnn_rt_stream_release(stream);
    return NULL;
}

static bool ensure_thread(aclnn_stream *stream) {
    if (stream->thread_generation == generation)
        return true;
    if (!start_thread(stream_main, stream))
        return false;
    aclnn_rt_stream_retain(stream);
    stream->thread_generation = generation;
    stream->sleeping = false;
    return true;
}

int32_t aclnn_rt_stream_submit(const char *api, aclnn_stream *stream, aclnn_task *task,
                               uint64_t *ticket) {
    uint64_t submitted = stream->submitted;
    if (submitted % (QUEUE_LIMIT / 4) == 0 && submitted >= QUEUE_LIMIT)
        aclnn_rt_stream_wait(stream, submitted - QUEUE_LIMIT / 2, -1);
    take_lock();
    while (drainers)
        pthread_cond_wait(&draining_changed, &lock);
    if (!ensure_thread(stream)) {
        give_lock();
        return aclnn_rt_fail(STATUS_RUNTIME_ERROR, api, "the stream's thread could not be started");
    }
    task->next = NULL;
    *stream->tail = task;
    stream->tail = &task->next;
    submitted = ++stream->submitted;
    if (ticket)
        *ticket = submitted;
    busy_streams += !stream->busy;
    stream->busy = true;
    bool was_sleeping = stream->sleeping;
    stream->sleeping = false;
    if (latest_fed != stream)
        latest_fed = stream;
    give_lock();
    if (was_sleeping)
        ring(&stream->work_arrived);
    if (aclnn_rt_settings()->launch_blocking)
        aclnn_rt_stream_wait(stream, submitted, -1);
    return 0;
}

uint64_t aclnn_rt_stream_submitted(aclnn_stream *stream) {
    return stream->submitted;
}

uint64_t aclnn_rt_stream_completed(aclnn_stream *stream) {
    return stream->completed;
}

typedef struct {
    aclnn_stream *stream;
    uint64_t ticket;
} goal;

static bool reached(void *argument) {
    goal *g = argument;
    return g->stream->completed >= g->ticket;
}

bool aclnn_rt_stream_wait(aclnn_stream *stream, uint64_t ticket, int64_t timeout_ms) {
    goal g = {stream, ticket};
    if (reached(&g) || !timeout_ms || spin_until(reached, &g))
        return reached(&g);
    int64_t deadline = deadline_after(timeout_ms < 0 ? INT32_MAX * 1000LL : timeout_ms);
    void *gil = lend_gil();
    for (;;) {
        uint32_t rings = stream->progress_made;
        uint64_t awaited = stream->awaited;
        while (ticket < awaited &&
               !atomic_compare_exchange_weak(&stream->awaited, &awaited, ticket)) {
        }
        if (reached(&g) || !await_ring(&stream->progress_made, rings, deadline))
            break;
    }
    reclaim_gil(gil);
    return reached(&g);
}

int32_t aclnn_rt_stream_take_failure(aclnn_stream *stream) {
    take_lock();
    int32_t status = stream->status;
    if (status)
        adopt_failure(&stream->failure);
    stream->status = 0;
    give_lock();
    return status;
}
