#pragma once
#include <stdint.h>

enum { STRIDED_COPY_MAX_RANK = 8 };

/* Strides count elements. The rank is at least 2, and the last two axes are the ones to tile. */
typedef struct {
    int32_t rank, element_bits;
    int64_t shape[STRIDED_COPY_MAX_RANK];
    int64_t x_strides[STRIDED_COPY_MAX_RANK], y_strides[STRIDED_COPY_MAX_RANK];
} strided_copy_params;
