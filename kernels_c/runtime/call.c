/* Writes a call as words: the API, the settings that a plan depends on, then each argument. */
#include <stdlib.h>
#include <string.h>

#include "internal.h"

__attribute__((cold, noinline)) static bool grow(aclnn_call *call, int64_t needed) {
    int64_t *words = call->out_of_memory ? NULL : calloc((size_t)needed, 2 * sizeof *words);
    call->out_of_memory = !words;
    if (!words)
        return false;
    memcpy(words, call->words, (size_t)call->length * sizeof *words);
    aclnn_rt_call_end(call);
    call->words = words;
    call->capacity = 2 * needed;
    return true;
}

/* Room for `count` more words, or NULL. */
static inline int64_t *extend(aclnn_call *call, int64_t count) {
    if (count > call->capacity - call->length && !grow(call, call->length + count))
        return NULL;
    call->length += count;
    return call->words + call->length - count;
}

static inline void put_words(aclnn_call *call, const int64_t *words, int64_t count) {
    int64_t *room = extend(call, count);
    for (int64_t i = 0; room && i < count; i++)
        room[i] = words[i];
}

void aclnn_rt_call_word(aclnn_call *call, int tag, int64_t value) {
    put_words(call, (int64_t[]){tag, value}, 2);
    if (tag != TAG_INT)
        return;
    for (int i = MAX_VARIABLES - 1; i > 0; i--)
        call->last_ints[i] = call->last_ints[i - 1];
    call->last_ints[0] = call->length - 1;
}

void aclnn_rt_call_bytes(aclnn_call *call, int tag, const void *bytes, size_t size) {
    aclnn_rt_call_word(call, tag, (int64_t)size);
    int64_t count = ((int64_t)size + 7) / 8, *room = extend(call, count);
    if (room && count) {
        room[count - 1] = 0;
        memcpy(room, bytes, size);
    }
}

void aclnn_rt_call_begin(aclnn_call *call, const char *api) {
    const aclnn_settings *settings = aclnn_rt_settings();
    const char *family = settings->soc->family;
    call->api = api;
    call->words = call->inline_words;
    call->length = 0;
    call->capacity = INLINE_WORDS;
    call->out_of_memory = false;
    memset(call->last_ints, 0, sizeof call->last_ints);
    aclnn_rt_call_bytes(call, TAG_STRING, api, strlen(api));
    aclnn_rt_call_bytes(call, TAG_STRING, family, strlen(family));
    put_words(call, (int64_t[]){settings->strict, settings->fuses, settings->pytorch_random}, 3);
}

void aclnn_rt_call_null(aclnn_call *call) {
    put_words(call, (int64_t[]){TAG_NULL}, 1);
}

void aclnn_rt_call_tensor(aclnn_call *call, const aclnn_descriptor *t) {
    const int64_t head[] = {TAG_TENSOR, t->dtype, t->format,      t->storage_format,
                            t->offset,  t->rank,  t->storage_rank};
    put_words(call, head, COUNT_OF(head));
    put_words(call, t->shape, t->rank);
    put_words(call, t->strides, t->rank);
    put_words(call, t->storage_shape, t->storage_rank);
}

void aclnn_rt_call_end(aclnn_call *call) {
    if (call->words != call->inline_words)
        free(call->words);
}
