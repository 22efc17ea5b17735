#pragma once
#include <stdint.h>

typedef struct {
    int64_t count;
    int32_t dtype;
} integer_dot_params;
