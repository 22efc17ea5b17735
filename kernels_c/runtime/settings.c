/* The environment variables. An unknown value of one of ours fails every call, since carrying on
 * with a default would test the wrong thing; CANN's own variables ignore bad values, as in CANN. */
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "internal.h"

enum { MAX_THREADS = 1024, DEFAULT_CACHE_LIMIT = 10000, MAX_CACHE_LIMIT = 10000000 };

static aclnn_settings settings;
static char bad_variable[MESSAGE_BYTES];

static bool parse_number(const char *text, long long *number) {
    char *end;
    *number = text ? strtoll(text, &end, 10) : 0;
    return text && end != text && !*end;
}

static bool set_soc(const char *value) {
    const aclnn_soc *soc = aclnn_rt_find_soc(value);
    if (soc)
        settings.soc = soc;
    return soc;
}

static int best_isa_up_to(int cap) {
    while (!aclnn_rt_isa_supported(cap))
        cap--;
    return cap;
}

static bool set_isa(const char *value) {
    for (int isa = 0; isa < ISA_COUNT; isa++)
        if (!strcasecmp(value, aclnn_rt_isa_name(isa))) {
            settings.isa = best_isa_up_to(isa);
            return true;
        }
    return false;
}

static bool set_threads(const char *value) {
    long long threads;
    bool valid = parse_number(value, &threads) && threads >= 1 && threads <= MAX_THREADS;
    if (valid)
        settings.threads = (int)threads;
    return valid;
}

static bool set_switch(bool *setting, const char *value) {
    bool valid = !strcmp(value, "0") || !strcmp(value, "1");
    if (valid)
        *setting = *value == '1';
    return valid;
}

static bool set_strict(const char *value) {
    return set_switch(&settings.strict, value);
}

static bool set_fusion(const char *value) {
    return set_switch(&settings.fuses, value);
}

static bool set_amx(const char *value) {
    return set_switch(&settings.amx, value);
}

static bool set_pytorch_random(const char *value) {
    return set_switch(&settings.pytorch_random, value);
}

static bool set_trace(const char *value) {
    return settings.tracing = trace_open(value);
}

static const struct {
    const char *name;
    bool (*set)(const char *value);
    const char *allowed;
} VARIABLES[] = {
    {"ACLNN_SOC", set_soc,
     "Ascend950, Ascend910B, Ascend910_93, Ascend310P, or a full name such as Ascend910B3"},
    {"ACLNN_ISA", set_isa, "portable, avx2, avx512 or neon"},
    {"ACLNN_NUM_THREADS", set_threads, "a whole number from 1 to 1024"},
    {"ACLNN_STRICT", set_strict, "0 or 1"},
    {"ACLNN_FUSION", set_fusion, "0 or 1"},
    {"ACLNN_AMX", set_amx, "0 or 1"},
    {"ACLNN_PYTORCH_RANDOM", set_pytorch_random, "0 or 1"},
    {"ACLNN_TRACE", set_trace, "the path of a file that can be written"},
};

static bool is_one(const char *variable) {
    long long number;
    return parse_number(getenv(variable), &number) && number == 1;
}

static void read_cann_variables(void) {
    long long number;
    bool has_level = parse_number(getenv("ASCEND_GLOBAL_LOG_LEVEL"), &number);
    settings.log_level =
        has_level && number >= 0 && number <= LOG_NOTHING ? (int)number : LOG_ERROR;
    if (!is_one("ASCEND_LOG_PRINT_TO_STDOUT") && !is_one("ASCEND_SLOG_PRINT_TO_STDOUT"))
        settings.log_level = LOG_NOTHING;
    settings.launch_blocking = is_one("ASCEND_LAUNCH_BLOCKING");
    settings.cache_limit = DEFAULT_CACHE_LIMIT;
    if (parse_number(getenv("ACLNN_CACHE_LIMIT"), &number) && number >= 0)
        settings.cache_limit = number < MAX_CACHE_LIMIT ? number : MAX_CACHE_LIMIT;
    if (getenv("DISABLE_L2_CACHE"))
        settings.cache_limit = 0;
}

static void read_environment(void) {
    cpu_set_t cpus;
    settings.threads = sched_getaffinity(0, sizeof cpus, &cpus) ? 1 : CPU_COUNT(&cpus);
    int quota = cpu_quota("");
    settings.threads = quota < settings.threads ? quota : settings.threads;
    settings.soc = aclnn_rt_find_soc("Ascend950");
    settings.isa = best_isa_up_to(ISA_COUNT - 1);
    settings.fuses = settings.amx = true;
    read_cann_variables();
    for (size_t i = 0; i < COUNT_OF(VARIABLES); i++) {
        const char *value = getenv(VARIABLES[i].name);
        if (value && *value && !VARIABLES[i].set(value))
            snprintf(bad_variable, sizeof bad_variable, "%s is \"%.200s\"; expected %s",
                     VARIABLES[i].name, value, VARIABLES[i].allowed);
    }
}

const aclnn_settings *aclnn_rt_settings(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_environment);
    return &settings;
}

int32_t aclnn_rt_check_settings(const char *api) {
    aclnn_rt_settings();
    return *bad_variable ? aclnn_rt_fail(STATUS_RUNTIME_ERROR, api, "%s", bad_variable) : 0;
}

int32_t aclnn_rt_set(const char *api, const char *variable, const char *value) {
    TRY(aclnn_rt_check_settings(api));
    for (size_t i = 0; i < COUNT_OF(VARIABLES); i++)
        if (!strcmp(variable, VARIABLES[i].name) && !VARIABLES[i].set(value))
            return aclnn_rt_fail(STATUS_INVALID_PARAMETER, api, "got \"%.200s\"; expected %s",
                                 value, VARIABLES[i].allowed);
    return 0;
}
