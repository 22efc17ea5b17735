#pragma once
#include "stages.h"

/* Matrices whose rows are cut into bands. A scale covers one column of a band or, BY_BLOCK, a
 * block of its columns. Smoothing factors belong to rows. */
typedef struct {
    int64_t matrices, rows, length, band_rows;
    stage_operand x;
    quantizer quantizer;
} quantize_columns_params;
