/* Peer access. All devices can reach each other, once a program has asked. */
#include "contexts.h"
#include "devices.h"

static int32_t check_pair(const char *api, int32_t device, int32_t peer) {
    if (device == peer)
        return FAIL(ACL_ERROR_INVALID_PARAM, api,
                    "peerDeviceId is %d, the device itself; expected another", peer);
    TRY(check_device(api, device));
    return check_device(api, peer);
}

aclError aclrtDeviceCanAccessPeer(int32_t *canAccessPeer, int32_t deviceId, int32_t peerDeviceId) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, canAccessPeer);
    TRY(check_pair(__func__, deviceId, peerDeviceId));
    *canAccessPeer = 1;
    return 0;
}

static int32_t set_access(const char *api, int32_t peer, bool is_enabled) {
    HOLD_LOCK;
    host_context *context;
    TRY(current_context(api, &context));
    TRY(check_pair(api, context->device, peer));
    set_peer_access(context->device, peer, is_enabled);
    return 0;
}

aclError aclrtDeviceEnablePeerAccess(int32_t peerDeviceId, uint32_t flags) {
    if (flags)
        return FAIL(ACL_ERROR_FEATURE_UNSUPPORTED, __func__, "flags is %u; expected 0", flags);
    return set_access(__func__, peerDeviceId, true);
}

aclError aclrtDeviceDisablePeerAccess(int32_t peerDeviceId) {
    return set_access(__func__, peerDeviceId, false);
}
