#pragma once
#include <stdbool.h>
#include <stdint.h>

/* A dense tensor as [outer, steps, inner]. Its lines run along the middle axis. */
typedef struct {
    int64_t outer, steps, inner;
} line_shape;

typedef struct {
    line_shape shape;
    int32_t dtype;
    bool takes_log;
} softmax_params;

typedef struct {
    line_shape shape;
    int32_t dtype, gamma_dtype;
    float epsilon;
    /* Whether x1 + x2, and its product with rstd, are rounded to `dtype` before they are used. */
    bool rounds_sum, rounds_normalized;
    bool has_rstd, has_sum;
} rms_norm_params;

typedef struct {
    line_shape shape;
    int32_t dtype, weight_dtype, statistics_dtype;
    float epsilon;
    bool has_statistics;
    /* For GroupNorm, whose weights are float32 and apply to `channel_steps` steps each. Else 0. */
    int64_t groups, channel_steps;
} layer_norm_params;
