/* The plan cache: a hash table whose least recently used entry makes room for a new one. */
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "internal.h"

enum { BUCKETS = 1 << 14, LONGEST_KEY_WORDS = 1024 };

typedef struct entry {
    LIST_ENTRY(entry) in_bucket;
    TAILQ_ENTRY(entry) by_use;
    aclnn_plan *plan;
    uint64_t hash;
    int64_t length;
    int64_t words[];
} entry;

FORK_SAFE_MUTEX(cache_lock)
static LIST_HEAD(, entry) buckets[BUCKETS];
static TAILQ_HEAD(, entry) oldest_first = TAILQ_HEAD_INITIALIZER(oldest_first);
static int64_t size;

static uint64_t mix(uint64_t hash, const char *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return ((hash << 5 | hash >> 59) ^ word) * 0x9E3779B97F4A7C15;
}

uint64_t hash_bytes(const void *bytes, size_t size) {
    const char *at = bytes;
    uint64_t hash = 0;
    for (; size >= 8; at += 8, size -= 8)
        hash = mix(hash, at, 8);
    if (size)
        hash = mix(hash, at, size);
    return hash ^ hash >> 32;
}

static uint64_t hash_of(const aclnn_call *call) {
    return hash_bytes(call->words, (size_t)call->length * sizeof *call->words);
}

static entry *look_up(const aclnn_call *call, uint64_t hash) {
    entry *found = LIST_FIRST(&buckets[hash % BUCKETS]);
    while (found && (found->hash != hash || found->length != call->length ||
                     memcmp(found->words, call->words, (size_t)call->length * sizeof(int64_t))))
        found = LIST_NEXT(found, in_bucket);
    return found;
}

static void shrink_to(int64_t limit) {
    for (; size > limit; size--) {
        entry *oldest = TAILQ_FIRST(&oldest_first);
        TAILQ_REMOVE(&oldest_first, oldest, by_use);
        LIST_REMOVE(oldest, in_bucket);
        aclnn_rt_plan_release(oldest->plan);
        free(oldest);
    }
}

aclnn_plan *cache_find(const aclnn_call *call) {
    uint64_t hash = hash_of(call);
    pthread_mutex_lock(&cache_lock);
    entry *found = look_up(call, hash);
    aclnn_plan *plan = found ? found->plan : NULL;
    if (found) {
        aclnn_rt_plan_retain(plan);
        TAILQ_REMOVE(&oldest_first, found, by_use);
        TAILQ_INSERT_TAIL(&oldest_first, found, by_use);
    }
    pthread_mutex_unlock(&cache_lock);
    return plan;
}

void cache_store(const aclnn_call *call, aclnn_plan *plan) {
    if (call->length > LONGEST_KEY_WORDS)
        return;
    size_t key_bytes = (size_t)call->length * sizeof(int64_t);
    uint64_t hash = hash_of(call);
    int64_t limit = aclnn_rt_settings()->cache_limit;
    pthread_mutex_lock(&cache_lock);
    /* Threads that miss together each plan; the first one's plan stays. */
    entry *added = look_up(call, hash) ? NULL : malloc(sizeof *added + key_bytes);
    if (added) {
        *added = (entry){.plan = plan, .hash = hash, .length = call->length};
        memcpy(added->words, call->words, key_bytes);
        aclnn_rt_plan_retain(plan);
        LIST_INSERT_HEAD(&buckets[hash % BUCKETS], added, in_bucket);
        TAILQ_INSERT_TAIL(&oldest_first, added, by_use);
        size++;
        shrink_to(limit);
    }
    pthread_mutex_unlock(&cache_lock);
}

int64_t aclnn_rt_cache_size(void) {
    pthread_mutex_lock(&cache_lock);
    int64_t entries = size;
    pthread_mutex_unlock(&cache_lock);
    return entries;
}

void aclnn_rt_cache_clear(void) {
    pthread_mutex_lock(&cache_lock);
    shrink_to(0);
    pthread_mutex_unlock(&cache_lock);
}
