/* parallel_for, on libgomp's threads if the process has them and on our own otherwise. A thread
 * starts on the same share of every loop, whose data its cache may still hold. Then it takes chunks
 * of the others, so the caller never waits for a thread that has yet to wake. */
#include <sched.h>
#include <stdlib.h>

#include "internal.h"

enum { CHUNKS_PER_THREAD = 8, MOST_SHARES = 64, SEAT = 1 << 16, WORKING = SEAT - 1 };

typedef struct {
    _Alignas(64) atomic_int_fast64_t next;
    int64_t end;
} share;

typedef struct {
    aclnn_task_fn task;
    const void *job;
    int64_t chunk;
    pthread_t caller;
    unsigned share_count;
    share *shares;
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

/* The first share is the caller's. */
static unsigned own_share(const loop *l) {
    static atomic_uint helpers_seen;
    static _Thread_local unsigned number;
    if (pthread_equal(pthread_self(), l->caller))
        return 0;
    if (!number)
        number = ++helpers_seen;
    return 1 + number % (l->share_count - 1);
}

static void take_chunks(void *argument) {
    loop *l = argument;
    void *scratch = thread_scratch();
    if (!scratch)
        return;
    uint64_t fp_mode = enter_default_fp_mode();
    for (unsigned own = own_share(l), i = 0; i < l->share_count; i++) {
        share *s = &l->shares[(own + i) % l->share_count];
        for (int64_t begin;
             s->next < s->end && (begin = atomic_fetch_add(&s->next, l->chunk)) < s->end;)
            l->task(l->job, begin, s->end - begin > l->chunk ? begin + l->chunk : s->end, scratch);
    }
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
    share shares[MOST_SHARES];
    const int share_count = threads < MOST_SHARES ? threads : MOST_SHARES;
    for (int i = 0; i < share_count; i++) {
        atomic_init(&shares[i].next, grains * i / share_count * grain);
        shares[i].end = i + 1 < share_count ? grains * (i + 1) / share_count * grain : count;
    }
    const int64_t chunk = ((grains - 1) / (threads * CHUNKS_PER_THREAD) + 1) * grain;
    loop l = {task, job, chunk, pthread_self(), (unsigned)share_count, shares};
    /* libgomp keeps a team for each calling thread, so a stream would only get a new one. */
    if (on_stream_thread() || !run_on_openmp_team(take_chunks, &l, threads))
        run_on_pool(&l, threads - 1);
    pthread_mutex_unlock(&pool.in_use);
}
