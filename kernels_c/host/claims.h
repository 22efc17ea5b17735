/* The one door to a block's bytes: every copy, launch, replay and free declares its uses here. This
 * needs the lock. */
#pragma once
#include "blocks.h"
#include "progress.h"

/* Checks uses on `stream`, or on the host if it is NULL, against the work that is pending, then
 * adds them to it. Pass `unordered` to enforce_order before doing the work. */
int32_t claim_uses(int32_t status, const char *api, host_stream *stream, const use *uses, int count,
                   progress *unordered);
/* The same for bytes that are about to go. */
int32_t claim_for_free(const char *api, block *b, size_t low, size_t high, progress *unordered);
/* Warns unless `device` may use the block. */
int32_t check_peer(int32_t status, const char *api, int32_t device, const use *u);

/* Frees a block, but keeps its addresses for a while, so that a stale pointer is recognised. */
void quarantine(block *b);
void empty_quarantine(void);
/* Undoes `b->holders++`. */
void release_block(block *b);
