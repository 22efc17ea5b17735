/* Virtual memory. A reservation is one block, so a tensor may span adjacent mappings. */
#include "claims.h"
#include "devices.h"
#include "waits.h"

enum { INVALID = ACL_ERROR_RT_PARAM_INVALID };
static const size_t LARGEST_SIZE = (size_t)1 << 46;

typedef struct physical {
    pages pages; /* holds the content while it is not mapped */
    int32_t device;
    bool is_freed;
    block *mapped_in;
    size_t offset;
    LIST_ENTRY(physical) among_mapped;
} physical;

static LIST_HEAD(, physical) mapped;

static int32_t check_size_and_flags(const char *api, size_t size, uint64_t flags,
                                    uint64_t largest_flags) {
    if (!size)
        return FAIL(ACL_ERROR_INVALID_PARAM, api, "size is 0; expected a number of bytes");
    if (flags > largest_flags)
        return FAIL(ACL_ERROR_INVALID_PARAM, api, "flags is %" PRIu64 "; expected 0%s", flags,
                    largest_flags ? " or 1" : "");
    if (size > LARGEST_SIZE)
        return FAIL(ACL_ERROR_RT_MEMORY_ALLOCATION, api, "no device has %zu bytes", size);
    return 0;
}

static int32_t check_location(const char *api, const aclrtPhysicalMemProp *prop) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, api, prop);
    aclrtMemLocationType type = prop->location.type;
    aclrtMemAttr attr = prop->memAttr;
    if (type == ACL_MEM_LOCATION_TYPE_HOST || type == ACL_MEM_LOCATION_TYPE_HOST_NUMA)
        return FAIL(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, api,
                    "aclnn maps only device memory; use aclrtMallocHost for the host's");
    if (type != ACL_MEM_LOCATION_TYPE_DEVICE)
        return FAIL(ACL_ERROR_INVALID_PARAM, api,
                    "prop->location.type is %d; expected ACL_MEM_LOCATION_TYPE_DEVICE", type);
    if (attr == ACL_DDR_MEM || attr == ACL_DDR_MEM_HUGE || attr == ACL_DDR_MEM_NORMAL ||
        attr == ACL_DDR_MEM_P2P_HUGE || attr == ACL_DDR_MEM_P2P_NORMAL ||
        (unsigned)attr > ACL_MEM_P2P_HUGE1G)
        return FAIL(ACL_ERROR_INVALID_PARAM, api,
                    "prop->memAttr is %d; expected a device's memory, such as ACL_HBM_MEM_HUGE",
                    attr);
    return check_device(api, prop->location.id);
}

aclError aclrtMemGetAllocationGranularity(aclrtPhysicalMemProp *prop,
                                          aclrtMemGranularityOptions option, size_t *granularity) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, granularity);
    TRY(check_location(__func__, prop));
    if ((unsigned)option > ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED)
        return FAIL(INVALID, __func__, "option is %d; expected the minimum or the recommended one",
                    option);
    *granularity = CHUNK_BYTES;
    return 0;
}

static void free_physical(physical *memory) {
    refund_memory(memory->pages.size);
    pages_close(&memory->pages);
    free(memory);
}

aclError aclrtMallocPhysical(aclrtDrvMemHandle *handle, size_t size,
                             const aclrtPhysicalMemProp *prop, uint64_t flags) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, handle);
    TRY(check_location(__func__, prop));
    TRY(check_size_and_flags(__func__, size, flags, 0));
    if (prop->handleType != ACL_MEM_HANDLE_TYPE_NONE ||
        prop->allocationType != ACL_MEM_ALLOCATION_TYPE_PINNED)
        return FAIL(ACL_ERROR_INVALID_PARAM, __func__,
                    "prop has handleType %d and allocationType %d; expected "
                    "ACL_MEM_HANDLE_TYPE_NONE and ACL_MEM_ALLOCATION_TYPE_PINNED",
                    prop->handleType, prop->allocationType);
    size += -size % CHUNK_BYTES;
    HOLD_LOCK;
    TRY(charge_memory(__func__, size));
    physical *memory = calloc(1, sizeof *memory);
    if (!memory || !pages_allocate(&memory->pages, size)) {
        refund_memory(size);
        free(memory);
        return FAIL_FOR_MEMORY(__func__);
    }
    memory->device = (int32_t)prop->location.id;
    if ((*handle = handle_open(PHYSICAL_MEMORY, memory)))
        return 0;
    free_physical(memory);
    return FAIL_FOR_MEMORY(__func__);
}

aclError aclrtFreePhysical(aclrtDrvMemHandle handle) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, handle);
    HOLD_LOCK;
    physical *memory;
    TRY(handle_find(INVALID, __func__, "handle", PHYSICAL_MEMORY, handle, &memory));
    handle_close(handle, "was already freed by aclrtFreePhysical");
    memory->is_freed = true;
    if (!memory->mapped_in)
        free_physical(memory);
    return 0;
}

