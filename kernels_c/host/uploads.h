/* Host code that changes a pinned buffer while a queued copy still has to read it. This needs the
 * lock. */
#pragma once
#include "blocks.h"
#include "progress.h"

enum { WATCHED_BYTES = 256 << 10 };

/* Checks any earlier upload from the same bytes. */
int32_t check_repeated_upload(const char *api, const use *source);
void watch_upload(const char *api, host_stream *stream, const use *source);
/* For bytes that the runtime itself is about to change or free. */
void unwatch_uploads(const use *changed);
int32_t check_finished_uploads(const char *api);
