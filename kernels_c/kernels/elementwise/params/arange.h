#pragma once
#include <stdint.h>

/* The start and the step are `integers` for the dtype INT64, and `reals` for FLOAT and DOUBLE. */
typedef struct {
    int64_t count, integers[2];
    double reals[2];
    int32_t dtype;
} arange_params;
