/* The few services of the operating system and the CPU that the runtime needs. */
#include <limits.h>
#include <linux/futex.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "internal.h"

enum {
    HUGE_PAGE_BYTES = 2 << 20,
    SMALLEST_SPARE = 16 << 20,
    LARGEST_SPARE = 256 << 20,
    SPIN_NS = 50000
};

int64_t monotonic_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

void *allocate_aligned(size_t size) {
    bool huge = size >= HUGE_PAGE_BYTES;
    void *memory;
    if (posix_memalign(&memory, huge ? HUGE_PAGE_BYTES : 64, size))
        return NULL;
    if (huge)
        madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

/* malloc gives large blocks back to the system, and faulting one in again can cost more than the
 * work that it is for. So the latest is kept, as pages that the system may take when it needs to.
 */
static _Atomic(loan *) spare;

static loan swap_spare(loan *offered) {
    loan *kept = atomic_exchange(&spare, offered), found = kept ? *kept : (loan){NULL, 0};
    free(kept);
    return found;
}

loan borrow_memory(size_t size) {
    if (size >= SMALLEST_SPARE) {
        loan found = swap_spare(NULL);
        if (found.size >= size)
            return found;
        free(found.start);
    }
    return (loan){allocate_aligned(size), size};
}

void return_memory(loan memory) {
    loan *kept;
    if (memory.start && memory.size >= SMALLEST_SPARE && memory.size <= LARGEST_SPARE &&
        (kept = malloc(sizeof *kept))) {
        madvise(memory.start, memory.size / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES, MADV_FREE);
        *kept = memory;
        memory = swap_spare(kept);
    }
    free(memory.start);
}

bool start_thread(void *(*main)(void *), void *argument) {
    sigset_t all, callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    pthread_t thread;
    bool started = pthread_create(&thread, NULL, main, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    if (started)
        pthread_detach(thread);
    return started;
}

void ring(bell *b) {
    ++*b;
    syscall(SYS_futex, b, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

bool await_ring(bell *b, uint32_t rings, int64_t deadline_ns) {
    int64_t left = deadline_ns - monotonic_ns();
    const struct timespec timeout = {left / 1000000000, left % 1000000000};
    if (left > 0)
        syscall(SYS_futex, b, FUTEX_WAIT_PRIVATE, rings, &timeout, NULL, 0);
    return left > 0;
}

#if defined(__x86_64__)
#define RELAX() __builtin_ia32_pause()
#define DEFAULT_FP_MODE 0x1F80
#define READ_FP_MODE(mode) (mode = __builtin_ia32_stmxcsr())
#define WRITE_FP_MODE(mode) __builtin_ia32_ldmxcsr((unsigned)(mode))
#elif defined(__aarch64__)
#define RELAX() __asm__ volatile("yield")
#define DEFAULT_FP_MODE 0
#define READ_FP_MODE(mode) __asm__ volatile("mrs %0, fpcr" : "=r"(mode))
#define WRITE_FP_MODE(mode) __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)(mode)))
#else
#error "aclnn runs on x86-64 and AArch64"
#endif

bool spin_until(bool (*ready)(void *), void *argument) {
    for (int64_t give_up = monotonic_ns() + SPIN_NS; !ready(argument);) {
        if (monotonic_ns() > give_up)
            return false;
        for (int i = 0; i < 8; i++)
            RELAX();
    }
    return true;
}

uint64_t enter_default_fp_mode(void) {
    uint64_t mode;
    READ_FP_MODE(mode);
    WRITE_FP_MODE(DEFAULT_FP_MODE);
    return mode;
}

void restore_fp_mode(uint64_t mode) {
    WRITE_FP_MODE(mode);
}
