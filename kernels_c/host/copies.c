/* Copies and fills, at once or on a stream. */
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "capture.h"
#include "claims.h"
#include "contexts.h"
#include "devices.h"
#include "downloads.h"
#include "hazards.h"
#include "streams.h"
#include "uploads.h"

enum { INVALID = ACL_ERROR_RT_PARAM_INVALID };

/* Rows of bytes. With no `src`, they are filled with `value`. */
typedef struct {
    char *dst;
    const char *src;
    size_t dst_pitch, src_pitch, width, height;
    int value;
} transfer;

typedef struct {
    aclnn_task task;
    transfer transfer;
    char staged[];
} queued_transfer;

typedef struct {
    recording recording;
    transfer transfer;
} captured_transfer;

typedef struct {
    const char *api;
    aclrtMemcpyKind kind;
    bool is_async;
    aclrtStream stream;
} request;

/* What the checks decide. */
typedef struct {
    aclnn_stream *queue;
    progress unordered;
    aclnn_task *withheld;
    bool blocks_host, reads_now, is_captured;
} schedule;

static void move_rows(const transfer *t) {
    for (size_t row = 0; row < t->height; row++)
        if (t->src)
            memmove(t->dst + row * t->dst_pitch, t->src + row * t->src_pitch, t->width);
        else
            memset(t->dst + row * t->dst_pitch, t->value, t->width);
}

static int32_t run_transfer(aclnn_task *task) {
    if (!on_halted_stream())
        move_rows(&((queued_transfer *)task)->transfer);
    free(task);
    return 0;
}

/* Leaves `u->block` null for ordinary host memory. */
static int32_t locate(const char *api, const transfer *t, const char *address, size_t pitch,
                      use *u) {
    int64_t span;
    if (__builtin_mul_overflow(t->height - 1, pitch, &span) ||
        __builtin_add_overflow(span, t->width, &span) || span > INT64_MAX / 2)
        return FAIL(INVALID, api, "%s cannot have %zu rows of %zu bytes; check the sizes", u->name,
                    t->height, t->width);
    u->has_gaps = t->height > 1 && pitch > t->width;
    u->block = block_at(address);
    if (!u->block && handle_type(address))
        return FAIL(INVALID, api, "%s is an %s, not an address; pass the pointer to the data",
                    u->name, handle_type(address));
    if (!u->block) {
        u->high = span;
        return 0;
    }
    u->low = address - u->block->pages.start;
    u->high = u->low + span;
    TRY(check_alive(INVALID, api, u->name, u->block));
    return check_extent(INVALID, api, u, "allocate more, or pass a smaller count of bytes");
}

static bool is_on_device(const use *u) {
    return u->block && u->block->kind != PINNED_BLOCK;
}

/* What is no block counts as host memory, but a device pointer that went stale or far astray would
 * crash the copy. Asking costs a system call, which a copy with the right kind is spared. */
static int32_t check_addressable(const char *api, const use *u, const char *address) {
    size_t lead = (uintptr_t)address % (size_t)sysconf(_SC_PAGESIZE);
    size_t span = u->has_gaps ? 1 : (size_t)u->high;
    if (u->block || !msync((void *)((uintptr_t)address - lead), lead + span, MS_ASYNC) ||
        errno != ENOMEM)
        return 0;
    return FAIL(INVALID, api,
                "%s (%" PRId64
                " bytes at %p) is neither device nor host memory; check that it came "
                "from aclrtMalloc, is not freed, and is offset by bytes within its block",
                u->name, u->high, (const void *)address);
}

static int32_t check_kind(const request *r, const transfer *t, const use *dst, const use *src) {
    static const char *const KINDS[] = {"HOST_TO_HOST",   "HOST_TO_DEVICE",
                                        "DEVICE_TO_HOST", "DEVICE_TO_DEVICE",
                                        "DEFAULT",        "HOST_TO_BUF_TO_DEVICE"};
    aclrtMemcpyKind actual = (aclrtMemcpyKind)(2 * is_on_device(src) + is_on_device(dst));
    aclrtMemcpyKind claimed =
        r->kind == ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE ? ACL_MEMCPY_HOST_TO_DEVICE : r->kind;
    if (r->is_async && actual == ACL_MEMCPY_HOST_TO_HOST)
        return FAIL(
            ACL_ERROR_RT_FEATURE_NOT_SUPPORT, r->api,
            "dst and src are both host memory, which a stream cannot copy; use aclrtMemcpy");
    if (claimed == actual)
        return 0;
    TRY(check_addressable(r->api, dst, t->dst));
    TRY(check_addressable(r->api, src, t->src));
    if (claimed == ACL_MEMCPY_DEFAULT)
        return 0;
    char message[224];
    snprintf(
        message, sizeof message,
        "kind is ACL_MEMCPY_%s, but src is %s memory and dst is %s memory; pass ACL_MEMCPY_%s, "
        "or check the order of the pointers and that each is the one you meant",
        KINDS[r->kind], is_on_device(src) ? "device" : "host",
        is_on_device(dst) ? "device" : "host", KINDS[actual]);
    if (r->is_async && !(dst->block && src->block) && claimed != ACL_MEMCPY_DEVICE_TO_DEVICE)
        return FAIL(INVALID, r->api, "%s", message);
    return WARN(INVALID, "memcpy-kind", r->api, "%s", message);
}

