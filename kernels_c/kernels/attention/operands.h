/* Where attention's operands lie, and which keys a query sees. */
#pragma once
#include "kernels/matmul/float/reading.h"
#include "params/attention.h"

enum { QUERY, KEY, VALUE, SHIFT, MASK, TABLE, Y, STATISTICS };

/* One key head of one batch. Its rows are the queries of all the heads that share it: row r is
 * position r / group, so that neighbours see nearly the same keys. */
typedef struct {
    const attention_params *p;
    void *const *operands;
    const attention_sequence *sequence;
    int64_t batch, key_head;
} head;

typedef struct {
    int64_t head, position;
} row;

INLINE const attention_sequence *sequences_of(const attention_params *p) {
    return (const attention_sequence *)(p + 1);
}

INLINE row row_of(const head *h, int64_t number) {
    return (row){h->key_head * h->p->group + number % h->p->group, number / h->p->group};
}

INLINE char *address_of(const head *h, int operand, int dtype, const attention_strides *strides,
                        int64_t head_number, int64_t position) {
    const int64_t offset =
        h->batch * strides->batch + head_number * strides->head + position * strides->position;
    return (char *)h->operands[operand] + bytes_of(dtype, offset);
}

/* In a tensor that has a row for each query: query, y or the statistics. */
INLINE char *row_in(const head *h, int operand, int dtype, const attention_strides *strides,
                    row r) {
    return address_of(h, operand, dtype, strides, r.head, h->sequence->first_query + r.position);
}

INLINE const char *shifts_of(const head *h, row r) {
    return address_of(h, SHIFT, h->p->dtype, &h->p->shift, r.head, r.position);
}

INLINE const char *mask_of(const head *h, row r) {
    return address_of(h, MASK, DT_BOOL, &h->p->mask, r.head, r.position);
}

INLINE int32_t page_number(const head *h, int64_t key) {
    int32_t number;
    memcpy(&number, address_of(h, TABLE, DT_INT32, &h->p->table, 0, key / h->p->page_size), 4);
    return number;
}

/* The keys or values from `key` on, as rows, to the end of their page. A bad page reads as 0. */
static gemm_matrix cache_from(const head *h, int operand, int64_t key) {
    static const float zeros[ATTENTION_LARGEST_HEAD];
    const attention_params *p = h->p;
    const attention_strides *strides = operand == KEY ? &p->key : &p->value;
    head page = *h;
    int64_t position = h->sequence->first_key + key;
    if (p->page_size) {
        page.batch = page_number(h, key), position = key % p->page_size;
        if (page.batch < 0 || page.batch >= p->pages)
            return gemm_strided(p->dtype, zeros, 0, 1);
    }
    const char *first = address_of(&page, operand, p->dtype, strides, h->key_head, position);
    return gemm_strided(p->dtype, first, strides->position, strides->channel);
}

/* The keys from `first` to before `end`; none unless first < end. */
typedef struct {
    int64_t first, end;
} key_range;

INLINE bool is_empty(key_range keys) {
    return keys.first >= keys.end;
}

INLINE key_range enclosing(key_range a, key_range b) {
    if (is_empty(a) || is_empty(b))
        return is_empty(a) ? b : a;
    return (key_range){min_i64(a.first, b.first), max_i64(a.end, b.end)};
}

INLINE key_range inside_band(const head *h, row r, key_range keys) {
    const attention_sequence *s = h->sequence;
    if (r.position >= s->queries)
        return (key_range){0, 0};
    return (key_range){max_i64(keys.first, r.position + s->lowest),
                       min_i64(keys.end, r.position + s->highest + 1)};
}

/* Whether eight bytes of a mask (BOOL) or of shifts hide all their keys. */
INLINE bool hides_all(int dtype, const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    if (dtype == DT_BOOL)
        return !((word - 0x0101010101010101) & ~word & 0x8080808080808080);
    return word == (dtype == DT_FLOAT     ? 0xFF800000FF800000
                    : dtype == DT_FLOAT16 ? 0xFC00FC00FC00FC00
                                          : 0xFF80FF80FF80FF80);
}

/* Drops hidden keys from both ends, eight bytes at a time. */
INLINE key_range trimmed(int dtype, const char *line, key_range keys) {
    const int64_t size = bytes_of(dtype, 1), step = 8 / size;
    if (keys.end - keys.first < step)
        return keys;
    const int64_t last = keys.end - step;
    while (hides_all(dtype, line + size * min_i64(keys.first, last)))
        if ((keys.first += step) >= keys.end)
            return keys;
    while (keys.end - keys.first >= step && hides_all(dtype, line + size * (keys.end - step)))
        keys.end -= step;
    return keys;
}

/* A part of `keys` outside which the row sees none of them. */
INLINE key_range worth_scoring(const head *h, row r, key_range keys) {
    keys = inside_band(h, r, keys);
    if (h->operands[MASK] && !is_empty(keys))
        keys = trimmed(DT_BOOL, mask_of(h, r), keys);
    if (h->operands[SHIFT] && !is_empty(keys))
        keys = trimmed(h->p->dtype, shifts_of(h, r), keys);
    return keys;
}
