/* Writes a call as words: the API, the chip, strictness, then each argument. */
#include <stdlib.h>
#include <string.h>

#include "internal.h"

static bool grow(aclnn_call *call, int64_t needed) {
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
static int64_t *extend(aclnn_call *call, int64_t count) {
    if (count > call->capacity - call->length && !grow(call, call->length + count))
        return NULL;
    call->length += count;
    return call->words + call->length - count;
}

static void put(aclnn_call *call, int64_t word) {
    int64_t *room = extend(call, 1);
    if (room)
        *room = word;
}

static void put_words(aclnn_call *call, const int64_t *words, int64_t count) {
    int64_t *room = extend(call, count);
    for (int64_t i = 0; room && i < count; i++)
        room[i] = words[i];
}

static void put_bytes(aclnn_call *call, int64_t tag, const void *bytes, int64_t size) {
    put_words(call, (int64_t[]){tag, size}, 2);
    int64_t count = (size + 7) / 8, *room = extend(call, count);
    if (room && count) {
        room[count - 1] = 0;
        memcpy(room, bytes, (size_t)size);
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
    aclnn_rt_call_string(call, api, (int64_t)strlen(api));
    aclnn_rt_call_string(call, family, (int64_t)strlen(family));
    aclnn_rt_call_bool(call, settings->strict);
}

void aclnn_rt_call_null(aclnn_call *call) {
    put(call, TAG_NULL);
}

void aclnn_rt_call_tensor(aclnn_call *call, const aclnn_descriptor *t) {
    const int64_t head[] = {TAG_TENSOR, t->dtype, t->format,      t->storage_format,
                            t->offset,  t->rank,  t->storage_rank};
    put_words(call, head, COUNT_OF(head));
    put_words(call, t->shape, t->rank);
    put_words(call, t->strides, t->rank);
    put_words(call, t->storage_shape, t->storage_rank);
}

void aclnn_rt_call_int(aclnn_call *call, int64_t value) {
    put_words(call, (int64_t[]){TAG_INT, value}, 2);
}

void aclnn_rt_call_bool(aclnn_call *call, bool value) {
    put_words(call, (int64_t[]){TAG_BOOL, value}, 2);
}

void aclnn_rt_call_float(aclnn_call *call, double value) {
    put_bytes(call, TAG_FLOAT, &value, sizeof value);
}

void aclnn_rt_call_string(aclnn_call *call, const char *text, int64_t length) {
    put_bytes(call, TAG_STRING, text, length);
}

void aclnn_rt_call_ints(aclnn_call *call, const int64_t *values, int64_t count) {
    put_bytes(call, TAG_INTS, values, count * (int64_t)sizeof *values);
}

void aclnn_rt_call_floats(aclnn_call *call, const float *values, int64_t count) {
    put_bytes(call, TAG_FLOATS, values, count * (int64_t)sizeof *values);
}

void aclnn_rt_call_end(aclnn_call *call) {
    if (call->words != call->inline_words)
        free(call->words);
}
