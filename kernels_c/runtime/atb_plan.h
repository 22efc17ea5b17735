#pragma once
#include "internal.h"

enum { ATB_X, ATB_SCALE, ATB_OFFSET, ATB_Y, ATB_OPERANDS };

extern const char ATB_API[], *const ATB_OPERAND_NAMES[ATB_OPERANDS];

/* For `count` elements of the 16-bit float `half`, and `channels` scales. NULL without memory. */
aclnn_plan *plan_quant_per_channel(int64_t count, int64_t channels, int32_t half, bool has_offset);
