/* Initialising and finalising. Nothing depends on either, but they keep CANN's codes. */
#include <errno.h>
#include <sys/stat.h>

#include "memory.h"

enum { LARGEST_CONFIG = 10 << 20 };

static uint64_t references, config_hash;
static bool is_finalized;

static int32_t check_config(const char *path, const char *text, size_t size, uint64_t *hash) {
    int64_t offset = json_error_offset(text, size);
    *hash = hash_bytes(text, size) | 1;
    if (offset < 0)
        return 0;
    return FAIL(ACL_ERROR_PARSE_FILE, "aclInit", "%s is not valid JSON in UTF-8: see byte %" PRId64,
                path, offset);
}

static int32_t read_config(const char *path, uint64_t *hash) {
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
        text ? check_config(path, text, fread(text, 1, (size_t)about.st_size, file), hash)
             : FAIL_FOR_MEMORY("aclInit");
    free(text);
    fclose(file);
    return status;
}

aclError aclInit(const char *configPath) {
    TRY(report(aclnn_rt_check_settings(__func__)));
    HOLD_LOCK;
    if (references) {
        references++;
        return FAIL(ACL_ERROR_REPEAT_INITIALIZE, __func__, "already initialised; this is harmless");
    }
    uint64_t hash = 0;
    if (configPath && *configPath)
        TRY(read_config(configPath, &hash));
    if (hash && config_hash && hash != config_hash)
        return FAIL(ACL_ERROR_INVALID_PARAM, __func__,
                    "%s differs from the file that this process first gave; pass the same one",
                    configPath);
    config_hash = hash ? hash : config_hash;
    references = 1;
    is_finalized = false;
    return 0;
}

static void log_leftovers(const char *api) {
    int64_t descriptors = 0;
    for (handle_kind kind = TENSOR; kind <= SCALAR_LIST; kind++)
        descriptors += handle_count(kind);
    memory_use blocks = memory_in_use();
    int streams = unsynchronized_streams();
    if (descriptors || handle_count(EXECUTOR) || blocks.count || streams)
        aclnn_rt_log(LOG_INFO,
                     "%s: left behind: executors %" PRId64 ", descriptors %" PRId64
                     ", memory blocks %zu (%zu bytes), streams with work never synchronized %d",
                     api, handle_count(EXECUTOR), descriptors, blocks.count, blocks.bytes, streams);
}

static int32_t finalize(const char *api, uint64_t remaining) {
    if (is_finalized)
        return FAIL(ACL_ERROR_REPEAT_FINALIZE, api, "already finalised; call aclInit first");
    references = remaining;
    is_finalized = !remaining;
    if (is_finalized)
        log_leftovers(api);
    return 0;
}

aclError aclFinalize(void) {
    HOLD_LOCK;
    return finalize(__func__, 0);
}

aclError aclFinalizeReference(uint64_t *refCount) {
    HOLD_LOCK;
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
