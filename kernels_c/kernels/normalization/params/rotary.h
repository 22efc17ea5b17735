#pragma once
#include <stdint.h>

enum { ROTARY_LONGEST_ROW = 1024 };
enum { ROTARY_HALF, ROTARY_INTERLEAVE, ROTARY_QUARTER, ROTARY_INTERLEAVE_HALF };

/* Dense rows of `length` elements under three axes. `strides` are those of x, cos, sin and y. */
typedef struct {
    int64_t sizes[3], strides[4][3], length;
    int32_t dtype, mode;
} rotary_params;
