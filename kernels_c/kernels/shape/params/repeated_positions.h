#pragma once
#include <stdint.h>

/* Operands: `count` repeats, `stride` elements apart; then `size` dense INT64 positions. */
typedef struct {
    int64_t count, stride, size, filler;
    int32_t dtype; /* of the repeats: INT32 or INT64 */
} repeated_positions_params;
