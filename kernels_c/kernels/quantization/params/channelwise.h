#pragma once
#include <stdint.h>

/* A dense tensor seen as [outer, channels, inner], with a scale and an offset for each channel. */
typedef struct {
    int64_t count, channels, inner;
    int32_t x_dtype, scale_dtype, offset_dtype, y_dtype;
} channelwise_params;
