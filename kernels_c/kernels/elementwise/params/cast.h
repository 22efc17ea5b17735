#pragma once
#include <stdint.h>

typedef struct {
    int64_t count;
    int32_t x_dtype, y_dtype;
} cast_params;
