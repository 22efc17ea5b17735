#include "blocks.h"

#include <search.h>
#include <unistd.h>

#include "devices.h"

static const struct {
    const char *noun, *parameter, *allocator, *deallocator;
} KINDS[] = {
    [DEVICE_BLOCK] = {"device memory", "devPtr", "aclrtMalloc", "aclrtFree"},
    [PINNED_BLOCK] = {"pinned host memory", "hostPtr", "aclrtMallocHost", "aclrtFreeHost"},
    [RESERVATION] = {"virtual memory", "virPtr", "aclrtReserveMemAddress",
                     "aclrtReleaseMemAddress"},
};

static void *tree;
static memory_use in_use;

size_t total_memory(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

memory_use memory_in_use(void) {
    return in_use;
}

int32_t charge_memory(const char *api, size_t size) {
    size_t available = total_memory() - in_use.bytes;
    if (size > available)
        return FAIL(ACL_ERROR_RT_MEMORY_ALLOCATION, api,
                    "size is %zu bytes, and at most %zu of this machine's memory are left", size,
                    available);
    in_use.count++;
    in_use.bytes += size;
    return 0;
}

void refund_memory(size_t size) {
    in_use.count--;
    in_use.bytes -= size;
}

/* A block equals any address inside it. Its start is its first field, so it serves as a key too. */
static int compare(const void *key, const void *member) {
    const pages *p = &((const block *)member)->pages;
    uintptr_t address = (uintptr_t)(*(char *const *)key), start = (uintptr_t)p->start;
    return address < start ? -1 : address - start >= p->size;
}

block *block_at(const void *address) {
    block **found = tfind(&address, &tree, compare);
    return found ? *found : NULL;
}

block *block_open(block_kind kind, size_t size, int32_t device) {
    block made = {
        .size = size, .kind = kind, .device = device, .device_resets = device_resets(device)};
    if (!(kind == RESERVATION ? pages_reserve(&made.pages, size)
                              : pages_allocate(&made.pages, size + SLACK_BYTES)))
        return NULL;
    /* The host writes pinned memory unseen, so what is not poisoned now can never be. */
    if (kind == PINNED_BLOCK) {
        pages_touch(&made.pages, 0, 1, false);
        pages_touch(&made.pages, 0, made.pages.size, true);
    }
    block *b = malloc(sizeof *b);
    if (b && tsearch(memcpy(b, &made, sizeof made), &tree, compare))
        return b;
    pages_close(&made.pages);
    free(b);
    return NULL;
}

void block_close(block *b) {
    tdelete(b, &tree, compare);
    pages_close(&b->pages);
    free(b);
}

int32_t check_not_reset(int32_t status, const char *api, const char *name, const block *b) {
    if (b->kind != DEVICE_BLOCK || b->device_resets == device_resets(b->device))
        return 0;
    return FAIL(status, api,
                "%s points into a block of %zu bytes that was lost when device %d "
                "was reset; allocate it again",
                name, b->size, b->device);
}

int32_t check_alive(int32_t status, const char *api, const char *name, const block *b) {
    if (b->is_freed)
        return FAIL(status, api,
                    "%s points into a block of %zu bytes that %s has freed; free it "
                    "only after its last use",
                    name, b->size, KINDS[b->kind].deallocator);
    return check_not_reset(status, api, name, b);
}

int32_t check_mapped(int32_t status, const char *api, const use *u) {
    if (u->block->kind != RESERVATION ||
        (u->low >= 0 && pages_are(true, &u->block->pages, (size_t)u->low, (size_t)u->high)))
        return 0;
    return FAIL(status, api,
                "%s covers bytes %" PRId64 " to %" PRId64
                " of a reservation, and not all of them are mapped; call aclrtMapMem first, and "
                "aclrtUnmapMem only after the last use",
                u->name, u->low, u->high);
}

int32_t check_extent(int32_t status, const char *api, const use *u, const char *advice) {
    if (u->block->kind == RESERVATION)
        return check_mapped(status, api, u);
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

int32_t find_to_free(const char *api, block_kind kind, void *pointer, block **found) {
    const char *name = KINDS[kind].parameter;
    const block *b = *found = block_at(pointer);
    if (!b)
        return FAIL(ACL_ERROR_RT_PARAM_INVALID, api,
                    "%s (%p) did not come from %s, or was freed long ago", name, pointer,
                    KINDS[kind].allocator);
    if (b->is_freed)
        return FAIL(ACL_ERROR_RT_PARAM_INVALID, api,
                    "%s, a block of %zu bytes, was already freed; free it once", name, b->size);
    if (b->kind != kind)
        return FAIL(ACL_ERROR_RT_PARAM_INVALID, api, "%s is %s; free it with %s", name,
                    KINDS[b->kind].noun, KINDS[b->kind].deallocator);
    if (pointer != b->pages.start)
        return FAIL(ACL_ERROR_RT_PARAM_INVALID, api,
                    "%s is %td bytes into a block of %zu; pass the block's start", name,
                    (char *)pointer - b->pages.start, b->size);
    return 0;
}
