#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Dense (batches, rows, columns) of int32, or of floats that are FP4 values, become 4-bit codes in
 * strips of `width` columns and `padded_rows` rows. ND is a single strip. */
typedef struct {
    int64_t batches, rows, columns, width, padded_rows;
    bool is_float;
} int4_pack_params;
