#pragma once
#include <stdint.h>

#include "channelwise.h"

/* `scale` and `offset` serve the kernel that has no tensors for them. */
typedef struct {
    channelwise_params channelwise;
    float lowest, scale, offset;
} elewise_quant_params;
