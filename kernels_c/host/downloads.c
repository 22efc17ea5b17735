#include "downloads.h"

/* Each use of pinned memory walks the list, so past this many the oldest is let through. */
enum { MOST_WITHHELD = 256 };

typedef struct {
    aclnn_task task;
    use dst;
    milestone when;
    const char *src;
    size_t fetched;
    /* The stream fetches the bytes, and the host releases them. Whichever is later delivers. */
    atomic_flag has_one_arrived;
    char bytes[];
} download;

static download *oldest_first[MOST_WITHHELD];
static int count;

static void arrive(download *d) {
    if (!atomic_flag_test_and_set(&d->has_one_arrived))
        return;
    if (d->fetched)
        memcpy(d->dst.block->pages.start + d->dst.low, d->bytes, d->fetched);
    free(d);
}

static int32_t fetch(aclnn_task *task) {
    download *d = (download *)task;
    if (!on_halted_stream())
        memcpy(d->bytes, d->src, d->fetched = (size_t)(d->dst.high - d->dst.low));
    arrive(d);
    return 0;
}

void cancel_download(aclnn_task *task) {
    arrive((download *)task);
}

static void release(int index) {
    download *d = oldest_first[index];
    memmove(&oldest_first[index], &oldest_first[index + 1], (size_t)(--count - index) * sizeof d);
    stream_release(d->when.stream);
    arrive(d);
}

aclnn_task *withhold_download(host_stream *stream, const use *dst, const char *src, bool is_idle) {
    const aclnn_settings *settings = aclnn_rt_settings();
    size_t size = (size_t)(dst->high - dst->low);
    download *d = settings->strict && !settings->launch_blocking ? malloc(sizeof *d + size) : NULL;
    if (!d)
        return NULL;
    *d = (download){{NULL, fetch}, *dst, {stream, stream->issued}, src, 0, ATOMIC_FLAG_INIT};
    if (count == MOST_WITHHELD)
        release(0);
    oldest_first[count++] = d;
    stream->references++;
    if (is_idle)
        memset(dst->block->pages.start + dst->low, POISON, size);
    return &d->task;
}

void release_downloads_into(const use *u) {
    for (int i = count - 1; i >= 0; i--)
        if (oldest_first[i]->dst.block == u->block && meet(&oldest_first[i]->dst, u))
            release(i);
}

void release_finished_downloads(void) {
    for (int i = count - 1; i >= 0; i--)
        if (is_ordered(oldest_first[i]->when, NULL))
            release(i);
}
