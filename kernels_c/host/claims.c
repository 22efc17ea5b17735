#include "claims.h"

#include "devices.h"
#include "downloads.h"
#include "hazards.h"
#include "tiles.h"
#include "uploads.h"

enum { QUARANTINED_BLOCKS = 256 };

static block *quarantined[QUARANTINED_BLOCKS];
static size_t next_place;

static void note_change(const use *u) {
    if (u->block->kind == PINNED_BLOCK)
        unwatch_uploads(u);
    update_tiles(u);
}

static int32_t note_uses(const char *api, host_stream *stream, const use *uses, int count) {
    if (stream)
        stream->issued++;
    for (const use *u = uses; u < uses + count; u++) {
        pages_touch(&u->block->pages, (size_t)u->low, (size_t)u->high, u->replaces);
        if (u->block->kind == PINNED_BLOCK)
            release_downloads_into(u);
        if (u->writes)
            note_change(u);
        if (stream && !note_pending(api, stream, u))
            return FAIL_FOR_MEMORY(api);
    }
    return 0;
}

int32_t claim_uses(int32_t status, const char *api, host_stream *stream, const use *uses, int count,
                   progress *unordered) {
    conflicts found = {.unordered = unordered};
    int32_t failure = 0;
    for (const use *u = uses; u < uses + count && !failure; u++)
        if (!(failure = check_tiles(status, api, u)))
            failure = check_races(status, api, stream, u, &found);
    if (!failure)
        failure = note_uses(api, stream, uses, count);
    /* A weight that raced once would otherwise cost a wait between streams at every later use. */
    if (stream && !failure)
        progress_merge(&stream->follows, &found.settled);
    progress_clear(&found.settled);
    if (failure)
        progress_clear(unordered);
    return failure;
}

int32_t claim_for_free(const char *api, block *b, size_t low, size_t high, progress *unordered) {
    const use freed = {.block = b, .low = (int64_t)low, .high = (int64_t)high, .writes = true};
    conflicts found = {.unordered = unordered};
    int32_t failure = check_races(ACL_ERROR_RT_PARAM_INVALID, api, NULL, &freed, &found);
    progress_clear(&found.settled);
    if (failure) {
        progress_clear(unordered);
        return failure;
    }
    release_downloads_into(&freed);
    note_change(&freed);
    return 0;
}

int32_t check_peer(int32_t status, const char *api, int32_t device, const use *u) {
    if (reaches_memory_of(device, u->block->device))
        return 0;
    return WARN(status, "peer-access", api,
                "%s is on device %d, which device %d cannot reach; allocate it after "
                "aclrtSetDevice(%d), or call aclrtDeviceEnablePeerAccess",
                u->name, u->block->device, device, device);
}

static void shed_if_unheld(block *b) {
    if (!b->is_freed || b->holders)
        return;
    forget_pending(b);
    update_tiles(&(use){.block = b, .high = INT64_MAX});
    if (b->is_quarantined)
        pages_give_back(&b->pages);
    else
        block_close(b);
}

void release_block(block *b) {
    b->holders--;
    shed_if_unheld(b);
}

static void replace_oldest(block *b) {
    block **place = &quarantined[next_place++ % QUARANTINED_BLOCKS], *oldest = *place;
    *place = b;
    if (oldest) {
        oldest->is_quarantined = false;
        shed_if_unheld(oldest);
    }
}

void quarantine(block *b) {
    b->is_freed = true;
    /* Hosts reserve as much as the device holds, and a few hundred of those are too many to keep.
     */
    b->is_quarantined = b->kind != RESERVATION;
    if (b->is_quarantined)
        replace_oldest(b);
    shed_if_unheld(b);
}

void empty_quarantine(void) {
    for (size_t i = 0; i < QUARANTINED_BLOCKS; i++)
        replace_oldest(NULL);
}
