/* A host program that quantizes a 4 x 2 tensor, for host.py.
 *
 *     host first          exits as soon as it has one result
 *     host calls COUNT    prints the seconds of a warm call, over a queue of COUNT
 *     host memory COUNT   prints its resident KiB after each tenth of COUNT calls
 *     host shapes COUNT   the same, with another number of rows in each call
 */
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "acl/acl.h"
#include "aclnnop/aclnn_quantize.h"

static void *x_data, *out_data, *workspace;
static aclTensor *scales;

static void check(int status) {
    if (status) {
        fputs(aclGetRecentErrMsg(), stderr);
        exit(1);
    }
}

static void *zeros(size_t size) {
    void *data;
    check(aclrtMalloc(&data, size, ACL_MEM_MALLOC_HUGE_FIRST) || aclrtMemset(data, size, 0, size));
    return data;
}

static aclTensor *matrix(int64_t rows, aclDataType dtype, void *data) {
    const int64_t shape[] = {rows, 2};
    return aclCreateTensor(shape, 2, dtype, NULL, 0, ACL_FORMAT_ND, shape, 2, data);
}

static void quantize(aclTensor *x, aclTensor *out) {
    uint64_t size;
    aclOpExecutor *executor;
    check(aclnnQuantizeGetWorkspaceSize(x, scales, NULL, ACL_INT8, 1, out, &size, &executor));
    check(aclnnQuantize(workspace, size, executor, NULL));
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void print_resident_kib(void) {
    long pages;
    FILE *statm = fopen("/proc/self/statm", "r");
    if (!statm || fscanf(statm, "%*d %ld", &pages) != 1)
        exit(1);
    fclose(statm);
    printf("%ld\n", pages * sysconf(_SC_PAGESIZE) / 1024);
}

/* It never synchronizes, and makes new descriptors for each call. */
static void watch_memory(long count, bool varies) {
    for (long i = 1; i <= count; i++) {
        aclTensor *x = matrix(varies ? i : 4, ACL_FLOAT, x_data);
        aclTensor *out = matrix(varies ? i : 4, ACL_INT8, out_data);
        quantize(x, out);
        check(aclDestroyTensor(x) || aclDestroyTensor(out));
        if (i % (count / 10) == 0)
            print_resident_kib();
    }
}

int main(int given, char **arguments) {
    const char *mode = given > 1 ? arguments[1] : "first";
    const long count = given > 2 ? atol(arguments[2]) : 0;
    const bool varies = !strcmp(mode, "shapes");
    const size_t elements = varies ? 2 * (size_t)count : 8;
    const int64_t one = 1;
    const float scale = 0.5f;
    check(aclInit(NULL) || aclrtSetDevice(0));
    void *scale_data = zeros(sizeof scale);
    check(aclrtMemcpy(scale_data, 4, &scale, 4, ACL_MEMCPY_HOST_TO_DEVICE));
    scales = aclCreateTensor(&one, 1, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, &one, 1, scale_data);
    workspace = zeros(4096);
    aclTensor *x = matrix(4, ACL_FLOAT, x_data = zeros(4 * elements));
    aclTensor *out = matrix(4, ACL_INT8, out_data = zeros(elements));
    quantize(x, out);
    check(aclrtSynchronizeStream(NULL));

    if (!strcmp(mode, "calls")) {
        double start = seconds();
        for (long i = 0; i < count; i++)
            quantize(x, out);
        check(aclrtSynchronizeStream(NULL));
        printf("%g\n", (seconds() - start) / (double)count);
    } else {
        watch_memory(count, varies);
    }
    return 0;
}
