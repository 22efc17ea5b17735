/* Allocation. Every block is known, so that any address can be told from host memory. */
#include <search.h>
#include <sys/mman.h>
#include <unistd.h>

#include "memory.h"

/* Past each block: room for the chip's padding of up to 63 bytes, and for the small overruns that
 * working programs have. */
enum { SLACK_BYTES = 64 + 4096 };
/* Reads as NaN in FLOAT16, and as about -4e37 in FLOAT and BF16. */
enum { POISON = 0xFD };
/* Freed blocks keep their addresses for a while, so that a stale pointer is still recognised. */
enum { QUARANTINED_BLOCKS = 256, LARGEST_RESIDENT_IN_QUARANTINE = 64 << 10 };

static void *tree;
static block *quarantine[QUARANTINED_BLOCKS];
static size_t next_in_quarantine;
static memory_use in_use;

size_t total_memory(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

memory_use memory_in_use(void) {
    return in_use;
}

/* A block equals any key that starts inside it. */
static int compare(const void *key, const void *member) {
    const block *sought = key, *b = member;
    uintptr_t address = (uintptr_t)sought->start, start = (uintptr_t)b->start;
    return address < start ? -1 : address - start >= b->size + SLACK_BYTES;
}

block *block_at(const void *address) {
    block key = {.start = (char *)address}, **found = tfind(&key, &tree, compare);
    return found ? *found : NULL;
}

int32_t check_alive(int32_t status, const char *api, const char *name, const block *b) {
    if (b->is_freed)
        return FAIL(status, api,
                    "%s points into a block of %zu bytes that %s has freed; free it "
                    "only after its last use",
                    name, b->size, b->is_pinned ? "aclrtFreeHost" : "aclrtFree");
    if (!b->is_pinned && b->device_resets != device_resets(b->device))
        return FAIL(status, api,
                    "%s points into a block of %zu bytes that was lost when device %d "
                    "was reset; allocate it again",
                    name, b->size, b->device);
    return 0;
}

int32_t check_extent(int32_t status, const char *api, const use *u, const char *advice) {
    int64_t size = (int64_t)u->block->size;
    if (u->low >= 0 && u->high <= size)
        return 0;
    if (u->low < 0 || u->high > size + SLACK_BYTES)
        return FAIL(status, api,
                    "%s covers bytes %" PRId64 " to %" PRId64 " of a block of %" PRId64
                    " bytes; %s",
                    u->name, u->low, u->high, size, advice);
    return WARN(status, "overrun", api,
                "%s covers bytes %" PRId64 " to %" PRId64 " of a block of %" PRId64
                " bytes, which on the chip only padding or luck makes safe; %s",
                u->name, u->low, u->high, size, advice);
}

static void discard(block *b) {
    if (!b)
        return;
    tdelete(b, &tree, compare);
    free(b->start);
    free(b);
}

static void empty_quarantine(void) {
    HOLD_LOCK;
    for (size_t i = 0; i < QUARANTINED_BLOCKS; i++) {
        discard(quarantine[i]);
        quarantine[i] = NULL;
    }
}

static int32_t reserve(const char *api, block *b) {
    HOLD_LOCK;
    host_context *context;
    TRY(current_context(api, &context));
    size_t available = total_memory() - in_use.bytes;
    if (b->size > available)
        return FAIL(ACL_ERROR_RT_MEMORY_ALLOCATION, api,
                    "size is %zu bytes, and at most %zu of this machine's memory are left", b->size,
                    available);
    b->device = context->device;
    b->device_resets = device_resets(b->device);
    in_use.bytes += b->size;
    return 0;
}

static int32_t allocate(const char *api, void **pointer, size_t size, bool is_pinned) {
    if (!size)
        return FAIL(ACL_ERROR_INVALID_PARAM, api,
                    "size is 0; skip the allocation, and use NULL for "
                    "an empty tensor or workspace");
    block wanted = {.size = size, .is_pinned = is_pinned};
    TRY(reserve(api, &wanted));
    if (!(wanted.start = allocate_aligned(size + SLACK_BYTES))) {
        empty_quarantine();
        wanted.start = allocate_aligned(size + SLACK_BYTES);
    }
    block *b = wanted.start ? malloc(sizeof *b) : NULL;
    if (b) {
        *b = wanted;
        memset(b->start, POISON, size + SLACK_BYTES);
    }
    HOLD_LOCK;
    if (!b || !tsearch(b, &tree, compare)) {
        in_use.bytes -= size;
        free(wanted.start);
        free(b);
        return FAIL(ACL_ERROR_RT_MEMORY_ALLOCATION, api, "the system refused %zu bytes", size);
    }
    in_use.count++;
    *pointer = b->start;
    return 0;
}

static int32_t allocate_on_device(const char *api, void **devPtr, size_t size,
                                  aclrtMemMallocPolicy policy) {
    (void)policy;
    REQUIRE(ACL_ERROR_INVALID_PARAM, api, devPtr);
    return allocate(api, devPtr, size, false);
}

aclError aclrtMalloc(void **devPtr, size_t size, aclrtMemMallocPolicy policy) {
    return allocate_on_device(__func__, devPtr, size, policy);
}

aclError aclrtMallocAlign32(void **devPtr, size_t size, aclrtMemMallocPolicy policy) {
    return allocate_on_device(__func__, devPtr, size, policy);
}

aclError aclrtMallocCached(void **devPtr, size_t size, aclrtMemMallocPolicy policy) {
    return allocate_on_device(__func__, devPtr, size, policy);
}

aclError aclrtMallocHost(void **hostPtr, size_t size) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, hostPtr);
    return allocate(__func__, hostPtr, size, true);
}

