#pragma once
#include <stdint.h>

/* Each of the `count` inputs, and then the output, is `rows` dense rows. Behind this header come
 * count + 1 places in the output's row, where each input starts and the last ends, and then each
 * operand's distance from row to row. All are int64, and count bytes. */
typedef struct {
    int64_t count, rows;
} concat_params;