aclError aclrtReserveMemAddress(void **virPtr, size_t size, size_t alignment, void *expectPtr,
                                uint64_t flags) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, virPtr);
    TRY(check_size_and_flags(__func__, size, flags, 1));
    if (alignment)
        return FAIL(INVALID, __func__, "alignment is %zu; expected 0", alignment);
    if (expectPtr)
        return FAIL(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, __func__,
                    "aclnn cannot reserve a chosen address; pass NULL as expectPtr");
    HOLD_LOCK;
    block *b = block_open(RESERVATION, size, 0);
    if (!b)
        return FAIL(ACL_ERROR_RT_MEMORY_ALLOCATION, __func__,
                    "the system refused %zu bytes of addresses; see `ulimit -v`", size);
    *virPtr = b->pages.start;
    return 0;
}

aclError aclrtReleaseMemAddress(void *virPtr) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, virPtr);
    HOLD_LOCK;
    block *b;
    TRY(find_to_free(__func__, RESERVATION, virPtr, &b));
    if (!pages_are(false, &b->pages, 0, b->pages.size))
        return FAIL(INVALID, __func__,
                    "part of this reservation is still mapped; call aclrtUnmapMem for each mapping "
                    "first");
    quarantine(b);
    return 0;
}

static int32_t find_place(const char *api, char *virPtr, size_t size, block **found) {
    const block *b = *found = block_at(virPtr);
    if (!b || b->kind != RESERVATION || b->is_freed)
        return FAIL(INVALID, api, "virPtr (%p) is in no reservation; call aclrtReserveMemAddress",
                    (void *)virPtr);
    size_t offset = (size_t)(virPtr - b->pages.start);
    if (offset % CHUNK_BYTES)
        return FAIL(INVALID, api,
                    "virPtr is %zu bytes into its reservation; expected a multiple of the "
                    "granularity, %d",
                    offset, CHUNK_BYTES);
    if (!pages_are(false, &b->pages, offset, offset + size))
        return FAIL(INVALID, api,
                    "bytes %zu to %zu of a reservation of %zu are mapped already, or past its end",
                    offset, offset + size, b->size);
    return 0;
}

aclError aclrtMapMem(void *virPtr, size_t size, size_t offset, aclrtDrvMemHandle handle,
                     uint64_t flags) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, virPtr);
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, handle);
    TRY(check_size_and_flags(__func__, size, flags, 0));
    HOLD_LOCK;
    physical *memory;
    block *b;
    TRY(handle_find(INVALID, __func__, "handle", PHYSICAL_MEMORY, handle, &memory));
    if (offset || size != memory->pages.size)
        return FAIL(INVALID, __func__,
                    "offset is %zu and size is %zu; expected 0 and the handle's whole %zu bytes",
                    offset, size, memory->pages.size);
    TRY(find_place(__func__, virPtr, size, &b));
    if (memory->mapped_in)
        return FAIL(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, __func__,
                    "handle is mapped already, and aclnn gives it one address at a time");
    memory->offset = (size_t)((char *)virPtr - b->pages.start);
    if (!pages_map(&b->pages, memory->offset, &memory->pages))
        return FAIL_FOR_MEMORY(__func__);
    memory->mapped_in = b;
    b->device = memory->device;
    LIST_INSERT_HEAD(&mapped, memory, among_mapped);
    return 0;
}

static int32_t find_mapping(const char *api, void *virPtr, physical **found) {
    for (*found = LIST_FIRST(&mapped); *found; *found = LIST_NEXT(*found, among_mapped))
        if ((*found)->mapped_in->pages.start + (*found)->offset == virPtr)
            return 0;
    return FAIL(INVALID, api, "no mapping starts at virPtr (%p); pass what aclrtMapMem was given",
                virPtr);
}

aclError aclrtUnmapMem(void *virPtr) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, virPtr);
    physical *memory;
    progress unordered = {0};
    {
        HOLD_LOCK;
        TRY(find_mapping(__func__, virPtr, &memory));
        TRY(claim_for_free(__func__, memory->mapped_in, memory->offset,
                           memory->offset + memory->pages.size, &unordered));
    }
    TRY(enforce_order(__func__, &unordered, NULL));
    HOLD_LOCK;
    TRY(find_mapping(__func__, virPtr, &memory));
    pages_unmap(&memory->mapped_in->pages, memory->offset, &memory->pages, !memory->is_freed);
    LIST_REMOVE(memory, among_mapped);
    memory->mapped_in = NULL;
    if (memory->is_freed)
        free_physical(memory);
    return 0;
}
