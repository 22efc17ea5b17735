#include "contexts.h"

#include "capture.h"
#include "devices.h"

static struct {
    host_context *default_context;
    int64_t uses, contexts;
} devices[DEVICE_COUNT];

static _Thread_local aclrtContext current;
static int32_t default_device = NO_DEVICE;

int32_t open_stream(const char *api, host_context *context, host_stream **opened) {
    static int numbered;
    aclnn_stream *queue = aclnn_rt_stream_new();
    host_stream *stream = queue ? malloc(sizeof *stream) : NULL;
    void *handle = handle_adopt(api, STREAM, stream);
    if (!handle) {
        if (queue)
            aclnn_rt_stream_release(queue);
        return STATUS_OUT_OF_MEMORY;
    }
    *stream = (host_stream){.queue = queue,
                            .handle = handle,
                            .context = context,
                            .device = context->device,
                            .references = 1};
    if (context->default_stream) {
        snprintf(stream->name, sizeof stream->name, "stream %d", ++numbered);
        stream_share_fate(queue, context->default_stream->queue);
    } else {
        strcpy(stream->name, "the default stream");
    }
    LIST_INSERT_HEAD(&context->streams, stream, among_open);
    *opened = stream;
    return 0;
}

void close_stream(host_stream *stream, const char *fate, awaited *pending) {
    graph *unfinished = stream->capture;
    if (unfinished) {
        end_capture(unfinished);
        discard_capture(unfinished);
    }
    if (pending)
        await_stream(pending, stream);
    stream->is_abandoned = !pending;
    handle_close(stream->handle, fate);
    LIST_REMOVE(stream, among_open);
    progress_clear(&stream->follows);
    stream_release(stream);
}

static int32_t open_context(const char *api, int32_t device, host_context **opened) {
    host_context *context = calloc(1, sizeof *context);
    void *handle = handle_adopt(api, CONTEXT, context);
    if (!handle)
        return STATUS_OUT_OF_MEMORY;
    *context = (host_context){.handle = handle, .device = device};
    int32_t status = open_stream(api, context, &context->default_stream);
    if (status) {
        handle_close(handle, "could not be made");
        free(context);
        return status;
    }
    devices[device].contexts++;
    *opened = context;
    return 0;
}

static void close_context(host_context *context, const char *fate, awaited *pending) {
    while (!LIST_EMPTY(&context->streams))
        close_stream(LIST_FIRST(&context->streams), fate, pending);
    handle_close(context->handle, fate);
    if (!--devices[context->device].contexts)
        note_device_reset(context->device);
    free(context);
}

static int32_t enter_default_context(const char *api, int32_t device) {
    if (!devices[device].default_context)
        TRY(open_context(api, device, &devices[device].default_context));
    current = devices[device].default_context->handle;
    return 0;
}

void set_default_device(int32_t device) {
    default_device = device;
}

/* Leaves the failure unreported. */
static int32_t lacks_context(const char *api) {
    return aclnn_rt_fail(ACL_ERROR_RT_CONTEXT_NULL, api, "this thread%s%s",
                         current ? "'s context " : " has no context; ",
                         current ? handle_fate(current)
                                 : "call aclrtSetDevice or aclrtSetCurrentContext on each thread "
                                   "that uses the device");
}

int32_t current_context(const char *api, host_context **context) {
    if ((*context = handle_peek(CONTEXT, current)))
        return 0;
    if (default_device == NO_DEVICE) {
        report(lacks_context(api));
        return ACL_ERROR_RT_CONTEXT_NULL;
    }
    TRY(enter_default_context(api, default_device));
    devices[default_device].uses += !devices[default_device].uses;
    *context = devices[default_device].default_context;
    return 0;
}

int32_t find_stream(const char *api, aclrtStream handle, host_stream **stream) {
    host_context *context;
    TRY(current_context(api, &context));
    *stream = context->default_stream;
    return handle ? handle_find(ACL_ERROR_RT_STREAM_CONTEXT, api, "stream", STREAM, handle, stream)
                  : 0;
}

