/* The process, devices, contexts, streams, events, memory and copies, with CANN's codes. */
#include "harness.h"

#include <pthread.h>

enum { NULL_ARGUMENT = 100000, INVALID = 107000, NO_CONTEXT = 107002 };

static void process(void) {
    uint64_t references;
    int32_t major, minor, patch;
    aclrtRunMode mode;
    CHECK(!aclGetRecentErrMsg());
    MUST(aclInit(""));
    REFUSED(aclInit(NULL), 100002, "already");
    MUST(aclFinalizeReference(&references));
    EXPECT(references, 1);
    MUST(aclFinalize());
    REFUSED(aclFinalize(), 100037, "already");
    MUST(aclInit(NULL));
    MUST(aclnnInit("/no/such/file") || aclnnFinalize() || aclnnFinalize());
    MUST(aclrtGetVersion(&major, &minor, &patch) || aclrtGetRunMode(&mode));
    CHECK(major == 1 && minor == 17 && patch == 0 && mode == ACL_HOST);
}

static void properties(void) {
    int64_t value;
    aclrtFloatOverflowMode mode;
    CHECK(!strcmp(aclrtGetSocName(), "Ascend950PR_9599"));
    const int64_t expected[][2] = {{101, 36}, {102, 36}, {201, 72}, {204, 253952}, {601, 3510}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        MUST(aclrtGetDeviceInfo(0, (aclrtDevAttr)expected[i][0], &value));
        EXPECT(value, expected[i][1]);
    }
    MUST(aclrtGetDeviceSatMode(&mode) || aclrtSetDeviceSatMode(mode));
    EXPECT(mode, ACL_RT_OVERFLOW_MODE_INFNAN);
    REFUSED(aclrtSetDeviceSatMode(ACL_RT_OVERFLOW_MODE_SATURATION), 207000, "INFNAN");
    REFUSED(aclrtSetStreamOverflowSwitch(NULL, 2), 100000, "0 or 1");
    MUST(aclrtSetSysParamOpt(ACL_OPT_DETERMINISTIC, 3));
    REFUSED(aclrtSetSysParamOpt(ACL_OPT_DETERMINISTIC, 4), INVALID, "0 to 3");
    MUST(aclrtGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value));
    EXPECT(value, 3);
}

static void *starts_afresh(void *context) {
    int32_t device;
    CHECK(!aclGetRecentErrMsg());
    REFUSED(aclrtGetDevice(&device), NO_CONTEXT, "no context");
    MUST(aclrtSetCurrentContext(context) || aclrtGetDevice(&device));
    EXPECT(device, 1);
    return NULL;
}

static void contexts(void) {
    uint32_t count;
    aclrtContext own, initial, current;
    aclrtStream stream;
    pthread_t thread;
    MUST(aclrtGetDeviceCount(&count));
    REFUSED(aclrtSetDevice((int32_t)count), 107001, "devices");
    REFUSED(aclrtSetDevice(-1), 107001, "-1");
    REFUSED(aclrtResetDevice(0), 507007, "not set");
    REFUSED(aclrtCreateStream(&stream), NO_CONTEXT, "aclrtSetDevice");
    MUST(aclrtSetDevice(0) || aclrtGetCurrentContext(&initial));
    stream = new_stream();
    MUST(aclrtCreateContext(&own, 1) || aclrtGetCurrentContext(&current));
    CHECK(current == own && own != initial);
    MUST(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, 1));
    MUST(aclrtSynchronizeStream(stream));
    EXPECT(aclrtDestroyStream(stream), 107003);
    MUST(pthread_create(&thread, NULL, starts_afresh, own) || pthread_join(thread, NULL));
    expect_text("another context", __LINE__);
    REFUSED(aclrtDestroyContext(initial), NO_CONTEXT, "default");
    MUST(aclrtDestroyContext(own));
    REFUSED(aclrtSetCurrentContext(own), NO_CONTEXT, "destroyed");
    REFUSED(aclrtSetCurrentContext(NULL), NULL_ARGUMENT, "context is null");
    MUST(aclrtSetDevice(0) || aclrtResetDevice(0) || aclrtSynchronizeStream(stream));
    MUST(aclrtSetDevice(0) || aclrtResetDeviceForce(0));
    REFUSED(aclrtResetDevice(0), 507007, "not set");
    MUST(aclrtSetDevice(0));
    REFUSED(aclrtSynchronizeStream(stream), 107003, "aclrtResetDevice");
}

