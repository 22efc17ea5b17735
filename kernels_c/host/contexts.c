/* Devices and contexts. Every device is this machine; they differ only in their handles. */
#include "device.h"

static struct {
    host_context *default_context;
    int64_t uses, contexts;
    uint64_t resets;
} devices[DEVICE_COUNT];

static _Thread_local aclrtContext current;
static uint32_t visible_devices;

/* The list ends at its first entry that names no further device. */
static void count_visible_devices(void) {
    const char *at = getenv("ASCEND_RT_VISIBLE_DEVICES");
    visible_devices = at && *at ? 0 : DEVICE_COUNT;
    bool listed[DEVICE_COUNT] = {false};
    for (char *end; at && *at; at = end + (*end == ',')) {
        long id = strtol(at, &end, 10);
        if (end == at || id < 0 || id >= DEVICE_COUNT || listed[id])
            return;
        listed[id] = true;
        visible_devices++;
    }
}

aclError aclrtGetDeviceCount(uint32_t *count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, count);
    pthread_once(&once, count_visible_devices);
    *count = visible_devices;
    return 0;
}

int32_t check_device(const char *api, int64_t device) {
    uint32_t count = 0;
    TRY(report(aclnn_rt_check_settings(api)));
    TRY(aclrtGetDeviceCount(&count));
    if (device >= 0 && device < count)
        return 0;
    return FAIL(ACL_ERROR_RT_INVALID_DEVICEID, api,
                "deviceId is %" PRId64 ", and there are %u devices, numbered from 0 (see "
                "ASCEND_RT_VISIBLE_DEVICES)",
                device, count);
}

uint64_t device_resets(int32_t device) {
    return devices[device].resets;
}

int32_t current_context(const char *api, host_context **context) {
    if (!current) {
        *context = NULL;
        FAIL(ACL_ERROR_RT_CONTEXT_NULL, api,
             "this thread has no context; call aclrtSetDevice or aclrtSetCurrentContext on "
             "each thread that uses the device");
        return ACL_ERROR_RT_CONTEXT_NULL;
    }
    return handle_find(ACL_ERROR_RT_CONTEXT_NULL, api, "this thread's context", CONTEXT, current,
                       context);
}

static int32_t open_context(const char *api, int32_t device, host_context **opened) {
    host_context *context = calloc(1, sizeof *context);
    void *handle = handle_adopt(api, CONTEXT, context);
    if (!handle)
        return STATUS_OUT_OF_MEMORY;
    *context = (host_context){.handle = handle, .device = device};
    int32_t status = stream_open(api, context, &context->default_stream);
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
    close_streams(context, fate, pending);
    handle_close(context->handle, fate);
    if (!--devices[context->device].contexts)
        devices[context->device].resets++;
    free(context);
}

aclError aclrtSetDevice(int32_t deviceId) {
    TRY(check_device(__func__, deviceId));
    HOLD_LOCK;
    if (!devices[deviceId].default_context)
        TRY(open_context(__func__, deviceId, &devices[deviceId].default_context));
    devices[deviceId].uses++;
    current = devices[deviceId].default_context->handle;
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
    host_context *context;
    TRY(current_context(__func__, &context));
    *deviceId = context->device;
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
