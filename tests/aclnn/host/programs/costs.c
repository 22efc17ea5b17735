/* What unused memory and idle streams cost, and what memory holds before it is written. */
#include "harness.h"

#include <sys/resource.h>
#include <unistd.h>

static long resident_mib(void) {
    long pages;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return pages * sysconf(_SC_PAGESIZE) >> 20;
}

static void untouched_memory_is_free(void) {
    const size_t size = 1 << 30;
    long before = resident_mib();
    char *large = allocate(size), *reserved = reserve(64 * size);
    void *pinned;
    MUST(aclrtMallocHost(&pinned, size / 4));
    map(reserved, size / 4);
    for (int i = 0; i < 256; i++)
        allocate(1 << 20);
    MUST(aclrtMemset(large + size / 2 - 1, 2, 1, 2));
    CHECK(holds(large + size / 2 - 2, "\xFD\1\1\xFD", 4) && holds(large + size - 1, "\xFD", 1));
    CHECK(holds(reserved + GRANULE, "\xFD", 1) && *(unsigned char *)pinned == 0xFD);
    CHECK(resident_mib() - before < 32);
    /* What the host wrote unseen is not taken for unwritten. */
    large[size / 4] = ((char *)pinned)[size / 8] = 7;
    MUST(aclrtMemcpy(large, 1, (char *)pinned + size / 8, 1, ACL_MEMCPY_HOST_TO_DEVICE));
    CHECK(holds(large + size / 4, "\7", 1) && holds(large, "\7", 1));
}

static void freed_memory_is_reused(size_t size) {
    long before = 0;
    for (int i = 0; i < 3000; i++) {
        void *block = allocate(size);
        CHECK((uintptr_t)block % 512 == 0);
        MUST(aclrtMemset(block, size, 1, size) || aclrtFree(block));
        /* Small things that stay, as plans do, must not pin the holes. */
        CHECK(vector(1, ACL_FLOAT, NULL));
        before = i == 500 ? resident_mib() : before;
    }
    CHECK(resident_mib() - before < 8);
}

static long times_asleep(void) {
    struct rusage usage;
    MUST(getrusage(RUSAGE_SELF, &usage));
    return usage.ru_nvcsw;
}

/* A round puts this thread and one stream's to sleep a few times; waking all would add 64. */
static void a_launch_wakes_no_other_stream(void) {
    enum { STREAMS = 64, ROUNDS = 50 };
    aclrtStream stream = NULL;
    char *block = allocate(STREAMS);
    for (int i = 0; i < STREAMS; i++)
        MUST(aclrtMemsetAsync(block + i, 1, 0, 1, stream = new_stream()));
    MUST(aclrtSynchronizeDevice());
    long before = times_asleep();
    for (int i = 0; i < ROUNDS; i++)
        MUST(usleep(300) || aclrtMemsetAsync(block, 1, 0, 1, stream));
    CHECK(times_asleep() - before < 12 * ROUNDS);
}

int main(void) {
    MUST(aclrtSetDevice(0));
    untouched_memory_is_free();
    freed_memory_is_reused(20001);
    freed_memory_is_reused(65536);
    a_launch_wakes_no_other_stream();
    return 0;
}
