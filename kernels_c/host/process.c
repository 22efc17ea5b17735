/* Initialising and finalising. Only a default device depends on either, but they keep CANN's codes.
 */
#include <errno.h>
#include <sys/stat.h>

#include "blocks.h"
#include "contexts.h"

enum { LARGEST_CONFIG = 10 << 20 };

static uint64_t references, config_hash;
static bool is_finalized;

typedef struct {
    uint64_t hash;
    int32_t default_device;
} config;

static int32_t read_default_device(const char *path, const char *text, int32_t *device) {
    const char *value = json_member(json_member(text, "defaultDevice"), "default_device");
    if (!value)
        return 0;
    size_t digits = *value == '"' ? strspn(value + 1, "0123456789") : 0;
    if (!digits || value[1 + digits] != '"' || (digits > 1 && value[1] == '0'))
        return WARN(ACL_ERROR_FAILURE, "default-device", "aclInit",
                    "default_device in %s is no device number in quotes, such as \"0\"", path);
    uint32_t count;
    TRY(aclrtGetDeviceCount(&count));
    long long number = strtoll(value + 1, NULL, 10);
    if (number >= count)
        return WARN(ACL_ERROR_RT_INVALID_DEVICEID, "default-device", "aclInit",
                    "default_device in %s is %lld, and there are %u devices, numbered from 0", path,
                    number, count);
    *device = (int32_t)number;
    return 0;
}

static int32_t parse_config(const char *path, const char *text, size_t size, config *found) {
    int64_t offset = json_error_offset(text, size);
    found->hash = hash_bytes(text, size) | 1;
    if (offset < 0)
        return read_default_device(path, text, &found->default_device);
    return FAIL(ACL_ERROR_PARSE_FILE, "aclInit", "%s is not valid JSON in UTF-8: see byte %" PRId64,
                path, offset);
}

static int32_t read_config(const char *path, config *found) {
    struct stat about;
    bool exists = !stat(path, &about);
    if (exists && (!S_ISREG(about.st_mode) || about.st_size > LARGEST_CONFIG))
        return FAIL(ACL_ERROR_INVALID_FILE, "aclInit", "%s is not a file of at most 10 MiB", path);
    FILE *file = exists ? fopen(path, "re") : NULL;
    if (!file)
        return FAIL(ACL_ERROR_INVALID_FILE, "aclInit",
                    "cannot read %s: %s; pass NULL for the defaults", path, strerror(errno));
    char *text = calloc((size_t)about.st_size + 1, 1);
    int32_t status =
        text ? parse_config(path, text, fread(text, 1, (size_t)about.st_size, file), found)
             : FAIL_FOR_MEMORY("aclInit");
    free(text);
    fclose(file);
    return status;
}

aclError aclInit(const char *configPath) {
    TRY(report(aclnn_rt_check_settings(__func__)));
    TRY(report(check_queue_mode(__func__)));
    HOLD_LOCK;
    if (references) {
        references++;
        return PROBE(ACL_ERROR_REPEAT_INITIALIZE, __func__,
                     "already initialised; this is harmless");
    }
    config given = {0, NO_DEVICE};
    if (configPath && *configPath)
        TRY(read_config(configPath, &given));
    if (given.hash && config_hash && given.hash != config_hash)
        return FAIL(ACL_ERROR_INVALID_PARAM, __func__,
                    "%s differs from the file that this process first gave; pass the same one",
                    configPath);
    config_hash = given.hash ? given.hash : config_hash;
    set_default_device(given.default_device);
    references = 1;
    is_finalized = false;
    return 0;
}

static void log_leftovers(const char *api) {
    int64_t descriptors = 0;
    for (handle_kind kind = TENSOR; kind <= SCALAR_LIST; kind++)
        descriptors += handle_count(kind);
    memory_use blocks = memory_in_use();
    int streams = 0;
    uint32_t cursor = 0;
    for (const host_stream *stream; (stream = handle_next(STREAM, &cursor));)
        streams += stream->issued > stream->synchronized;
    if (descriptors || handle_count(EXECUTOR) || blocks.count || streams)
        aclnn_rt_log(LOG_INFO,
                     "%s: left behind: executors %" PRId64 ", descriptors %" PRId64
                     ", memory blocks %zu (%zu bytes), streams with work never synchronized %d",
                     api, handle_count(EXECUTOR), descriptors, blocks.count, blocks.bytes, streams);
}

static int32_t finalize(const char *api, uint64_t remaining) {
    if (is_finalized)
        return PROBE(ACL_ERROR_REPEAT_FINALIZE, api, "already finalised; call aclInit first");
    references = remaining;
    is_finalized = !remaining;
    if (is_finalized) {
        set_default_device(NO_DEVICE);
        log_leftovers(api);
    }
    return 0;
}

aclError aclFinalize(void) {
    HOLD_LOCK;
    return finalize(__func__, 0);
}

aclError aclFinalizeReference(uint64_t *refCount) {
    HOLD_LOCK;
    if (!references && !is_finalized)
        TRY(WARN(ACL_ERROR_REPEAT_FINALIZE, "not-initialised", __func__,
                 "there is no reference to give back; call it once for each aclInit"));
    int32_t status = finalize(__func__, references ? references - 1 : 0);
    if (refCount)
        *refCount = references;
    return status;
}

aclnnStatus aclnnInit(const char *configPath) {
    (void)configPath;
    return 0;
}

aclnnStatus aclnnFinalize(void) {
    return 0;
}
