#pragma once
#include <stdbool.h>
#include <stdint.h>

/* `count` windows over `size` inputs. Tap k of window i reads input i * stride + k * dilation -
 * padding. In a transposed convolution, it is input i that adds to that output, of `count`. Each
 * such position fits an int32. */
typedef struct {
    int64_t size, count, kernel, stride, dilation, padding;
} window_axis;

/* The operands are x, the weight, the bias or none, and the dense y. Strides count elements. */
typedef struct {
    /* The channels are those of one group. */
    int64_t images, groups, in_channels, out_channels;
    window_axis axes[2];
    /* By image, channel, row and column. All of x lies from x_low to before x_high. */
    int64_t x_strides[4], x_low, x_high;
    /* By group, output channel, input channel, row and column. */
    int64_t weight_strides[5], bias_stride;
    int32_t x_dtype, weight_dtype, bias_dtype, y_dtype, operand_rounding, y_rounding;
    bool transposed;
} convolution_params;

/* The operands are x and y, both dense; then, if `index_bytes` is not 0, a maximum's indices. An
 * average takes float32, and a maximum float32 or int64. */
typedef struct {
    int64_t planes;
    window_axis axes[2];
    /* An average's: 0 means the window's area. An adaptive one has no kernel. */
    int64_t divisor;
    bool counts_padding, is_adaptive;
    /* A maximum's. `lowest` is an integer one's result for a window of nothing but padding. */
    int64_t lowest;
    int32_t dtype, index_bytes;
} pool_params;

/* The operands are x and y, both dense. */
typedef struct {
    int64_t planes, height, width, y_height, y_width, pixel_bytes;
    /* From a row and a column of y to those of x. */
    float ratios[2];
} resize_params;
