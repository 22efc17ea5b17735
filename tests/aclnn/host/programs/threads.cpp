// Eight threads plan at once, cold and warm, for two streams that events join. Each thread also
// runs the phase 2 of an executor that another one planned.
#include "harness.h"

#include <future>
#include <thread>
#include <vector>

#include "aclnnop/aclnn_cast.h"

enum { THREADS = 8, ROUNDS = 60 };

static aclrtStream producer, consumer;
static std::promise<job> handed_on[THREADS];

static void quantize_then_cast(int thread, int round) {
    // Some lengths are shared by all threads, some are a thread's own, and one needs the pool.
    const int64_t length = round == 7 ? 200000 : round % 2 ? 64 + round % 6 : 100 + thread;
    std::vector<float> x(length);
    std::vector<int32_t> expected(length);
    for (int64_t i = 0; i < length; i++)
        x[i] = 2.0f * (expected[i] = (i + thread + round) % 200 - 100);
    void *data[] = {upload(x.data(), 4 * length), upload(SCALES, 4), allocate(length),
                    allocate(4 * length)};
    aclTensor *tensors[] = {vector(length, ACL_FLOAT, data[0]), vector(1, ACL_FLOAT, data[1]),
                            vector(length, ACL_INT8, data[2]), vector(length, ACL_INT32, data[3])};
    uint64_t sizes[2];
    aclOpExecutor *executors[2];
    MUST(aclnnQuantizeGetWorkspaceSize(tensors[0], tensors[1], nullptr, ACL_INT8, 0, tensors[2],
                                       sizes, executors));
    MUST(aclnnCastGetWorkspaceSize(tensors[2], ACL_INT32, tensors[3], sizes + 1, executors + 1));
    void *workspace = allocate(sizes[0] + sizes[1] + 1);
    aclrtEvent produced, consumed;
    MUST(aclrtCreateEvent(&produced) || aclrtCreateEvent(&consumed));
    MUST(aclnnQuantize(workspace, sizes[0], executors[0], producer));
    MUST(aclrtRecordEvent(produced, producer) || aclrtStreamWaitEvent(consumer, produced));
    MUST(aclnnCast(workspace, sizes[1], executors[1], consumer) ||
         aclrtRecordEvent(consumed, consumer));
    MUST(round % 3 ? aclrtSynchronizeEvent(consumed) : aclrtSynchronizeStream(consumer));
    CHECK(holds(data[3], expected.data(), 4 * length));
    MUST(aclrtDestroyEvent(produced) || aclrtDestroyEvent(consumed) || aclrtFree(workspace));
    for (int i = 0; i < 4; i++)
        MUST(aclDestroyTensor(tensors[i]) || aclrtFree(data[i]));
}

static void work(int thread, std::future<job> from_neighbour) {
    MUST(aclrtSetDevice(0));
    job own = new_job();
    MUST(plan(&own));
    handed_on[thread].set_value(own);
    for (int round = 0; round < ROUNDS; round++)
        quantize_then_cast(thread, round);
    job theirs = from_neighbour.get();
    MUST(launch(&theirs, producer));
    CHECK(quantized_into(theirs.out_data));
    MUST(aclrtResetDevice(0));
}

int main() {
    MUST(aclrtSetDevice(0));
    producer = new_stream();
    consumer = new_stream();
    std::vector<std::thread> threads;
    for (int i = 0; i < THREADS; i++)
        threads.emplace_back(work, i, handed_on[(i + 1) % THREADS].get_future());
    for (std::thread &thread : threads)
        thread.join();
    // The threads that started Python are gone, and planning still works.
    job last = new_job_with_workspace();
    MUST(run(&last, nullptr));
    return aclrtResetDevice(0);
}
