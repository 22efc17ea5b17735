#include "devices.h"

static struct {
    uint64_t resets;
    bool peers[DEVICE_COUNT];
} devices[DEVICE_COUNT];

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

void note_device_reset(int32_t device) {
    devices[device].resets++;
    memset(devices[device].peers, 0, sizeof devices[device].peers);
}

bool reaches_memory_of(int32_t device, int32_t peer) {
    return device == peer || devices[device].peers[peer];
}

void set_peer_access(int32_t device, int32_t peer, bool is_enabled) {
    devices[device].peers[peer] = is_enabled;
}
