#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { ATTENTION_LARGEST_HEAD = 768, ATTENTION_REPEATS = 8 };

/* What is written of each row's softmax: max + ln(sum); or both, ATTENTION_REPEATS times each. */
enum { ATTENTION_NOTHING, ATTENTION_LOG_SUM, ATTENTION_MAX_AND_SUM };

/* In elements. The channels of the shift and the mask are keys; they and the results are dense. */
typedef struct {
    int64_t batch, head, position, channel;
} attention_strides;

/* One batch. Of its `rows` of results, those past `queries` are zeros. Query i may see key j if
 * j - i is from `lowest` to `highest`. */
typedef struct {
    int64_t first_query, rows, queries, first_key, keys, lowest, highest;
} attention_sequence;

/* The operands are query, key, value, then shift, mask and page table or none; then y and the
 * statistics. The struct is followed by `sequences`: one for each batch, or one for all.
 * In a paged cache, the batch strides of key and value step from page to page. */
typedef struct {
    int64_t batches, sequences, key_heads, group, head_size, value_size, page_size, pages;
    attention_strides query, key, value, shift, mask, table, y, statistics;
    float scale, shift_scale;
    int32_t dtype, statistics_kind;
    /* Whether a row that the mask hides wholly gives zeros, and not the mean of the values. */
    bool zeroes_hidden_rows;
} attention_params;
