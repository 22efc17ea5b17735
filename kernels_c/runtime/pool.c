/* parallel_for, on libgomp's threads if the process has them and on our own otherwise. Threads
 * take chunks as they become free, so the caller never waits for one that has yet to wake. */
#include <sched.h>
#include <stdlib.h>

#include "internal.h"

enum { CHUNKS_PER_THREAD = 8, SEAT = 1 << 16, WORKING = SEAT - 1 };

typedef struct {
    aclnn_task_fn task;
    const void *job;
    int64_t count, chunk;
    atomic_int_fast64_t next;
} loop;

static struct {
    pthread_mutex_t in_use, sleep_lock;
    pthread_cond_t wake;
    loop *current;
    /* Free seats times SEAT, plus the workers inside `current`: one word, so both change at once.
     */
    atomic_int state;
    atomic_int sleepers;
    int workers;
} pool = {.in_use = PTHREAD_MUTEX_INITIALIZER,
          .sleep_lock = PTHREAD_MUTEX_INITIALIZER,
          .wake = PTHREAD_COND_INITIALIZER};

static pthread_key_t scratch_key;

static void forget_workers(void) {
    pthread_mutex_init(&pool.in_use, NULL);
    pthread_mutex_init(&pool.sleep_lock, NULL);
    pthread_cond_init(&pool.wake, NULL);
    pool.state = pool.sleepers = pool.workers = 0;
}

__attribute__((constructor)) static void prepare_pool(void) {
    pthread_key_create(&scratch_key, free);
    pthread_atfork(NULL, NULL, forget_workers);
}

void *thread_scratch(void) {
    void *scratch = pthread_getspecific(scratch_key);
    if (!scratch && (scratch = allocate_aligned(ACLNN_SCRATCH_BYTES)))
        pthread_setspecific(scratch_key, scratch);
    return scratch;
}

static void take_chunks(void *argument) {
    loop *l = argument;
    void *scratch = thread_scratch();
    if (!scratch)
        return;
    uint64_t fp_mode = enter_default_fp_mode();
    for (int64_t begin; (begin = atomic_fetch_add(&l->next, l->chunk)) < l->count;)
        l->task(l->job, begin, l->count - begin > l->chunk ? begin + l->chunk : l->count, scratch);
    restore_fp_mode(fp_mode);
}

static bool take_seat(void *unused) {
    (void)unused;
    for (int state = pool.state; state >= SEAT;)
        if (atomic_compare_exchange_weak(&pool.state, &state, state - SEAT + 1))
            return true;
    return false;
}

static void *worker_main(void *unused) {
    for (;;) {
        if (!spin_until(take_seat, unused)) {
            pthread_mutex_lock(&pool.sleep_lock);
            pool.sleepers++;
            while (!take_seat(unused))
                pthread_cond_wait(&pool.wake, &pool.sleep_lock);
            pool.sleepers--;
            pthread_mutex_unlock(&pool.sleep_lock);
        }
        take_chunks(pool.current);
        pool.state--;
    }
    return NULL;
}

static bool all_workers_left(void *unused) {
    (void)unused;
    return !pool.state;
}

static void run_on_pool(loop *l, int helpers) {
    while (pool.workers < helpers && start_thread(worker_main, NULL))
        pool.workers++;
    pool.current = l;
    pool.state = helpers * SEAT;
    if (pool.sleepers) {
        pthread_mutex_lock(&pool.sleep_lock);
        pthread_cond_broadcast(&pool.wake);
        pthread_mutex_unlock(&pool.sleep_lock);
    }
    take_chunks(l);
    pool.state &= WORKING;
    while (!spin_until(all_workers_left, NULL))
        sched_yield();
}

void serial_for(int64_t count, int64_t grain, aclnn_task_fn task, const void *job) {
    (void)grain;
    if (count > 0)
        task(job, 0, count, thread_scratch());
}

void parallel_for(int64_t count, int64_t grain, aclnn_task_fn task, const void *job) {
    int threads = aclnn_rt_settings()->threads;
    int64_t grains = count > grain ? (count - 1) / grain + 1 : 1;
    if (grains < threads)
        threads = (int)grains;
    /* While another caller has the pool, the cores are busy anyway. */
    if (threads == 1 || pthread_mutex_trylock(&pool.in_use)) {
        serial_for(count, grain, task, job);
        return;
    }
    loop l = {task, job, count, ((grains - 1) / (threads * CHUNKS_PER_THREAD) + 1) * grain, 0};
    /* libgomp keeps a team for each calling thread, so a stream would only get a new one. */
    if (on_stream_thread() || !run_on_openmp_team(take_chunks, &l, threads))
        run_on_pool(&l, threads - 1);
    pthread_mutex_unlock(&pool.in_use);
}
