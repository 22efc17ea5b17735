/* Phase 2 on a thread that never set a device. */
#include "../mistake.h"

#include <pthread.h>

typedef struct {
    job *j;
    bool sets_device;
    int status;
} errand;

static void *launch_there(void *argument) {
    errand *e = argument;
    if (e->sets_device)
        MUST(aclrtSetDevice(0));
    e->status = launch(e->j, NULL);
    fputs(error_text(), stdout);
    return NULL;
}

static int scenario(bool wrong) {
    job j = new_job();
    MUST(plan(&j));
    errand e = {&j, !wrong, 0};
    pthread_t thread;
    MUST(pthread_create(&thread, NULL, launch_there, &e));
    MUST(pthread_join(thread, NULL));
    TRY(e.status);
    CHECK(quantized_into(j.out_data));
    return 0;
}