static int32_t check_pair(const char *api, const use *dst, const use *src) {
    if (!is_on_device(dst) || !is_on_device(src))
        return 0;
    if (dst->block == src->block && meet(dst, src) && dst->low != src->low && !dst->has_gaps &&
        !src->has_gaps)
        return WARN(INVALID, "overlap", api,
                    "dst overlaps src, and the chip copies in no fixed order; go through another "
                    "buffer");
    /* Either device can drive the copy. */
    return reaches_memory_of(dst->block->device, src->block->device)
               ? 0
               : check_peer(INVALID, api, src->block->device, dst);
}

static int32_t check_ends(const request *r, const transfer *t, use *dst, use *src) {
    TRY(locate(r->api, t, t->dst, t->dst_pitch, dst));
    if (t->src) {
        TRY(locate(r->api, t, t->src, t->src_pitch, src));
        TRY(check_kind(r, t, dst, src));
        return check_pair(r->api, dst, src);
    }
    if (dst->block)
        return 0;
    return FAIL(INVALID, r->api,
                "devPtr (%p) is neither device nor pinned memory; use memset for "
                "ordinary memory",
                (void *)t->dst);
}

/* If it `reads_now`, the source may change as soon as this returns. */
static int32_t enqueue(const char *api, aclnn_stream *queue, const transfer *t, bool reads_now) {
    size_t staged_size = reads_now ? t->width * t->height : 0;
    queued_transfer *queued = malloc(sizeof *queued + staged_size);
    if (!queued)
        return FAIL_FOR_MEMORY(api);
    *queued = (queued_transfer){{NULL, run_transfer}, *t};
    if (staged_size)
        queued->transfer.src = memcpy(queued->staged, t->src, staged_size);
    int32_t status = report(aclnn_rt_stream_submit(api, queue, &queued->task, NULL));
    if (status)
        free(queued);
    return status;
}

static int32_t replay(const recording *work, aclnn_stream *queue) {
    return enqueue(work->api, queue, &((const captured_transfer *)work)->transfer, false);
}

static recording *record(const transfer *t) {
    captured_transfer *made = malloc(sizeof *made);
    if (made)
        *made = (captured_transfer){{.submit = replay}, *t};
    return (recording *)made;
}

static int32_t prepare(const request *r, const transfer *t, schedule *s) {
    HOLD_LOCK;
    host_stream *stream;
    TRY(stream_for_work(r->api, r->stream, &stream));
    use dst = {.name = t->src ? "dst" : "devPtr", .writes = true}, src = {.name = "src"}, uses[2];
    TRY(check_ends(r, t, &dst, &src));
    /* Bytes that it both reads and writes must be poisoned first. */
    dst.replaces = !dst.has_gaps && dst.block != src.block;
    int count = 0;
    if (dst.block)
        uses[count++] = dst;
    if (src.block)
        uses[count++] = src;
    s->blocks_host = t->src && count < 2;
    s->is_captured = r->is_async && stream->capture && !s->blocks_host;
    if (s->is_captured)
        return capture_work(r->api, stream, record(t), uses, count);
    if (!r->is_async) {
        TRY(check_capture_modes(r->api, "a copy or fill that has no stream"));
        return claim_uses(INVALID, r->api, NULL, uses, count, &s->unordered);
    }
    if (stream->capture) {
        TRY(check_capture_modes(r->api, "a copy with ordinary host memory"));
        /* In any mode, such a copy would have to synchronize the stream. */
        return check_not_capturing(r->api, stream);
    }
    bool is_upload =
        src.block && !is_on_device(&src) && !src.has_gaps && !has_pending_conflict(&src);
    if (is_upload)
        TRY(check_repeated_upload(r->api, &src));
    bool is_download = dst.block && !is_on_device(&dst) && is_on_device(&src) && t->height == 1;
    bool is_idle = is_download && !has_pending_conflict(&dst);
    TRY(claim_uses(INVALID, r->api, stream, uses, count, &s->unordered));
    if (is_download)
        s->withheld = withhold_download(stream, &dst, t->src, is_idle);
    if (is_upload)
        watch_upload(r->api, stream, &src);
    aclnn_rt_stream_retain(s->queue = stream->queue);
    s->reads_now = is_upload && src.high - src.low <= WATCHED_BYTES;
    return 0;
}