int32_t stream_for_work(const char *api, aclrtStream handle, host_stream **stream) {
    TRY(find_stream(api, handle, stream));
    if ((*stream)->context->handle == current)
        return 0;
    const host_context *context = handle_peek(CONTEXT, current);
    return FAIL(ACL_ERROR_RT_STREAM_CONTEXT, api,
                "stream belongs to another context (on device %d) than this thread's (on device "
                "%d); call aclrtSetCurrentContext with the one that it was created in",
                (*stream)->device, context->device);
}

int32_t check_capturable(int32_t status, const char *api, const host_stream *stream) {
    if (stream != stream->context->default_stream)
        return 0;
    return FAIL(status, api,
                "the default stream cannot be captured; make one with aclrtCreateStream");
}

aclError aclrtSetDevice(int32_t deviceId) {
    TRY(check_device(__func__, deviceId));
    HOLD_LOCK;
    TRY(enter_default_context(__func__, deviceId));
    devices[deviceId].uses++;
    return 0;
}

static int32_t reset_device(const char *api, int32_t id, bool force) {
    TRY(check_device(api, id));
    awaited pending = {0};
    {
        HOLD_LOCK;
        if (!devices[id].uses)
            return FAIL(ACL_ERROR_RT_CONTEXT_RELEASE_ERROR, api,
                        "device %d is not set; reset it once for each aclrtSetDevice", id);
        devices[id].uses = force ? 0 : devices[id].uses - 1;
        if (devices[id].uses)
            return 0;
        close_context(devices[id].default_context,
                      "was destroyed by aclrtResetDevice; reset the device last, or call "
                      "aclrtSetDevice and start afresh",
                      &pending);
        devices[id].default_context = NULL;
    }
    return wait_for_closed(api, &pending);
}

aclError aclrtResetDevice(int32_t deviceId) {
    return reset_device(__func__, deviceId, false);
}

aclError aclrtResetDeviceForce(int32_t deviceId) {
    return reset_device(__func__, deviceId, true);
}

aclError aclrtGetDevice(int32_t *deviceId) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, deviceId);
    HOLD_LOCK;
    const host_context *context = handle_peek(CONTEXT, current);
    if (!context && default_device == NO_DEVICE)
        return report_probe(lacks_context(__func__));
    *deviceId = context ? context->device : default_device;
    return 0;
}

aclError aclrtCreateContext(aclrtContext *context, int32_t deviceId) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, context);
    TRY(check_device(__func__, deviceId));
    HOLD_LOCK;
    host_context *opened;
    TRY(open_context(__func__, deviceId, &opened));
    *context = current = opened->handle;
    return 0;
}

aclError aclrtDestroyContext(aclrtContext context) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, context);
    awaited pending = {0};
    {
        HOLD_LOCK;
        host_context *found;
        TRY(handle_find(ACL_ERROR_RT_CONTEXT_NULL, __func__, "context", CONTEXT, context, &found));
        if (found == devices[found->device].default_context)
            return FAIL(ACL_ERROR_RT_CONTEXT_NULL, __func__,
                        "context is the default one of device %d; call aclrtResetDevice instead",
                        found->device);
        close_context(found,
                      "was destroyed by aclrtDestroyContext; destroy a context last, and once",
                      &pending);
    }
    return wait_for_closed(__func__, &pending);
}

aclError aclrtSetCurrentContext(aclrtContext context) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, context);
    HOLD_LOCK;
    host_context *found;
    TRY(handle_find(ACL_ERROR_RT_CONTEXT_NULL, __func__, "context", CONTEXT, context, &found));
    current = context;
    return 0;
}

aclError aclrtGetCurrentContext(aclrtContext *context) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, context);
    HOLD_LOCK;
    if (!handle_peek(CONTEXT, current) && default_device == NO_DEVICE)
        return report_probe(lacks_context(__func__));
    host_context *found;
    TRY(current_context(__func__, &found));
    *context = found->handle;
    return 0;
}

aclError aclrtCtxGetCurrentDefaultStream(aclrtStream *stream) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, stream);
    HOLD_LOCK;
    host_context *context;
    TRY(current_context(__func__, &context));
    *stream = context->default_stream->handle;
    return 0;
}
