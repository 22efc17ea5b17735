/* Allocating and freeing device and pinned memory. */
#include "claims.h"
#include "contexts.h"

static int32_t allocate(const char *api, void **pointer, size_t size, block_kind kind) {
    if (!size)
        return FAIL(ACL_ERROR_INVALID_PARAM, api,
                    "size is 0; skip the allocation, and use NULL for "
                    "an empty tensor or workspace");
    HOLD_LOCK;
    host_context *context;
    TRY(current_context(api, &context));
    TRY(charge_memory(api, size));
    block *b = block_open(kind, size, context->device);
    if (!b) {
        empty_quarantine();
        b = block_open(kind, size, context->device);
    }
    if (!b) {
        refund_memory(size);
        return FAIL(ACL_ERROR_RT_MEMORY_ALLOCATION, api, "the system refused %zu bytes", size);
    }
    *pointer = b->pages.start;
    return 0;
}

static int32_t allocate_on_device(const char *api, void **devPtr, size_t size,
                                  aclrtMemMallocPolicy policy) {
    (void)policy;
    REQUIRE(ACL_ERROR_INVALID_PARAM, api, devPtr);
    return allocate(api, devPtr, size, DEVICE_BLOCK);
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
    return allocate(__func__, hostPtr, size, PINNED_BLOCK);
}

static int32_t release(const char *api, void *pointer, block_kind kind) {
    progress unordered = {0};
    block *b;
    {
        HOLD_LOCK;
        TRY(find_to_free(api, kind, pointer, &b));
        TRY(claim_for_free(api, b, 0, b->pages.size, &unordered));
        refund_memory(b->size);
        b->holders++;
        quarantine(b);
    }
    TRY(enforce_order(api, &unordered, NULL));
    HOLD_LOCK;
    release_block(b);
    return 0;
}

aclError aclrtFree(void *devPtr) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, devPtr);
    return release(__func__, devPtr, DEVICE_BLOCK);
}

aclError aclrtFreeHost(void *hostPtr) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, hostPtr);
    return release(__func__, hostPtr, PINNED_BLOCK);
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
    *free = *total - memory_in_use().bytes;
    return 0;
}
