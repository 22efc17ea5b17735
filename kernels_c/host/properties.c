/* What a program can ask about the chip, and the options that it can set. */
#include "blocks.h"
#include "contexts.h"
#include "devices.h"

static int64_t process_options[OPTION_COUNT];

const char *aclrtGetSocName(void) {
    return report(aclnn_rt_check_settings(__func__)) ? NULL : aclnn_rt_settings()->soc->name;
}

aclError aclrtGetVersion(int32_t *majorVersion, int32_t *minorVersion, int32_t *patchVersion) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, majorVersion);
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, minorVersion);
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, patchVersion);
    *majorVersion = ACL_MAJOR_VERSION;
    *minorVersion = ACL_MINOR_VERSION;
    *patchVersion = ACL_PATCH_VERSION;
    return 0;
}

/* Hosts choose APIs by it: with an older one, torch_npu changes formats through the compiler. */
static const aclCANNPackageVersion CANN_VERSION = {"9.1.0", "9", "1", "0", "", ""};

aclError aclsysGetCANNVersion(aclCANNPackageName name, aclCANNPackageVersion *version) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, version);
    if ((unsigned)name > ACL_PKG_NAME_DRIVER)
        return FAIL(ACL_ERROR_INVALID_PARAM, __func__, "name is %d; expected an aclCANNPackageName",
                    name);
    *version = CANN_VERSION;
    return 0;
}

aclError aclsysGetVersionStr(char *pkgName, char *versionStr) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, pkgName);
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, versionStr);
    strcpy(versionStr, CANN_VERSION.version);
    return 0;
}

aclError aclrtGetRunMode(aclrtRunMode *runMode) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, runMode);
    *runMode = ACL_HOST;
    return 0;
}

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t *value) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, value);
    TRY(check_device(__func__, deviceId));
    const aclnn_soc *soc = aclnn_rt_settings()->soc;
    switch (attr) {
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM:
        *value = soc->cube_cores;
        return 0;
    case ACL_DEV_ATTR_VECTOR_CORE_NUM:
        *value = soc->vector_cores;
        return 0;
    case ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE:
        *value = soc->unified_buffer_bytes;
        return 0;
    case ACL_DEV_ATTR_NPU_ARCH:
        *value = soc->architecture;
        return 0;
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE:
        *value = (int64_t)total_memory();
        return 0;
    default:
        break;
    }
    if (attr == ACL_DEV_ATTR_AICPU_CORE_NUM || attr == ACL_DEV_ATTR_L2_CACHE_SIZE ||
        attr == ACL_DEV_ATTR_IS_VIRTUAL ||
        (attr >= ACL_DEV_ATTR_WARP_SIZE && attr <= ACL_DEV_ATTR_MAX_BLOCK_DIM_Z) ||
        (attr >= ACL_DEV_ATTR_SMP_ID && attr <= ACL_DEV_ATTR_DEVICE_FORM_FACTOR))
        return PROBE(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, __func__,
                     "aclnn does not know attribute %d of %s", attr, soc->name);
    return FAIL(ACL_ERROR_RT_PARAM_INVALID, __func__, "attr is %d; expected an aclrtDevAttr", attr);
}

/* That of the family's largest part. */
static int64_t l2_bytes(const aclnn_soc *soc) {
    return (soc->architecture == 3510 ? 128 : soc->architecture == 2201 ? 192 : 16) << 20;
}

aclError aclGetDeviceCapability(uint32_t deviceId, aclDeviceInfo deviceInfo, int64_t *value) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, value);
    TRY(check_device(__func__, deviceId));
    const aclnn_soc *soc = aclnn_rt_settings()->soc;
    const int64_t answers[] = {[ACL_DEVICE_INFO_AI_CORE_NUM] = soc->cube_cores,
                               [ACL_DEVICE_INFO_VECTOR_CORE_NUM] = soc->vector_cores,
                               [ACL_DEVICE_INFO_L2_SIZE] = l2_bytes(soc)};
    if ((unsigned)deviceInfo >= COUNT_OF(answers))
        return FAIL(ACL_ERROR_INVALID_PARAM, __func__,
                    "deviceInfo is %d; expected an aclDeviceInfo", deviceInfo);
    *value = answers[deviceInfo];
    return 0;
}

