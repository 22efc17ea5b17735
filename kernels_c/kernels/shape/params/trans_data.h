#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Dense matrices, and their FRACTAL_NZ image: strips that are `strip_bytes` wide. */
typedef struct {
    int64_t batches, rows, row_bytes, strip_bytes;
    bool to_blocks;
} trans_data_params;
