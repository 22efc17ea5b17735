/* Statuses, diagnostics and settings: what every part of the runtime leans on.
 *
 * cffi reads the headers that runtime.h includes, so they hold only plain declarations. Functions
 * named aclnn_rt_* are exported for our own Python modules; they are no public interface. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "aclnn_kernel.h"

enum {
    STATUS_NULL_PARAMETER = 161001,
    STATUS_INVALID_PARAMETER = 161002,
    STATUS_OUT_OF_MEMORY = 207001,
    STATUS_RUNTIME_ERROR = 361001,
    STATUS_KERNEL_FAULT = 507035,
    STATUS_INNER_ERROR = 561000,
};

enum { MESSAGE_BYTES = 1024 };
enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_NOTHING };
enum { ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_NEON, ISA_COUNT };

typedef struct {
    char api[128];
    char message[MESSAGE_BYTES];
} aclnn_failure;

/* Logs the failure, keeps it as this thread's latest, and returns `status`. */
int32_t aclnn_rt_fail(int32_t status, const char *api, const char *format, ...);
const aclnn_failure *aclnn_rt_last_failure(void);

/* Prints the first warning of each kind and API, and returns 0. In strict mode it fails instead. */
int32_t aclnn_rt_warn(int32_t status, const char *kind, const char *api, const char *format, ...);

void aclnn_rt_log(int level, const char *format, ...);

typedef struct {
    const char *name, *family;
    int cube_cores, vector_cores, unified_buffer_bytes, architecture;
} aclnn_soc;

/* By full name or family, in any letter case; NULL if unknown. */
const aclnn_soc *aclnn_rt_find_soc(const char *name);

const char *aclnn_rt_isa_name(int isa);
bool aclnn_rt_isa_supported(int isa);
aclnn_kernel_fn aclnn_rt_find_kernel(const char *name, int isa);

typedef struct {
    const aclnn_soc *soc;
    int isa, threads, log_level;
    bool strict, fuses, amx, pytorch_random, launch_blocking, tracing;
    int64_t cache_limit;
} aclnn_settings;

/* The environment is read on first use. */
const aclnn_settings *aclnn_rt_settings(void);
/* Fails in the name of `api` if a variable held a value that we do not know. */
int32_t aclnn_rt_check_settings(const char *api);
/* Changes the setting behind an ACLNN_* variable. */
int32_t aclnn_rt_set(const char *api, const char *variable, const char *value);