static int32_t check_freeable(const char *api, const block *b, char *pointer, bool is_pinned) {
    const char *name = is_pinned ? "hostPtr" : "devPtr";
    if (!b)
        return FAIL(ACL_ERROR_RT_PARAM_INVALID, api,
                    "%s (%p) did not come from %s, or was freed long ago", name, (void *)pointer,
                    is_pinned ? "aclrtMallocHost" : "aclrtMalloc");
    if (b->is_freed)
        return FAIL(ACL_ERROR_RT_PARAM_INVALID, api,
                    "%s, a block of %zu bytes, was already freed; free it once", name, b->size);
    if (b->is_pinned != is_pinned)
        return FAIL(ACL_ERROR_RT_PARAM_INVALID, api, "%s is %s memory; free it with %s", name,
                    is_pinned ? "device" : "pinned host",
                    is_pinned ? "aclrtFree" : "aclrtFreeHost");
    if (pointer != b->start)
        return FAIL(ACL_ERROR_RT_PARAM_INVALID, api,
                    "%s is %td bytes into a block of %zu; pass the block's start", name,
                    pointer - b->start, b->size);
    return 0;
}

static void give_back_pages(const block *b) {
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE), start = (uintptr_t)b->start;
    uintptr_t first = (start + page - 1) / page * page, end = (start + b->size) / page * page;
    if (end > first)
        madvise((void *)first, end - first, MADV_DONTNEED);
}

static int32_t release(const char *api, void *pointer, bool is_pinned) {
    progress unordered = {0};
    block *b;
    {
        HOLD_LOCK;
        b = block_at(pointer);
        TRY(check_freeable(api, b, pointer, is_pinned));
        TRY(claim_for_free(api, b, &unordered));
        b->is_freed = true;
        forget_uses(b);
        in_use.count--;
        in_use.bytes -= b->size;
    }
    TRY(enforce_order(api, &unordered, NULL));
    if (b->size > LARGEST_RESIDENT_IN_QUARANTINE)
        give_back_pages(b);
    HOLD_LOCK;
    block **place = &quarantine[next_in_quarantine++ % QUARANTINED_BLOCKS];
    discard(*place);
    *place = b;
    return 0;
}

aclError aclrtFree(void *devPtr) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, devPtr);
    return release(__func__, devPtr, false);
}

aclError aclrtFreeHost(void *hostPtr) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, hostPtr);
    return release(__func__, hostPtr, true);
}

aclError aclrtGetMemInfo(aclrtMemAttr attr, size_t *free, size_t *total) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, free);
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, total);
    if ((unsigned)attr > ACL_MEM_P2P_HUGE1G)
        return FAIL(ACL_ERROR_RT_PARAM_INVALID, __func__, "attr is %d; expected an aclrtMemAttr",
                    attr);
    HOLD_LOCK;
    host_context *context;
    TRY(current_context(__func__, &context));
    *total = total_memory();
    *free = *total - in_use.bytes;
    return 0;
}
