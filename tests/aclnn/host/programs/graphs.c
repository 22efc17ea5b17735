/* Capture and replay, with CANN's codes. */
#include "harness.h"

#include <pthread.h>

static aclrtStream stream;
static aclmdlRI graph;

static void replay_and_wait(void) {
    MUST(aclmdlRIExecuteAsync(graph, stream) || aclrtSynchronizeStream(stream));
}

static void replays_read_what_the_memory_holds_then(void) {
    job j = new_job();
    void *x, *out;
    MUST(aclrtMallocHost(&x, sizeof X) || aclrtMallocHost(&out, 8));
    MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    MUST(aclrtMemcpyAsync(j.x_data, sizeof X, x, sizeof X, ACL_MEMCPY_HOST_TO_DEVICE, stream));
    MUST(run(&j, stream) || aclDestroyTensor(j.x) || aclDestroyTensor(j.out));
    MUST(aclrtMemsetAsync(j.out_data, 8, 9, 1, stream));
    MUST(aclrtMemcpyAsync(out, 8, j.out_data, 8, ACL_MEMCPY_DEVICE_TO_HOST, stream));
    MUST(aclmdlRICaptureEnd(stream, &graph) || aclrtSynchronizeStream(stream));
    CHECK(holds(j.out_data, "\xFD\xFD", 2));
    for (int i = 0; i < 3; i++) {
        ((float *)memcpy(x, X, sizeof X))[1] = 4.0f * (float)i;
        replay_and_wait();
        CHECK(!memcmp(out, (int8_t[]){9, (int8_t)i, 3, 2, -5, -3, 7, 127}, 8));
    }
    MUST(aclmdlRIExecuteAsync(graph, stream) || aclmdlRIDestroy(graph));
    REFUSED(aclmdlRIExecuteAsync(graph, stream), 107017, "already destroyed");
    MUST(aclrtSynchronizeStream(stream));
}

static void refusals(void) {
    aclrtStreamStatus status;
    aclrtEvent plain, outside = new_event();
    char host[8], *device = allocate(8);
    MUST(aclrtCreateEvent(&plain) || aclrtRecordEvent(outside, stream));
    REFUSED(aclmdlRICaptureEnd(stream, &graph), 107029, "not being captured");
    REFUSED(aclmdlRICaptureBegin(NULL, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), 207000, "default");
    REFUSED(aclmdlRICaptureBegin(stream, (aclmdlRICaptureMode)3), 107000, "mode is 3");
    MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    REFUSED(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), 107027, "captured");
    REFUSED(aclrtSynchronizeStream(stream), 107027, "aclmdlRICaptureEnd");
    REFUSED(aclrtSynchronizeDevice(), 107027, "aclmdlRICaptureEnd");
    REFUSED(aclrtStreamQuery(stream, &status), 107027, "aclmdlRICaptureEnd");
    REFUSED(aclrtDestroyStream(stream), 107027, "aclmdlRICaptureEnd");
    REFUSED(aclrtRecordEvent(plain, stream), 207000, "aclrtCreateEventExWithFlag");
    REFUSED(aclrtStreamWaitEvent(stream, outside), 107024, "outside the capture");
    REFUSED(aclrtMemset(device, 8, 0, 8), 107030, "no stream");
    REFUSED(aclrtMemcpyAsync(host, 8, device, 8, ACL_MEMCPY_DEVICE_TO_HOST, stream), 107030,
            "ordinary host memory");
    REFUSED(aclmdlRICaptureEnd(stream, &graph), 507903, "aclrtMemcpyAsync failed");
    MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_RELAXED));
    MUST(aclrtMemset(device, 8, 0, 8));
    EXPECT(aclrtMemcpyAsync(host, 8, device, 8, ACL_MEMCPY_DEVICE_TO_HOST, stream), 107027);
    MUST(aclmdlRICaptureEnd(stream, &graph));
    MUST(aclrtSynchronizeStream(stream));
}

static void *intrude(void *statuses) {
    MUST(aclrtSetDevice(0));
    ((int *)statuses)[0] = aclrtMemset(allocate(1), 1, 0, 1);
    ((int *)statuses)[1] = aclmdlRICaptureEnd(stream, &graph);
    return NULL;
}

static void modes(void) {
    /* For each mode: another thread's fill and End, and then this thread's End. */
    const int expected[][3] = {{107030, 107038, 507903}, {0, 107038, 0}, {0, 0, 107029}};
    for (int mode = 0; mode < 3; mode++) {
        int statuses[3];
        pthread_t thread;
        MUST(aclmdlRICaptureBegin(stream, (aclmdlRICaptureMode)mode));
        MUST(pthread_create(&thread, NULL, intrude, statuses) || pthread_join(thread, NULL));
        statuses[2] = aclmdlRICaptureEnd(stream, &graph);
        for (int i = 0; i < 3; i++)
            EXPECT(statuses[i], expected[mode][i]);
    }
}

static void a_second_stream(bool is_joined) {
    job j = new_job();
    aclrtStream side = new_stream();
    aclrtEvent forked = new_event(), joined = new_event();
    MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    MUST(aclrtRecordEvent(forked, stream) || aclrtStreamWaitEvent(side, forked));
    MUST(run(&j, side) || aclrtRecordEvent(joined, side));
    REFUSED(aclrtSynchronizeEvent(joined), 107028, "recorded in a capture");
    REFUSED(aclrtStreamWaitEvent(NULL, joined), 107031, "default");
    REFUSED(aclmdlRICaptureEnd(side, &graph), 107036, "end it there");
    if (!is_joined) {
        REFUSED(aclmdlRICaptureEnd(stream, &graph), 107025, "join them");
        return;
    }
    MUST(aclrtStreamWaitEvent(stream, joined) || aclmdlRICaptureEnd(stream, &graph));
    replay_and_wait();
    CHECK(quantized_into(j.out_data));
}

static void a_reset_ends_the_capture_and_takes_the_memory(void) {
    job j = new_job();
    MUST(aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL) || run(&j, stream));
    MUST(aclrtResetDeviceForce(0) || aclrtSetDevice(0) || aclrtMemset(allocate(1), 1, 0, 1));
    REFUSED(aclmdlRIExecuteAsync(graph, NULL), 107000, "was reset");
    MUST(aclmdlRIDestroy(graph));
}

int main(void) {
    MUST(aclrtSetDevice(0));
    stream = new_stream();
    replays_read_what_the_memory_holds_then();
    refusals();
    modes();
    a_second_stream(false);
    a_second_stream(true);
    a_reset_ends_the_capture_and_takes_the_memory();
    return 0;
}
