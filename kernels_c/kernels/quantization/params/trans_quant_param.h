#pragma once
#include <stdbool.h>
#include <stdint.h>

/* A step is 1, or 0 for an operand whose one element serves every word. */
typedef struct {
    int64_t count, scale_step, offset_step;
    bool rounds;
} trans_quant_param_params;