static void streams_and_events(void) {
    aclrtStream stream, initial;
    aclrtEvent start, end, untimed, timed_only;
    aclrtEventRecordedStatus status;
    float ms, backwards;
    MUST(aclrtCreateStreamWithConfig(&stream, 0, ACL_STREAM_FAST_LAUNCH));
    MUST(aclrtCtxGetCurrentDefaultStream(&initial) || aclrtSynchronizeStream(initial));
    REFUSED(aclrtDestroyStream(initial), INVALID, "default");
    REFUSED(aclrtDestroyStream(NULL), NULL_ARGUMENT, "stream is null");
    MUST(aclrtCreateEvent(&start) || aclrtCreateEvent(&end));
    MUST(aclrtCreateEventWithFlag(&untimed, ACL_EVENT_SYNC));
    MUST(aclrtCreateEventExWithFlag(&timed_only, ACL_EVENT_TIME_LINE));
    MUST(aclrtQueryEventStatus(start, &status) || aclrtSynchronizeEvent(start));
    EXPECT(status, ACL_EVENT_RECORDED_STATUS_NOT_READY);
    MUST(aclrtQueryEventStatus(timed_only, &status));
    EXPECT(status, ACL_EVENT_RECORDED_STATUS_COMPLETE);
    REFUSED(aclrtEventElapsedTime(&ms, start, end), 507000, "startEvent is not recorded");
    void *block = allocate(1 << 20);
    MUST(aclrtRecordEvent(start, stream) || aclrtMemsetAsync(block, 1 << 20, 7, 1 << 20, stream));
    MUST(aclrtRecordEvent(untimed, stream) || aclrtStreamWaitEvent(NULL, untimed));
    MUST(aclrtRecordEvent(end, NULL) || aclrtSynchronizeEvent(end));
    /* The host waited for the default stream, which had waited for the other. */
    CHECK(holds(block, "\7\7\7", 3));
    MUST(aclrtEventElapsedTime(&ms, start, end) || aclrtEventElapsedTime(&backwards, end, start));
    CHECK(ms > 0 && backwards == -ms);
    REFUSED(aclrtEventElapsedTime(&ms, start, untimed), 107006, "ACL_EVENT_TIME_LINE");
    REFUSED(aclrtStreamWaitEvent(stream, timed_only), 207000, "ACL_EVENT_SYNC");
    MUST(aclrtResetEvent(untimed, stream) || aclrtRecordEvent(end, stream) ||
         aclrtDestroyEvent(end));
    MUST(aclrtMemsetAsync(block, 8, 9, 8, stream) || aclrtDestroyStream(stream));
    CHECK(holds(block, "\11\11", 2));
    stream = new_stream();
    MUST(aclrtMemsetAsync(block, 1 << 20, 0, 1 << 20, stream) || aclrtDestroyStreamForce(stream));
    MUST(aclrtFree(block));
}

static void memory(void) {
    void *block, *pinned;
    size_t before, after, total;
    REFUSED(aclrtMalloc(&block, 0, ACL_MEM_MALLOC_HUGE_FIRST), NULL_ARGUMENT, "size is 0");
    REFUSED(aclrtMallocHost(&block, 0), NULL_ARGUMENT, "size is 0");
    REFUSED(aclrtMalloc(&block, SIZE_MAX, ACL_MEM_MALLOC_HUGE_FIRST), 207001, "bytes");
    REFUSED(aclrtFree(NULL), NULL_ARGUMENT, "devPtr is null");
    MUST(aclrtGetMemInfo(ACL_HBM_MEM, &before, &total));
    MUST(aclrtMallocAlign32(&block, 1000, (aclrtMemMallocPolicy)77));
    MUST(aclrtGetMemInfo(ACL_HBM_MEM, &after, &total));
    CHECK((uintptr_t)block % 512 == 0 && after == before - 1000 && before <= total);
    CHECK(holds((char *)block + 996, "\xFD\xFD\xFD\xFD", 4));
    MUST(aclrtMallocHost(&pinned, 10));
    REFUSED(aclrtFree(pinned), INVALID, "aclrtFreeHost");
    REFUSED(aclrtFreeHost(block), INVALID, "device memory");
    REFUSED(aclrtFree((char *)block + 32), INVALID, "32 bytes into");
    EXPECT(aclrtFree(&total), INVALID);
    EXPECT(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), INVALID);
    EXPECT(aclrtGetLastError(ACL_RT_THREAD_LEVEL), INVALID);
    EXPECT(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 0);
    MUST(aclrtFree(block) || aclrtFreeHost(pinned));
    for (int i = 0; i < 600; i++)
        MUST(aclrtMallocCached(&block, i % 2 ? 100 : 100000, ACL_MEM_MALLOC_NORMAL_ONLY) ||
             aclrtFree(block));
}

