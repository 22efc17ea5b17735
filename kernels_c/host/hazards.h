/* Races: work that touches the same bytes as pending work, with nothing to order the two. This
 * needs the lock. */
#pragma once
#include "blocks.h"
#include "progress.h"

/* The pending work that a call must wait for, and the part of it that need not be looked at again
 * once it has. */
typedef struct {
    progress *unordered, settled;
} conflicts;

/* For a use on `stream`, or on the host if that is NULL. One with no name frees its bytes. */
int32_t check_races(int32_t status, const char *api, const host_stream *stream, const use *u,
                    conflicts *found);
/* As part of the stream's latest work. False without memory. */
bool note_pending(const char *api, host_stream *stream, const use *u);
bool has_pending_conflict(const use *u);
void forget_pending(block *b);
