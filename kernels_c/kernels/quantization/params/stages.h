#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "scaling.h"

/* How a value and a factor make the number that is stored. A shift, if any, is added to it. */
enum {
    BY_DIVIDING,
    BY_MULTIPLYING,
    BY_DIVIDING_TO_BFLOAT16,
    BY_MULTIPLYING_TO_FLOAT16,
    BY_MULTIPLYING_IN_FLOAT16, /* saturates at each step, and rounds ties away */
    BY_MULTIPLYING_AND_WRAPPING
};

/* Only fp4 has a choice of `rounding`. */
typedef struct {
    int32_t dtype, step, rounding;
} code_rule;

/* Whose formulas turn a range of values into a scale. */
enum {
    ARITHMETIC_950,
    ARITHMETIC_A2,
    ARITHMETIC_310P,
    ARITHMETIC_TILE,
    ARITHMETIC_ATB_FLOAT16,
    ARITHMETIC_ATB_BFLOAT16,
    ARITHMETIC_NORM_950,
    ARITHMETIC_NORM_A2,
    ARITHMETIC_QUOTIENT,
    ARITHMETIC_BLOCK_A2,
    ARITHMETIC_CLIPPED
};

typedef struct {
    int32_t arithmetic;
    bool symmetric;
    /* The largest code's value, and the distance from the lowest to it. */
    float top, width;
    /* DynamicBlockQuant's minScale, or 0; FlatQuant's clipRatio. */
    float least_factor, clip_ratio;
} scale_rule;

/* An MX scale is the exponent of a block's largest magnitude, less `top_exponent`; or else, if
 * there is a `reciprocal`, that of their product, rounded up. */
typedef struct {
    int32_t top_exponent;
    /* Added to the magnitude's bits first, so that a large significand takes the next exponent. */
    int32_t carry;
    bool rounds_to_bfloat16;
    float reciprocal, least_magnitude;
    /* The bits of a subnormal product above which it rounds up. */
    int32_t subnormal_threshold;
    /* A block with the lowest scale becomes zeros if its magnitude's bits are below these. */
    int32_t flushed_below;
} mx_rule;

/* A tensor among the launch's operands. */
typedef struct {
    /* Counted from 1, so that 0 is an absent one. */
    int32_t slot, dtype;
    /* For one that has a value for each column: the elements from one group's to the next. */
    int64_t group_stride;
    bool is_one_value, has_every_row;
} stage_operand;

/* What shares a scale; TO_FLOATS only rounds. */
enum { TO_NOTHING, TO_FLOATS, BY_GIVEN_SCALES, BY_LINE, BY_TENSOR, BY_BLOCK, BY_MX_BLOCK };

typedef struct {
    int32_t kind;
    /* The elements of a row that are in one block. */
    int64_t block;
    code_rule codes;
    scale_rule scales;
    mx_rule mx;
    /* Given scales and offsets are read, and others written. */
    stage_operand smooth, y, scale, offset;
} quantizer;