static void copies(void) {
    const aclrtMemcpyKind up = ACL_MEMCPY_HOST_TO_DEVICE, down = ACL_MEMCPY_DEVICE_TO_HOST;
    char host[9] = "abcdefgh", *device = upload(host, 8);
    void *pinned;
    MUST(aclrtMemcpy(NULL, 0, NULL, 0, (aclrtMemcpyKind)99) || aclrtMemset(NULL, 0, 0, 0));
    REFUSED(aclrtMemcpy(NULL, 8, host, 8, up), NULL_ARGUMENT, "dst is null");
    REFUSED(aclrtMemcpy(device, 0, host, 8, (aclrtMemcpyKind)6), NULL_ARGUMENT, "kind is 6");
    REFUSED(aclrtMemcpy(device, 7, host, 8, up), INVALID, "destMax");
    MUST(aclrtMemcpy(device, 8, device, 8, up));
    REFUSED(aclrtMemset(device, 7, 0, 8), INVALID, "maxCount");
    REFUSED(aclrtMemset(host, 8, 0, 8), INVALID, "neither device nor pinned");
    MUST(aclrtMemset(device, 8, 0x100 + '.', 3));
    CHECK(holds(device, "...defgh", 8));
    REFUSED(aclrtMemcpy2d(device, 1, host, 2, 2, 2, up), NULL_ARGUMENT, "dpitch");
    REFUSED(aclrtMemcpy2d(device, SIZE_MAX, host, 2, 2, 3, up), INVALID, "3 rows");
    MUST(aclrtMemcpy2d(device, 4, host, 3, 2, 2, up));
    CHECK(holds(device, "ab.ddegh", 8));
    REFUSED(aclrtMemcpyAsync(host, 8, "x", 1, ACL_MEMCPY_HOST_TO_HOST, NULL), 207000, "both host");
    REFUSED(aclrtMemcpyAsync(host, 8, device, 8, up, NULL), INVALID, "DEVICE_TO_HOST");
    /* With ordinary host memory, the copy is over when the call returns. */
    MUST(aclrtMemsetAsync(device, 8, '-', 1, NULL) ||
         aclrtMemcpyAsync(host, 8, device, 8, down, NULL));
    CHECK(!strcmp(host, "-b.ddegh") && holds(device, host, 8));
    /* A round trip through pinned memory keeps stream order. */
    MUST(aclrtMallocHost(&pinned, 4));
    MUST(aclrtMemcpy2dAsync(pinned, 1, device + 1, 2, 1, 4, down, NULL));
    MUST(aclrtMemcpyAsync(device, 8, pinned, 4, ACL_MEMCPY_DEFAULT, NULL) ||
         aclrtSynchronizeDevice());
    CHECK(holds(device, "bdehdegh", 8));
}

/* Neither disjoint ranges, nor interleaved columns, nor two readers are a race. */
static void no_false_races(void) {
    const aclrtMemcpyKind across = ACL_MEMCPY_DEVICE_TO_DEVICE;
    aclrtStream streams[] = {new_stream(), new_stream()};
    char *arena = allocate(1000), *source = upload("ab", 2), *columns = allocate(4), expected[1000];
    for (int i = 0; i < 1000; i++)
        MUST(aclrtMemsetAsync(arena + i, 1, expected[i] = (char)i, 1, streams[i % 2]));
    for (int i = 0; i < 2; i++)
        MUST(aclrtMemcpy2dAsync(columns + i, 2, source, 1, 1, 2, across, streams[i]));
    MUST(aclrtSynchronizeDeviceWithTimeout(60000));
    CHECK(holds(arena, expected, 1000) && holds(columns, "aabb", 4));
}

static void error_history(void) {
    int pid, year, length = 0;
    error_text();
    EXPECT(aclGetViewOffset(NULL, NULL), 161001);
    const char *layout =
        "[PID: %d] %d-%*d-%*d-%*d:%*d:%*d.%*d.%*d AclNN_Parameter_Error(EZ1001): %n";
    CHECK(sscanf(aclGetRecentErrMsg(), layout, &pid, &year, &length) == 2 && length);
    CHECK(!aclGetRecentErrMsg());
    for (int i = 0; i < 1000; i++)
        aclrtSetDevice(1000 + i);
    const char *text = aclGetRecentErrMsg();
    CHECK(!strncmp(text, "[PID", 4) && strlen(text) < 4096 && strstr(text, "1998") &&
          strstr(text, "1999"));
}

/* Hosts name codes that are never returned here. */
static void constants(void) {
    CHECK(ACL_ERROR_RT_STREAM_NOT_COMPLETE == 507004 && ACL_ERROR_RT_DEVICE_OOM == 207018);
    CHECK(ACL_ERROR_PROF_API_CONFLICT == 148047 && ACL_DEV_ATTR_SUPER_POD_DEVIDE_ID == 403);
}

static void probes_leave_no_trace(void) {
    int32_t device;
    int64_t value;
    aclrtContext context;
    EXPECT(aclrtGetDevice(&device), NO_CONTEXT);
    EXPECT(aclrtGetCurrentContext(&context), NO_CONTEXT);
    EXPECT(aclrtGetDeviceInfo(0, ACL_DEV_ATTR_SUPER_POD_ID, &value), 207000);
    EXPECT(aclInit(NULL), 100002);
    EXPECT(aclrtFree(NULL), NULL_ARGUMENT);
    EXPECT(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 0);
    const char *text = error_text();
    CHECK(strstr(text, "aclrtFree") && !strchr(text, '\n')[1]);
}

int main(void) {
    process();
    probes_leave_no_trace();
    constants();
    properties();
    contexts();
    streams_and_events();
    memory();
    copies();
    no_false_races();
    error_history();
    return 0;
}
