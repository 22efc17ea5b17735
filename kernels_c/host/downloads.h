/* Host code that reads a pinned buffer before it has waited for the copy that fills it. The runtime
 * cannot see that read, so in strict mode it keeps the bytes back until the wait. */
#pragma once
#include "blocks.h"
#include "progress.h"

/* A task to queue in place of the stream's latest copy; NULL if that is to run as usual. Meanwhile
 * `dst` holds poison, if it `is_idle`. This and the next two need the lock. */
aclnn_task *withhold_download(host_stream *stream, const use *dst, const char *src, bool is_idle);
/* For bytes that the runtime itself is about to use or free. */
void release_downloads_into(const use *u);
void release_finished_downloads(void);

/* For a task that could not be queued. */
void cancel_download(aclnn_task *task);