aclError aclrtSetOpExecuteTimeOut(uint32_t timeout) {
    (void)timeout;
    return 0;
}

aclError aclrtSetStreamOverflowSwitch(aclrtStream stream, uint32_t flag) {
    if (flag > 1)
        return FAIL(ACL_ERROR_INVALID_PARAM, __func__, "flag is %u; expected 0 or 1", flag);
    HOLD_LOCK;
    host_stream *found;
    return find_stream(__func__, stream, &found);
}

aclError aclrtSetDeviceSatMode(aclrtFloatOverflowMode mode) {
    if (mode == ACL_RT_OVERFLOW_MODE_INFNAN)
        return 0;
    bool is_known = mode == ACL_RT_OVERFLOW_MODE_SATURATION;
    return FAIL(is_known ? ACL_ERROR_RT_FEATURE_NOT_SUPPORT : ACL_ERROR_RT_PARAM_INVALID, __func__,
                "mode is %d; aclnn computes only in ACL_RT_OVERFLOW_MODE_INFNAN", mode);
}

aclError aclrtGetDeviceSatMode(aclrtFloatOverflowMode *mode) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, mode);
    *mode = ACL_RT_OVERFLOW_MODE_INFNAN;
    return 0;
}

static int32_t check_option(const char *api, aclSysParamOpt opt, int64_t value) {
    if ((unsigned)opt >= OPTION_COUNT)
        return FAIL(ACL_ERROR_INVALID_PARAM, api, "opt is %d; expected an aclSysParamOpt", opt);
    int largest = opt == ACL_OPT_DETERMINISTIC ? 3 : 1;
    if (value < 0 || value > largest)
        return FAIL(ACL_ERROR_RT_PARAM_INVALID, api, "value is %" PRId64 "; expected 0 to %d",
                    value, largest);
    return 0;
}

aclError aclrtSetSysParamOpt(aclSysParamOpt opt, int64_t value) {
    TRY(check_option(__func__, opt, value));
    HOLD_LOCK;
    process_options[opt] = value;
    return 0;
}

aclError aclrtGetSysParamOpt(aclSysParamOpt opt, int64_t *value) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, value);
    TRY(check_option(__func__, opt, 0));
    HOLD_LOCK;
    *value = process_options[opt];
    return 0;
}

static int32_t check_context_option(const char *api, aclSysParamOpt opt, int64_t value) {
    TRY(check_option(api, opt, value));
    if (opt != ACL_OPT_ENABLE_KERNEL_EARLY_START)
        return 0;
    return WARN(ACL_ERROR_INVALID_PARAM, "process-option", api,
                "no context has ACL_OPT_ENABLE_KERNEL_EARLY_START; use aclrtSetSysParamOpt");
}

aclError aclrtCtxSetSysParamOpt(aclSysParamOpt opt, int64_t value) {
    TRY(check_context_option(__func__, opt, value));
    HOLD_LOCK;
    host_context *context;
    TRY(current_context(__func__, &context));
    context->options[opt] = value;
    context->has_option[opt] = true;
    return 0;
}

aclError aclrtCtxGetSysParamOpt(aclSysParamOpt opt, int64_t *value) {
    REQUIRE(ACL_ERROR_INVALID_PARAM, __func__, value);
    TRY(check_context_option(__func__, opt, 0));
    HOLD_LOCK;
    host_context *context;
    TRY(current_context(__func__, &context));
    if (!context->has_option[opt])
        TRY(report_probe(aclnn_rt_warn(ACL_ERROR_RT_SYSPARAMOPT_NOT_SET, "unset-option", __func__,
                                       "option %d was never set in this context, and the chip "
                                       "gives no default; call aclrtCtxSetSysParamOpt first",
                                       opt)));
    *value = context->options[opt];
    return 0;
}
