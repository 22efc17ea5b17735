/* Waiting for streams, and noting what that proves. Only await_stream is called with the lock. */
#pragma once
#include "progress.h"

/* Streams to wait for, and all the work that has ended once they are idle. */
typedef struct {
    progress streams, implied;
} awaited;

void await_stream(awaited *work, host_stream *stream);
int32_t check_timeout(const char *api, int32_t timeout_ms);
/* These two clear `work`. The second is for streams that are gone, and reports no fault of theirs.
 */
int32_t synchronize(const char *api, awaited *work, int32_t timeout_ms);
int32_t wait_for_closed(const char *api, awaited *work);
int32_t take_fault(const char *api, aclnn_stream *queue);
/* Clears `seen`, having noted it as finished if the host `waited` for it. */
int32_t finish_waiting(const char *api, progress *seen, bool waited);
/* Makes `queue`, or the host if it is NULL, wait for the streams of `unordered`, and clears that.
 */
int32_t enforce_order(const char *api, progress *unordered, aclnn_stream *queue);