static int32_t perform(const request *r, const transfer *t) {
    schedule s = {0};
    TRY(prepare(r, t, &s));
    int32_t status = enforce_order(r->api, &s.unordered, s.queue);
    if (!s.queue) {
        if (!status && !s.is_captured)
            move_rows(t);
        return status;
    }
    if (!status)
        status = s.withheld ? report(aclnn_rt_stream_submit(r->api, s.queue, s.withheld, NULL))
                            : enqueue(r->api, s.queue, t, s.reads_now);
    if (status && s.withheld)
        cancel_download(s.withheld);
    aclnn_rt_stream_release(s.queue);
    return status || !s.blocks_host ? status : synchronize_stream(r->api, r->stream, -1);
}

static int32_t check_known_kind(const request *r, aclrtMemcpyKind first, aclrtMemcpyKind last) {
    if (r->kind >= first && r->kind <= last)
        return 0;
    return FAIL(ACL_ERROR_INVALID_PARAM, r->api,
                "kind is %d; expected an aclrtMemcpyKind from %d to %d", r->kind, first, last);
}

static int32_t copy(const request *r, void *dst, size_t destMax, const void *src, size_t count) {
    if (!count)
        return 0;
    REQUIRE(ACL_ERROR_INVALID_PARAM, r->api, dst);
    REQUIRE(ACL_ERROR_INVALID_PARAM, r->api, src);
    TRY(check_known_kind(r, ACL_MEMCPY_HOST_TO_HOST, ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE));
    if (count > destMax)
        return FAIL(INVALID, r->api,
                    "count is %zu bytes, but destMax says that dst has room for %zu", count,
                    destMax);
    if (dst == src && !r->is_async)
        return 0;
    return perform(r, &(transfer){.dst = dst, .src = src, .width = count, .height = 1});
}

aclError aclrtMemcpy(void *dst, size_t destMax, const void *src, size_t count,
                     aclrtMemcpyKind kind) {
    return copy(&(request){__func__, kind, false, NULL}, dst, destMax, src, count);
}

aclError aclrtMemcpyAsync(void *dst, size_t destMax, const void *src, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream) {
    return copy(&(request){__func__, kind, true, stream}, dst, destMax, src, count);
}

static int32_t copy_rows(const request *r, void *dst, size_t dpitch, const void *src, size_t spitch,
                         size_t width, size_t height) {
    if (!width || !height)
        return 0;
    REQUIRE(ACL_ERROR_INVALID_PARAM, r->api, dst);
    REQUIRE(ACL_ERROR_INVALID_PARAM, r->api, src);
    if (width > dpitch || width > spitch)
        return FAIL(ACL_ERROR_INVALID_PARAM, r->api,
                    "width is %zu bytes; it must fit in both dpitch (%zu) and spitch (%zu)", width,
                    dpitch, spitch);
    TRY(check_known_kind(r, ACL_MEMCPY_HOST_TO_DEVICE, ACL_MEMCPY_DEFAULT));
    return perform(r, &(transfer){dst, src, dpitch, spitch, width, height, 0});
}

aclError aclrtMemcpy2d(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                       size_t height, aclrtMemcpyKind kind) {
    return copy_rows(&(request){__func__, kind, false, NULL}, dst, dpitch, src, spitch, width,
                     height);
}

aclError aclrtMemcpy2dAsync(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                            size_t height, aclrtMemcpyKind kind, aclrtStream stream) {
    return copy_rows(&(request){__func__, kind, true, stream}, dst, dpitch, src, spitch, width,
                     height);
}

static int32_t fill(const request *r, void *devPtr, size_t maxCount, int32_t value, size_t count) {
    if (!count)
        return 0;
    REQUIRE(ACL_ERROR_INVALID_PARAM, r->api, devPtr);
    if (count > maxCount)
        return FAIL(INVALID, r->api,
                    "count is %zu bytes, but maxCount says that devPtr has room for %zu", count,
                    maxCount);
    return perform(r, &(transfer){.dst = devPtr, .width = count, .height = 1, .value = value});
}

aclError aclrtMemset(void *devPtr, size_t maxCount, int32_t value, size_t count) {
    return fill(&(request){.api = __func__}, devPtr, maxCount, value, count);
}

aclError aclrtMemsetAsync(void *devPtr, size_t maxCount, int32_t value, size_t count,
                          aclrtStream stream) {
    return fill(&(request){.api = __func__, .is_async = true, .stream = stream}, devPtr, maxCount,
                value, count);
}
