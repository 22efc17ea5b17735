/* The plan cache: a hash table whose least recently used entry makes room for a new one. */
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "internal.h"

enum { BUCKETS = 1 << 14, WORDS_PER_PLACE = 1024 };

typedef struct entry {
    LIST_ENTRY(entry) in_bucket;
    TAILQ_ENTRY(entry) by_use;
    aclnn_plan *plan;
} entry;

FORK_SAFE_MUTEX(cache_lock)
static LIST_HEAD(, entry) buckets[BUCKETS];
static TAILQ_HEAD(, entry) oldest_first = TAILQ_HEAD_INITIALIZER(oldest_first);
static int64_t places_taken;

static uint64_t mix(uint64_t hash, const char *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return ((hash << 5 | hash >> 59) ^ word) * 0x9E3779B97F4A7C15;
}

uint64_t hash_bytes(const void *bytes, size_t size) {
    const char *at = bytes;
    /* Two chains, since one multiplication waits for the last. */
    uint64_t hash = 0, other = 0;
    for (; size >= 16; at += 16, size -= 16) {
        hash = mix(hash, at, 8);
        other = mix(other, at + 8, 8);
    }
    hash = mix(hash, (const char *)&other, 8);
    for (; size >= 8; at += 8, size -= 8)
        hash = mix(hash, at, 8);
    if (size)
        hash = mix(hash, at, size);
    return hash ^ hash >> 32;
}

/* A long call counts as several, so that the limit also bounds the cache's memory. */
static int64_t places_for(const aclnn_plan *plan) {
    return 1 + plan->length / WORDS_PER_PLACE;
}

static entry *look_up(const int64_t *words, int64_t length, uint64_t hash) {
    entry *found = LIST_FIRST(&buckets[hash % BUCKETS]);
    while (found && (found->plan->hash != hash || found->plan->length != length ||
                     memcmp(found->plan->words, words, (size_t)length * sizeof *words)))
        found = LIST_NEXT(found, in_bucket);
    return found;
}

static void shrink_to(int64_t limit) {
    while (places_taken > limit) {
        entry *oldest = TAILQ_FIRST(&oldest_first);
        TAILQ_REMOVE(&oldest_first, oldest, by_use);
        LIST_REMOVE(oldest, in_bucket);
        places_taken -= places_for(oldest->plan);
        aclnn_rt_plan_release(oldest->plan);
        free(oldest);
    }
}

aclnn_plan *cache_find(const int64_t *words, int64_t length) {
    uint64_t hash = hash_bytes(words, (size_t)length * sizeof *words);
    pthread_mutex_lock(&cache_lock);
    entry *found = look_up(words, length, hash);
    aclnn_plan *plan = found ? found->plan : NULL;
    if (found) {
        aclnn_rt_plan_retain(plan);
        TAILQ_REMOVE(&oldest_first, found, by_use);
        TAILQ_INSERT_TAIL(&oldest_first, found, by_use);
    }
    pthread_mutex_unlock(&cache_lock);
    return plan;
}

void cache_store(aclnn_plan *plan) {
    int64_t limit = aclnn_rt_settings()->cache_limit;
    /* One huge call must not sweep out all the others. */
    if (places_for(plan) > 1 + limit / 4)
        return;
    pthread_mutex_lock(&cache_lock);
    /* Threads that miss together each plan; the first one's plan stays. */
    entry *added = look_up(plan->words, plan->length, plan->hash) ? NULL : malloc(sizeof *added);
    if (added) {
        added->plan = plan;
        aclnn_rt_plan_retain(plan);
        LIST_INSERT_HEAD(&buckets[plan->hash % BUCKETS], added, in_bucket);
        TAILQ_INSERT_TAIL(&oldest_first, added, by_use);
        places_taken += places_for(plan);
        shrink_to(limit);
    }
    pthread_mutex_unlock(&cache_lock);
}

int64_t aclnn_rt_cache_size(void) {
    pthread_mutex_lock(&cache_lock);
    int64_t size = places_taken;
    pthread_mutex_unlock(&cache_lock);
    return size;
}

void aclnn_rt_cache_clear(void) {
    pthread_mutex_lock(&cache_lock);
    shrink_to(0);
    pthread_mutex_unlock(&cache_lock);
}
