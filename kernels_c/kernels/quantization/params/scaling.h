#pragma once
#include "channelwise.h"

/* In sqrt mode the scale applies twice, and chips differ in the order of the products. */
enum { SCALE_ONCE, SCALE_BY_SQUARE, SCALE_TWICE };

enum { ROUND_NEAREST, ROUND_FLOOR, ROUND_CEIL, ROUND_TRUNC, ROUND_HYBRID, ROUND_AWAY };

/* Of AscendQuant and AscendAntiQuant, which multiply by their scale. */
typedef struct {
    channelwise_params channels;
    int32_t scale_order, rounding;
} scaling_params;
