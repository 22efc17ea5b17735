/* What the test programs share. Valid as C99 and as C++11. */
#pragma once
#include <string.h>

#include "acl/acl.h"
#include "aclnnop/aclnn_quantize.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define EXPECT(value, expected) expect((long long)(value), (long long)(expected), #value, __LINE__)
#define MUST(call) EXPECT(call, 0)
#define CHECK(condition) EXPECT(!!(condition), 1)
/* The call fails with `status`, and leaves a text that holds `phrase`. */
#define REFUSED(call, status, phrase) (EXPECT(call, status), expect_text(phrase, __LINE__))
#define TRY(call)                                                                                  \
    do {                                                                                           \
        int tried = (call);                                                                        \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

static inline const char *error_text(void) {
    const char *text = aclGetRecentErrMsg();
    return text ? text : "";
}

static inline void expect(long long value, long long expected, const char *code, int line) {
    if (value == expected)
        return;
    fprintf(stderr, "line %d: %s is %lld, not %lld\n%s", line, code, value, expected, error_text());
    exit(1);
}

static inline void expect_text(const char *phrase, int line) {
    const char *text = error_text();
    if (*text && strstr(text, phrase))
        return;
    fprintf(stderr, "line %d: no \"%s\" in \"%s\"\n", line, phrase, text);
    exit(1);
}

static inline void *allocate(size_t size) {
    void *device = NULL;
    if (size)
        MUST(aclrtMalloc(&device, size, ACL_MEM_MALLOC_HUGE_FIRST));
    return device;
}

static inline void *upload(const void *values, size_t size) {
    void *device = allocate(size);
    MUST(aclrtMemcpy(device, size, values, size, ACL_MEMCPY_HOST_TO_DEVICE));
    return device;
}

static inline bool holds(const void *device, const void *expected, size_t size) {
    void *found = malloc(size);
    MUST(aclrtMemcpy(found, size, device, size, ACL_MEMCPY_DEVICE_TO_HOST));
    bool same = !memcmp(found, expected, size);
    free(found);
    return same;
}

static inline aclTensor *vector(int64_t length, aclDataType dtype, void *data) {
    return aclCreateTensor(&length, 1, dtype, NULL, 0, ACL_FORMAT_ND, &length, 1, data);
}

static inline aclTensor *matrix(int64_t rows, int64_t columns, aclDataType dtype, void *data) {
    const int64_t shape[] = {rows, columns};
    return aclCreateTensor(shape, 2, dtype, NULL, 0, ACL_FORMAT_ND, shape, 2, data);
}

static inline aclrtStream new_stream(void) {
    aclrtStream stream;
    MUST(aclrtCreateStream(&stream));
    return stream;
}

static inline aclrtEvent new_event(void) {
    aclrtEvent event;
    MUST(aclrtCreateEventExWithFlag(&event, ACL_EVENT_SYNC));
    return event;
}

enum { GRANULE = 2 << 20 };

static inline aclrtPhysicalMemProp device_memory(void) {
    aclrtPhysicalMemProp prop;
    memset(&prop, 0, sizeof prop);
    prop.memAttr = ACL_HBM_MEM_HUGE;
    prop.location.type = ACL_MEM_LOCATION_TYPE_DEVICE;
    return prop;
}

static inline char *reserve(size_t size) {
    void *start;
    MUST(aclrtReserveMemAddress(&start, size, 0, NULL, 1));
    return (char *)start;
}

static inline aclrtDrvMemHandle map(void *address, size_t size) {
    aclrtPhysicalMemProp prop = device_memory();
    aclrtDrvMemHandle handle;
    MUST(aclrtMallocPhysical(&handle, size, &prop, 0) || aclrtMapMem(address, size, 0, handle, 0));
    return handle;
}

/* One aclnnQuantize of a 4 x 2 matrix, whose parts a test may swap. */
typedef struct {
    void *x_data, *scales_data, *out_data, *workspace;
    aclTensor *x, *scales, *out;
    uint64_t size;
    aclOpExecutor *executor;
} job;

static const float X[] = {2, 4, 6, 8, -10, -12, 14, 1000}, SCALES[] = {2, 4};
static const int8_t QUANTIZED[] = {1, 1, 3, 2, -5, -3, 7, 127};

static inline job new_job(void) {
    job j;
    memset(&j, 0, sizeof j);
    j.x = matrix(4, 2, ACL_FLOAT, j.x_data = upload(X, sizeof X));
    j.scales = vector(2, ACL_FLOAT, j.scales_data = upload(SCALES, sizeof SCALES));
    j.out = matrix(4, 2, ACL_INT8, j.out_data = allocate(sizeof QUANTIZED));
    return j;
}

static inline void restride_x(job *j, int64_t row_step, int64_t column_step, int64_t offset,
                              int64_t stored) {
    const int64_t shape[] = {4, 2}, strides[] = {row_step, column_step};
    MUST(
        aclInitTensor(j->x, shape, 2, ACL_FLOAT, strides, offset, ACL_FORMAT_ND, &stored, 1, NULL));
}

/* Its x is transposed, so that it needs a workspace. */
static inline job new_job_with_workspace(void) {
    job j = new_job();
    restride_x(&j, 1, 4, 0, 8);
    return j;
}

static inline int plan(job *j) {
    TRY(aclnnQuantizeGetWorkspaceSize(j->x, j->scales, NULL, ACL_INT8, 1, j->out, &j->size,
                                      &j->executor));
    if (!j->workspace)
        j->workspace = allocate(j->size);
    return 0;
}

static inline int launch(job *j, aclrtStream stream) {
    return aclnnQuantize(j->workspace, j->size, j->executor, stream);
}

static inline int run(job *j, aclrtStream stream) {
    TRY(plan(j));
    return launch(j, stream);
}

static inline aclmdlRI capture(job *j, aclrtStream stream) {
    aclmdlRI graph;
    MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL) || run(j, stream));
    MUST(aclmdlRICaptureEnd(stream, &graph));
    return graph;
}

static inline bool quantized_into(void *out_data) {
    MUST(aclrtSynchronizeDevice());
    return holds(out_data, QUANTIZED, sizeof QUANTIZED);
}
